// Reads the options of vite-plugin-svelte from a Vite configuration.
'use strict';

const { createRequire } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { findPackageVersion } = require('../packages.js');

/** The name of the plugin that holds the options, in current and in old versions. */
const PLUGIN_NAMES = ['vite-plugin-svelte:config', 'vite-plugin-svelte'];

/**
 * @param {string} configFile an absolute path
 * @returns {Promise<Record<string, any> | undefined>} `undefined` without Vite or without the plugin
 */
async function readPluginOptions(configFile) {
	const root = path.dirname(configFile);
	if (!findPackageVersion('vite', root)) return undefined;
	// `require.resolve('vite')` is the deprecated CommonJS build before Vite 7.
	const manifestUrl = pathToFileURL(createRequire(configFile).resolve('vite/package.json'));
	/** @type {typeof import('vite', { with: { 'resolution-mode': 'import' } })} */
	const vite = await import(new URL('dist/node/index.js', manifestUrl).href);

	// SvelteKit 2 reads its configuration from the working directory.
	const workingDirectory = process.cwd();
	process.chdir(root);
	try {
		const { plugins } = await vite.resolveConfig({ root, configFile, logLevel: 'error' }, 'build');
		return plugins.find(({ name, api }) => PLUGIN_NAMES.includes(name) && api?.options)?.api.options;
	} finally {
		process.chdir(workingDirectory);
	}
}

module.exports = { readPluginOptions };
