// Loads the project's configuration as svelte-check does, and applies its hooks as vite-plugin-svelte does.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { findViteConfig } = require('../vite-config-file.js');
const { toRelativePath } = require('./report.js');
const { readPluginOptions } = require('./vite-options.js');

/** @import { CompileOptions, PreprocessorGroup, Warning } from 'svelte/compiler' */
/** @import { Input } from '../input.js' */

/**
 * @typedef {object} Config
 * @property {PreprocessorGroup | PreprocessorGroup[]} [preprocess]
 * @property {CompileOptions} [compilerOptions]
 * @property {string[]} [extensions]
 * @property {(warning: Warning, defaultHandler: (warning: Warning) => void) => void} [onwarn]
 * @property {(file: object) => CompileOptions | void | Promise<CompileOptions | void>} [dynamicCompileOptions]
 */

/** @type {(file: string, cause: any) => string} */
const formatLoadError = (file, cause) => `Could not load ${toRelativePath(file)}: ${cause?.message ?? cause}`;

/**
 * Returns the options of vite-plugin-svelte in `viteFile`. If that file does not load, svelte-check continues with the
 * Svelte configuration, and so does this function, after a warning.
 * @param {string} viteFile
 */
async function tryReadPluginOptions(viteFile) {
	try {
		return await readPluginOptions(viteFile);
	} catch (error) {
		console.error(formatLoadError(viteFile, error));
		return undefined;
	}
}

/**
 * Loads `file`, or else the nearest Vite or Svelte configuration, and prints the files that it used to stderr.
 * @param {string | undefined} file
 * @returns {Promise<Config>}
 */
async function loadConfig(file) {
	// `@sveltejs/load-config` would search the ancestors of a missing path.
	if (file !== undefined && !fs.existsSync(file)) throw new Error(`The configuration ${file} does not exist`);
	const loaded = await require('@sveltejs/load-config').loadConfig(file ?? '.');
	if (loaded && 'error' in loaded) throw new Error(formatLoadError(loaded.configFilePath, loaded.error));

	// SvelteKit's options omit those that it forwards to vite-plugin-svelte, and the loader skips old versions of that plugin.
	let viteFile;
	if (file === undefined) viteFile = findViteConfig(loaded ? path.dirname(loaded.configFilePath) : process.cwd());
	else if (loaded?.configSource === 'vite' || /^vite(st)?\./.test(path.basename(file))) viteFile = path.resolve(file);
	/** @type {Record<string, any> | undefined} */
	let pluginOptions;
	if (loaded?.configSource === 'vite' && 'isBuild' in loaded.config) pluginOptions = loaded.config;
	else if (viteFile) pluginOptions = await tryReadPluginOptions(viteFile);

	const usedFiles = [pluginOptions && viteFile, pluginOptions?.configFile, loaded?.configFilePath].filter(Boolean);
	const names = [...new Set(usedFiles.map(toRelativePath))];
	if (names.length > 0) console.error(`Using ${names.join(' and ')}`);

	/** @type {Record<string, any>} */
	const config = pluginOptions ?? loaded?.config ?? {};
	const { preprocess, extensions, onwarn, dynamicCompileOptions = config.vitePlugin?.dynamicCompileOptions } = config;
	// The plugin derives `dev` and `hmr` from Vite's mode. Here the command decides them.
	const { dev: _dev, hmr: _hmr, ...staticOptions } = config.compilerOptions ?? {};
	const compilerOptions = pluginOptions ? staticOptions : config.compilerOptions;
	return { preprocess, compilerOptions, extensions, onwarn, dynamicCompileOptions };
}

/**
 * Returns the options with which the project compiles `input` in `mode`.
 * @param {Config} config
 * @param {Input} input
 * @param {CompileOptions} mode
 * @returns {Promise<CompileOptions>}
 */
async function resolveCompileOptions(config, { filename, source, sourcemap }, mode) {
	const compileOptions = { ...config.compilerOptions, ...mode, filename };
	const isServer = ['server', 'ssr'].includes(String(mode.generate));
	const environment = { name: isServer ? 'ssr' : 'client', config: { consumer: isServer ? 'server' : 'client' } };
	// `check` generates no code, and the hook expects the target of a build.
	const buildOptions = { ...compileOptions, generate: mode.generate || 'client' };
	const overrides = await config.dynamicCompileOptions?.({
		filename,
		code: source,
		compileOptions: buildOptions,
		environment
	});
	return { ...compileOptions, ...overrides, filename, sourcemap };
}

/**
 * Returns the warnings that `onwarn` passes to its default handler.
 * @param {Config} config
 * @param {Warning[]} warnings
 */
function filterWarnings({ onwarn }, warnings) {
	if (!onwarn) return warnings;
	/** @type {Warning[]} */
	const reportedWarnings = [];
	for (const warning of warnings) onwarn(warning, (reported) => void reportedWarnings.push(reported));
	return reportedWarnings;
}

module.exports = { filterWarnings, loadConfig, resolveCompileOptions };
