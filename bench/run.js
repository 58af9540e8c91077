// Times every entry point against the official compiler and rsvelte, and prints a Markdown table. See docs/performance.md.
// Usage: npm run bench -- [--only TEXT] [--rounds N] [--chart FILE.svg]
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const { parseArgs } = require('node:util');
const { createCallBenchmarks, createSvelte4Benchmarks } = require('./calls.js');
const { drawChart } = require('./chart.js');
const { createLytBenchmarks } = require('./lyt.js');
const { createProcessBenchmarks } = require('./processes.js');
const { createTransformBenchmark } = require('./transform.js');

/** @typedef {(round: number) => number | Promise<number>} Sampler Takes one sample. Lower is better. */

/**
 * @typedef {object} Benchmark
 * @property {string} name
 * @property {string} input
 * @property {'ms' | 'MB'} unit
 * @property {Record<string, Sampler>} samplers one for each compiler
 * @property {'short' | 'long'} [duration] A short benchmark is noisy and gets more rounds. A long one gets one round.
 * @property {string} [reference] what the sampler `svelte` runs, if not Svelte. The chart omits such a benchmark.
 * @property {{ name: string, sampler: Sampler }} [baseline] a second comparison for svelte-rs, printed as a note
 */

/** @param {number[]} samples */
const getMedian = (samples) => samples.toSorted((left, right) => left - right)[samples.length >> 1];

/** @type {(reference: number[], samples: number[]) => number} Samples are paired by round, which cancels system load. */
const getSpeedup = (reference, samples) => getMedian(samples.map((sample, round) => reference[round] / sample));

/** @type {(samples: number[] | undefined, unit: string) => string} */
function formatMedian(samples, unit) {
	if (!samples) return '–';
	const median = getMedian(samples);
	return `${median.toFixed(median < 100 ? 1 : 0)} ${unit}`;
}

/**
 * Interleaves `samplers` for `roundCount` rounds after a warm-up round. If rsvelte throws, it gets no samples.
 * @param {Record<string, Sampler>} samplers
 * @param {number} roundCount
 * @param {() => void} [beforeSample]
 */
async function collectSamples(samplers, roundCount, beforeSample) {
	/** @type {Record<string, number[]>} */
	const samples = Object.fromEntries(Object.keys(samplers).map((name) => [name, []]));
	for (let round = 0; round <= roundCount; round++) {
		for (const name of Object.keys(samples)) {
			try {
				beforeSample?.();
				const sample = await samplers[name](round);
				if (round > 0) samples[name].push(sample);
			} catch (error) {
				if (name !== 'rsvelte') throw error;
				delete samples[name];
			}
		}
	}
	return samples;
}

function* createBenchmarks() {
	// These run first, while this process is small: on Linux, the peak memory of a child starts at that of its parent.
	yield* createProcessBenchmarks();
	yield* createCallBenchmarks();
	yield createTransformBenchmark();
	yield* createSvelte4Benchmarks();
	yield* createLytBenchmarks();
}

/**
 * Prints the table row of `benchmark`, and returns the speedup of each compiler over the official one.
 * @param {Benchmark} benchmark
 * @param {number} roundCount
 */
async function runBenchmark({ name, input, unit, samplers, reference }, roundCount) {
	// A collection before each sample keeps the garbage of one compiler out of the time of the next.
	const samples = await collectSamples(samplers, roundCount, globalThis.gc);
	const speedups = {
		'svelte-rs': getSpeedup(samples.svelte, samples['svelte-rs']),
		rsvelte: samples.rsvelte && getSpeedup(samples.svelte, samples.rsvelte)
	};
	const title = reference ? `${name} (against ${reference})` : name;
	const medians = ['svelte', 'rsvelte', 'svelte-rs'].map((compilerName) => formatMedian(samples[compilerName], unit));
	console.log(`| ${[title, input, ...medians, `${speedups['svelte-rs'].toFixed(1)}x`].join(' | ')} |`);
	return speedups;
}

/** @type {(benchmark: Benchmark, baseline: NonNullable<Benchmark['baseline']>, roundCount: number) => Promise<string>} */
async function compareWithBaseline({ name, unit, samplers }, baseline, roundCount) {
	// No forced collection here: V8 would then reoptimize on a second core, which only a single-threaded job leaves idle.
	const samples = await collectSamples({ native: samplers['svelte-rs'], baseline: baseline.sampler }, roundCount);
	const speedup = getSpeedup(samples.baseline, samples.native).toFixed(2);
	const comparison = `${speedup}x the speed of ${baseline.name} (${formatMedian(samples.baseline, unit)})`;
	return `- ${name}: ${formatMedian(samples.native, unit)}, ${comparison}`;
}

async function runBenchmarks() {
	const { values: flags } = parseArgs({
		options: {
			only: { type: 'string', default: '' },
			rounds: { type: 'string', default: '5' },
			chart: { type: 'string' }
		}
	});
	const roundCount = Number(flags.rounds);
	if (!Number.isInteger(roundCount) || roundCount < 1) {
		throw new Error(`--rounds must be a positive integer, but it is "${flags.rounds}"`);
	}
	const roundCounts = { short: 4 * roundCount + 1, long: 1 };
	const hardware = `${os.availableParallelism()} × ${os.cpus()[0].model}`;
	console.log(`Node ${process.versions.node}, ${hardware}, median of ${roundCount}\n`);
	console.log('| Measure | Input | svelte | rsvelte | svelte-rs | Gain |\n|---|---|--:|--:|--:|--:|');

	const chartRows = [];
	const notes = [];
	for (const benchmark of createBenchmarks()) {
		const { name, unit, duration, reference, baseline } = benchmark;
		if (!name.includes(flags.only)) continue;
		const speedups = await runBenchmark(benchmark, duration ? roundCounts[duration] : roundCount);
		// The speedup of a long benchmark is so large that it would flatten the other bars.
		if (unit === 'ms' && duration !== 'long' && !reference) chartRows.push({ name, speedups });
		if (baseline) notes.push(await compareWithBaseline(benchmark, baseline, roundCounts.short));
	}
	console.log(['', ...notes].join('\n'));
	if (flags.chart) fs.writeFileSync(flags.chart, drawChart(chartRows));
}

runBenchmarks();
