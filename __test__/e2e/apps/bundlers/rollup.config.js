import resolve from '@rollup/plugin-node-resolve';
import svelte from 'rollup-plugin-svelte';

export default {
	input: 'src/main.js',
	output: { file: 'dist/main.js', sourcemap: true },
	plugins: [svelte({ emitCss: false }), resolve({ browser: true, exportConditions: ['svelte'] })]
};
