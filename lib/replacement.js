// The module that `svelte-rs/register` substitutes for the `svelte/compiler` of one copy of Svelte.
'use strict';

const { createDispatcher, createSelector } = require('./dispatch.js');
const { getCompiler, toPublicApi } = require('./engine.js');
const { readSvelte } = require('./installed.js');

/** @import { SelectCompiler } from './dispatch.js' */

/** @type {Map<string, ReturnType<typeof toPublicApi>>} By the directory of the package. */
const replacements = new Map();

/** @param {string} packageDirectory */
function createReplacement(packageDirectory) {
	const defaultCompiler = getCompiler(readSvelte(packageDirectory));
	const selectCompiler = createSelector(defaultCompiler);

	/**
	 * Tools choose their options, and read results, by the major version of `VERSION`.
	 * @type {SelectCompiler}
	 */
	function selectWithinMajorVersion(options) {
		const compiler = selectCompiler(options);
		if (parseInt(compiler.VERSION) === parseInt(defaultCompiler.VERSION)) return compiler;
		const { filename, generate, sveltePath } = /** @type {Record<string, unknown>} */ (options);
		if (generate === false || sveltePath) return defaultCompiler;
		throw new Error(
			`[svelte-rs] ${filename} imports svelte ${compiler.VERSION}, but the tool that compiles it loaded svelte ` +
				`${defaultCompiler.VERSION} from ${packageDirectory}. Install the tool in the package that contains the file.`
		);
	}

	const dispatcher = createDispatcher(defaultCompiler, selectWithinMajorVersion);
	// `preprocess` adds no import of the runtime, so another major version is not an error.
	return toPublicApi({ ...dispatcher, preprocess: createDispatcher(defaultCompiler, selectCompiler).preprocess });
}

/** @param {string} packageDirectory */
function getReplacement(packageDirectory) {
	return replacements.getOrInsertComputed(packageDirectory, createReplacement);
}

module.exports = { getReplacement };
