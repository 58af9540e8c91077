// svelte-check, svelte-preprocess, and the configurations in which the official compiler could remain in use.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { CLI, runCli } = require('../support/cli.js');
const { EXAMPLE, EXAMPLE_SOURCES, VITE, runViteBuild } = require('../support/example.js');
const { assertSuccess } = require('../support/project.js');
const { createKit2Vite6Project, createKit2Vite8Project, createProject } = require('./tools.js');

const STRICT = { SVELTE_RS_STRICT: '1' };

test('gives the same diagnostics in svelte-check under exec', (t) => {
	const project = createProject(t).writeFiles({
		'tsconfig.json': '{ "compilerOptions": { "strict": true, "skipLibCheck": true, "types": [] }, "include": ["src"] }',
		'src/Types.svelte': '<script lang="ts">let a: string = 1;</script>{a}<img src="a"><style>p { top: 0 }</style>',
		'src/Invalid.svelte': '<script>let a = $state(1, 2);</script>'
	});
	const command = ['node_modules/svelte-check/bin/svelte-check', '--output', 'machine-verbose'];
	function parseDiagnostics({ stdout }) {
		const diagnostics = stdout.match(/\{.*/g).map((line) => JSON.parse(line));
		return diagnostics
			.map(({ type, filename, start, end, code }) => JSON.stringify([code, type, filename, start, end]))
			.sort();
	}
	const expected = parseDiagnostics(project.runNode(command));
	for (const code of [2322, 'a11y_missing_attribute', 'css_unused_selector', 'rune_invalid_arguments_length']) {
		assert.ok(
			expected.some((diagnostic) => JSON.parse(diagnostic)[0] === code),
			`${code} is not among ${expected}`
		);
	}
	assert.deepEqual(parseDiagnostics(project.runNode([CLI, 'exec', 'node', ...command], STRICT)), expected);
	assert.deepEqual(project.takeCompiled(), ['Invalid.svelte', 'Types.svelte']);
});

test('recommends nativePreprocess only where it gives the output of svelte-preprocess', (t) => {
	const createConfig = (options) => ({
		'svelte.config.mjs': `
			import { sveltePreprocess } from 'svelte-preprocess';
			export default { preprocess: sveltePreprocess(${options}) };`
	});
	const project = createProject(t).writeFiles({
		'tsconfig.json': '{ "compilerOptions": { "verbatimModuleSyntax": true, "target": "esnext" } }',
		'src/A.svelte': '<script lang="ts">let { a }: { a?: { b: 1 } } = $props(); const b = a?.b;</script><p>{b} OLD</p>'
	});
	for (const [options, expectedAdvice] of [
		['', /same output as svelte-preprocess for 1 component\.\n.* \d+ ms instead of \d+ ms[^]*\[nativePreprocess\(\)\]/],
		["{ replace: [['OLD', 'new']] }", /\[nativePreprocess\(\), .* script: undefined \}\]/],
		["{ typescript: { compilerOptions: { target: 'es2017' } } }", /Keep svelte-preprocess: .*A\.svelte: JavaScript/]
	]) {
		assert.match(
			assertSuccess(runCli(project.writeFiles(createConfig(options)), 'verify', 'src')).stdout,
			expectedAdvice
		);
	}
});

test('warns once if vite-plugin-svelte ignores the compiler option, unless the hook is active', (t) => {
	for (const createOldProject of [createKit2Vite6Project, createKit2Vite8Project]) {
		const project = createOldProject(t, EXAMPLE);
		const warnings = runViteBuild(project).filter((line) => line.includes('[svelte-rs]'));
		assert.equal(warnings.length, 1);
		assert.match(warnings[0], /vite-plugin-svelte [\d.]+ ignores the `compiler` option.*svelte-rs init/);
		assert.match(project.runNode([VITE, 'build'], STRICT).stderr, /SVELTE_RS_STRICT is set/);
		assertSuccess(project.runNode([CLI, 'exec', 'node', VITE, 'build'], STRICT));
		assert.deepEqual(project.takeCompiled(), EXAMPLE_SOURCES);
	}
});

test('compiles the modules of a web worker with svelte-rs/vite', (t) => {
	const project = createProject(t, EXAMPLE).writeFiles({
		'vite.config.js': `
			import { svelte } from '@sveltejs/vite-plugin-svelte';
			import svelteRs from 'svelte-rs/vite';
			export default { plugins: [svelte(), svelteRs()], worker: { plugins: () => [svelte()] } };`,
		'src/main.js': "new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });",
		'src/worker.js': "import { Tasks } from './tasks.svelte.js'; console.log(Tasks);"
	});
	assert.deepEqual(runViteBuild(project), []);
	assert.deepEqual(project.takeCompiled(), ['tasks.svelte.js']);
});
