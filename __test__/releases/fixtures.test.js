// Compiles every fixture for the first release of each minor, or for the releases in SVELTE_VERSIONS:
// SVELTE_VERSIONS=5.56.10,5.60.2 npm run test:releases
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { SVELTE5_VERSIONS } = require('../../lib/versions.js');
const { readFixtures } = require('../support/corpus.js');
const { findCaseMismatch, loadCompilers } = require('../support/parity.js');
const { LATER_FIXES } = require('./later-fixes.js');

const releasesByMinor = Map.groupBy(SVELTE5_VERSIONS, (version) => version.split('.')[1]);
const versions = process.env.SVELTE_VERSIONS?.split(',') ?? [...releasesByMinor.values()].map(([first]) => first);
const fixtures = readFixtures();

/** Whether the fixture `name` shows a bug of `version` that svelte-rs does not reproduce. */
function hasLaterFix(name, version) {
	return SVELTE5_VERSIONS.indexOf(version) < SVELTE5_VERSIONS.indexOf(LATER_FIXES[name]);
}

for (const version of versions) {
	test(`compiles the fixtures as svelte ${version} does`, () => {
		const compilers = loadCompilers(version);
		const comparableFixtures = fixtures.filter(({ name }) => !hasLaterFix(name, version));
		const mismatches = comparableFixtures.flatMap((fixture) => findCaseMismatch(fixture, compilers) ?? []);
		assert.ok(mismatches.length === 0, mismatches.join('\n'));
	});
}
