<script>
	import Task from './Task.svelte';
	import { Tasks } from './tasks.svelte.js';

	const tasks = new Tasks(['Install svelte-rs', 'Build the app']);
	let draft = $state('');

	function add(event) {
		event.preventDefault();
		tasks.add(draft.trim());
		draft = '';
	}
</script>

<main>
	<h1>To do <span>{tasks.left} left</span></h1>

	<form onsubmit={add}>
		<input aria-label="New task" bind:value={draft} />
		<button disabled={!draft.trim()}>Add</button>
	</form>

	<ul>
		{#each tasks.all as task (task)}
			<Task title={task.title} bind:done={task.done} onremove={() => tasks.remove(task)} />
		{:else}
			<li>Nothing to do</li>
		{/each}
	</ul>
</main>

<style>
	main {
		max-width: 24rem;
		margin: 3rem auto;
		font-family: system-ui, sans-serif;
	}

	span {
		color: rgb(212, 49, 6);
		font-size: 1rem;
	}

	ul {
		padding: 0;
		list-style: none;
	}
</style>
