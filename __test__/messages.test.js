// The text of every error and warning. To accept a change, run this file with `node --test --test-update-snapshots`.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const official4 = require('svelte4/compiler');
const native4 = require('svelte-rs/v4');
const native5 = require('..');
const {
	UNREACHABLE_CODES,
	collectDiagnostics,
	readFixture,
	readLastReleases,
	readNativeCodes,
	readSvelte4Entries
} = require('./support/diagnostics.js');
const { loadOfficialCompiler } = require('./support/releases.js');
const { SVELTE4_OPTIONS, SVELTE4_SOURCES } = require('./support/svelte4-diagnostics.js');

const LATEST_RELEASE = require('svelte/package.json').version;
const KINDS = ['errors', 'warnings'];

/** Generates the sources that are too large for a fixture. Svelte does not define these codes. */
const LIMIT_SOURCES = {
	nesting_too_deep: () => '<div>\n'.repeat(10_000),
	source_too_large: () => ' '.repeat(256 * 2 ** 20 + 1)
};

/** A code, a source and an optional release, for messages that the fixtures do not cover. */
const VARIANTS = [
	['block_unclosed', '{#each items as item}'],
	['block_unclosed', '<Button>'],
	['expected_token', '{#if ready}{/each}'],
	['expected_token', '{#if ready}{:then}'],
	['expected_token', '{#await promise}{:else}'],
	['expected_token', '<br / >'],
	['expected_token', '<p title="{text/>'],
	['expected_token', '<style>p { top: 0;'],
	['js_parse_error', '<script>let count: number;</script>'],
	['legacy_mode_deprecated', '<svelte:options runes={false} />'],
	['legacy_mode_deprecated', '<script>export let size;</script>{size}'],
	['legacy_mode_deprecated', '<script>$: console.log(1);</script>'],
	['legacy_mode_deprecated', '{$$restProps.size}'],
	['legacy_mode_deprecated', '<script>let count = 0; count += 1;</script>{count}'],
	['legacy_mode_deprecated', '{#each items as item}<input bind:value={item} />{/each}'],
	['unexpected_eof', '<a href="/home'],
	['unexpected_eof', '<a href=home'],
	['unexpected_eof', '<p'],
	['unexpected_eof', '<!--'],
	['unexpected_eof', '{count +'],
	['unexpected_eof', '<textarea>text'],
	['unexpected_eof', '<script>'],
	['unexpected_eof', "<style>p { content: 'text }</style>"],
	['unterminated_string_constant', "{#each items as { name = 'none }}", '5.54.0']
];

const createInput = (source, options) => ({ source, options: { filename: 'App.svelte', ...options } });

function listSvelte5Cases() {
	const codes = KINDS.flatMap(readNativeCodes).filter((code) => !(code in UNREACHABLE_CODES || code in LIMIT_SOURCES));
	const lastReleases = new Map(KINDS.flatMap((kind) => [...readLastReleases(kind)]));
	const createCase = (label, code, input, svelteVersion = lastReleases.get(code) ?? LATEST_RELEASE) => {
		return {
			label,
			code,
			input,
			native: native5.createCompiler({ svelteVersion }),
			official: loadOfficialCompiler(svelteVersion)
		};
	};
	return [
		...codes.toSorted().map((code) => createCase(code, code, readFixture(code))),
		...VARIANTS.map(([code, source, release]) => createCase(`${code} in ${source}`, code, createInput(source), release))
	];
}

function listSvelte4Cases() {
	return KINDS.flatMap(readSvelte4Entries).map(({ name, code }) => {
		assert.ok(name in SVELTE4_SOURCES, `SVELTE4_SOURCES has no source for ${name}`);
		return {
			label: `${name} (${code})`,
			code,
			input: createInput(SVELTE4_SOURCES[name], SVELTE4_OPTIONS[name]),
			native: native4,
			official: official4
		};
	});
}

/** Returns the message that `compiler` reports for `code`, without the documentation link. */
function getMessage(compiler, { label, code, input }) {
	const diagnostics = Object.values(collectDiagnostics(compiler, input)).flat();
	// Svelte 4 throws a few errors without a code.
	const isMatch = (candidate) => candidate.code === code || (compiler === official4 && candidate.code === undefined);
	const diagnostic = diagnostics.find(isMatch);
	assert.ok(diagnostic, `${label} is not reported. Reported instead: ${diagnostics.join('\n')}`);
	return diagnostic.message.replace(`\nhttps://svelte.dev/e/${code}`, '');
}

const extractNames = (text) => new Set(text.match(/[\w$]+(?:-\w+)*/g));

/** Returns the names that `message` encloses in backticks or quotes. */
const extractQuotedNames = (message) => extractNames(message.match(/`.*?`|".*?"|(?<!\w)'.*?'/g)?.join(' ') ?? '');

const SUITES = [
	{ title: 'Svelte 5', listCases: listSvelte5Cases },
	{ title: 'Svelte 4', listCases: listSvelte4Cases }
];

for (const { title, listCases } of SUITES) {
	test(`reports each diagnostic of ${title}`, async (t) => {
		// Each case is compiled once, because a warning about an option is reported only once in a process.
		const cases = listCases().map((testCase) => ({ ...testCase, message: getMessage(testCase.native, testCase) }));

		await t.test('matches the snapshot', (subtest) => assertSnapshot(subtest, title, cases));

		await t.test('includes each name from the source that the official message quotes', () => {
			const omissions = [];
			for (const testCase of cases) {
				const quotedNames = extractQuotedNames(getMessage(testCase.official, testCase));
				const expectedNames = quotedNames.intersection(extractNames(testCase.input.source));
				const missingNames = expectedNames.difference(extractNames(testCase.message));
				if (missingNames.size > 0) omissions.push(`${testCase.label} omits ${[...missingNames].join(', ')}`);
			}
			assert.deepEqual(omissions, []);
		});
	});
}

test('matches the snapshot of the limit messages', (t) => {
	const cases = Object.entries(LIMIT_SOURCES).map(([code, generateSource]) => ({
		label: code,
		message: getMessage(native5, { label: code, code, input: createInput(generateSource()) })
	}));
	assertSnapshot(t, 'limits', cases);
});

/** Compares the messages of `cases` with a plain text file, in which backticks need no escapes. */
function assertSnapshot(t, title, cases) {
	const file = path.join(__dirname, 'snapshots', `messages-${title.toLowerCase().replace(' ', '')}.txt`);
	const text = cases.map(({ label, message }) => `${label}\n\t${message}\n`).join('');
	t.assert.fileSnapshot(text, file, { serializers: [String] });
}
