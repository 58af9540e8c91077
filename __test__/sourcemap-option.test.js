// The `sourcemap` option of `compile`.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const native = require('svelte-rs');
const { assertSameCompile, findPosition, findOriginalPosition } = require('./support/preprocessing.js');

const filename = 'src/lib/App.svelte';
const SOURCE = `<script lang="ts">
	interface Props {
		title: string;
	}
	enum Step { One = 1 }
	const initial: number = Step.One;
</script>

<h1>{format(initial)}</h1>

<style>
	/* Dropped. */
	h1 { color: red }
</style>`;
const NEEDLES = { js: ['initial', 'format'], css: ['h1'] };

const preprocessSource = () =>
	native.preprocess(SOURCE, native.nativePreprocess({ style: { minify: true } }), { filename });

test('maps JavaScript and CSS to the input of the preprocessor', async () => {
	for (const generate of ['client', 'server']) {
		const result = assertSameCompile(await preprocessSource(), { filename, generate }, NEEDLES);
		assert.deepEqual(findOriginalPosition(result.js, 'initial'), {
			source: 'App.svelte',
			...findPosition(SOURCE, 'initial')
		});
		assert.deepEqual(findOriginalPosition(result.css, 'h1'), { source: 'App.svelte', ...findPosition(SOURCE, 'h1 {') });
		assert.deepEqual(JSON.parse(atob(result.js.map.toUrl().split(',')[1])), JSON.parse(result.js.map.toString()));
	}
});

test('composes the inline map of injected CSS', async () => {
	const { code, map } = await preprocessSource();
	const { js } = native.compile(code, { filename, sourcemap: map, dev: true, css: 'injected' });
	const inline = JSON.parse(atob(js.code.match(/base64,([\w+/=]+)/)[1]));
	const { css } = native.compile(code, { filename, sourcemap: map, dev: true });
	assert.deepEqual(inline, JSON.parse(css.map.toString()));
});

test('names sources as the official compiler does', async () => {
	const { code, map } = await preprocessSource();
	const outputs = [
		{},
		{ outputFilename: 'dist/a.js', cssOutputFilename: 'src/css/a.css' },
		{ outputFilename: 'src/lib/a.js' }
	];
	for (const sources of [['App.svelte'], [''], [null], ['../other/./Page.md']]) {
		for (const names of [...outputs, { filename: 'C:\\app\\App.svelte' }, { filename: undefined }]) {
			assertSameCompile({ code, map: { ...map, sources } }, { filename, ...names }, NEEDLES);
		}
	}
});

test('accepts a map as an instance, a plain object or JSON, on any thread', async () => {
	const { code, map } = await preprocessSource();
	const expected = native.compile(code, { filename, sourcemap: map }).js.map;
	for (const sourcemap of [Object.freeze({ ...map }), map.toString()]) {
		assert.deepEqual(native.compile(code, { filename, sourcemap }).js.map, expected);
		assert.deepEqual((await native.compileAsync(code, { filename, sourcemap })).js.map, expected);
	}
});

test('rejects a value that is not a map', () => {
	assert.throws(() => native.compile('', { sourcemap: true }), /`sourcemap` option must have "mappings"/);
	assert.throws(() => native.compile('', { sourcemap: 'App.js.map' }), /`sourcemap` option is not JSON/);
});
