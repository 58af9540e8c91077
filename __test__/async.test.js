'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const { test } = require('node:test');
const { Worker } = require('node:worker_threads');
const { compile, compileAsync, compileMany, compileModule, compileModuleAsync } = require('svelte-rs');
const { captureResult } = require('../lib/compare.js');

const createComponent = (index) => `<img src="a"><p>é{${index} + n}</p><style>p { order: ${index} }</style>`;
const MODULE = 'export const box = $state({ n: 1 });';
const getOutputFields = ({ js, css, warnings, metadata }) => ({ js, css, warnings, metadata });

test('returns the results of the synchronous calls', async () => {
	const options = { filename: 'A.svelte', dev: true };
	assert.deepEqual(
		getOutputFields(await compileAsync(createComponent(1), options)),
		getOutputFields(compile(createComponent(1), options))
	);
	assert.deepEqual(getOutputFields(await compileModuleAsync(MODULE)), getOutputFields(compileModule(MODULE)));
});

test('reports every failure as a rejection', async () => {
	await assert.rejects(compileAsync('</p>'), captureResult(() => compile('</p>')).error);
	await assert.rejects(compileAsync(1), TypeError);
	await assert.rejects(compileAsync('', { devv: true }), { code: 'options_unrecognised' });
	await assert.rejects(compileAsync(createComponent(1), { cssHash: () => '1' }), { code: 'options_invalid_value' });
	await assert.rejects(compileMany('A.svelte'), { name: 'TypeError', message: /"files"/ });
});

test('returns a result or an error for each file of compileMany, in order, with functions as options', async () => {
	const thrown = new Error('from cssHash');
	let hashCallCount = 0;
	const options = {
		css: ({ filename }) => (filename.endsWith('0.svelte') ? 'injected' : 'external'),
		warningFilter: ({ filename }) => filename.includes('1'),
		cssHash({ css, name, hash }) {
			hashCallCount++;
			if (name === 'File7') throw thrown;
			return `${name}-${hash(css)}`;
		}
	};
	const files = Array.from({ length: 100 }, (_, index) => ({
		filename: `File${index}.svelte`,
		source: index % 10 === 3 ? '</p>' : createComponent(index)
	}));
	const entries = await compileMany(files, options);
	assert.equal(hashCallCount, 90);
	assert.equal(entries[7].error, thrown);
	const getErrorOrOutput = ({ result, error }) => error ?? getOutputFields(result);
	const expected = files.map(({ source, filename }) => captureResult(() => compile(source, { ...options, filename })));
	assert.deepEqual(entries.map(getErrorOrOutput), expected.map(getErrorOrOutput));
});

test('detects modules by filename in compileMany, and applies per-file options', async () => {
	const [module, server, broken] = await compileMany([
		{ filename: 'box.svelte.js', source: MODULE },
		{ filename: 'A.svelte', source: '<p></p>', options: { generate: 'server' } },
		{ filename: 'B.svelte' }
	]);
	assert.equal(module.result.js.code, compileModule(MODULE, { filename: 'box.svelte.js' }).js.code);
	assert.match(server.result.js.code, /svelte\/internal\/server/);
	assert.ok(broken.error instanceof TypeError);
	assert.deepEqual(await compileMany([]), []);
});

test('compiles in concurrent workers, which may terminate with pending jobs', async () => {
	const script = `
		const { parentPort, workerData: { entry, source } } = require('node:worker_threads');
		const { compile, compileAsync, compileMany } = require(entry);
		compileAsync(source).then(({ js }) => {
			compileMany(Array(300).fill({ source, filename: 'A.svelte' }));
			parentPort.postMessage([js.code, compile(source).js.code]);
		});`;
	const workerData = { entry: require.resolve('svelte-rs'), source: createComponent(1) };
	const workerOutputs = [0, 1, 2].map(async () => {
		const worker = new Worker(script, { eval: true, workerData });
		const [codes] = await once(worker, 'message');
		await worker.terminate();
		return codes;
	});
	const codes = (await Promise.all(workerOutputs)).flat();
	assert.deepEqual(codes, Array(6).fill((await compileAsync(createComponent(1))).js.code));
});
