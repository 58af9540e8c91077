// The benchmarks that need a new process. Each script in probes/ prints its measurement on its last line.
'use strict';

const { execFileSync } = require('node:child_process');
const path = require('node:path');
const { COMPILER_LOADERS } = require('./compilers.js');
const { TINY_COMPONENT } = require('./inputs.js');

/** @import { Benchmark, Sampler } from './run.js' */

/** @type {(script: string, ...args: string[]) => number} */
function runProbe(script, ...args) {
	const command = [path.join(__dirname, 'probes', script), ...args];
	const output = execFileSync(process.execPath, command, { cwd: __dirname, encoding: 'utf8' });
	return Number(output.trim().split('\n').at(-1));
}

/** @type {(compilerNames: string[], script: string, ...args: string[]) => Record<string, Sampler>} */
function createSamplers(compilerNames, script, ...args) {
	return Object.fromEntries(compilerNames.map((name) => [name, () => runProbe(script, name, ...args)]));
}

/** @returns {Generator<Benchmark>} */
function* createProcessBenchmarks() {
	const compilerNames = Object.keys(COMPILER_LOADERS);
	for (const loader of ['import', 'require']) {
		yield {
			name: `${loader} and first compile`,
			input: `1 × ${TINY_COMPONENT.length} B`,
			unit: 'ms',
			samplers: createSamplers(compilerNames, 'first-compile.mjs', loader, TINY_COMPONENT),
			duration: 'short'
		};
	}
	yield {
		name: 'cold first render',
		input: 'bench/app',
		unit: 'ms',
		samplers: createSamplers(['svelte', 'svelte-rs'], 'first-render.mjs')
	};
	yield {
		name: 'peak memory',
		input: 'the libraries',
		unit: 'MB',
		samplers: createSamplers(compilerNames, 'peak-memory.js')
	};
	yield {
		name: 'vite build, CPU time',
		input: 'bench/app',
		unit: 'ms',
		samplers: createSamplers(compilerNames, 'vite-build.mjs'),
		// The warm-up round records the results that the other rounds replay.
		baseline: {
			name: 'replaying stored results',
			sampler: (round) => runProbe('vite-build.mjs', round === 0 ? 'record' : 'replay')
		}
	};
}

module.exports = { createProcessBenchmarks };
