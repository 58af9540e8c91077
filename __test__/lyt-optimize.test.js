// Tests hoisting, blocks and patch flags, and that they do not change the rendered result.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const vue = require('vue');
const { CompilerPatchFlags: Flag, compile } = require('../lib/lyt/index.js');
const { Random } = require('./fuzz/random.js');
const { createRecordingRuntime, createRenderFunction, toMarkup } = require('./support/lyt.js');

const OPTIMIZE = { optimize: true };
const createOptimizedRender = (template) =>
	createRenderFunction(template, OPTIMIZE, createRecordingRuntime({ recordFlags: true }));

test('sets the patch flags for the dynamic parts of a node', () => {
	assert.deepEqual(Object.values(Flag), [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]);
	for (const [template, flags] of [
		['<p>{{ a }}</p>', Flag.TEXT],
		['<p class="a" :class="a"/>', Flag.CLASS],
		['<p :style="a"/>', Flag.STYLE],
		['<p :id="a"/>', Flag.PROPS],
		['<p :model="a"/>', Flag.PROPS],
		['<p :[a]="a" :class="a"/>', Flag.FULL_PROPS],
		['<p v-bind="a"/>', Flag.FULL_PROPS],
		['<p @click="a"/>', Flag.EVENT],
		['<p ref="a"/>', Flag.NEED_PATCH],
		['<p :class="a" :style="a">b {{ a }}</p>', Flag.TEXT | Flag.CLASS | Flag.STYLE],
		['<A/>', Flag.NEED_PATCH],
		['<A :class="a">b</A>', Flag.PROPS],
		['<A>{{ a }}</A>', Flag.SLOTS],
		['<p><slot/></p>', Flag.SLOTS | Flag.STABLE_FRAGMENT],
		['<p><b if="a"/></p>', Flag.STABLE_FRAGMENT],
		['<p><b/>{{ a }}</p>', Flag.STABLE_FRAGMENT | Flag.TEXT],
		['<p><b each="b in a" :key="b"/></p>', Flag.KEYED_FRAGMENT],
		['<p><b each="b in a"/></p>', Flag.UNKEYED_FRAGMENT],
		['<p><b :id="a"/></p>', undefined]
	]) {
		assert.equal(createOptimizedRender(`<div>${template}</div>`)({ A: 'a' }).children[0].flags, flags, template);
		assert.equal(
			createRenderFunction(template, {}, createRecordingRuntime({ recordFlags: true }))({ A: 'a' }).flags,
			undefined
		);
	}
});

test('creates static nodes once, and hoists consecutive siblings together', () => {
	const template = '<div><h1>a</h1>b<hr><p :id="a"><b><i>c</i></b></p><br><A/></div>';
	const { hoistedNames, hoistedNodes } = compile(template).hoistResult;
	assert.deepEqual(hoistedNames, ['_hoisted_1', '_hoisted_2']);
	const outline = hoistedNodes.map(({ tag, children }) => [
		tag,
		...children.map((child) => child.tag ?? child.content)
	]);
	assert.deepEqual(outline.map(String), ['__static_container__,h1,b,hr', 'b,i']);

	const render = createOptimizedRender(template);
	const first = render({ A: 'a' }).children;
	const second = render({ A: 'a' }).children;
	assert.deepEqual(
		first.map((node, index) => node === second[index]),
		[true, true, true, false, false, false]
	);
	assert.equal(first[3].children[0], second[3].children[0]);
	assert.doesNotMatch(compile(template).code, /hoisted|Block/);
});

test('keeps separate hoist caches for templates that share an `h`', () => {
	const runtime = createRecordingRuntime();
	const templates = ['<p>a</p>', '<p>b</p>', '<p id="">a</p>'];
	assert.deepEqual(
		templates.map((template) => toMarkup(createRenderFunction(template, OPTIMIZE, runtime)())),
		templates
	);
});

test('tracks only the dynamic descendants in a block', async () => {
	const runtime = await import('../examples/lyt/runtime.js');
	const template = '<div><h1>a</h1><p><b>{{ a }}</b></p><ul><li each="n in 2"><i :id="n"/><br></li></ul></div>';
	const getDynamicTypes = (block) => block.dynamicChildren.map(({ type }) => type);
	const root = createRenderFunction(template, OPTIMIZE, runtime)({ a: 1 });
	assert.deepEqual(getDynamicTypes(root), ['b', 'ul']);
	assert.deepEqual(root.dynamicChildren[1].children[0].children.map(getDynamicTypes), [['i'], ['i']]);
});

function generateTemplate(random, depth, variables) {
	const pickVariable = (names = variables) => random.pickItem(names);
	const generateChildren = (names) => (depth > 0 ? generateTemplate(random, depth - 1, names) : 'leaf');
	const generateStatic = () => random.pickItem(['<p>s</p>', '<p id="t"><b>t</b></p>', '<p/>', '<br>', 'text', ' ']);
	const generateProps = (names) =>
		random.expandOptional(20, () => ' class="k"') +
		['class', 'id', 'style']
			.map((name) => random.expandOptional(15, () => ` :${name}="'x:' + ${pickVariable(names)}"`))
			.join('') +
		random.expandOptional(8, () => ` v-bind="${pickVariable(names)} % 2 ? { lang: 1 } : {}"`) +
		random.expandOptional(8, () => ` @click="() => ${pickVariable(names)}"`);
	const generateElement = (directives = '', names = variables) =>
		random.expandOne(
			() => `<p${directives}${generateProps(names)}>${generateChildren(names)}</p>`,
			() => `<div${directives}${generateProps(names)}>${generateChildren(names)}</div>`,
			() => `<p${directives}>${generateStatic()}</p>`,
			directives && (() => `<template${directives}>${generateChildren(names)}</template>`),
			() =>
				`<Box${directives} :n="${pickVariable(names)}">${generateChildren(names)}${random.expandOptional(60, () => generateSlot(names))}</Box>`
		);
	const generateCondition = (names) => `"${pickVariable(names)} % 2"`;
	const generateSlot = (names) =>
		`<template #head="{ s }"${random.expandOptional(50, () => ` if=${generateCondition(names)}`)}>${generateChildren([...names, 's'])}</template>`;
	const loopVariables = [...variables, `x${depth}`];
	const generateEach = () =>
		` each="x${depth} in ${random.pickItem(['xs', 'ys'])}"${random.expandOptional(50, () => ` :key="x${depth}"`)}`;
	const generateNode = () =>
		random.expandOne(
			generateStatic,
			generateStatic,
			generateElement,
			generateElement,
			() => `{{ ${pickVariable()} }}`,
			() => generateElement(` :key="'k${random.pickInteger(1e9)}' + [${variables}]" if="true"`),
			() =>
				generateElement(
					generateEach() + random.expandOptional(30, () => ` if=${generateCondition(loopVariables)}`),
					loopVariables
				),
			() =>
				generateElement(` if=${generateCondition()}`) +
				random.expandOptional(40, () => generateElement(` else-if=${generateCondition()}`)) +
				random.expandOptional(60, () => generateElement(' else'))
		);
	return random.expandMany(0, 3, generateNode).join('');
}

const BOX = '<div :id="n"><slot name="head" :s="n"><p>no head</p></slot><slot/></div>';

function generateState(random) {
	const generateList = () => [...new Set(random.expandMany(0, 4, () => random.pickInteger(5)))];
	return { a: random.pickInteger(4), b: random.pickInteger(4), xs: generateList(), ys: generateList() };
}

/** Returns a function that patches a vnode into one root with Vue's renderer, and returns the resulting markup. */
function createHost() {
	const createNode = (tag, text = '') => ({ tag, text, props: {}, nodes: [], parent: null });
	function removeNode(node) {
		node.parent?.nodes.splice(node.parent.nodes.indexOf(node), 1);
		node.parent = null;
	}
	const { render } = vue.createRenderer({
		createElement: (tag) => createNode(tag),
		createText: (text) => createNode(undefined, text),
		createComment: () => createNode(),
		setText: (node, text) => (node.text = text),
		setElementText: (node, text) => (node.nodes = text ? [{ ...createNode(undefined, text), parent: node }] : []),
		patchProp: (node, name, _, value) => (node.props[name] = typeof value === 'function' ? value() : value),
		parentNode: (node) => node.parent,
		nextSibling: (node) => node.parent.nodes[node.parent.nodes.indexOf(node) + 1] ?? null,
		remove: removeNode,
		insert(node, parent, anchor) {
			removeNode(node);
			assert.ok(!anchor || anchor.parent === parent);
			parent.nodes.splice(anchor ? parent.nodes.indexOf(anchor) : parent.nodes.length, 0, node);
			node.parent = parent;
		}
	});
	const toRecordedNode = ({ tag, text, props, nodes }) => {
		const definedProps = Object.entries(props).filter(([, value]) => value !== null);
		return tag ? { tag, props: Object.fromEntries(definedProps.sort()), children: nodes.map(toRecordedNode) } : text;
	};
	const root = createNode('root');
	return (vnode) => {
		render(vnode, root);
		return toMarkup(toRecordedNode(root));
	};
}

test('renders generated templates identically with and without `optimize`', () => {
	for (let seed = 1; seed <= 400; seed++) {
		const random = new Random(seed);
		const template = generateTemplate(random, 3, ['a', 'b']);
		const state = generateState(random);
		const [plain, optimized] = [{}, OPTIMIZE].map((options) => {
			const renderBox = createRenderFunction(BOX, options);
			return toMarkup(
				createRenderFunction(template, options)({ ...state, Box: (props, $slots) => renderBox({ ...props, $slots }) })
			);
		});
		assert.equal(optimized, plain, template);
	}
});

test('updates generated templates on Vue to the result of a new unoptimized render', async (t) => {
	const warn = t.mock.method(console, 'warn', () => {});
	const runtime = await import('../examples/lyt/runtime.js');
	function createComponent(template, options) {
		const render = createRenderFunction(template, options, runtime);
		const Box = { props: ['n'], render: createRenderFunction(BOX, options, runtime) };
		return { props: ['state'], render: ({ state }) => render({ ...state, Box }) };
	}
	for (let seed = 1; seed <= 300; seed++) {
		const random = new Random(seed);
		const template = generateTemplate(random, 3, ['a', 'b']);
		const plain = createComponent(template, {});
		const optimized = createComponent(template, OPTIMIZE);
		// The two optimised apps share their hoists.
		const apps = [plain, optimized, optimized].map((type) => [type, createHost()]);
		for (let step = 0; step < 12; step++) {
			const [type, renderToMarkup] = apps[step % apps.length];
			const state = generateState(random);
			assert.equal(
				renderToMarkup(vue.h(type, { state })),
				createHost()(vue.h(plain, { state })),
				`${seed}: ${template}`
			);
		}
	}
	assert.deepEqual(warn.mock.calls[0]?.arguments, undefined);
});
