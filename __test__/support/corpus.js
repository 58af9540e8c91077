// The inputs of the differential suite, which `npm run upstream` also compiles.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { isModuleFile } = require('../../lib/async.js');
const { findSources } = require('../../lib/cli/files.js');
const { MODES, captureResult } = require('../../lib/compare.js');

/** @import { CompileOptions } from 'svelte/compiler' */
/** @typedef {Pick<typeof import('svelte/compiler'), 'compile' | 'compileModule'>} Compiler */
/** @typedef {{ name: string, source: string, options: CompileOptions & { filename: string } }} TestCase */

const PACKAGE_DIRECTORY = path.join(__dirname, '../..');

/** In order, they cover runes with TypeScript, legacy syntax, and large style sheets. */
const LIBRARIES = ['bits-ui', '@sveltestrap/sveltestrap', 'svelte-multiselect'];

const MODE_NAMES = /** @type {(keyof typeof MODES)[]} */ (Object.keys(MODES));

/**
 * Reads each component and module under `directory`, with the options in its `.options.json` file if it has one.
 * @param {string} directory
 * @returns {TestCase[]}
 */
function readCases(directory) {
	return findSources([directory]).map((filename) => {
		const optionsFile = filename.replace(/\.svelte(\.[jt]s)?$/, '.options.json');
		const caseOptions = fs.existsSync(optionsFile) ? JSON.parse(fs.readFileSync(optionsFile, 'utf8')) : {};
		const name = path.relative(directory, filename).replaceAll(path.sep, '/');
		// `filename` determines the CSS scope class, so it must not depend on the machine.
		const options = { filename: `/project/${name}`, rootDir: '/project', ...caseOptions };
		return { name, source: fs.readFileSync(filename, 'utf8'), options };
	});
}

const readFixtures = () => readCases(path.join(PACKAGE_DIRECTORY, '__test__/fixtures'));

/** @param {string} packageName */
const readLibrary = (packageName) => readCases(path.join(PACKAGE_DIRECTORY, 'node_modules', packageName, 'dist'));

/**
 * Compiles a case, and returns its result or error. The options of the case override `modeOptions`.
 * @param {Compiler} compiler
 * @param {TestCase} testCase
 * @param {CompileOptions} modeOptions
 */
function compileCase(compiler, { name, source, options }, modeOptions) {
	const compile = isModuleFile(name) ? compiler.compileModule : compiler.compile;
	return captureResult(() => compile(source, { ...modeOptions, ...options }));
}

/**
 * Compiles `testCase` in each mode, and yields the result of `official` as `expected` and of `native` as `actual`.
 * @param {TestCase} testCase
 * @param {{ official: Compiler, native: Compiler }} compilers
 * @param {(keyof typeof MODES)[]} [modeNames]
 */
function* compileInModes(testCase, { official, native }, modeNames = MODE_NAMES) {
	for (const mode of modeNames) {
		const expected = compileCase(official, testCase, MODES[mode]);
		const actual = compileCase(native, testCase, MODES[mode]);
		yield { mode, expected, actual };
	}
}

module.exports = { LIBRARIES, compileCase, compileInModes, readFixtures, readLibrary };
