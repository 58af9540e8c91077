// Tells the user how to get from an unsupported release of Svelte to a supported one.
'use strict';

const fs = require('node:fs');
const { readText } = require('../input.js');
const { SUPPORTED_RANGE, findNearestVersion } = require('../versions.js');

function isRuntimeDependency() {
	return fs.existsSync('package.json') && Boolean(JSON.parse(readText('package.json')).dependencies?.svelte);
}

/**
 * Returns the command of the project's package manager that installs exactly `version` of Svelte.
 * @param {string} version
 */
async function formatInstallCommand(version) {
	const { detect, resolveCommand } = await import('package-manager-detector');
	const agent = (await detect())?.agent ?? 'npm';
	const flags = isRuntimeDependency() ? [] : ['-D'];
	const specifier = agent === 'deno' ? [`npm:svelte@${version}`] : ['-E', `svelte@${version}`];
	const resolved = resolveCommand(agent, 'add', [...flags, ...specifier]);
	return [resolved?.command, ...(resolved?.args ?? [])].join(' ');
}

/** @param {string} version an unsupported release */
async function describeUnsupportedRelease(version) {
	const nearestVersion = findNearestVersion(version);
	return (
		`svelte ${version} is not among the supported releases (${SUPPORTED_RANGE}), so builds use the official compiler.\n` +
		`The nearest supported release is ${nearestVersion}. Install it with:\n  ${await formatInstallCommand(nearestVersion)}`
	);
}

module.exports = { describeUnsupportedRelease };
