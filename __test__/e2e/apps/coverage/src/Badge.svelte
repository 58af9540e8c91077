<script>
	export let count = 0;
	let label;

	$: if (count > 9) {
		label = 'many';
	} else {
		label = String(count);
	}

	export function resetCount() {
		count = 0;
	}
</script>

<b>{label}</b>
