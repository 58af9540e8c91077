// Runs the client output for the cases of ../divergence.test.js in Chromium.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { isDeepStrictEqual } = require('node:util');
const { MODES } = require('../../lib/compare.js');
const { openPage, serveDirectory } = require('../support/browser.js');
const { RUNTIME_CASES, compileModules, isValidModule, normalizeText } = require('../support/divergence-cases.js');
const { loadCompilers } = require('../support/parity.js');
const { Project } = require('../support/project.js');

const CLIENT_CASES = RUNTIME_CASES.filter(({ isServerOnly }) => !isServerOnly);

/** Defines `runCase`, which mounts a case and returns its text before and after a click on its button. */
const MAIN_MODULE = `import { mount, settled } from 'svelte';
const loaders = import.meta.glob('./*/*/Case.js');
async function readText() {
	await new Promise((resolve) => setTimeout(resolve));
	await settled();
	return document.body.textContent;
}
globalThis.runCase = async (directory) => {
	mount((await loaders[\`./\${directory}/Case.js\`]()).default, { target: document.body });
	const text = await readText();
	document.querySelector('button')?.click();
	return [text, await readText()];
};`;

test('runs the client output', async (t) => {
	const project = new Project(t).linkPackages().writeFiles({
		'index.html': '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
		'main.js': MAIN_MODULE
	});
	for (const [compilerName, compiler] of Object.entries(loadCompilers())) {
		for (const [index, runtimeCase] of CLIENT_CASES.entries()) {
			for (const [name, code] of Object.entries(compileModules(compiler, runtimeCase, MODES.client))) {
				// An invalid module would fail the whole bundle, so it throws on import instead.
				const content = isValidModule(code) ? code : 'throw new SyntaxError("Invalid output"); export default null;';
				project.writeFiles({ [`${compilerName}/${index}/${name}`]: content });
			}
		}
	}
	const { build } = await import('vite');
	await build({ root: project.directory, configFile: false, logLevel: 'error' });
	const { page } = await openPage(project, await serveDirectory(project, 'dist'));

	async function readTexts(directory) {
		// The runtime's `legacy` and `async` flags are global, so each case needs a new document.
		await page.reload();
		const texts = await page.evaluate((name) => globalThis.runCase(name), directory);
		return texts.map(normalizeText);
	}

	for (const [index, { name, text, textAfterClick = text, officialFailures }] of CLIENT_CASES.entries()) {
		await t.test(`mounts ${name}`, async () => {
			const expectedTexts = [text, textAfterClick];
			assert.deepEqual(await readTexts(`native/${index}`), expectedTexts);
			const officialTexts = await readTexts(`official/${index}`).catch((error) => [error.message]);
			const isOfficialWrong = !isDeepStrictEqual(officialTexts, expectedTexts);
			assert.equal(isOfficialWrong, officialFailures.includes('client'), `official: ${officialTexts}`);
		});
	}
});
