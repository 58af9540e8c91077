// Small components for the Svelte 4 back end.
'use strict';

const addProps = (markup) =>
	`<script>\n\timport Box from './Box.svelte';\n\texport let a, b, list;\n</script>\n${markup}`;
const addScript = (code, markup = '') => `<script>\n${code}\n</script>\n${markup}`;
const addStyle = (markup, sheet) => addProps(`${markup}\n<style>\n${sheet}\n</style>`);
const generateLines = (count, generateLine) =>
	Array.from({ length: count }, (_, index) => generateLine(index)).join('\n');

const VALID_CASES = {
	texts: [
		'',
		'<span>&nbsp;</span>{#if a}&nbsp;{/if}',
		'<p title="a&#10;b">&fjlig; &NotEqualTilde; é🙂</p>',
		'<pre>\n a\n</pre> <textarea>\n b</textarea>',
		addProps('<p>{a} {b}</p> <div><b>static</b> {@html a}</div>{@debug a, b}')
	],
	scripts: [
		addScript('// only a comment', '<p></p>'),
		addScript('var a = 1;\nvar a = 2;', '{a}'),
		addScript('const a = $missing.b.c;'),
		addScript(
			"export { a } from './a.js';\nlet b;\nexport { b as class };\nexport const c = 1;\nexport function d() {}"
		),
		addScript(
			'export let a;\n$: c = b * 2;\n$: b = a + 1;\n$: ({ d, e: [f] } = a);\n$: if (c) console.log(d, f);',
			'{c}'
		),
		addScript(
			'export let s;\nfunction add() { $s += 1; [$s.a] = [1]; s = null; }',
			'<a href="/" on:click={add}>{$s}</a>'
		),
		addScript('let ctx, dirty, target, text;\nconst set = () => ({ ctx, dirty } = target);', '{ctx}{dirty}{text}{set}'),
		addScript(
			generateLines(40, (index) => `export let p${index};`),
			'{p0}{p39}<slot a={p35} />{#each p1 as x}{x}{p38}{/each}'
		),
		'<script context="module">\n\texport const a = 1;\n\tlet b = 2;\n</script>\n{a}{b}{$$props.c}{$$restProps.d}{$$slots.e}'
	],
	blocks: [
		addProps('{#if a}x{:else if b()}<Box />{:else}{@const c = a + 1}{c}{/if}'),
		addProps(
			'{#each list as { id, tags: [first = 1, ...rest] }, i (id)}<p animate:a>{first}{rest}{i}</p>{:else}none{/each}'
		),
		addProps('{#each list as item}<input bind:value={item.text} on:focus={() => (item = a)} />{/each}'),
		addProps('{#await a}wait{:then { c }}<Box {c} />{:catch error}{error}{/await}{#key b}<p transition:a>{b}</p>{/key}')
	],
	elements: [
		addProps('<p {...a} id="x" class:b style:color="red" style:top|important={b} use:a={b} in:a out:b|global />'),
		addProps(
			'<p class="a {b}" style="color: {a}; top: {b}px" hidden={a} on:keydown|once|preventDefault={a} on:blur />'
		),
		addProps('<input type="checkbox" bind:group={list} value={a} /><input type="range" bind:value={b} />'),
		addProps('<select bind:value={a}><option>{b}</option><option value={b}>x</option></select>'),
		addProps('<audio bind:currentTime={a} bind:paused={b} /><div bind:this={list} bind:clientWidth={a} />'),
		addProps('<div contenteditable bind:innerHTML={a} /><svg><use xlink:href={b} /></svg><my-tag prop={a} />'),
		addProps('<svelte:element this={a} {...b}>x</svelte:element><svelte:head><title>{a}</title></svelte:head>'),
		addProps(
			'<svelte:window bind:scrollY={a} on:resize={b} /><svelte:body on:click={a} /><svelte:document on:copy={b} />'
		)
	],
	components: [
		addProps('<Box {a} {...b} bind:value={list} bind:this={b} on:open|once={a} on:close --gap="1px" />'),
		addProps(
			'<Box let:c={{ d }}>{d}<p slot="head" let:e>{e}</p><svelte:fragment slot="foot">{a}</svelte:fragment></Box>'
		),
		addProps('<svelte:component this={a} {b} />{#if a}<svelte:self />{/if}<slot name="x" {b}>fallback {a}</slot>'),
		'<svelte:options customElement={{ tag: "a-b", props: { c: { type: "Number" } } }} immutable accessors />'
	],
	styles: [
		addStyle('<p class="x"><b /></p>', '.x > b, i { color: red }\n:global(body) p::before { top: var(--a)\n}'),
		addStyle('<p />', '@keyframes k { to { top: 0 } }\n@media (min-width: 1px) { p { animation: k 1s } }'),
		addStyle(
			'<a href="/">a</a>{#each list as item}<b />{:else}<i />{/each}<u />',
			'a ~ b, b ~ i, b + b, i + u, a ~ b ~ u {top:0}'
		),
		addStyle('<p class={a} data-b="c {b}" />', '.any, [data-b^="c"], [data-b="d"], #no { top: 0 }')
	],
	warnings: [
		addScript(
			'export let unused;\nfunction f() { $: x = 1; }',
			'<img src="a"><div on:click={f} />{missing}{#if f}{/if}'
		),
		'<!-- svelte-ignore a11y-missing-attribute -->\n<img src="a">\n<a>b</a>'
	]
};

const INVALID_CASES = [
	'<div>',
	'</p>',
	'{#if a}',
	'{#snippet a()}{/snippet}',
	'<p a a />',
	'<p bind:value={a} />',
	'<script>\n\tfoo {}\n</script>',
	'<script>\n\texport { a };\n</script>',
	'<script>\n\tlet a; let a;\n</script>',
	'<script>\n\tlet $a;\n</script>',
	'<script>\n\texport default 1;\n</script>',
	'<script>\n\tconst a = 1;\n\ta = 2;\n</script>',
	'<script>\n\t$: a = b;\n\t$: b = a;\n</script>',
	'{#each a as { ...b, c }}{/each}',
	'{@const a = 1}',
	'<style>p { color }</style>',
	'<style>p |= b { top: 0 }</style>',
	'<style>p :global(a, b\\)) { top: 0 }</style>'
];

module.exports = { INVALID_CASES, VALID_CASES };
