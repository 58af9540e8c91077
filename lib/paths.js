// Filenames as the compiler treats them: either separator on every platform, and no file system access.
//
// Upstream: `state.js`, `utils/mapped_code.js`.
'use strict';

const SEPARATOR = /[/\\]/;

/** The default value of the `filename` option. */
const UNKNOWN_FILE = '(unknown)';

/** @param {string} path */
function getBasename(path) {
	let start = path.length;
	while (start > 0 && path[start - 1] !== '/' && path[start - 1] !== '\\') start--;
	return path.slice(start);
}

/**
 * Returns the path of the file `to`, relative to the directory of the file `from`.
 * @param {string} from
 * @param {string} to
 */
function getRelativePath(from, to) {
	const fromSegments = from.split(SEPARATOR).slice(0, -1);
	const toSegments = to.split(SEPARATOR);
	let commonCount = 0;
	while (commonCount < fromSegments.length && fromSegments[commonCount] === toSegments[commonCount]) commonCount++;
	return [...fromSegments.slice(commonCount).fill('..'), ...toSegments.slice(commonCount)].join('/');
}

/**
 * Returns the `filename` of a diagnostic: with forward slashes, and without the prefix `rootDir`.
 * @param {string} filename
 * @param {string} [rootDir]
 */
function getDisplayName(filename, rootDir) {
	const name = filename.replaceAll('\\', '/');
	if (rootDir === undefined || !name.startsWith(rootDir.replaceAll('\\', '/'))) return name;
	const hasSeparator = name[rootDir.length] === '/';
	return name.slice(hasSeparator ? rootDir.length + 1 : rootDir.length);
}

module.exports = { UNKNOWN_FILE, getBasename, getDisplayName, getRelativePath };
