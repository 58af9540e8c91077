// A project that has Svelte 4 installed. e2e/svelte4.test.js covers it with real bundlers.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { LATEST_SVELTE4_VERSION: VERSION } = require('../lib/versions.js');
const { runCli } = require('./support/cli.js');
const { Project, root, assertSuccess } = require('./support/project.js');

const FILES = {
	'src/App.svelte':
		'<script>export let n = 0;</script><p on:copy={() => n++}>{n}</p>\n<style>p { color: red; }</style>',
	'src/lib/Picture.svelte': '<img src="a">',
	'src/lib/plain.svelte.js': 'export const $state = 1;'
};
const INVALID_FILES = { 'src/Unparsed.svelte': '<p>\n</div>', 'src/Invalid.svelte': '<p bind:value={a} />' };

const createProject = (t, files) => new Project(t).linkPackages('svelte4').writeFiles({ ...FILES, ...files });

test('pins the dev dependency to the latest supported release of Svelte 4', () => {
	assert.equal(require('svelte4/package.json').version, VERSION);
});

test('selects the Svelte 4 back end in the main entry and in register, for require and for import', (t) => {
	const report = `
		const { js } = compile('<p>a</p>', { filename: 'A.svelte' });
		const types = [];
		walk(parse('<p>a</p>').html, { enter: ({ type }) => void types.push(type) });
		console.log(JSON.stringify([engine, VERSION, js.code.includes('extends SvelteComponent'), types]));`;
	const names = '{ VERSION, compile, engine, parse, walk }';
	const project = createProject(t);
	for (const [name, preload] of [
		['svelte-rs', []],
		['svelte/compiler', ['--import', 'svelte-rs/register']]
	]) {
		const tools = {
			'tool.cjs': `const ${names} = require('${name}'); ${report}`,
			'tool.mjs': `import ${names} from '${name}'; ${report}`
		};
		for (const tool of Object.keys(tools)) {
			const { stdout, stderr } = assertSuccess(project.writeFiles(tools).runNode([...preload, tool]));
			assert.deepEqual([JSON.parse(stdout), stderr], [['native', VERSION, true, ['Fragment', 'Element', 'Text']], '']);
			assert.deepEqual(project.takeCompiled(), ['A.svelte']);
		}
	}
});

test('falls back for an unsupported release of Svelte 4, and recommends a release of Svelte 4', (t) => {
	const exports = { './package.json': './package.json', './compiler': { require: './c.cjs', default: './c.cjs' } };
	const project = new Project(t).writeFiles({
		'node_modules/svelte/package.json': JSON.stringify({ version: '4.1.0', exports }),
		'node_modules/svelte/c.cjs': 'exports.compile = () => "official output";'
	});
	const { stdout, stderr } = assertSuccess(project.runNode(['-p', `require(${JSON.stringify(root)}).compile('')`]));
	assert.equal(stdout, 'official output\n');
	assert.ok(stderr.includes(`Install svelte@${VERSION}`), stderr);
});

test('builds CSS only for styled components, and skips .svelte.js files', (t) => {
	const project = createProject(t);
	assert.equal(assertSuccess(runCli(project, 'build', 'src', '-o', 'out')).stdout, 'Compiled 2 files into out.\n');
	assert.match(project.readFile('out/App.svelte.js'), /extends SvelteComponent/);
	assert.match(project.readFile('out/App.svelte.css'), /^p\.svelte-\w+\{color:red\}/);
	for (const kind of ['js', 'css'])
		assert.deepEqual(JSON.parse(project.readFile(`out/App.svelte.${kind}.map`)).sources, ['../src/App.svelte']);
	assert.ok(!project.hasFile('out/lib/Picture.svelte.css'));

	project.writeFiles({ 'svelte.config.cjs': 'exports.compilerOptions = { enableSourcemap: false };' });
	assertSuccess(runCli(project, 'build', 'src', '-o', 'server', '--server'));
	assert.match(project.readFile('server/App.svelte.js'), /create_ssr_component/);
	assert.ok(!project.hasFile('server/App.svelte.js.map'));

	const moduleRun = runCli(project, 'build', 'src/lib/plain.svelte.js', '-o', 'out');
	assert.equal(moduleRun.status, 2);
	assert.match(moduleRun.stderr, /plain\.svelte\.js is a module, and Svelte 4 compiles only components/);
});

test('reports the codes of Svelte 4 in check', (t) => {
	const { status, stdout } = runCli(createProject(t, INVALID_FILES), 'check', 'src', '--json');
	assert.equal(status, 1);
	assert.deepEqual(
		JSON.parse(stdout).map(({ severity, code, start }) => `${severity} ${code} ${start.line}:${start.column}`),
		['error binding-undeclared 1:15', 'error invalid-closing-tag 2:0', 'warning a11y-missing-attribute 1:0']
	);
});

test('compares with Svelte 4 in verify', (t) => {
	const project = createProject(t, INVALID_FILES);
	const { status, stdout } = runCli(project, 'verify', 'src');
	assert.equal(status, 1);
	assert.match(
		stdout,
		/\n2 of 4 files gave the same result as svelte 4\.2\.\d+, in 4 modes\.\n2 files did not .*\n.*speed\.\n$/
	);
	assert.equal(project.takeCompiled().length, 4);
});

test('requires Svelte 5 for the runner and render', (t) => {
	const project = createProject(t);
	const runs = [
		runCli(project, 'render', 'src/App.svelte'),
		project.runNode(['-e', "require('svelte-rs/ssr').createRunner()"])
	];
	assert.deepEqual(
		runs.map(({ status }) => status),
		[2, 1]
	);
	for (const { stderr } of runs) assert.match(stderr, /needs Svelte 5, but .* has svelte 4\.2\./);
});
