// `preprocess`. This module calls the hooks. The binding finds the tags, splices the text and composes the maps.
//
// Upstream: `preprocess/index.js`, `preprocess/replace_in_code.js`.
'use strict';

const { Preprocessing } = require('../binding.js');
const { hasFeature } = require('../features.js');
const { readMap } = require('../input-map.js');
const { getBasename } = require('../paths.js');
const { SourceMap } = require('../source-map.js');
const { checkSource, describeType } = require('../source.js');
const { parseAttributes, printAttributes } = require('./attributes.js');
const { detachMap } = require('./inline-map.js');

/** @import { MarkupPreprocessor, Preprocessor, PreprocessorGroup, Processed } from 'svelte/compiler' */
/** @import { TagReplacement } from '../binding-types.js' */
/** @typedef {{ tagName: 'script' | 'style', hook: Preprocessor, label: string }} TagHook `label` names it in errors. */

/** The code and the accumulated maps of one component, between hooks. */
class PreprocessState {
	/** @type {Set<string>} */
	dependencies = new Set();
	/** @type {string | undefined} The `file` of the latest map. */
	mapFile;

	/**
	 * @param {string} source
	 * @param {string | undefined} filename
	 * @param {number} versionIndex
	 */
	constructor(source, filename, versionIndex) {
		this.versionIndex = versionIndex;
		this.code = source;
		this.filename = filename;
		this.document = new Preprocessing(getBasename(filename ?? ''), source, versionIndex);
	}

	/**
	 * @param {MarkupPreprocessor} hook
	 * @param {string} label names `hook` in errors
	 */
	async processMarkup(hook, label) {
		const processed = await hook({ content: this.code, filename: this.filename });
		if (!processed) return;
		this.code = checkCode(processed.code ?? this.code, label);
		this.addDependencies(processed);
		const map = processed.map ? readMap(processed.map, `The map from ${label}`) : undefined;
		if (map) this.mapFile = map.file;
		this.document.replaceMarkup(this.code, map);
	}

	/**
	 * Calls the hook for every tag before any result is awaited.
	 * @param {TagHook} tagHook
	 */
	async processTags(tagHook) {
		const tags = this.document.findTags(tagHook.tagName === 'style');
		const replacements = tags.map(([attributeText, content]) => this.processTag(tagHook, attributeText, content));
		this.code = this.document.replaceTags(await Promise.all(replacements)) ?? this.code;
		this.mapFile = undefined;
	}

	/**
	 * @param {TagHook} tagHook
	 * @param {string} attributeText
	 * @param {string} content
	 * @returns {Promise<TagReplacement | undefined>} `undefined` if the tag is unchanged
	 */
	async processTag({ tagName, hook, label }, attributeText, content) {
		const { code: markup, filename, versionIndex } = this;
		const emptyValue = hasFeature(versionIndex, 'PREPROCESS_EMPTY_ATTRIBUTE_VALUES') ? '' : true;
		const processed = await hook({ content, attributes: parseAttributes(attributeText, emptyValue), markup, filename });
		if (!processed) return undefined;
		checkCode(processed.code, label);
		this.addDependencies(processed);

		const appliesAttributesAlone = hasFeature(versionIndex, 'PREPROCESS_ATTRIBUTE_ONLY_CHANGES');
		const attributes = processed.attributes ? printAttributes(processed.attributes) : undefined;
		if (!processed.map && processed.code === content) {
			if (!appliesAttributesAlone || attributes === undefined) return undefined;
			// Parsed again, because the hook can have mutated its argument.
			if (attributes === printAttributes(parseAttributes(attributeText, emptyValue))) return undefined;
		}

		const { code, map } = detachMap(processed, tagName, label);
		// The component is identified among the sources by its basename, so `sourceRoot` must not be prepended.
		if (map) return [code, attributes, readMap(map, `The map from ${label}`, { useRoot: false })];
		// Unchanged content maps onto itself.
		return [appliesAttributesAlone && code === content ? undefined : code, attributes, undefined];
	}

	/** @param {Processed} processed */
	addDependencies({ dependencies }) {
		for (const dependency of dependencies || []) this.dependencies.add(dependency);
	}

	/** @returns {Processed} */
	toProcessed() {
		const { code, mapFile } = this;
		const composed = this.document.takeSourceMap();
		const map = composed && Object.assign(new SourceMap({ ...composed, file: mapFile || undefined }), composed);
		if (map?.sources[0] === '') Object.assign(map, { sources: [null] });
		return { code, dependencies: [...this.dependencies], map: /** @type {object} */ (map), toString: () => code };
	}
}

/**
 * @param {unknown} code
 * @param {string} label names the hook that returned `code`
 */
function checkCode(code, label) {
	if (typeof code === 'string') return code;
	throw new TypeError(`The "code" from ${label} must be a string, but it is ${describeType(code)}`);
}

/**
 * @param {number} versionIndex the index of the target release. Svelte 4 behaves as the oldest one, index 0
 * @param {string} source
 * @param {PreprocessorGroup | PreprocessorGroup[]} groups
 * @param {{ filename?: string }} [options]
 * @returns {Promise<Processed>}
 */
async function preprocess(versionIndex, source, groups, options) {
	// Hooks receive the byte order mark, as they do with the official compiler.
	checkSource(source);
	// svelte-loader passes the filename in the group.
	const filename = options?.filename || /** @type {{ filename?: string }} */ (groups)?.filename;
	const state = new PreprocessState(source, filename, versionIndex);
	for (const [index, group] of [groups || []].flat().entries()) {
		const groupLabel = `preprocessor ${group?.name ? `"${group.name}"` : index + 1}`;
		if (!group) throw new TypeError(`The ${groupLabel} must be an object of hooks, but it is ${group}`);
		if (group.markup) await state.processMarkup(group.markup, `the markup hook of ${groupLabel}`);
		for (const tagName of /** @type {const} */ (['script', 'style'])) {
			const hook = group[tagName];
			if (hook) await state.processTags({ tagName, hook, label: `the ${tagName} hook of ${groupLabel}` });
		}
	}
	return state.toProcessed();
}

module.exports = { preprocess };
