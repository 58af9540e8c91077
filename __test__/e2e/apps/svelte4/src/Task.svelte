<script>
	import { createEventDispatcher } from 'svelte';

	export let title;
	export let isDone;

	const dispatch = createEventDispatcher();
	$: label = title.trim();
</script>

<li>
	<label><input type="checkbox" bind:checked={isDone} /><span class:done={isDone}>{label}</span></label>
	<button aria-label="Remove {title}" on:click={() => dispatch('remove')}>×</button>
</li>

<style>
	.done {
		text-decoration: line-through;
	}
</style>
