'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { assertSuccess } = require('../support/project.js');
const { createProject } = require('./tools.js');

const SOURCES = ['Badge.svelte', 'Checkout.svelte', 'cart.svelte.js'];

/** Returns the hit counts of the lines, functions and branches of one file, without columns. */
function summarizeCoverage({ statementMap, fnMap, branchMap, s, f, b }) {
	const lines = {};
	for (const [id, { start }] of Object.entries(statementMap)) lines[start.line] ||= s[id] > 0;
	return {
		lines,
		functions: Object.entries(fnMap).map(([id, { loc }]) => `line ${loc.start.line}: ${f[id]}`),
		branches: Object.entries(branchMap).map(([id, { type, loc }]) => `${type} on line ${loc.start.line}: ${b[id]}`)
	};
}

/** Runs Vitest, and returns the summary of each file by basename. */
function measureCoverage(project, compiler, provider) {
	assertSuccess(project.runNode(['node_modules/vitest/vitest.mjs', 'run'], { COMPILER: compiler, PROVIDER: provider }));
	const files = Object.values(JSON.parse(project.readFile('coverage/coverage-final.json')));
	return Object.fromEntries(files.map((file) => [path.basename(file.path), summarizeCoverage(file)]));
}

for (const provider of ['v8', 'istanbul']) {
	test(`reports the same coverage as the official compiler with the ${provider} provider`, (t) => {
		const project = createProject(t, 'coverage');
		const expected = measureCoverage(project, 'official', provider);
		assert.deepEqual(project.takeCompiled(), []);
		assert.deepEqual(Object.keys(expected).sort(), SOURCES);
		const actual = measureCoverage(project, 'native', provider);
		assert.deepEqual(project.takeCompiled(), SOURCES);
		assert.deepEqual(actual, expected);
	});
}
