// Resolves the installed copies of the `svelte` package, and loads their compilers.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** @typedef {typeof import('svelte/compiler')} OfficialCompiler */

/**
 * @typedef {object} InstalledSvelte
 * @property {string} version
 * @property {string} directory the real path of the package
 * @property {string} commonJsEntry the file that `require('svelte/compiler')` loads
 * @property {string} moduleEntry the file that `import 'svelte/compiler'` loads
 */

/** @type {Map<string, InstalledSvelte>} By the real path of the package, so that each copy has one object. */
const packages = new Map();
/** @type {Map<string, InstalledSvelte | undefined>} By the directory of the importer. */
const resolutions = new Map();
/** @type {Map<InstalledSvelte, OfficialCompiler>} */
const officialCompilers = new Map();

/**
 * Reads the manifest of a copy of Svelte.
 * @param {string} packageDirectory
 * @returns {InstalledSvelte}
 */
function readSvelte(packageDirectory) {
	return packages.getOrInsertComputed(fs.realpathSync(packageDirectory), (directory) => {
		const { version, exports } = JSON.parse(fs.readFileSync(path.join(directory, 'package.json'), 'utf8'));
		// Early releases of Svelte 3 have no `exports`.
		const entries = exports?.['./compiler'] ?? { require: 'compiler.js' };
		return {
			version,
			directory,
			commonJsEntry: path.join(directory, entries.require),
			moduleEntry: path.join(directory, entries.default ?? entries.import ?? entries.require)
		};
	});
}

/**
 * Searches `node_modules` in `directory` and its ancestors. Node's resolver would be slower, and would also search
 * `NODE_PATH`, which pnpm points at packages that a bundler cannot import.
 * @param {string} directory
 * @returns {InstalledSvelte | undefined}
 */
function searchNodeModules(directory) {
	const packageDirectory = path.join(directory, 'node_modules/svelte');
	if (fs.existsSync(path.join(packageDirectory, 'package.json'))) return readSvelte(packageDirectory);
	const parent = path.dirname(directory);
	return parent === directory ? undefined : resolveSvelte(parent);
}

/**
 * Resolves the `svelte` that a module in `directory` imports. As in Node and bundlers, symbolic links are followed first.
 * @param {string} directory an absolute path, which need not exist
 * @returns {InstalledSvelte | undefined}
 */
function resolveSvelte(directory) {
	return resolutions.getOrInsertComputed(directory, () => {
		const realDirectory = fs.existsSync(directory) ? fs.realpathSync.native(directory) : directory;
		const pnpDirectory = process.versions.pnp && require('./packages.js').resolveWithPnp('svelte', realDirectory);
		return pnpDirectory ? readSvelte(pnpDirectory) : searchNodeModules(realDirectory);
	});
}

/**
 * Finds the `svelte` of the project in `directory`, or else the peer dependency of this package.
 * @param {string} directory
 */
function findSvelte(directory) {
	return resolveSvelte(path.resolve(directory)) ?? resolveSvelte(__dirname);
}

/**
 * Loads the official compiler. It bypasses `require`, where `svelte-rs/register` would substitute this package.
 * @param {InstalledSvelte} svelte
 * @returns {OfficialCompiler}
 */
function loadOfficial(svelte) {
	return officialCompilers.getOrInsertComputed(svelte, ({ commonJsEntry: filename }) => {
		const source = fs.readFileSync(filename, 'utf8');
		const evaluate = require('node:vm').compileFunction(source, ['module', 'exports', 'require'], { filename });
		const entry = { exports: /** @type {OfficialCompiler} */ ({}) };
		evaluate(entry, entry.exports, require('node:module').createRequire(filename));
		return entry.exports;
	});
}

module.exports = { findSvelte, loadOfficial, readSvelte, resolveSvelte };
