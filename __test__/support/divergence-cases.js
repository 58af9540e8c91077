// A component for each entry of docs/compatibility.md where the official output is invalid or wrong.
'use strict';

const acorn = require('acorn');

/**
 * @typedef {object} DivergenceCase
 * @property {string} name
 * @property {string} source
 * @property {boolean} [isAsync] whether it needs `experimental.async`
 * @property {boolean} [isServerOnly] whether the client build is an error, which `ERROR_CASES` covers
 * @property {string} text the text that it must render
 * @property {string} [textAfterClick] the text after a click on its button
 * @property {string[]} officialFailures the modes in which the official output does not behave like that
 */

/** @type {DivergenceCase[]} */
const RUNTIME_CASES = [
	{
		name: 'an awaited tag of <svelte:element>',
		source: `<svelte:element this={await Promise.resolve('b')}>content</svelte:element>`,
		isAsync: true,
		text: 'content',
		officialFailures: ['server-dev']
	},
	{
		name: 'a snippet in an element that is named like a variable',
		source: `<script>let title = 'outer';</script>
			<h1>{#snippet title()}inner{/snippet}{@render title()}</h1> {title}`,
		text: 'inner outer',
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'snippets of the same name in sibling elements',
		source: `{#if true}
			<p>{#snippet part()}first{/snippet}{@render part()}</p> <p>{#snippet part()}second{/snippet}{@render part()}</p>
			{/if}`,
		text: 'first second',
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'an update of a destructured {#each} item in legacy mode',
		source: `<script>let rows = [{ count: 1 }];</script>
			{#each rows as { count }}<button on:click={() => count++}>{count}</button>{/each} {rows[0].count}`,
		text: '1 1',
		textAfterClick: '2 2',
		officialFailures: ['client']
	},
	{
		name: 'an assignment to the rest of an {#each} item',
		source: `<script>let rows = [{ id: 1, count: 5 }], callCount = 0;</script>
			{#each rows as { id, ...rest }}
				<button on:click={() => (rest = { count: ++callCount })}>{rest.count}</button>
			{/each} {rows[0].count} {callCount}`,
		text: '5 5 0',
		textAfterClick: '5 5 1',
		officialFailures: ['client']
	},
	{
		name: 'an instance variable that is named like state of the module script',
		source: `<script module>let count = $state(1); export const increment = () => count++;</script>
			<script>let count = 'instance'; const label = count;</script>{label} {count}`,
		text: 'instance instance',
		officialFailures: ['client']
	},
	{
		name: 'an instance variable that is named like a derived of the module script',
		source: `<script module>const total = $derived(1);</script>
			<script>let total = 'instance'; const label = total;</script>{label} {total}`,
		text: 'instance instance',
		officialFailures: ['client']
	},
	{
		name: 'a name that is used after a {:catch} that declares it',
		source: `<script>let error = String('outer').repeat(1);</script>
			{#await 'value' then value}{value}{:catch error}{error}{/await} {error}`,
		text: 'value outer',
		officialFailures: ['client']
	},
	{
		name: 'a name that is used after a <svelte:boundary> whose {@const} declares it',
		source: `<script>let label = String('outer').repeat(1);</script>
			<svelte:boundary>{@const label = 'inner'.repeat(1)}{label}</svelte:boundary> {label}`,
		text: 'inner outer',
		officialFailures: ['client']
	},
	{
		name: 'a snippet in an {#each} that is named like its collection',
		source: `<script>let { items = ['a', 'b'] } = $props();</script>
			{#each items as item}{#snippet items()}{item}{/snippet}{@render items()}{/each}`,
		text: 'ab',
		officialFailures: ['client']
	},
	{
		name: 'a variable in an {#each} that is named like its collection',
		source: `<script>let { items = ['a', 'b'] } = $props();</script>
			{#each items as item}{const items = item + item}{items}{/each}`,
		text: 'aabb',
		officialFailures: ['client']
	},
	{
		name: 'a derived as the argument of $bindable',
		source: `<script>const fallback = $derived('fallback'); let { value = $bindable(fallback) } = $props();</script>{value}`,
		text: 'fallback',
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'an awaited declaration in <select>',
		source: `<select value="a">{const label = await Promise.resolve('a')}<option>{label}</option></select>`,
		isAsync: true,
		text: 'a',
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'a snippet in an element inside <option>',
		source: '<select><option value="a"><b>{#snippet label()}a{/snippet}{@render label()}</b></option></select>',
		text: 'a',
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'a {@const} that is named like a snippet of a sibling element',
		source: '{#if true}{@const a = 1}<p>{#snippet a()}b{/snippet}{@render a()}</p>{a}{/if}',
		text: 'b1',
		isServerOnly: true,
		officialFailures: ['server', 'server-dev']
	},
	{
		name: 'an awaited {@const} in an element that fills a slot',
		source: `<script>import Child from './Child.js';</script>
			<Child><p slot="named">{@const value = await Promise.resolve('resolved')}{value}</p></Child>`,
		isAsync: true,
		text: 'resolved',
		officialFailures: ['client', 'server', 'server-dev']
	}
];

/** For the client, the official compiler emits invalid JavaScript for each `source`, and svelte-rs throws `code`. */
const ERROR_CASES = [
	{
		name: 'an assignment to a constant behind a default',
		source: '{#each [] as row}{@const first = row}<button onclick={() => ([first = 1] = row)}>a</button>{/each}',
		code: 'constant_assignment'
	},
	{
		name: 'an assignment to a constant behind a rest',
		source: '{#each [] as row}{@const rest = row}<button onclick={() => ([...rest] = row)}>a</button>{/each}',
		code: 'constant_assignment'
	},
	{
		name: 'a {@const} that is named like a variable of a snippet of its boundary',
		source: '<svelte:boundary>{@const a = 1}{#snippet failed()}{@const a = 2}{a}{/snippet}{a}</svelte:boundary>',
		code: 'declaration_duplicate'
	},
	{
		name: 'a {@const} that is named like a snippet of a sibling element',
		source: '{#if true}{@const a = 1}<p>{#snippet a()}b{/snippet}{@render a()}</p>{a}{/if}',
		code: 'declaration_duplicate'
	}
];

const CHILD_SOURCE = '<slot name="named" />';

function isValidModule(code) {
	try {
		acorn.parse(code, { ecmaVersion: 'latest', sourceType: 'module' });
		return true;
	} catch {
		return false;
	}
}

/** Returns the modules `Case.js` and `Child.js` of a runtime case, as `compiler` generates them with `modeOptions`. */
function compileModules(compiler, { source, isAsync = false }, modeOptions) {
	const compileComponent = (text, filename) =>
		compiler.compile(text, { ...modeOptions, filename, experimental: { async: isAsync } }).js.code;
	return {
		'Case.js': compileComponent(source, 'Case.svelte'),
		'Child.js': compileComponent(CHILD_SOURCE, 'Child.svelte')
	};
}

const normalizeText = (text) => text.replace(/\s+/g, ' ').trim();

module.exports = { ERROR_CASES, RUNTIME_CASES, compileModules, isValidModule, normalizeText };
