// The plugins of Svelte 4, under `svelte-rs/register`. The app has the same behaviour as the example.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { openPage, serveDirectory } = require('../support/browser.js');
const { VITE, assertExampleWorks } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { LOOPBACK_ARGS, PAGE, PRELOAD_REGISTER, createSvelte4Project } = require('./tools.js');

const SOURCES = ['App.svelte', 'Task.svelte'];

function assertBuilds(project, args, env) {
	assert.doesNotMatch(assertSuccess(project.runNode(args, env)).stderr, /\[svelte-rs\]/);
	assert.deepEqual(project.takeCompiled(), SOURCES);
}

test('runs a Svelte 4 app built by svelte-loader', async (t) => {
	const project = createSvelte4Project(t, 'svelte4').writeFiles({ 'dist/index.html': PAGE });
	assertBuilds(project, ['node_modules/webpack-cli/bin/cli.js']);
	await assertExampleWorks(project);
});

test('hydrates the server output of a Svelte 4 app built by rollup-plugin-svelte', async (t) => {
	const project = createSvelte4Project(t, 'svelte4');
	assertBuilds(project, ['node_modules/rollup/dist/bin/rollup', '-c'], PRELOAD_REGISTER);
	const { default: App } = await import(pathToFileURL(project.resolvePath('dist/server.js')));
	const { html } = App.render();
	assert.match(html, />2 left<[^]*Build the app/);
	project.writeFiles({ 'dist/index.html': PAGE + html });

	const { page } = await openPage(project, await serveDirectory(project, 'dist'));
	const findDetachedNodes = () => window.served.filter((node) => !node.isConnected).map((node) => node.outerHTML);
	assert.deepEqual(await page.evaluate(findDetachedNodes), []);
	assert.equal(await page.locator('main').count(), 1);
	await assertExampleWorks(project);
});

test('applies edits by HMR with vite-plugin-svelte 3, and shows a compile error in the overlay', async (t) => {
	const project = createSvelte4Project(t, 'svelte4');
	const { url } = await project.startServer([VITE, ...LOOPBACK_ARGS], PRELOAD_REGISTER);
	const { page, problems } = await openPage(project, url, '[vite] connected.');
	await page.getByRole('checkbox', { name: 'Build the app' }).check();
	await page.getByText('1 left').waitFor();
	const assertStateKept = async (edit) => assert.equal(await page.locator('h1 span').textContent(), '1 left', edit);

	await project.editWatchedFile('src/Task.svelte', 'title.trim()', 'title.toUpperCase()');
	await page.getByText('BUILD THE APP', { exact: true }).waitFor();
	await assertStateKept('script');

	await project.editWatchedFile('src/Task.svelte', '>×<', '>Drop<');
	await page.getByText('Drop').first().waitFor();
	await assertStateKept('markup');

	await project.editWatchedFile('src/App.svelte', 'rgb(212, 49, 6)', 'rgb(0, 90, 0)');
	await page.waitForFunction(() => getComputedStyle(document.querySelector('h1 span')).color === 'rgb(0, 90, 0)');
	await assertStateKept('style');
	assert.deepEqual(problems, []);

	await project.editWatchedFile('src/Task.svelte', '</label>', '</div>');
	assert.match(await page.locator('vite-error-overlay .file').textContent(), /Task\.svelte:12:\d+/);
	assert.deepEqual(project.takeCompiled(), SOURCES);
});

test('rejects svelte-rs/vite with vite-plugin-svelte 3, and recommends init', (t) => {
	const project = createSvelte4Project(t, 'svelte4')
		.editFile('vite.config.js', 'export default', "import svelteRs from 'svelte-rs/vite';\nexport default")
		.editFile('vite.config.js', 'svelte()', 'svelte(), svelteRs()');
	const { status, stderr } = project.runNode([VITE, 'build']);
	assert.equal(status, 1);
	assert.match(stderr, /\[svelte-rs\] .* 7\.4 or later.*svelte-rs init/);
});
