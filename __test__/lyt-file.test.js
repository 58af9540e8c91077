// Tests `.lyt` files through the API and the command line.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const { compileSFC, generateTypeDeclarations, parseSFC, scopeCSS } = require('../lib/lyt/index.js');
const { toMarkup } = require('./support/lyt.js');
const { Project, root, assertSuccess } = require('./support/project.js');

const toDataUrl = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

const RUNTIME = toDataUrl(`
	export const h = (tag, props, children) => ({ tag, props, children });
	export const renderList = (list, render) => list.map(render);
	export { h as createBlock, h as enterBlock };`);

const importComponent = (descriptor) => import(toDataUrl(compileSFC(descriptor, { runtimeModule: RUNTIME }).code));
const compileFile = (source, filename = 'A.lyt') => compileSFC(parseSFC(source, filename));

const FILE = `<!-- 🙂 <style> -->
<template><p title="</template>"><template if="a">{{ a }}</template><b>c</b></p></template>
<script>export default { name: '<template>' }</script>
<style scoped>p { color: red }</style>
<style media="print">b { color: blue }</style>
`;

test('returns the blocks of a file from parseSFC', () => {
	const createBlock = (type, content, attrs = {}) => {
		const start = FILE.indexOf(content);
		return { type, content, attrs, start, end: start + content.length };
	};
	assert.deepEqual(parseSFC(FILE, 'A.lyt'), {
		filename: 'A.lyt',
		source: FILE,
		template: createBlock('template', '<p title="</template>"><template if="a">{{ a }}</template><b>c</b></p>'),
		script: createBlock('script', "export default { name: '<template>' }"),
		styles: [
			{ ...createBlock('style', 'p { color: red }', { scoped: '' }), scoped: true },
			{ ...createBlock('style', 'b { color: blue }', { media: 'print' }), scoped: false }
		]
	});
});

test('adds the scope id to hoisted and other elements, and only to scoped styles', async () => {
	const { code, styles, scopedId: id, styleMap } = compileFile(FILE);
	assert.match(id, /^data-v-[\da-f]{8}$/);
	assert.deepEqual(styles, [`p[${id}] { color: red }`, 'b { color: blue }']);
	assert.equal(originalPositionFor(new TraceMap(styleMap), { line: 2, column: 0 }).line, 5);
	assert.match(code, /^import { h, enterBlock, createBlock } from '@lytjs\/core';$[^]+^const _hoisted_1 = /m);
	const { default: component } = await importComponent(parseSFC(FILE, 'A.lyt'));
	assert.equal(toMarkup(component.render({ a: 1 })), `<p title="</template>" ${id}="">1<b ${id}="">c</b></p>`);

	assert.equal(compileFile(`\uFEFF${FILE.replaceAll('\n', '\r\n')}`).code, code);
	assert.notEqual(compileFile(FILE, 'B.lyt').scopedId, id);
	assert.doesNotMatch(compileFile(FILE.replace(' scoped', '')).code, /data-v/);
	assert.equal(compileFile('').code, 'const _options = {};\nexport default _options;\n');
});

test('preserves a script that uses the names of generated variables', async () => {
	const module = await importComponent(
		parseSFC(`<template><Up each="h in list" :text="h"/><Other/><b>s</b></template>
		<script lang="ts">
			import { sep as h } from 'node:path/posix'
			export const renderList: string = 'export default {}', _hoisted_1 = 1, _options = 2
			const Up = ({ text }) => text.toUpperCase()
			export default { components: { Other: () => late }, all: [h, _hoisted_1, _options] }
			const late = 'late'
		</script>`)
	);
	assert.deepEqual([module.renderList, module.default.all], ['export default {}', ['/', 1, 2]]);
	assert.equal(toMarkup(module.default.render({ list: ['a', 'b'] })), 'ABlate<b>s</b>');
});

test('compiles a descriptor that was changed after parsing', async () => {
	const descriptor = parseSFC(FILE);
	descriptor.template.content = '<i>{{ b }}</i>';
	descriptor.styles = [{ content: 'i {}', scoped: false }];
	assert.deepEqual(compileSFC(descriptor).styles, ['i {}']);
	assert.equal(toMarkup((await importComponent(descriptor)).default.render({ b: 2 })), '<i>2</i>');
});

test('reports errors and mappings with the line numbers of the file', () => {
	for (const [text, code] of [
		['<template><p></template>', 'element_unclosed'],
		['<template>{{ a b }}</template>', 'js_parse_error'],
		['<script>let let</script>', 'js_parse_error'],
		['<script>let a; export { a as default }</script>', 'default_export_invalid'],
		['<script></script><script></script>', 'block_duplicate'],
		['<script>', 'element_unclosed'],
		['<style scoped>. {}</style>', 'css_expected_identifier'],
		['<style lang="scss"></style>', 'block_unsupported'],
		['<p></p>', 'block_invalid']
	]) {
		const isExpectedError = (error) => error.code === code && error.start.line === 3 && error.filename === 'A.lyt';
		assert.throws(() => compileFile(`<style>\n</style>\n${text}`), isExpectedError, text);
	}
	const { code, map } = compileFile(FILE);
	const lines = code.split('\n');
	for (const [text, expected] of Object.entries({ '_ctx.a': 2, 'name:': 3 })) {
		const line = lines.findIndex((candidate) => candidate.includes(text));
		assert.equal(
			originalPositionFor(new TraceMap(map), { line: line + 1, column: lines[line].indexOf(text) }).line,
			expected
		);
	}
});

test('adds the attribute only to selectors in scopeCSS', () => {
	for (const markedCss of [
		'a > b.c^, *^ , [d="{,"]^ { content: "e {" } /* f {} */',
		'a^:hover::before, ^::selection, a ^:not(b, c) {}',
		'@import "a"; @media (min-width: 1px) { @supports (a: b) { c^ { d: e } } }',
		'@keyframes a { from { b: c } 50.5% { b: d } } @-webkit-keyframes a { to { b: c } } @font-face { a: b }',
		'a^ { b: c; &:hover { b: c } > d^ { b: c } }'
	]) {
		assert.equal(scopeCSS(markedCss.replaceAll('^', ''), 'data-v-1'), markedCss.replaceAll('^', '[data-v-1]'));
	}
	assert.equal(
		scopeCSS('a :deep(b) c, a:deep(b), :deep(b, c), :global(body) {}', '1'),
		'a[data-v-1] b c, a[data-v-1] b, [data-v-1] :is(b, c), body {}'
	);
	assert.throws(() => scopeCSS('a {}', 'b]'), TypeError);
	assert.throws(() => scopeCSS('a {} </style> b {}', 'c'), { position: [5, 5] });
	assert.throws(() => scopeCSS('a{'.repeat(100_000), 'b'), { code: 'nesting_too_deep' });
});

test('generates declarations with which TypeScript checks props and events', (t) => {
	const source = `<script>
		export const limit = 3
		export default define({
			props: { title: { type: String, required: true }, "it's": [Number, Function], any: null },
			emits: ['save']
		})</script>`;
	assert.equal(generateTypeDeclarations(source), generateTypeDeclarations(parseSFC(source)));
	const project = new Project(t).writeFiles({
		'A.lyt.d.ts': generateTypeDeclarations(source),
		'B.lyt.d.ts': generateTypeDeclarations("<script>export default { props: ['a', ...more] }</script>"),
		'use.ts': `
			import A, { limit, type ComponentProps } from './A.lyt';
			import B from './B.lyt';
			const props: ComponentProps = { title: 'a', "it's": limit };
			new A().$emit('save', new B().$props.other);
			// @ts-expect-error
			const untitled: ComponentProps = {};
			// @ts-expect-error
			props["it's"] = 'text';
			// @ts-expect-error
			new A().$emit('other');`
	});
	assertSuccess(
		project.runNode([path.join(root, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', 'use.ts'])
	);
});

test('accepts .lyt files in build and check, and not in the other commands', (t) => {
	const project = new Project(t).linkPackages().writeFiles({ 'src/A.lyt': FILE, 'src/B.svelte': '<p></p>' });
	const runCli = (...args) => project.runNode([path.join(root, 'lib/cli/main.js'), ...args]);
	assert.match(
		assertSuccess(runCli('build', 'src', '-o', 'out', '--runtime-module', 'mine')).stdout,
		/Compiled 2 files/
	);
	assert.match(project.readFile('out/A.lyt.js'), /^import {.+} from 'mine';/);
	assert.match(project.readFile('out/A.lyt.css'), /^p\[data-v-\w+\] { color: red }\nb { color: blue }/);
	assert.deepEqual(JSON.parse(project.readFile('out/A.lyt.js.map')).sources, ['../src/A.lyt']);

	project.writeFiles({ 'src/C.lyt': '<template>\n<p else/></template>' });
	const { status, stdout } = runCli('check', 'src');
	assert.equal(status, 1);
	assert.match(stdout, /C\.lyt:2:4: error else_misplaced/);
	assert.match(assertSuccess(runCli('verify', 'src')).stdout, /^1 of 1 file/);
	for (const command of ['verify', 'render']) assert.match(runCli(command, 'src/A.lyt').stderr, /is a Lyt file/);
});
