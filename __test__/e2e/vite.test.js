'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { openPage, getStyle } = require('../support/browser.js');
const { EXAMPLE, EXAMPLE_SOURCES, VITE, assertExampleWorks, runViteBuild } = require('../support/example.js');
const { LOOPBACK_ARGS, PRELOAD_REGISTER, createProject } = require('./tools.js');

const createConfig = (plugins) => ({
	'vite.config.js': `
		import { svelte } from '@sveltejs/vite-plugin-svelte';
		import svelteRs from 'svelte-rs/vite';
		export default { plugins: [${plugins}] };`
});

const INTEGRATIONS = {
	'the compiler option': { files: {} },
	'svelte-rs/vite': { files: createConfig('svelte(), svelteRs()') },
	'svelte-rs/register': { files: createConfig('svelte()'), env: PRELOAD_REGISTER }
};

for (const [integration, { files, env }] of Object.entries(INTEGRATIONS)) {
	test(`runs vite build with ${integration}`, async (t) => {
		const project = createProject(t, EXAMPLE).writeFiles(files);
		assert.deepEqual(runViteBuild(project, env), []);
		await assertExampleWorks(project);
		assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
	});
}

test('uses the official compiler if svelte-rs is not configured', (t) => {
	const project = createProject(t, EXAMPLE).writeFiles(createConfig('svelte()'));
	runViteBuild(project);
	assert.deepEqual(project.takeCompiled(), []);
});

test('rejects svelte-rs/vite without vite-plugin-svelte', (t) => {
	const { status, stderr } = createProject(t, EXAMPLE).writeFiles(createConfig('svelteRs()')).runNode([VITE, 'build']);
	assert.equal(status, 1);
	assert.match(stderr, /\[svelte-rs\] The options of vite-plugin-svelte were not found/);
});

test('applies edits by HMR in vite dev, and shows a compile error in the overlay', async (t) => {
	const project = createProject(t, EXAMPLE);
	const { url } = await project.startServer([VITE, ...LOOPBACK_ARGS]);
	const { page, problems } = await openPage(project, url, '[vite] connected.');
	await page.getByRole('checkbox', { name: 'Build the app' }).check();
	await page.getByText('1 left').waitFor();

	await project.editWatchedFile(
		'src/Task.svelte',
		'let { title,',
		'const title = $derived(plain.toUpperCase());\n\tlet { title: plain,'
	);
	await page.getByText('BUILD THE APP', { exact: true }).waitFor();
	assert.equal(await page.locator('h1 span').textContent(), '1 left', 'the parent keeps its state');

	await project.editWatchedFile('src/App.svelte', 'rgb(212, 49, 6)', 'rgb(0, 90, 0)');
	await page.waitForFunction(() => getComputedStyle(document.querySelector('h1 span')).color === 'rgb(0, 90, 0)');
	assert.equal(await page.locator('h1 span').textContent(), '1 left', 'a style edit keeps all state');
	assert.equal(await getStyle(page.locator('li span').first(), 'color'), 'rgb(0, 0, 0)');
	assert.deepEqual(problems, []);

	await project.editWatchedFile('src/Task.svelte', '</label>', '</div>');
	const overlay = page.locator('vite-error-overlay');
	assert.match(await overlay.locator('.message-body').textContent(), /svelte\.dev\/e\/element_invalid_closing_tag/);
	assert.match(await overlay.locator('.file').textContent(), /Task\.svelte:16:1/);
	assert.match(await overlay.locator('.frame').textContent(), /16 \|\s+<\/div>\n\s+\^/);
	assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
});

test('prebundles a library once with svelte-rs/vite, and reuses it on the next start', async (t) => {
	const library = { name: 'badges', version: '1.0.0', type: 'module', exports: { svelte: './index.js' } };
	const project = createProject(t, EXAMPLE).writeFiles({
		...createConfig('svelte(), svelteRs()'),
		'package.json': JSON.stringify({ type: 'module', dependencies: { badges: '1.0.0' } }),
		'node_modules/badges/package.json': JSON.stringify(library),
		'node_modules/badges/index.js': "export { default as Badge } from './Badge.svelte';",
		'node_modules/badges/Badge.svelte': '<mark>From a library</mark>',
		'src/App.svelte': "<script>import { Badge } from 'badges';</script><Badge />"
	});
	async function visitPage() {
		const { url, stop } = await project.startServer([VITE, ...LOOPBACK_ARGS]);
		const { page, problems } = await openPage(project, url);
		await page.getByText('From a library').waitFor();
		assert.deepEqual(problems, []);
		await page.close();
		await stop();
		return project.takeCompiled();
	}
	assert.deepEqual(await visitPage(), ['App.svelte', 'Badge.svelte']);
	assert.deepEqual(await visitPage(), ['App.svelte']);
});
