// A short run of `npm run fuzz`, on fixed seeds.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { formatDifference } = require('../lib/compare.js');
const { compareCase } = require('./fuzz/compare.js');
const { createGenerator } = require('./fuzz/generate.js');
const { shrinkSource } = require('./fuzz/shrink.js');
const { loadCompilers } = require('./support/parity.js');
const { loadOfficialCompiler } = require('./support/releases.js');

const SEED_COUNT = 200;

test('compiles generated files as the official compiler does', () => {
	const compilers = loadCompilers();
	const generateCase = createGenerator(compilers.official);
	let validCount = 0;
	for (let seed = 0; seed < SEED_COUNT; seed++) {
		const { isValid, mode, difference } = compareCase(generateCase(seed), compilers);
		if (difference) assert.fail(`npm run fuzz -- --seed ${seed} (${mode}): ${formatDifference(difference)}`);
		if (isValid) validCount++;
	}
	assert.ok(validCount > 0.8 * SEED_COUNT, `only ${validCount} of ${SEED_COUNT} files were valid`);
});

test('generates declaration tags only for a release that has them', () => {
	function hasDeclarationTag(svelteVersion) {
		const generateCase = createGenerator(loadOfficialCompiler(svelteVersion));
		const sources = Array.from({ length: SEED_COUNT }, (_, seed) => generateCase(seed).source);
		return sources.some((source) => /\{(let|const) /.test(source));
	}
	assert.equal(hasDeclarationTag('5.55.10'), false);
	assert.equal(hasDeclarationTag('5.56.0'), true);
});

test('shrinks an input to the text that causes the failure', () => {
	const isFailing = (source) => /\(.*needle.*\)/.test(source);
	assert.equal(shrinkSource('<p>a</p>\n{#if b}<i>{f(c, needle)}</i>{/if}', isFailing), '(needle)');
});
