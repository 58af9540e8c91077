'use strict';

const path = require('node:path');
const { Project } = require('../support/project.js');

/** Creates a project with every dependency of the package in `packageDirectory`, and copies the directories `apps` into it in order. */
function createProjectFrom(packageDirectory, t, ...apps) {
	const { devDependencies } = require(path.join(packageDirectory, 'package.json'));
	const tools = Object.keys(devDependencies).filter((name) => name !== 'svelte');
	const project = new Project(t).linkPackages('svelte', tools, path.join(packageDirectory, 'node_modules'));
	for (const app of apps) project.copyDirectory(path.resolve(__dirname, 'apps', app));
	return project;
}

const createProject = createProjectFrom.bind(null, __dirname);
const createSvelte4Project = createProjectFrom.bind(null, path.join(__dirname, 'svelte4'));
const createKit2Vite6Project = createProjectFrom.bind(null, path.join(__dirname, 'kit2-vite6'));
const createKit2Vite8Project = createProjectFrom.bind(null, path.join(__dirname, 'kit2-vite8'));
const createSvCreateProject = createProjectFrom.bind(null, path.join(__dirname, 'sv-create'));

const PAGE =
	'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script type="module" src="main.js"></script>';
const LOOPBACK_ARGS = ['--host', '127.0.0.1', '--port', '0'];
const PRELOAD_REGISTER = { NODE_OPTIONS: '--import svelte-rs/register' };

module.exports = {
	LOOPBACK_ARGS,
	PAGE,
	PRELOAD_REGISTER,
	createKit2Vite6Project,
	createKit2Vite8Project,
	createProject,
	createSvCreateProject,
	createSvelte4Project
};
