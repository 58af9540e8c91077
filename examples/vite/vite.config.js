import { svelte } from '@sveltejs/vite-plugin-svelte';
import * as compiler from 'svelte-rs';
import { defineConfig } from 'vite';

export default defineConfig({
	plugins: [svelte({ compiler })]
});
