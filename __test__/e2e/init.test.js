// Switches projects with `svelte-rs init`, and builds them with their own scripts.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { test } = require('node:test');
const { LATEST_VERSION } = require('../../lib/versions.js');
const { runCli } = require('../support/cli.js');
const { EXAMPLE } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { assertSameOutputs, linkExecutables, runBuildScript } = require('./build-output.js');
const { createKit2Vite6Project, createKit2Vite8Project, createProject, createSvCreateProject } = require('./tools.js');

const createManifest = (build) => JSON.stringify({ type: 'module', scripts: { build } });

/** SvelteKit puts the time of the build into the output, unless the version has a name. */
const KIT_VERSION = "version: { name: 'test' }";
const KIT2_FILES = {
	'package.json': createManifest('vite build'),
	'svelte.config.js': `
		import adapter from '@sveltejs/adapter-node';
		export default { kit: { adapter: adapter(), ${KIT_VERSION} } };`,
	// The minifier of Vite 6 chooses names by the frequency of characters, which depends on the formatting.
	'vite.config.js': `
		import { sveltekit } from '@sveltejs/kit/vite';
		export default { plugins: [sveltekit()], build: { minify: false } };`,
	'src/routes/about/+page.js': 'export const prerender = true;'
};

/** Asserts that `init` edits `editedFile`, and that the build then compiles `expectedEntry` natively to the same output. */
function assertSwitches(project, { editedFile, outputDirectory, expectedEntry }) {
	const expected = runBuildScript(project, outputDirectory);
	assert.deepEqual(project.takeCompiled(), []);

	const { stdout } = assertSuccess(runCli(project, 'init'));
	assert.deepEqual(stdout.match(/(?<=^\+\+\+ ).*/gm), [editedFile]);
	project.takeCompiled();

	assertSameOutputs(runBuildScript(project, outputDirectory), expected);
	const compiled = project.takeCompiledVersions();
	assert.ok(compiled.includes(expectedEntry), `${expectedEntry} is not among ${compiled}`);
}

function createSvProject(t) {
	const project = linkExecutables(createSvCreateProject(t), ['vite', 'sv']);
	const options = ['--template', 'minimal', '--types', 'ts', '--no-add-ons', '--no-install', '--no-dir-check'];
	assertSuccess(project.runNode(['node_modules/.bin/sv', 'create', '.', ...options]));
	return project.editFile('vite.config.ts', 'adapter: adapter()', `adapter: adapter(), ${KIT_VERSION}`);
}

test('switches a project from sv create', (t) => {
	assertSwitches(createSvProject(t), {
		editedFile: 'vite.config.ts',
		outputDirectory: '.svelte-kit/output',
		expectedEntry: `+page.svelte@${require('./sv-create/package.json').devDependencies.svelte}`
	});
});

test('switches SvelteKit 3', (t) => {
	const project = linkExecutables(createProject(t, 'kit'), ['vite'])
		.writeFiles({ 'package.json': createManifest('vite build') })
		.editFile('vite.config.js', "import * as compiler from 'svelte-rs';", '')
		.editFile('vite.config.js', '{ compiler,', `{ ${KIT_VERSION},`);
	assertSwitches(project, {
		editedFile: 'vite.config.js',
		outputDirectory: 'build',
		expectedEntry: `+page.svelte@${LATEST_VERSION}`
	});
});

test('checks a project from sv create with the options of its vite.config.ts', (t) => {
	const project = createSvProject(t)
		.editFile(
			'vite.config.ts',
			'adapter: ',
			'dynamicCompileOptions: () => ({ experimental: { async: true } }), adapter: '
		)
		.writeFiles({
			'src/Async.svelte': '{await 1}',
			'src/Legacy.svelte': '<script>export let a;</script>'
		});
	const { stdout, stderr } = runCli(project, 'check', 'src', '--json');
	assert.match(stderr, /Using vite\.config\.ts\n/);
	assert.deepEqual(
		JSON.parse(stdout).map(({ code }) => code),
		['legacy_export_invalid']
	);
});

for (const [name, createKit2Project] of [
	['Vite 6 and vite-plugin-svelte 5', createKit2Vite6Project],
	['Vite 8 and vite-plugin-svelte 7.2', createKit2Vite8Project]
]) {
	test(`switches SvelteKit 2 on ${name}`, (t) => {
		const project = linkExecutables(createKit2Project(t, 'kit').writeFiles(KIT2_FILES), ['vite']);
		assertSwitches(project, {
			editedFile: 'package.json',
			outputDirectory: 'build',
			expectedEntry: '+page.svelte@5.56.6'
		});
	});
}

for (const [name, script, packageName] of [
	['Rollup', 'rollup -c', 'rollup'],
	['webpack', 'webpack', 'webpack']
]) {
	test(`switches a project on ${name}`, (t) => {
		const project = linkExecutables(createProject(t, EXAMPLE, 'bundlers'), [packageName])
			.writeFiles({ 'package.json': createManifest(script) })
			.editFile('webpack.config.cjs', "require('svelte-rs/register');", '');
		fs.rmSync(project.resolvePath('vite.config.js'));
		assertSwitches(project, {
			editedFile: 'package.json',
			outputDirectory: 'dist',
			expectedEntry: `App.svelte@${LATEST_VERSION}`
		});
	});
}
