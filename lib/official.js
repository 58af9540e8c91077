// Adapts the official compiler to the API of this package.
'use strict';

const { createLazyAsyncApi, nativePreprocess, rejectModule } = require('./engine.js');
const { loadOfficial } = require('./installed.js');
const { reportFallback } = require('./notice.js');

/** @import { Compiler } from './engine.js' */
/** @import { InstalledSvelte } from './installed.js' */

/** The functions that the addon implements on a supported release. */
const NATIVE_FUNCTIONS = /** @type {const} */ (['compile', 'compileModule', 'parse', 'parseCss', 'preprocess']);

/**
 * @param {import('./installed.js').OfficialCompiler} official
 * @returns {Compiler}
 */
function adaptOfficial(official) {
	/** @type {Compiler['compile']} */
	const compile = (source, options = {}) => official.compile(source, options);
	/** @type {Compiler['compileModule']} */
	const compileModule = (source, options = {}) =>
		official.compileModule ? official.compileModule(source, options) : rejectModule(official.VERSION);
	return {
		...official,
		engine: 'official',
		nativePreprocess,
		compile,
		compileModule,
		...createLazyAsyncApi((source, options, isModule, callback) => {
			callback({ result: isModule ? compileModule(source, options) : compile(source, options) });
		})
	};
}

/** @param {InstalledSvelte} svelte */
function createOfficialCompiler(svelte) {
	return adaptOfficial(loadOfficial(svelte));
}

/**
 * Creates the official compiler, which reports the fallback when it is called. Loading reports nothing, because the
 * `svelte` at the root of a workspace may compile no file.
 * @param {InstalledSvelte} svelte
 * @param {string} cause
 * @param {string} fix
 */
function createFallbackCompiler(svelte, cause, fix) {
	const official = { ...loadOfficial(svelte) };
	for (const name of NATIVE_FUNCTIONS) {
		/** @type {Function | undefined} */
		const implementation = official[name];
		if (!implementation) continue;
		official[name] = (/** @type {any[]} */ ...args) => {
			reportFallback(cause, fix);
			return implementation(...args);
		};
	}
	return adaptOfficial(official);
}

module.exports = { createFallbackCompiler, createOfficialCompiler };
