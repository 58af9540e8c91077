'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { LIBRARIES, readLibrary } = require('./support/corpus.js');
const { findCaseMismatch } = require('./support/parity.js');

for (const packageName of LIBRARIES) {
	test(`compiles ${packageName} as the official compiler does`, () => {
		const cases = readLibrary(packageName);
		const mismatches = cases.flatMap((testCase) => findCaseMismatch(testCase) ?? []);
		const summary = `${mismatches.length} of ${cases.length} files differ`;
		assert.ok(mismatches.length === 0, [summary, ...mismatches.slice(0, 10)].join('\n'));
	});
}
