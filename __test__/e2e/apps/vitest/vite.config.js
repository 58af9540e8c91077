import { svelte } from '@sveltejs/vite-plugin-svelte';
import svelteRs from 'svelte-rs/vite';

export default {
	plugins: [svelte(), svelteRs()],
	resolve: { conditions: ['browser'] },
	test: { environment: 'happy-dom' }
};
