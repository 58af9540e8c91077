'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { LIBRARIES, readFixtures, readLibrary } = require('./support/corpus.js');
const { assertParity, loadCompilers } = require('./support/parity.js');
const SYNTAX_CASES = require('./support/syntax-cases.js');

const { official, native } = loadCompilers();

const PARSE_OPTIONS = [{ modern: true }, {}, { modern: true, loose: true }, { loose: true }];

/** Copies a tree without prototypes and `undefined` fields. Unlike JSON, it keeps regular expressions and bigints. */
function toPlainTree(value) {
	if (value === null || typeof value !== 'object' || value instanceof RegExp) return value;
	if (Array.isArray(value)) return value.map(toPlainTree);
	const definedEntries = Object.entries(value).filter(([, field]) => field !== undefined);
	return Object.fromEntries(definedEntries.map(([key, field]) => [key, toPlainTree(field)]));
}

/** Returns the tree, or the code and position of the error. The position of a `js_parse_error` is parser-specific. */
function captureParse(parse) {
	try {
		return { tree: toPlainTree(parse()) };
	} catch (error) {
		if (error.name !== 'CompileError') return { crash: error.message };
		return error.code === 'js_parse_error'
			? { code: error.code }
			: { code: error.code, start: error.start, end: error.end };
	}
}

function assertSameParse(label, parse) {
	const [expected, actual] = [official, native].map((compiler) => captureParse(() => parse(compiler)));
	assert.equal(actual.crash, undefined, label);
	if (!expected.crash) assert.deepEqual({ label, ...actual }, { label, ...expected });
}

const filterComponents = (cases) => cases.filter(({ name }) => name.endsWith('.svelte'));

for (const [group, sources] of Object.entries(SYNTAX_CASES)) {
	test(`parses the edge cases of ${group} as the official compiler does`, () => {
		for (const source of sources) {
			for (const options of PARSE_OPTIONS) assertSameParse(source, (compiler) => compiler.parse(source, options));
		}
	});
}

test('parses the fixtures as the official compiler does', () => {
	for (const { name, source } of filterComponents(readFixtures())) {
		for (const options of PARSE_OPTIONS.slice(0, 2))
			assertSameParse(name, (compiler) => compiler.parse(source, options));
	}
});

for (const name of LIBRARIES) {
	test(`parses ${name} and its styles as the official compiler does`, () => {
		for (const [index, { name: file, source }] of filterComponents(readLibrary(name)).entries()) {
			assertSameParse(file, (compiler) => compiler.parse(source, PARSE_OPTIONS[index % 2]));
			const sheet = /<style[^>]*>([^]*?)<\/style>/.exec(source)?.[1];
			if (sheet) assertSameParse(file, (compiler) => compiler.parseCss(sheet));
		}
	});
}

test('parses every prefix of a component with `loose`', () => {
	const source = `<p class="a {b}" on:click={() => c('é🙂')}>{#each d as { e }, i (e)}{@render f(/* g */ e)}{:else}<H {i} />{/each}</p>`;
	for (let length = 0; length <= source.length; length++) {
		const prefix = source.slice(0, length);
		assertSameParse(prefix, (compiler) => compiler.parse(prefix, { modern: true, loose: true }));
	}
});

test('reports errors in parseCss as the official compiler does', () => {
	for (const sheet of ['', '\uFEFFé {}', 'a {', 'a { b: }', '.1 {}', 'a > {}']) {
		assertSameParse(sheet, (compiler) => compiler.parseCss(sheet));
	}
});

test('returns an `ast` without TypeScript, in the format that `modernAst` selects', () => {
	const source =
		'<script lang="ts">import { type A, b } from "a"; export type C = A; interface D {} ' +
		'class E<T> implements D { declare f: T; private g?: T; h(this: D, i?: T): void {} } let j = b<A>()! as C;</script>{j as C}';
	for (const modernAst of [true, false])
		assertSameParse(source, (compiler) => compiler.compile(source, { modernAst }).ast);
});

test('erases uncommon TypeScript in compile as the official compiler does', () => {
	for (const code of [
		'export declare enum A {}',
		'export default interface A {}',
		'a.b?.<C>()',
		'interface A { a: 1 b: 2 }'
	]) {
		assertParity(`<script lang="ts">${code}</script>`, { generate: 'server' });
	}
});

test('returns a tree at the depth limit without recursion, and rejects a deeper one', () => {
	const generateNested = (depth) => `{${'['.repeat(depth)}${']'.repeat(depth)}}`;
	let depth = 0;
	for (let node = native.parse(generateNested(4900)).html.children[0].expression; node; node = node.elements[0])
		depth++;
	assert.equal(depth, 4900);
	assert.throws(() => native.parse(generateNested(100_000)), { name: 'CompileError', code: 'nesting_too_deep' });
});

test('includes a code frame in an error', () => {
	const frames = [official, native].map((compiler) => {
		try {
			return compiler.parse('<p>\n\t</a>\n</p>');
		} catch (error) {
			return error.frame;
		}
	});
	assert.match(frames[0], /\^/);
	assert.equal(frames[1], frames[0]);
});

test('rejects a `source` that is not a string', () => {
	for (const entry of ['parse', 'parseCss']) {
		assert.throws(() => native[entry](Buffer.from('')), { name: 'TypeError', message: /"source" argument.*Buffer/ });
	}
});

test('delegates print and migrate to the installed Svelte, whose print accepts the native tree', () => {
	const source =
		'<script>\n\t// a\n\texport let b = /c/g;\n</script>\n\n{#if b}<p class="d">{b}</p>{/if}\n<style>p { e: f }</style>';
	const printSource = (compiler) => compiler.print(compiler.parse(source, { modern: true })).code;
	assert.equal(printSource(native), printSource(official));
	assert.equal(native.migrate(source).code, official.migrate(source).code);
});

test('throws in walk, and names its replacement', () => {
	assert.throws(() => native.walk(), /estree-walker/);
});
