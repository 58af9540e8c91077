// The supported releases of Svelte. docs/releasing.md explains how to add one.
'use strict';

/** In ascending order. One back end serves both, and follows the last. */
const SVELTE4_VERSIONS = ['4.2.19', '4.2.20'];

/** @param {string} version */
const isSvelte4 = (version) => version.startsWith('4.');

/** @returns {{ versions: string[], addonError?: Error }} */
function readSvelte5Versions() {
	try {
		return { versions: require('./binding.js').supportedVersions() };
	} catch (error) {
		// The digest table lists the same releases as the addon.
		const versions = Object.keys(require('./compiler-digests.json')).filter((version) => !isSvelte4(version));
		return { versions, addonError: /** @type {Error} */ (error) };
	}
}

/** `SVELTE5_VERSIONS` is in ascending order. `addonError` is set if the addon cannot be loaded. */
const { versions: SVELTE5_VERSIONS, addonError } = readSvelte5Versions();

const LATEST_VERSION = SVELTE5_VERSIONS[SVELTE5_VERSIONS.length - 1];
const LATEST_SVELTE4_VERSION = SVELTE4_VERSIONS[SVELTE4_VERSIONS.length - 1];
const supportedVersions = Object.freeze([...SVELTE4_VERSIONS, ...SVELTE5_VERSIONS]);

/** For messages. */
const SUPPORTED_RANGE = `${SVELTE4_VERSIONS[0]} to ${LATEST_SVELTE4_VERSION} and ${SVELTE5_VERSIONS[0]} to ${LATEST_VERSION}`;

/**
 * Returns the latest supported release that has the back end for `version`.
 * @param {string} version
 */
const getLatestVersion = (version) => (isSvelte4(version) ? LATEST_SVELTE4_VERSION : LATEST_VERSION);

/**
 * Compares the numbers of two versions, for `sort`.
 * @type {(left: string, right: string) => number}
 */
const compareVersions = (left, right) => left.localeCompare(right, 'en', { numeric: true });

/**
 * Finds the first supported release from `version` on, or else the latest one. It stays in a supported major version.
 * @param {string} version
 */
function findNearestVersion(version) {
	const candidates = isSvelte4(version) ? SVELTE4_VERSIONS : supportedVersions;
	return candidates.find((candidate) => compareVersions(candidate, version) >= 0) ?? getLatestVersion(version);
}

/**
 * Finds the supported release whose output is correct for `svelte`: its own, or one with equal compiler sources.
 * @param {import('./installed.js').InstalledSvelte} svelte
 */
function findSupportedVersion({ version, directory }) {
	if (supportedVersions.includes(version)) return version;
	return require('./compiler-digest.js').findEquivalentVersion(directory);
}

module.exports = {
	LATEST_SVELTE4_VERSION,
	LATEST_VERSION,
	SUPPORTED_RANGE,
	SVELTE4_VERSIONS,
	SVELTE5_VERSIONS,
	addonError,
	compareVersions,
	findNearestVersion,
	findSupportedVersion,
	getLatestVersion,
	isSvelte4,
	supportedVersions
};
