// Installs from the registry into empty projects.
'use strict';

const assert = require('node:assert/strict');
const { LATEST_VERSION } = require('../../lib/versions.js');
const { assertSuccess } = require('../support/project.js');

const PROGRAM = `
	import { VERSION, compile, engine } from 'svelte-rs';
	const { js } = compile('<h1>Hello</h1>', { filename: 'Hello.svelte' });
	console.log(JSON.stringify({ VERSION, engine, code: js.code }));`;

/** Runs the npm that runs the tests. Its name alone would need a shell on Windows. */
function runNpm(project, args, env) {
	assert.ok(process.env.npm_execpath, 'Start these tests with `npm run`');
	return assertSuccess(project.runNode([process.env.npm_execpath, ...args], env));
}

function installPackages(project, specifiers, env) {
	return runNpm(project, ['install', '--prefix', '.', '--prefer-offline', '--no-audit', ...specifiers], env);
}

function assertCompiles(project) {
	const { stdout, stderr } = assertSuccess(project.runNode(['--input-type=module', '--eval', PROGRAM]));
	const { VERSION, engine, code } = JSON.parse(stdout);
	assert.deepEqual([VERSION, engine, stderr], [LATEST_VERSION, 'native', '']);
	assert.match(code, /export default function Hello\(/);
	assert.deepEqual(project.takeCompiled(), ['Hello.svelte']);
}

/** Installs the package into an empty project and compiles, before and after `svelte` is installed. */
function assertInstallsAndCompiles(project, specifier, env) {
	installPackages(project, [specifier], env);
	assert.ok(!project.hasFile('node_modules/svelte'));
	assertCompiles(project);

	installPackages(project, [`svelte@${LATEST_VERSION}`], env);
	assertCompiles(project);
	project.writeFiles({ 'A.svelte': '<p>{a}</p>' });
	assert.match(
		runNpm(project, ['exec', '--no', '--', 'svelte-rs', 'verify', 'A.svelte']).stdout,
		/^1 of 1 file gave the same/
	);
}

module.exports = { assertCompiles, assertInstallsAndCompiles, installPackages, runNpm };
