'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { openPage, getStyle } = require('../support/browser.js');
const { VITE } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { LOOPBACK_ARGS, createProject } = require('./tools.js');

async function assertAppWorks(project, { url }) {
	const html = await (await fetch(url)).text();
	for (const part of ['<title>Fruit</title>', 'pear &amp; &lt;plum>', 'The basket is empty', 'data-hydrated="false"']) {
		assert.ok(html.includes(part), `The server did not render ${part}:\n${html}`);
	}

	const { page, problems } = await openPage(project, url);
	await page.locator('[data-hydrated=true]').waitFor();
	await page.getByRole('button', { name: 'apple' }).click();
	await page.getByText('1 in the basket').waitFor();

	// The basket is client-side state, which a full page load would lose.
	await page.getByRole('link', { name: 'About' }).click();
	assert.equal(await page.getByText('You chose').textContent(), 'You chose: apple');
	assert.equal(await page.title(), 'About');
	assert.equal(await getStyle(page.getByRole('link', { name: 'About' }), 'color'), 'rgb(0, 90, 0)');
	assert.deepEqual(problems, []);

	const compiled = project.takeCompiled();
	for (const name of ['+layout.svelte', '+page.svelte', 'basket.svelte.js', 'root.svelte']) {
		assert.ok(compiled.includes(name), `${name} is not among ${compiled}`);
	}
}

test('renders, hydrates and navigates in a SvelteKit dev server, with the compiler option', async (t) => {
	const project = createProject(t, 'kit');
	await assertAppWorks(project, await project.startServer([VITE, 'dev', ...LOOPBACK_ARGS]));
});

test('renders, hydrates and navigates in a SvelteKit build, with svelte-rs/vite', async (t) => {
	const project = createProject(t, 'kit')
		.editFile('vite.config.js', "* as compiler from 'svelte-rs'", "svelteRs from 'svelte-rs/vite'")
		.editFile('vite.config.js', 'sveltekit({ compiler,', 'svelteRs(), sveltekit({');
	assertSuccess(project.runNode([VITE, 'build']));
	await assertAppWorks(project, await project.startServer(['build'], { HOST: '127.0.0.1', PORT: '0' }));
});

// SvelteKit loads the configuration again for the client build and in its workers.
test('warns once in a SvelteKit build that falls back to the official compiler', (t) => {
	const project = createProject(t, 'kit').writeFiles({
		'block-addon.cjs': `
			const { dlopen } = process;
			process.dlopen = (module, filename, ...args) => {
				if (/svelte-rs[^/\\\\]*\\.node$/.test(filename)) throw new Error('wrong ELF class');
				dlopen.call(process, module, filename, ...args);
			};`,
		'src/routes/about/+page.js': 'export const prerender = true;'
	});
	const NODE_OPTIONS = `--require ${JSON.stringify(project.resolvePath('block-addon.cjs'))} --import svelte-rs/register`;
	const { stderr } = assertSuccess(project.runNode([VITE, 'build'], { NODE_OPTIONS }));
	assert.equal(stderr.match(/\[svelte-rs\]/g)?.length, 1, stderr);
	assert.match(stderr, /official compiler is used.*wrong ELF class/);
	assert.deepEqual(project.takeCompiled(), []);
});
