// The error and warning objects of Svelte 5.
//
// Upstream: `utils/compile_diagnostic.js`, `errors.js`, `warnings.js`.
'use strict';

const binding = require('./binding.js');
const { unpackDiagnostics } = require('./packed.js');
const { getDisplayName } = require('./paths.js');

/** @typedef {{ filename?: string, rootDir?: string }} FileOptions the file that is compiled */

class CompileWarning {
	/**
	 * @param {string} code
	 * @param {string} message
	 * @param {string | undefined} filename
	 * @param {import('./packed.js').Location} [location]
	 */
	constructor(code, message, filename, location) {
		this.name = 'CompileWarning';
		this.code = code;
		this.message = message;
		if (filename !== undefined) this.filename = filename;
		if (!location) return;
		this.position = /** @type {[number, number]} */ ([location.start.character, location.end.character]);
		this.start = location.start;
		this.end = location.end;
		this.frame = location.frame;
	}

	toString() {
		const { code, message, filename, start, frame } = this;
		const header = filename && start ? `${filename}:${start.line}:${start.column}` : filename;
		return [`${code}: ${message}`, header, frame].filter(Boolean).join('\n');
	}

	toJSON() {
		const { code, message, filename, start, end, position, frame } = this;
		return { code, message, filename, start, end, position, frame };
	}
}

class CompileError extends Error {
	#diagnostic;

	/** @param {CompileWarning} diagnostic */
	constructor(diagnostic) {
		super();
		// The error is in the user's file, so the compiler's stack frames are irrelevant.
		this.stack = '';
		Object.assign(this, diagnostic, { name: 'CompileError' });
		this.#diagnostic = diagnostic;
	}

	toString() {
		return this.#diagnostic.toString();
	}

	toJSON() {
		return this.#diagnostic.toJSON();
	}
}

/**
 * The `filename` of a diagnostic is relative to `rootDir` only after the parse phase.
 * @param {string} packed
 * @param {FileOptions} fileOptions
 * @returns {CompileWarning[]}
 */
function unpackWarnings(packed, { filename, rootDir }) {
	const parsePhaseName = filename === undefined ? undefined : getDisplayName(filename);
	const analyzePhaseName = filename === undefined ? undefined : getDisplayName(filename, rootDir);
	return unpackDiagnostics(
		packed,
		(code, message, isAfterParse, location) =>
			new CompileWarning(code, message, isAfterParse ? analyzePhaseName : parsePhaseName, location)
	);
}

/**
 * @param {string} packed
 * @param {FileOptions} [fileOptions]
 */
function unpackError(packed, fileOptions = {}) {
	return new CompileError(unpackWarnings(packed, fileOptions)[0]);
}

/** @type {(code: string, details: string, filename: string | undefined) => CompileError} */
const createOptionError = (code, details, filename) =>
	unpackError(binding.optionsDiagnostic(code, details), { filename });

const reportedOptionCodes = new Set();

/**
 * Returns the option warning `code` on the first call in a process, and an empty array on later calls.
 * @param {string} code
 * @param {string | undefined} filename
 */
function takeOptionWarning(code, filename) {
	if (reportedOptionCodes.has(code)) return [];
	reportedOptionCodes.add(code);
	return unpackWarnings(binding.optionsDiagnostic(code, ''), { filename });
}

module.exports = { takeOptionWarning, createOptionError, unpackError, unpackWarnings };
