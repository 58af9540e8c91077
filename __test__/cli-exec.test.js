'use strict';

const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { test } = require('node:test');
const { CLI, runCli } = require('./support/cli.js');
const { Project, assertSuccess } = require('./support/project.js');

const POSIX_ONLY = { skip: process.platform === 'win32' };

test('passes on arguments, NODE_OPTIONS and the exit code, and preloads the hook', (t) => {
	const project = new Project(t).linkPackages().writeFiles({
		'tool.mjs': `
			import * as compiler from 'svelte/compiler';
			console.log(JSON.stringify([compiler.engine, process.title, ...process.argv.slice(2)]));
			process.exitCode = 7;`
	});
	const args = ['--help', '--', 'a b', '"$HOME" & %PATH%', ''];
	const { status, stdout, stderr } = project.runNode([CLI, 'exec', 'node', 'tool.mjs', ...args], {
		NODE_OPTIONS: '--title=kept'
	});
	assert.deepEqual([status, JSON.parse(stdout), stderr], [7, ['native', 'kept', ...args], '']);
});

test('keeps a child process working in a directory without the package', (t) => {
	const script = `process.stdout.write(child_process.execSync('node -p 1+1', { cwd: ${JSON.stringify(new Project(t).directory)} }))`;
	assert.equal(assertSuccess(runCli(new Project(t).linkPackages(), 'exec', '--', 'node', '-e', script)).stdout, '2\n');
});

test('names a command that does not exist', (t) => {
	const { status, stderr } = runCli(new Project(t), 'exec', 'no-such-command');
	assert.equal(status, 2);
	assert.match(stderr, /Cannot run no-such-command: it is not on PATH/);
});

test('forwards a signal, and ends as the command does', POSIX_ONLY, async () => {
	for (const [handler, expectedExit] of [
		["process.on('SIGTERM', () => process.exit(9));", [9, null]],
		['', [null, 'SIGTERM']]
	]) {
		const script = `${handler} setTimeout(() => {}, 60_000); console.log('ready');`;
		const child = spawn(process.execPath, [CLI, 'exec', 'node', '-e', script]);
		await once(child.stdout, 'data');
		child.kill('SIGTERM');
		assert.deepEqual(await once(child, 'close'), expectedExit);
	}
});
