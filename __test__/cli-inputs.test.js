// Unusual files and processes lose no work, and give a true exit code.
'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const { CLI, runCli } = require('./support/cli.js');
const { Project, assertSuccess } = require('./support/project.js');

const createProject = (t, files) => new Project(t).linkPackages().writeFiles(files);

test('compiles modules with an infix, and skips declaration files', (t) => {
	const project = createProject(t, { 'src/a.svelte.test.js': '$state(1, 2);', 'src/A.svelte.d.ts': 'let $a;' });
	assert.match(runCli(project, 'check', 'src').stdout, /a\.svelte\.test\.js:1:1: error[^]*1 error .* in 1 file/);
});

test('maps the output to the original text of a component and of a TypeScript module', (t) => {
	const files = {
		'svelte.config.mjs': `
			import { nativePreprocess } from 'svelte-rs';
			export default { preprocess: nativePreprocess() };`,
		'src/A.svelte': '<script lang="ts">\ntype A = 1;\n\nenum B { C }\nconsole.log(B);\n</script>',
		'src/b.svelte.ts': 'interface A {\n\ta: 1;\n}\nlet a: A = $state({ a: 1 });\nconsole.log(a);'
	};
	const project = createProject(t, files);
	assertSuccess(runCli(project, 'build', 'src', '-o', 'out'));
	for (const [source, output] of [
		['src/A.svelte', 'out/A.svelte.js'],
		['src/b.svelte.ts', 'out/b.svelte.js']
	]) {
		const map = new TraceMap(project.readFile(`${output}.map`));
		assert.deepEqual([map.sources, map.sourcesContent], [[`../${source}`], [files[source]]]);
		const lines = project.readFile(output).split('\n');
		const index = lines.findIndex((line) => line.includes('console'));
		assert.equal(originalPositionFor(map, { line: index + 1, column: lines[index].indexOf('console') }).line, 5);
	}
});

test('crops the frame of a very long line at the position', (t) => {
	const padding = '<b>text</b>'.repeat(500);
	const project = createProject(t, { 'A.svelte': `\n${padding}</div>${padding}` });
	for (const command of ['check', 'render']) {
		const { stdout, stderr } = runCli(project, command, 'A.svelte');
		const [, line, caretLine] = /^(2: ….{100}…)\n( +\^)$/m.exec(stdout + stderr);
		assert.ok(line.startsWith('</div>', caretLine.length - 1), line);
	}
});

test('names the encoding of a file that is not UTF-8', (t) => {
	const text = '<p>\ncafé</p>';
	const project = createProject(t, {
		'src/A.svelte': Buffer.from(text, 'latin1'),
		'src/B.svelte': Buffer.from(`\uFEFF${text}`, 'utf16le'),
		'src/C.svelte': Buffer.from('<p></p>', 'utf16le').swap16(),
		'src/D.svelte': `${text}\uFFFD`
	});
	const { status, stdout } = runCli(project, 'check', 'src');
	assert.equal(status, 1);
	assert.match(
		stdout,
		/Line 2 of .*A\.svelte is not valid UTF-8[^]*B\.svelte is encoded as UTF-16[^]*C\.svelte is encoded as UTF-16[^]*3 errors/
	);
});

test('lists a directory under its real name, and survives dangling and cyclic links', (t) => {
	const project = createProject(t, { 'src/real/A.svelte': 'a', 'outside/B.svelte': 'b' });
	const links = { alias: 'real', linked: '../outside', loop: 'loop', 'real/parent': '..', '.#A.svelte': 'user@host.1' };
	for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, project.resolvePath(`src/${name}`));
	assert.match(assertSuccess(runCli(project, 'build', 'src', '-o', 'out')).stdout, /^Compiled 2 files/);
	assert.ok(project.hasFile('out/real/A.svelte.js') && project.hasFile('out/linked/B.svelte.js'));

	fs.symlinkSync('missing', project.resolvePath('src/C.svelte'));
	assert.match(runCli(project, 'check', 'src').stdout, /C\.svelte: error ENOENT[^]*1 error .* in 3 files/);
});

test('finishes a build with its exit code after the reader closes the pipes', async (t) => {
	const files = Array.from({ length: 300 }, (_, index) => [`src/A${index}.svelte`, '<img src="a">']);
	const project = createProject(t, Object.fromEntries(files));
	async function runWithClosedPipes() {
		const child = spawn(process.execPath, [CLI, 'build', 'src', '-o', 'out'], { cwd: project.directory });
		child.stdout.destroy();
		child.stderr.destroy();
		return (await once(child, 'exit'))[0];
	}
	assert.equal(await runWithClosedPipes(), 0);
	assert.equal(fs.readdirSync(project.resolvePath('out')).length, 600);
	project.writeFiles({ 'src/Z.svelte': '</p>' });
	assert.equal(await runWithClosedPipes(), 1);
});

test('ends render whatever the component leaves pending', (t) => {
	const interval = 'setInterval(() => {}, 1000);';
	const pending = 'await new Promise(() => {});';
	const renderScript = (script, ...args) =>
		runCli(
			createProject(t, { 'A.svelte': `<script module>${script}</script>{'a'.repeat(500_000)}` }),
			'render',
			'A.svelte',
			...args
		);

	assert.match(assertSuccess(renderScript(interval)).stdout, /a{500000}.*\n<\/html>\n$/);
	for (const [run, expectedMessage] of [
		[renderScript(pending), /never resolves/],
		[renderScript('process.exit(0);'), /process\.exit/],
		[renderScript(interval + pending, '--timeout', '0.1'), /within 0\.1 s/]
	]) {
		assert.deepEqual([run.status, run.stdout], [1, '']);
		assert.match(run.stderr, expectedMessage);
	}
});
