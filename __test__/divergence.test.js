// Where the official output is invalid or wrong it is no oracle, so these tests run the server output of svelte-rs.
// example/divergence.test.js runs the client output.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { createCompiler } = require('svelte-rs');
const { createRunner } = require('svelte-rs/ssr');
const { MODES } = require('../lib/compare.js');
const {
	ERROR_CASES,
	RUNTIME_CASES,
	compileModules,
	isValidModule,
	normalizeText
} = require('./support/divergence-cases.js');
const { loadCompilers } = require('./support/parity.js');
const { Project } = require('./support/project.js');

const { official, native } = loadCompilers();

for (const mode of ['server', 'server-dev']) {
	test(`runs the ${mode} output`, async (t) => {
		const project = new Project(t).linkPackages();
		const runner = createRunner({ root: project.directory, compilerOptions: MODES[mode] });
		project.cleanups.push(runner.close);

		async function renderText(compiler, runtimeCase) {
			const modules = compileModules(compiler, runtimeCase, MODES[mode]);
			project.writeFiles(modules);
			for (const name of Object.keys(modules)) runner.invalidate(name);
			const { body } = await runner.render('Case.js');
			return normalizeText(body.replace(/<[^>]*>/g, ''));
		}

		for (const runtimeCase of RUNTIME_CASES) {
			await t.test(`renders ${runtimeCase.name}`, async () => {
				assert.equal(await renderText(native, runtimeCase), runtimeCase.text);
				const officialText = await renderText(official, runtimeCase).catch(String);
				const isOfficialWrong = officialText !== runtimeCase.text;
				assert.equal(isOfficialWrong, runtimeCase.officialFailures.includes(mode), `official: ${officialText}`);
			});
		}
	});
}

for (const { name, source, code } of ERROR_CASES) {
	test(`rejects ${name}`, () => {
		for (const options of [MODES.client, MODES['client-dev']]) {
			assert.throws(() => native.compile(source, options), { name: 'CompileError', code });
			assert.equal(isValidModule(official.compile(source, options).js.code), false);
		}
	});
}

test('keeps the name of a recursive function property, which releases before 5.57.1 drop', () => {
	const compiler = createCompiler({ svelteVersion: '5.57.0' });
	const { code } = compiler.compileModule('export const timer = { start: function tick() { tick(); } };', {}).js;
	assert.match(code, /start: function tick\(\)/);
});
