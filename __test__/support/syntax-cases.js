// Small components for the edge cases of the grammar. The official parser decides which of them are valid.
'use strict';

/** A template tag that returns one case for each line. `⏎` denotes a line break inside a case. */
const splitCases = ({ raw }) =>
	raw[0]
		.trim()
		.split(/\n\s*/)
		.map((line) => line.replaceAll('⏎', '\n').replaceAll('\\`', '`').replaceAll('\\$', '$'));

const wrapInScript = (code) => `<script>${code}</script>`;
const wrapInTypeScript = (code) => `<script lang="ts">${code}</script>`;
const enableTypeScript = (markup) => wrapInTypeScript('') + markup;

const JAVASCRIPT = splitCases`
	'use strict'; "b"; ('c'); function f() { 'use strict'; }
	a = [1, , 1.5, 1e400, 3e9, 0x10n, 1_0, /a/gi, /(?<a>.)[\p{L}--a]/v, null, true, '\ud800\n', this, ,];
	a = \`x\${b}y\${c}\`; t\`\u{\`; (a?.b).c; a?.[b]?.(c).d; new A; new (a())(b); new (a?.b)();
	({ a, b: c, [d]: e, f() {}, get g() {}, set g(v = 1) {}, async *h() { yield; yield* a }, ...i });
	({ a, b = 1, c: [d = 2, , ...e], ...f } = g); (a) = 1; (a.b)++; [(a)] = b; a ??= (b, c);
	let { a, b = 1, c: [d = 2, , ...e], ...f } = g; var h; var h; const i = async (j, ...k) => ({});
	class A extends (B, C) { static #a = 1; b; static { c } get #d() {} constructor() { super(); new.target } e() { #a in super.e } }
	a: for (;;) { continue a } for (a in b); for await (const a of b); do ; while (a) while (a) break;
	switch (a) { case 1: b; default: } try {} catch {} finally {} try {} catch ({ a }) { debugger; throw a }
	import a, * as b from 'a'; import { c, 'd' as e } from 'a' with { type: 'json' }; import 'f'; import {} from 'g';
	export { a, b as 'c' }; export * from 'a'; export * as d from 'a'; export { e } from 'a'; export let f; export default class {}
	-a ** b;
	import('a'); import('a', { with: {} }); import.meta.url; await a; (-a) ** b; (function () {})(); (() => {})();
	let é = '🙂'; let \u0061 = é;⏎é
	let a; let a;
	let a; { var a }
	function f(a, a) {}
	function f() {} function f() {}
	import a from 'a'; let a;
	export let a; export { a };
	export default 1; export default 2;
	break;
	a: a: ;
	a: { continue a }
	return;
	with (a) {}
	010;
	'\01';
	delete (a);
	let eval;
	(eval) = 1;
	let static;
	({ yield });
	({ a = 1 });
	({ __proto__: 1, __proto__: 2 });
	a.#b;
	class A { #a; #a }
	class A { constructor() {} constructor() {} }
	class A { a = arguments }
	class A { constructor() { super() } }
	new.target;
	function f() { await a }
	function f(a = 1) { 'use strict' }
	if (a) function f() {}
	if (a) class A {}
	a: function f() {}
	{ import 'a' }
	for (let a = 1 of b);
	for (let a, b of c);
	const a;
	a?.b = 1;
	({ a }) = 1;
	/(/;
	/a/gg;
	using a = b;
	@a class A {}
	class A { accessor a }
	import a from 'a' assert { type: 'json' };
	import a from 'a' with { type: 'a', type: 'b' };
	import defer * as a from 'a';
	export { a as b, c as b };
	export { class };
	let a: number;
	a!;
	a as b;
	function f<T>() {}
	function f();
	class A { a(); }
	class A { private a }
	import type { A } from 'a';
	type A = 1;
	export default interface A {}
`;

const COMMENTS = splitCases`
	/* only */
	// a⏎a; // b⏎/* c */ b /* d */ ; /* e */⏎// f
	f(/* a */ a /* b */, /* c */ b /* d */) /* e */; g(/* f */);
	a = [/* a */]; b = /* b */ { /* c */ }; c = [1, /* d */⏎/* e */]; d = { a, // f⏎/* g */ };
	function f(/* a */) /* b */ { /* c */ } function g() { a; /* d */⏎/* e */ }
	switch (a) { /* a */ case /* b */ 1: /* c */ b; // d⏎default: /* e */ }
	/* a */ a /* b */ : /* c */ b; \`\${/* d */ a /* e */}b\${c}\`
	/** a⏎ * b⏎                   */⏎  /* c⏎   d */ a = (/* e */ b /* f */) /* g */;
	class A { /* a */ b /* c */ = /* d */ 1; // e⏎f(/* g */) {} /* h */ }
	import { /* a */ b /* c */, d /* e */ as /* f */ g } from /* h */ 'a'; let { /* i */ j /* k */ = 1 } = l;
`;

const TYPESCRIPT = splitCases`
	let a: any | bigint | boolean | never | null | number | object | string | symbol | undefined | unknown | void;
	type A = | 1; type B = & C; type D = (| -1 | 1n | 'a' | true)[]; type E = intrinsic; type F = A.B.C<D>['e'];
	type A<in T extends B = C, out U,> = T extends (infer V extends W)[] ? keyof V : readonly U[]; declare const s: unique symbol;
	type A = [a: 1, b?: 2, ...c: 3[]]; type B = [1, 2?, ...3[]]; type C = \`a\${B}c\`; type D = \`a\`;
	type A = { [K in B]: 1 }; type C = { -readonly [K in B as D]+?: 1; }; type E = { readonly [K in B]? };
	type A = <T>(this: B, a?: 1, { b }: C, ...c: D[]) => void; type E = abstract new () => F; type G = new <T>(a) => T;
	type A = typeof a.b<C> | typeof this.a | typeof import('a') | import('a').B.C<D> | this;
	interface A<T> extends B.C<T>, D { a?: 1, readonly b; [c]: 2; [d: string]: 3; readonly [e: number]: 4⏎f?<T>(): 5; (): 6; new (): 7; new: 8; get g(): 9; set g(v) }
	function f(a): a is B {} function g(a): asserts a {} function h(a): asserts a is B {} class A { a(): this is B {} b(): asserts this {} c(): asserts this is B {} }
	function f<const T>(this: A, a?, b?: B, c: C = 1, { d }: D, ...e: E[]): void {} function g(): void; function g() {}
	a = <T,>(a?, b?: B, c: C = 1, { d }: D, ...e: E[]): F => 1; b = async (...a: A[]): B => 1; c = async <T>(...a: A[]) => 1;
	a = b as const; a = <const>b; a = <B>b!; a = b satisfies C; a = b<C>; a = new B<C>; a = b<C>\`\`; (a as B) = 1; a! = 1; [a as B] = c; a!++;
	a<B>(); a?.b<C>(); a?.<B>(); a.b?.<C>(); a?.b!.c; a?.b!; (a?.b)!.c;
	a = { b<T>(c: T): T {}, get d(): D {}, async e<T>() {} }; let f!: F; try {} catch (e: any) {} for (const a: A of b);
	abstract class A<T> extends B<T> implements C<T>, D { private static readonly a?: 1; declare b: 2; c!: 3; abstract d(): 4; abstract e: 5; override f?<T>() {} g(): void; g() {} [h: string]: 6; static [i: number]: 7 }
	class A extends B<T>⏎{ constructor(private a, readonly b: B = 1, public override c?) { super() } accessor d = 1 }
	@a @b.c() @(d()) class A { @e f; @g<T>() h(@i j) {} }
	@a export class A {} export @b class B {}
	enum A { a, 'b' = 1 } const enum B {} declare enum C {} export enum D {} export declare const enum E {}
	namespace A.B { export type C = 1 } declare module 'a' { export let a } declare module 'b'; declare global { var b } module D {}
	declare function f(): void; declare class A { a(): void } declare let b: 1; declare type C = 1; declare interface D {} declare namespace E { let a }
	import type A from 'a'; import type { B } from 'a'; import { type C, type D as E, F } from 'a'; import type * as G from 'a'; import h from 'a' with { type: 'json' };
	export type { A }; export { type B, C }; export type * from 'a'; export type * as D from 'a'; export type E = 1; export interface F {} export declare let g; export {};
	import a = require('a'); import type B = require('a'); import c = d.e; export import f = g; export = h; export as namespace I;
	export default interface A {}
	export default abstract class A {}
	export default function f(): void; export default function f() {}
	export function f(): void; export function f() {} export namespace A {} export abstract class B {}
	import('a', b); import('a');
	interface A { /* a */ b: /* c */ C; // d⏎/** e */ f(/* g */): void /* h */ } let i /* j */ : /* k */ L = /* m */ <T,>(/* n */ a): /* o */ P => 1;
	f<A /* a */>(b /* c */); function g<T /* d */>(/* e */) /* f */ : /* g */ H {}
	function f(a?: 1, b: 2) {} let a!: A = 1; class B { set a(b = 1) {} } function g(a? = 1) {}
	export let a; export { a };
	let a: A<>;
	function f<>() {}
	type A = 1; type A = 2;
	import type { A } from 'a'; let A;
	import { type A, A } from 'a';
	declare let a = 1;
	declare const a = 1;
	declare let a; let a;
	class A { override a() {} }
	class A { abstract a(): void }
	class A { constructor<T>() {} }
	function f({ a }?: A) {}
	function f(private a) {}
	let a: ?A;
	a = <any,>(b) => b; type string = 1; interface number {}
	type A = (a = 1) => void;
	interface A { a: 1 b: 2 }
	a as { a: 1 b: 2 };
	let a: B<{ a: 1 b: 2 }>;
	let a: A!;
	type A = import('a', { with: {} });
	const a: A;
	function f(a): a is {}
	({ a() });
`;

const MARKUP = splitCases`
	{/}/}
	{a}{ a.b.c }{true}{a.b.c.d.e.f.g.h.i.j.k}{(a)}{(a, b)}{é}{'}'}{\`\${{}}\`}{(/}/)}{a / b}{await a}{type}{type + 1}
	{/* a */ a /* b */ /* c */}{/* d */ (/* e */ a /* f */) /* g */}{a // }⏎}{f((a) /* h */, (/* i */ b))}
	<a // a⏎b /* c⏎  d */ e={/* f */ g} />
	<a {b} { c } {...d} {@attach e} f="g{h}i" j='' k=l m={n} o="{p}" q=r{s} t=/></a>
	<a on:b|c|d={e} on:f bind:g bind:h={i, j} class:k class:l="{m}" style:n style:o|important="p{q}" style:r={s} let:t let:u={{ v }} use:w.x={y} in:z out:a transition:b|c animate:d />
	{#if a}b{:else if c}{:else if d} e {:else} &nbsp; {/if}{#key a} b {/key}
	{#each a as b}{/each}{#each a as { b = 1, ...c }, i (b)} d {:else} e {/each}{#each a, i}{/each}{#each a, i (i)}{/each}{#each a}{/each}
	{#each a ?? b as c}{/each}{#each a ? b : c || (d) as { e }, i (e)}{/each}{#each a ?? b as { c = 1 }}{/each}{#each (a ?? b) as [c]}{/each}
	{#each a /* b */ as c}{/each}{#each a⏎as b}{/each}{#each as as as}{/each}
	{#await a}b{:then c}d{:catch { e }}f{/await}{#await a then}{/await}{#await a catch b}{/await}{#await a}{:then}{:catch}{/await}{#await a}{:catch}b{:then}c{/await}
	{#snippet a()}{/snippet}{#snippet b( )}{/snippet}{#snippet c(d, { e } = {}, /* f */ ...g)} h {/snippet}{@render a()}{@render b?.(c)}
	{#snippet a(b = await c)}{/snippet}
	{#snippet a(b, b)}{/snippet}
	{#if a}{@const b = (c) /* d */}{@const { e } = f }{@const g = (h, i)}{/if}{@debug}{@debug a}{@debug a, (b)}{@html a}
	{let a = 1, b}{const { c } = d; /* e */ }{let f /* g */}
	{let a = b)}
	{let a = 1; return}
	{let a = b⏎<c>}
	{type a}
	{a as b}{/each}
	{a b}
	{const a
	{let
	{let.a +
	{#each as a}{/each}
	{a 'b}
	{a @}
	{a #}
	{a \b}
	{a +}
	{a +
	{1 = 2}
	<a b={c />
	<a b={ />
	<a b="{c + />
	<a b="c
	<a b={c.}>{#each d. as e}{/each}{#await f. then g}{/await}{#each h as i (j.)}{/each}{@const k = }{let l = }{m(/* n */ o}
	<div <p></p>{#if a}<b {/if}<c. {}><d>
	{#if a}<b>{#each c as d}e{:else}f
	<svelte:element this="a" /><svelte:element this={'a'} /><svelte:element this="a{b}" /><svelte:component this={a} /><svelte:self /><a.b />
	<svelte:head><title>a</title></svelte:head><svelte:window /><svelte:body /><svelte:document /><svelte:boundary> a </svelte:boundary><slot /><svelte:fragment />
	<textarea>a{b}</textarea><p><style>a</style><script>b</script><p>c</p><!DOCTYPE html>&amp;
	a<svelte:options runes namespace="svg" css="injected" immutable={false} customElement="a-b" customRenderer={null} />b
	<svelte:options customElement={{ tag: 'a-b', props: { __proto: {}, a: { type: 'Array', reflect: true, attribute: 'b' } }, shadow: { a }, extend: /* c */ (d) => d }} />
	<svelte:options customElement={{ shadow: 'none', extend }} />
	<!-- svelte-ignore a11y-autofocus, empty-block é b --> <!-- c --> <style lang=a>a > b:is(c d)::e, [f=g i] { /* h */ i: j /* k */; @l m; &:nth-child(2n) {} }</style>
	<style a="b>c{}</style>
`;

const TYPED_MARKUP = splitCases`
	{a as B}{a!}{<A>b}{(a satisfies B).c}{f<A>()}{(a: A): B => 1}
	{#each a as A[] as b: B, i (b as C)}{/each}{#each a! as { b }: B}{/each}{#each a!, i}{/each}{#each a as const as b}{/each}{#each a as B<C> as d}{/each}
	{#await a as B then c : C}{:catch [d]: (D)}{/await}{#if a}{@const b: B = 1}{@const { c }: { c: C } = d as E}{/if}{let a: A = 1}
	{#snippet a<T extends () => void, /* b */ U>(c: T, d?: U, { e }: E = {})}{/snippet}{@render (a as A)<B>()}
	{@render a()!}
	{@render a?.()!}
	{type A = 1}
	{#snippet a<T extends { b c }>()}{/snippet}
	<a bind:b={c as D} on:e={(f: F) => g!} /><svelte:options customElement={{ extend: ((a: A) => a) as B }} />
`;

const LINE_BREAK_CASES = ['\r\n', '\r', '\u2028'].map((lineBreak) =>
	`a\n<script>\n/* b\n c */ d = \`\n\`\n</script>\n{e}\n{f +\ng}<h\ni />`.replaceAll('\n', lineBreak)
);

module.exports = {
	javascript: [...JAVASCRIPT, ...COMMENTS].map(wrapInScript),
	'javascript as typescript': [...JAVASCRIPT, ...COMMENTS].map(wrapInTypeScript),
	typescript: TYPESCRIPT.map(wrapInTypeScript),
	markup: [
		...MARKUP,
		...TYPED_MARKUP,
		...LINE_BREAK_CASES,
		`<!-- a --> <!-- b -->${wrapInScript('// c')}<script module></script>`,
		'\uFEFF{a}',
		'',
		'\ud800{a}'
	],
	'markup with typescript': [...MARKUP, ...TYPED_MARKUP].map(enableTypeScript)
};
