// Compares the source files of two releases of Svelte.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { getExclusionReason, listCompilerFiles, readClaims } = require('./claims.js');

/** @import { Major } from './claims.js' */

/**
 * Returns the content of each JavaScript file in `src` of a release, by its path relative to `src/compiler`.
 * @param {string} releaseDirectory
 */
function readSources(releaseDirectory) {
	const sourceDirectory = path.join(releaseDirectory, 'src');
	/** @type {Map<string, string>} */
	const sources = new Map();
	for (const file of fs.globSync('**/*.js', { cwd: sourceDirectory })) {
		const relativePath = path.relative('compiler', file).replaceAll(path.sep, '/');
		sources.set(relativePath, fs.readFileSync(path.join(sourceDirectory, file), 'utf8'));
	}
	return sources;
}

/**
 * Formats the files that differ between two releases. Each compiler file is followed by the modules that claim it.
 * @param {string} baseDirectory
 * @param {string} targetDirectory
 * @param {Major} major
 */
function formatChangedFiles(baseDirectory, targetDirectory, major) {
	const baseSources = readSources(baseDirectory);
	const targetSources = readSources(targetDirectory);
	const compilerFiles = new Set([baseDirectory, targetDirectory].flatMap(listCompilerFiles));
	const claims = readClaims(major);

	const compilerLines = [];
	const runtimeLines = [];
	for (const file of [...new Set([...baseSources.keys(), ...targetSources.keys()])].sort()) {
		if (baseSources.get(file) === targetSources.get(file)) continue;
		let line = `  ${file}`;
		if (!baseSources.has(file)) line += ' (added)';
		if (!targetSources.has(file)) line += ' (removed)';
		if (!compilerFiles.has(file)) {
			runtimeLines.push(line);
			continue;
		}
		const reason = getExclusionReason(file, major);
		const details = claims.get(file) ?? [reason ? `out of scope: ${reason}` : 'UNCLAIMED: no module names this file'];
		compilerLines.push(line, ...details.map((detail) => `    ${detail}`));
	}
	return `${formatSection('Compiler files', compilerLines)}\n${formatSection('Runtime files', runtimeLines)}`;
}

/** @type {(title: string, lines: string[]) => string} */
const formatSection = (title, lines) =>
	lines.length === 0 ? `${title}: no change` : [`${title}:`, ...lines].join('\n');

module.exports = { formatChangedFiles, formatSection };
