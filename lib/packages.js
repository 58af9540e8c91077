// Finds the tools that a project has installed.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/**
 * Reads the version of the package `name` in the `node_modules` of `directory` or an ancestor, or in Yarn Plug'n'Play.
 * It does not search `NODE_PATH`, which pnpm points at the dependencies of other packages.
 * @param {string} name
 * @param {string} directory an absolute path
 * @returns {string | undefined}
 */
function findPackageVersion(name, directory) {
	const packageDirectory = process.versions.pnp
		? resolveWithPnp(name, directory)
		: path.join(directory, 'node_modules', name);
	const manifest = packageDirectory && path.join(packageDirectory, 'package.json');
	if (manifest && fs.existsSync(manifest)) return JSON.parse(fs.readFileSync(manifest, 'utf8')).version;
	const parent = path.dirname(directory);
	return parent === directory ? undefined : findPackageVersion(name, parent);
}

/**
 * Queries the resolver of Yarn Plug'n'Play, which installs no `node_modules`.
 * @param {string} name
 * @param {string} directory
 * @returns {string | undefined} the directory of the package
 */
function resolveWithPnp(name, directory) {
	const pnp = /** @type {any} */ (require('node:module')).findPnpApi(directory + path.sep);
	try {
		return pnp?.resolveToUnqualified(name, directory + path.sep);
	} catch (error) {
		if (/** @type {NodeJS.ErrnoException} */ (error).code === 'MODULE_NOT_FOUND') return undefined;
		throw error;
	}
}

module.exports = { findPackageVersion, resolveWithPnp };
