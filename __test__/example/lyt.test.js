// Tests the app in examples/lyt on Vue's renderer in Chromium.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { compile, parseSFC } = require('../../lib/lyt/index.js');
const { openPage, serveDirectory, getStyle } = require('../support/browser.js');
const { VITE, runViteBuild } = require('../support/example.js');
const { Project, root } = require('../support/project.js');

const createExample = (t) =>
	new Project(t).copyDirectory(path.join(root, 'examples/lyt')).linkPackages('svelte', ['vite', 'vue']);

async function assertOverviewWorks(overview) {
	await overview.getByRole('heading', { name: 'Fruit' }).waitFor();
	await overview.locator('input').fill('<b>Pear</b>');
	await overview.getByRole('button', { name: 'Submit' }).click();
	await overview.locator('h1').waitFor({ state: 'detached' });
	assert.deepEqual(await overview.locator('.container li').allTextContents(), ['Apple', '<b>Pear</b>']);
	assert.equal(await overview.locator('input').inputValue(), '');
}

async function assertTodosWork(todos) {
	const titles = todos.locator('li span');
	const field = todos.getByLabel('New task');
	await todos.getByText('To do 2 left').waitFor();
	assert.equal(await todos.locator('footer').textContent(), 'Made with Lyt');

	await field.fill('Never mind');
	await field.press('Escape');
	assert.equal(await todos.getByRole('button', { name: 'Add' }).isDisabled(), true);
	await field.fill('Ship it');
	await field.press('Enter');
	await todos.getByText('3 left').waitFor();
	await todos.getByRole('checkbox', { name: 'Build the app' }).check();
	await todos.getByRole('button', { name: 'Remove Install svelte-rs' }).click();
	await todos.getByText('1 left').waitFor();
	assert.deepEqual(await titles.allTextContents(), ['1. Build the app', '2. Ship it']);

	// The rule for `span` in Todos.lyt must not apply to the spans of Task.lyt.
	assert.equal(await getStyle(todos.locator('h2 span'), 'color'), 'rgb(212, 49, 6)');
	assert.equal(await getStyle(titles.first(), 'color'), 'rgb(0, 0, 0)');
	assert.equal(await getStyle(titles.first(), 'textDecorationLine'), 'line-through');
	assert.equal(await getStyle(titles.last(), 'textDecorationLine'), 'none');
	assert.equal(await getStyle(todos.locator('section'), 'maxWidth'), '360px');

	for (const title of ['Ship it', 'Build the app'])
		await todos.getByRole('button', { name: `Remove ${title}` }).click();
	await todos.getByText('Nothing to do').waitFor();
}

test('renders and updates the built app', async (t) => {
	const project = createExample(t);
	assert.deepEqual(runViteBuild(project), []);
	const { page, problems } = await openPage(project, await serveDirectory(project, 'dist'));
	await assertOverviewWorks(page.locator('#overview'));
	await assertTodosWork(page.locator('#todos'));
	assert.deepEqual(problems, []);
});

test('renders and updates a template expression that the page wraps in a function', async (t) => {
	const project = createExample(t);
	const { code, helpers } = compile(parseSFC(project.readFile('src/Overview.lyt')).template.content);
	const render = `
		import * as runtime from '../runtime.js';
		const renderTemplate = new Function(...${JSON.stringify(['h', '_ctx', ...helpers, `return ${code}`])});
		Overview.render = (context) => renderTemplate(runtime.h, context, ${helpers.map((name) => `runtime.${name}`)});`;
	runViteBuild(project.editFile('src/main.js', 'createApp(Todos)', `${render}\ncreateApp(Todos)`));
	const { page, problems } = await openPage(project, await serveDirectory(project, 'dist'));
	await assertOverviewWorks(page.locator('#overview'));
	assert.deepEqual(problems, []);
});

test('serves the app in the dev server, applies an edit, and shows the location of an error', async (t) => {
	const project = createExample(t);
	const { url } = await project.startServer([VITE, '--host', '127.0.0.1', '--port', '0']);
	const { page, problems } = await openPage(project, url, '[vite] connected.');
	await assertTodosWork(page.locator('#todos'));
	assert.deepEqual(problems, []);

	await project.editWatchedFile('src/Todos.lyt', '#d43106', '#0000ff');
	await page.getByText('2 left').waitFor();
	assert.equal(await getStyle(page.locator('h2 span'), 'color'), 'rgb(0, 0, 255)');
	await project.editWatchedFile('src/Card.lyt', '</h2>', '');
	await page.locator('vite-error-overlay').getByText('Card.lyt:3:2').waitFor();
});
