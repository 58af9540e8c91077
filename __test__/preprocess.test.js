// Compares `preprocess` with the official one. preprocessors/ does the same with real preprocessors.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, encodedMappings } = require('@jridgewell/trace-mapping');
const { readLibrary } = require('./support/corpus.js');
const { loadCompilers } = require('./support/parity.js');
const { assertSamePreprocess, findPosition, findOriginalPosition } = require('./support/preprocessing.js');

const { official, native } = loadCompilers();

const SOURCE = `<script module>export const one = 1;</script>
<!-- <script>hidden</script> -->
<script lang="ts" generics='T extends A<"b">' data-x=y
	defer empty="">
	let greeting = 'héllo 🙂', tag = '<style>';
</script >
<h1 class="title">{greeting}</h1>
<style>h1 { color: red }</style>
`;

/** Prepends a line to `content` and indents it. The decoded map has a segment for each word. */
function indentCode(content, source = 'App.svelte') {
	const names = [];
	const lines = content.split('\n');
	const createSegment = (line, { 0: word, index }) => [index + 2, 0, line, index, names.push(word) - 1];
	const mappings = [
		[],
		...lines.map((text, line) => [...text.matchAll(/\w+/g)].map((word) => createSegment(line, word)))
	];
	return { code: ['', ...lines].join('\n  '), map: { version: 3, sources: [source], names, mappings } };
}

const encodeMap = (map) => ({ ...map, mappings: encodedMappings(new TraceMap(map)) });
const indentContent = ({ content }) => indentCode(content);
const useForAllHooks = (hook) => ({ markup: hook, script: hook, style: hook });
const toDataUrl = (map) =>
	`data:application/json;charset=utf-8;base64,${Buffer.from(JSON.stringify(encodeMap(map))).toString('base64')}`;

/** Returns a hook like `indentContent`, whose result is merged with that of `getOverrides(result)`. */
const createIndentHook = (getOverrides) => (input) => {
	const processed = indentContent(input);
	return { ...processed, ...getOverrides(processed) };
};

const GROUP_FACTORIES = {
	'no groups': () => [],
	'hooks that return nothing': () => useForAllHooks(() => {}),
	'hooks that change nothing': () => useForAllHooks(({ content }) => ({ code: content, attributes: { a: 'b' } })),
	'no maps': () => useForAllHooks(({ content }) => ({ code: `${content}\n/* more */` })),
	'empty output': () => ({ script: () => ({ code: '' }), style: () => ({ code: '', map: { mappings: '' } }) }),
	'only dependencies': () => ({ markup: () => ({ dependencies: ['a', 'b', 'a'] }) }),
	'decoded maps in two groups': () => [useForAllHooks(indentContent), useForAllHooks(indentContent)],
	'encoded maps': () => useForAllHooks(createIndentHook(({ map }) => ({ map: encodeMap(map) }))),
	'maps as JSON': () => useForAllHooks(createIndentHook(({ map }) => ({ map: JSON.stringify(encodeMap(map)) }))),
	'unsorted maps': () =>
		useForAllHooks(createIndentHook(({ map }) => void map.mappings.forEach((line) => line.reverse()))),
	'truncated maps': () => useForAllHooks(createIndentHook(({ map }) => void map.mappings.splice(2))),
	'segments with no source': () =>
		useForAllHooks(createIndentHook(({ map }) => void map.mappings[1].splice(1, 1, [9]))),
	'a root, a file and an ignore list': () => ({
		markup: createIndentHook(({ map }) => ({ map: { ...map, sourceRoot: 'root/', file: 'out', ignoreList: [0] } }))
	}),
	'a root in the map of a tag': () => ({
		script: createIndentHook(({ map }) => ({ map: { ...map, sourceRoot: 'root' } }))
	}),
	'other sources': () => [
		{ markup: indentContent, script: ({ content }) => indentCode(content, '../lib/./a.ts') },
		{ style: ({ content }) => indentCode(content, 'file:///styles/x/../b.scss') },
		{ markup: indentContent }
	],
	'new attributes': () => ({
		script: createIndentHook(() => ({ attributes: { a: true, b: 'two\nlines', c: false } })),
		style: createIndentHook(() => ({ attributes: {} }))
	}),
	'attributes of the same length': () => ({ script: createIndentHook(() => ({ attributes: { ab: 'c' } })) }),
	'inline maps': () => ({
		script: createIndentHook(({ code, map }) => ({
			code: `${code}\n//# sourceMappingURL=${toDataUrl(map)}\n`,
			map: undefined
		})),
		style: createIndentHook(({ code, map }) => ({
			code: `${code}/*# sourceMappingURL=${toDataUrl(map)} */`,
			map: undefined
		}))
	}),
	'both a sourceMappingURL and a map': () => ({
		script: createIndentHook(({ code }) => ({ code: `${code}\n//# sourceMappingURL=a.js.map` }))
	})
};

for (const [name, createGroups] of Object.entries(GROUP_FACTORIES)) {
	test(`returns the official result with ${name}`, async () => {
		for (const source of [
			SOURCE,
			`\uFEFF${SOURCE.replaceAll('\n', '\r\n')}`,
			`\uD800${SOURCE.replace('one', '\uDC00')}`,
			''
		]) {
			await assertSamePreprocess(source, createGroups);
		}
		for (const options of [{}, { filename: 'C:\\src\\App.svelte' }])
			await assertSamePreprocess(SOURCE, createGroups, options);
	});
}

test('normalizes `sources` as the official map does', async () => {
	const paths = [
		'./a',
		'./a/../b',
		'../../a//b',
		'a/../../b',
		'/a/../../b',
		'//host/a/./b',
		'C:\\a\\b',
		'C:/a/../b',
		'a/b?c/../d'
	];
	for (const source of [...paths, 'https://host/../a', 'data:;charset=utf-8,a%20b', 'é 🙂.scss']) {
		await assertSamePreprocess(SOURCE, () => ({ style: ({ content }) => indentCode(content, source) }));
	}
});

test('composes the maps of all hooks', async () => {
	const processed = await native.preprocess(SOURCE, [useForAllHooks(indentContent), useForAllHooks(indentContent)], {
		filename: 'App.svelte'
	});
	for (const word of ['greeting', 'tag', 'title', 'color']) {
		assert.deepEqual(findOriginalPosition(processed, word), { source: 'App.svelte', ...findPosition(SOURCE, word) });
	}
});

/** Records the input, start and end of each hook call. Earlier calls take more microtasks to finish. */
async function recordHookCalls(compiler, source) {
	const events = [];
	const createHook = (kind) => async (input) => {
		const order = events.push([kind, input]);
		for (let tick = order; tick < 20; tick++) await undefined;
		events.push(['end', order]);
		return { code: input.content, dependencies: [`${order}`] };
	};
	const group = {
		style: createHook('style'),
		script: createHook('script'),
		markup: createHook('markup'),
		filename: 'Loader.svelte'
	};
	return { source, events, dependencies: (await compiler.preprocess(source, group)).dependencies };
}

test('calls hooks with the same input in the same order', async () => {
	assert.deepEqual(await recordHookCalls(native, SOURCE), await recordHookCalls(official, SOURCE));
});

test('finds the same tags in random markup', async () => {
	const tokens = [
		'<script',
		'<style',
		'<script>',
		'</script>',
		'</style>',
		'</style\n>',
		'</script',
		'<!--',
		'-->',
		'>',
		'>',
		'/>'
	];
	tokens.push(' ', ' ', '\n', '\u00A0', ' a', ' b=', ' c="', " d='e'", ' f-$', '=', '"', "'", '/', 'x', '🙂');
	let state = 1;
	const pickInteger = (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
	let tagCount = 0;
	for (let iteration = 0; iteration < 3000; iteration++) {
		const source = Array.from({ length: 4 + pickInteger(24) }, () => tokens[pickInteger(tokens.length)]).join('');
		const actual = await recordHookCalls(native, source);
		assert.deepEqual(actual, await recordHookCalls(official, source));
		await assertSamePreprocess(source, () => ({ script: indentContent, style: indentContent }));
		tagCount += actual.events.length / 2 - 1;
	}
	assert.ok(tagCount > 500, `only ${tagCount} tags`);
});

test('returns the official result on a library', async () => {
	for (const { source } of readLibrary('svelte-multiselect'))
		await assertSamePreprocess(source, () => useForAllHooks(indentContent));
});

test('accepts a generator of the source-map package as a map', async () => {
	const generatorHook = createIndentHook(({ map }) => ({ map: { toJSON: () => encodeMap(map) } }));
	const runHook = (hook) => native.preprocess(SOURCE, useForAllHooks(hook), { filename: 'App.svelte' });
	assert.deepEqual((await runHook(generatorHook)).map, (await runHook(indentContent)).map);
});

test('preserves text that the official function corrupts', async () => {
	const code = 'const link = "//# sourceMappingURL=" + url;';
	const script = () => ({ code, attributes: { generics: 'T extends "a"' } });
	const processed = await native.preprocess('<script>a</script>', { script });
	assert.equal(processed.code, `<script generics="T extends &quot;a&quot;">${code}</script>`);
});

test('does not shift later mappings after a map with too many lines', async () => {
	const script = createIndentHook(({ map }) => void map.mappings.push([], []));
	const processed = await native.preprocess(SOURCE, { script }, { filename: 'App.svelte' });
	assert.deepEqual(findOriginalPosition(processed, 'title'), {
		source: 'App.svelte',
		...findPosition(SOURCE, 'title')
	});
});

test('warns about a map that cannot be used', async (t) => {
	const warn = t.mock.method(console, 'warn', () => {});
	const style = () => ({ code: 'a{}/*# sourceMappingURL=a.css.map */' });
	assert.equal((await native.preprocess('<style>b</style>', { name: 'linker', style })).code, '<style>a{}</style>');
	assert.match(warn.mock.calls[0].arguments[0], /style hook of preprocessor "linker" links to a\.css\.map/);
});

test('rejects with the value that a hook throws', async () => {
	const thrown = { reason: 'not even an Error' };
	const throwValue = () => {
		throw thrown;
	};
	for (const kind of ['markup', 'script', 'style']) {
		for (const hook of [throwValue, async () => throwValue()]) {
			await assert.rejects(native.preprocess(SOURCE, { [kind]: hook }), (error) => error === thrown);
		}
	}
});

test('names the invalid input in an error', async () => {
	const assertRejected = (groups, message) => assert.rejects(native.preprocess(SOURCE, groups), { message });
	await assert.rejects(native.preprocess(Buffer.from(''), []), { name: 'TypeError', message: /"source".*Buffer/ });
	await assertRejected([{}, undefined], /preprocessor 2 must be an object/);
	await assertRejected(
		{ name: 'mine', script: () => ({}) },
		/"code" from the script hook of preprocessor "mine".*undefined/
	);
	await assertRejected(
		{ style: () => ({ code: '', map: '{' }) },
		/map from the style hook of preprocessor 1 is not JSON/
	);
	await assertRejected({ markup: () => ({ code: '', map: {} }) }, /map from the markup hook .* "mappings"/);
	await assertRejected({ markup: () => ({ code: '', map: { mappings: 'AA!' } }) }, /"mappings" .* character 2/);
});
