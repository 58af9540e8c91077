// The result fields that bundler plugins rely on.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const official = require('svelte/compiler');
const native = require('svelte-rs');
const { assertParity } = require('./support/parity.js');

const { compile, compileModule } = native;
const SOURCE = `<script>
	let count = $state(0);
</script>

<!-- é🙂 --><img src="a"><button onclick={() => count++}>{count}</button>

<style>
	/* é🙂 */ button { color: red }
</style>`;

const getSortedKeys = (object) => Object.keys(object).sort();
const omitMessage = (diagnostic) => ({ ...diagnostic, message: typeof diagnostic.message });

test('provides every export of svelte/compiler, by require and by named import', async () => {
	const imported = await import('svelte-rs');
	for (const name of Object.keys(official)) assert.equal(typeof native[name], typeof official[name], name);
	for (const name of Object.keys(native)) assert.equal(imported[name], native[name], name);
	assert.equal(native.VERSION, official.VERSION);
	assert.throws(native.walk, /estree-walker/);
});

test('delegates print and migrate to the installed svelte', () => {
	assert.equal(native.print(official.parse('<p>{a}</p>', { modern: true })).code, '<p>{a}</p>');
	assert.match(native.migrate('<script>export let a;</script>').code, /\$props\(\)/);
});

test('throws a TypeError that names a source that is not a string', () => {
	for (const entry of [compile, compileModule]) {
		assert.throws(() => entry(), { name: 'TypeError', message: /"source" .* undefined/ });
		assert.throws(() => entry(Buffer.from('a')), { name: 'TypeError', message: /"source" .* Buffer/ });
	}
});

test('returns results with the official enumerable fields', () => {
	const [{ result: expected }, { result }] = assertParity(SOURCE, {});
	for (const selectField of [(all) => all, ({ js }) => js, ({ css }) => css, ({ metadata }) => metadata]) {
		assert.deepEqual(getSortedKeys(selectField(result)), getSortedKeys(selectField(expected)));
	}
	assert.equal(result.css.hasGlobal, false);
	assert.equal(compile('<p></p>').css, null);
	assert.deepEqual({ ...compileModule('', { generate: false }) }, official.compileModule('', { generate: false }));
});

test('reports warnings and errors with the official fields, locations and frames', () => {
	for (const options of [
		{},
		{ filename: 'C:\\app\\src\\A.svelte', rootDir: 'C:\\app' },
		{ filename: '/else/A.svelte', rootDir: '/app' }
	]) {
		for (const source of [SOURCE, `${SOURCE}\n</div>`, `${SOURCE}\n<p bind:nothing={count}></p>`]) {
			const [expected, actual] = assertParity(source, options).map(({ result, error }) => error ?? result.warnings[0]);
			assert.equal(actual instanceof Error, expected instanceof Error);
			assert.deepEqual(omitMessage(actual), omitMessage(expected));
			assert.deepEqual(omitMessage(actual.toJSON()), omitMessage(expected.toJSON()));
			assert.equal(String(actual).replace(actual.message, ''), String(expected).replace(expected.message, ''));
			assert.ok(actual.message.endsWith(`\nhttps://svelte.dev/e/${actual.code}`));
		}
	}
});

test('renders the official frame for each warning on one line', () => {
	const line = '\t\t<img src="🙂"><img\nsrc=a><img src=b> <b\tclass:a />';
	const source = `<script>export let a;</script>${line}${'\n'.repeat(7)}${line}\r\n${line}`;
	const [expected, actual] = assertParity(source, {}).map(({ result }) => result.warnings.map(({ frame }) => frame));
	assert.ok(expected.length >= 12);
	assert.deepEqual(actual, expected);
});

test('locates thousands of warnings on long lines', () => {
	const [, { result }] = assertParity(`<img src="🙂${'é'.repeat(100)}">\n`.repeat(3000), {});
	assert.equal(result.warnings.length, 3000);
	assert.match(result.warnings.at(-1).frame, /^3000: <img src="🙂/m);
});

test('preserves lone surrogates, their placeholders, NUL and U+FFFD', () => {
	for (const text of ['\ud800', '\udc00\ud800', '\u{10ffff}', '\ufffd', '\0', 'é']) {
		const source = `<script>console.log("<${text}>")</script><img src="${text}"><style>img { content: "${text}" }</style>`;
		const [{ result: expected }, { result }] = assertParity(source, { filename: `${text}a.svelte`, name: 'A' });
		assert.ok(result.css.code.includes(`"${text}"`));
		assert.equal(result.warnings[0].frame, expected.warnings[0].frame);
	}
});

test('ignores a byte order mark', () => {
	const [plain, marked] = [SOURCE, `\uFEFF${SOURCE}`].map((source) => compile(source, { dev: true }));
	assert.deepEqual([marked.js, marked.css, marked.warnings], [plain.js, plain.css, plain.warnings]);
});

test('names the files of maps as the official compiler does', () => {
	const getMapHeader = ({ map }) => ({ ...JSON.parse(map.toString()), mappings: typeof map.mappings });
	for (const options of [
		{},
		{ filename: 'src/lib/A.svelte' },
		{ filename: 'src/lib/A.svelte', outputFilename: 'src/out/A.js', cssOutputFilename: 'A.css' },
		{
			filename: 'C:\\app\\src\\A.svelte',
			outputFilename: 'C:\\app\\out\\js\\A.js',
			cssOutputFilename: 'C:/app/src/A.css'
		}
	]) {
		const [expected, actual] = assertParity(SOURCE, options).map(({ result }) =>
			[result.js, result.css].map(getMapHeader)
		);
		assert.deepEqual(actual, expected);
	}
	const modules = assertParity('let a', { filename: 'src/a.svelte.js', outputFilename: 'a.js' }, 'compileModule');
	assert.deepEqual(getMapHeader(modules[1].result.js), getMapHeader(modules[0].result.js));
});

test('encodes a mutated map as a URL', () => {
	const { map } = compile(SOURCE).js;
	Object.assign(map, { file: 'out.js', sources: ['moved.svelte'] });
	const [prefix, data] = map.toUrl().split(',');
	assert.equal(prefix, 'data:application/json;charset=utf-8;base64');
	assert.deepEqual(JSON.parse(Buffer.from(data, 'base64')), { ...map, sourcesContent: [SOURCE] });
});

test('maps to the source in UTF-16 columns', () => {
	const findPosition = (text, needle) => {
		const lines = text.slice(0, text.lastIndexOf(needle)).split('\n');
		return { line: lines.length, column: lines.at(-1).length };
	};
	const traceOriginalPosition = ({ code, map }, needle) => {
		const { line, column } = originalPositionFor(new TraceMap(map), findPosition(code, needle));
		return { line, column };
	};
	const { js, css } = compile(SOURCE, { generate: 'server' });
	assert.deepEqual(traceOriginalPosition(js, 'count'), findPosition(SOURCE, 'count'));
	assert.deepEqual(traceOriginalPosition(css, 'color'), findPosition(SOURCE, 'color'));
});

test('preserves the comments that bundlers read', () => {
	const script = `/** @license MIT */
		const made = /* @__PURE__ */ make();
		/* @__NO_SIDE_EFFECTS__ */ function load(name) { return import(/* @vite-ignore */ name); }
		const chunk = () => import(/* webpackChunkName: "big" */ './big.js');`;
	for (const generate of ['client', 'server']) {
		for (const { js } of [compile(`<script>${script}</script>`, { generate }), compileModule(script, { generate })]) {
			assert.match(js.code, /@license MIT/);
			assert.match(js.code, /@__PURE__ \*\/\s*make\(/);
			assert.match(js.code, /@__NO_SIDE_EFFECTS__ \*\/\s*function load/);
			assert.match(js.code, /import\(\s*\/\* @vite-ignore \*\//);
			assert.match(js.code, /import\(\s*\/\* webpackChunkName: "big" \*\//);
		}
	}
});

test('emits the text that vite-plugin-svelte matches', () => {
	const { js } = compile('<p><b></b></p>', { dev: true, hmr: true, filename: 'A.svelte' });
	assert.ok(js.code.includes('import.meta.hot.accept('));
	assert.match(js.code, /\$\.add_locations\(.*, \[\[1, 0, \[\[1, 3\]\]\]\]\)/);
	assert.match(compile('<style>* {color:red}</style>').warnings[0].message, /"\*"/);
});
