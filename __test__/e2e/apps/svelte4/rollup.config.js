import resolve from '@rollup/plugin-node-resolve';
import svelte from 'rollup-plugin-svelte';

const bundle = (input, file, generate) => ({
	input,
	output: { file },
	plugins: [
		svelte({ emitCss: false, compilerOptions: { generate, hydratable: true } }),
		resolve({ browser: generate === 'dom', exportConditions: ['svelte'] })
	]
});

export default [bundle('src/hydrate.js', 'dist/main.js', 'dom'), bundle('src/App.svelte', 'dist/server.js', 'ssr')];
