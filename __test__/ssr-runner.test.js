'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { setTimeout: sleep } = require('node:timers/promises');
const { createRunner } = require('svelte-rs/ssr');
const { Project, root, assertSuccess } = require('./support/project.js');

function createProjectRunner(t, files, options) {
	const project = new Project(t).linkPackages().writeFiles(files);
	const runner = createRunner({ root: project.directory, ...options });
	project.cleanups.push(runner.close);
	return { project, runner };
}

const stripComments = (html) => html.replace(/<!--.*?-->/g, '');

test('renders a tree of every kind of file, with its styles', async (t) => {
	const { runner } = createProjectRunner(t, {
		'App.svelte': `<script lang="ts">
			import { getContext } from 'svelte';
			import './base.css';
			import data, { unit } from './data.json';
			import { Size } from './size.js';
			import { Counter } from './counter.svelte';
			import Child from './parts';
			let { name }: { name: string } = $props();
		</script>
		<svelte:head><title>{getContext('title')}</title></svelte:head>
		<h1>{name} {data.unit}{unit} {Size.Large} {new Counter().twice}</h1><Child /><style>h1 { top: 0 }</style>`,
		'base.css': 'a::after { content: "</style>" }',
		'data.json': '\uFEFF{ "unit": "m" }',
		'size.ts': 'export enum Size { Large = 9 }',
		'counter.svelte.ts': 'export class Counter { n: number = $state(2); twice = $derived(this.n * 2) }',
		'parts/index.js': "export { default } from './Child.svelte'",
		'parts/Child.svelte': '<i>child</i><style>i { top: 1px }</style>'
	});
	const page = await runner.render('/App.svelte', { props: { name: '<b>' }, context: new Map([['title', 'T']]) });
	assert.match(
		stripComments(page.body),
		/^<h1 class="svelte-\w+">&lt;b> mm 9 4<\/h1> ?<i class="svelte-\w+">child<\/i>$/
	);
	assert.equal(stripComments(page.head), '<title>T</title>');
	assert.match(page.css, /^a::after \{ content: "<\\\/style>" \}\ni\.svelte-.*\nh1\.svelte-/);
});

test('compiles packages that ship Svelte sources, and externalizes the others', async (t) => {
	const { runner, project } = createProjectRunner(t, {
		'main.js': "export { Tag } from 'kit'; export { default as plain } from 'plain'; export { sep } from 'node:path'",
		'typo.js': "import { nothing } from 'plain'",
		'node_modules/kit/package.json': '{ "exports": { "svelte": "./index.js" } }',
		'node_modules/kit/index.js': "export { default as Tag } from './Tag.svelte'",
		'node_modules/kit/Tag.svelte': '<b>tag</b>',
		'node_modules/plain/package.json': '{}',
		'node_modules/plain/index.js': 'module.exports = { id: 1 }'
	});
	const main = await runner.ssrLoadModule('main.js');
	assert.deepEqual([main.Tag.name, main.sep], ['Tag', path.sep]);
	assert.equal(main.plain, require(project.resolvePath('node_modules/plain')));
	await assert.rejects(runner.ssrLoadModule('typo.js'), /'plain' has no export named 'nothing', which .*typo\.js/);
});

test('evaluates each module once and completely, with cycles, top-level await and concurrent loads', async (t) => {
	const { runner } = createProjectRunner(t, {
		'log.js': 'export const log = []',
		'a.js': `import { log } from './log.js'; import { b } from './b.js';
			await new Promise((resolve) => setTimeout(resolve, 20)); log.push('a'); export const a = b + 1;`,
		'b.js': `import { log } from './log.js'; import { a } from './a.js';
			log.push('b'); export const b = 1, read = () => a; export const lazy = () => import('./b.js');`
	});
	const callRead = async (module) => (await module).read();
	const firstLoad = runner.ssrLoadModule('a.js');
	await sleep(5);
	assert.equal(await callRead(runner.ssrLoadModule('b.js')), 2);
	assert.equal((await firstLoad).a, 2);
	assert.deepEqual((await runner.ssrLoadModule('log.js')).log, ['b', 'a']);

	runner.invalidate('a.js');
	const [, b] = await Promise.all(['a.js', 'b.js', 'a.js'].map(runner.ssrLoadModule));
	assert.equal(await b.lazy(), b);
	assert.equal((await runner.ssrLoadModule('log.js')).log.length, 4);
});

test('evaluates only an invalidated file and its importers again', async (t) => {
	const { runner, project } = createProjectRunner(t, {
		'main.js': "export * from './edited.js'; export * from './other.js'",
		'edited.js': 'export const n = 1',
		'other.js': 'export const token = {}'
	});
	const before = await runner.ssrLoadModule('main.js');
	project.writeFiles({ 'edited.js': 'export const n = 2' });
	assert.equal(await runner.ssrLoadModule('main.js'), before);
	runner.invalidate('edited.js');
	const after = await runner.ssrLoadModule('main.js');
	assert.equal(after.n, 2);
	assert.equal(after.token, before.token);
});

test('detects a save by rename, and an edit of a preprocessor dependency, with `watch`', async (t) => {
	const markup = ({ content, filename }) => {
		const wordFile = path.join(filename, '../words/word.txt');
		return { code: content.replace('WORD', fs.readFileSync(wordFile, 'utf8')), dependencies: [wordFile] };
	};
	const files = { 'App.svelte': 'one WORD', 'words/word.txt': 'a' };
	const { runner, project } = createProjectRunner(t, files, { watch: true, preprocess: { markup } });
	async function waitForText(expectedText) {
		const renderText = async () => stripComments((await runner.render('App.svelte')).body);
		for (let attempt = 0; attempt < 500 && (await renderText()) !== expectedText; attempt++) await sleep(10);
		assert.equal(await renderText(), expectedText);
	}
	await waitForText('one a');
	fs.renameSync(project.writeFiles({ saving: 'two WORD' }).resolvePath('saving'), project.resolvePath('App.svelte'));
	await waitForText('two a');
	project.writeFiles({ 'words/word.txt': 'b' });
	await waitForText('two b');
});

test('names the cause of a failed load, and retries it', async (t) => {
	const { runner, project } = createProjectRunner(t, { 'main.js': "export { default } from './Part.svelte'" });
	await assert.rejects(runner.render('main.js'), /Cannot resolve '.\/Part.svelte', imported from .*main\.js/);
	project.writeFiles({ 'Part.svelte': '<p>\n</div>' });
	await assert.rejects(runner.render('main.js'), {
		name: 'CompileError',
		filename: project.resolvePath('Part.svelte')
	});
	project.writeFiles({ 'Part.svelte': 'fixed', 'bad.json': '{', 'a.png': '' });
	assert.match((await runner.render('main.js')).body, /fixed/);
	await assert.rejects(runner.ssrLoadModule('bad.json'), /bad\.json is not valid JSON/);
	await assert.rejects(runner.ssrLoadModule('a.png'), /unsupported file extension "\.png"/);
	await runner.close();
	await assert.rejects(runner.ssrLoadModule('main.js'), /closed/);
});

test('maps stack traces to the sources', async (t) => {
	const { runner, project } = createProjectRunner(t, {
		'fail.ts': 'type A = 1;\n\nexport function fail(): never {\n\tthrow new Error("oops");\n}',
		'App.svelte': "<script>\n\timport { fail } from './fail';\n</script>\n\n<p>{fail()}</p>"
	});
	const { stack } = await runner.render('App.svelte').catch((error) => error);
	for (const location of ['fail.ts:4:8', 'App.svelte:5:5'])
		assert.ok(stack.includes(project.resolvePath(location)), stack);
});

test('renders a page of bits-ui and flowbite-svelte as Vite does with the official compiler', async (t) => {
	const [{ createServer }, { svelte }] = await Promise.all([import('vite'), import('@sveltejs/vite-plugin-svelte')]);
	const server = await createServer({
		root,
		configFile: false,
		logLevel: 'silent',
		server: { middlewareMode: true, ws: false, watch: null },
		plugins: [svelte({ configFile: false, prebundleSvelteLibraries: false })],
		optimizeDeps: { noDiscovery: true }
	});
	const runner = createRunner({ root, compilerOptions: { dev: true, hmr: true } });
	t.after(() => Promise.all([server.close(), runner.close()]));
	const page = '/__test__/ssr-page/Page.svelte';
	const props = { title: 'Help', questions: ['Why?', 'How?'] };
	const { render } = await server.ssrLoadModule('svelte/server');
	const expected = await render((await server.ssrLoadModule(page)).default, { props });
	const { head, body } = await runner.render(page, { props });
	assert.match(body, /data-accordion-trigger/);
	assert.deepEqual({ head, body }, { head: expected.head, body: expected.body });
});

test('grows the heap by less than 10 MB in 1,000 edits and reloads', (t) => {
	async function measureReloads() {
		const runner = require('svelte-rs/ssr').createRunner();
		function getHeapMb() {
			globalThis.gc();
			return process.memoryUsage().heapUsed / 1e6;
		}
		let baselineMb;
		for (let edit = 0; edit <= 1000; edit++) {
			require('node:fs').writeFileSync('Part.svelte', `<p title={${edit} + Date.now()}>edit ${edit}</p>`.repeat(200));
			runner.invalidate('Part.svelte');
			if (!(await runner.render('App.svelte')).body.includes(`edit ${edit}<`))
				throw new Error(`The page lacks edit ${edit}`);
			baselineMb ??= getHeapMb();
		}
		console.log(getHeapMb() - baselineMb);
	}
	const app = "<script>import Part from './Part.svelte'</script><Part />";
	const project = new Project(t)
		.linkPackages()
		.writeFiles({ 'App.svelte': app, 'reload.cjs': `(${measureReloads})()` });
	const growthMb = Number(assertSuccess(project.runNode(['--expose-gc', 'reload.cjs'])).stdout);
	t.diagnostic(`grew by ${growthMb.toFixed(1)} MB`);
	assert.ok(growthMb < 10, `grew by ${growthMb} MB`);
});

test('serves the page of the example server', async (t) => {
	const project = new Project(t).copyDirectory(path.join(root, 'examples/server')).linkPackages();
	const { server } = await import(project.resolvePath('server.js'));
	await new Promise((resolve) => (server.listening ? resolve() : server.once('listening', resolve)));
	project.cleanups.push(() => server.close());
	const html = await (await fetch(`http://127.0.0.1:${server.address().port}/?name=<Ada>`)).text();
	assert.match(html, /<style>\s*h1\.svelte-[^]*Hello, &lt;Ada>/);
});
