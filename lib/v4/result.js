// Builds the result of a compilation for Svelte 4 from the flat values that the binding returns.
//
// Upstream (Svelte 4): `compile/Component.js`, `Stats.js`.
'use strict';

const { Flag, getVariableFlags } = require('../binding.js');
const { LazyAstResult } = require('../lazy-ast.js');
const { importLazily } = require('../lazy.js');
const { Reader } = require('../packed.js');
const { updateInlineMap, createScriptMap, createStyleMap } = require('../source-map.js');
const { unpackError, unpackWarnings } = require('./diagnostics.js');

/** @import { PackedResult } from '../binding-types.js' */
/** @import { Settings } from './options.js' */
/** @import { CompileResult, Var } from './types.js' */

const VariableFlag = getVariableFlags();

const parse = importLazily(() => require('./parse.js'), 'parse');

/** @type {(source: string, settings: Settings) => unknown} */
const parseAst = (source, { flags }) => parse(source, { css: flags & Flag.SkipStyle ? 'none' : undefined });

class Result extends LazyAstResult {
	/**
	 * @param {Exclude<PackedResult, string>} packedResult
	 * @param {string} source
	 * @param {Settings} settings
	 */
	constructor([variables, warnings, code, mappings = '', css, cssMappings = ''], source, settings) {
		super(parseAst, source, settings);
		const jsMap = code !== undefined && settings.hasScriptMap ? createScriptMap(mappings, source, settings) : null;
		const cssMap =
			css !== undefined && (settings.hasStyleMap || settings.flags & Flag.Server)
				? createStyleMap(cssMappings, source, settings)
				: null;
		if (!settings.filename && !settings.sourcemap) {
			if (jsMap) jsMap.sources = [null];
			if (cssMap) Object.assign(cssMap, { file: undefined, sources: [''] });
		}
		this.js = code === undefined ? null : { code: updateInlineMap(code, source, settings), map: jsMap };
		this.css = code === undefined ? null : { code: css ?? null, map: cssMap };
		this.warnings = settings.warnings.concat(unpackWarnings(warnings, settings.filename));
		this.vars = settings.reportsVariables ? unpackVariables(String(variables)) : [];
		this.stats = { timings: { total: performance.now() - settings.startTime } };
	}
}

/** @param {string} packed */
function unpackVariables(packed) {
	const reader = new Reader(packed);
	/** @type {Var[]} */
	const variables = [];
	while (reader.offset < packed.length) {
		const name = reader.readText();
		const exportName = reader.readText();
		const flags = reader.readNumber();
		variables.push({
			name,
			export_name: exportName || null,
			injected: Boolean(flags & VariableFlag.INJECTED),
			module: Boolean(flags & VariableFlag.MODULE),
			mutated: Boolean(flags & VariableFlag.MUTATED),
			reassigned: Boolean(flags & VariableFlag.REASSIGNED),
			referenced: Boolean(flags & VariableFlag.REFERENCED),
			writable: Boolean(flags & VariableFlag.WRITABLE),
			referenced_from_script: Boolean(flags & VariableFlag.REFERENCED_FROM_SCRIPT)
		});
	}
	return variables;
}

/**
 * Returns the result, or throws the error.
 * @param {PackedResult} packedResult
 * @param {string} source
 * @param {Settings} settings
 */
function toResult(packedResult, source, settings) {
	if (typeof packedResult === 'string') throw unpackError(packedResult, settings.filename);
	return /** @type {CompileResult} */ (/** @type {unknown} */ (new Result(packedResult, source, settings)));
}

module.exports = { toResult };
