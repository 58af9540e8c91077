// Makes the source maps of `build` refer to the files as the user wrote them.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { isModuleFile } = require('../async.js');

/** @import { CompileResult } from 'svelte/compiler' */
/** @import { Input } from '../input.js' */
/** @typedef {CompileResult['js']['map']} SourceMap */

/**
 * Composes the `map` of a module with the map of its type removal. `compileModule` has no `sourcemap` option.
 * @param {SourceMap} map
 * @param {string} basename
 * @param {object | string} sourcemap
 */
function composeModuleMap({ mappings, names }, basename, sourcemap) {
	const typeRemovalMap = require('../input-map.js').readFileMap(basename, sourcemap, 'The map of a module');
	const compilerMap = { mappings, names, sources: [basename], ignoreList: [] };
	return require('../binding.js').composeMaps(basename, [typeRemovalMap, compilerMap]);
}

/**
 * @param {string} source an element of `sources`, relative to the directory of the input
 * @param {Input} input
 */
function readSourceContent(source, { filename, original }) {
	const sourcePath = source.startsWith('file:') ? fileURLToPath(source) : path.resolve(path.dirname(filename), source);
	if (sourcePath === filename) return original;
	return fs.existsSync(sourcePath) && fs.statSync(sourcePath).isFile() ? fs.readFileSync(sourcePath, 'utf8') : null;
}

/**
 * @param {SourceMap} map
 * @param {Input} input
 */
function toOriginalMap(map, input) {
	const { filename, sourcemap } = input;
	const originalMap = { ...map };
	if (sourcemap && isModuleFile(filename))
		Object.assign(originalMap, composeModuleMap(map, path.basename(filename), sourcemap));
	const sourcesContent = originalMap.sources.map((source) => readSourceContent(source, input));
	return /** @type {SourceMap} */ ({ ...originalMap, sourcesContent });
}

/**
 * Returns the outputs of `result`, with maps that lead to the original files and hold their text.
 * @param {CompileResult} result
 * @param {Input} input
 */
function toOriginalMaps({ js, css }, input) {
	return {
		js: { ...js, map: js.map && toOriginalMap(js.map, input) },
		css: css && { ...css, map: css.map && toOriginalMap(css.map, input) }
	};
}

module.exports = { toOriginalMaps };
