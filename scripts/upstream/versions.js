'use strict';

/** @type {(left: string, right: string) => number} A prerelease compares equal to its release. */
function compareVersions(left, right) {
	return left.split('-')[0].localeCompare(right.split('-')[0], 'en', { numeric: true });
}

/**
 * Returns the newest of `candidates` that is not newer than `version`, or else the oldest.
 * @param {string} version
 * @param {readonly string[]} candidates
 */
function findNearestVersion(version, candidates) {
	const ascending = candidates.toSorted(compareVersions);
	return ascending.findLast((candidate) => compareVersions(candidate, version) <= 0) ?? ascending[0];
}

module.exports = { findNearestVersion };
