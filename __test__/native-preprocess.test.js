'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const official = require('svelte/compiler');
const { nativePreprocess, preprocess } = require('svelte-rs');
const { compareResults, formatDifference, captureResult } = require('../lib/compare.js');
const { readLibrary } = require('./support/corpus.js');
const { assertSamePreprocess, findPosition, findOriginalPosition } = require('./support/preprocessing.js');

const filename = 'src/App.svelte';
const OLD_BROWSERS = { targets: { chrome: 90, safari: 14 }, minify: true };

const runPreprocess = (source, options) => preprocess(source, nativePreprocess(options), { filename });
const getTagContent = ({ code }) => code.slice(code.indexOf('>') + 1, code.lastIndexOf('</'));
const lowerScript = async (code) => getTagContent(await runPreprocess(`<script lang="ts">${code}</script>`));
const lowerStyle = async (code, style = OLD_BROWSERS) =>
	getTagContent(await runPreprocess(`<style>${code}</style>`, { style }));

test('lowers enums, namespaces and parameter properties', async () => {
	const code = await lowerScript(`
		enum Size { Small = 1, Large = Small << 2, Huge }
		const enum Tone { Dark = 'dark' }
		namespace Shapes { export const unit: number = Size.Large; }
		class Box<T> { constructor(public width: T, private readonly tone = Tone.Dark) {} }
		const result = [Size[5], Shapes.unit, { ...new Box(3) }] satisfies unknown[];`);
	assert.deepEqual(new Function(`${code}; return result`)(), ['Huge', 4, { width: 3, tone: 'dark' }]);
});

test('keeps imports and exports that only the template references', async () => {
	const code = await lowerScript(
		`import A from 'a'; import { b, type C } from 'b'; import type D from 'd'; export { snippet };`
	);
	assert.equal(code, 'import A from "a";\nimport { b } from "b";\nexport { snippet };\n');
	assert.equal(await lowerScript(`import type D from 'd'; export let d: D; $: e = $d;`), 'export let d;\n$: e = $d;\n');
	assert.equal(await lowerScript(`import type D from 'd';`), '');
});

test('keeps the comments that tools act on', async () => {
	const comments = [
		'/*! licence */',
		'// svelte-ignore state_referenced_locally',
		'/* @__PURE__ */',
		'/* @vite-ignore */'
	];
	const code = await lowerScript(
		`${comments[0]}\nlet z;\n${comments[1]}\nconst a: A = ${comments[2]} f(); import(${comments[3]} a);`
	);
	for (const comment of comments) assert.ok(code.includes(comment), `${comment} is not in ${code}`);
});

test('keeps the comments of nodes that are replaced or removed', async () => {
	const hint = '/* istanbul ignore next */';
	const ignore = '// svelte-ignore state_referenced_locally\n';
	const followingCode = {
		[`${hint} enum A { B }`]: 'var A',
		[`enum A { ${hint} B = f() }`]: 'A[A["B"]',
		[`${hint} namespace A { f() }`]: '(function(',
		[`namespace A { ${hint} export function f() {} }`]: 'function f',
		[`f([${ignore}a as A])`]: 'a',
		[`const b =\n${ignore}a!;`]: 'a',
		'import(/* @vite-ignore */ a as string)': 'a',
		'import(/* webpackChunkName: "b" */ <string>a)': 'a',
		'/* v8 ignore start */ interface A {} f()': 'f()',
		'class A { /* c8 ignore stop */ declare a: A; b() {} }': 'b()',
		'f(); /* c8 ignore stop */ type A = 1': ''
	};
	for (const [source, expected] of Object.entries(followingCode)) {
		const [comment] = /\/\*.*?\*\/|\/\/.*/.exec(source);
		const code = await lowerScript(source);
		assert.ok(code.split(comment)[1]?.trimStart().startsWith(expected), `${source} became ${code}`);
	}
	assert.equal(await lowerScript(`${ignore}type A = 1; f();`), 'f();\n');
});

test('evaluates enums and namespaces as tsc does', async () => {
	const results = {
		'const a = "x"; enum result { A = a, B = A }': { A: 'x', B: 'x' },
		'namespace N.M { export enum E { A = "x" } } enum result { A = N.M.E.A }': { A: 'x' },
		'const a = 1; enum result { A = a, B }': { A: 1, B: 2, 1: 'A', 2: 'B' },
		'enum result { A = 1 } enum result { B = A + 1 }': { A: 1, B: 2, 1: 'A', 2: 'B' },
		'const result = [E.A, F.A]; const enum E { A = 1 } declare const enum F { A = "x" }': [1, 'x'],
		'const enum result { A = "x" }': { A: 'x' },
		'namespace result { export const a = 1 } namespace result { const a = 2; export const b = a + result.a }': {
			a: 1,
			b: 3
		}
	};
	for (const [source, expected] of Object.entries(results))
		assert.deepEqual(new Function(`${await lowerScript(source)}; return result`)(), expected, source);
	const { code } = await runPreprocess('<script module lang="ts">export enum A { B }</script>');
	assert.match(code, /export let A/);
});

test('rejects TypeScript that would not behave as with tsc', async () => {
	const messages = {
		'namespace N { export const a = 1 } namespace N { f(§a) }': /Write `N.a`/,
		'const a = 0; namespace N.M { f(() => §a) } namespace N.M { export function a() {} }': /Write `M.a`/,
		'namespace N { export enum E { A } } namespace N { export enum E { B = §A + 1 } }': /Write `E.A`/,
		'namespace N { export declare const a: 1; f(§a) }': /ambient export/,
		'declare namespace N { const a: 1 } namespace §N { f() }': /declare namespace N/,
		'§export enum E { A }': /`export enum E`.*<script module>/,
		'§export namespace N { f() }': /`export namespace N`/,
		'§import a = require("a")': /ES module/,
		'§export = 1': /ES module/
	};
	for (const [markedSource, message] of Object.entries(messages)) {
		const error = await lowerScript(markedSource.replace('§', '')).then(assert.fail, (error) => error);
		assert.match(error.message, message);
		assert.equal(error.code, 'typescript_invalid_feature');
		assert.equal(error.start.column, '<script lang="ts">'.length + markedSource.indexOf('§'), markedSource);
	}
});

test('rejects output that grows exponentially', async () => {
	const generateEnum = (double) => Array.from({ length: 40 }, (_, index) => `A${index + 1} = ${double(`A${index}`)}`);
	for (const double of [(name) => `${name} + ${name}`, (name) => `\`\${E.${name}}\${E['${name}']}\``])
		await assert.rejects(lowerScript(`enum E { A0 = 'a', ${generateEnum(double)} }`), { code: 'output_too_large' });
	const css = `${'a,b{'.repeat(40)}top:0${'}'.repeat(40)}`;
	await assert.rejects(lowerStyle(css), { code: 'output_too_large' });
	assert.equal(await lowerStyle(css, { minify: true }), css);
});

test('leaves other languages unchanged, and styles unless `style` is set', async () => {
	const source = '<script>let  a</script><script lang="coffee">a = 1</script><style lang="scss">$a: 1;</style>';
	assert.equal((await runPreprocess(source, { style: true })).code, source);
	const supportedSource = '<script lang="ts">let  a</script><style>a  {  }</style>';
	assert.equal((await runPreprocess(supportedSource, { script: false })).code, supportedSource);
});

test('preserves the compiled output of a TypeScript library', async () => {
	const components = readLibrary('bits-ui').filter(({ name }, index) => name.endsWith('.svelte') && index % 5 === 0);
	for (const { name, source, options } of components) {
		const { code } = await preprocess(source, nativePreprocess(), options);
		const difference = compareResults(
			...[source, code].map((text) =>
				captureResult(() => official.compile(text, { ...options, warningFilter: () => false }))
			)
		);
		assert.ok(!difference, difference && `${name}: ${formatDifference(difference)}`);
	}
});

test('lowers, prefixes and minifies CSS according to the options', async () => {
	const css = '.a { user-select: none; & .b { inset: 0 } }';
	const lowered = '.a{-webkit-user-select:none;user-select:none}.a .b{top:0;bottom:0;left:0;right:0;inset:0}';
	for (const targets of [{ safari: 13 }, { safari: '13.1' }, { safari: 13 << 16 }]) {
		assert.equal(await lowerStyle(css, { targets, minify: true }), lowered);
	}
	assert.equal(await lowerStyle(css, { minify: true }), '.a{user-select:none;& .b{inset:0}}');
	assert.equal(await lowerStyle(css, true), css);
	assert.match(await lowerStyle(css, { targets: { chrome: 130 } }), /\t& \.b \{\n\t\tinset: 0;\n/);
});

test('keeps each declaration and rule as it is written', async () => {
	const sheets = [
		'a{backdrop-filter:blur(4px);-webkit-backdrop-filter:blur(4px)}',
		'a{scale:1.5;transform:skew(5deg);height:100vh;height:100dvh;width:33.3333333%}',
		'a{animation:b 1s;animation-timeline:view()}a{top:0}a{top:0}',
		'a{color:light-dark(#123456,#abcdef);color-scheme:light dark;margin-block-start:1px}',
		'a{color:red;color:oklch(60% 0.1 20);--b: ;--c:  d ,  e;inset:10}',
		'@media (min-width:600px){a::details-content::before{content:"<\\/style>  ,"}}',
		'/*! licence */a[href^="/"] :is(:global(html *)){top:0}',
		'@keyframes -global-spin{to{opacity:0}}@media print{:global{@keyframes b{to{top:0}}}}'
	];
	for (const css of sheets) assert.equal(await lowerStyle(css), css);
});

test('inserts fallbacks before the declaration', async () => {
	assert.match(await lowerStyle('a{color:oklch(60% 0.1 20)}'), /^a\{color:#\w+;(.*;)?color:oklch\(60% 0\.1 20\)\}$/);
	assert.equal(
		await lowerStyle(':global{a{backdrop-filter:blur(1.23456789px)!important}}'),
		':global{a{-webkit-backdrop-filter:blur(1.23456789px)!important;backdrop-filter:blur(1.23456789px)!important}}'
	);
});

test('flattens a rule only if the result is equivalent', async () => {
	const flattened = {
		'.a{top:0;>b{top:1px}top:2px}': '.a{top:0}.a>b{top:1px}.a{top:2px}',
		'.a,.b{&:hover,c{top:0}}': '.a:hover,.a c,.b:hover,.b c{top:0}',
		'.a{:global(.b) &{top:0}:global(.c){top:0}}': ':global(.b) .a{top:0}.a :global(.c){top:0}',
		'a::after,#b{@media print{top:0}}': '@media print{a::after,#b{top:0}}'
	};
	for (const [css, expected] of Object.entries(flattened)) assert.equal(await lowerStyle(css), expected);
	const nested = ['a,#b{c{top:0}}', 'a{& + &{top:0}}', 'a b{c &{top:0}}', 'a::after{b{top:0}}', ':where(a){b{top:0}}'];
	nested.push('a{:global(b){c{top:0}}}', 'a :global{b{top:0}}', 'a{:global(&.b){top:0}}', '@scope (a){b{c{top:0}}}');
	for (const css of nested) assert.equal(await lowerStyle(css), css);
});

test('lowers media ranges exactly', async () => {
	const lowered = {
		'(width >= 767.9999px)': '@media (min-width: 767.9999px){a{top:0}}',
		'print, (2em > height)': '@media print, not all and (min-height: 2em){a{top:0}}',
		'screen and (1px <= width < 2px)':
			'@media screen and (min-width: 1px){@media not all and (min-width: 2px){a{top:0}}}',
		'not (width < 1px)': '@media not (width < 1px){a{top:0}}'
	};
	for (const [query, expected] of Object.entries(lowered))
		assert.equal(await lowerStyle(`@media ${query}{a{top:0}}`), expected);
});

test('leaves text that only resembles an element unchanged', async () => {
	const sources = [
		'{@html `<style>${css}</style>`}',
		"{@html '<style>a { top: 0 }</style>'}",
		"{@html '<style>' + css + '</style>'}",
		'{@html `${/[}/]/.test("}") ? `}` : 1 /* } */}<style>a { top: 0 }</style>`}',
		'<iframe title="a" srcdoc="<style>@import \'a\' ;</style>"></iframe>',
		'<textarea><style>@import "a" ;</style></textarea>',
		'{@html \'<script lang="ts">let a:  A</script>\'}',
		'<svelte:head><style>{ not css</style></svelte:head>'
	];
	for (const source of sources) {
		const { code } = await runPreprocess(`{#if a}it's{/if}${source}<style>b { top: 0 }</style>`, {
			style: OLD_BROWSERS
		});
		assert.equal(code, `{#if a}it's{/if}${source}<style>b{top:0}</style>`);
	}
});

const COMPONENT = `<p>🙂</p> <script lang="ts">type A = 1; const first: A = 1;
	enum Kind { One }
	const text: string = 'é🙂', second = first;
</script>
<style>
	p::after { content: 'é🙂' }
	.last { top: 0 }
</style>`;

test('maps the output to the component', async () => {
	for (const source of [COMPONENT, COMPONENT.replaceAll('\n', '\r\n')]) {
		const processed = await assertSamePreprocess(source, () => nativePreprocess({ style: OLD_BROWSERS }));
		for (const word of ['first', 'second', '.last']) {
			assert.deepEqual(findOriginalPosition(processed, word), { source: 'App.svelte', ...findPosition(source, word) });
		}
	}
});

test('reports the position of an error in the component', async () => {
	const invalidCases = [
		['js_parse_error', COMPONENT.replace('second =', 'second = %'), '%'],
		['js_parse_error', COMPONENT.replace('type A =', 'type A = %'), '%'],
		['css_parse_error', COMPONENT.replace('\n\t.last', ' .last..'), '. {']
	];
	for (const [code, source, needle] of invalidCases) {
		for (const byteOrderMark of ['', '\uFEFF']) {
			const error = await runPreprocess(byteOrderMark + source, { style: true }).then(assert.fail, (error) => error);
			assert.deepEqual([error.name, error.code, error.filename], ['CompileError', code, filename]);
			assert.deepEqual(error.start, { ...findPosition(source, needle), character: source.indexOf(needle) });
			assert.ok(error.frame.includes(needle), error.frame);
		}
	}
});

test('returns a result or an error for deep nesting', async () => {
	const generateNested = (open, close, depth) => open.repeat(depth) + close.repeat(depth);
	assert.match(await lowerScript(generateNested('[', ']', 30_000)), /^\[\[\[/);
	assert.match(await lowerStyle(`${'a{'.repeat(100)}top:0${'}'.repeat(100)}`), /^a a a/);
	await assert.rejects(lowerScript(generateNested('[', ']', 200_000)), { code: 'nesting_too_deep' });
	await assert.rejects(lowerStyle(generateNested('a{', '}', 200_000)), { code: 'nesting_too_deep' });
});

test('names an invalid option', () => {
	const assertRejected = (options, message) =>
		assert.throws(() => nativePreprocess(options), { name: 'TypeError', message });
	assertRejected({ styles: true }, /cannot have `styles`/);
	assertRejected({ script: 'ts' }, /`script` must be true or false, not "ts"/);
	assertRejected({ style: { targets: '>1%' } }, /`style.targets` must be an object/);
	assertRejected({ style: { targets: { ios: 15 } } }, /`ios`.*ios_saf/);
	assertRejected({ style: { targets: { safari: 'last' } } }, /`style.targets.safari` must be a version/);
});
