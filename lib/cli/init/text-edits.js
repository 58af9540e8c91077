'use strict';

/** @typedef {{ start: number, end?: number, text: string }} TextEdit Without `end`, `text` is inserted at `start`. */

/**
 * @param {string} source
 * @param {TextEdit[]} edits which do not overlap. Insertions at one offset keep their order.
 */
function applyEdits(source, edits) {
	let result = '';
	let offset = 0;
	for (const { start, end = start, text } of edits.toSorted((left, right) => left.start - right.start)) {
		result += source.slice(offset, start) + text;
		offset = end;
	}
	return result + source.slice(offset);
}

module.exports = { applyEdits };
