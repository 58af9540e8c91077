// Adapts the timed compilers to one interface. Each is loaded on demand, so that a probe process contains only one.
'use strict';

/** @import { CompileOptions, CompileResult } from 'svelte/compiler' */
/** @import { SourceFile } from '../index.js' */

/**
 * @typedef {Pick<typeof import('svelte/compiler'), 'compile' | 'compileModule' | 'preprocess'> & {
 *   parse(source: string, options: { modern: true }): unknown,
 *   compileAsync(source: string, options: CompileOptions): Promise<CompileResult>,
 *   compileAll(files: SourceFile[]): Promise<(CompileResult | undefined)[]>
 * }} Compiler
 */

/** Only the benchmark installs it, so the type checker must not resolve the specifier. */
const RSVELTE_PACKAGE = '@rsvelte/vite-plugin-svelte-native';

/** @type {Record<string, () => Compiler>} */
const COMPILER_LOADERS = {
	// It has no asynchronous API, so both adapters call `compile`.
	svelte() {
		const official = require('svelte/compiler');
		return {
			...official,
			compileAsync: async (source, options) => official.compile(source, options),
			compileAll: async (files) => files.map(({ source, filename }) => official.compile(source, { filename }))
		};
	},
	rsvelte() {
		const rsvelte = require(RSVELTE_PACKAGE);
		return {
			...rsvelte,
			parse: (source, options) => JSON.parse(rsvelte.parse(source, options)),
			compileAll: (files) =>
				rsvelte.compileBatchAsync(files.map(({ source, filename }) => ({ source, options: { filename } })))
		};
	},
	'svelte-rs'() {
		const native = require('../index.js');
		if (native.engine !== 'native')
			throw new Error('svelte-rs fell back to the official compiler. Build the addon with `npm run build`');
		return { ...native, compileAll: async (files) => (await native.compileMany(files)).map(({ result }) => result) };
	}
};

/**
 * Reads the fields of `result` that a bundler reads, so that lazy work is timed too.
 * @param {CompileResult | undefined} result
 */
function consumeResult(result) {
	if (!result?.js) throw new Error('A file did not compile');
	const { js, css, warnings } = result;
	let length = js.code.length + js.map.mappings.length;
	if (css?.map) length += css.code.length + css.map.mappings.length;
	for (const { message } of warnings) length += message.length;
	return length;
}

module.exports = { COMPILER_LOADERS, RSVELTE_PACKAGE, consumeResult };
