<script>
	import { writable } from 'svelte/store';
	import Task from './Task.svelte';

	const tasks = writable([
		{ id: 1, title: 'Install svelte-rs', isDone: false },
		{ id: 2, title: 'Build the app', isDone: false }
	]);
	let draft = '';
	let lastId = 2;
	$: left = $tasks.filter((task) => !task.isDone).length;

	function add() {
		$tasks = [...$tasks, { id: ++lastId, title: draft, isDone: false }];
		draft = '';
	}
</script>

<main>
	<h1>Tasks <span>{left} left</span></h1>
	<form on:submit|preventDefault={add}>
		<input aria-label="New task" bind:value={draft} />
		<button>Add</button>
	</form>
	<ul>
		{#each $tasks as task (task.id)}
			<Task
				title={task.title}
				bind:isDone={task.isDone}
				on:remove={() => ($tasks = $tasks.filter(({ id }) => id !== task.id))}
			/>
		{/each}
	</ul>
</main>

<style>
	span {
		color: rgb(212, 49, 6);
	}
</style>
