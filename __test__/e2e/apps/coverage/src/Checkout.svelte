<script>
	import { getDiscount } from './cart.svelte.js';

	let { cart, note, tier = 'none' } = $props();
	let isPaid = $state(false);
	const price = $derived(cart.total * (1 - getDiscount(tier)));

	function payCart() {
		if (cart.total > 0) {
			isPaid = true;
		} else {
			cart.removeItems();
		}
	}

	/* istanbul ignore next -- @preserve */
	function logPrice() {
		console.log(price);
	}
</script>

{#if isPaid}
	<p>Paid {price}</p>
{:else if cart.total > 100}
	<p>Free shipping for {tier}</p>
{:else}
	<button onclick={payCart}>Pay</button>
{/if}

{#if note}
	<i>{note}</i>
{/if}

{#each cart.items as item (item.name)}
	<span>{item.name}</span>
{/each}

<button onclick={() => cart.removeItems()}>Clear</button>
<button onclick={logPrice}>Log</button>
