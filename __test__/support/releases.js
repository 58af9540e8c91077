// Releases of the official Svelte, which are downloaded on first use.
'use strict';

const path = require('node:path');
const { downloadRelease } = require('../../lib/download.js');

/** @param {string} version */
const getReleaseDirectory = (version) => downloadRelease(version, path.join(__dirname, '../..'));

/**
 * @param {string} version of Svelte 5
 * @returns {typeof import('svelte/compiler')}
 */
function loadOfficialCompiler(version) {
	return require(path.join(getReleaseDirectory(version), 'compiler/index.js'));
}

module.exports = { getReleaseDirectory, loadOfficialCompiler };
