'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { isModuleFile } = require('../lib/async.js');
const { findSources } = require('../lib/cli/files.js');

/** @import { SourceFile } from '../index.js' */

const LIBRARIES = ['bits-ui', 'flowbite-svelte', 'carbon-components-svelte', '@sveltestrap/sveltestrap'];

const SVELTE4_LIBRARIES = [
	'bits-ui-for-4',
	'carbon-for-4',
	'flowbite-for-4',
	'sveltestrap-for-4',
	'svelte-materialify',
	'svelte-select'
];

/** 100 bytes. */
const TINY_COMPONENT =
	'<script>let count = $state(0);</script>\n<button onclick={() => count++}>Clicked it: {count}</button>';

/** @returns {{ components: SourceFile[], modules: SourceFile[] }} */
function readLibraries(packageNames = LIBRARIES) {
	const filenames = findSources(packageNames.map((name) => path.join(__dirname, 'node_modules', name)));
	const files = filenames.map((filename) => ({ filename, source: fs.readFileSync(filename, 'utf8') }));
	return {
		components: files.filter(({ filename }) => !isModuleFile(filename)),
		modules: files.filter(({ filename }) => filename.endsWith('.js'))
	};
}

/**
 * Generates a component of at least `minLength` characters, whose script and markup grow in proportion.
 * @param {number} minLength
 */
function generateLargeComponent(minLength) {
	let script = '';
	let markup = '';
	for (let index = 0; script.length + markup.length < minLength; index++) {
		script += `	let rows${index} = $state([{ id: ${index}, label: 'First', price: 1 }]);
	const total${index} = $derived(rows${index}.reduce((sum, row) => sum + row.price, 0));\n`;
		markup += `<section aria-label="Group ${index}">
	<h2>Group ${index} costs {total${index}.toFixed(2)}</h2>
	{#each rows${index} as row (row.id)}
		<label class={{ free: row.price === 0 }}>{row.label} <input type="number" bind:value={row.price} /></label>
	{:else}
		<p>This group has no rows yet. Add one to see its total.</p>
	{/each}
	<button onclick={() => rows${index}.push({ id: Date.now(), label: 'New', price: 0 })}>Add a row</button>
</section>\n`;
	}
	return `<script>\n${script}</script>\n${markup}<style>section > h2 { margin: 0 } .free { opacity: 0.5 }</style>`;
}

module.exports = { SVELTE4_LIBRARIES, TINY_COMPONENT, generateLargeComponent, readLibraries };
