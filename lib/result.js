// Builds the result of a compilation from the flat values that the binding returns.
//
// Upstream: `index.js`, `phases/3-transform/index.js`.
'use strict';

const { Flag } = require('./binding.js');
const { LazyAstResult } = require('./lazy-ast.js');
const { importLazily } = require('./lazy.js');
const { updateInlineMap, createScriptMap, createStyleMap } = require('./source-map.js');

/** @import { CompileResult, Warning } from 'svelte/compiler' */
/** @import { PackedResult } from './binding-types.js' */
/** @import { Settings } from './options.js' */

const parseResultAst = importLazily(() => require('./parse.js'), 'parseResultAst');
const unpackError = importLazily(() => require('./diagnostics.js'), 'unpackError');
const unpackWarnings = importLazily(() => require('./diagnostics.js'), 'unpackWarnings');

/** @type {(source: string, settings: Settings) => unknown} */
const parseAst = (source, { versionIndex, modernAst }) => parseResultAst(versionIndex, source, modernAst);

class Result extends LazyAstResult {
	/**
	 * @param {Exclude<PackedResult, string>} packedResult
	 * @param {string} source
	 * @param {Settings} settings
	 */
	constructor([runes, warnings, code, mappings = '', css, cssMappings = '', hasGlobal], source, settings) {
		super(settings.flags & Flag.Module ? undefined : parseAst, source, settings);
		this.js =
			code === undefined
				? null
				: { code: updateInlineMap(code, source, settings), map: createScriptMap(mappings, source, settings) };
		this.css = css === undefined ? null : { code: css, map: createStyleMap(cssMappings, source, settings), hasGlobal };
		this.warnings = collectWarnings(warnings, settings);
		this.metadata = { runes };
	}
}

/**
 * @param {string} packed
 * @param {Settings} settings
 */
function collectWarnings(packed, settings) {
	/** @type {Warning[]} */
	const sourceWarnings = packed === '' ? [] : unpackWarnings(packed, settings);
	const { optionWarnings, warningFilter } = settings;
	const warnings = optionWarnings ? optionWarnings.concat(sourceWarnings) : sourceWarnings;
	return warningFilter ? warnings.filter((warning) => warningFilter(warning)) : warnings;
}

/**
 * Returns the result, or throws the `CompileError`.
 * @param {PackedResult} packedResult
 * @param {string} source
 * @param {Settings} settings
 */
function toResult(packedResult, source, settings) {
	if (typeof packedResult === 'string') throw unpackError(packedResult, settings);
	return /** @type {CompileResult} */ (/** @type {unknown} */ (new Result(packedResult, source, settings)));
}

module.exports = { toResult };
