// Compares `compile` of svelte-rs/v4 with svelte 4.2.20: code, CSS, warnings, variables and source maps.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const native = require('svelte-rs/v4');
const official = require('svelte4/compiler');
const { getModes, captureResult } = require('../lib/compare.js');
const { createGenerator } = require('./fuzz/generate.js');
const { readLibrary } = require('./support/corpus.js');
const { findMismatch } = require('./support/parity.js');
const { INVALID_CASES, VALID_CASES } = require('./support/svelte4-cases.js');

/** Asserts that both compilers agree in each of `modes`, and returns the official result or error of the last. */
function assertSameResult(source, caseOptions = {}, modes = Object.values(getModes('4.2.20'))) {
	let expected;
	for (const mode of modes) {
		const options = { filename: '/project/src/Case.svelte', ...mode, ...caseOptions };
		expected = captureResult(() => official.compile(source, options));
		const actual = captureResult(() => native.compile(source, options));
		const mismatch = findMismatch(source, expected, actual);
		if (mismatch) assert.fail(`${mismatch}\nwith ${JSON.stringify(options)} in\n${source.slice(0, 2000)}`);
	}
	return expected;
}

for (const [topic, sources] of Object.entries(VALID_CASES)) {
	test(`compiles ${topic} as Svelte 4 does`, () => {
		for (const source of sources) {
			assert.ifError(assertSameResult(source).error);
			assertSameResult(source.replaceAll('\n', '\r\n'), {}, [{}]);
		}
	});
}

test('reports the same error at the same position for invalid components', () => {
	const pickErrorFields = ({ name, code, start, end, pos, filename, frame }) => ({
		name,
		code,
		start,
		end,
		pos,
		filename,
		frame
	});
	for (const source of INVALID_CASES) {
		const [expected, actual] = [official, native].map((compiler) =>
			captureResult(() => compiler.compile(source, { filename: 'a\\B.svelte' }))
		);
		assert.ok(expected.error && actual.error, source);
		assert.deepEqual(pickErrorFields(actual.error), pickErrorFields(expected.error), source);
	}
});

test('compiles a library as Svelte 4 does', () => {
	const components = readLibrary('@sveltestrap/sveltestrap').filter(({ name }) => name.endsWith('.svelte'));
	assert.ok(components.length > 50);
	for (const { name, source } of components)
		assertSameResult(source, { filename: name }, [{ dev: true }, { generate: 'ssr' }]);
});

test('compiles generated components as Svelte 4 does', () => {
	const generateCase = createGenerator(official);
	let validCount = 0;
	for (let seed = 400; seed < 500; seed++) {
		const { source, options } = generateCase(seed);
		// Svelte 4 rejects some valid JavaScript in patterns, which svelte-rs accepts.
		if (captureResult(() => official.compile(source, options)).error) continue;
		assertSameResult(source, options);
		validCount++;
	}
	assert.ok(validCount > 50, `only ${validCount} components were valid`);
});

const APP = `<script>
	import { onMount } from 'svelte';
	export let name = 'a';
	let count = 0;
	while (count < 1) count++;
	onMount(() => count++);
</script>
<!-- note -->
<p class="a" on:click={() => count++}> {name}  {missing} </p>
<input type="number" bind:value={count} />
<style>
	p { color: red }
	b { color: blue }
</style>`;

test('applies every option as Svelte 4 does', () => {
	for (const options of [
		{ name: 'Named' },
		{ name: 'lower' },
		{ filename: undefined },
		{ filename: `${process.cwd()}/my dir/index.svelte` },
		{ generate: false },
		{ varsReport: 'full' },
		{ varsReport: false },
		{ sveltePath: '../vendor/svelte' },
		{ accessors: true },
		{ immutable: true },
		{ legacy: true },
		{ customElement: true },
		{ customElement: true, tag: 'my-app', accessors: false },
		{ namespace: 'svg' },
		{ namespace: 'http://www.w3.org/2000/svg' },
		{ css: 'external' },
		{ css: 'none' },
		{ loopGuardTimeout: 100 },
		{ preserveComments: true },
		{ preserveWhitespace: true },
		{ discloseVersion: false },
		{ enableSourcemap: false },
		{ enableSourcemap: { js: true, css: false } },
		{ cssHash: ({ css, filename, name, hash }) => `x-${name}-${hash(css + filename)}` }
	]) {
		assert.ifError(assertSameResult(APP, options).error);
	}
	assert.ifError(
		assertSameResult('<input bind:value={a} /><p bind:value={b} /><script>let b;</script>', {
			errorMode: 'warn',
			generate: false
		}).error
	);
	assert.ifError(assertSameResult('<Page><textField fontSize={a} /></Page>', { namespace: 'foreign' }).error);
});

test('names an invalid option in the error', () => {
	for (const options of [{ runes: true }, { name: 'a-b' }, { css: 'inline' }, { namespace: 'sgv' }]) {
		assert.throws(() => native.compile('', options), new RegExp(`\`${Object.keys(options)[0]}\``));
	}
});

test('names the same files in maps, and omits a map in the same cases', () => {
	const pickFileFields = (map) => map && { sources: map.sources, sourcesContent: map.sourcesContent, file: map.file };
	for (const options of [
		{},
		{ filename: 'src/App.svelte' },
		{ filename: 'src/App.svelte', outputFilename: 'out/App.js', cssOutputFilename: 'out/App.css' },
		{ filename: 'src/App.svelte', enableSourcemap: { js: false, css: true } },
		{ filename: 'src/App.svelte', enableSourcemap: false },
		{ filename: 'src/App.svelte', enableSourcemap: false, generate: 'ssr' },
		{ filename: 'src/App.svelte', customElement: true }
	]) {
		const [expected, actual] = [official, native].map((compiler) => {
			const { js, css } = compiler.compile(APP, options);
			return [pickFileFields(js.map), pickFileFields(css.map), css.map?.mappings];
		});
		assert.deepEqual(actual, expected, JSON.stringify(options));
	}
});

test("composes maps and element locations with a preprocessor's map", async () => {
	const filename = 'src/App.svelte';
	const original = APP.replace('<script>', '<script>\n\t// one\n\t// two');
	const dropComments = ({ content }) => ({
		code: content.replace('\n\t// one\n\t// two', ''),
		map: {
			version: 3,
			names: [],
			sources: ['App.svelte'],
			mappings: content
				.split('\n')
				.slice(2)
				.map((line, index) => [...line].map((_, column) => [column, 0, index + 2, column]))
		}
	});
	const { code, map } = await native.preprocess(original, { script: dropComments }, { filename });
	assertSameResult(code, { filename, sourcemap: map, enableSourcemap: false });
	const [expected, actual] = [official, native].map((compiler) => {
		const { js, css } = compiler.compile(code, { filename, sourcemap: map });
		return [js, css].map(({ code: output, map: composed }, index) => {
			const lines = output.slice(0, output.indexOf(['onMount(', 'color'][index])).split('\n');
			return originalPositionFor(new TraceMap(composed), { line: lines.length, column: lines.at(-1).length });
		});
	});
	assert.deepEqual(actual, expected);
	assert.equal(actual[0].line, 8);
});

test('returns warnings of the same shape', () => {
	const [expected, actual] = [official, native].map((compiler) =>
		compiler.compile(APP, { filename: 'App.svelte' }).warnings.map((warning) => ({
			...warning,
			message: undefined,
			toString: warning.toString().replace(warning.message, '')
		}))
	);
	assert.ok(expected.length > 1);
	assert.deepEqual(actual, expected);
});

test('returns the result of compile from the asynchronous entry points', async () => {
	const options = { filename: 'App.svelte', cssHash: ({ name }) => `in-${name}` };
	const { js, css, vars } = await native.compileAsync(APP, options);
	const expected = native.compile(APP, options);
	assert.deepEqual({ js, css, vars }, { js: expected.js, css: expected.css, vars: expected.vars });
	const [{ error }] = await native.compileMany([{ source: '{#if a}', filename: 'Open.svelte' }]);
	assert.equal(error.code, 'unclosed-block');
});

test('compiles deep components, and rejects deeper ones with a position', () => {
	const generateNested = (depth, open, content, close) => open.repeat(depth) + content + close.repeat(depth);
	for (const generateSource of [
		(depth) => generateNested(depth, '<div>', '{a}', '</div>'),
		(depth) => generateNested(depth, '{#each a as a}', '{a}', '{/each}'),
		(depth) => `{#if a}${'{:else if b}x'.repeat(depth)}{/if}`,
		(depth) => `<script>let a; $: b = a${' + a'.repeat(depth)}</script>`,
		(depth) => `<style>${generateNested(depth, '@media print {', 'p { top: 0 }', '}')}</style>`,
		(depth) => `<style>p { top: ${generateNested(depth, 'calc(', '0', ')')} }</style>`
	]) {
		for (const target of ['dom', 'ssr']) assert.ok(native.compile(generateSource(2000), { generate: target }).js.code);
		assert.throws(
			() => native.compile(generateSource(50_000)),
			({ code, start }) => code === 'nesting_too_deep' && start.line === 1
		);
	}
});
