<script>
	import { basket } from '../../lib/basket.svelte.js';

	$: summary = basket.join(', ');
</script>

<svelte:head>
	<title>About</title>
</svelte:head>

<p>You chose: {summary}</p>
