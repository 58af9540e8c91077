// Times `nativePreprocess` aspeedupst svelte-preprocess on the TypeScript components of the libraries, maps included.
// Usage: npm run bench:preprocess
'use strict';

const { createRequire } = require('node:module');
const official = require('svelte/compiler');
const svelteRs = require('../index.js');
const { readLibraries } = require('./inputs.js');

const ROUND_COUNT = 5;
const { sveltePreprocess } = createRequire(require.resolve('../__test__/preprocessors/package.json'))(
	'svelte-preprocess'
);
const compilerOptions = { target: 'esnext', verbatimModuleSyntax: true, sourceMap: true };
const files = readLibraries().components.filter(({ source }) => /<script[^>]* lang="ts"/.test(source));

/**
 * @param {typeof official.preprocess} preprocess
 * @param {official.PreprocessorGroup} group
 */
async function timePreprocess(preprocess, group) {
	const start = performance.now();
	for (const { source, filename } of files) await preprocess(source, group, { filename });
	return performance.now() - start;
}

async function runBenchmark() {
	// Only the `script` hook, because `nativePreprocess()` has no other by default.
	const { script } = sveltePreprocess({ typescript: { tsconfigFile: false, compilerOptions } });
	const rounds = [];
	for (let round = 0; round <= ROUND_COUNT; round++) {
		const referenceMs = await timePreprocess(official.preprocess, { script });
		const nativeMs = await timePreprocess(svelteRs.preprocess, svelteRs.nativePreprocess());
		if (round > 0) rounds.push({ referenceMs, nativeMs, speedup: referenceMs / nativeMs });
	}
	const { referenceMs, nativeMs, speedup } = rounds.toSorted((left, right) => left.speedup - right.speedup)[
		ROUND_COUNT >> 1
	];
	console.log(`${files.length} components, the median of ${ROUND_COUNT} rounds after one to warm up`);
	console.log(
		`svelte-preprocess ${referenceMs.toFixed(0)} ms, nativePreprocess ${nativeMs.toFixed(0)} ms: ${speedup.toFixed(1)}x`
	);
}

runBenchmark();
