// `svelte-rs/register` under plugins that have no option for the compiler.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const { EXAMPLE, EXAMPLE_SOURCES, assertExampleWorks } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { PAGE, PRELOAD_REGISTER, createProject } = require('./tools.js');

const BUILDS = {
	'Rollup and register preloaded': [['node_modules/rollup/dist/bin/rollup', '-c'], PRELOAD_REGISTER],
	'webpack and register in its config': [['node_modules/webpack-cli/bin/cli.js']],
	'esbuild and register preloaded': [['esbuild.js'], PRELOAD_REGISTER]
};

/** Returns the source and line to which the bundle's map traces `text`. */
function traceOriginalLine(project, text) {
	const lines = project.readFile('dist/main.js').split('\n');
	const index = lines.findIndex((line) => line.includes(text));
	const map = new TraceMap(project.readFile('dist/main.js.map'));
	const { source, line } = originalPositionFor(map, { line: index + 1, column: lines[index].indexOf(text) });
	return `${source.split('/').at(-1)}:${line}`;
}

for (const [name, [args, env]] of Object.entries(BUILDS)) {
	test(`builds with ${name}`, async (t) => {
		const project = createProject(t, EXAMPLE, 'bundlers').writeFiles({ 'dist/index.html': PAGE });
		assert.doesNotMatch(assertSuccess(project.runNode(args, env)).stderr, /\[svelte-rs\]/);
		await assertExampleWorks(project);
		assert.equal(traceOriginalLine(project, 'tasks.add('), 'App.svelte:10');
		assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
	});
}
