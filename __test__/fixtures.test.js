// Compiles each NAME.svelte and NAME.svelte.js under fixtures/, with the options of NAME.options.json if it exists.
// To run a subset: node --test --test-name-pattern=each/ __test__/fixtures.test.js
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { readFixtures } = require('./support/corpus.js');
const { findCaseMismatch } = require('./support/parity.js');

for (const fixture of readFixtures()) {
	test(`compiles ${fixture.name}`, () => {
		const mismatch = findCaseMismatch(fixture);
		assert.ok(!mismatch, mismatch);
	});
}
