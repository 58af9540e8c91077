// Builds the addon with a cargo profile, and copies it to the path that lib/binding.js loads.
// Usage: node scripts/build.js PROFILE [--if-missing]
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { localBinary } = require('../lib/platform.js');

const root = path.join(__dirname, '..');
const destination = path.join(root, localBinary);

/**
 * @param {string} profile
 * @returns {string} the path of the shared library
 */
function buildLibrary(profile) {
	const command = ['build', '--profile', profile, '--message-format', 'json-render-diagnostics'];
	const { error, status, stdout } = spawnSync('cargo', command, {
		cwd: root,
		encoding: 'utf8',
		maxBuffer: Infinity,
		stdio: ['ignore', 'pipe', 'inherit']
	});
	if (error) console.error(`Building svelte-rs needs Rust (https://rustup.rs): ${error.message}`);
	if (status !== 0) process.exit(status ?? 1);
	const messages = stdout
		.trim()
		.split('\n')
		.map((line) => JSON.parse(line));
	const { filenames } = messages.findLast(({ target }) => target?.name === 'svelte_rs_node');
	return filenames.find((/** @type {string} */ name) => /\.(so|dylib|dll)$/.test(name));
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { 'if-missing': { type: 'boolean' } } });
if (!values['if-missing'] || !fs.existsSync(destination)) {
	// Writing into a library that a running process has mapped would crash that process.
	const temporaryFile = `${destination}.${process.pid}.node`;
	fs.copyFileSync(buildLibrary(positionals[0]), temporaryFile);
	fs.renameSync(temporaryFile, destination);
}
