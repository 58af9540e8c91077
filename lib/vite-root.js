// vite-plugin-svelte resolves every import of `svelte` from Vite's root, also in linked packages. It does not pass that
// root to the compiler, so without `svelte-rs/vite` the root has to be inferred.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { resolveSvelte } = require('./installed.js');
const { findViteConfig } = require('./vite-config-file.js');

/**
 * Infers the root from the command line `vite [command] [root]`.
 * @returns {string | undefined} `undefined` if another program runs Vite, or if a flag or the configuration may set it
 */
function inferViteRoot() {
	const [, script = '', ...args] = process.argv;
	if (path.basename(script, '.js') !== 'vite') return undefined;
	if (args.some((argument) => /^(-c|--config)(=|$)/.test(argument))) return undefined;
	if (/^(build|dev|serve|optimize|preview)$/.test(args[0])) args.shift();

	const rootIndex = args.findIndex((argument) => findViteConfig(argument));
	// After a flag, the argument may be the value of that flag.
	if (rootIndex > 0 && /^-[^=]*$/.test(args[rootIndex - 1])) return undefined;
	const root = path.resolve(args[rootIndex] ?? '.');
	const configFile = findViteConfig(root);
	if (!configFile || /\broot\b/.test(fs.readFileSync(configFile, 'utf8'))) return undefined;
	return root;
}

const viteRoot = inferViteRoot();

/**
 * Resolves the `svelte` that Vite will bundle for a file. If the root is unknown, every candidate must have one version.
 * @param {string} directory the directory of the file
 * @param {string} pluginModule the path or URL of a module of vite-plugin-svelte
 */
function resolveDedupedSvelte(directory, pluginModule) {
	if (viteRoot) return resolveSvelte(viteRoot);

	const pluginFile = pluginModule.startsWith('file:') ? fileURLToPath(pluginModule) : pluginModule;
	const importers = [directory, path.dirname(pluginFile)];
	// A file outside the working directory is in a linked or hoisted package, whose own `svelte` is ignored.
	if (!(directory + path.sep).startsWith(process.cwd() + path.sep)) importers.push(process.cwd());
	const candidates = [...new Set(importers.flatMap((importer) => resolveSvelte(importer) ?? []))];
	if (candidates.every(({ version }) => version === candidates[0].version)) return candidates.at(0);

	const copies = candidates.map((svelte) => `svelte ${svelte.version} (${svelte.directory})`).join(' or ');
	throw new Error(
		`[svelte-rs] Cannot determine Vite's root, so the files in ${directory} may be bundled with ${copies}. ` +
			'Use the plugin svelte-rs/vite, or pass `createCompiler({ svelteVersion })` as the `compiler` option.'
	);
}

module.exports = { resolveDedupedSvelte };
