// Crops the code frame of a diagnostic in a very long line, such as minified CSS.
'use strict';

/** @import { Warning } from 'svelte/compiler' */

const MAX_FRAME_LENGTH = 800;
/** The number of characters that a cropped frame keeps on each side of the position. */
const CONTEXT_LENGTH = 50;
const FRAME_CARET_LINE = /^( *\d+: )(.*)\n( *)\^/m;

/**
 * Formats the characters of `text` that are near `offset` and in its line.
 * @param {string} text
 * @param {number} offset
 * @param {number} lineNumber
 */
function formatExcerpt(text, offset, lineNumber) {
	let before = /[^\r\n]*$/.exec(text.slice(Math.max(0, offset - CONTEXT_LENGTH - 1), offset))?.[0] ?? '';
	let after = /^[^\r\n]*/.exec(text.slice(offset, offset + CONTEXT_LENGTH + 1))?.[0] ?? '';
	if (before.length > CONTEXT_LENGTH) before = `…${before.slice(1)}`;
	if (after.length > CONTEXT_LENGTH) after = `${after.slice(0, -1)}…`;
	const prefix = `${lineNumber}: ${before.replaceAll('\t', '  ')}`;
	return `${prefix}${after}\n${' '.repeat(prefix.length)}^`.toWellFormed();
}

/**
 * @param {Partial<Warning>} diagnostic
 * @param {string | undefined} source the compiled text. With it, the cost does not depend on the length of the line.
 */
function cropFrame({ frame, start }, source) {
	if (!start || typeof frame !== 'string' || frame.length <= MAX_FRAME_LENGTH) return frame;
	if (source !== undefined) return formatExcerpt(source, start.character, start.line);
	const match = FRAME_CARET_LINE.exec(frame);
	if (!match) return frame;
	const [, gutter, line, indentation] = match;
	return formatExcerpt(line, Math.max(0, indentation.length - gutter.length), start.line);
}

module.exports = { cropFrame };
