// Builds a syntax tree from the instructions that crates/estree/src/tape.rs writes. It does not recurse, so
// the depth of the tree is unlimited.
'use strict';

const {
	Null: NULL,
	Boolean: BOOLEAN,
	Integer: INTEGER,
	Text: TEXT,
	Number: NUMBER,
	BigInt: BIGINT,
	RegExp: REGEXP,
	Location: LOCATION,
	List: LIST,
	Dictionary: DICTIONARY,
	Object: OBJECT,
	Node: NODE,
	Code: CODE
} = require('./binding.js').getTapeOperations();

/** @typedef {{ type: string, keys: string[] }} Shape */

/**
 * @param {string} description
 * @returns {Shape}
 */
function parseShape(description) {
	const [type, ...keys] = description.split(' ');
	return { type, keys };
}

/**
 * ESTree specifies `null` for a pattern that the running engine does not support.
 * @param {string} pattern
 * @param {string} flags
 */
function createRegExp(pattern, flags) {
	try {
		return new RegExp(pattern, flags);
	} catch {
		return null;
	}
}

/** @param {any[]} keysAndValues */
function createDictionary(keysAndValues) {
	const entries = [];
	for (let index = 0; index < keysAndValues.length; index += 2) {
		entries.push([keysAndValues[index], keysAndValues[index + 1]]);
	}
	return Object.fromEntries(entries);
}

/**
 * @param {Int32Array} words
 * @param {string} text
 * @param {Shape[]} shapes
 * @returns {any}
 */
function buildTree(words, text, shapes) {
	/** @type {any[]} */
	const stack = [];
	let stackSize = 0;
	let textOffset = 0;
	for (let offset = 0; offset < words.length;) {
		const operation = words[offset] & 15;
		const argument = words[offset++] >>> 4;
		/** @type {any} */
		let value;
		switch (operation) {
			case NULL:
				value = null;
				break;
			case BOOLEAN:
				value = argument === 1;
				break;
			case INTEGER:
				value = words[offset++];
				break;
			case TEXT:
				value = text.slice(textOffset, (textOffset += words[offset++]));
				break;
			case NUMBER:
				value = Number(stack[--stackSize]);
				break;
			case BIGINT:
				value = BigInt(stack[--stackSize]);
				break;
			case REGEXP:
				stackSize -= 2;
				value = createRegExp(stack[stackSize], stack[stackSize + 1]);
				break;
			case LOCATION:
				value = {
					start: { line: words[offset++], column: words[offset++], character: words[offset++] },
					end: { line: words[offset++], column: words[offset++], character: words[offset++] }
				};
				break;
			case LIST:
				stackSize -= argument;
				value = stack.slice(stackSize, stackSize + argument);
				break;
			case DICTIONARY:
				stackSize -= argument;
				value = createDictionary(stack.slice(stackSize, stackSize + argument));
				break;
			case OBJECT:
				value = {};
				break;
			case NODE:
				value = { type: shapes[argument].type, start: words[offset++], end: words[offset++] };
				break;
			case CODE:
				value = {
					type: shapes[argument].type,
					start: words[offset++],
					end: words[offset++],
					loc: {
						start: { line: words[offset++], column: words[offset++] },
						end: { line: words[offset++], column: words[offset++] }
					}
				};
				break;
		}
		if (operation >= OBJECT) {
			const { keys } = shapes[argument];
			stackSize -= keys.length;
			for (let index = 0; index < keys.length; index++) value[keys[index]] = stack[stackSize + index];
		}
		stack[stackSize++] = value;
	}
	return stack[0];
}

module.exports = { buildTree, parseShape };
