// The `Upstream:` paragraphs of module headers, and `npm run upstream`, which reads them.
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { OUT_OF_SCOPE, findUnclaimedFiles, parseClaims, readClaims } = require('../scripts/upstream/claims.js');
const { compareNames } = require('../scripts/upstream/names.js');
const { formatChangedFiles } = require('../scripts/upstream/sources.js');
const { findNearestVersion } = require('../scripts/upstream/versions.js');
const { Project } = require('./support/project.js');
const { getReleaseDirectory } = require('./support/releases.js');

for (const [major, packageName] of [
	[5, 'svelte'],
	[4, 'svelte4']
]) {
	test(`claims and excludes only files that exist in Svelte ${major}`, () => {
		const compilerDirectory = path.join(path.dirname(require.resolve(`${packageName}/package.json`)), 'src/compiler');
		const isMissing = (file) => !fs.existsSync(path.join(compilerDirectory, file));
		const claims = [...readClaims(major)];
		assert.notEqual(claims.length, 0);
		assert.deepEqual(
			claims.filter(([file]) => isMissing(file)),
			[]
		);
		assert.deepEqual(Object.keys(OUT_OF_SCOPE[major]).filter(isMissing), []);
	});
}

test('parses the claims of each major version from a header comment only', () => {
	const rust = [
		'//! Lowers `{#each}`.',
		'//!',
		'//! Upstream: `a.js`,',
		'//! `../b.js`.',
		'//! Upstream (Svelte 4): `c.js`.',
		'//!',
		'//! See `d.js`.',
		'',
		'// Upstream: `e.js`.'
	].join('\r\n');
	assert.deepEqual(parseClaims(rust, 5), ['a.js', '../b.js']);
	assert.deepEqual(parseClaims(rust, 4), ['c.js']);
	assert.deepEqual(parseClaims("#!/usr/bin/env node\n// Upstream: `a.js`.\n'use strict';", 5), ['a.js']);
});

test('lists the modules for each changed file, and flags an unclaimed one', (t) => {
	const [claimedFile, modules] = [...readClaims(5)].find(([file]) => file.startsWith('phases/'));
	const project = new Project(t).writeFiles({
		[`base/src/compiler/${claimedFile}`]: 'old',
		'base/src/compiler/unchanged.js': '',
		'base/src/runtime.js': '',
		[`target/src/compiler/${claimedFile}`]: 'new',
		'target/src/compiler/unchanged.js': '',
		'target/src/compiler/added.js': "import { a } from '../imported.js';",
		'target/src/compiler/print/index.js': '',
		'target/src/imported.js': ''
	});
	const targetDirectory = project.resolvePath('target');
	assert.deepEqual(formatChangedFiles(project.resolvePath('base'), targetDirectory, 5).split('\n'), [
		'Compiler files:',
		'  ../imported.js (added)',
		'    UNCLAIMED: no module names this file',
		'  added.js (added)',
		'    UNCLAIMED: no module names this file',
		`  ${claimedFile}`,
		...modules.map((modulePath) => `    ${modulePath}`),
		'  print/index.js (added)',
		'    out of scope: `print` is delegated to the installed Svelte',
		'Runtime files:',
		'  ../runtime.js (removed)'
	]);
	assert.deepEqual(findUnclaimedFiles(targetDirectory, 5), ['../imported.js', 'added.js', 'unchanged.js']);
});

test('reports the runtime helpers that a release adds', () => {
	const [baseDirectory, targetDirectory] = ['5.64.0', '5.65.0'].map(getReleaseDirectory);
	assert.match(compareNames(baseDirectory, targetDirectory, 5).report, /^ {2}\+ bind_duration$/m);
	assert.equal(compareNames(baseDirectory, baseDirectory, 5).changeCount, 0);
});

test('finds the nearest supported release', () => {
	const candidates = ['5.55.10', '5.55.9', '5.60.0'];
	for (const [version, expected] of [
		['5.1.0', '5.55.9'],
		['5.55.9', '5.55.9'],
		['5.55.11', '5.55.10'],
		['5.100.0-next.1', '5.60.0']
	]) {
		assert.equal(findNearestVersion(version, candidates), expected, version);
	}
});

test('exits with 2 for invalid arguments', () => {
	for (const [args, expectedMessage] of [
		[[], /^Missing VERSION/],
		[['5.66'], /^Expected an exact version or a tag of svelte but found "5\.66"/],
		[['5.64.0', '--from', '4.2.20'], /^--from must be one of 5\./]
	]) {
		const command = [require.resolve('../scripts/upstream.js'), ...args];
		const { status, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
		assert.equal(status, 2);
		assert.match(stderr, expectedMessage);
	}
});
