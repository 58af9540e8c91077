<script lang="ts" module>
	export enum Tone {
		Calm,
		Loud
	}
</script>

<script lang="ts">
	interface Props {
		count: number;
	}

	let { count }: Props = $props();
	const doubled: number = $derived(count * 2);
</script>

<div class="card">
	<h2>Größe 🙂 {describe(doubled, Tone.Loud)}</h2>
</div>

<style lang="scss">
	@use './palette';

	.card {
		color: palette.$accent;
		@include palette.rounded;

		h2 {
			margin: 0;
		}
	}
</style>
