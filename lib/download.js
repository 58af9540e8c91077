// Downloads a release of Svelte from the registry that npm is configured for.
'use strict';

const { execFileSync, execSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const EXACT_VERSION = /^\d+\.\d+\.\d+(-[\w.]+)?$/;

/**
 * Returns the directory of the unpacked package `svelte@version`, and downloads it unless it is cached. The cache is
 * inside `node_modules`, where the runtime finds the dependencies of the installed `svelte`.
 * @param {string} version
 * @param {string} projectDirectory
 */
function downloadRelease(version, projectDirectory) {
	// `version` becomes part of a shell command, because npm is a batch file on Windows.
	if (!EXACT_VERSION.test(version)) throw new Error(`Expected an exact version of svelte but found "${version}"`);
	const cacheDirectory = path.join(projectDirectory, 'node_modules/.cache/svelte-releases');
	const directory = path.join(cacheDirectory, version);
	if (fs.existsSync(directory)) return directory;

	fs.mkdirSync(cacheDirectory, { recursive: true });
	using download = fs.mkdtempDisposableSync(path.join(cacheDirectory, 'download-'));
	const archive = execSync(`npm pack --loglevel error --prefer-offline svelte@${version}`, {
		cwd: download.path,
		encoding: 'utf8'
	});
	execFileSync('tar', ['-xzf', archive.trim()], { cwd: download.path });
	try {
		fs.renameSync(path.join(download.path, 'package'), directory);
	} catch (error) {
		// A concurrent process may have unpacked the same release.
		if (!fs.existsSync(directory)) throw error;
	}
	return directory;
}

module.exports = { downloadRelease };
