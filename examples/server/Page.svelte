<script>
	let { name } = $props();
</script>

<svelte:head>
	<title>Hello</title>
</svelte:head>

<h1>Hello, {name}</h1>
<p>Edit <code>Page.svelte</code>, and reload.</p>

<style>
	h1 {
		color: orangered;
	}
</style>
