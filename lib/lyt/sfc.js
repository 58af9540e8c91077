// Parses and compiles `.lyt` files (single-file components).
'use strict';

const { readSource } = require('../source.js');
const { validateType, native, createSourceMap, unwrapResult } = require('./native.js');

/** @import { PackedBlock } from './binding-types.js' */
/** @import { SFCBlock, SFCDescriptor } from './types.js' */

const DEFAULT_FILENAME = 'anonymous.lyt';
const DEFAULT_RUNTIME = '@lytjs/core';

/** @type {typeof import('./types.js').parseSFC} */
function parseSFC(text, filename = DEFAULT_FILENAME) {
	const source = readSource(text);
	/** @type {SFCDescriptor} */
	const descriptor = { filename, source, template: null, script: null, styles: [] };
	const blocks = unwrapResult(native.lytParseFile(source, validateType(filename, 'string', 'The filename')), filename);
	for (const [type, attributes, start, end] of blocks) {
		const block = { type, content: source.slice(start, end), attrs: Object.fromEntries(attributes), start, end };
		if (type === 'style') descriptor.styles.push({ ...block, scoped: 'scoped' in block.attrs });
		else descriptor[type] = block;
	}
	return descriptor;
}

/**
 * Packs the current blocks of `descriptor`, because the caller may have preprocessed, added or removed blocks.
 * @param {SFCDescriptor} descriptor
 */
function packDescriptor(descriptor) {
	const { filename = DEFAULT_FILENAME, source = '', template, script, styles = [] } = descriptor;
	if (!('template' in descriptor || 'script' in descriptor))
		throw new TypeError('The descriptor has no `template` or `script` property. Pass the result of `parseSFC`');
	/** @type {[string, SFCBlock & { scoped?: boolean }][]} */
	const blocks = styles.map((style) => ['style', style]);
	for (const [kind, block] of Object.entries({ template, script })) {
		if (!block) continue;
		// The styles keep their order, on which the cascade depends.
		const nextIndex = blocks.findIndex(([, other]) => other.start > block.start);
		blocks.splice(nextIndex === -1 ? blocks.length : nextIndex, 0, [kind, block]);
	}
	let previousEnd = 0;
	const packedBlocks = blocks.map(([kind, { content, attrs, scoped, start = previousEnd, end = previousEnd }]) => {
		const prefix = source.slice(previousEnd, start) || '\n';
		previousEnd = Math.max(previousEnd, end);
		const attributes = Object.entries(attrs ?? {}).filter(([name]) => name !== 'scoped');
		if (scoped) attributes.push(['scoped', '']);
		return /** @type {PackedBlock} */ ([
			prefix,
			kind,
			attributes,
			validateType(content, 'string', `The content of the ${kind}`)
		]);
	});
	return { filename, packedBlocks, suffix: source.slice(previousEnd) };
}

/** @type {typeof import('./types.js').compileSFC} */
function compileSFC(descriptor, options = {}) {
	const { filename, packedBlocks, suffix } = packDescriptor(validateType(descriptor, 'object', 'The descriptor'));
	const { runtimeModule = DEFAULT_RUNTIME, optimize = true } = validateType(options, 'object', 'The options');
	validateType(runtimeModule, 'string', 'The `runtimeModule` option');
	validateType(optimize, 'boolean', 'The `optimize` option');
	const packedResult = native.lytCompileFile(packedBlocks, suffix, filename, runtimeModule, optimize);
	const [code, mappings, styles, styleMappings, scopedId] = unwrapResult(packedResult, filename);
	const source = packedBlocks.map(([prefix, , , content]) => prefix + content).join('') + suffix;
	return {
		code,
		map: createSourceMap(mappings, source, filename),
		styles,
		styleMap: createSourceMap(styleMappings, source, filename),
		scopedId
	};
}

/** @type {typeof import('./types.js').generateTypeDeclarations} */
function generateTypeDeclarations(file, options) {
	const name = typeof options === 'string' ? options : options?.filename;
	const descriptor = typeof file === 'string' ? parseSFC(file, name) : validateType(file, 'object', 'The descriptor');
	const { filename, packedBlocks, suffix } = packDescriptor(descriptor);
	return unwrapResult(native.lytGenerateTypeDeclarations(packedBlocks, suffix, filename), filename)[0];
}

/** @type {typeof import('./types.js').scopeCSS} */
function scopeCSS(css, scopedId) {
	if (!/^[\w-]+$/.test(validateType(scopedId, 'string', '`scopedId`'))) {
		throw new TypeError(
			`\`scopedId\` must consist of letters, digits, \`_\` and \`-\`, as in "data-v-1a2b3c4d", but it is ${JSON.stringify(scopedId)}`
		);
	}
	return unwrapResult(
		native.lytScopeCss(readSource(css), scopedId.startsWith('data-') ? scopedId : `data-v-${scopedId}`)
	)[0];
}

module.exports = { compileSFC, generateTypeDeclarations, parseSFC, scopeCSS };
