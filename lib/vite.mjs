// `svelte-rs/vite`: sets the compiler of vite-plugin-svelte, and preserves Vite's cache of prebundled dependencies.
// It also compiles `.lyt` files.
//
// The `compiler` option of vite-plugin-svelte makes it prebundle again on every start, because it has no cache key
// for a compiler. This plugin sets the option after that decision, and adds its own cache key.
import manifest from '../package.json' with { type: 'json' };
import { getCompiler } from './engine.js';
import { findSvelte } from './installed.js';
import { createLytPlugin } from './lyt/vite.mjs';

const CONFIG_PLUGIN_NAME = 'vite-plugin-svelte:config';
const OPTIONS_NOT_FOUND = 'The options of vite-plugin-svelte were not found';

/** @param {string} cause */
function createSetupError(cause) {
	return new Error(
		`[svelte-rs] ${cause}. svelte-rs/vite requires \`svelte()\` of vite-plugin-svelte 7.4 or later, or ` +
			'`sveltekit()`. With another version, remove `svelteRs()` and run `svelte-rs init`, or start Vite with `svelte-rs exec vite`.'
	);
}

/** Shared by all instances of the plugin, because the getter of one replaces that of another. */
let wasCompilerRead = false;

/**
 * Sets the `compiler` option of each instance of vite-plugin-svelte in `plugins`.
 * @param {import('vite').ResolvedConfig} config
 * @returns {boolean} whether there is an instance
 */
function setCompilerOption({ plugins, root }) {
	const configPlugins = plugins.filter(({ name, api }) => name === CONFIG_PLUGIN_NAME && api?.options);
	for (const { api } of configPlugins) {
		// vite-plugin-svelte dedupes `svelte` to the copy of the root, for every file.
		const compiler = getCompiler(findSvelte(root));
		const readCompiler = () => {
			wasCompilerRead = true;
			return compiler;
		};
		Object.defineProperty(api.options, 'compiler', { get: readCompiler, configurable: true });
	}
	return configPlugins.length > 0;
}

/**
 * Vite bundles a web worker with `worker.plugins`, which can hold another instance of vite-plugin-svelte.
 * @returns {import('vite').Plugin}
 */
function createWorkerPlugin() {
	return {
		name: 'svelte-rs:worker',
		configResolved: { order: 'post', handler: (config) => void setCompilerOption(config) }
	};
}

/** @returns {import('vite').Plugin} */
function createSveltePlugin() {
	let hasConfigPlugin = false;
	return {
		name: 'svelte-rs',
		config: () => ({ worker: { plugins: () => [createWorkerPlugin()] } }),
		configEnvironment: () => ({
			// Vite's cache key includes the names of these plugins, and the lockfile, which determines Svelte's version.
			optimizeDeps: { rolldownOptions: { plugins: [{ name: `svelte-rs:${manifest.version}` }] } }
		}),
		configResolved: {
			order: 'post',
			handler(config) {
				hasConfigPlugin = setCompilerOption(config);
				// A project may have only `.lyt` files.
				const hasSveltePlugin = config.plugins.some(({ name }) => name.startsWith('vite-plugin-svelte'));
				if (hasSveltePlugin && !hasConfigPlugin) throw createSetupError(OPTIONS_NOT_FOUND);
			}
		},
		load: {
			filter: { id: /\.svelte$/ },
			handler() {
				if (!hasConfigPlugin) throw createSetupError(OPTIONS_NOT_FOUND);
			}
		},
		transform: {
			order: 'post',
			filter: { id: /\.svelte$/ },
			handler(code) {
				if (!wasCompilerRead && code.includes('svelte/internal/')) {
					throw createSetupError('vite-plugin-svelte ignored the `compiler` option');
				}
			}
		}
	};
}

/** @type {typeof import('./vite.d.mts').default} */
const createPlugins = ({ runtimeModule } = {}) => [createSveltePlugin(), createLytPlugin(runtimeModule)];

export default createPlugins;
