// The package as `npm pack` creates it, with the binary last built.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { localBinary, platform } = require('../../lib/platform.js');
const { LATEST_VERSION } = require('../../lib/versions.js');
const { devDependencies } = require('../../package.json');
const { EXAMPLE, VITE_PACKAGES, assertExampleWorks, runViteBuild } = require('../support/example.js');
const { Project, UNSUPPORTED_VERSION, root } = require('../support/project.js');
const { assertCompiles, assertInstallsAndCompiles, installPackages, runNpm } = require('./install.js');

/** Packs `directory`, and returns the path of the tarball. */
function packDirectory(t, directory) {
	const outputProject = new Project(t);
	runNpm(outputProject, ['pack', '--ignore-scripts', directory]);
	return outputProject.resolvePath(fs.readdirSync(outputProject.directory).find((name) => name.endsWith('.tgz')));
}

test('installs the tarball, and compiles with and without svelte', (t) => {
	assertInstallsAndCompiles(new Project(t), packDirectory(t, root));
});

test('loads the binary from the package of the platform', (t) => {
	const isMusl = process.platform === 'linux' && !process.report.getReport().header.glibcVersionRuntime;
	const name = fs
		.readdirSync(path.join(root, 'npm'))
		.find((directory) => directory.startsWith(platform) && directory.endsWith('musl') === isMusl);
	const prebuilt = new Project(t).copyDirectory(path.join(root, 'npm', name));
	fs.copyFileSync(path.join(root, localBinary), prebuilt.resolvePath(`svelte-rs.${name}.node`));

	const project = new Project(t);
	installPackages(project, [packDirectory(t, root), packDirectory(t, prebuilt.directory)]);
	fs.rmSync(project.resolvePath(`node_modules/svelte-rs/${localBinary}`));
	assertCompiles(project);
});

test('builds the example with one warning if the installed svelte is unsupported', async (t) => {
	const project = new Project(t).copyDirectory(EXAMPLE).writeFiles({ 'package.json': '{ "type": "module" }' });
	installPackages(project, [
		packDirectory(t, root),
		`svelte@${UNSUPPORTED_VERSION}`,
		...VITE_PACKAGES.map((name) => `${name}@${devDependencies[name]}`)
	]);
	const [warning, ...others] = runViteBuild(project);
	assert.deepEqual(others, []);
	assert.ok(
		warning.includes(`svelte ${UNSUPPORTED_VERSION}`) && warning.includes(`Install svelte@${LATEST_VERSION}`),
		warning
	);
	await assertExampleWorks(project);
	assert.deepEqual(project.takeCompiled(), []);
});
