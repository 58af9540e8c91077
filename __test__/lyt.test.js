// Tests Lyt templates: the AST, directives, scopes, transforms, errors and limits.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { TraceMap, originalPositionFor } = require('@jridgewell/trace-mapping');
const { compile, parseHTML } = require('../lib/lyt/index.js');
const { createRecordingRuntime, createRenderFunction, toMarkup } = require('./support/lyt.js');

const withTransforms = (...nodeTransforms) => ({ transform: { nodeTransforms } });

/** Asserts the markup of each of `cases`: by default, optimized, with a no-op transform, and with a BOM and CRLF. */
function assertRenders(context, cases) {
	for (const [template, expected] of cases) {
		for (const options of [{}, { optimize: true }, withTransforms(() => {})]) {
			assert.equal(toMarkup(createRenderFunction(template, options)(context)), expected, template);
		}
		assert.equal(
			toMarkup(createRenderFunction(`\uFEFF${template.replaceAll('\n', '\r\n')}`)(context)),
			expected,
			template
		);
	}
}

test('returns five node types from parseHTML, each with its location', () => {
	const createLocation = (start, end, line, column) => ({ start, end, line, column });
	const element = { type: 'Element', props: [], children: [], directives: [], staticFlag: -1 };
	assert.deepEqual(parseHTML('<p id=🙂 @a.b="c">\n&lt;{{ d }}<E f/></p>'), {
		type: 'Root',
		helpers: new Set(),
		loc: createLocation(0, 40, 1, 0),
		children: [
			{
				...element,
				tag: 'p',
				isComponent: false,
				isSelfClosing: false,
				loc: createLocation(0, 40, 1, 0),
				props: [{ type: 'Attribute', name: 'id', value: '🙂', loc: createLocation(3, 8, 1, 3) }],
				directives: [
					{ type: 'Directive', name: 'on', arg: 'a', modifiers: ['b'], value: 'c', loc: createLocation(9, 17, 1, 9) }
				],
				children: [
					{
						type: 'Text',
						content: ' <{{ d }}',
						isExpression: true,
						staticFlag: -1,
						loc: createLocation(18, 30, 1, 18)
					},
					{
						...element,
						tag: 'E',
						isComponent: true,
						isSelfClosing: true,
						loc: createLocation(30, 36, 2, 11),
						props: [{ type: 'Attribute', name: 'f', value: null, loc: createLocation(33, 34, 2, 14) }]
					}
				]
			}
		]
	});
});

test('parses the long and shorthand forms of a directive identically, and other names as attributes', () => {
	const parseDirective = (name) =>
		parseHTML(`<p ${name}="x"></p>`).children[0].directives.map((directive) => `${directive.name}:${directive.arg}`)[0];
	for (const [expected, names] of [
		['if:', 'v-if if'],
		['each:', 'v-each each'],
		['bind:a:b', 'v-bind:a:b bind:a:b :a:b'],
		['bind:model', 'v-model v-bind:model bind:model :model.trim'],
		['on:[a.b]', 'v-on:[a.b] on:[a.b].stop @[a.b]'],
		['slot:a', 'v-slot:a slot:a #a'],
		['ref:', 'v-ref ref'],
		[undefined, 'slot on online model v-once v-iffy xlink:href']
	]) {
		for (const name of names.split(' ')) assert.equal(parseDirective(name), expected, name);
	}
});

test('returns the code, the helpers that it uses, and the analyzed AST', () => {
	const result = compile('<ul><li v-if="a" v-each="item in items" :model="item.b">{{ item.name }}</li><br></ul>');
	assert.deepEqual(Object.keys(result), ['code', 'map', 'helpers', 'ast', 'hoistResult']);
	assert.deepEqual([result.helpers, result.ast.helpers], [['renderList'], new Set(['renderList'])]);
	const [item, br] = result.ast.children[0].children;
	assert.deepEqual([item.ifCondition, item.staticFlag, br.staticFlag], ['a', 0, 1]);
	assert.deepEqual(item.bindings, [{ arg: 'model', value: 'item.b', isModel: true }]);
	assert.equal(
		compile('<li v-each="item in items" class="a">{{ item.name }}</li>').code,
		"renderList(_ctx.items, (item) => h('li', { 'class': 'a' }, item.name))"
	);
});

test('renders text, interpolations and whitespace', () => {
	assertRenders({ a: 1, b: 2, copy: 3, none: null }, [
		['', ''],
		['<p>{{a}}{{b}}</p>', '<p>12</p>'],
		['<p>{{ [4][0]++ / b }}</p>', '<p>2</p>'],
		['<p>a < b, {{ a < b }} <3 { c } }}</p>', '<p>a < b, true <3 { c } }}</p>'],
		['<p>[{{ none }}{{ missing }}{{ 0 }}]</p>', '<p>[0]</p>'],
		['{{ "}}" + `${{ a: { a }}.a.a}` /* }} */ }}', '}}1'],
		[
			'<p title="&quot;?a&copy=1">&lt;&nbsp;&#x41;&#123;&#123;a}}{{b}}</p>',
			'<p title="\\"?a&copy=1"><\u00A0A{{a}}2</p>'
		],
		['<p :n="a &lt; b &amp;&amp; a&&copy">{{ a &gt; b }}</p>', '<p n=3>false</p>'],
		["'\\`${a}\u2028\uD800{{ a }}<i>'\\\u2028\uD800</i>", "'\\`${a}\u2028\uD8001<i>'\\\u2028\uD800</i>"],
		['<b>a</b> <i>b</i>\n<u>c</u><s> </s>', '<b>a</b> <i>b</i><u>c</u><s> </s>'],
		['<p>\n\t{{ a }}\n\t{{ b }}\n</p><p>x \n <!-- > --> y</p>', '<p>1 2</p><p>x y</p>'],
		['<pre>\n a\n  <b> {{ a }} </b>\n</pre>', '<pre> a\n  <b> 1 </b>\n</pre>'],
		[
			'<textarea><b>{{ a }}</textarea><style>a>b{{c:&lt;}}</style>',
			'<textarea><b>1</textarea><style>a>b{{c:&lt;}}</style>'
		]
	]);
});

test('renders attributes and bindings', () => {
	assertRenders({ a: 'x', rest: { id: 'r', lang: 'en' }, form: { input: 'f' } }, [
		["<input disabled a=b/c d = 'e\nf'><a href=/g/>", '<input disabled="" a="b/c" d="e\\nf"></input><a href="/g"></a>'],
		['<p :class="{ a }" class="b" style="c" :style="a"/>', '<p class=["b",{"a":"x"}] style=["c","x"]></p>'],
		['<p id="i" v-bind="rest" :[a]="1" __proto__="p"/>', '<p id="i" lang="en" __proto__="p" x=1></p>'],
		['<p v-ref="myEl"/><p v-ref="form.input"/><p :ref="a"/>', '<p ref="myEl"></p><p ref="f"></p><p ref="x"></p>']
	]);
});

test('reads and assigns the target of a model', () => {
	const context = { text: 'a', rows: [{ n: 1 }] };
	const [input, [row]] = createRenderFunction(
		'<input :model="text"><input each="r in rows" v-model.trim.number="r.n">'
	)(context);
	assert.deepEqual([input.props.model.value, row.props.model.value], ['a', 1]);
	input.props.model.callback('b');
	row.props.model.callback(' 2.5 ');
	assert.deepEqual(context, { text: 'b', rows: [{ n: 2.5 }] });
});

test('renders `if` and `each` directives', () => {
	const chain = '<a if="n === 1"/>\n<!-- c --> <b v-else-if="n === 2"/> <i else/> <u/>';
	for (const [index, tag] of ['a', 'b', 'i'].entries())
		assertRenders({ n: index + 1 }, [[chain, `<${tag}></${tag}> <u></u>`]]);
	assertRenders({ xs: [1, 2], x: [5], rows: [{ id: 7 }], user: null, d: 9, index: [3] }, [
		['<i each="(x, i) of xs">{{ i }}{{ x }}</i>{{ x }}', '<i>01</i><i>12</i>5'],
		['<i each="x in x">{{ x }}</i><i each="of in index">{{ of }}</i>', '<i>5</i><i>3</i>'],
		['<i each="{ id, e = d } in rows.filter((r) => \'id\' in r)">{{ id + e }}</i>', '<i>16</i>'],
		['<i each="(value, key, i) in { a: d }">{{ key }}{{ value }}{{ i }}</i>', '<i>a90</i>'],
		['<i each="x in xs" if="x > 1">{{ x }}</i><b else>-</b>', '<b>-</b><i>2</i>'],
		['<i each="x in user.xs" if="user"/><b else>none</b>', '<b>none</b>'],
		[
			'<template each="x in xs"><dt/>{{ x }}</template><template>a</template>',
			'<dt></dt>1<dt></dt>2<template>a</template>'
		],
		['<template each="y in x" :key="y">a</template>', '<#fragment key=5>a</#fragment>']
	]);
});

test('prefixes only free identifiers with the context', () => {
	assertRenders({ a: 1, b: 2, xs: [3], name: 'n', $el: 'e', h: 'H' }, [
		['{{ JSON.stringify({ a, b: a, [name]: Math.max(a, b), c: undefined }) }}', '{"a":1,"b":1,"n":2}'],
		['{{ xs.map((a, i, all, c = b) => a + c) }} {{ "a" + `b${a}` }} {{ xs?.[0].a }}', '5 ab1 '],
		['{{ (function f(n) { { var b = n } return n ? f(0) + b + a + arguments.length : 0 })(4) }}', '6'],
		['{{ new (class A { b = a; c = this.b + A.name })().c }}', '1A'],
		['{{ this.a }}{{ _ctx.b }}{{ $el }}{{ h }}{{ typeof missing }}', '12eHundefined'],
		[
			'<i each="(h, renderList) in xs"><b each="_ctx in xs">{{ ({ h }).h + renderList + _ctx + a }}</b></i>',
			'<i><b>7</b></i>'
		],
		['{{ xs.map((_ctx) => _ctx + a) }}', '4']
	]);
});

test('runs a handler on its event, and not on render', () => {
	for (const [handler, expected] of [
		['n++', 1],
		['add', 5],
		['add($event + 1)', 6],
		['(n) => add(n * 2)', 10],
		['n++; n *= 3 // triple', 3],
		['if (!$event) return\nconst add = 2; n = add', 2],
		['({ n } = { n: 4 })', 4]
	]) {
		const context = { n: 0, add: (amount) => (context.n += amount) };
		const { props } = createRenderFunction(`<p @click="${handler}"/>`)(context);
		assert.equal(context.n, 0);
		props.onClick(5);
		assert.equal(context.n, expected, handler);
	}
});

test('applies event modifiers', () => {
	function dispatchEvent(attributes, fields) {
		const log = [];
		const createSpy = (label) => () => log.push(label);
		const { props } = createRenderFunction(`<p ${attributes}/>`)({
			a: createSpy('a'),
			b: createSpy('b'),
			name: 'my-event'
		});
		const [[name, listener]] = Object.entries(props);
		listener({ stopPropagation: createSpy('stop'), preventDefault: createSpy('prevent'), ...fields });
		return [name, ...log].join(' ');
	}
	for (const [attributes, fields, expected] of [
		['@click.stop.prevent="a"', {}, 'onClick stop prevent a'],
		['@submit.prevent', {}, 'onSubmit prevent'],
		['@click.passive.once.capture="a"', {}, 'onClickCaptureOncePassive a'],
		['@click.self="a()"', { target: 1, currentTarget: 1 }, 'onClick a'],
		['@click.stop.self.prevent="a"', { target: 1, currentTarget: 2 }, 'onClick stop'],
		['@keyup.prevent.enter="a"', { key: 'x' }, 'onKeyup'],
		['@keyup.enter.page-down="a"', { key: 'PageDown' }, 'onKeyup a'],
		['@keyup.enter="a" @keyup.esc="b"', { key: 'Escape' }, 'onKeyup b'],
		['@keyup.left="a"', { key: 'ArrowLeft' }, 'onKeyup a'],
		['@keydown.ctrl.s="a"', { key: 's' }, 'onKeydown'],
		['@keydown.ctrl.exact.s="a"', { key: 's', ctrlKey: true }, 'onKeydown a'],
		['@keydown.ctrl.exact.s="a"', { key: 's', ctrlKey: true, altKey: true }, 'onKeydown'],
		['@click.right="a"', { button: 2 }, 'onContextmenu a'],
		['on:my-event="a"', {}, 'onMyEvent a'],
		['@[name].once="a"', {}, 'onMyEventOnce a']
	]) {
		assert.equal(dispatchEvent(attributes, fields), expected, attributes);
	}
});

test('renders components and slots', () => {
	const renderCard = createRenderFunction('<h1><slot name="head" :n="1">none</slot></h1><slot :n="2" />');
	const Card = (props, $slots) => renderCard({ $slots });
	const Flag = (props) => String(props.on);
	assertRenders({ Card, Ui: { Card }, MyFlag: Flag, flags: [Flag], n: 0, names: ['head', 'default'] }, [
		['<Ui.Card/><My-Flag on/><F each="F in flags" on="x"/>', '<h1>none</h1>truex'],
		['<Card>a <template #head="{ n }">{{ n }}</template>{{ n }}</Card>', '<h1>1</h1>a 0'],
		['<Card v-slot="{ n } = {}">{{ n }}</Card>', '<h1>none</h1>2'],
		['<Card><b #head>a</b> <template #default>b</template></Card>', '<h1><b>a</b></h1>b'],
		['<Card><template if="n" #head>a</template><template else #default>b</template></Card>', '<h1>none</h1>b'],
		[
			'<Card><template each="name in names" #[name]="it">{{ name }}{{ it.n }}</template></Card>',
			'<h1>head1</h1>default2'
		],
		['<b v-slot:head>fallback</b>', '<b>fallback</b>']
	]);
	assert.throws(() => createRenderFunction('<Missing/>')(), /Missing is not defined/);
});

test('runs user transforms first, and their exit callbacks last and in reverse order', () => {
	const log = [];
	const createLoggingTransform = (label) => (node) => {
		const logStep = (step) => log.push(`${step}${label} ${node.tag ?? node.type}${node.ifCondition ?? ''}`);
		logStep('+');
		return () => logStep('-');
	};
	compile('<p if="!0">a</p>', withTransforms(createLoggingTransform(1), createLoggingTransform(2)));
	const expected = '+1 Root,+2 Root,+1 p,+2 p,+1 Text,+2 Text,-2 Text,-1 Text,-2 p!0,-1 p!0,-2 Root,-1 Root';
	assert.equal(log.join(), expected);
});

test('compiles the changes of node transforms', () => {
	const options = withTransforms((node, context) => {
		if (node.type === 'Root') node.helpers.add('toUpper');
		if (node.type === 'Text') node.content = node.content.replace('name', 'toUpper(name)');
		if (node.tag === 'hr') context.removeNode();
		if (node.tag === 'br') context.replaceNode({ type: 'Text', content: '{{ kept }}', isExpression: false });
		if (node.tag !== 'b') return;
		node.directives.push({ type: 'Directive', name: 'each', value: 'n in 2' });
		return () => Object.assign(node, { tag: 'strong', props: [{ name: 'id', value: 'x' }], isCustom: true });
	});
	const template = '<hr><hr><br><b>{{ name }}{{ n }}</b>';
	const render = createRenderFunction(template, options, {
		...createRecordingRuntime(),
		toUpper: (text) => text.toUpperCase()
	});
	assert.equal(toMarkup(render({ name: 'a' })), '{{ kept }}<strong id="x">A1</strong><strong id="x">A2</strong>');
	assert.equal(compile(template, options).ast.children[1].isCustom, true);

	const invalidConditionOptions = withTransforms((node) => node.tag === 'b' && (node.ifCondition = 'a +'));
	assert.throws(() => compile(template, invalidConditionOptions), { code: 'js_parse_error', position: [12, 12] });
	const invalidChildOptions = withTransforms((node) => node.type === 'Root' && (() => node.children.push('text')));
	assert.throws(() => compile(template, invalidChildOptions), { name: 'TypeError', message: /an Element or a Text/ });
});

test('maps tags and expressions to their source positions', () => {
	for (const options of [{}, { optimize: true }, withTransforms(() => {})]) {
		const { code, map } = compile('<p>\n🙂<b :id="x &lt; 1">{{ one + two }}</b></p>', {
			filename: 'a/T.html',
			...options
		});
		const getOriginalPosition = (text) =>
			originalPositionFor(new TraceMap(map), { line: 1, column: code.indexOf(text) });
		assert.deepEqual(getOriginalPosition('_ctx.two'), { source: 'T.html', line: 2, column: 29, name: null });
		assert.deepEqual([getOriginalPosition("'b'").column, getOriginalPosition('_ctx.x').column], [2, 10]);
	}
});

test('reports the code and position of each syntax error', () => {
	for (const [markedSource, code] of [
		['<div>^<p></div>', 'element_unclosed'],
		['a\n^<div>', 'element_unclosed'],
		['<p>^</b></p>', 'element_invalid_closing_tag'],
		['<br>^</br>', 'void_element_invalid_content'],
		['^<p a', 'tag_unclosed'],
		['^</ p>', 'tag_invalid'],
		['<p a=^"b></p>', 'attribute_unclosed'],
		['<p a=^></p>', 'expected_attribute_value'],
		['<p ^{{ a }}></p>', 'attribute_invalid_name'],
		['<p a ^:a="b"/>', 'attribute_duplicate'],
		['^<!-- a', 'comment_unclosed'],
		['<p>^{{ a </p>', 'interpolation_unclosed'],
		['{{^ }}', 'interpolation_empty'],
		['{{ a ^b }}', 'js_parse_error'],
		['<p :a="b +^"/>', 'js_parse_error'],
		['<p :a="b^), (c"/>', 'js_parse_error'],
		['<p @a="^}, () => {"/>', 'js_parse_error'],
		['<A #a="^b) => (c"/>', 'js_parse_error'],
		['{{ ^await a }}', 'await_invalid'],
		['<p if="a"/>b<p ^else/>', 'else_misplaced'],
		['<p if="a" ^else/>', 'directive_conflict'],
		['<p if="a"/><p ^else="b"/>', 'directive_unexpected_value'],
		['<p ^v-if/>', 'directive_missing_value'],
		['<p ^v-if:a="b"/>', 'directive_invalid_argument'],
		['<p ^@click.prevnt="a"/>', 'directive_invalid_modifier'],
		['<p ^v-on="a"/>', 'directive_missing_event'],
		['<p ^each="items"/>', 'each_invalid'],
		['<p each="a in b" :model="^a"/>', 'model_invalid'],
		['<template if="a" ^id="b"/>', 'template_invalid_attribute'],
		['<A>a<p ^#default/></A>', 'slot_duplicate'],
		['<A><p><b ^#a/></p></A>', 'slot_misplaced'],
		['^<A:b/>', 'component_invalid_name']
	]) {
		const offset = markedSource.indexOf('^');
		const expected = {
			name: 'CompileError',
			code,
			position: [offset, offset],
			filename: 'T.html',
			message: /^[^\n]+$/
		};
		assert.throws(() => compile(markedSource.replace('^', ''), { filename: 'T.html' }), expected, markedSource);
	}
	assert.throws(() => compile(), { name: 'TypeError', message: /must be a string/ });
	assert.throws(() => compile('', withTransforms(1)), { name: 'TypeError', message: /must be a function/ });
});

test('names the invalid token and the fix in an error message', () => {
	for (const [template, message] of [
		['<a href="b></a>', /attribute `href` is not closed\. Add the closing `"`$/],
		['<p v-if:a="b"/>', /^`a` is not a valid argument of the `if` directive/],
		['<p :model:a="b"/>', /^`a` is not a valid argument of the `model` directive/],
		['<p each="items"/>', /^`items` is not a valid value of the `each` directive\. Write `item in items`/],
		['<p :model="a + b"/>', /^`model` cannot assign to `a \+ b`\. Bind a property/],
		['{{ a', /^`{{` interpolation is not closed\. Add `}}`/]
	]) {
		assert.throws(() => compile(template), { message }, template);
	}
});

test('compiles 2,000 nesting levels, and rejects 100,000', () => {
	for (const generateNested of [
		(n) => '<p>'.repeat(n) + '</p>'.repeat(n),
		(n) => '<A if="a" each="b in c" #="d">'.repeat(n) + '</A>'.repeat(n),
		(n) => '<p if="a"/>' + '<p else-if="a"/>'.repeat(n),
		(n) => `{{ ${'['.repeat(n)}${']'.repeat(n)} }}`,
		(n) => `<p @a="${'{'.repeat(n)}${'}'.repeat(n)}"/>`,
		(n) => `<p each="${'['.repeat(n)}${']'.repeat(n)} in a"/>`
	]) {
		for (const options of [{ optimize: true }, withTransforms(() => {})]) {
			assert.equal(compile(generateNested(2000), options).ast.type, 'Root');
			assert.throws(
				() => compile(generateNested(100_000), options),
				(error) => error.code === 'nesting_too_deep' && error.start.line === 1
			);
		}
	}
});

test('does not count siblings toward the depth limit', () => {
	const siblingCount = 20_000;
	assert.equal(createRenderFunction('{{ a }}'.repeat(siblingCount))({ a: 1 }), '1'.repeat(siblingCount));
	assert.equal(
		createRenderFunction('<p if="a"/><b>c</b>'.repeat(siblingCount), { optimize: true })().length,
		2 * siblingCount
	);
});
