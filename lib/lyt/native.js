// Validates the arguments of calls to the addon, and unpacks their errors and source maps.
'use strict';

const { unpackError } = require('../diagnostics.js');
const { UNKNOWN_FILE, getBasename } = require('../paths.js');
const { SourceMap } = require('../source-map.js');
const { describeType } = require('../source.js');

const native = /** @type {import('./binding-types.js').LytBinding} */ (
	/** @type {unknown} */ (require('../binding.js'))
);

/**
 * Returns `packedResult`, or throws it if it is a packed error.
 * @template T
 * @param {string | T} packedResult
 * @param {string} [filename]
 * @returns {T}
 */
function unwrapResult(packedResult, filename) {
	if (typeof packedResult === 'string') throw unpackError(packedResult, { filename });
	return packedResult;
}

/**
 * Returns `value`, or throws a `TypeError` that starts with `description` unless it has the type `type`.
 * @template T
 * @param {T} value
 * @param {'string' | 'boolean' | 'function' | 'object' | 'array'} type
 * @param {string} description
 */
function validateType(value, type, description) {
	if (type === 'array' ? Array.isArray(value) : typeof value === type && value !== null) return value;
	throw new TypeError(
		`${description} must be ${/^[ao]/.test(type) ? 'an' : 'a'} ${type}, but it is ${describeType(value)}`
	);
}

/** @type {(mappings: string, source: string, filename?: string) => import('./types.js').SourceMap} */
const createSourceMap = (mappings, source, filename = UNKNOWN_FILE) =>
	new SourceMap({ sources: [getBasename(filename)], sourcesContent: [source], mappings });

module.exports = { validateType, native, createSourceMap, unwrapResult };
