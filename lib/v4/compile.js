// `compile` for Svelte 4.
//
// Upstream (Svelte 4): `compile/index.js`.
'use strict';

const { checkSource } = require('../source.js');
const { Settings } = require('./options.js');
const { toResult } = require('./result.js');

/** @import { CompileOptions } from './types.js' */

/**
 * Svelte 4 treats a byte order mark as text, so it is not removed from `source`.
 * @param {string} source
 * @param {CompileOptions} [options]
 */
const createJob = (source, options) => ({
	source: checkSource(source),
	settings: new Settings(options ?? {}),
	toResult
});

module.exports = { createJob };
