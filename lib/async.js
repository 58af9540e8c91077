// The asynchronous entry points, for the native and the official compiler.
'use strict';

const { describeType } = require('./source.js');

/** @import { CompileOptions, CompileResult } from 'svelte/compiler' */
/** @import { Settled, SourceFile } from '../index.js' */
/** @typedef {Pick<typeof import('../index.js'), 'compileAsync' | 'compileModuleAsync' | 'compileMany'>} AsyncApi */
/** @typedef {(entry: Settled) => void} Callback */

/**
 * Starts to compile a file, and either throws or calls `callback` once. A promise for each file would add several
 * percent to the time of a batch.
 * @typedef {(source: string, options: CompileOptions | undefined, isModule: boolean, callback: Callback) => void} StartCompile
 */

/** @param {string | undefined} filename */
const isModuleFile = (filename = '') => /\.[cm]?[jt]s$/.test(filename);

/**
 * @param {StartCompile} startCompile
 * @returns {AsyncApi}
 */
function createAsyncApi(startCompile) {
	/** @type {(source: string, options: CompileOptions | undefined, isModule: boolean) => Promise<CompileResult>} */
	function compileFile(source, options, isModule) {
		return new Promise((resolve, reject) => {
			startCompile(source, options, isModule, ({ result, error }) => (result ? resolve(result) : reject(error)));
		});
	}

	/** @type {(file: SourceFile, sharedOptions: CompileOptions | undefined, callback: Callback) => void} */
	function startFile(file, sharedOptions, callback) {
		try {
			const { source, filename, options } = file;
			startCompile(source, Object.assign({}, sharedOptions, options, { filename }), isModuleFile(filename), callback);
		} catch (error) {
			callback({ error: /** @type {Error} */ (error) });
		}
	}

	/** @type {AsyncApi['compileMany']} */
	function compileMany(files, options) {
		return new Promise((resolve) => {
			if (!Array.isArray(files)) {
				throw new TypeError(`The "files" argument must be an array, but it is ${describeType(files)}`);
			}
			/** @type {Settled[]} */
			const entries = Array.from({ length: files.length });
			let pendingCount = entries.length;
			if (pendingCount === 0) resolve(entries);
			for (const index of entries.keys()) {
				startFile(files[index], options, (entry) => {
					entries[index] = entry;
					pendingCount--;
					if (pendingCount === 0) resolve(entries);
				});
			}
		});
	}

	return {
		compileAsync: (source, options) => compileFile(source, options, false),
		compileModuleAsync: (source, options) => compileFile(source, options, true),
		compileMany
	};
}

module.exports = { createAsyncApi, isModuleFile };
