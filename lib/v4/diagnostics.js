// The error and warning objects of Svelte 4.
//
// Upstream (Svelte 4): `utils/error.js`, `compile/Component.js`.
'use strict';

const { unpackDiagnostics } = require('../packed.js');

/** @import { Location } from '../packed.js' */
/** @import { Warning } from './types.js' */

/** @this {Warning} */
function toString() {
	const { message, start, frame } = this;
	return start ? `${message} (${start.line}:${start.column})\n${frame}` : message;
}

/** @type {(code: string, message: string, filename: string | undefined) => Warning} */
const createOptionWarning = (code, message, filename) => ({ code, message, filename, toString });

/** @type {(code: string, message: string, filename: string | undefined, location: Location | undefined) => Warning} */
function createWarning(code, message, filename, location) {
	if (!location) return createOptionWarning(code, message, filename);
	const { frame, start, end } = location;
	return { code, message, frame, start, end, pos: start.character, filename, toString };
}

class CompileError extends Error {}
CompileError.prototype.toString = toString;

/** @type {(packed: string, filename: string | undefined) => Warning[]} */
const unpackWarnings = (packed, filename) =>
	unpackDiagnostics(packed, (code, message, _, location) => createWarning(code, message, filename, location));

/** @type {(packed: string, filename: string | undefined) => Error} */
const unpackError = (packed, filename) =>
	unpackDiagnostics(packed, (code, message, isAfterParse, location) => {
		const name = isAfterParse ? 'ValidationError' : 'ParseError';
		return Object.assign(new CompileError(message), { code, name, pos: location?.start.character, filename }, location);
	})[0];

module.exports = { createOptionWarning, unpackError, unpackWarnings };
