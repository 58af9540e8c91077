import svelteRs from 'svelte-rs/vite';
import { defineConfig } from 'vite';

export default defineConfig({
	plugins: [svelteRs({ runtimeModule: './runtime.js' })],
	define: { __VUE_OPTIONS_API__: true, __VUE_PROD_DEVTOOLS__: false, __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false }
});
