// Compares both compilers on generated files, and prints each difference with a reduced input.
'use strict';

const { parseArgs } = require('node:util');
const { supportedVersions } = require('svelte-rs');
const { formatDifference } = require('../../lib/compare.js');
const { loadCompilers } = require('../support/parity.js');
const { compareCase } = require('./compare.js');
const { createGenerator } = require('./generate.js');
const { shrinkSource } = require('./shrink.js');

const USAGE = 'Usage: npm run fuzz -- [--svelte VERSION] [--minutes N] [--seed FIRST] [--stop-after COUNT] [--print]';

function parseFlags() {
	const { values: flags } = parseArgs({
		options: {
			svelte: { type: 'string', default: supportedVersions.at(-1) },
			minutes: { type: 'string', default: '1' },
			seed: { type: 'string', default: String(Date.now() % 1e9) },
			'stop-after': { type: 'string', default: '5' },
			print: { type: 'boolean' }
		}
	});
	function parseNumber(name) {
		const value = Number(flags[name]);
		if (!(value >= 0)) throw new RangeError(`--${name} must be a non-negative number, but it is "${flags[name]}"`);
		return value;
	}
	if (flags.svelte.startsWith('4.'))
		throw new RangeError(`--svelte must be a release of Svelte 5, not ${flags.svelte}`);
	return {
		compilers: loadCompilers(flags.svelte),
		firstSeed: parseNumber('seed'),
		durationMs: parseNumber('minutes') * 60_000,
		maxDifferenceCount: parseNumber('stop-after'),
		shouldPrint: flags.print
	};
}

function reportDifference(seed, testCase, compilers, { isValid, mode, difference }) {
	const compareSource = (source) => compareCase({ ...testCase, source }, compilers, [mode]);
	const source = shrinkSource(testCase.source, (candidate) => {
		const comparison = compareSource(candidate);
		return comparison.difference?.kind === difference.kind && comparison.isValid === isValid;
	});
	const heading = `Seed ${seed}, ${mode} ${JSON.stringify(testCase.options)}`;
	console.log(`${heading}: ${formatDifference(compareSource(source).difference)}\n${source.trim()}\n`);
}

/** Returns whether at least one file was compared and none differed. */
function runFuzzer({ compilers, firstSeed, durationMs, maxDifferenceCount }) {
	const generateCase = createGenerator(compilers.official);
	const deadline = Date.now() + durationMs;
	let fileCount = 0;
	let validCount = 0;
	let differenceCount = 0;
	while (Date.now() < deadline && differenceCount < maxDifferenceCount) {
		const seed = firstSeed + fileCount++;
		const testCase = generateCase(seed);
		const comparison = compareCase(testCase, compilers);
		if (comparison.isValid) validCount++;
		if (comparison.difference) {
			differenceCount++;
			reportDifference(seed, testCase, compilers, comparison);
		}
	}
	const totals = `${fileCount} files from seed ${firstSeed}, ${validCount} of them valid: ${differenceCount} differed`;
	console.log(`svelte ${compilers.official.VERSION}: ${totals}`);
	return fileCount > 0 && differenceCount === 0;
}

let settings;
try {
	settings = parseFlags();
} catch (error) {
	console.error(`${error.message}\n${USAGE}`);
	process.exit(2);
}
if (settings.shouldPrint) console.log(createGenerator(settings.compilers.official)(settings.firstSeed).source);
else process.exitCode = runFuzzer(settings) ? 0 : 1;
