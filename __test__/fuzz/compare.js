'use strict';

const { compareResults } = require('../../lib/compare.js');
const { compileInModes } = require('../support/corpus.js');

/**
 * Compiles `testCase` with both `compilers`, and returns the first `mode` that has a `difference`. `isValid` is whether
 * the official compiler accepted the case in each mode up to that one.
 */
function compareCase(testCase, compilers, modeNames) {
	let isValid = true;
	for (const { mode, expected, actual } of compileInModes(testCase, compilers, modeNames)) {
		if (!expected.result) isValid = false;
		const difference = compareResults(expected, actual);
		if (difference) return { isValid, mode, difference };
	}
	return { isValid };
}

module.exports = { compareCase };
