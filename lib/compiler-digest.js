// Identifies a release of Svelte by the sources of its compiler. Many releases change only the runtime.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

/** The specifier of a static import or re-export that is relative or a subpath import (`#name`). */
const LOCAL_IMPORT = /^(?:import|export)\b[^;'"]*?['"]([.#][^'"]*)['"]/gm;

/**
 * Hashes the JavaScript in `src/compiler` and the files of the package that it imports, except `version.js`.
 * @param {string} packageDirectory
 * @returns {string | undefined} `undefined` if the package does not include those sources
 */
function computeCompilerDigest(packageDirectory) {
	const compilerDirectory = path.join(packageDirectory, 'src/compiler');
	if (!fs.existsSync(compilerDirectory)) return undefined;
	const { imports = {} } = JSON.parse(fs.readFileSync(path.join(packageDirectory, 'package.json'), 'utf8'));
	const compilerFiles = fs.globSync('**/*.js', { cwd: compilerDirectory });
	const files = new Set(compilerFiles.map((name) => path.join(compilerDirectory, name)));

	const entries = [];
	// Iteration also visits the files that are added to the set.
	for (const file of files) {
		const source = fs.readFileSync(file, 'utf8');
		entries.push(`${path.relative(packageDirectory, file).replaceAll(path.sep, '/')}\0${source}\0`);
		for (const [, specifier] of source.matchAll(LOCAL_IMPORT)) {
			const target = imports[specifier]?.default ?? imports[specifier];
			const imported = target ? path.join(packageDirectory, target) : path.join(file, '..', specifier);
			const isFile = fs.statSync(imported, { throwIfNoEntry: false })?.isFile();
			if (isFile && path.basename(imported) !== 'version.js') files.add(imported);
		}
	}
	return createHash('sha256').update(entries.sort().join('')).digest('hex');
}

/**
 * Finds the newest supported release whose compiler sources equal those of the package in `packageDirectory`.
 * @param {string} packageDirectory
 * @returns {string | undefined}
 */
function findEquivalentVersion(packageDirectory) {
	const digest = computeCompilerDigest(packageDirectory);
	return Object.entries(require('./compiler-digests.json')).findLast((entry) => entry[1] === digest)?.[0];
}

module.exports = { computeCompilerDigest, findEquivalentVersion };
