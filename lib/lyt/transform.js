// Applies the user's node transforms, and then the built-in transform, to each node of the public AST.
'use strict';

const { ifDirectives } = require('./ast.js');

/** @import { ChildNode, ElementNode, NodeTransform, RootNode, TransformContext } from './types.js' */

/**
 * The built-in transform. Adds `bindings`, `events`, `eachInfo`, `slotInfo`, `refInfo` and `ifCondition` to an element.
 * @type {NodeTransform}
 */
function annotateDirectives(node) {
	if (node.type !== 'Element' || !node.directives) return;
	for (const directive of node.directives) {
		const { name, arg, value, modifiers } = directive;
		if (name === 'bind') (node.bindings ??= []).push({ arg, value, isModel: arg === 'model' });
		else if (name === 'on') (node.events ??= []).push({ name: arg, value, modifiers });
		else if (name === 'each') node.eachInfo = { value };
		else if (name === 'slot') node.slotInfo = { name: arg || 'default', value };
		else if (name === 'ref') node.refInfo = { value };
		else if (name === 'if' && node.ifCondition === undefined) {
			node.ifCondition = value ?? '';
			node.directives = node.directives.filter((other) => other !== directive);
			ifDirectives.set(node, directive);
		}
	}
}

/**
 * @param {RootNode} root
 * @param {NodeTransform[]} userTransforms
 */
function applyTransforms(root, userTransforms) {
	const transforms = [...userTransforms, annotateDirectives];
	/** @type {TransformContext} */
	const context = {
		root,
		parent: null,
		childIndex: 0,
		currentNode: root,
		replaceNode: (node) => replaceCurrentNode(node),
		removeNode: () => replaceCurrentNode()
	};

	/** @param {ChildNode[]} replacement */
	function replaceCurrentNode(...replacement) {
		if (!context.parent || !context.currentNode)
			throw new Error(
				'`replaceNode` and `removeNode` cannot be called for the root or for a node that is already removed'
			);
		context.parent.children.splice(context.childIndex, 1, ...replacement);
		context.currentNode = replacement[0] ?? null;
	}

	/**
	 * @param {RootNode | ChildNode} initialNode
	 * @param {RootNode | ElementNode | null} parent
	 * @param {number} childIndex
	 * @returns {number} the index of the next sibling
	 */
	function visitNode(initialNode, parent, childIndex) {
		Object.assign(context, { parent, childIndex, currentNode: initialNode });
		const exitCallbacks = [];
		for (let index = 0; index < transforms.length && context.currentNode; index++) {
			const onExit = transforms[index](context.currentNode, context);
			if (typeof onExit === 'function') exitCallbacks.push(onExit);
		}
		const node = context.currentNode;
		if (node && node.type !== 'Text') {
			for (let index = 0; index < node.children?.length;) index = visitNode(node.children[index], node, index);
		}
		Object.assign(context, { parent, childIndex, currentNode: node });
		while (exitCallbacks.length > 0) exitCallbacks.pop()?.();
		return context.currentNode ? childIndex + 1 : childIndex;
	}

	visitNode(root, null, 0);
}

module.exports = { applyTransforms };
