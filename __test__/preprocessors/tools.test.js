// `preprocess`, then `compile` with its map, against the official compiler and with real preprocessors.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { mdsvex } = require('mdsvex');
const { sveltePreprocess } = require('svelte-preprocess');
const { readLibrary } = require('../support/corpus.js');
const {
	assertSameCompile,
	assertSamePreprocess,
	findPosition,
	findOriginalPosition
} = require('../support/preprocessing.js');

const palette = path.join(__dirname, 'inputs/_palette.scss');
const compilerOptions = { target: 'esnext', verbatimModuleSyntax: true, sourceMap: true };

const createSveltePreprocess = () =>
	sveltePreprocess({ sourceMap: true, typescript: { tsconfigFile: false, compilerOptions } });

async function loadVitePreprocess() {
	const { vitePreprocess } = await import('@sveltejs/vite-plugin-svelte');
	const { resolveConfig } = await import('vite');
	const style = await resolveConfig({ root: __dirname, configFile: false, dev: { sourcemap: { css: true } } }, 'serve');
	return () => vitePreprocess({ script: true, style });
}

/** Compares both steps on a file of inputs/. Each word of `needles.js` must map to its first occurrence in that file. */
async function assertSameSteps(t, name, createGroups, needles) {
	const filename = path.join(__dirname, 'inputs', name);
	const source = fs.readFileSync(filename, 'utf8');
	const processed = await assertSamePreprocess(source, createGroups, { filename });
	await t.test('compiles with its map', () => {
		const { js } = assertSameCompile(processed, { filename }, needles);
		for (const word of needles.js)
			assert.deepEqual(findOriginalPosition(js, word), { source: name, ...findPosition(source, word) });
	});
	return processed;
}

const CARD_NEEDLES = { js: ['doubled', 'describe'], css: ['.card', 'color', 'h2'] };

test('runs svelte-preprocess with TypeScript and Sass', async (t) => {
	const processed = await assertSameSteps(t, 'Card.svelte', createSveltePreprocess, CARD_NEEDLES);
	assert.deepEqual(processed.dependencies, [palette]);
	assert.match(findOriginalPosition(processed, 'border-radius').source, /_palette\.scss$/);
});

test('runs vitePreprocess with TypeScript and Sass', async (t) => {
	const processed = await assertSameSteps(t, 'Card.svelte', await loadVitePreprocess(), CARD_NEEDLES);
	assert.deepEqual(processed.dependencies.map(path.normalize), [palette]);
	assert.match(findOriginalPosition(processed, 'border-radius').source, /_palette\.scss$/);
});

test('runs mdsvex, alone and before svelte-preprocess', async (t) => {
	for (const createGroups of [() => mdsvex(), () => [mdsvex(), createSveltePreprocess()]]) {
		const { code } = await assertSameSteps(t, 'Post.svx', createGroups, { js: [], css: ['h1'] });
		assert.match(code, /<h1>Hello/);
	}
});

test('runs each tool on a library', async () => {
	const components = readLibrary('svelte-multiselect').filter(({ name }) => name.endsWith('.svelte'));
	for (const createGroups of [createSveltePreprocess, await loadVitePreprocess()]) {
		for (const { source, options } of components) await assertSamePreprocess(source, createGroups, options);
	}
});
