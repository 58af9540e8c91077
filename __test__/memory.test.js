// Each job runs in a new process and never yields, so no memory can depend on the event loop to be freed.
'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { test } = require('node:test');

/** Returns the resident set size after a full collection, in megabytes. */
function getRssMb() {
	globalThis.gc();
	return process.memoryUsage.rss() / 1e6;
}

/** Runs `job(compiler)` in a new process, and returns its result. `job` may reference only globals and `getRssMb`. */
function runJob(job) {
	const script = `${getRssMb}; console.log((${job})(require(${JSON.stringify(require.resolve('svelte-rs'))})))`;
	// Without the limit, V8 grows its young generation by tens of megabytes for any code that allocates.
	const flags = ['--expose-gc', '--max-semi-space-size=4'];
	return Number(execFileSync(process.execPath, [...flags, '--eval', script], { encoding: 'utf8' }));
}

test('grows by less than 20 MB between 5,000 and 100,000 compiles, errors among them', (t) => {
	const growthMb = runJob(({ compile, compileModule }) => {
		const calls = [
			(id) =>
				compile(`<script>let a${id} = $state(${id});</script><button onclick={() => a${id}++}>é{a${id}}</button>`),
			(id) =>
				compile(`<img src="${id}"><style>img, .a${id} { top: 0 }</style>`, { dev: true, cssHash: () => `c${id}` }),
			(id) => compile(`{#each a${id} as b}<p>{b}</p>{/each}`, { generate: 'server', filename: `A${id}.svelte` }),
			(id) => compileModule(`export const a${id} = $state([${id}]);`),
			(id) => compile(id % 2 ? `<p>{a${id} +}</p>` : `<p bind:nothing={a${id}}></p>`)
		];
		let baselineMb = 0;
		let errorCount = 0;
		for (let id = 0; id < 100_000; id++) {
			if (id === 5000) baselineMb = getRssMb();
			try {
				calls[id % calls.length](id);
			} catch (error) {
				if (error.name !== 'CompileError') throw error;
				errorCount++;
			}
		}
		if (errorCount !== 20_000) throw new Error(`Expected 20000 errors but found ${errorCount}`);
		return getRssMb() - baselineMb;
	});
	t.diagnostic(`grew by ${growthMb.toFixed(1)} MB`);
	assert.ok(growthMb < 20, `grew by ${growthMb} MB`);
});

test('releases most of the memory of one very large file', (t) => {
	const retainedFraction = runJob(({ compile }) => {
		const compileRows = (rowCount) => void compile('<p title={a}>{b} {c(d)}</p>\n'.repeat(rowCount));
		compileRows(10);
		const baselineMb = getRssMb();
		compileRows(100_000);
		const peakMb = process.resourceUsage().maxRSS / 1000 - baselineMb;
		// The allocator releases pages after a delay, during later calls.
		for (let second = 0; second < 30 && getRssMb() - baselineMb > peakMb / 4; second++) {
			Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);
			for (let rowCount = 0; rowCount < 100; rowCount++) compileRows(rowCount);
		}
		return (getRssMb() - baselineMb) / peakMb;
	});
	t.diagnostic(`retained ${(100 * retainedFraction).toFixed(0)}% of the peak`);
	assert.ok(retainedFraction <= 0.25, `retained ${retainedFraction} of the peak`);
});

test('shares the code frame text between many warnings on one long line', (t) => {
	const growthMb = runJob(({ compile }) => {
		const baselineMb = getRssMb();
		const { warnings } = compile('<img src="é.png">'.repeat(20_000));
		const [line, caretLine] = warnings[19_998].frame.split('\n');
		if (!/^<img[^>]*>$/.test(line.slice(caretLine.indexOf('^')))) throw new Error('The caret is in the wrong column');
		return process.resourceUsage().maxRSS / 1000 - baselineMb;
	});
	t.diagnostic(`peaked ${growthMb.toFixed(0)} MB higher`);
	assert.ok(growthMb < 200, `peaked ${growthMb} MB higher`);
});
