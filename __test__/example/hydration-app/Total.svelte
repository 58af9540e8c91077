<script>
	let { sum } = $props();
	const doubled = $derived(await Promise.resolve(sum * 2));
</script>

<p>Total {doubled}</p>
