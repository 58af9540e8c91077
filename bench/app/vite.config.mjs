import { svelte } from '@sveltejs/vite-plugin-svelte';

// ../probes/vite-build.mjs chooses the compiler.
export default { plugins: [svelte({ compiler: globalThis.compiler })] };
