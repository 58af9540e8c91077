import { svelte } from '@sveltejs/vite-plugin-svelte';
import svelteRs from 'svelte-rs/vite';

export default {
	plugins: [svelte({ compilerOptions: { experimental: { async: true } } }), svelteRs()],
	ssr: { noExternal: true }
};
