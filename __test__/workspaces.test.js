// Workspaces with several releases of Svelte: each file must be compiled for the release that its output imports.
'use strict';

const assert = require('node:assert/strict');
const path = require('node:path');
const { test } = require('node:test');
const { LATEST_VERSION, SVELTE5_VERSIONS } = require('../lib/versions.js');
const { CLI } = require('./support/cli.js');
const { Project, UNSUPPORTED_VERSION, assertSuccess, root } = require('./support/project.js');
const { getReleaseDirectory } = require('./support/releases.js');

const APP_VERSION = SVELTE5_VERSIONS.at(-2);
const APP = 'apps/web';
const APP_FILES = [`App.svelte@${APP_VERSION}`, `state.svelte.js@${APP_VERSION}`];
const VITE = path.join(root, 'node_modules/vite/bin/vite.js');
/** Makes any fallback to the official compiler an error. */
const STRICT = { SVELTE_RS_STRICT: '1' };
const REGISTER = { ...STRICT, NODE_OPTIONS: '--import svelte-rs/register' };

const SOURCES = {
	[`${APP}/src/App.svelte`]: "<script>import './state.svelte.js';</script><p>App</p>",
	[`${APP}/src/state.svelte.js`]: 'export const state = $state({});'
};

/** Installs `svelte@version` for the package in `directory`, as npm and Yarn's `node-modules` linker do. */
function installNested(project, directory, version) {
	project.createLinks({ [`${directory}/node_modules/svelte`]: getReleaseDirectory(version) });
}

/** Installs it through a virtual store, as pnpm does. */
function installFromStore(project, directory, version) {
	const storePath = `node_modules/.pnpm/svelte@${version}/node_modules/svelte`;
	project.createLinks({ [storePath]: getReleaseDirectory(version), [`${directory}/node_modules/svelte`]: storePath });
}

const LAYOUTS = {
	'npm or Yarn': { install: installNested, rootVersion: LATEST_VERSION },
	pnpm: { install: installFromStore, rootVersion: LATEST_VERSION },
	'no Svelte at the root': { install: installFromStore },
	'Svelte 4 at the root': { install: installNested, rootVersion: '4.2.20' },
	'an unsupported Svelte at the root': { install: installNested, rootVersion: UNSUPPORTED_VERSION }
};

function createWorkspace(t, { install, rootVersion } = LAYOUTS.pnpm) {
	const project = new Project(t).writeFiles(SOURCES).createLinks({ 'node_modules/svelte-rs': root });
	install(project, APP, APP_VERSION);
	if (rootVersion) install(project, '.', rootVersion);
	return project;
}

/** Returns a CommonJS program that compiles the app's files, with filenames relative to the working directory. */
const createTool = (specifier) => `
	const { compile, compileModule } = require('${specifier}');
	const getFilename = (name) => require('node:path').relative('.', process.argv[2] + '/src/' + name);
	compile('', { filename: getFilename('App.svelte') });
	compileModule('', { filename: getFilename('state.svelte.js') });`;

for (const [name, layout] of Object.entries(LAYOUTS)) {
	test(`targets the release of the package, with ${name}`, (t) => {
		const project = createWorkspace(t, layout).writeFiles({
			'main-entry.cjs': createTool('svelte-rs'),
			[`${APP}/registered.cjs`]: createTool('svelte/compiler')
		});
		const app = project.resolvePath(APP);
		const commands = [
			{ args: [project.resolvePath('main-entry.cjs'), app], env: STRICT },
			{ args: [`${app}/registered.cjs`, app], env: REGISTER },
			{ args: [CLI, 'check', `${app}/src`], env: STRICT },
			{ args: [CLI, 'build', `${app}/src`, '-o', `${app}/dist`], env: STRICT },
			{ args: [CLI, 'verify', `${app}/src`], env: STRICT }
		];
		for (const workingDirectory of ['.', APP]) {
			for (const { args, env } of commands) {
				const { stderr } = assertSuccess(project.runNode(args, env, workingDirectory));
				assert.deepEqual([project.takeCompiledVersions(), stderr], [APP_FILES, ''], `${args} in ${workingDirectory}`);
			}
		}
	});
}

test("targets the release that Yarn's Plug'n'Play resolves", (t) => {
	const project = new Project(t).writeFiles({
		'main-entry.cjs': createTool(root.replaceAll('\\', '/')),
		'pnp.cjs': `
			process.versions.pnp = '3';
			require('node:module').findPnpApi = () => ({
				resolveToUnqualified(name, issuer) {
					if (/apps.web/.test(issuer)) return ${JSON.stringify(getReleaseDirectory(APP_VERSION))};
					throw Object.assign(new Error('Undeclared dependency'), { code: 'MODULE_NOT_FOUND' });
				}
			});`
	});
	assertSuccess(project.runNode(['--require', './pnp.cjs', 'main-entry.cjs', APP], STRICT));
	assert.deepEqual(project.takeCompiledVersions(), APP_FILES);
});

test('selects a release for each file of compileMany, and that of the working directory without a filename', (t) => {
	const project = createWorkspace(t).createLinks({ linked: `${APP}/src` });
	const script = `
		const { VERSION, compile, compileMany } = require('svelte-rs');
		console.log(VERSION);
		compile('');
		compileMany(['Root.svelte', '${APP}/src/App.svelte', 'linked/Linked.svelte'].map((filename) => ({ source: '', filename })));`;
	assert.equal(assertSuccess(project.runNode(['--eval', script], STRICT)).stdout, `${LATEST_VERSION}\n`);
	assert.deepEqual(project.takeCompiledVersions(), [
		`App.svelte@${APP_VERSION}`,
		`Linked.svelte@${APP_VERSION}`,
		`Root.svelte@${LATEST_VERSION}`,
		`undefined@${LATEST_VERSION}`
	]);
});

test('targets the release of the file for a hoisted tool under register, unless the major version differs', (t) => {
	const files = { 'hoisted.cjs': createTool('svelte/compiler') };
	const project = createWorkspace(t).writeFiles(files);
	assertSuccess(project.runNode(['hoisted.cjs', APP], REGISTER));
	assert.deepEqual(project.takeCompiledVersions(), APP_FILES);

	const svelte4Project = createWorkspace(t, LAYOUTS['Svelte 4 at the root']).writeFiles(files);
	const { status, stderr } = svelte4Project.runNode(['hoisted.cjs', APP], REGISTER);
	assert.equal(status, 1);
	assert.ok(
		stderr.includes(`imports svelte ${APP_VERSION}, but the tool that compiles it loaded svelte 4.2.20`),
		stderr
	);
});

test('verifies each file against its own release, in Svelte 4 and 5', (t) => {
	const project = createWorkspace(t, LAYOUTS['Svelte 4 at the root']).writeFiles({
		'src/Legacy.svelte': '<p>Legacy</p>',
		'src/plain.svelte.js': 'export const $state = 1;'
	});
	const { stdout } = assertSuccess(project.runNode([CLI, 'verify', '.'], STRICT));
	assert.ok(stdout.startsWith(`3 of 3 files gave the same result as svelte ${APP_VERSION} and 4.2.20,`), stdout);
	assert.deepEqual(project.takeCompiledVersions(), [...APP_FILES, 'Legacy.svelte@4'].sort());
});

test('builds for the release that the output directory resolves', (t) => {
	const project = createWorkspace(t, LAYOUTS['Svelte 4 at the root']).writeFiles({ 'src/Shared.svelte': '<p></p>' });
	assertSuccess(project.runNode([CLI, 'build', 'src', '-o', `${APP}/dist`, '--server'], STRICT));
	assert.deepEqual(project.takeCompiledVersions(), [`Shared.svelte@${APP_VERSION}`]);
	assert.match(project.readFile(`${APP}/dist/Shared.svelte.js`), /svelte\/internal\/server/);
});

/** Adds a Vite app that imports a linked package, whose own `svelte` is the latest release. */
function createViteWorkspace(t, layout, config) {
	const project = createWorkspace(t, layout).writeFiles({
		'packages/ui/package.json': '{ "name": "ui", "type": "module" }',
		'packages/ui/Button.svelte': '<button>Linked</button>',
		[`${APP}/index.html`]: '<script type="module" src="/main.js"></script>',
		[`${APP}/main.js`]: `
			import Button from 'ui/Button.svelte';
			import App from './src/App.svelte';
			console.log(Button, App);`,
		[`${APP}/vite.config.mjs`]: `
			import { svelte } from '@sveltejs/vite-plugin-svelte';
			import * as compiler from 'svelte-rs';
			import svelteRs from 'svelte-rs/vite';
			const logRuntime = {
				name: 'log-runtime',
				moduleParsed({ id }) {
					if (id.endsWith('/internal/client/index.js')) console.log('Runtime:', id);
				}
			};
			export default ${config};`
	});
	installNested(project, 'packages/ui', LATEST_VERSION);
	const plugin = 'node_modules/@sveltejs/vite-plugin-svelte';
	return project.createLinks({ [`${APP}/node_modules/ui`]: 'packages/ui', [plugin]: path.join(root, plugin) });
}

/** Asserts that the build bundled only the app's runtime, and compiled every file for it. */
function assertBuiltForApp(project, run) {
	const runtimes = assertSuccess(run).stdout.match(/Runtime: .*/g);
	assert.equal(runtimes.length, 1);
	assert.ok(runtimes[0].includes(`/${APP_VERSION}/`), runtimes[0]);
	assert.deepEqual(project.takeCompiledVersions(), [...APP_FILES, `Button.svelte@${APP_VERSION}`].sort());
}

const VITE_INTEGRATIONS = {
	'the compiler option': { plugins: 'svelte({ compiler })', env: STRICT },
	'svelte-rs/vite': { plugins: 'svelte(), svelteRs()', env: STRICT },
	'svelte-rs/register': { plugins: 'svelte()', env: REGISTER }
};

for (const [name, { plugins, env }] of Object.entries(VITE_INTEGRATIONS)) {
	test(`targets the release of Vite's root, also for a linked package, with ${name}`, (t) => {
		const config = `{ plugins: [${plugins}, logRuntime] }`;
		const project = createViteWorkspace(t, LAYOUTS.pnpm, config);
		assertBuiltForApp(project, project.runNode([VITE, 'build', APP], env));
		assertBuiltForApp(project, project.runNode([VITE, 'build'], env, APP));

		const svelte4Project = createViteWorkspace(t, LAYOUTS['Svelte 4 at the root'], config);
		assertBuiltForApp(svelte4Project, svelte4Project.runNode([VITE, 'build', APP], env));
	});
}

test("names the versions and the fix if Vite's root is unknown, and builds with that fix", (t) => {
	const configFile = `${APP}/vite.config.mjs`;
	const project = createViteWorkspace(
		t,
		LAYOUTS.pnpm,
		`{ root: '${APP}', plugins: [svelte({ compiler }), logRuntime] }`
	);
	const { status, stderr } = project.runNode([VITE, 'build', '--config', configFile]);
	assert.equal(status, 1);
	for (const text of [`svelte ${APP_VERSION} (`, `svelte ${LATEST_VERSION} (`, 'Use the plugin svelte-rs/vite']) {
		assert.ok(stderr.includes(text), stderr);
	}

	project.takeCompiled();
	project.editFile(configFile, 'svelte({ compiler })', 'svelte(), svelteRs()');
	assertBuiltForApp(project, project.runNode([VITE, 'build', '--config', configFile]));
});
