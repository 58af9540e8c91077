import adapter from '@sveltejs/adapter-node';
import { sveltekit } from '@sveltejs/kit/vite';
import * as compiler from 'svelte-rs';

export default { plugins: [sveltekit({ compiler, adapter: adapter() })] };
