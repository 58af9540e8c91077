// Converts the arguments of `compile` and `compileModule` to a job for the binding.
//
// Upstream: `index.js`.
'use strict';

const { validateOptions } = require('./options.js');
const { toResult } = require('./result.js');
const { readSource } = require('./source.js');

/** @import { CompileOptions } from 'svelte/compiler' */

/**
 * @param {string} source
 * @param {CompileOptions | undefined} options
 * @param {boolean} isModule
 * @param {number} versionIndex
 */
function createJob(source, options, isModule, versionIndex) {
	return { source: readSource(source), settings: validateOptions(options, isModule, versionIndex), toResult };
}

module.exports = { createJob };
