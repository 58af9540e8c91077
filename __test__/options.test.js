'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { inspect } = require('node:util');
const official = require('svelte/compiler');
const { compile, compileModule, createCompiler } = require('svelte-rs');
const { assertParity } = require('./support/parity.js');

const STYLED_SOURCE =
	'<script>export let n = 1;</script>\n<!-- note -->\n<a href="/">  {n}  </a>\n<style>a { color: red }</style>';
const getWarningCodes = ({ warnings }) => warnings.map(({ code }) => code);

// First, because any later use of these options would consume their warnings.
test('warns about each deprecated option once in a process', () => {
	const options = {
		hydratable: true,
		enableSourcemap: true,
		loopGuardTimeout: 1,
		compatibility: { componentApi: 5 },
		immutable: false,
		accessors: false,
		generate: 'dom'
	};
	const expected = getWarningCodes(official.compile('', options));
	assert.equal(expected.length, 7);
	assert.deepEqual(getWarningCodes(compile('', options)), expected);
	assert.deepEqual(getWarningCodes(compile('', options)), []);
});

const VALID_OPTIONS = [
	{},
	{ generate: 'ssr' },
	{ generate: false },
	{ dev: true, filename: path.resolve('src/In Cwd.svelte') },
	{ dev: true, filename: 'C:\\app\\src\\index.svelte', rootDir: 'C:\\app' },
	{ dev: true, filename: '(unknown)' },
	{ css: 'injected' },
	{ css: () => 'injected' },
	{ customElement: true },
	{ accessors: true },
	{ immutable: true },
	{ compatibility: { componentApi: 4 } },
	{ discloseVersion: false, name: 'Named', hmr: true },
	{ namespace: 'svg' },
	{ namespace: 'mathml' },
	{ fragments: 'tree' },
	{ preserveComments: true },
	{ preserveWhitespace: true },
	{ runes: true },
	{ runes: () => false },
	{ runes: null, dev: undefined, format: undefined },
	{ experimental: { async: true } },
	{ experimental: { customRenderer: true } },
	{ experimental: { customRenderer: 'my-renderer' } },
	{ experimental: { customRenderer: () => null } },
	{
		cssHash: ({ hash, css, name, filename }) => `é${hash(css)}-${name}-${hash(filename)}`,
		filename: '/a/B.svelte',
		rootDir: '/a'
	}
];

for (const options of VALID_OPTIONS) {
	test(`compiles with ${inspect(options, { breakLength: Infinity })}`, () => void assertParity(STYLED_SOURCE, options));
}

const INVALID_OPTIONS = {
	options_unrecognised: [{ devv: true }, { devv: undefined }, { experimental: { sync: true } }, { dev: 1, devv: 1 }],
	options_removed: [
		{ legacy: {} },
		{ format: 'esm' },
		{ tag: 'a-b' },
		{ sveltePath: '' },
		{ errorMode: 'warn' },
		{ varsReport: false }
	],
	options_invalid_value: [
		{ format: 'esm', dev: 'true' },
		{ rootDir: null },
		{ generate: true },
		{ css: true },
		{ css: () => 'none' },
		{ customElement: 1 },
		{ namespace: 'foreign' },
		{ name: 1 },
		{ modernAst: 'yes' },
		{ warningFilter: [] },
		{ compatibility: { componentApi: 3 } },
		{ experimental: [] },
		{ experimental: null },
		{ experimental: { customRenderer: false } },
		{ experimental: { customRenderer: './renderer.js' } },
		{ experimental: { customRenderer: () => {} } },
		{ cssHash: 'a' },
		{ cssHash: () => '1st' },
		{ cssHash: () => 'a b' },
		{ cssHash: () => {} }
	]
};

for (const [code, list] of Object.entries(INVALID_OPTIONS)) {
	test(`rejects options with ${code}`, () => {
		for (const options of list) {
			const [, { error }] = assertParity(STYLED_SOURCE, { filename: '/app/A.svelte', rootDir: '/app', ...options });
			assert.equal(error?.code, code, inspect(options));
			assert.ok(error.message.includes(Object.keys(options).at(-1)), error.message);
		}
	});
}

test('rejects a filename or options of the wrong type', () => {
	assert.throws(() => compile('', { filename: 1 }), {
		code: 'options_invalid_value',
		message: /`filename` must be a string/
	});
	assert.throws(() => compile('', 'App.svelte'), {
		code: 'options_invalid_value',
		message: /`options` must be an object/
	});
});

test('accepts a call without options', () => {
	assert.equal(compile('<p>hi</p>').js.code, compile('<p>hi</p>', {}).js.code);
	assert.equal(compileModule('let a = $state(1)').js.code, compileModule('let a = $state(1)', {}).js.code);
});

test('ignores component options for a module, and rejects unknown ones', () => {
	const [, { result }] = assertParity('let a = $state(1)', { css: 'none', format: 'esm', dev: true }, 'compileModule');
	assert.ok(result);
	assert.throws(() => compileModule('', { devv: true }), { code: 'options_unrecognised' });
});

test('passes the filename to per-file option functions', () => {
	const receivedArguments = [];
	const createSpy = (value) => (file) => {
		receivedArguments.push(file);
		return value;
	};
	const experimental = { customRenderer: createSpy(null) };
	compile('', {
		filename: 'a\\B.svelte',
		css: createSpy('external'),
		runes: createSpy(true),
		customElement: createSpy(false),
		experimental
	});
	assert.deepEqual(receivedArguments, Array(4).fill({ filename: 'a\\B.svelte' }));
});

test('filters warnings with warningFilter', () => {
	const source = '<img src="a"><style>b { color: red }</style>';
	assert.deepEqual(getWarningCodes(compile(source)), ['a11y_missing_attribute', 'css_unused_selector']);
	assert.deepEqual(getWarningCodes(compile(source, { warningFilter: ({ start }) => start.character > 0 })), [
		'css_unused_selector'
	]);
});

test('rethrows the exception of a callback unchanged, and compiles correctly afterwards', () => {
	const expectedCode = compile(STYLED_SOURCE).js.code;
	for (const thrown of [new RangeError('from the callback'), { plain: true }, 'text', undefined]) {
		for (const option of ['cssHash', 'css', 'warningFilter']) {
			const options = {
				[option]: () => {
					throw thrown;
				}
			};
			assert.throws(
				() => compile(`<img src="a">${STYLED_SOURCE}`, options),
				(caught) => caught === thrown
			);
		}
	}
	assert.equal(compile(STYLED_SOURCE).js.code, expectedCode);
});

test('allows a callback to compile', () => {
	let inner;
	const cssHash = () => {
		inner = compile(`<hr>${STYLED_SOURCE}`);
		return 'outer';
	};
	assert.equal(compile(STYLED_SOURCE, { cssHash }).js.code, compile(STYLED_SOURCE, { cssHash: () => 'outer' }).js.code);
	assert.equal(inner.js.code, compile(`<hr>${STYLED_SOURCE}`).js.code);
});

test('keeps an unvalidated `cssHash` result as text before 5.60.0', () => {
	const compiler = createCompiler({ svelteVersion: '5.59.2' });
	const cssHash = () => '"><i>`${x}';
	for (const generate of ['client', 'server']) {
		const { code } = compiler.compile('<p></p><style>p { top: 0 }</style>', { generate, cssHash }).js;
		assert.ok(code.includes('<p class="&quot;>&lt;i>\\`\\${x}"></p>'), code);
	}
});

test('rejects `experimental.customRenderer` before 5.59.0', () => {
	const compiler = createCompiler({ svelteVersion: '5.58.0' });
	for (const customRenderer of [true, undefined]) {
		assert.throws(() => compiler.compile('', { experimental: { customRenderer } }), { code: 'options_unrecognised' });
	}
});
