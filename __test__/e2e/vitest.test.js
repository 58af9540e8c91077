'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { EXAMPLE, EXAMPLE_SOURCES } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { createProject } = require('./tools.js');

test('runs a component test in Vitest', (t) => {
	const project = createProject(t, EXAMPLE, 'vitest');
	const { stdout } = assertSuccess(project.runNode(['node_modules/vitest/vitest.mjs', 'run']));
	assert.match(stdout, /Tests +1 passed/);
	assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
});
