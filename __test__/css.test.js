// Style sheets on which a backtracking matcher takes exponential time, so the expected results are written out.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { compile } = require('svelte-rs');

function findUnusedSelectors(markup, sheet) {
	const source = `${markup}<style>${sheet}</style>`;
	const { warnings } = compile(source, { filename: 'App.svelte' });
	return warnings.filter(({ code }) => code === 'css_unused_selector').map(({ position }) => source.slice(...position));
}

const generateNestedDivs = (depth) => '<div>'.repeat(depth) + '</div>'.repeat(depth);

test('matches a long chain of descendant combinators only if there are enough ancestors', () => {
	const [matching, tooLong] = [80, 81].map((length) => 'div '.repeat(length).trim());
	assert.deepEqual(findUnusedSelectors(generateNestedDivs(80), `${matching}, ${tooLong} { top: 0 }`), [tooLong]);
});

test('matches nested rules that each reference their parent several times', () => {
	const sheet = `div { ${'&&, &:hover { '.repeat(60)} &.absent, & { top: 0 } ${'}'.repeat(61)}`;
	assert.deepEqual(findUnusedSelectors('<div></div>', sheet), ['&.absent']);
});

test('matches deeply nested :has() under :root', () => {
	const [present, absent] = ['div', 'p'].map((name) => `:root${':has(div'.repeat(60)}:has(${name}${')'.repeat(61)}`);
	assert.deepEqual(findUnusedSelectors(generateNestedDivs(70), `${present}, ${absent} { top: 0 }`), [absent]);
});

test('treats a class concatenated from too many conditionals as unknown', () => {
	const generateElement = (count) => `<p class="${"{flag ? 'a' : 'b'}".repeat(count)}"></p>`;
	assert.deepEqual(findUnusedSelectors(generateElement(3), '.aba, .c { top: 0 }'), ['.c']);
	assert.deepEqual(findUnusedSelectors(generateElement(60), '.aba, .c { top: 0 }'), []);
});
