// The edits and decisions of `svelte-rs init`. e2e/init.test.js builds the switched projects.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { addHookToScripts } = require('../lib/cli/init/scripts.js');
const { UnsafeEditError, addVitePlugin } = require('../lib/cli/init/vite-config.js');
const { LATEST_VERSION, findNearestVersion } = require('../lib/versions.js');
const { runCli } = require('./support/cli.js');
const { Project, UNSUPPORTED_VERSION, assertSuccess } = require('./support/project.js');
const { getReleaseDirectory } = require('./support/releases.js');

const IMPORT = "import { svelte } from '@sveltejs/vite-plugin-svelte';";
const ADDED_IMPORT = "«\nimport svelteRs from 'svelte-rs/vite';»";
const VITE_CONFIG = `${IMPORT}\nexport default { plugins: [svelte()] };\n`;
const PLUGIN = '@sveltejs/vite-plugin-svelte';

/** Asserts that `edit` inserts the text between `«` and `»` of `template`, and then changes nothing. */
function assertInserts(edit, template) {
	const expected = template.replaceAll(/[«»]/g, '');
	assert.equal(edit(template.replaceAll(/«[^»]*»/g, '')), expected);
	assert.equal(edit(expected), expected);
}

/** Creates a project in which each package of `versions` has only a manifest. */
function createProject(t, versions, scripts, files = {}) {
	const project = new Project(t).linkPackages();
	for (const [name, version] of Object.entries(versions)) {
		project.writeFiles({ [`node_modules/${name}/package.json`]: JSON.stringify({ name, version }) });
	}
	return project.writeFiles({ 'package.json': JSON.stringify({ scripts }), 'src/A.svelte': '<p>{a}</p>', ...files });
}

test('inserts the Vite plugin in the formatting of the file', () => {
	for (const template of [
		`${IMPORT}${ADDED_IMPORT}\nexport default { plugins: [a(), svelte()«, svelteRs()», b()] };`,
		`${IMPORT} // A.${ADDED_IMPORT}\nconst plugins = [\n  svelte({\n    a\n  }), // B.«\n  svelteRs(),»\n];`,
		`${IMPORT}${ADDED_IMPORT}\nexport default [\n\tsvelte()«,»«\n\tsvelteRs()»\n] satisfies A<B>[];`,
		`${IMPORT}${ADDED_IMPORT}\nconst a = [...(await svelte())«, svelteRs()»], b = [svelte() as A«, svelteRs()»];`,
		`${IMPORT}\nimport native from 'svelte-rs/vite';\n// native()\nexport default [svelte()«, native()»];`,
		'\uFEFFimport { sveltekit as kit } from "@sveltejs/kit/vite"«\r\nimport svelteRs from "svelte-rs/vite"»\r\n' +
			'export default ({ mode }: Env) => ({ plugins: [\r\n\tkit()«,» // 😀«\r\n\tsvelteRs()»\r\n] })\r\n'
	]) {
		assertInserts(addVitePlugin, template);
	}
});

test('rejects a Vite configuration that it cannot edit safely', () => {
	for (const source of [
		`${IMPORT} const plugin = svelte();`,
		`${IMPORT} export default [svelte(), isTest && svelte()];`,
		`${IMPORT} const svelteRs = 1; export default [svelte()];`,
		`const { svelte } = await import('${PLUGIN}'); export default [svelte()];`,
		`${IMPORT} export default [svelte()`
	]) {
		assert.throws(() => addVitePlugin(source), UnsafeEditError, source);
	}
	assert.equal(addVitePlugin('export default { plugins: [svelte()] };'), undefined);
});

test('inserts the hook before each command that runs the bundler', () => {
	const hook = '«svelte-rs exec »';
	for (const script of [
		`${hook}vite build`,
		`tsc&&${hook}vite build 2>&1 | tee log; (${hook}vitest run)`,
		`A=1 B="a && vite" ${hook}vite`,
		`cross-env NODE_OPTIONS=--max-old-space-size=4096 ${hook}vite build`,
		`dotenv -e .env -- ${hook}vite`,
		`pnpm exec ${hook}vite`,
		`${hook}./node_modules/.bin/vite`,
		`${hook}node --inspect node_modules/vite/bin/vite.js`,
		`${hook}bunx --bun vite`,
		`${hook}concurrently "vite dev" 'tsc -w'`,
		'echo vite && rm -rf node_modules/.vite && npm run vite && echo "a; vite" && node vite-helper.js',
		'NODE_OPTIONS="--import svelte-rs/register" vite'
	]) {
		const template = `{\r\n  "bin": { "a": "vite" },\r\n  "scripts" : {"a":${JSON.stringify(script)} }\r\n}`;
		assertInserts((manifest) => addHookToScripts(manifest, ['vite', 'vitest']).text, template);
	}
});

test('prints the diff, writes nothing with --dry-run, verifies, and is idempotent', (t) => {
	const files = { 'vite.config.mjs': VITE_CONFIG, 'vitest.config.mjs': 'export default {};', 'a/b.mjs': VITE_CONFIG };
	const project = createProject(t, { [PLUGIN]: '7.10.0' }, { build: 'vite build --config=a/b.mjs' }, files);
	const manifest = project.readFile('package.json');
	assert.match(assertSuccess(runCli(project, 'init', '--dry-run')).stdout, /^\+export .*svelte\(\), svelteRs\(\)/m);
	assert.equal(project.readFile('vite.config.mjs'), VITE_CONFIG);

	assert.match(
		assertSuccess(runCli(project, 'init')).stdout,
		/^\+\+\+ vite\.config\.mjs[^]*1 of 1 file gave the same/m
	);
	assert.match(assertSuccess(runCli(project, 'init')).stdout, /already switched/);
	for (const name of ['vite.config.mjs', 'a/b.mjs']) assert.equal(project.readFile(name), addVitePlugin(VITE_CONFIG));
	assert.equal(project.readFile('package.json'), manifest);
});

test('chooses the hook for the tools that have no compiler option', (t) => {
	const scripts = { vite: 'vite', vitest: 'vitest', astro: 'astro build', rollup: 'rollup -c', webpack: 'webpack' };
	for (const [versions, files, expectedScripts] of [
		[{ [PLUGIN]: '7.3.9' }, { 'vite.config.js': VITE_CONFIG }, ['vite', 'vitest']],
		[{ [PLUGIN]: '7.4.0' }, { 'vite.config.js': "export { default } from 'shared';" }, ['vite', 'vitest']],
		[{ [PLUGIN]: '7.4.0', 'rollup-plugin-svelte': '7.0.0' }, { 'vite.config.js': VITE_CONFIG }, ['rollup']],
		[{ '@astrojs/svelte': '9.0.0' }, {}, ['vitest', 'astro']],
		[{ 'svelte-loader': '3.0.0' }, {}, ['webpack']]
	]) {
		const project = createProject(t, versions, scripts, files);
		assertSuccess(runCli(project, 'init'));
		const editedScripts = JSON.parse(project.readFile('package.json')).scripts;
		assert.deepEqual(
			Object.keys(scripts).filter((name) => editedScripts[name] === `svelte-rs exec ${scripts[name]}`),
			expectedScripts
		);
	}
});

test('prints the lines to add, and exits with 1, if it cannot edit the project', (t) => {
	const config = `${IMPORT}\nconst plugin = svelte();`;
	for (const [versions, text, expectedMessage] of [
		[{ [PLUGIN]: '7.4.0' }, config, /vite\.config\.js was not changed, because .* line 2 .*\n {2}import svelteRs/],
		[{ [PLUGIN]: '7.2.0' }, addVitePlugin(VITE_CONFIG), /Remove svelteRs\(\) from vite\.config\.js/],
		[{}, '', /"build": "svelte-rs exec COMMAND"/]
	]) {
		const project = createProject(t, versions, { build: 'vite build' }, { 'vite.config.js': text });
		const { status, stdout } = runCli(project, 'init');
		assert.equal(status, 1);
		assert.match(stdout, expectedMessage);
		assert.equal(project.readFile('vite.config.js'), text);
	}
});

test('names the nearest supported release with the install command, and changes nothing', (t) => {
	const project = new Project(t).linkPackages(getReleaseDirectory(UNSUPPORTED_VERSION));
	const { status, stdout } = runCli(project.writeFiles({ 'package.json': '{}', 'pnpm-lock.yaml': '' }), 'init');
	assert.equal(status, 1);
	assert.match(stdout, /\n {2}pnpm add -D -E svelte@5\.54\.0\n.*No file was changed/);
	const nearestVersions = ['3.59.2', '4.2.9', '4.3.0', '5.9.0', '5.999.0'].map(findNearestVersion);
	assert.deepEqual(nearestVersions, ['4.2.19', '4.2.19', '4.2.20', '5.54.0', LATEST_VERSION]);
});
