// Reads the source maps that other tools provide.
//
// Upstream: `utils/mapped_code.js`, `preprocess/decode_sourcemap.js`.
'use strict';

const binding = require('./binding.js');
const { hasFeature } = require('./features.js');
const { getBasename, getRelativePath } = require('./paths.js');
const { describeType } = require('./source.js');

/** @import { MapInput } from './binding-types.js' */
/** @import { SourceMap } from './source-map.js' */

/** Matches a path from the root, a Windows drive or a URL scheme. */
const ABSOLUTE_SOURCE = /^([/\\]|[a-z][-+.a-z\d]*:)/i;

/**
 * @param {any} input
 * @param {string} label the subject of an error message
 */
function toPlainMap(input, label) {
	try {
		return typeof input === 'string' ? JSON.parse(input) : (input.toJSON?.() ?? input);
	} catch (cause) {
		throw new TypeError(`${label} is not JSON: ${/** @type {Error} */ (cause).message}`, { cause });
	}
}

/**
 * Reads JSON text, an object with encoded or decoded mappings, or a generator of the `source-map` package.
 * @param {object | string} input
 * @param {string} label the subject of an error message
 * @returns {MapInput & { file?: string }}
 */
function readMap(input, label, { useRoot = true } = {}) {
	const map = toPlainMap(input, label) ?? {};
	const { file, mappings, sourceRoot } = map;
	if (typeof mappings !== 'string' && !Array.isArray(mappings)) {
		throw new TypeError(`${label} must have "mappings" as a string or an array, but it has ${describeType(mappings)}`);
	}
	const root = useRoot && sourceRoot ? `${sourceRoot}/` : '';
	return {
		file,
		mappings,
		names: Array.from(map.names ?? [], (name) => String(name ?? '')),
		sources: Array.from(map.sources ?? [], (source) => root + (source ?? '')),
		ignoreList: map.ignoreList ?? map.x_google_ignoreList ?? []
	};
}

/**
 * Reads the map of one file. If its only source is unnamed, that source is `basename`.
 * @param {string} basename
 * @param {object | string} input
 * @param {string} label the subject of an error message
 */
function readFileMap(basename, input, label) {
	const map = readMap(input, label);
	if (map.sources.length === 1) map.sources[0] ||= basename;
	return map;
}

/**
 * Mutates the compiler's `map` so that it points to the sources of `sourcemap`.
 * @param {SourceMap} map
 * @param {object | string} sourcemap the preprocessor's map
 * @param {{ filename: string, outputFilename: string | undefined, versionIndex: number }} options
 */
function composeWithPreprocessorMap(map, sourcemap, { filename, outputFilename, versionIndex }) {
	const basename = getBasename(filename);
	const preprocessorMap = readFileMap(basename, sourcemap, 'The `sourcemap` option');
	const compilerMap = { mappings: map.mappings, names: map.names, sources: [basename], ignoreList: [] };
	const composed = binding.composeMaps(basename, [preprocessorMap, compilerMap]);
	if (hasFeature(versionIndex, 'SOURCEMAP_OPTION_RESOLVES_SOURCES')) {
		// `sourcesContent` holds the preprocessed code, which is not the content of the composed sources.
		delete map.sourcesContent;
		if (outputFilename) {
			const directory = filename.slice(0, filename.length - basename.length);
			composed.sources = composed.sources.map((source) =>
				ABSOLUTE_SOURCE.test(source) ? source : getRelativePath(outputFilename, directory + source)
			);
		}
	} else if (map.sources[0] !== basename) {
		const pathFromOutput = /** @type {string} */ (map.sources[0]);
		composed.sources = composed.sources.map((source) => getRelativePath(pathFromOutput, source));
	}
	return Object.assign(map, composed);
}

exports.composeWithPreprocessorMap = composeWithPreprocessorMap;
exports.readFileMap = readFileMap;
exports.readMap = readMap;
exports.toPlainMap = toPlainMap;
