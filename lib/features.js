// The feature table of `crates/base/src/features`, for the behaviour that is implemented in JavaScript.
'use strict';

const binding = require('./binding.js');

const versions = binding.supportedVersions();

/** The indexes of the first and the last release of each feature, by name. */
const ranges = new Map(
	binding.features().map(({ name, first, last }) => [name, [versions.indexOf(first), versions.indexOf(last)]])
);

/**
 * @param {number} versionIndex the index of a release in `binding.supportedVersions()`
 * @param {string} name the name of a row of the feature table
 */
function hasFeature(versionIndex, name) {
	const range = ranges.get(name);
	if (!range) throw new RangeError(`The feature table has no row \`${name}\``);
	return range[0] <= versionIndex && versionIndex <= range[1];
}

module.exports = { hasFeature };
