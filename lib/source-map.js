// Builds the source maps of a result, with the names and the composition that the options specify.
//
// Upstream: `phases/3-transform/index.js`, `phases/3-transform/css/index.js`, `utils/mapped_code.js`.
'use strict';

const { Flag } = require('./binding.js');
const { importLazily } = require('./lazy.js');
const { UNKNOWN_FILE, getBasename, getRelativePath } = require('./paths.js');

/**
 * @typedef {object} Settings
 * @property {number} [versionIndex] Absent for Svelte 4, which behaves as the oldest release.
 * @property {number} flags
 * @property {string} [filename]
 * @property {string} [outputFilename]
 * @property {string} [cssOutputFilename]
 * @property {object | string} [sourcemap]
 */

const INLINE_MAP = /data:application\/json;charset=utf-8;base64,([\w+/=]+)/g;

/** @type {(map: SourceMap, sourcemap: object | string, options: { filename: string, outputFilename: string | undefined, versionIndex: number }) => SourceMap} */
const composeWithPreprocessorMap = importLazily(() => require('./input-map.js'), 'composeWithPreprocessorMap');

class SourceMap {
	/**
	 * @param {object} fields
	 * @param {string} [fields.file]
	 * @param {(string | null)[]} fields.sources
	 * @param {(string | null)[]} [fields.sourcesContent]
	 * @param {string[]} [fields.names]
	 * @param {string} fields.mappings
	 */
	constructor({ file, sources, sourcesContent, names = [], mappings }) {
		this.version = 3;
		this.file = file;
		this.sources = sources;
		this.sourcesContent = sourcesContent;
		this.names = names;
		this.mappings = mappings;
	}

	toString() {
		return JSON.stringify(this);
	}

	toUrl() {
		return `data:application/json;charset=utf-8;base64,${Buffer.from(this.toString()).toString('base64')}`;
	}
}

/**
 * @param {string} mappings
 * @param {string} source
 * @param {Settings} settings
 */
function createScriptMap(mappings, source, settings) {
	const { filename = UNKNOWN_FILE, outputFilename } = settings;
	const name = outputFilename ? getRelativePath(outputFilename, filename) : getBasename(filename);
	const map = new SourceMap({ sources: [name], sourcesContent: [source || null], mappings });
	return applySourcemapOption(map, outputFilename, settings);
}

/**
 * @param {string} mappings
 * @param {string} source
 * @param {Settings} settings
 */
function createStyleMap(mappings, source, settings) {
	const { filename = UNKNOWN_FILE, cssOutputFilename } = settings;
	const file = getBasename(cssOutputFilename || filename);
	const name = cssOutputFilename ? getRelativePath(cssOutputFilename, filename) : file;
	const map = new SourceMap({ file, sources: [name], sourcesContent: [source], mappings });
	return applySourcemapOption(map, cssOutputFilename, settings);
}

/**
 * With `dev`, injected CSS ends with an inline map. The binding writes it without `sourcemap` and `cssOutputFilename`,
 * so this applies them.
 * @param {string} code
 * @param {string} source
 * @param {Settings} settings
 */
function updateInlineMap(code, source, settings) {
	if (!(settings.flags & Flag.Dev && (settings.sourcemap || settings.cssOutputFilename))) return code;
	return code.replace(INLINE_MAP, (url, base64) => {
		const json = Buffer.from(base64, 'base64').toString();
		// A data URL that the user wrote in `source` cannot contain all of `source`.
		const isGenerated = json.includes(JSON.stringify([source]));
		return isGenerated ? createStyleMap(JSON.parse(json).mappings, source, settings).toUrl() : url;
	});
}

/**
 * Composes `map` with the `sourcemap` option, if it is set.
 * @param {SourceMap} map
 * @param {string | undefined} outputFilename the file to which the sources of `map` are relative
 * @param {Settings} settings
 * @returns {SourceMap}
 */
function applySourcemapOption(map, outputFilename, { sourcemap, filename = UNKNOWN_FILE, versionIndex = 0 }) {
	return sourcemap ? composeWithPreprocessorMap(map, sourcemap, { filename, outputFilename, versionIndex }) : map;
}

exports.SourceMap = SourceMap;
exports.updateInlineMap = updateInlineMap;
exports.createScriptMap = createScriptMap;
exports.createStyleMap = createStyleMap;
