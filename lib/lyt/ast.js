// Converts between the public AST and the packed nodes of the addon.
'use strict';

const { readSource } = require('../source.js');
const { validateType, native, unwrapResult } = require('./native.js');

/** @import { PackedNode } from './binding-types.js' */
/** @import { ChildNode, DirectiveNode, ElementNode, Position, RootNode } from './types.js' */

const NOT_ANALYZED = -1;

/** The start offset of a node that a transform created. No node of the source has it. */
const NO_OFFSET = 2 ** 32 - 1;

/** @type {WeakMap<ElementNode, DirectiveNode>} The `if` directive that each `ifCondition` replaced. */
const ifDirectives = new WeakMap();

/** @type {(tag: string, loc: Position, isSelfClosing?: boolean) => ElementNode} */
const createElement = (tag, loc, isSelfClosing = false) => ({
	type: 'Element',
	tag,
	props: [],
	children: [],
	isComponent: /^[A-Z]/.test(tag),
	directives: [],
	staticFlag: NOT_ANALYZED,
	isSelfClosing,
	loc
});

/** @type {typeof import('./types.js').parseHTML} */
function parseHTML(template, { filename } = {}) {
	const source = readSource(template);
	/** @type {RootNode} */
	const root = {
		type: 'Root',
		children: [],
		helpers: new Set(),
		loc: { start: 0, end: source.length, line: 1, column: 0 }
	};
	/** @type {ElementNode[]} Indexed by depth. */
	const openElements = [];
	const packedNodes = unwrapResult(native.lytParse(source), filename);
	for (const [type, depth, location, name, value, flag, argumentAndModifiers] of packedNodes) {
		const loc = { start: location[0], end: location[1], line: location[2] + 1, column: location[3] };
		const parent = openElements[depth - 1];
		if (type === 'Attribute') {
			parent.props.push({ type, name, value, loc });
		} else if (type === 'Directive') {
			const [arg, ...modifiers] = argumentAndModifiers;
			parent.directives.push(/** @type {DirectiveNode} */ ({ type, name, value, arg, modifiers, loc }));
		} else if (type === 'Text') {
			(parent ?? root).children.push({ type, content: name, isExpression: flag, staticFlag: NOT_ANALYZED, loc });
		} else {
			openElements[depth] = createElement(name, loc, flag);
			(parent ?? root).children.push(openElements[depth]);
		}
	}
	return root;
}

/**
 * Calls `visit` with each element and text node and its depth, in preorder.
 * @param {ChildNode[]} nodes
 * @param {(node: ChildNode, depth: number) => void} visit
 */
function walkNodes(nodes, visit, depth = 0) {
	for (let index = 0; index < nodes.length; index++) {
		const node = nodes[index];
		visit(node, depth);
		if (node.type === 'Element' && node.children) walkNodes(node.children, visit, depth + 1);
	}
}

/** @param {RootNode} root */
function packNodes(root) {
	/** @type {PackedNode[]} */
	const packedNodes = [];
	/** @type {(type: PackedNode[0], depth: number, node: { loc?: Position }, name: string, value?: unknown, flag?: boolean, argumentAndModifiers?: string[]) => void} */
	function addNode(type, depth, { loc }, name, value = null, flag = false, argumentAndModifiers = []) {
		validateType(name, 'string', `After the \`nodeTransforms\`, the name or content of each ${type} node`);
		const text = value === null ? null : String(value);
		packedNodes.push([
			type,
			depth,
			[Number(loc?.start ?? NO_OFFSET), 0, 0, 0],
			name,
			text,
			Boolean(flag),
			argumentAndModifiers.map(String)
		]);
	}
	walkNodes(root.children, (node, depth) => {
		if (node?.type === 'Text') return addNode('Text', depth, node, node.content, null, node.isExpression);
		if (node?.type !== 'Element')
			throw new TypeError('After the `nodeTransforms`, each child must be an Element or a Text node');
		addNode('Element', depth, node, node.tag, null, node.isSelfClosing);
		for (const prop of node.props ?? []) addNode('Attribute', depth + 1, prop, prop.name, prop.value);
		if (node.ifCondition !== undefined)
			addNode('Directive', depth + 1, ifDirectives.get(node) ?? node, 'if', node.ifCondition);
		for (const directive of node.directives ?? []) {
			const { name, value, arg, modifiers } = directive;
			addNode('Directive', depth + 1, directive, name, value, false, [arg ?? '', ...(modifiers ?? [])]);
		}
	});
	return packedNodes;
}

module.exports = { ifDirectives, createElement, parseHTML, packNodes, walkNodes };
