// Compares the results of svelte-rs with those of the official compiler.
'use strict';

const assert = require('node:assert/strict');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const svelteRs = require('svelte-rs');
const { compareResults, formatDifference, captureResult } = require('../../lib/compare.js');
const { compileInModes } = require('./corpus.js');
const { loadOfficialCompiler } = require('./releases.js');

assert.equal(svelteRs.engine, 'native', 'the tests would compare the official compiler with itself');

/**
 * Returns the `official` compiler of the release `svelteVersion`, and the `native` one that is bound to it. The default
 * is the installed release.
 */
function loadCompilers(svelteVersion) {
	if (svelteVersion === undefined) return { official: require('svelte/compiler'), native: svelteRs };
	// First, because it rejects an unsupported `svelteVersion` without a download.
	const native = svelteRs.createCompiler({ svelteVersion });
	return { official: loadOfficialCompiler(svelteVersion), native };
}

/** Returns a predicate for whether an identifier of `result.js` maps onto the same name in `source`. */
function createMappingCheck(source, result) {
	if (!result?.js?.map) return () => false;
	const lines = source.replace(/^\uFEFF/, '').split('\n');
	const map = new TraceMap(result.js.map);
	return ({ name, loc }) => {
		const { line, column } = originalPositionFor(map, loc.start);
		return line !== null && lines[line - 1]?.slice(column).match(/^[$\p{ID_Continue}]+/u)?.[0] === name;
	};
}

/**
 * Describes the first difference between `expected` and `actual`, or else the first identifier that only `expected`
 * maps to `source`. Returns `undefined` if there is neither.
 */
function findMismatch(source, expected, actual) {
	const isMappedInExpected = createMappingCheck(source, expected.result);
	const isMappedInActual = createMappingCheck(source, actual.result);
	let unmappedNode;
	const difference = compareResults(expected, actual, (expectedNode, actualNode) => {
		if (expectedNode.type !== 'Identifier' || expectedNode.name === '$') return;
		if (isMappedInExpected(expectedNode) && !isMappedInActual(actualNode)) unmappedNode ??= actualNode;
	});
	if (difference) return formatDifference(difference);
	if (!unmappedNode) return undefined;
	return `\`${unmappedNode.name}\` on line ${unmappedNode.loc.start.line} of the output has no mapping to the source`;
}

/** Describes the first mismatch of `testCase` in any mode, or returns `undefined`. */
function findCaseMismatch(testCase, compilers = loadCompilers()) {
	for (const { mode, expected, actual } of compileInModes(testCase, compilers)) {
		const mismatch = findMismatch(testCase.source, expected, actual);
		if (mismatch) return `${testCase.name} (${mode}): ${mismatch}`;
	}
	return undefined;
}

/** Asserts that both compilers agree on one call of `entry`, and returns `[expected, actual]`. */
function assertParity(source, options, entry = 'compile', { official, native } = loadCompilers()) {
	const expected = captureResult(() => official[entry](source, options));
	const actual = captureResult(() => native[entry](source, options));
	const difference = compareResults(expected, actual);
	if (difference) assert.fail(formatDifference(difference));
	return [expected, actual];
}

module.exports = { assertParity, findCaseMismatch, findMismatch, loadCompilers };
