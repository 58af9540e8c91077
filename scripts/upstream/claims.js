// Reads the `Upstream:` paragraphs of module headers, which name the files of Svelte that each module implements.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** @typedef {4 | 5} Major */

const PACKAGE_DIRECTORY = path.join(__dirname, '../..');
const MODULE_GLOBS = ['crates/*/src/**/*.rs', 'src/**/*.rs', 'index.js', 'lib/**/*.{js,mjs}', 'scripts/**/*.js'];

/** A shebang, or a line of a `//` or `//!` comment. Group 1 is its text. */
const HEADER_LINE = /^(?:#!\/|\/\/!?(?!\/))\s*(.*)/;
const PARAGRAPH_LABEL = /^Upstream( \(Svelte 4\))?:/;
const RELATIVE_IMPORT = /(?<=\bfrom ['"])\.[^'"]*\.js(?=['"])/g;

const GENERIC_UTILITY = 'a generic utility with no Svelte semantics';

/** @type {Record<Major, Record<string, string>>} Why no module implements a file, or a directory that ends in `/`. */
const OUT_OF_SCOPE = {
	5: {
		'migrate/': '`migrate` is delegated to the installed Svelte',
		'print/': '`print` is delegated to the installed Svelte',
		'utils/assert.js': 'internal assertions',
		'../version.js': 'the version number'
	},
	4: {
		'preprocess/': 'the port of the `preprocess` of Svelte 5 serves both',
		'compile/utils/add_to_set.js': GENERIC_UTILITY,
		'utils/clone.js': GENERIC_UTILITY,
		'utils/flatten.js': GENERIC_UTILITY,
		'utils/full_char_code_at.js': GENERIC_UTILITY,
		'utils/link.js': GENERIC_UTILITY,
		'utils/list.js': GENERIC_UTILITY,
		'utils/push_array.js': GENERIC_UTILITY,
		'../shared/version.js': 'the version number'
	}
};

/**
 * Returns the upstream paths that the header comment of `source` claims for `major`.
 * @param {string} source
 * @param {Major} major
 */
function parseClaims(source, major) {
	const upstreamFiles = [];
	let paragraphMajor;
	for (const line of source.split(/\r?\n/)) {
		const text = HEADER_LINE.exec(line)?.[1];
		if (text === undefined) break;
		const label = PARAGRAPH_LABEL.exec(text);
		if (label) paragraphMajor = label[1] ? 4 : 5;
		else if (text === '') paragraphMajor = undefined;
		if (paragraphMajor !== major) continue;
		for (const [, upstreamFile] of text.matchAll(/`([^`]+)`/g)) upstreamFiles.push(upstreamFile);
	}
	return upstreamFiles;
}

/**
 * Returns the modules of this package that claim each upstream path, which is relative to `src/compiler`.
 * @param {Major} major
 */
function readClaims(major) {
	/** @type {Map<string, string[]>} */
	const claims = new Map();
	for (const modulePath of fs.globSync(MODULE_GLOBS, { cwd: PACKAGE_DIRECTORY }).sort()) {
		const source = fs.readFileSync(path.join(PACKAGE_DIRECTORY, modulePath), 'utf8');
		for (const upstreamFile of parseClaims(source, major)) {
			claims.getOrInsert(upstreamFile, []).push(modulePath.replaceAll(path.sep, '/'));
		}
	}
	return claims;
}

/**
 * Returns the JavaScript files in `src/compiler` of a release, and those outside it that they transitively import.
 * @param {string} releaseDirectory
 */
function listCompilerFiles(releaseDirectory) {
	const compilerDirectory = path.join(releaseDirectory, 'src/compiler');
	const files = new Set(
		fs.globSync('**/*.js', { cwd: compilerDirectory }).map((file) => path.join(compilerDirectory, file))
	);
	for (const file of files) {
		for (const [specifier] of fs.readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT)) {
			const importedFile = path.resolve(path.dirname(file), specifier);
			// A JSDoc `@import` may name a `.d.ts` file with the extension `.js`.
			if (fs.existsSync(importedFile)) files.add(importedFile);
		}
	}
	return [...files].map((file) => path.relative(compilerDirectory, file).replaceAll(path.sep, '/')).sort();
}

/**
 * Returns why `upstreamFile` needs no claim, or `undefined` if it needs one.
 * @param {string} upstreamFile
 * @param {Major} major
 */
function getExclusionReason(upstreamFile, major) {
	return Object.entries(OUT_OF_SCOPE[major]).find(([prefix]) => upstreamFile.startsWith(prefix))?.[1];
}

/**
 * Returns the compiler files of a release that are in scope and that no module claims.
 * @param {string} releaseDirectory
 * @param {Major} major
 */
function findUnclaimedFiles(releaseDirectory, major) {
	const claims = readClaims(major);
	return listCompilerFiles(releaseDirectory).filter((file) => !claims.has(file) && !getExclusionReason(file, major));
}

module.exports = { OUT_OF_SCOPE, findUnclaimedFiles, getExclusionReason, listCompilerFiles, parseClaims, readClaims };
