// Selects a compiler for each file. The packages of one workspace can have different releases of Svelte.
'use strict';

const path = require('node:path');
const { getCallSites } = require('node:util');
const { createLazyAsyncApi, getCompiler } = require('./engine.js');
const { findSvelte, resolveSvelte } = require('./installed.js');
const { getBasename } = require('./paths.js');

/** @import { Compiler } from './engine.js' */
/** @typedef {(options: { filename?: unknown } | undefined) => Compiler} SelectCompiler */

const VITE_PLUGIN_PATH = /[/\\]vite-plugin-svelte[/\\]/;
/** Covers the frames of this package and of a wrapper function in the user's configuration. */
const CALL_SITE_COUNT = 12;

/** @returns {string | undefined} the path or URL of the module of vite-plugin-svelte that is calling the compiler */
function findVitePluginCaller(callSiteCount = CALL_SITE_COUNT) {
	const callSites = getCallSites(callSiteCount, { sourceMap: false });
	return callSites.find(({ scriptName }) => VITE_PLUGIN_PATH.test(scriptName))?.scriptName;
}

/**
 * @param {Compiler} defaultCompiler for a call without a `filename`, and for a file from which no `svelte` resolves
 * @returns {SelectCompiler}
 */
function createSelector(defaultCompiler) {
	/** @type {Map<string, Compiler>} By the directory of the file. */
	const compilers = new Map();
	return (options) => {
		const filename = options?.filename;
		if (typeof filename !== 'string') return defaultCompiler;
		const prefix = filename.slice(0, filename.length - getBasename(filename).length);
		const key = path.isAbsolute(prefix) ? prefix : `${process.cwd()}/${prefix}`;
		const cached = compilers.get(key);
		if (cached) return cached;

		const directory = path.resolve(key);
		const pluginModule = findVitePluginCaller();
		// Under Vite the result also depends on the caller, so it is not stored in `compilers`.
		const svelte = pluginModule
			? require('./vite-root.js').resolveDedupedSvelte(directory, pluginModule)
			: resolveSvelte(directory);
		const compiler = svelte ? getCompiler(svelte) : defaultCompiler;
		if (!pluginModule) compilers.set(key, compiler);
		return compiler;
	};
}

/**
 * Creates a compiler that forwards `compile`, its variants and `preprocess` to the result of `selectCompiler`. The
 * other members emit no code, and are those of `defaultCompiler`.
 * @param {Compiler} defaultCompiler
 * @param {SelectCompiler} selectCompiler
 * @returns {Compiler}
 */
function createDispatcher(defaultCompiler, selectCompiler) {
	/** @type {Compiler['startCompile']} */
	const startCompile = (source, options, isModule, callback) =>
		selectCompiler(options).startCompile(source, options, isModule, callback);
	return {
		...defaultCompiler,
		...createLazyAsyncApi(startCompile),
		compile: (source, options) => selectCompiler(options).compile(source, options),
		compileModule: (source, options) => selectCompiler(options).compileModule(source, options),
		preprocess: async (source, groups, options) => selectCompiler(options).preprocess(source, groups, options)
	};
}

/**
 * Creates a compiler that targets the `svelte` of each file, and by default that of the project in `directory`.
 * @param {string} directory
 */
function createProjectCompiler(directory) {
	const defaultCompiler = getCompiler(findSvelte(directory));
	return createDispatcher(defaultCompiler, createSelector(defaultCompiler));
}

module.exports = { createDispatcher, createProjectCompiler, createSelector, findVitePluginCaller };
