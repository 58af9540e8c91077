'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { isModuleFile } = require('../async.js');
const { LYT_EXTENSION, isLytFile, rejectLytFile } = require('./lyt.js');

const MODULE_EXTENSIONS = ['.svelte.js', '.svelte.ts'];
/** Also matches an infix, as in `a.svelte.test.js`, but not a declaration file. */
const MODULE_NAME = /\.svelte\.(?:[^.]+\.)*(?<!\.d\.)[jt]s$/;

/**
 * Whether the symbolic link `linkPath` resolves to a directory. A dangling or cyclic link does not.
 * @param {string} linkPath
 */
const isDirectoryLink = (linkPath) => fs.existsSync(linkPath) && fs.statSync(linkPath).isDirectory();

/**
 * Returns the sorted absolute paths of the components and modules at or under `paths`.
 * @param {string[]} paths
 * @param {object} [options]
 * @param {string[]} [options.extensions] the extensions of components
 * @param {string} [options.excludedDirectory] an absolute path that the search does not descend into
 * @param {boolean} [options.withLyt]
 * @param {(filename: string) => boolean} [options.acceptsModule] returns `false` for a file of a Svelte 4 project,
 * where `.svelte.js` is plain JavaScript
 */
function findSources(
	paths,
	{ extensions = ['.svelte'], excludedDirectory, withLyt = true, acceptsModule = () => true } = {}
) {
	const sourceExtensions = [...extensions, ...MODULE_EXTENSIONS];
	if (withLyt) sourceExtensions.push(LYT_EXTENSION);
	/** @type {Set<string>} */
	const filenames = new Set();
	/** @type {Set<string>} Real paths, because symbolic links can form a cycle. */
	const visitedDirectories = new Set();
	/** @type {string[]} Searched last, so that a directory is listed under its real name if a path reaches that. */
	const directoryLinks = [];

	/** @param {string} directory */
	function searchDirectory(directory) {
		const realPath = fs.realpathSync(directory);
		if (visitedDirectories.has(realPath)) return;
		visitedDirectories.add(realPath);
		for (const entry of fs.readdirSync(directory, { withFileTypes: true })) {
			const entryPath = path.join(directory, entry.name);
			// Hidden files include the lock links of Emacs, such as `.#App.svelte`.
			if (entry.name.startsWith('.') || entry.name === 'node_modules' || entryPath === excludedDirectory) continue;
			if (entry.isDirectory()) {
				searchDirectory(entryPath);
			} else if (entry.isSymbolicLink() && isDirectoryLink(entryPath)) {
				directoryLinks.push(entryPath);
			} else if (MODULE_NAME.test(entry.name) || sourceExtensions.some((extension) => entry.name.endsWith(extension))) {
				if (!isModuleFile(entryPath) || acceptsModule(entryPath)) filenames.add(entryPath);
			}
		}
	}

	for (const inputPath of paths) {
		const stats = fs.statSync(inputPath, { throwIfNoEntry: false });
		if (!stats) throw new Error(`The path ${inputPath} does not exist`);
		if (stats.isDirectory()) {
			searchDirectory(path.resolve(inputPath));
			continue;
		}
		if (!withLyt && isLytFile(inputPath)) rejectLytFile(inputPath);
		if (isModuleFile(inputPath) && !acceptsModule(path.resolve(inputPath))) {
			throw new Error(`${inputPath} is a module, and Svelte 4 compiles only components. Pass a .svelte file`);
		}
		filenames.add(path.resolve(inputPath));
	}
	// The search appends to `directoryLinks`, and the loop also visits those links.
	for (const linkPath of directoryLinks) searchDirectory(linkPath);
	if (filenames.size === 0) {
		throw new Error(`No source file found in ${paths.join(', ')}. Expected one of ${sourceExtensions.join(', ')}`);
	}
	return [...filenames].sort();
}

module.exports = { findSources };
