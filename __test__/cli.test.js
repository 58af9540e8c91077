'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { bin, version } = require('../package.json');
const { Project, root, succeeded } = require('./support/project.js');

const cli = (project, ...args) => project.node([path.join(root, bin['svelte-rs']), ...args]);
const BROKEN = '<p>\n</div>';
const FILES = {
	'src/App.svelte': '<button onclick={() => go()}>hi</button>\n<style>button { color: red }</style>',
	'src/lib/Picture.svelte': '\uFEFF<img src="a">',
	'src/lib/box.svelte.js': 'export const box = $state({ n: 1 });',
	'src/lib/plain.js': 'not compiled',
	'src/node_modules/dep/Broken.svelte': BROKEN
};

function written(project, folder) {
	const names = fs.readdirSync(project.path(folder), { recursive: true });
	return names
		.filter((name) => path.extname(name))
		.map((name) => name.replaceAll(path.sep, '/'))
		.sort();
}

test('help and version exit with 0, and a command that cannot run with 2', (t) => {
	const project = new Project(t).link().write({ ...FILES, 'empty/a.txt': '', 'bad.mjs': 'throw new Error("oops")' });
	assert.match(succeeded(cli(project, '--help')).stdout, /^Usage: svelte-rs/);
	assert.ok(succeeded(cli(project, '-v')).stdout.includes(version));
	for (const [args, message] of [
		[[], /Give a command/],
		[['bild', 'src'], /no command "bild"/],
		[['check'], /at least one file/],
		[['check', 'src', '--jsn'], /--jsn/],
		[['check', 'src', '--server'], /--server is not an option of check/],
		[['build', 'src'], /-o DIR/],
		[['check', 'nowhere'], /nowhere does not exist/],
		[['check', 'empty'], /No file in empty/],
		[['check', 'src', '--config', 'bad.mjs'], /Could not load bad\.mjs: oops/]
	]) {
		const { status, stderr } = cli(project, ...args);
		assert.equal(status, 2, args.join(' '));
		assert.match(stderr, message);
	}
});

test('build writes code, CSS and maps that lead to the sources, and goes on past a bad file', (t) => {
	const project = new Project(t).link().write({ ...FILES, 'src/Broken.svelte': BROKEN });
	const { status, stdout, stderr } = cli(project, 'build', 'src', '-o', 'src/out');
	assert.deepEqual([status, stdout], [1, 'Compiled 3 files into src/out. 1 file failed.\n']);
	assert.match(stderr, /Broken\.svelte:2:1: error element_invalid_closing_tag/);
	const outputs = ['App.svelte.css', 'App.svelte.js', 'lib/Picture.svelte.js', 'lib/box.svelte.js'];
	assert.deepEqual(
		written(project, 'src/out'),
		outputs.flatMap((name) => [name, `${name}.map`])
	);
	assert.match(
		project.read('src/out/App.svelte.js'),
		/internal\/client[^]*\/\/# sourceMappingURL=App\.svelte\.js\.map\n$/
	);
	assert.deepEqual(JSON.parse(project.read('src/out/lib/box.svelte.js.map')).sources, ['../../lib/box.svelte.js']);
	assert.match(cli(project, 'build', 'src', '-o', 'src/out', '--server').stdout, /^Compiled 3 files/);
	assert.match(project.read('src/out/App.svelte.js'), /internal\/server/);
});

test('build never writes over a source', (t) => {
	const project = new Project(t).link().write(FILES);
	const { status, stderr } = cli(project, 'build', 'src/lib/box.svelte.js', '-o', 'src/lib');
	assert.equal(status, 1);
	assert.match(stderr, /would replace the source/);
	assert.equal(project.read('src/lib/box.svelte.js'), FILES['src/lib/box.svelte.js']);
});

test('check prints frames, fails on errors, and reads node_modules only when it is named', (t) => {
	const project = new Project(t).link().write(FILES);
	const { stdout } = succeeded(cli(project, 'check', 'src'));
	assert.match(stdout, /Picture\.svelte:1:1: warning a11y_missing_attribute\n[^]*1: <img src="a">\n +\^\n/);
	assert.match(stdout, /Found 0 errors and 1 warning in 3 files\.\n$/);
	assert.equal(cli(project, 'check', 'src', '--fail-on-warnings').status, 1);
	const named = cli(project, 'check', 'src/node_modules', '--json');
	assert.equal(named.status, 1);
	const [{ severity, code, start }, ...others] = JSON.parse(named.stdout);
	assert.deepEqual(
		[severity, code, start, others],
		['error', 'element_invalid_closing_tag', { line: 2, column: 0, character: 4 }, []]
	);
});

test('the commands apply svelte.config.js and remove the types of modules', (t) => {
	const project = new Project(t).link().write({
		'package.json': '{ "type": "module" }',
		'svelte.config.js': `export default {
			extensions: ['.svelte', '.svx'],
			compilerOptions: { cssHash: () => 'from-config' },
			preprocess: { markup({ content }) {
				if (content === 'refuse') throw new Error('the preprocessor refused');
				return { code: content.replaceAll('</WRONG>', '</p>') };
			} }
		}`,
		'src/Page.svx': '<p>a</WRONG><img src="a"><style>p { color: red }</style>',
		'src/box.svelte.ts': 'export const box: { n: number } = $state({ n: 1 });'
	});
	succeeded(cli(project, 'build', 'src', '-o', 'out'));
	assert.match(project.read('out/Page.svx.css'), /p\.from-config/);
	assert.match(project.read('out/box.svelte.js'), /box = \$\.proxy\(/);
	assert.match(succeeded(cli(project, 'verify', 'src')).stdout, /^2 of 2 files/);
	project.write({ 'src/A.svelte': 'refuse' });
	for (const command of ['check', 'verify']) {
		const { status, stdout } = cli(project, command, 'src');
		assert.equal(status, 1);
		assert.match(stdout, /A\.svelte: error\nthe preprocessor refused/);
	}
	assert.match(cli(project, 'check', 'src').stdout, /Page\.svx:1:9 \(after preprocessing\): warning/);
});

test('verify reports sameness and the speed', (t) => {
	const project = new Project(t).link().write({ ...FILES, 'src/Broken.svelte': BROKEN });
	const { stdout } = succeeded(cli(project, 'verify', 'src'));
	assert.match(
		stdout,
		/^3 of 4 files gave the same result .*\n1 file did not compile with the official compiler either.*\n.*x the speed/
	);
});

test('verify reports how another Svelte differs', (t) => {
	// The two releases update a prop with different helpers.
	const files = { 'src/App.svelte': '<script>let { n } = $props(); const add = () => n++;</script>' };
	const { status, stdout } = cli(new Project(t).link('svelte-unverified').write(files), 'verify', 'src');
	assert.equal(status, 1);
	assert.match(stdout, /App\.svelte \(client\): JavaScript .*\n {2}official: .*\n {2}svelte-rs: /);
	assert.match(stdout, /Builds use the official compiler while svelte 5\.63\.1/);
});

test('render prints a page, or the error', (t) => {
	const page = '<script>let { name } = $props()</script><p>{name}</p><style>p { top: 0 }</style>';
	const project = new Project(t).link().write({ 'Page.svelte': page, 'Broken.svelte': BROKEN });
	const { stdout } = succeeded(cli(project, 'render', 'Page.svelte', '--props', '{"name":"<Ada>"}'));
	assert.match(stdout, /^<!doctype html>[^]*<style>p\.svelte-[^]*<body>.*&lt;Ada>/);
	const broken = cli(project, 'render', 'Broken.svelte');
	assert.deepEqual([broken.status, broken.stdout], [1, '']);
	assert.match(broken.stderr, /^Broken\.svelte:2:1: error/);
	assert.equal(cli(project, 'render', 'Page.svelte', '--props', '{').status, 2);
});
