// Compares computed styles in Chromium with and without the style hook of `nativePreprocess`.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const path = require('node:path');
const { test } = require('node:test');
const { compile, nativePreprocess, parse, preprocess } = require('svelte-rs');
const { openPage } = require('../support/browser.js');
const { LIBRARIES, readLibrary } = require('../support/corpus.js');
const { Project } = require('../support/project.js');

const OLD_TARGETS = { chrome: 70, firefox: 68, safari: 12 };
const STYLE_OPTIONS = [true, { minify: true }, { targets: OLD_TARGETS }, { targets: OLD_TARGETS, minify: true }];
const SCOPE_CLASS = 'scoped';

const MODERN_MARKUP = `<div class="a"><p class="b"><span>a</span></p><p class="b c">b</p></div>
	<div class="d" id="e"><p class="c">c</p><p class="b">d</p></div><details open>e</details>`;

/** Returns the static elements, attributes and classes of all branches of `node`, as HTML. */
function printStaticMarkup(node) {
	if (!node || typeof node !== 'object') return '';
	const children = Object.values(node).map(printStaticMarkup).join('');
	if (node.type !== 'RegularElement' || ['script', 'style', 'iframe'].includes(node.name)) return children;
	const classes = [SCOPE_CLASS];
	let attributes = '';
	for (const { type, name, value } of node.attributes) {
		const text = Array.isArray(value) ? value.map((part) => part.raw ?? '').join('') : '';
		if (type === 'ClassDirective') classes.push(name);
		else if (name === 'class') classes.push(text);
		else if (type === 'Attribute' && /^(aria-|data-|(id|role|type|open|disabled)$)/.test(name))
			attributes += ` ${name}="${text}"`;
	}
	return `<${node.name} class="${classes.join(' ')}"${attributes}>${children}</${node.name}>`;
}

/** Runs in the page. Returns the computed values that differ from those of the first of `sheets`. */
function compareComputedStyles({ html, sheets }) {
	const { document, getComputedStyle } = globalThis;
	const computeStyles = (css) => {
		document.head.replaceChildren(Object.assign(document.createElement('style'), { textContent: css }));
		document.body.innerHTML = html;
		for (const animation of document.getAnimations()) animation.cancel();
		return [...document.querySelectorAll('html, body, body *')].flatMap((element, index) =>
			['', '::before', '::after'].flatMap((pseudoElement) => {
				const style = getComputedStyle(element, pseudoElement);
				if (pseudoElement && style.content === 'none') return [];
				const label = `${element.localName}[${index}]${pseudoElement}`;
				return Array.from(style, (property) => `${label} ${property}: ${style.getPropertyValue(property)}`);
			})
		);
	};
	const [expected, ...variants] = sheets.map(computeStyles);
	return variants.flatMap((actual) => [...new Set(actual).symmetricDifference(new Set(expected))]);
}

async function assertSameStyles(page, name, source) {
	const compileCss = (code) => compile(code, { cssHash: () => SCOPE_CLASS }).css.code;
	// Equal sheets are rendered once.
	const sheets = new Set([compileCss(source)]);
	for (const style of STYLE_OPTIONS)
		sheets.add(compileCss((await preprocess(source, nativePreprocess({ script: false, style }))).code));
	const html = printStaticMarkup(parse(source, { modern: true }).fragment);
	assert.deepEqual(await page.evaluate(compareComputedStyles, { html, sheets: [...sheets] }), [], name);
}

test('computes the same styles with and without the style hook', async (t) => {
	const { page } = await openPage(new Project(t), 'data:text/html,<!doctype html>');

	await t.test('detects a difference', async () => {
		const sheets = ['p { scale: 2 }', ''];
		const differences = await page.evaluate(compareComputedStyles, { html: '<p></p>', sheets });
		assert.deepEqual(differences, ['p[2] scale: none', 'p[2] scale: 2']);
	});

	await t.test('preserves modern CSS', async () => {
		const css = fs.readFileSync(path.join(__dirname, 'modern.css'), 'utf8');
		await assertSameStyles(page, 'modern.css', `${MODERN_MARKUP}<style>${css}</style>`);
	});

	await t.test('preserves the styles of the libraries', async () => {
		const components = LIBRARIES.flatMap(readLibrary).filter(
			({ name, source }) => name.endsWith('.svelte') && /^<style>/m.test(source)
		);
		assert.ok(components.length > 0);
		for (const { name, source } of components) await assertSameStyles(page, name, source);
	});
});
