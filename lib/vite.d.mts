import type { Plugin } from 'vite';

export interface Options {
	/** Where `.lyt` files import their helpers from. A relative path starts at Vite's root. `@lytjs/core` by default. */
	runtimeModule?: string;
}

/** Makes vite-plugin-svelte, on its own or inside SvelteKit, compile with svelte-rs. Also compiles `.lyt` files. */
export default function svelteRs(options?: Options): Plugin[];
