// Extracts the `sourceMappingURL` comment that some preprocessors append to their output.
//
// Upstream: `utils/mapped_code.js`.
'use strict';

/** @import { Processed } from 'svelte/compiler' */

const SOURCE_MAPPING_URL = String.raw`[#@]\s*sourceMappingURL\s*=\s*([^\s"'\x60]*)`;
const FINAL_BLOCK_COMMENT = String.raw`/\*${SOURCE_MAPPING_URL}\s*\*/$`;
/** It must end its line, so that a string literal which contains such a comment does not match. */
const LINE_COMMENT = String.raw`//${SOURCE_MAPPING_URL}(?=[ \t]*(?:[\r\n]|$))`;
const COMMENTS = {
	script: new RegExp(`${LINE_COMMENT}|${FINAL_BLOCK_COMMENT}`),
	style: new RegExp(FINAL_BLOCK_COMMENT)
};
const DATA_URL_PREFIX = /^data:(application|text)\/json;(charset[:=][^;]+;)?base64,/;

/**
 * Returns `code` without the comment, and `map` or else the map in the comment.
 * @param {Processed} processed
 * @param {'script' | 'style'} tagName
 * @param {string} label names the hook
 * @returns {Pick<Processed, 'code' | 'map'>}
 */
function detachMap({ code, map }, tagName, label) {
	const comment = code.includes('sourceMappingURL') && COMMENTS[tagName].exec(code);
	if (!comment) return { code, map };
	const url = comment[1] ?? comment[2];
	const prefix = DATA_URL_PREFIX.exec(url)?.[0];
	if (prefix && map) {
		console.warn(`[svelte-rs] Two source maps came from ${label}. Its "map" is used, and its inline map is ignored`);
	}
	if (!prefix && !map) {
		console.warn(
			`[svelte-rs] The code from ${label} links to ${url}, which is not read. Return the source map as "map"`
		);
	}
	return {
		code: code.slice(0, comment.index) + code.slice(comment.index + comment[0].length),
		map: map || (prefix && Buffer.from(url.slice(prefix.length), 'base64').toString())
	};
}

module.exports = { detachMap };
