<script>
	import { page } from '$app/state';

	let { children } = $props();
	let hydrated = $state(false);

	$effect(() => {
		hydrated = true;
	});
</script>

<nav data-hydrated={hydrated}>
	{#each
		[
			['/', 'Home'],
			['/about', 'About']
		] as [href, name] (href)
	}
		<a {href} aria-current={page.url.pathname === href ? 'page' : undefined}>{name}</a>
	{/each}
</nav>

{@render children()}

<style>
	[aria-current] {
		color: rgb(0, 90, 0);
	}
</style>
