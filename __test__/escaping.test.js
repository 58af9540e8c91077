// User text must stay inside a string, template or comment of the generated code.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const acorn = require('acorn');
const svelte5 = require('svelte-rs');
const svelte4 = require('svelte-rs/v4');
const { MODES, getModes } = require('../lib/compare.js');

/** If unescaped, each ends a string, template or comment, and turns `leak` into an identifier. */
const TEXTS = [
	'`;leak;`',
	'${leak}',
	'\\${leak}',
	'\\`;leak;`',
	"';leak;'",
	'";leak;"',
	'*/leak/*',
	'\nleak',
	'\u2028leak',
	'leak\\',
	'</script>leak'
];

const encodeEntities = (text) => text.replace(/[{"<]/g, (character) => `&#${character.charCodeAt(0)};`);
const quoteCssString = (text) => `"${text.replace(/["\n]|\\$/g, '\\$&')}"`;

/** Compiles `text` in each context. */
const CONTEXTS = {
	markup: (text, mode, { compile }) => compile(`<p>${encodeEntities(text)}</p><p>{a}${encodeEntities(text)}</p>`, mode),
	attributes: (text, mode, { compile }) =>
		compile(
			`<p title="${encodeEntities(text)}" class="{a}${encodeEntities(text)}" style:top="${encodeEntities(text)}"></p>`,
			mode
		),
	props: (text, mode, { compile }) => compile(`<A a="${encodeEntities(text)}" b="{a}${encodeEntities(text)}" />`, mode),
	comments: (text, mode, { compile }) => compile(`<p><!--${text}--></p>`, { ...mode, preserveComments: true }),
	constants: (text, mode, { compile }) =>
		compile(`<p title="a{${JSON.stringify(text)}}">{a}{${JSON.stringify(text)}}</p>`, mode),
	CSS: (text, mode, { compile }) =>
		compile(`<p></p><style>p { content: ${quoteCssString(text)} }</style>`, { ...mode, css: 'injected' }),
	'the filename of a component': (text, mode, { compile }) =>
		compile('<p>{a}</p>', { ...mode, filename: `a${text}.svelte` }),
	'the filename of a module': (text, mode, { compileModule }) =>
		compileModule?.('let a = $state(1);', { ...mode, filename: `a${text}.svelte.js` })
};

const BACK_ENDS = [
	...Object.values(MODES).map((mode) => [svelte5, mode]),
	...Object.values(getModes('4.2.20')).map((mode) => [svelte4, mode])
];

for (const [context, compileText] of Object.entries(CONTEXTS)) {
	test(`escapes text in ${context}`, () => {
		for (const text of TEXTS) {
			for (const [compiler, mode] of BACK_ENDS) {
				const code = compileText(text, mode, compiler)?.js.code ?? '';
				const tokens = [];
				assert.doesNotThrow(
					() => acorn.parse(code, { ecmaVersion: 'latest', sourceType: 'module', onToken: tokens }),
					code
				);
				assert.ok(!tokens.some(({ type, value }) => type.label === 'name' && value === 'leak'), code);
			}
		}
	});
}
