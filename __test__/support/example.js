// The app in examples/vite, which the tests build with every bundler.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { openPage, serveDirectory, getStyle } = require('./browser.js');
const { root, assertSuccess } = require('./project.js');

const EXAMPLE = path.join(root, 'examples/vite');
const EXAMPLE_SOURCES = ['App.svelte', 'Task.svelte', 'tasks.svelte.js'];
const VITE = 'node_modules/vite/bin/vite.js';
const VITE_PACKAGES = ['vite', '@sveltejs/vite-plugin-svelte'];

/** Runs `vite build`, and returns the warnings of svelte-rs and of the compiler. */
function runViteBuild(project, env) {
	const { stderr } = assertSuccess(project.runNode([VITE, 'build'], env));
	return stderr.split('\n').filter((line) => /\[(svelte-rs|vite-plugin-svelte)\]/.test(line));
}

/** Interacts with the app in `dist`, and asserts its content and styles. */
async function assertExampleWorks(project) {
	const { page, problems } = await openPage(project, await serveDirectory(project, 'dist'));
	const titles = page.locator('li span');
	await page.getByText('2 left').waitFor();

	await page.getByLabel('New task').fill('<b>Ship</b> it');
	await page.getByRole('button', { name: 'Add' }).click();
	await page.getByText('3 left').waitFor();
	await page.getByRole('checkbox', { name: 'Build the app' }).check();
	await page.getByRole('button', { name: 'Remove Install svelte-rs' }).click();
	await page.getByText('1 left').waitFor();
	assert.deepEqual(await titles.allTextContents(), ['Build the app', '<b>Ship</b> it']);
	assert.equal(await page.getByLabel('New task').inputValue(), '');

	// The rule for `span` in App.svelte must not apply to the spans of Task.svelte.
	assert.equal(await getStyle(page.locator('h1 span'), 'color'), 'rgb(212, 49, 6)');
	assert.equal(await getStyle(titles.first(), 'color'), 'rgb(0, 0, 0)');
	assert.equal(await getStyle(titles.first(), 'textDecorationLine'), 'line-through');
	assert.equal(await getStyle(titles.last(), 'textDecorationLine'), 'none');
	assert.deepEqual(problems, []);
}

module.exports = { EXAMPLE, EXAMPLE_SOURCES, VITE, VITE_PACKAGES, assertExampleWorks, runViteBuild };
