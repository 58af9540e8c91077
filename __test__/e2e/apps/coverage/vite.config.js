import { svelte } from '@sveltejs/vite-plugin-svelte';
import svelteRs from 'svelte-rs/vite';

const { COMPILER, PROVIDER } = process.env;

export default {
	plugins: [svelte(), COMPILER === 'native' && svelteRs()],
	resolve: { conditions: ['browser'] },
	test: {
		environment: 'happy-dom',
		coverage: { enabled: true, provider: PROVIDER, reporter: ['json'], include: ['src/*.svelte', 'src/*.svelte.js'] }
	}
};
