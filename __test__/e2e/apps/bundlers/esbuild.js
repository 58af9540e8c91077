import { build } from 'esbuild';
import svelte from 'esbuild-svelte';

await build({
	entryPoints: ['src/main.js'],
	outdir: 'dist',
	bundle: true,
	sourcemap: true,
	conditions: ['svelte', 'browser'],
	plugins: [svelte({ compilerOptions: { css: 'injected' } })]
});
