// Checks the table of runtime helpers against the runtime of each supported release, and against generated code.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { createCompiler } = require('svelte-rs');
const binding = require('../lib/binding.js');
const { MODES } = require('../lib/compare.js');
const { SVELTE5_VERSIONS } = require('../lib/versions.js');
const { readExports } = require('../scripts/upstream/names.js');
const { compileCase, readFixtures } = require('./support/corpus.js');
const { getReleaseDirectory } = require('./support/releases.js');

/** A member of the namespace import `$`. */
const HELPER_REFERENCE = /(?<=(?<![\w$])\$\.)\w+/g;

const fixtures = readFixtures();

/** Returns the names of the `helpers` whose range of releases includes `version`. */
function getListedNames(helpers, version) {
	const index = SVELTE5_VERSIONS.indexOf(version);
	const isListed = ({ first, last }) =>
		SVELTE5_VERSIONS.indexOf(first) <= index && index <= SVELTE5_VERSIONS.indexOf(last);
	return new Set(helpers.filter(isListed).map(({ name }) => name));
}

/** Returns the helpers of `runtime` that the output of the fixtures references, each with the name of one fixture. */
function findReferencedHelpers(svelteVersion, runtime) {
	const compiler = createCompiler({ svelteVersion });
	const fixturesByHelper = new Map();
	for (const fixture of fixtures) {
		for (const mode of Object.values(MODES)) {
			if ((fixture.options.generate ?? mode.generate) !== runtime) continue;
			const code = compileCase(compiler, fixture, mode).result?.js?.code;
			for (const name of code?.match(HELPER_REFERENCE) ?? []) fixturesByHelper.set(name, fixture.name);
		}
	}
	return fixturesByHelper;
}

for (const [runtime, helpers] of Object.entries(binding.runtimeHelpers())) {
	test(`lists only ${runtime} helpers that the runtime of each release exports`, () => {
		for (const version of SVELTE5_VERSIONS) {
			const listedNames = getListedNames(helpers, version);
			assert.notEqual(listedNames.size, 0);
			const exportedNames = new Set(readExports(getReleaseDirectory(version), `internal/${runtime}/index.js`));
			const missingNames = [...listedNames.difference(exportedNames)];
			assert.ok(missingNames.length === 0, `svelte ${version} does not export ${missingNames.join(', ')}`);
		}
	});

	test(`reaches each ${runtime} helper with a fixture, and only on releases for which it is listed`, () => {
		const unreachedNames = new Set(helpers.map(({ name }) => name));
		const unlistedReferences = [];
		for (const version of SVELTE5_VERSIONS) {
			const listedNames = getListedNames(helpers, version);
			for (const [name, fixtureName] of findReferencedHelpers(version, runtime)) {
				if (listedNames.has(name)) unreachedNames.delete(name);
				else unlistedReferences.push(`${name} in ${fixtureName} on ${version}`);
			}
		}
		assert.deepEqual(
			{ unreachedNames: [...unreachedNames], unlistedReferences },
			{ unreachedNames: [], unlistedReferences: [] }
		);
	});
}
