// The selection of a compiler, the fallback and `svelte-rs/register`. e2e/ covers them with real bundlers.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { LATEST_VERSION, SVELTE5_VERSIONS } = require('../lib/versions.js');
const { Project, UNSUPPORTED_VERSION, assertSuccess, root } = require('./support/project.js');
const { getReleaseDirectory } = require('./support/releases.js');

const STRICT = { SVELTE_RS_STRICT: '1' };
const COMPILE = "require('svelte-rs').compile('', { filename: 'A.svelte' })";

const parseOutput = (run) => JSON.parse(assertSuccess(run).stdout);
const createUnsupportedProject = (t) => new Project(t).linkPackages(getReleaseDirectory(UNSUPPORTED_VERSION));

/** Copies the JavaScript of this package, but not its addon, into the project. */
function installWithoutAddon(project) {
	for (const name of ['package.json', 'index.js', 'lib']) {
		fs.cpSync(path.join(root, name), project.resolvePath(`node_modules/svelte-rs/${name}`), { recursive: true });
	}
	return project;
}

/** Prints `engine`, `VERSION` and whether every entry point returns the official result. */
const COMPARE_WITH_OFFICIAL = `
	import * as official from 'svelte/compiler';
	import * as compiler from 'svelte-rs';
	const isSameJson = (left, right) => JSON.stringify(left) === JSON.stringify(right);
	const source = '<button onclick={() => go()}></button>';
	const filename = 'A.svelte';
	const results = [
		compiler.compile(source, { filename }),
		await compiler.compileAsync(source, { filename }),
		(await compiler.compileMany([{ source, filename }]))[0].result
	];
	const matches = [
		...results.map(({ js }) => js.code === official.compile(source, { filename }).js.code),
		compiler.compileModule('let a = $state(0)').js.code === official.compileModule('let a = $state(0)', {}).js.code,
		isSameJson(compiler.parse(source), official.parse(source)),
		isSameJson(compiler.parseCss('a {}'), official.parseCss('a {}')),
		(await compiler.preprocess(source, [], { filename })).code === source
	];
	console.log(JSON.stringify([compiler.engine, compiler.VERSION, matches.every(Boolean)]));`;

test('pins the dev dependency to the latest supported release', () => {
	assert.equal(require('svelte/package.json').version, LATEST_VERSION);
});

test('falls back for an unsupported release, with one warning that names the supported range', (t) => {
	const project = createUnsupportedProject(t);
	const run = project.runNode(['--input-type=module', '--eval', COMPARE_WITH_OFFICIAL]);
	assert.deepEqual(parseOutput(run), ['official', UNSUPPORTED_VERSION, true]);
	assert.match(run.stderr, /^\[svelte-rs\] .*\n$/);
	const range = `${SVELTE5_VERSIONS[0]} to ${LATEST_VERSION}`;
	for (const text of [`svelte ${UNSUPPORTED_VERSION}`, range, `Install svelte@${LATEST_VERSION}`]) {
		assert.ok(run.stderr.includes(text), run.stderr);
	}
	assert.deepEqual(project.takeCompiled(), []);
});

test('rejects an unsupported release with SVELTE_RS_STRICT=1', (t) => {
	const { status, stderr } = createUnsupportedProject(t).runNode(['--eval', COMPILE], STRICT);
	assert.equal(status, 1);
	assert.match(stderr, /svelte 5\.53\.0 .*, and SVELTE_RS_STRICT is set/);
	assertSuccess(new Project(t).linkPackages().runNode(['--eval', COMPILE], STRICT));
});

test('does not repeat the warning in a worker', (t) => {
	const project = createUnsupportedProject(t).writeFiles({
		'main.cjs': `
			const { Worker, isMainThread } = require('node:worker_threads');
			console.log(Boolean(${COMPILE}));
			if (isMainThread) new Worker(__filename);`
	});
	const { stdout, stderr } = assertSuccess(project.runNode(['main.cjs']));
	assert.equal(stdout, 'true\ntrue\n');
	assert.match(stderr, /^\[svelte-rs\] .*\n$/);
});

test('falls back with one warning if the addon is missing or disabled', (t) => {
	const withoutAddon = installWithoutAddon(new Project(t)).createLinks({
		'node_modules/svelte': path.join(root, 'node_modules/svelte')
	});
	const cases = [
		{ project: withoutAddon, flags: [], cause: /no working binary for \w+-\w+\. Reinstall .* install Rust/ },
		{ project: new Project(t).linkPackages(), flags: ['--no-addons'], cause: /loading addons is disabled/ }
	];
	for (const { project, flags, cause } of cases) {
		for (const preload of [[], ['--import', 'svelte-rs/register']]) {
			const run = project.runNode([...flags, ...preload, '--input-type=module', '--eval', COMPARE_WITH_OFFICIAL]);
			assert.deepEqual(parseOutput(run), ['official', LATEST_VERSION, true]);
			assert.match(run.stderr, /^\[svelte-rs\] .*official compiler is used.*\n$/);
			assert.match(run.stderr, cause);
		}
		assert.match(project.runNode([...flags, '--eval', COMPILE], STRICT).stderr, /SVELTE_RS_STRICT is set/);
	}
});

test('throws the load error of the addon if there is no svelte to fall back to', (t) => {
	const { status, stderr } = installWithoutAddon(new Project(t)).runNode(['--eval', COMPILE]);
	assert.equal(status, 1);
	assert.match(stderr, /no working binary for \w+-\w+\. Reinstall .* install Rust/);
});

test('loads no optional module for a first compile', (t) => {
	const script = `
		require('svelte-rs').compile('<p>{a}</p><style>p { top: 0 }</style>', { filename: 'A.svelte', dev: true });
		console.log(JSON.stringify(Object.keys(require.cache)));`;
	const loadedFiles = parseOutput(new Project(t).linkPackages().runNode(['--eval', script]));
	const optionalModule =
		/node_modules|preprocess|digest|(async|diagnostics|input-map|official|parse|pool|vite-root)\.js$/;
	assert.deepEqual(
		loadedFiles.filter((file) => optionalModule.test(path.relative(root, file))),
		[]
	);
});

const REPORT =
	"console.log(JSON.stringify([compiler.engine, compiler.print({ type: 'Text', data: 'a', raw: 'a' }).code]))";
const TOOLS = {
	'tool.cjs': `const compiler = require('svelte/compiler'); ${REPORT}`,
	'tool.mjs': `import * as compiler from 'svelte/compiler'; import { compile } from 'svelte/compiler'; ${REPORT}`
};

test('replaces svelte/compiler for require and for import with register', (t) => {
	const project = new Project(t)
		.linkPackages()
		.writeFiles({ ...TOOLS, 'config.mjs': "import 'svelte-rs/register'; import './tool.cjs';" });
	const preloads = ['--import', '--require'].flatMap((flag) =>
		Object.keys(TOOLS).map((tool) => [flag, 'svelte-rs/register', tool])
	);
	for (const args of [...preloads, ['config.mjs']]) {
		const run = project.runNode(args);
		assert.deepEqual([parseOutput(run), run.stderr], [['native', 'a'], ''], args.join(' '));
	}
});

test('warns if register is loaded after svelte/compiler', (t) => {
	const entries = {
		'after.cjs': "require('./tool.cjs'); require('svelte-rs/register');",
		// Node links every static import before it evaluates any.
		'static.mjs': "import 'svelte-rs/register'; import './tool.mjs';"
	};
	const project = new Project(t).linkPackages().writeFiles({ ...TOOLS, ...entries });
	for (const name of Object.keys(entries)) {
		const run = project.runNode([name]);
		assert.equal(parseOutput(run)[0], null);
		assert.match(run.stderr, /^\[svelte-rs\] .*loaded after svelte\/compiler.*svelte-rs exec.*\n$/);
		assert.equal(project.runNode([name], STRICT).status, 1);
	}
});
