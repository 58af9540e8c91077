<script lang="ts">
	interface Props {
		title: string;
		done: boolean;
		onremove: () => void;
	}

	let { title, done = $bindable(), onremove }: Props = $props();
</script>

<li>
	<label>
		<input type="checkbox" bind:checked={done} />
		<span class={{ done }}>{title}</span>
	</label>
	<button aria-label="Remove {title}" onclick={onremove}>×</button>
</li>

<style>
	li {
		display: flex;
		justify-content: space-between;
		padding: 0.25rem 0;
	}

	.done {
		text-decoration: line-through;
	}
</style>
