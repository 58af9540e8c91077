'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { compile, compileModule, createCompiler } = require('..');
const { SVELTE5_VERSIONS } = require('../lib/versions.js');
const {
	UNREACHABLE_CODES,
	collectDiagnostics,
	readFixture,
	readLastReleases,
	readNativeCodes
} = require('./support/diagnostics.js');
const { loadOfficialCompiler } = require('./support/releases.js');

const OFFICIAL_DIRECTORY = path.join(path.dirname(require.resolve('svelte/package.json')), 'src/compiler');

/** Codes that only svelte-rs defines. Their inputs are too large for a fixture. */
const LIMIT_CODES = { errors: ['nesting_too_deep', 'source_too_large'], warnings: [] };

/** `kind` is 'errors' or 'warnings', here and below. */
function readOfficialCodes(kind) {
	return fs.readFileSync(path.join(OFFICIAL_DIRECTORY, `${kind}.js`), 'utf8').match(/(?<=^export function )\w+/gm);
}

/** Compiles the fixture of `code`, and returns its warnings or its error. */
const compileFixture = (code) => collectDiagnostics({ compile, compileModule }, readFixture(code));

for (const kind of ['errors', 'warnings']) {
	const codes = readOfficialCodes(kind);

	test(`defines each of Svelte's ${kind} once`, () => {
		assert.deepEqual(
			readNativeCodes(kind).toSorted(),
			[...codes, ...LIMIT_CODES[kind], ...readLastReleases(kind).keys()].toSorted()
		);
	});

	for (const code of codes.filter((name) => !(name in UNREACHABLE_CODES))) {
		test(`reports ${code} for its fixture`, () => {
			const reported = compileFixture(code);
			const diagnostic = reported[kind].find((candidate) => candidate.code === code);
			assert.ok(diagnostic, `reported instead: ${[...reported.errors, ...reported.warnings].join('\n')}`);
			assert.equal(diagnostic.message.split('\n').at(-1), `https://svelte.dev/e/${code}`);
		});
	}
}

test('quotes the selector in the message of css_unused_selector, which tools match on', () => {
	assert.match(compileFixture('css_unused_selector').warnings[0].message, /^Unused CSS selector "aside"/);
});

test('accepts exactly the warning codes of each release in svelte-ignore', () => {
	const source = `<svelte:options runes />\n<!-- svelte-ignore ${readNativeCodes('warnings').join(', ')} -->\n<p></p>`;
	const getUnknownCodes = (compiler) =>
		compiler.compile(source, { generate: false }).warnings.map(({ position }) => source.slice(...position));
	for (const svelteVersion of SVELTE5_VERSIONS) {
		const expected = getUnknownCodes(loadOfficialCompiler(svelteVersion));
		assert.deepEqual(getUnknownCodes(createCompiler({ svelteVersion })), expected, svelteVersion);
	}
});

test('reports const_tag_cycle only when code is generated, as Svelte does', () => {
	const source = '<svelte:options runes={false} />{#if true}{@const a = b}{@const b = a}{a}{/if}';
	for (const compiler of [{ compile }, require('svelte/compiler')]) {
		for (const generate of ['client', 'server']) {
			assert.throws(() => compiler.compile(source, { generate }), { code: 'const_tag_cycle' });
		}
		assert.equal(compiler.compile(source, { generate: false }).js, null);
	}
});
