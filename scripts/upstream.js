// Reports what a release of Svelte changes, and which modules must follow it. See docs/releasing.md.
'use strict';

const { execSync } = require('node:child_process');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { getReleaseDirectory } = require('../__test__/support/releases.js');
const { readSvelte } = require('../lib/installed.js');
const { SVELTE4_VERSIONS, SVELTE5_VERSIONS, isSvelte4 } = require('../lib/versions.js');
const { findUnclaimedFiles } = require('./upstream/claims.js');
const { compareNames } = require('./upstream/names.js');
const { compareOutputs } = require('./upstream/outputs.js');
const { formatChangedFiles } = require('./upstream/sources.js');
const { findNearestVersion } = require('./upstream/versions.js');

/** @import { InstalledSvelte } from '../lib/installed.js' */

const USAGE = `Usage: npm run upstream -- VERSION [--from VERSION]
       npm run upstream -- --claims [VERSION]

VERSION is a release of svelte 4.2 or 5, or a tag such as latest.
  --from VERSION  The supported release to compare with (default: the nearest one)
  --claims        Print the compiler files that no module claims (default: those of the dev dependencies)`;

/** @param {InstalledSvelte} svelte */
const getMajor = ({ version }) => (isSvelte4(version) ? 4 : 5);

/** @param {string} specifier an exact version or a tag */
function downloadRelease(specifier) {
	// The check also keeps `specifier` from being interpreted by the shell.
	if (!/^(\d+\.\d+\.\d+(-[\w.]+)?|[a-z][\w-]*)$/.test(specifier)) {
		throw new Error(`Expected an exact version or a tag of svelte but found "${specifier}"`);
	}
	const isTag = /^[a-z]/.test(specifier);
	const version = isTag ? execSync(`npm view svelte@${specifier} version`, { encoding: 'utf8' }).trim() : specifier;
	if (!/^[45]\./.test(version)) throw new Error(`svelte@${specifier} is not a release of Svelte 4 or 5`);
	return readSvelte(getReleaseDirectory(version));
}

/**
 * Returns whether each compiler file of `releases` is claimed or out of scope.
 * @param {InstalledSvelte[]} releases
 */
function printUnclaimedFiles(releases) {
	let unclaimedCount = 0;
	for (const release of releases) {
		const files = findUnclaimedFiles(release.directory, getMajor(release));
		console.log([`svelte ${release.version}, unclaimed files: ${files.length}`, ...files].join('\n  '));
		unclaimedCount += files.length;
	}
	return unclaimedCount === 0;
}

/**
 * Returns whether `target` has the same names and output as the base release.
 * @param {InstalledSvelte} target
 * @param {string | undefined} baseVersion
 */
function printChanges(target, baseVersion) {
	const major = getMajor(target);
	const candidates = major === 4 ? SVELTE4_VERSIONS : SVELTE5_VERSIONS;
	if (baseVersion !== undefined && !candidates.includes(baseVersion)) {
		throw new Error(`--from must be one of ${candidates.join(', ')}, but it is "${baseVersion}"`);
	}
	const base = downloadRelease(baseVersion ?? findNearestVersion(target.version, candidates));
	console.log(`svelte ${base.version} -> ${target.version}\n`);
	console.log(formatChangedFiles(base.directory, target.directory, major));
	const names = compareNames(base.directory, target.directory, major);
	console.log(`${names.report}\n`);
	const outputs = compareOutputs(base, target, major);
	console.log(outputs.report);
	return names.changeCount + outputs.changeCount === 0;
}

function runCommand() {
	const { values: flags, positionals } = parseArgs({
		options: { from: { type: 'string' }, claims: { type: 'boolean' } },
		allowPositionals: true
	});
	if (positionals.length > 1) throw new Error(`Expected one VERSION but found ${positionals.join(', ')}`);
	if (flags.claims && flags.from) throw new Error('--from cannot be combined with --claims');
	const [specifier] = positionals;
	if (specifier !== undefined) {
		const target = downloadRelease(specifier);
		return flags.claims ? printUnclaimedFiles([target]) : printChanges(target, flags.from);
	}
	if (!flags.claims) throw new Error('Missing VERSION');
	const directories = ['svelte', 'svelte4'].map((name) => path.dirname(require.resolve(`${name}/package.json`)));
	return printUnclaimedFiles(directories.map(readSvelte));
}

try {
	process.exitCode = runCommand() ? 0 : 1;
} catch (error) {
	console.error(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
	process.exitCode = 2;
}
