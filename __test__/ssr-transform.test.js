// Vite's `moduleRunnerTransform` is the oracle.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { compile, compileModule } = require('svelte-rs');
const { ssrTransform } = require('svelte-rs/ssr');
const { isModuleFile } = require('../lib/async.js');
const { compareResults, formatDifference } = require('../lib/compare.js');
const { LIBRARIES, readLibrary } = require('./support/corpus.js');
const { findPosition, findOriginalPosition } = require('./support/preprocessing.js');
const { root } = require('./support/project.js');

const vite = import('vite');

async function assertSameAsVite(code, name) {
	const expected = await (await vite).moduleRunnerTransform(code, null, 'a.js', code);
	const actual = ssrTransform(code);
	const difference = compareResults(...[expected, actual].map((js) => ({ result: { js, warnings: [] } })));
	assert.ok(!difference, difference && `${name}: ${formatDifference(difference)}`);
	assert.deepEqual([actual.deps, actual.dynamicDeps], [expected.deps, expected.dynamicDeps], name);
}

const IMPORTS = "import d, { a, b as c, 'x y' as e } from 'm'; import * as n from 'n';\n";
const CASES = [
	'a(); a?.(c, ...d); n.f(); new a(e); a`x`; a.b(); typeof a; [a, { a, c, [d]: e, k: n }]',
	'function f(a, { c = d }, ...e) { return [a, c, d, e] }',
	'function f() { a; { var a } } function g() { { let c } return c }',
	'try {} catch ({ a }) { a } a; for (const c of d) c; a: for (;;) break a;',
	'switch (a) { case 1: let a = c; a }',
	'(class a { m() { return a } }); (function c(c) { return c }); (class extends d { a = a; static [c]() {} })',
	'class A extends a {} function f() { class B extends a {} class C extends c {} } export class D extends d {}',
	'function f() { function g() {} function g() {} var $ = 1, $$x } const $state = 1, $ = $state; $y',
	'export const { p, q: [r = a] } = n, s = 1; export function f() {} export { a, n as ns, s as "t u" }',
	"x(); export * from 'o'; export * as all from 'o'; export { default, z as y, 'v w' as v } from 'p'; export {} from 'q'",
	'export default a',
	'export default function () { return a }',
	'export default async function* f() {}',
	'export default class extends a {}',
	'export default class K {}',
	'export default (function f() {})',
	"import('lazy'); import(a, { with: { type: 'json' } }); import(`t`); import.meta.url; function f() { new.target }",
	"const x = 1\nimport 'side'\nimport j from './j.json' with { type: 'json' }\na(j)\nawait c\nd()"
];

test('transforms the edge cases of the syntax as Vite does', async () => {
	for (const code of CASES) await assertSameAsVite(IMPORTS + code, code);
	await assertSameAsVite("#!/usr/bin/env node\n'use strict'\r\nimport { é } from 'é'\r\né('🙂')", 'a shebang and CRLF');
});

for (const name of [...LIBRARIES, 'flowbite-svelte']) {
	test(`transforms the server output and the JavaScript of ${name} as Vite does`, async () => {
		for (const { name: file, source, options } of readLibrary(name)) {
			const { js } = (isModuleFile(file) ? compileModule : compile)(source, { ...options, generate: 'server' });
			await assertSameAsVite(js.code, file);
		}
		const directory = path.join(root, 'node_modules', name, 'dist');
		const scripts = fs.readdirSync(directory, { recursive: true }).filter((file) => file.endsWith('.js'));
		assert.ok(scripts.length > 0);
		for (const file of scripts) await assertSameAsVite(fs.readFileSync(path.join(directory, file), 'utf8'), file);
	});
}

test("produces code that Vite's ModuleRunner runs", async () => {
	const { ModuleRunner } = await import('vite/module-runner');
	const files = {
		'/main.js': `import { count, add, self } from '/count.js'; export * from '/count.js';
			add(); export default [count, self(), (await import('/count.js')).count, typeof import.meta.url];`,
		'/count.js': 'export let count = 0; export const add = () => count++; export function self() { return this }'
	};
	const fetchModule = (id) => ({ ...ssrTransform(files[id]), id, url: id, file: id, invalidate: false });
	const invoke = async ({ data: { name, data } }) => ({ result: name === 'fetchModule' ? fetchModule(data[0]) : [] });
	const runner = new ModuleRunner({ transport: { invoke }, hmr: false, sourcemapInterceptor: false });
	const main = await runner.import('/main.js');
	assert.deepEqual(main.default, [1, undefined, 1, 'string']);
	main.add();
	assert.equal(main.count, 2);
	await runner.close();
});

test('composes its map with the `map` option', () => {
	const source =
		"<script>\n\timport { format } from './format.js';\n\tlet { price } = $props();\n</script>\n{format(price)}";
	const { js } = compile(source, { filename: 'src/A.svelte', generate: 'server' });
	const result = ssrTransform(js.code, { filename: 'src/A.svelte', map: js.map });
	assert.deepEqual(findOriginalPosition(result, 'price'), { source: 'A.svelte', ...findPosition(source, 'price') });
	assert.deepEqual(result.map.sourcesContent, [source]);
});

test('rejects invalid input with its position', () => {
	const expectedError = { name: 'CompileError', code: 'js_parse_error', filename: 'a.js', position: [8, 8] };
	assert.throws(() => ssrTransform('let a = ;', { filename: 'a.js' }), expectedError);
	assert.throws(() => ssrTransform('['.repeat(100_000)), { code: 'nesting_too_deep' });
	assert.throws(() => ssrTransform(), TypeError);
});
