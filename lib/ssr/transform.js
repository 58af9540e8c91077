'use strict';

const binding = require('../binding.js');
const { unpackError } = require('../diagnostics.js');
const { UNKNOWN_FILE, getBasename } = require('../paths.js');
const { readFileMap, toPlainMap } = require('../input-map.js');
const { SourceMap } = require('../source-map.js');
const { readSource } = require('../source.js');

/** @import { SsrTransformResult } from './types.js' */

const MAP_OPTION_LABEL = 'The `map` option';

/** @type {typeof import('./types.js').ssrTransform} */
function ssrTransform(input, { filename, map: mapOption } = {}) {
	const source = readSource(input);
	const sourceName = getBasename(filename ?? UNKNOWN_FILE);
	const inputMap = mapOption ? toPlainMap(mapOption, MAP_OPTION_LABEL) : undefined;
	const packedInputMap = inputMap && readFileMap(sourceName, inputMap, MAP_OPTION_LABEL);
	const packedResult = binding.ssrTransform(source, filename, sourceName, packedInputMap);
	if (typeof packedResult === 'string') throw unpackError(packedResult, { filename });

	// `outputMap` is only the `mappings` string unless it was composed with `inputMap`.
	const [code, outputMap, deps, dynamicDeps] = packedResult;
	// Composition keeps only the referenced sources and may reorder them, so the content of several is dropped.
	const sourcesContent = inputMap?.sources?.length === 1 ? inputMap.sourcesContent : undefined;
	const map =
		typeof outputMap === 'string'
			? new SourceMap({ sources: [sourceName], sourcesContent: [source], mappings: outputMap })
			: Object.assign(new SourceMap(outputMap), outputMap, { sourcesContent });
	return /** @type {SsrTransformResult} */ ({ code, map, deps, dynamicDeps });
}

module.exports = { ssrTransform };
