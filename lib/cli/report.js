// Formats errors and warnings for the commands.
'use strict';

const path = require('node:path');
const { cropFrame } = require('./frame.js');

/** @import { Warning } from 'svelte/compiler' */
/** @import { CompiledFile } from './project.js' */

/**
 * An element of the output of `check --json`.
 * @typedef {object} Diagnostic
 * @property {'error' | 'warning'} severity
 * @property {string} filename
 * @property {string} [code]
 * @property {string} message
 * @property {Warning['start']} [start]
 * @property {Warning['end']} [end]
 * @property {string} [frame]
 * @property {true} [preprocessed] `start` is a position in a preprocessor's output, which differs from the file.
 */

/** @param {string} filename */
const toRelativePath = (filename) => path.relative('.', filename);

/** @type {(count: number, noun: string) => string} */
const formatCount = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * Returns the warnings of a file that compiled, or the error of one that did not.
 * @param {CompiledFile} compiled
 * @returns {Diagnostic[]}
 */
function getDiagnostics({ filename, input, result, error }) {
	const severity = result ? 'warning' : 'error';
	/** @type {Partial<Warning>[]} */
	const reported = result ? result.warnings : [error];
	const isPreprocessed = input?.source !== input?.original;
	return reported.map((diagnostic) => {
		// A preprocessor may throw any value.
		const { code, message = String(diagnostic), start, end } = Object(diagnostic);
		const frame = cropFrame(Object(diagnostic), input?.source);
		const isShifted =
			start && input && isPreprocessed && !input.original.startsWith(input.source.slice(0, start.character));
		const preprocessed = isShifted || undefined;
		return { severity, filename: toRelativePath(filename), code, message, start, end, frame, preprocessed };
	});
}

/** @param {Diagnostic} diagnostic */
function formatDiagnostic({ severity, filename, code, message, start, frame, preprocessed }) {
	let location = filename;
	if (start?.line) location += `:${start.line}:${start.column + 1}`;
	if (preprocessed) location += ' (after preprocessing)';
	const label = code ? `${severity} ${code}` : severity;
	return `${location}: ${label}\n${message}\n${frame ? `${frame}\n` : ''}`;
}

module.exports = { formatCount, formatDiagnostic, getDiagnostics, toRelativePath };
