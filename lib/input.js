// Reads a file and converts it to the input of the compiler.
'use strict';

const { isUtf8 } = require('node:buffer');
const fs = require('node:fs');
const { isModuleFile } = require('./async.js');
const { readSource } = require('./source.js');

/** @import { PreprocessorGroup } from 'svelte/compiler' */
/** @import { Compiler } from '../index.js' */

/**
 * @typedef {object} Input
 * @property {string} filename
 * @property {string} original
 * @property {string} source
 * @property {object | string} [sourcemap] from `source` to `original`
 * @property {string[]} [dependencies] the other files that a preprocessor read
 */

/**
 * Detects a byte order mark of UTF-16, or the zero byte of an ASCII character at the start.
 * @param {Buffer} bytes
 */
function isUtf16(bytes) {
	if (bytes.length < 2) return false;
	return [0xfeff, 0xfffe].includes(bytes.readUInt16BE()) || bytes[0] === 0 || bytes[1] === 0;
}

/**
 * Reads a UTF-8 file. Any other encoding is an error, because decoding would replace its characters with U+FFFD.
 * @param {string} filename
 */
function readText(filename) {
	const bytes = fs.readFileSync(filename);
	if (isUtf16(bytes)) throw new Error(`${filename} is encoded as UTF-16. Save it as UTF-8`);
	if (isUtf8(bytes)) return readSource(bytes.toString());
	const lines = bytes.toString('latin1').split('\n');
	const lineNumber = lines.findIndex((line) => !isUtf8(Buffer.from(line, 'latin1'))) + 1;
	throw new Error(
		`Line ${lineNumber} of ${filename} is not valid UTF-8. The encoding may be Latin-1 or Windows-1252. Save it as UTF-8`
	);
}

/** @type {(compiler: Compiler, content: string, filename: string) => ReturnType<import('svelte/compiler').Preprocessor>} */
const removeTypes = (compiler, content, filename) =>
	compiler.nativePreprocess({ script: true }).script?.({ content, filename, markup: '', attributes: { lang: 'ts' } });

/**
 * Reads a file. As a bundler would, it preprocesses a component and removes the types of a module.
 * @param {Compiler} compiler
 * @param {string} filename
 * @param {PreprocessorGroup | PreprocessorGroup[] | undefined} preprocess
 * @returns {Promise<Input>}
 */
async function readInput(compiler, filename, preprocess) {
	const original = readText(filename);
	let processed;
	if (isModuleFile(filename)) {
		if (filename.endsWith('ts')) processed = await removeTypes(compiler, original, filename);
	} else if (preprocess) {
		processed = await compiler.preprocess(original, preprocess, { filename });
	}
	if (!processed) return { filename, original, source: original };
	return { filename, original, source: processed.code, sourcemap: processed.map, dependencies: processed.dependencies };
}

module.exports = { readInput, readText };
