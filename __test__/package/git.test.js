'use strict';

const path = require('node:path');
const { test } = require('node:test');
const { pathToFileURL } = require('node:url');
const { Project, root } = require('../support/project.js');
const { assertInstallsAndCompiles } = require('./install.js');

test('installs the last commit from its git URL, and compiles with and without svelte', (t) => {
	// The checkout has built the dependencies already.
	const env = { CARGO_TARGET_DIR: process.env.CARGO_TARGET_DIR ?? path.join(root, 'target') };
	assertInstallsAndCompiles(new Project(t), `git+${pathToFileURL(root)}`, env);
});
