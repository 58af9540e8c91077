// Runs the scripts of a project, and compares the outputs of two builds.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const acorn = require('acorn');
const { runNpm } = require('../package/install.js');
const { CLI } = require('../support/cli.js');

/** Fields of a syntax tree that describe its formatting. */
const FORMATTING_FIELDS = new Set(['start', 'end', 'raw', 'shorthand']);
/** The content hash in the name of a bundled file. */
const FILE_HASH = /[\w-]{8}(?=\.(js|css)\b)/g;

/** Links the executables of this package and of `packageNames`, as a package manager does. */
function linkExecutables(project, packageNames) {
	const targets = { 'node_modules/.bin/svelte-rs': CLI };
	for (const name of packageNames) {
		const { bin } = JSON.parse(project.readFile(`node_modules/${name}/package.json`));
		const executables = typeof bin === 'string' ? { [name]: bin } : bin;
		for (const [command, file] of Object.entries(executables))
			targets[`node_modules/.bin/${command}`] = `node_modules/${name}/${file}`;
	}
	return project.createLinks(targets);
}

function normalizeScript(code) {
	const program = acorn.parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
	return JSON.stringify(program, function (field, value) {
		if (FORMATTING_FIELDS.has(field) || (field === 'value' && this.type === 'Literal' && this.bigint)) return undefined;
		return Array.isArray(value) ? value.filter((node) => node?.type !== 'EmptyStatement') : value;
	});
}

/** Runs the `build` script, and returns the sorted JavaScript, CSS and HTML of `outputDirectory` without formatting. */
function runBuildScript(project, outputDirectory) {
	const { stderr } = runNpm(project, ['run', 'build'], { SVELTE_RS_STRICT: '1' });
	assert.doesNotMatch(stderr, /\[svelte-rs\]/);
	const directory = project.resolvePath(outputDirectory);
	const outputs = fs.globSync('**/*.{js,css,html}', { cwd: directory }).map((name) => {
		const text = fs.readFileSync(path.join(directory, name), 'utf8');
		return (name.endsWith('.js') ? normalizeScript(text) : text).replaceAll(FILE_HASH, 'HASH');
	});
	assert.notDeepEqual(outputs, []);
	fs.rmSync(directory, { recursive: true });
	return outputs.sort();
}

function assertSameOutputs(actual, expected) {
	assert.equal(actual.length, expected.length);
	for (const [index, text] of actual.entries()) {
		if (text === expected[index]) continue;
		const offset = text
			.split('')
			.findIndex((character, characterIndex) => character !== expected[index][characterIndex]);
		const getExcerpt = (output) => output.slice(Math.max(0, offset - 200), offset + 200);
		assert.fail(`The outputs differ.\nofficial:  ${getExcerpt(expected[index])}\nsvelte-rs: ${getExcerpt(text)}`);
	}
}

module.exports = { assertSameOutputs, linkExecutables, runBuildScript };
