// Assertions on preprocessor results and source maps.
'use strict';

const assert = require('node:assert/strict');
const { TraceMap, decodedMappings, originalPositionFor } = require('@jridgewell/trace-mapping');
const { compareResults, formatDifference } = require('../../lib/compare.js');
const { loadCompilers } = require('./parity.js');

const { official, native } = loadCompilers();

/** Returns a comparable copy of a result of `preprocess`, with decoded mappings. */
function normalizeProcessed(processed) {
	const map = processed.map && JSON.parse(processed.map.toString());
	if (map) map.mappings = decodedMappings(new TraceMap({ ...map }));
	return { ...processed, toString: processed.toString(), map };
}

/**
 * Asserts that both `preprocess` functions return the same result, and returns that of svelte-rs.
 * `createGroups` is called for each, because the official function mutates the maps that hooks return.
 */
async function assertSamePreprocess(source, createGroups, options = { filename: 'src/App.svelte' }) {
	const expected = await official.preprocess(source, createGroups(), options);
	const actual = await native.preprocess(source, createGroups(), options);
	assert.deepEqual({ source, ...normalizeProcessed(actual) }, { source, ...normalizeProcessed(expected) });
	return actual;
}

/** Returns the 1-based line and 0-based column of the first `needle` in `text`. */
function findPosition(text, needle) {
	assert.ok(text.includes(needle), `${needle} is not in ${text}`);
	const lines = text.slice(0, text.indexOf(needle)).split('\n');
	return { line: lines.length, column: lines.at(-1).length };
}

/** Returns the original position that `map` assigns to the first `needle` in `code`. */
function findOriginalPosition({ code, map }, needle) {
	const { source, line, column } = originalPositionFor(new TraceMap(JSON.stringify(map)), findPosition(code, needle));
	return { source, line, column };
}

/**
 * Asserts that both compilers return the same result for a preprocessor's `code` and `map`, and returns that of
 * svelte-rs. `needlesByOutput` lists, for `js` and `css`, the texts that must have the same original position.
 */
function assertSameCompile({ code, map }, options, needlesByOutput) {
	const expected = official.compile(code, { ...options, sourcemap: map });
	const actual = native.compile(code, { ...options, sourcemap: map });
	const difference = compareResults({ result: expected }, { result: actual });
	if (difference) assert.fail(formatDifference(difference));
	for (const [outputName, needles] of Object.entries(needlesByOutput)) {
		const summarizeMap = (output) => ({
			file: output.map.file,
			sources: output.map.sources.toSorted(),
			sourcesContent: output.map.sourcesContent,
			positions: needles.map((needle) => findOriginalPosition(output, needle))
		});
		assert.deepEqual(summarizeMap(actual[outputName]), summarizeMap(expected[outputName]));
	}
	return actual;
}

module.exports = { assertSameCompile, assertSamePreprocess, findOriginalPosition, findPosition };
