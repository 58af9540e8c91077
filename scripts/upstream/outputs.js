// Compares the output of a release of Svelte with that of svelte-rs, on the fixtures and libraries of the tests.
'use strict';

const { isDeepStrictEqual } = require('node:util');
const { LIBRARIES, compileCase, readFixtures, readLibrary } = require('../../__test__/support/corpus.js');
const { isModuleFile } = require('../../lib/async.js');
const { compareResults, formatDifference, getModes } = require('../../lib/compare.js');
const { loadOfficial } = require('../../lib/installed.js');

/** @import { Compiler, TestCase } from '../../__test__/support/corpus.js' */
/** @import { InstalledSvelte } from '../../lib/installed.js' */
/** @import { Major } from './claims.js' */

/** @type {(major: Major) => TestCase[]} */
function readCases(major) {
	if (major === 5) return [...readFixtures(), ...LIBRARIES.flatMap(readLibrary)];
	// Svelte 4 compiles no modules, and rejects unknown options.
	return [...readFixtures(), ...readLibrary('@sveltestrap/sveltestrap')]
		.filter(({ name }) => !isModuleFile(name))
		.map(({ name, source, options: { filename } }) => ({ name, source, options: { filename } }));
}

/** @type {(svelteVersion: string, major: Major) => Compiler} */
function loadNativeCompiler(svelteVersion, major) {
	if (major === 4) return /** @type {any} */ (require('../../lib/v4/index.js'));
	return require('../../index.js').createCompiler({ svelteVersion });
}

/**
 * Reports the inputs for which `target` differs from svelte-rs bound to `base`, grouped by the kind of difference.
 * @param {InstalledSvelte} base
 * @param {InstalledSvelte} target
 * @param {Major} major
 */
function compareOutputs(base, target, major) {
	const nativeCompiler = loadNativeCompiler(base.version, major);
	// Shortest first, so that the example of each group is its smallest input.
	const cases = readCases(major).sort((left, right) => left.source.length - right.source.length);
	/** @type {Map<string, { cases: Set<TestCase>, example: string }>} */
	const groups = new Map();
	const changedCases = new Set();
	/** Inputs that differ from `base` in the same way, so that `target` is not the cause. */
	const preexistingNames = new Set();

	for (const testCase of cases) {
		for (const [mode, options] of Object.entries(getModes(target.version))) {
			const actual = compileCase(nativeCompiler, testCase, options);
			const difference = compareResults(compileCase(loadOfficial(target), testCase, options), actual);
			if (!difference) continue;
			const baseDifference = compareResults(compileCase(loadOfficial(base), testCase, options), actual);
			if (isDeepStrictEqual(difference, baseDifference)) {
				preexistingNames.add(testCase.name);
				continue;
			}
			const kind = `${mode.replace('-dev', '')}: ${difference.kind}`;
			const example = `${testCase.name} (${mode}): ${formatDifference(difference)}`;
			groups.getOrInsert(kind, { cases: new Set(), example }).cases.add(testCase);
			changedCases.add(testCase);
		}
	}

	const sections = [`Output: ${changedCases.size} of ${cases.length} inputs differ`];
	for (const [kind, group] of [...groups].sort(([, left], [, right]) => right.cases.size - left.cases.size)) {
		sections.push(`${group.cases.size} × ${kind}\nsmallest: ${group.example}`);
	}
	if (preexistingNames.size > 0) {
		sections.push(
			[`Not counted, because they also differ from svelte ${base.version}:`, ...preexistingNames].join('\n  ')
		);
	}
	return { report: sections.join('\n\n'), changeCount: changedCases.size };
}

module.exports = { compareOutputs };
