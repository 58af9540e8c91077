// `parse` for Svelte 4.
//
// Upstream (Svelte 4): `parse/index.js`.
'use strict';

const binding = require('../binding.js');
const { getShapeCount, toTree } = require('../parse.js');
const { checkSource } = require('../source.js');
const { unpackError } = require('./diagnostics.js');

/** @type {typeof import('./types.js').parse} */
function parse(source, { filename, css } = {}) {
	const parsed = binding.parseSvelte4(checkSource(source), getShapeCount(), css === 'none');
	if (typeof parsed === 'string') throw unpackError(parsed, filename);
	const { html, css: style, instance, module } = toTree(parsed);
	return { html, css: style, instance, module };
}

module.exports = { parse };
