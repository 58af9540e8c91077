<script>
	import { fade } from 'svelte/transition';
	import Total from './Total.svelte';

	let name = $state('world');
	let size = $state('m');
	let isOpen = $state(false);
	let items = $state([{ id: 1, price: 2 }]);
	let transitionCount = $state(0);
	const sum = $derived(items.reduce((total, { price }) => total + price, 0));
</script>

{#snippet row({ id, price }, unit = 'EUR')}
	<li>{id}: {price} {unit}</li>
{/snippet}

<h1 class={{ long: name.length > 5 }}>Hello {name}</h1>
<label>Name <input bind:value={name} /></label>
<label>Open <input type="checkbox" bind:checked={isOpen} /></label>
<select bind:value={size} aria-label="Size">
	<option>s</option>
	<option>m</option>
</select>
<button onclick={() => items.push({ id: items.length + 1, price: 3 })}>Add</button>

<ul>
	{#each items as item (item.id)}{@render row(item)}{/each}
</ul>

{#if isOpen}
	<aside transition:fade={{ duration: 20 }} onintroend={() => transitionCount++}>Size {size}</aside>
{/if}
<output>{transitionCount} transitions</output>

<svelte:boundary>
	<Total {sum} />
</svelte:boundary>
<svelte:boundary>
	<p>{await Promise.resolve('Loaded')}</p>
	{#snippet pending()}<p>Loading</p>{/snippet}
</svelte:boundary>

<style>
	.long {
		color: rgb(1, 2, 3);
	}
</style>
