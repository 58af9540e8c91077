// Renders an app on the server, hydrates it in Chromium and interacts with it, on the runtimes of several releases.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { LATEST_VERSION, SVELTE5_VERSIONS } = require('../../lib/versions.js');
const { getStyle, openPage, serveDirectory } = require('../support/browser.js');
const { VITE, VITE_PACKAGES, runViteBuild } = require('../support/example.js');
const { Project, assertSuccess } = require('../support/project.js');
const { getReleaseDirectory } = require('../support/releases.js');

const APP_DIRECTORY = path.join(__dirname, 'hydration-app');

for (const version of [SVELTE5_VERSIONS[0], '5.56.10', '5.60.2', LATEST_VERSION]) {
	test(`renders, hydrates and updates an app on svelte ${version}`, async (t) => {
		const project = new Project(t)
			.copyDirectory(APP_DIRECTORY)
			.linkPackages(getReleaseDirectory(version), VITE_PACKAGES);
		assert.deepEqual(runViteBuild(project), []);
		assertSuccess(project.runNode([VITE, 'build', '--ssr', 'server.js', '--outDir', 'ssr']));
		assert.deepEqual(project.takeCompiledVersions(), [`App.svelte@${version}`, `Total.svelte@${version}`]);

		const html = assertSuccess(project.runNode(['ssr/server.js'])).stdout.trim();
		assert.match(html, /Hello world.*1: 2 EUR.*Total 4.*Loading/s);
		project.editFile('dist/index.html', '<!--app-->', html);

		const { page, problems } = await openPage(project, await serveDirectory(project, 'dist'));
		await page.getByText('Loaded').waitFor();
		assert.ok(await page.evaluate(() => globalThis.serverHeading.isConnected), 'hydration replaced the heading');

		await page.getByLabel('Name').fill('Svelte');
		await page.getByText('Hello Svelte').waitFor();
		assert.equal(await getStyle(page.locator('h1'), 'color'), 'rgb(1, 2, 3)');

		await page.getByRole('button', { name: 'Add' }).click();
		await page.getByText('Total 10').waitFor();
		assert.deepEqual(await page.locator('li').allTextContents(), ['1: 2 EUR', '2: 3 EUR']);

		await page.getByLabel('Size').selectOption('s');
		await page.getByLabel('Open').check();
		await page.getByText('1 transitions').waitFor();
		assert.equal(await page.locator('aside').textContent(), 'Size s');
		await page.getByLabel('Open').uncheck();
		await page.locator('aside').waitFor({ state: 'detached' });
		assert.deepEqual(problems, []);
	});
}
