// `parse` and `parseCss`.
//
// Upstream: `index.js`.
'use strict';

const binding = require('./binding.js');
const { unpackError } = require('./diagnostics.js');
const { readSource } = require('./source.js');
const { buildTree, parseShape } = require('./tape.js');

/** @import { AST, ParseOptions } from 'svelte/compiler' */

/** @type {import('./tape.js').Shape[]} The binding sends each shape once. */
const shapes = [];

/** @param {import('./binding-types.js').Parsed} parsed */
function toTree(parsed) {
	if (typeof parsed === 'string') throw unpackError(parsed);
	const [words, text, newShapes] = parsed;
	for (const description of newShapes) shapes.push(parseShape(description));
	return buildTree(words, text, shapes);
}

/**
 * @param {number} versionIndex
 * @param {string} source
 * @param {ParseOptions} [options]
 */
function parse(versionIndex, source, { modern, loose } = {}) {
	return toTree(binding.parse(readSource(source), versionIndex, shapes.length, !modern, Boolean(loose), false));
}

/**
 * @param {number} versionIndex
 * @param {string} source
 * @returns {AST.CSS.StyleSheetFile}
 */
function parseCss(versionIndex, source) {
	return toTree(binding.parseCss(readSource(source), versionIndex, shapes.length));
}

/**
 * Parses the `ast` of a result of `compile`, from which TypeScript is erased.
 * @param {number} versionIndex
 * @param {string} source without its byte order mark
 * @param {boolean | undefined} modern
 */
function parseResultAst(versionIndex, source, modern) {
	return toTree(binding.parse(source, versionIndex, shapes.length, !modern, false, true));
}

const getShapeCount = () => shapes.length;

module.exports = { parseResultAst, getShapeCount, parse, parseCss, toTree };
