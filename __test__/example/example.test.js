'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { EXAMPLE, EXAMPLE_SOURCES, VITE_PACKAGES, assertExampleWorks, runViteBuild } = require('../support/example.js');
const { Project } = require('../support/project.js');

test('builds the example without a warning, and runs it in Chromium', async (t) => {
	const project = new Project(t).copyDirectory(EXAMPLE).linkPackages('svelte', VITE_PACKAGES);
	assert.deepEqual(runViteBuild(project), []);
	await assertExampleWorks(project);
	assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
});
