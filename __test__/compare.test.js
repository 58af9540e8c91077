// The comparison on which every differential test depends.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { compareResults } = require('../lib/compare.js');

const createResult = (code, fields) => ({
	result: { js: { code }, css: null, warnings: [], metadata: { runes: true }, ...fields }
});
const createPosition = (character) => ({ line: 1, column: character, character });
const createDiagnostic = (code, start, message = '') => ({
	name: 'CompileError',
	code,
	message,
	start: createPosition(start),
	end: createPosition(9)
});
const getDifferenceKind = (expected, actual) => compareResults(expected, actual)?.kind;

test('ignores whitespace, quotes, comments and shorthand', () => {
	const left = "f({ a: a, 'b': 0x10 }, 'x');;";
	const right = '/* c */ f(({ a, b: 16 }), "x")';
	assert.equal(getDifferenceKind(createResult(left), createResult(right)), undefined);
});

test('reports every semantic difference', () => {
	const pairs = [
		['a + b * c', '(a + b) * c'],
		['f(a)', 'f(a, b)'],
		['a; b', 'a'],
		['[a, , b]', '[a, b]'],
		['x = /a/g', 'x = /a/i'],
		['x = 1n', 'x = 2n'],
		['x = 1', 'x = "1"'],
		['x = `a`', 'x = `b`'],
		['t`\\x61`', 't`a`'],
		['({ [a]: 1 })', '({ a: 1 })'],
		['a?.b.c', '(a?.b).c'],
		['let a', 'let a = null']
	];
	for (const [left, right] of pairs) {
		assert.match(getDifferenceKind(createResult(left), createResult(right)), /^JavaScript/, left);
		assert.match(getDifferenceKind(createResult(right), createResult(left)), /^JavaScript/, right);
	}
});

test('reports the first nodes that differ', () => {
	assert.deepEqual(compareResults(createResult('f(a, 1); g(2)'), createResult('f(a, 3); g(4)')), {
		kind: 'JavaScript (Literal)',
		expected: '1',
		actual: '3'
	});
});

test('compares CSS, runes mode and diagnostic locations, but not messages', () => {
	const createCssResult = (code, hasGlobal) => createResult('', { css: { code, hasGlobal } });
	const createWarningResult = (...warnings) => createResult('', { warnings });
	assert.equal(getDifferenceKind(createCssResult('a{}', false), createCssResult('a {}', false)), 'CSS');
	assert.equal(getDifferenceKind(createCssResult('a{}', false), createCssResult('a{}', true)), 'CSS');
	assert.equal(getDifferenceKind(createResult(''), createResult('', { metadata: { runes: false } })), 'runes mode');
	assert.equal(
		getDifferenceKind(createWarningResult(createDiagnostic('a', 1)), createWarningResult(createDiagnostic('a', 2))),
		'warnings'
	);
	assert.equal(
		getDifferenceKind(
			createWarningResult(createDiagnostic('a', 1, 'one')),
			createWarningResult(createDiagnostic('a', 1, 'other'))
		),
		undefined
	);
	assert.equal(getDifferenceKind({ error: createDiagnostic('a', 1) }, { error: createDiagnostic('b', 1) }), 'error');
	assert.equal(getDifferenceKind({ error: createDiagnostic('a', 1) }, createResult('')), 'error');
});

test('compares the errors, empty CSS and vars of Svelte 4', () => {
	const createErrorResult = (name, start) => ({ error: { ...createDiagnostic('a', start), name } });
	for (const name of ['ParseError', 'ValidationError']) {
		assert.equal(getDifferenceKind(createErrorResult(name, 1), createErrorResult(name, 1)), undefined);
		assert.equal(getDifferenceKind(createErrorResult(name, 1), createErrorResult(name, 2)), 'error');
	}
	const createCssResult = (code) => createResult('', { css: { code } });
	assert.equal(getDifferenceKind(createCssResult(null), createCssResult(null)), undefined);
	assert.equal(getDifferenceKind(createCssResult(null), createCssResult('')), 'CSS');
	const createVarsResult = (fields) =>
		createResult('', { vars: [{ name: 'a', export_name: null, mutated: false, ...fields }] });
	assert.equal(getDifferenceKind(createVarsResult(), createVarsResult()), undefined);
	for (const fields of [{ mutated: true }, { export_name: 'b' }])
		assert.equal(getDifferenceKind(createVarsResult(), createVarsResult(fields)), 'vars');
});

test('requires valid native output where the official compiler fails', () => {
	const crash = { error: new TypeError('broken') };
	assert.equal(getDifferenceKind(crash, createResult('a')), undefined);
	assert.equal(getDifferenceKind(createResult('let let'), { error: createDiagnostic('a', 1) }), undefined);
	assert.equal(getDifferenceKind(crash, crash), 'crash');
	assert.equal(getDifferenceKind(createResult('let let'), createResult('let let')), 'invalid JavaScript');
});
