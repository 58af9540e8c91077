// The commands apply the configuration that a build of the project uses.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { runCli } = require('./support/cli.js');
const { VITE_PACKAGES } = require('./support/example.js');
const { Project, assertSuccess, root } = require('./support/project.js');

const HOOKS = `
	onwarn: (warning, handleWarning) => warning.code === 'a11y_missing_attribute' || handleWarning(warning),
	compilerOptions: { experimental: { async: true } }`;
const DYNAMIC_OPTIONS =
	"dynamicCompileOptions: ({ filename }) => ({ runes: filename.endsWith('Runes.svelte') || undefined })";
const SOURCES = {
	'package.json': '{ "type": "module" }',
	'src/Async.svelte': '<p>{await 1}</p><img src="a"><a href="#">a</a>',
	'src/Legacy.svelte': '<script>export let a;</script>{a}',
	'src/Runes.svelte': '<script>export let a;</script>{a}'
};
const createViteConfig = (options) =>
	`import { svelte } from '@sveltejs/vite-plugin-svelte'; export default { plugins: [svelte({ ${options} })] } as object;`;

function assertAppliesHooks(project, args, expectedFiles) {
	const { stdout, stderr } = runCli(project, 'check', 'src', '--json', ...args);
	assert.equal(stderr, `Using ${expectedFiles}\n`);
	assert.deepEqual(
		JSON.parse(stdout).map(({ code }) => code),
		['a11y_invalid_attribute', 'legacy_mode_deprecated', 'legacy_export_invalid']
	);
}

test('applies the options and hooks of svelte.config.js', (t) => {
	const config = `export default { ${HOOKS}, vitePlugin: { ${DYNAMIC_OPTIONS} } };`;
	const project = new Project(t).linkPackages().writeFiles({ ...SOURCES, 'svelte.config.js': config });
	assertAppliesHooks(project, [], 'svelte.config.js');

	project.createLinks(
		Object.fromEntries(VITE_PACKAGES.map((name) => [`node_modules/${name}`, path.join(root, 'node_modules', name)]))
	);
	assertAppliesHooks(
		project.writeFiles({ 'vite.config.ts': createViteConfig('') }),
		[],
		'vite.config.ts and svelte.config.js'
	);
});

test('applies the options of a Vite configuration, by default and with --config', (t) => {
	const config = createViteConfig(`${HOOKS}, ${DYNAMIC_OPTIONS}`);
	const project = new Project(t)
		.linkPackages('svelte', VITE_PACKAGES)
		.writeFiles({ ...SOURCES, 'other.config.ts': config });
	assertAppliesHooks(project, ['--config', 'other.config.ts'], 'other.config.ts');
	assertAppliesHooks(project.writeFiles({ 'vite.config.ts': config }), [], 'vite.config.ts');

	assertSuccess(runCli(project, 'build', 'src/Legacy.svelte', '-o', 'out'));
	assert.doesNotMatch(project.readFile('out/Legacy.svelte.js'), /FILENAME/, 'the build is not in development mode');
	assert.match(runCli(project, 'verify', 'src').stdout, /Runes\.svelte: not compared[^]*2 of 3 files/);
});

test('warns if it uses svelte.config.js because the Vite configuration does not load', (t) => {
	const project = new Project(t).linkPackages('svelte', VITE_PACKAGES).writeFiles({
		...SOURCES,
		'vite.config.js': 'throw new Error("API_KEY is not set");',
		'svelte.config.js': 'export default {};'
	});
	const { stderr } = assertSuccess(runCli(project, 'check', 'src/Legacy.svelte'));
	assert.match(stderr, /Could not load vite\.config\.js: API_KEY is not set\nUsing svelte\.config\.js\n$/);
});
