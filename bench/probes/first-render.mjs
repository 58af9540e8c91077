// Renders ../app in a new process: with Vite and the official compiler, or with the runner of svelte-rs.
// Usage: node first-render.mjs svelte|svelte-rs
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../app', import.meta.url));
const PAGE = '/src/App.svelte';

async function renderWithVite() {
	const [{ createServer }, { svelte }] = await Promise.all([import('vite'), import('@sveltejs/vite-plugin-svelte')]);
	const server = await createServer({
		root,
		configFile: false,
		logLevel: 'error',
		server: { middlewareMode: true, ws: false, watch: null },
		plugins: [svelte({ configFile: false, prebundleSvelteLibraries: false })],
		optimizeDeps: { noDiscovery: true }
	});
	const { render } = await server.ssrLoadModule('svelte/server');
	return render((await server.ssrLoadModule(PAGE)).default);
}

async function renderWithRunner() {
	const { createRunner } = await import('../../lib/ssr/index.js');
	return createRunner({ root, compilerOptions: { dev: true } }).render(PAGE);
}

const start = performance.now();
const { body } = await (process.argv[2] === 'svelte' ? renderWithVite : renderWithRunner)();
if (!body.includes('Lamp')) throw new Error('The page did not render');
process.stdout.write(`${performance.now() - start}\n`, () => process.exit());
