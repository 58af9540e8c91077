// Validates the `source` argument of the entry points.
'use strict';

const BYTE_ORDER_MARK = 0xfeff;

/**
 * @param {unknown} value
 * @returns {string} the type of `value`, for an error message
 */
function describeType(value) {
	if (value === null || value === undefined) return String(value);
	return typeof value === 'object' ? `an instance of ${value.constructor?.name ?? 'Object'}` : `a ${typeof value}`;
}

/**
 * @param {unknown} source
 * @returns {string} `source`, unchanged
 */
function checkSource(source) {
	if (typeof source !== 'string') {
		throw new TypeError(`The "source" argument must be a string, but it is ${describeType(source)}`);
	}
	return source;
}

/**
 * Validates `source`, and removes its byte order mark.
 * @param {string} source
 */
function readSource(source) {
	return checkSource(source).charCodeAt(0) === BYTE_ORDER_MARK ? source.slice(1) : source;
}

module.exports = { checkSource, describeType, readSource };
