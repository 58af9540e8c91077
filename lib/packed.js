// Decodes the strings into which the binding packs diagnostics and variables.
'use strict';

/**
 * @typedef {{ line: number, column: number, character: number }} Position
 * @typedef {{ start: Position, end: Position, frame: string }} Location
 */

class Reader {
	/** @param {string} packed */
	constructor(packed) {
		this.packed = packed;
		this.offset = 0;
		/** @type {Map<number, { beforeCaret: string, afterCaret: string }>} Code frames, by the line of the caret. */
		this.frames = new Map();
	}

	/** Reads six bits from each character, lowest first. Bit 6 is set if another character follows. */
	readNumber() {
		for (let number = 0, shift = 0; ; shift += 6) {
			const digit = this.packed.charCodeAt(this.offset++);
			number |= (digit & 0x3f) << shift;
			if (!(digit & 0x40)) return number;
		}
	}

	readText() {
		const length = this.readNumber();
		const start = this.offset;
		this.offset += length;
		return this.packed.slice(start, this.offset);
	}

	readPosition() {
		return { line: this.readNumber() + 1, column: this.readNumber(), character: this.readNumber() };
	}

	/** @returns {Location} */
	readLocation() {
		const start = this.readPosition();
		const end = this.readPosition();
		const caretColumn = this.readNumber();
		let frame = this.frames.get(start.line);
		if (!frame) {
			frame = { beforeCaret: this.readText(), afterCaret: this.readText() };
			this.frames.set(start.line, frame);
		}
		// V8 joins strings by reference, so the frames of one line share its text.
		return { start, end, frame: `${frame.beforeCaret}${' '.repeat(caretColumn)}^${frame.afterCaret}` };
	}
}

/**
 * @template Diagnostic
 * @param {string} packed
 * @param {(code: string, message: string, isAfterParse: boolean, location: Location | undefined) => Diagnostic} createDiagnostic
 */
function unpackDiagnostics(packed, createDiagnostic) {
	const reader = new Reader(packed);
	const diagnostics = [];
	while (reader.offset < packed.length) {
		const code = reader.readText();
		const message = reader.readText();
		const isAfterParse = reader.readNumber() !== 0;
		const location = reader.readNumber() ? reader.readLocation() : undefined;
		diagnostics.push(createDiagnostic(code, message, isAfterParse, location));
	}
	return diagnostics;
}

module.exports = { Reader, unpackDiagnostics };
