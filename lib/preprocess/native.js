// `nativePreprocess`: TypeScript and CSS, lowered by the binding.
'use strict';

const binding = require('../binding.js');
const { unpackError } = require('../diagnostics.js');
const { getBasename } = require('../paths.js');
const { SourceMap } = require('../source-map.js');
const { describeType } = require('../source.js');

/** @import { Preprocessor, PreprocessorGroup, Processed } from 'svelte/compiler' */
/** @import { NativePreprocessOptions } from '../../index.js' */
/** @import { LoweredTag } from '../binding-types.js' */

const BROWSERS = ['android', 'chrome', 'edge', 'firefox', 'ie', 'ios_saf', 'opera', 'safari', 'samsung'];
const BROWSER_VERSION = /^\d+(\.\d+){0,2}$/;
/** Version 1.0.0 in the packed form of Lightning CSS. Every plain major version is far below it. */
const FIRST_PACKED_VERSION = 1 << 16;

/**
 * @param {string} keypath
 * @param {string} requirement
 * @param {unknown} value
 */
function createOptionError(keypath, requirement, value) {
	const formattedValue = Object(value) === value ? describeType(value) : JSON.stringify(value);
	return new TypeError(`nativePreprocess: \`${keypath}\` must be ${requirement}, not ${formattedValue}`);
}

/**
 * @param {unknown} options
 * @param {string} keypath
 * @param {string[]} keys the allowed keys
 */
function checkKeys(options, keypath, keys) {
	if (!options || typeof options !== 'object' || Array.isArray(options))
		throw createOptionError(keypath, 'an object', options);
	const unknownKey = Object.keys(options).find((key) => !keys.includes(key));
	if (unknownKey)
		throw new TypeError(
			`nativePreprocess: \`${keypath}\` cannot have \`${unknownKey}\`. Its keys are ${keys.join(', ')}`
		);
}

/**
 * @param {[browser: string, version: unknown]} target
 * @returns {[string, number]}
 */
function packTarget([browser, version]) {
	if (typeof version === 'number' && version >= FIRST_PACKED_VERSION) return [browser, version];
	if (!BROWSER_VERSION.test(String(version)))
		throw createOptionError(`style.targets.${browser}`, "a version such as 100 or '15.4'", version);
	const [major, minor = 0, patch = 0] = String(version).split('.').map(Number);
	return [browser, (major << 16) | (minor << 8) | patch];
}

/**
 * @param {LoweredTag} lowered
 * @param {string | undefined} filename
 * @returns {Processed | undefined}
 */
function toProcessed(lowered, filename) {
	if (lowered === null) return undefined;
	if (typeof lowered === 'string') throw unpackError(lowered, { filename });
	const [code, mappings, names] = lowered;
	return { code, map: new SourceMap({ sources: [getBasename(filename ?? '')], names, mappings }) };
}

/** @type {Preprocessor} It keeps `lang="ts"`, for the types in the template. */
function lowerScript({ content, attributes: { lang, module, context }, markup = '', filename }) {
	if (lang !== 'ts' && lang !== 'typescript') return undefined;
	const isModule = module !== undefined || context === 'module';
	return toProcessed(binding.lowerScript(content, markup, filename, isModule), filename);
}

/**
 * @param {Exclude<NativePreprocessOptions['style'], boolean | undefined>} options
 * @returns {Preprocessor}
 */
function createStyleHook(options) {
	checkKeys(options, 'style', ['targets', 'minify']);
	const { targets = {}, minify = false } = options;
	if (typeof minify !== 'boolean') throw createOptionError('style.minify', 'true or false', minify);
	checkKeys(targets, 'style.targets', BROWSERS);
	const entries = Object.entries(targets).filter(([, version]) => version !== undefined);
	const versions = entries.length > 0 ? Object.fromEntries(entries.map(packTarget)) : undefined;
	return ({ content, attributes: { lang = 'css' }, markup = '', filename }) => {
		if (lang === 'css') return toProcessed(binding.lowerStyle(content, markup, filename, versions, minify), filename);
	};
}

/**
 * Lowering a script moves the style below it. So that errors have positions in the file, the style hook receives the
 * `markup` that the script hook received.
 * @param {Preprocessor} script
 * @param {Preprocessor} style
 * @returns {PreprocessorGroup}
 */
function shareMarkup(script, style) {
	/** @type {Map<string | undefined, string>} By filename, between the two hooks. */
	const originalMarkups = new Map();
	return {
		script(input) {
			if (input.markup?.includes('<style')) originalMarkups.set(input.filename, input.markup);
			return script(input);
		},
		style(input) {
			const originalMarkup = originalMarkups.get(input.filename);
			originalMarkups.delete(input.filename);
			return style(originalMarkup?.includes(input.content) ? { ...input, markup: originalMarkup } : input);
		}
	};
}

/**
 * @param {NativePreprocessOptions} [options]
 * @returns {PreprocessorGroup}
 */
function nativePreprocess(options = {}) {
	if (!binding.lowerScript)
		throw new Error('This build of svelte-rs was compiled without the cargo feature `native-preprocess`');
	checkKeys(options, 'options', ['script', 'style']);
	const { script = true, style = false } = options;
	if (typeof script !== 'boolean') throw createOptionError('script', 'true or false', script);
	const group = { name: 'svelte-rs', ...(script && { script: lowerScript }) };
	if (style === false) return group;
	const hook = createStyleHook(style === true ? {} : style);
	return { ...group, ...(script ? shareMarkup(lowerScript, hook) : { style: hook }) };
}

module.exports = { nativePreprocess };
