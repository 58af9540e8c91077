// Runs compiled Lyt code on a runtime that only records the calls.
'use strict';

const { compile } = require('../../lib/lyt/index.js');

/** Creates the helpers, with a new `h`. With `recordFlags`, each node has `flags` and each block has `isBlock`. */
function createRecordingRuntime({ recordFlags = false } = {}) {
	const h = (tag, props, children, flags) => ({
		tag,
		props,
		children: children ?? null,
		...(recordFlags && { flags })
	});
	return {
		h,
		Fragment: '#fragment',
		renderList: require('vue').renderList,
		renderSlot: (slots, name, props, fallback) => slots?.[name]?.(props) ?? fallback?.() ?? [],
		enterBlock() {},
		createBlock: (...args) => ({ ...h(...args), ...(recordFlags && { isBlock: true }) })
	};
}

/** Compiles `template` to a function that takes a context and returns the rendered nodes. */
function createRenderFunction(template, options, runtime = createRecordingRuntime()) {
	const { code, helpers } = compile(template, options);
	const render = new Function('h', '_ctx', ...helpers, `return ${code}`);
	return (context = {}) => render(runtime.h, context, ...helpers.map((name) => runtime[name]));
}

/** Serializes recorded nodes as markup. Props are printed as JSON, except functions, which are omitted. */
function toMarkup(node) {
	if (Array.isArray(node)) return node.map(toMarkup).join('');
	if (node?.tag === undefined) return String(node ?? '');
	const { tag, props, children } = node;
	const serializableProps = Object.entries(props ?? {}).filter(([, value]) => typeof value !== 'function');
	const attributes = serializableProps.map(([name, value]) => ` ${name}=${JSON.stringify(value)}`).join('');
	if (typeof tag === 'function') return toMarkup(tag(props ?? {}, children ?? {}));
	return `<${tag}${attributes}>${toMarkup(children)}</${tag}>`;
}

module.exports = { createRecordingRuntime, createRenderFunction, toMarkup };
