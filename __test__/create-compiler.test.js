// `createCompiler`, `supportedVersions` and releases that are not listed.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const entry = require('svelte-rs');
const { computeCompilerDigest } = require('../lib/compiler-digest.js');
const digests = require('../lib/compiler-digests.json');
const { localBinary } = require('../lib/platform.js');
const { LATEST_VERSION, SVELTE5_VERSIONS } = require('../lib/versions.js');
const { Project, UNSUPPORTED_VERSION, assertSuccess, root } = require('./support/project.js');
const { getReleaseDirectory } = require('./support/releases.js');

const { createCompiler, supportedVersions } = entry;
const [OLDEST_VERSION] = SVELTE5_VERSIONS;

/** Compiles a file with the main entry, and returns its `engine` and `VERSION`. */
function compileWithMainEntry(project) {
	const script = `
		const { compile, engine, VERSION } = require('svelte-rs');
		compile('', { filename: 'A.svelte' });
		console.log(engine, VERSION);`;
	return assertSuccess(project.runNode(['--eval', script])).stdout.trim();
}

test('returns the whole API for each supported release', () => {
	const names = Object.keys(entry).filter((name) => name !== 'createCompiler' && name !== 'supportedVersions');
	for (const svelteVersion of supportedVersions) {
		const { VERSION, engine } = createCompiler({ svelteVersion });
		assert.deepEqual([VERSION, engine], [svelteVersion, 'native']);
	}
	assert.deepEqual(Object.keys(createCompiler({ svelteVersion: OLDEST_VERSION })).sort(), names.sort());
	assert.match(createCompiler({ svelteVersion: '4.2.19' }).compile('<p></p>').js.code, /extends SvelteComponent/);
});

test('binds every entry point to svelteVersion, whichever release is installed', (t) => {
	const project = new Project(t).linkPackages();
	const script = `
		const compiler = require('svelte-rs').createCompiler({ svelteVersion: '${OLDEST_VERSION}' });
		compiler.compile('', { filename: 'a' });
		compiler.compileModule('', { filename: 'b' });
		compiler.compileAsync('', { filename: 'c' });
		compiler.compileModuleAsync('', { filename: 'd' });
		compiler.compileMany([{ source: '', filename: 'e' }]);`;
	assertSuccess(project.runNode(['--eval', script]));
	assert.deepEqual(
		project.takeCompiledVersions(),
		['a', 'b', 'c', 'd', 'e'].map((name) => `${name}@${OLDEST_VERSION}`)
	);
});

test('throws a RangeError that names the supported range for any other svelteVersion', () => {
	const message = new RegExp(RegExp.escape(`4.2.19 to 4.2.20 and ${OLDEST_VERSION} to ${LATEST_VERSION}`));
	for (const svelteVersion of [UNSUPPORTED_VERSION, '99.0.0', `^${LATEST_VERSION}`, 5, undefined]) {
		assert.throws(() => createCompiler({ svelteVersion }), { name: 'RangeError', message });
	}
	assert.throws(() => createCompiler(), { name: 'RangeError', message });
});

test('targets the latest release if no svelte is installed', (t) => {
	const project = new Project(t);
	for (const name of ['package.json', 'index.js', 'lib', localBinary]) {
		fs.cpSync(path.join(root, name), project.resolvePath(`node_modules/svelte-rs/${name}`), { recursive: true });
	}
	assert.equal(compileWithMainEntry(project), `native ${LATEST_VERSION}`);
	assert.deepEqual(project.takeCompiledVersions(), [`A.svelte@${LATEST_VERSION}`]);
});

test('stores a current digest for each supported release', () => {
	assert.deepEqual(Object.keys(digests), supportedVersions, 'Run `npm run digests`');
	for (const version of supportedVersions) {
		assert.equal(digests[version], computeCompilerDigest(getReleaseDirectory(version)), version);
	}
});

test('treats an unlisted release as the listed one with equal compiler sources', (t) => {
	const project = new Project(t).createLinks({ 'node_modules/svelte-rs': root });
	fs.cpSync(getReleaseDirectory('5.64.0'), project.resolvePath('node_modules/svelte'), { recursive: true });
	project
		.editFile('node_modules/svelte/package.json', '"5.64.0"', '"5.64.99"')
		.editFile('node_modules/svelte/src/version.js', '5.64.0', '5.64.99')
		.editFile('node_modules/svelte/src/internal/client/runtime.js', 'export', '// A runtime change.\nexport');
	assert.equal(compileWithMainEntry(project), 'native 5.64.99');
	assert.deepEqual(project.takeCompiledVersions(), ['A.svelte@5.64.0']);

	// A file of the compiler, and files that it imports from outside `src/compiler`.
	for (const name of ['compiler/state.js', 'constants.js', 'internal/server/hydration.js']) {
		const file = `node_modules/svelte/src/${name}`;
		const original = project.readFile(file);
		project.writeFiles({ [file]: `${original}\nexport const added = 1;` });
		assert.match(compileWithMainEntry(project), /^official /, name);
		project.writeFiles({ [file]: original });
	}
});
