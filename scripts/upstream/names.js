// Compares the diagnostic codes, options and runtime helpers of two releases of Svelte.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const acorn = require('acorn');
const { formatSection } = require('./sources.js');

/** @import { Major } from './claims.js' */
/** @typedef {Record<string, any>} Node */

/** @type {(releaseDirectory: string, file: string) => string} */
const readSource = (releaseDirectory, file) => fs.readFileSync(path.join(releaseDirectory, 'src', file), 'utf8');

/** @type {(releaseDirectory: string, file: string) => Node[]} */
function parseStatements(releaseDirectory, file) {
	return acorn.parse(readSource(releaseDirectory, file), { ecmaVersion: 'latest', sourceType: 'module' }).body;
}

/**
 * Returns the named exports of `file`, which is relative to `src`.
 * @param {string} releaseDirectory
 * @param {string} file
 * @returns {string[]}
 */
function readExports(releaseDirectory, file) {
	return parseStatements(releaseDirectory, file)
		.filter(({ type }) => type === 'ExportNamedDeclaration')
		.flatMap(({ specifiers, declaration }) => (declaration ? (declaration.declarations ?? [declaration]) : specifiers))
		.map(({ id, exported }) => (id ?? exported).name);
}

/**
 * Returns the keys of the object literals under `node` and outside functions, as dotted paths.
 * @param {Node} node
 * @returns {string[]}
 */
function collectKeyPaths(node, prefix = '') {
	if (node.type === 'Property') {
		const keyPath = prefix + node.key.name;
		return [keyPath, ...collectKeyPaths(node.value, `${keyPath}.`)];
	}
	if (node.type?.includes('Function')) return [];
	const children = Object.values(node).filter((child) => child && typeof child === 'object');
	return children.flatMap((child) => collectKeyPaths(child, prefix));
}

/** @type {(releaseDirectory: string, pattern: RegExp, ...files: string[]) => string[]} */
function findMatches(releaseDirectory, pattern, ...files) {
	return files.flatMap((file) => readSource(releaseDirectory, file).match(pattern) ?? []);
}

const SVELTE4_CODE = /(?<=\bcode: ')[^']+/g;
const SVELTE4_OPTION = /(?<=valid_options = \[[^\]]*')\w+/g;
const QUOTED_NAME = /(?<=["'])[\w$]+(?=["'])/g;

/** @type {Record<Major, Record<string, (releaseDirectory: string) => string[]>>} */
const NAME_READERS = {
	5: {
		'Error codes': (directory) => readExports(directory, 'compiler/errors.js'),
		'Warning codes': (directory) => readExports(directory, 'compiler/warnings.js'),
		Options: (directory) => collectKeyPaths(parseStatements(directory, 'compiler/validate-options.js')),
		'Client runtime helpers': (directory) => readExports(directory, 'internal/client/index.js'),
		'Server runtime helpers': (directory) => readExports(directory, 'internal/server/index.js')
	},
	4: {
		'Error codes': (directory) =>
			findMatches(directory, SVELTE4_CODE, 'compiler/parse/errors.js', 'compiler/compile/compiler_errors.js'),
		'Warning codes': (directory) => findMatches(directory, SVELTE4_CODE, 'compiler/compile/compiler_warnings.js'),
		Options: (directory) => findMatches(directory, SVELTE4_OPTION, 'compiler/compile/index.js'),
		'Runtime helpers': (directory) => findMatches(directory, QUOTED_NAME, 'compiler/compile/internal_exports.js')
	}
};

/**
 * Reports the names that were added or removed between two releases.
 * @param {string} baseDirectory
 * @param {string} targetDirectory
 * @param {Major} major
 */
function compareNames(baseDirectory, targetDirectory, major) {
	const sections = [];
	let changeCount = 0;
	for (const [title, readNames] of Object.entries(NAME_READERS[major])) {
		const baseNames = new Set(readNames(baseDirectory));
		const targetNames = new Set(readNames(targetDirectory));
		const lines = [
			...Array.from(targetNames.difference(baseNames), (name) => `  + ${name}`),
			...Array.from(baseNames.difference(targetNames), (name) => `  - ${name}`)
		];
		sections.push(formatSection(title, lines));
		changeCount += lines.length;
	}
	return { report: sections.join('\n'), changeCount };
}

module.exports = { compareNames, readExports };
