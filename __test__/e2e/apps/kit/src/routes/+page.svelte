<script lang="ts">
	import { basket } from '../lib/basket.svelte.js';

	let { data }: { data: { fruits: string[] } } = $props();
</script>

<svelte:head>
	<title>Fruit</title>
</svelte:head>

{#each data.fruits as fruit}
	<button onclick={() => basket.push(fruit)}>{fruit}</button>
{/each}

{#if basket.length > 0}
	<p>{basket.length} in the basket</p>
{:else}
	<p>The basket is empty</p>
{/if}
