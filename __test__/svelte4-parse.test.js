'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const native = require('svelte-rs/v4');
const official = require('svelte4/compiler');
const { readFixtures, readLibrary } = require('./support/corpus.js');
const SYNTAX_CASES = require('./support/syntax-cases.js');

const wrapInScript = (code) => `<script>${code}</script>`;
const wrapInStyle = (sheet) => `<style>${sheet}</style>`;

const VALID_CASES = {
	markup: [
		'',
		' \n',
		'\uFEFF<p>é🙂</p>',
		' <script></script> ',
		'<p>a<p>b</p>',
		'<ul><li>a<li>b</ul>',
		'<!-- svelte-ignore a-b, c\n\td_e -->',
		'<!-- a\n svelte-ignore b -->',
		'<!-- a --><script>b</script><!-- c --><style>d {}</style>',
		'<svelte:options immutable />',
		'<svelte:options tag="a-b"></svelte:options>',
		'<div><script>a < b</script><style>c {}</style><script></script></div>',
		'<textarea>a {b} &amp;</textarea>',
		'<svelte:head><title>{a}</title></svelte:head>',
		'<svelte:element this="p" {a}>b</svelte:element>',
		'<svelte:element this={ "p" } />',
		'<svelte:element this="" />',
		'<svelte:element this="h{a}" />',
		'<svelte:element this="{a}b" />',
		'<svelte:component this={A} b={c}>{d}</svelte:component>',
		'<A><svelte:fragment slot="a" let:b let:c={{ d }}><svelte:self /></svelte:fragment></A>',
		'<p { a } {...b} c d="" e=f g="h {i}" j={k} l="{m}" />',
		'<p on:a|b|c on:d={e} bind:f bind:this={g} class:h-i class:j={k} style:l style:m|important="n" use:o.p in:q out:r={s} animate:t />',
		'<script context="module" a b=c></script><style d="&amp;" e></style>',
		'<style a = "b" c=\'de\'></style>'
	],
	blocks: [
		'{#if a} b {:else if c} d {:else} e {/if}',
		'x{#if a} b {:else} c {/if}y',
		'{#if a}{:else} b {/if}',
		'{#if a} {:else if b}{/if}',
		'{#if a}<li>b{/if}',
		'{#each a as b, i (b.c)} d {:else} e {/each}',
		'{#each a as { b, c = 1, ...d }}{/each}',
		'\n{#each a as [b]}{/each}\n{#each a as [b,\n\tc]}{/each}',
		'é\r\n🙂{#each a as {b /* c */}}{/each}',
		'{#await a} b {:then c} d {:catch { e }} f {/await}',
		'{#await a then b}{/await}',
		'{#await a catch} b {/await}',
		'{#await a}{:catch}{/await}',
		'{#key a} b {/key}',
		'{#if a}{@const { b } = c}{@const d = (e)}{@const (f = g)}{/if}',
		'{@html a}{@debug}{@debug a}{@debug a, b}',
		'{(a, b)}{((a))}{a.b.c}{true}{a?.b}'
	],
	scripts: [
		'import a, { b as c, d } from "e"; import * as f from "g"; export * as h from "i"; export { a, c as j }; import("k");',
		'export { a } from "b"',
		'0x1_0n; 1_0n; /a/gu; `a${b}`; "\\ud800"',
		'class A { static #a = 1; static {} get b() { return #a in this; } }',
		'a;\rb;\u2028c',
		'"use strict"; $: a = await b;'
	].map(wrapInScript),
	'comments in scripts': [
		'// a\n/* b */ /* c */ d; // e\n// f',
		'/* a */ b;\n/* c */',
		'/* a */',
		'// a\n// b\n',
		'\n\t/*\n\t * a\n\t */\n\tlet b;',
		'/* a\n         b */ c',
		'function a(/* b */) { /* c */ /* d */ } e',
		'a(b /* c */, d /* e */ /* f */); ({ g /* h */, i: (j /* k */) })',
		'import { a /* b */, c /* d */ /* e */ } from "f"; export { a /* g */ };',
		'a: /* b */ for (;;) switch (c) { case /* d */ e: /* f */ g; }',
		'`${a /* b */}${/* c */ d}`'
	].map(wrapInScript),
	'comments in tags': [
		'{#if /* a */ b}{/if}',
		'<p a={() => { // b\n c; // d\n }} />',
		'{f((/* a */ b), c /* d */)}',
		'{(/* a */ b)}'
	],
	styles: [
		'',
		'/* a */ /*! b */ <!-- -->',
		'a b > c + d ~ e, *|f, #g.h:i::j /deep/ k {}',
		'[a], [b=c], [d^="e" i], [f s] {}',
		':global(a b), :not(a, b), :is(a), ::slotted(b), :lang(c), :host(.d), :e() {}',
		':nth-child(odd), :nth-child(2n + 1 of a), :nth-child(-n), :nth-child(+3), :nth-child(n-1) {}',
		'a { b: 1 2px 3% #fff "c\\41" url(d) url("e") U+26 f(g, h) (i) [j] !important; *k: l !ie; m: n ! IMPORTANT;; }',
		'a { --b: { c }; --d:; e: var(--f, g h) calc(1px + -2px * 3) var(--i,) }',
		'a { & b { c: d } @media e { f: g } }',
		'@import url(a) screen; @charset "b"; @layer a, b; @layer { a {} } @font-face { a: b } @page :first { a: b }',
		'@media screen and (a: 1px), (1px <= b < calc(2px)), (c: 16 / 9), (d) { a {} }',
		'@container a (b > 1px) and style(--c: d) { e {} } @container (a: b) {}',
		'@supports (a: b) and (not (c: d)) selector(e) {} @keyframes a { from {} 50.5% {} }',
		'é { content: "🙂" }'
	].map(wrapInStyle)
};

const INVALID_CASES = [
	'<p',
	'<div>',
	'</p>',
	'{#if a}',
	'{/if}',
	'{:else}',
	'{a b}',
	'{#each a}{/each}',
	'{#snippet a()}{/snippet}',
	'{@const a}',
	'{@debug a.b}',
	'<p a a />',
	'<p on:="a" />',
	'<svelte:nope />',
	'<!-- a',
	'<script>',
	'<script></script><script></script>',
	'<script>let a; let a;</script>',
	'<script>export { a };</script>',
	'<script>let a: b;</script>',
	'{() => { let a; let a; }}',
	'<style>a { b }</style>',
	'<style>a { b: }</style>',
	'<style>:global {}</style>',
	'<style>ref:a {}</style>',
	'é\r\n🙂</p>'
];

/** Copies a tree through JSON, with bigints and regular expressions as strings. */
const toPlainTree = (tree) =>
	JSON.parse(
		JSON.stringify(tree, (_, value) =>
			typeof value === 'bigint' || value instanceof RegExp ? { [typeof value]: String(value) } : value
		)
	);

/** Returns the tree, and the order in which `walk` visits its nodes. */
function parseAndWalk(compiler, source, options) {
	const tree = compiler.parse(source, options);
	const order = [];
	for (const root of Object.values(tree)) {
		compiler.walk(root, { enter: (node, _, key) => order.push(`${key}: ${node.type} ${node.start}`) });
	}
	return { tree: toPlainTree(tree), order };
}

function assertSameParse(label, source, options) {
	assert.deepEqual(
		{ label, ...parseAndWalk(native, source, options) },
		{ label, ...parseAndWalk(official, source, options) }
	);
}

function captureError(compiler, source) {
	try {
		compiler.parse(source, { filename: 'A.svelte' });
	} catch ({ name, code, filename, start, end, pos }) {
		return { source, name, code, filename, start, end, pos };
	}
}

for (const [group, sources] of Object.entries(VALID_CASES)) {
	test(`parses ${group} as Svelte 4 does, also with a BOM and CRLF`, () => {
		for (const source of sources) {
			for (const variant of [source, `\uFEFFé🙂\r\n${source.replaceAll('\n', '\r\n')}`])
				assertSameParse(variant, variant);
		}
	});
}

test('parses the library files, fixtures and grammar cases that Svelte 4 accepts', () => {
	const files = [...readLibrary('@sveltestrap/sveltestrap'), ...readFixtures()].filter(({ name }) =>
		name.endsWith('.svelte')
	);
	const grammarCases = Object.values(SYNTAX_CASES).flatMap((sources) =>
		sources.map((source) => ({ name: source, source }))
	);
	const cases = [...files, ...grammarCases].filter(({ source }) => !captureError(official, source));
	assert.ok(cases.length > 100);
	for (const { name, source } of cases) assertSameParse(name, source);
});

test('reports the error code and position of Svelte 4', () => {
	for (const source of INVALID_CASES) {
		const expected = captureError(official, source);
		assert.equal(expected?.name, 'ParseError', source);
		assert.deepEqual(captureError(native, source), expected);
	}
});

test("does not parse the style with css: 'none'", () => {
	assertSameParse('an invalid style', `<p />${wrapInStyle('}{')}`, { css: 'none' });
});

test('returns the tree of the source as `ast`', () => {
	const source = `${wrapInScript('// a\nexport let b;')}<p>{b}</p>${wrapInStyle('p { color: red }')}`;
	for (const css of ['external', 'none']) {
		assert.deepEqual(
			toPlainTree(native.compile(source, { css }).ast),
			toPlainTree(official.compile(source, { css }).ast)
		);
	}
});

test('skips, removes and replaces nodes in walk', () => {
	const { html } = native.parse('<a>{b}</a><!-- c -->{d}');
	const exitedTypes = [];
	native.walk(html, {
		enter(node) {
			if (node.type === 'Element') this.skip();
			if (node.type === 'Comment') this.remove();
			if (node.type === 'MustacheTag') this.replace({ type: 'Text', data: node.expression.name });
		},
		leave: (node) => exitedTypes.push(node.type)
	});
	assert.deepEqual(exitedTypes, ['Text', 'Fragment']);
	assert.deepEqual(
		html.children.map((node) => node.name ?? node.data),
		['a', 'd']
	);
});

test('returns a tree at the depth limit without recursion, and rejects a deeper one', () => {
	const generators = [
		(depth) => '<b>'.repeat(depth) + '</b>'.repeat(depth),
		(depth) => wrapInScript(`${'['.repeat(depth)}/* a */${']'.repeat(depth)}`),
		(depth) => wrapInStyle(`${':not('.repeat(depth)}a${')'.repeat(depth)} {}`)
	];
	for (const generateNested of generators) {
		const { html, instance, css } = native.parse(generateNested(4900));
		assert.equal((instance ?? css ?? html).end, generateNested(4900).length);
		assert.throws(() => native.parse(generateNested(100_000)), { name: 'ParseError', code: 'nesting_too_deep' });
	}
});
