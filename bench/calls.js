// The benchmarks that run in this process: one for each entry point, and one for each extreme of input size.
'use strict';

const { createRequire } = require('node:module');
const { MODES, captureResult, getModes } = require('../lib/compare.js');
const { COMPILER_LOADERS, consumeResult } = require('./compilers.js');
const { SVELTE4_LIBRARIES, TINY_COMPONENT, generateLargeComponent, readLibraries } = require('./inputs.js');

/** @import { CompileOptions, PreprocessorGroup } from 'svelte/compiler' */
/** @import { SourceFile } from '../index.js' */
/** @import { Compiler } from './compilers.js' */
/** @import { Benchmark, Sampler } from './run.js' */
/** @typedef {(compiler: Compiler, files: SourceFile[]) => void | object} Job */

/** @type {PreprocessorGroup} */
const PREPROCESSOR = {
	script: ({ content }) => ({ code: content.replaceAll('__VERSION__', '"1.0"') + '\n' }),
	style: ({ content }) => ({ code: content.trim() })
};

/** @type {(entry: 'compile' | 'compileModule', mode?: CompileOptions) => Job} */
const createCompileJob = (entry, mode) => (compiler, files) => {
	for (const { source, filename } of files) consumeResult(compiler[entry](source, { filename, ...mode }));
};

/** @type {Job} */
function parseFiles(compiler, files) {
	for (const { source } of files) compiler.parse(source, { modern: true });
}

/** @type {Job} */
async function preprocessFiles(compiler, files) {
	for (const { source, filename } of files) await compiler.preprocess(source, PREPROCESSOR, { filename });
}

/** @type {Job} */
function compileConcurrently(compiler, files) {
	return Promise.all(
		files.map(({ source, filename }) => compiler.compileAsync(source, { filename }).then(consumeResult))
	);
}

/** @type {Job} */
async function compileInBatch(compiler, files) {
	return (await compiler.compileAll(files)).map(consumeResult);
}

/** @type {Job} The code that `compileMany` replaces: a loop that retains its results. */
function compileInLoop(compiler, files) {
	return files.map(({ source, filename }) => compiler.compile(source, { filename })).map(consumeResult);
}

/** @type {(compiler: Compiler, job: Job, files: SourceFile[]) => Sampler} */
const createSampler = (compiler, job, files) => async (round) => {
	// Each round has a different source, so that a result cache cannot hit.
	const uniqueFiles = files.map(({ source, filename }) => ({ filename, source: [source, ' '.repeat(round)].join('') }));
	const start = performance.now();
	await job(compiler, uniqueFiles);
	return performance.now() - start;
};

/** @type {(compilers: Record<string, Compiler>, name: string, files: SourceFile[], job: Job) => Benchmark} */
function createBenchmark(compilers, name, files, job) {
	const byteCount = files.reduce((sum, { source }) => sum + Buffer.byteLength(source), 0);
	const samplers = Object.entries(compilers).map(([label, compiler]) => [label, createSampler(compiler, job, files)]);
	const input = `${files.length} × ${Math.round(byteCount / files.length)} B`;
	return { name, input, unit: 'ms', samplers: Object.fromEntries(samplers) };
}

/** @returns {Generator<Benchmark>} */
function* createCallBenchmarks() {
	const compilers = Object.fromEntries(Object.entries(COMPILER_LOADERS).map(([name, load]) => [name, load()]));
	const { components, modules } = readLibraries();

	for (const [name, mode] of Object.entries(MODES)) {
		yield createBenchmark(compilers, `compile, ${name}`, components, createCompileJob('compile', mode));
	}
	yield createBenchmark(compilers, 'compileModule', modules, createCompileJob('compileModule'));
	yield createBenchmark(compilers, 'parse', components, parseFiles);
	yield createBenchmark(compilers, 'preprocess', components, preprocessFiles);
	yield createBenchmark(compilers, 'compileAsync', components, compileConcurrently);
	yield {
		...createBenchmark(compilers, 'compileMany', components, compileInBatch),
		baseline: { name: 'a loop of compile', sampler: createSampler(compilers['svelte-rs'], compileInLoop, components) }
	};

	const tinyFiles = Array(2000).fill({ filename: 'Tiny.svelte', source: TINY_COMPONENT });
	yield createBenchmark(compilers, 'tiny component', tinyFiles, createCompileJob('compile'));
	const largeFiles = [{ filename: 'Large.svelte', source: generateLargeComponent(1e6) }];
	yield { ...createBenchmark(compilers, 'large component', largeFiles, createCompileJob('compile')), duration: 'long' };
}

/** @returns {Generator<Benchmark>} */
function* createSvelte4Benchmarks() {
	const requireFromRoot = createRequire(require.resolve('../index.js'));
	const compilers = { svelte: requireFromRoot('svelte4/compiler'), 'svelte-rs': requireFromRoot('svelte-rs/v4') };
	// A component that both compilers reject needs a preprocessor.
	const components = readLibraries(SVELTE4_LIBRARIES).components.filter(({ source }) =>
		Object.values(compilers).some(({ compile }) => captureResult(() => compile(source)).result)
	);
	const modes = getModes(compilers.svelte.VERSION);
	for (const name of ['dom', 'ssr']) {
		yield createBenchmark(compilers, `Svelte 4, ${name}`, components, createCompileJob('compile', modes[name]));
	}
}

module.exports = { createCallBenchmarks, createSvelte4Benchmarks };
