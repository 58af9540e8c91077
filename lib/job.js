// Runs the compilation of one file in the binding, for Svelte 4 or 5.
'use strict';

const binding = require('./binding.js');

/** @import { PackedResult, ExtendedOptions } from './binding-types.js' */
/** @typedef {(css: string, filename: string, name: string) => string} CssHash */

/**
 * @typedef {object} Settings The arguments of the binding.
 * @property {number} [versionIndex] The index of a release of Svelte 5 in `binding.supportedVersions()`.
 * @property {number} flags
 * @property {string | undefined} filename
 * @property {string} rootDir
 * @property {string | undefined} name
 * @property {ExtendedOptions} [extendedOptions]
 * @property {CssHash | undefined} cssHash
 */

/**
 * @template [Result=any]
 * @typedef {object} Job
 * @property {string} source
 * @property {Settings} settings
 * @property {(packedResult: PackedResult, source: string, settings: any) => Result} toResult
 */

/** @type {(cssHash: CssHash, exceptions: unknown[]) => CssHash} */
const catchExceptions = (cssHash, exceptions) => (css, filename, name) => {
	try {
		return cssHash(css, filename, name);
	} catch (error) {
		exceptions.push(error);
		return '';
	}
};

/**
 * Compiles on this thread.
 * @template Result
 * @param {Job<Result>} job
 */
function runJob({ source, settings, toResult }) {
	const { versionIndex = 0, flags, filename, rootDir, name, extendedOptions, cssHash } = settings;
	/** @type {unknown[]} The exception of `cssHash`, which the binding would convert to an `Error`. */
	const exceptions = [];
	const guardedCssHash = cssHash && catchExceptions(cssHash, exceptions);
	const packedResult = binding.compile(
		source,
		versionIndex,
		flags,
		filename,
		rootDir,
		name,
		extendedOptions,
		guardedCssHash
	);
	if (exceptions.length > 0) throw exceptions[0];
	return toResult(packedResult, source, settings);
}

module.exports = { runJob };
