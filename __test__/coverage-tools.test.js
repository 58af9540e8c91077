// The mappings and comments that coverage tools and bundlers read.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const { compile, compileModule } = require('svelte-rs');

const MODES = ['client', 'server'].flatMap((generate) => [false, true].map((dev) => ({ generate, dev })));

/** Returns the original line of each generated line that starts with a closing delimiter and has a mapping. */
function traceClosingLines({ code, map }) {
	const traceMap = new TraceMap(map);
	return code.split('\n').flatMap((text, index) => {
		if (!/^\s*[}`]/.test(text)) return [];
		return originalPositionFor(traceMap, { line: index + 1, column: text.search(/\S/) }).line ?? [];
	});
}

/** Asserts that the code of a component with `script` and `markup` matches `pattern` in each mode. */
function assertCodeMatches(script, pattern, markup = '') {
	for (const mode of MODES) {
		const { js } = compile(`<script lang="ts">${script}</script>${markup}`, { ...mode, experimental: { async: true } });
		assert.match(js.code, pattern);
	}
}

test('maps the closing delimiters of blocks, classes, switches, objects and template literals', () => {
	const source = 'class A {\nm(a) {\nswitch (a) {\ncase 1: return {\nn() {\nreturn `\n`;\n}\n};\n}\n}\n}';
	for (const mode of MODES) assert.deepEqual(traceClosingLines(compileModule(source, mode).js), [7, 8, 9, 10, 11, 12]);
});

test('maps the body of the component function to the instance script', () => {
	for (const mode of MODES) {
		const { js } = compile('<p></p>\n<script>\nlet a;\n</script>', mode);
		assert.deepEqual(traceClosingLines(js), [4]);
	}
});

test('keeps a hint at the position of its removed statement', () => {
	const statements = [
		'import type { A } from "a";',
		'interface A {}',
		'const id = $props.id();',
		'export {};',
		'let { a } = $props();',
		'$effect(() => {});',
		'$inspect(1);'
	];
	for (const hint of ['istanbul ignore file', 'c8 ignore start', 'v8 ignore start', 'node:coverage disable']) {
		for (const statement of statements) {
			assertCodeMatches(`before();\n// ${hint}\n${statement} after();`, RegExp(`before.*${hint}.*after`, 's'));
		}
	}
});

test('keeps a hint inside a removed node', () => {
	assertCodeMatches('$effect(() => { /* v8 ignore file */ run(); });', /v8 ignore file/);
	assertCodeMatches('interface A { /* v8 ignore file */ a: 1 }', /v8 ignore file/);
});

test('drops the other comments of a removed statement', () => {
	const { js } = compile('<script lang="ts">/* @__NO_SIDE_EFFECTS__ */ type A = 1; function run() {}</script>', {});
	assert.doesNotMatch(js.code, /NO_SIDE_EFFECTS/);
});

test('keeps a hint before its moved or rewritten code', () => {
	const hint = '/* v8 ignore next */';
	const cases = [
		[`${hint} export function run() {}`, 'function run'],
		[`${hint} export let a = 1;`, 'let a'],
		[`export let a; ${hint} $: run(a);`, String.raw`(\$: run|\$\.legacy_pre_effect\()`],
		[`let { ${hint} a = 1 } = $props();`, 'a = '],
		[`let a = ${hint} $derived(b ? 1 : 2);`, String.raw`\$\.(tag|derived)\(`],
		[`class A { ${hint} a = $derived(1); }`, '#a = '],
		[`${hint} const a = await b;`, String.raw`async \(\) =>`],
		[`await a; first(); ${hint} second();`, 'void second'],
		[`try {} ${hint} catch {}`, 'catch']
	];
	for (const [script, code] of cases) assertCodeMatches(script, RegExp(String.raw`${RegExp.escape(hint)}\s+${code}`));
});

test('keeps a hint before an event handler that is named in development', () => {
	const { js } = compile('<button onclick={/* v8 ignore next */ () => run()}>a</button>', { dev: true });
	assert.match(js.code, /v8 ignore next \*\/ function click/);
});

test('keeps a bundler comment before a rewritten expression', () => {
	const declarations = 'import { store } from "a"; let { prop } = $props(); let derived = $derived(prop);';
	for (const comment of ['/* @vite-ignore */', '/* webpackIgnore: true */']) {
		for (const argument of ['prop', '$store', 'derived', 'derived = prop', '$state.snapshot(prop)']) {
			for (const callee of ['import', 'new URL']) {
				const call = `${callee}(${comment} ${argument})`;
				const pattern = RegExp(RegExp.escape(`${callee}(${comment}`));
				assertCodeMatches(`${declarations} const load = () => ${call};`, pattern);
				assertCodeMatches(declarations, pattern, `{${call}}`);
			}
		}
	}
});
