// The runtime helpers that compiled Lyt code imports, implemented with Vue 3's `h` and `renderList`.
import * as vue from 'vue';

export { Fragment } from 'vue';

const TEXT = 1;
const CLASS_AND_STYLE = 2 | 4;
const PROPS_AND_EVENTS = 8 | 16 | 32;
const SLOTS = 64;
const FRAGMENT = 128 | 256 | 512;

/** The patch flags of Vue whose values differ from Lyt's. */
const VUE_FLAGS = { FULL_PROPS: 16, NEED_PATCH: 512, DYNAMIC_SLOTS: 1024, BAIL: -2 };

/** The dynamic children of each open block. */
const blockStack = [];

export function h(type, props, children, flags = 0) {
	const vnode = createVNode(type, props, children, flags);
	if (flags) blockStack.at(-1)?.push(vnode);
	return vnode;
}

export function enterBlock() {
	blockStack.push([]);
}

export function createBlock(type, props, children, flags, blockId) {
	const vnode = createVNode(type, props, children, flags);
	const dynamicChildren = blockStack.pop();
	vnode.dynamicChildren = flags & FRAGMENT ? vnode.children : dynamicChildren;
	// Vue patches one block into another only if their keys are equal.
	vnode.key = `${blockId}:${serializeKey(vnode.key)}`;
	blockStack.at(-1)?.push(vnode);
	return vnode;
}

export const renderList = (source, render) => vue.renderList(source, render).map(toListItem);

export function renderSlot(slots, name, props, fallback) {
	const slot = slots[name];
	return createFragment(slot ? slot(props) : (fallback?.() ?? []), `${slot ? 'slot' : 'fallback'}:${name}`);
}

function createVNode(type, props, children, flags) {
	if (props?.model?.callback) props = expandModelProp(type, props);
	const vnode = vue.h(type, props, toChildren(type, children, flags));
	if (flags) {
		vnode.patchFlag =
			VUE_FLAGS.NEED_PATCH |
			(flags & (flags & FRAGMENT ? CLASS_AND_STYLE : CLASS_AND_STYLE | TEXT)) |
			(flags & PROPS_AND_EVENTS && VUE_FLAGS.FULL_PROPS) |
			(flags & SLOTS && VUE_FLAGS.DYNAMIC_SLOTS);
	}
	return vnode;
}

function toChildren(type, children, flags) {
	if (type === vue.Fragment) return children.map(toVNode);
	if (typeof type !== 'string') return children;
	if (flags & FRAGMENT) return [createFragment(children)];
	// An element whose only child is an interpolation receives the value without an array.
	const isText = flags & TEXT || !Array.isArray(children) || !children.some(isNode);
	return isText ? [children ?? ''].flat().join('') : children.map(toVNode);
}

const isNode = (child) => child === null || Array.isArray(child) || vue.isVNode(child);

function toVNode(child) {
	if (Array.isArray(child)) return createFragment(child);
	if (vue.isVNode(child)) return child;
	return child === null ? vue.h(vue.Comment) : vue.h(vue.Text, String(child));
}

/** Converts a list item to a vnode. A block without a `key` prop is keyed by `index`. */
function toListItem(child, index) {
	const vnode = toVNode(child);
	if (vnode.dynamicChildren && (vnode.props?.key ?? null) === null) vnode.key += index;
	return vnode;
}

/** Creates a fragment whose `children` Vue diffs in full. */
const createFragment = (children, key) =>
	Object.assign(vue.h(vue.Fragment, { key }, children.map(toVNode)), { patchFlag: VUE_FLAGS.BAIL });

const objectIds = new WeakMap();
let objectCount = 0;

function serializeKey(key) {
	if (Object(key) !== key) return `${typeof key}:${String(key)}`;
	if (!objectIds.has(key)) objectIds.set(key, objectCount++);
	return objectIds.get(key);
}

function expandModelProp(type, { model: { value, callback }, ...props }) {
	const mergeProps = (modelProps) => vue.mergeProps(modelProps, props);
	if (typeof type !== 'string') return mergeProps({ modelValue: value, 'onUpdate:modelValue': callback });
	if (props.type === 'checkbox')
		return mergeProps({ checked: value, onChange: ({ target }) => callback(target.checked) });
	if (props.type === 'radio')
		return mergeProps({ checked: value === props.value, onChange: () => callback(props.value) });
	return mergeProps({ value, onInput: ({ target }) => callback(target.value) });
}
