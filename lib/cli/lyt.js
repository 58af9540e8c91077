// Compiles `.lyt` files for the commands.
'use strict';

const { readText } = require('../input.js');
const { toRelativePath } = require('./report.js');
const { UsageError } = require('./usage-error.js');

/** @import { CompileResult } from 'svelte/compiler' */

const LYT_EXTENSION = '.lyt';

/** @param {string} filename */
const isLytFile = (filename) => filename.endsWith(LYT_EXTENSION);

/** @type {(filename: string) => never} */
function rejectLytFile(filename) {
	throw new UsageError(`${filename} is a Lyt file, which only \`build\` and \`check\` accept`);
}

/**
 * Compiles `filename`, and returns its output in the shape of a Svelte `CompileResult`.
 * @param {string} filename
 * @param {string | undefined} runtimeModule
 */
function compileLyt(filename, runtimeModule) {
	const { compileSFC, parseSFC } = require('../lyt/index.js');
	const descriptor = parseSFC(readText(filename), toRelativePath(filename));
	const { code, map, styles, styleMap } = compileSFC(descriptor, { runtimeModule });
	const css = styles.length > 0 ? { code: styles.join('\n'), map: styleMap } : null;
	return /** @type {CompileResult} */ (/** @type {unknown} */ ({ js: { code, map }, css, warnings: [] }));
}

module.exports = { LYT_EXTENSION, compileLyt, isLytFile, rejectLytFile };
