// Times `ssrTransform` against Vite's transform, on the server output of the libraries.
'use strict';

const { compile, compileModule } = require('../index.js');
const { isModuleFile } = require('../lib/async.js');
const { ssrTransform } = require('../lib/ssr/index.js');
const { readLibraries } = require('./inputs.js');

/** @import { Benchmark, Sampler } from './run.js' */
/** @typedef {(code: string, map: any, filename: string) => Promise<{ code: string, map: any } | null>} Transform */

/** @returns {Benchmark} */
function createTransformBenchmark() {
	const { components, modules } = readLibraries();
	const files = [...components, ...modules].map(({ source, filename }) => {
		const { js } = (isModuleFile(filename) ? compileModule : compile)(source, { filename, generate: 'server' });
		return { filename, code: js.code, map: { ...js.map } };
	});

	/** @type {(transform: Transform) => Sampler} */
	const createSampler = (transform) => async (round) => {
		const start = performance.now();
		for (const { code, map, filename } of files) {
			const result = await transform(code + ' '.repeat(round), map, filename);
			if (!result?.code || typeof result.map.mappings !== 'string')
				throw new Error(`The result of ${filename} has no code or map`);
		}
		return performance.now() - start;
	};
	const vite = import('vite');
	const samplers = {
		svelte: createSampler(async (code, map, filename) => (await vite).moduleRunnerTransform(code, map, filename, code)),
		'svelte-rs': createSampler(async (code, map, filename) => ssrTransform(code, { filename, map }))
	};
	return { name: 'ssrTransform', input: `${files.length} outputs and their maps`, unit: 'ms', samplers };
}

module.exports = { createTransformBenchmark };
