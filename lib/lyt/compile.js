// Compiles a template to a render expression.
'use strict';

const { readSource } = require('../source.js');
const { validateType, native, createSourceMap, unwrapResult } = require('./native.js');
const { applyTransforms } = require('./transform.js');
const { createElement, parseHTML, packNodes, walkNodes } = require('./ast.js');

/** @import { PackedNode } from './binding-types.js' */
/** @import { ChildNode, CompileResult, HoistResult, NodeTransform, RootNode } from './types.js' */
/** @typedef {{ ast: RootNode, hoistResult: HoistResult }} Analysis */
/** @typedef {{ ast: RootNode, packedNodes: PackedNode[], customHelpers: string[] }} TransformResult */

/**
 * @param {string} source
 * @param {string | undefined} filename
 * @param {NodeTransform[]} nodeTransforms
 */
function parseAndTransform(source, filename, nodeTransforms) {
	const ast = parseHTML(source, { filename });
	applyTransforms(ast, nodeTransforms);
	return ast;
}

/**
 * @param {string} source
 * @param {string[]} helpers
 * @param {TransformResult | undefined} transformed
 * @returns {Analysis}
 */
function analyzeTemplate(source, helpers, transformed) {
	const ast = transformed?.ast ?? parseAndTransform(source, undefined, []);
	for (const helper of helpers) ast.helpers.add(helper);
	const [isStatic, hoists] = unwrapResult(native.lytAnalyzeStaticNodes(source, transformed?.packedNodes));
	/** @type {ChildNode[]} */
	const nodes = [];
	walkNodes(ast.children, (node) => {
		node.staticFlag = isStatic[nodes.length] ? 1 : 0;
		nodes.push(node);
	});
	const hoistedNodes = hoists.map(([, indices]) => {
		const children = indices.map((index) => nodes[index]);
		if (children.length === 1) return children[0];
		const loc = { ...children[0].loc, end: children[children.length - 1].loc?.end };
		return { ...createElement('__static_container__', loc), children, staticFlag: /** @type {const} */ (1) };
	});
	return {
		ast,
		hoistResult: /** @type {HoistResult} */ ({ hoistedNodes, hoistedNames: hoists.map(([name]) => name) })
	};
}

class LazyCompileResult {
	#source;
	#transformed;
	/** @type {Analysis | undefined} */
	#analysis;

	/**
	 * All results share each descriptor, so that they have the same hidden class.
	 * @type {(key: keyof Analysis) => PropertyDescriptor & ThisType<LazyCompileResult>}
	 */
	static #createLazyDescriptor = (key) => ({
		enumerable: true,
		configurable: true,
		get() {
			return (this.#analysis ??= analyzeTemplate(this.#source, this.helpers, this.#transformed))[key];
		},
		set(value) {
			Object.defineProperty(this, key, { value, writable: true });
		}
	});
	static #astDescriptor = LazyCompileResult.#createLazyDescriptor('ast');
	static #hoistResultDescriptor = LazyCompileResult.#createLazyDescriptor('hoistResult');

	/**
	 * @param {[code: string, mappings: string, helpers: string]} packedResult
	 * @param {string} source
	 * @param {string | undefined} filename
	 * @param {TransformResult | undefined} transformed
	 */
	constructor([code, mappings, helpers], source, filename, transformed) {
		this.code = code;
		this.map = createSourceMap(mappings, source, filename);
		this.helpers = helpers === '' ? [] : helpers.split(',');
		if (transformed) this.helpers = [...new Set([...this.helpers, ...transformed.customHelpers])];
		this.#source = source;
		this.#transformed = transformed;
		Object.defineProperty(this, 'ast', LazyCompileResult.#astDescriptor);
		Object.defineProperty(this, 'hoistResult', LazyCompileResult.#hoistResultDescriptor);
	}
}

/** @type {typeof import('./types.js').compile} */
function compile(template, options = {}) {
	const source = readSource(template);
	const { filename, optimize = false, transform } = validateType(options, 'object', 'The options');
	if (filename !== undefined) validateType(filename, 'string', 'The `filename` option');
	validateType(optimize, 'boolean', 'The `optimize` option');
	const nodeTransforms = validateType(transform?.nodeTransforms ?? [], 'array', 'The `nodeTransforms` option');
	/** @type {TransformResult | undefined} */
	let transformed;
	if (nodeTransforms.length > 0) {
		for (const nodeTransform of nodeTransforms) validateType(nodeTransform, 'function', 'Each of the `nodeTransforms`');
		const ast = parseAndTransform(source, filename, nodeTransforms);
		transformed = { ast, packedNodes: packNodes(ast), customHelpers: [...ast.helpers].filter((name) => name !== 'h') };
	}
	const packedResult = unwrapResult(
		native.lytCompile(source, filename, optimize, transformed?.packedNodes, transformed?.customHelpers),
		filename
	);
	return /** @type {CompileResult} */ (
		/** @type {unknown} */ (new LazyCompileResult(packedResult, source, filename, transformed))
	);
}

module.exports = { compile };
