// Compares the results of two compilers. `svelte-rs verify`, `npm run upstream` and the tests share it.
//
// JavaScript must be the same syntax tree, CSS the same bytes, and diagnostics the same codes and locations.
'use strict';

const acorn = require('acorn');
const { isSvelte4 } = require('./versions.js');

/** @import { CompileOptions, CompileResult, Warning } from 'svelte/compiler' */
/** @import { Settled } from '../index.js' */
/** @typedef {Record<string, any>} Node */
/** @typedef {(expected: Node, actual: Node) => void} PairVisitor */
/** @typedef {{ expected: Node, actual: Node }} NodePair */
/** @typedef {{ kind: string, expected: string, actual: string }} Difference */

/** Fields that describe the formatting of a node, not its semantics. */
const FORMATTING_FIELDS = new Set(['start', 'end', 'loc', 'raw', 'shorthand']);
const INLINE_MAP = /\/\*# sourceMappingURL=data:.*?\*\//g;
const EXCERPT_LENGTH = 160;
/** The names of the errors that report invalid input. The last two are Svelte 4's. */
const DIAGNOSTIC_NAMES = new Set(['CompileError', 'ParseError', 'ValidationError']);

/**
 * @param {() => CompileResult} compile
 * @returns {Settled}
 */
function captureResult(compile) {
	try {
		return { result: compile() };
	} catch (error) {
		return { error: /** @type {Error} */ (error) };
	}
}

/**
 * @param {string} code
 * @returns {Node | SyntaxError}
 */
function parseOutput(code) {
	try {
		return acorn.parse(code, { ecmaVersion: 'latest', sourceType: 'module', locations: true });
	} catch (error) {
		return /** @type {SyntaxError} */ (error);
	}
}

/**
 * Returns the value of `node[field]` in a form that is equal for equivalent syntax.
 * @param {Node} node
 * @param {string} field
 */
function normalizeField(node, field) {
	const value = node[field];
	if (Array.isArray(value)) return value.filter((item) => item?.type !== 'EmptyStatement');
	if (field === 'key' && !node.computed && value.type !== 'PrivateIdentifier') return String(value.name ?? value.value);
	if (field === 'value' && node.type === 'TemplateElement') return value.cooked?.replace(INLINE_MAP, '');
	if (field === 'quasi') return { ...value, text: value.quasis.map((/** @type {Node} */ part) => part.value.raw) };
	return typeof value === 'string' ? value.replace(INLINE_MAP, '') : value;
}

/**
 * Finds the first and innermost pair of nodes that differ.
 * @param {Node} expectedRoot
 * @param {Node} actualRoot
 * @param {PairVisitor} [visit] called with each pair of nodes that correspond
 * @returns {NodePair | undefined}
 */
function findDifferingNodes(expectedRoot, actualRoot, visit) {
	/** @type {{ expected: any, actual: any, parents: NodePair }[]} */
	const stack = [
		{ expected: expectedRoot, actual: actualRoot, parents: { expected: expectedRoot, actual: actualRoot } }
	];
	for (let entry = stack.pop(); entry; entry = stack.pop()) {
		const { expected, actual, parents } = entry;
		const nodes = {
			expected: expected?.type ? expected : parents.expected,
			actual: actual?.type ? actual : parents.actual
		};
		if (Object(expected) !== expected || Object(actual) !== actual) {
			if (expected !== actual) return nodes;
			continue;
		}
		if (expected.type !== actual.type) return nodes;
		if (expected.type) visit?.(expected, actual);
		for (const field of Object.keys({ ...expected, ...actual }).toReversed()) {
			if (FORMATTING_FIELDS.has(field)) continue;
			stack.push({ expected: normalizeField(expected, field), actual: normalizeField(actual, field), parents: nodes });
		}
	}
	return undefined;
}

/**
 * Truncates `expected` and `actual` to an excerpt that is centred on their first difference.
 * @param {string} kind
 * @param {string} expected
 * @param {string} actual
 * @returns {Difference}
 */
function createDifference(kind, expected, actual) {
	let commonLength = 0;
	while (commonLength < expected.length && expected[commonLength] === actual[commonLength]) commonLength++;
	const start = Math.max(0, commonLength - EXCERPT_LENGTH / 2);
	return {
		kind,
		expected: expected.slice(start, start + EXCERPT_LENGTH),
		actual: actual.slice(start, start + EXCERPT_LENGTH)
	};
}

/** @type {(kind: string, expected: string, actual: string) => Difference | undefined} */
const compareTexts = (kind, expected, actual) =>
	expected === actual ? undefined : createDifference(kind, expected, actual);

/** @type {(code: string, node: Node) => string} */
const getNodeText = (code, { start, end }) => code.slice(start, end).replace(/\s+/g, ' ');

/** @param {Partial<Warning>} diagnostic */
function formatDiagnostic({ code, filename = '', start, end }) {
	// The location of a syntax error depends on the JavaScript parser.
	if (code === 'js_parse_error' || code === 'parse-error') return code;
	const range = [start, end]
		.map((position) => position && `${position.line}:${position.column}(${position.character})`)
		.join('-');
	return `${code} ${filename}:${range}`;
}

/** @param {CompileResult} result */
function formatWarnings({ warnings }) {
	// A warning about an option has no location, and is reported only once in a process.
	return warnings
		.filter(({ code, start }) => start || !code.startsWith('options_'))
		.map(formatDiagnostic)
		.join(', ');
}

/** @param {Error | undefined} error */
const isCrash = (error) => error !== undefined && !DIAGNOSTIC_NAMES.has(error.name);

/** @param {Settled} entry */
function summarizeError({ error }) {
	if (!error) return 'no error';
	return isCrash(error) ? `a crash: ${error.message}` : formatDiagnostic(error);
}

/** @param {CompileResult} result */
function formatCss({ css }) {
	if (typeof css?.code !== 'string') return 'no CSS';
	return css.code.replace(INLINE_MAP, '') + ('hasGlobal' in css ? ` (hasGlobal: ${css.hasGlobal})` : '');
}

/**
 * Formats the `vars` of Svelte 4, which svelte-hmr reads.
 * @param {CompileResult & { vars?: Record<string, unknown>[] }} result
 */
function formatVariables({ vars = [] }) {
	const descriptions = vars.map(({ name, export_name: exported, ...flags }) => {
		const enabledFlags = Object.keys(flags).filter((flag) => flags[flag]);
		return `${name}${exported ? ` as ${exported}` : ''} (${enabledFlags.sort().join(' ')})`;
	});
	return descriptions.join(', ');
}

/**
 * Finds the first difference between the `official` and the `native` result.
 * If the official compiler crashes or emits invalid JavaScript, the native one only has to do neither.
 * @param {Settled} official
 * @param {Settled} native
 * @param {PairVisitor} [visit] called with each pair of output nodes that correspond
 * @returns {Difference | undefined}
 */
function compareResults(official, native, visit) {
	const expectedCode = official.result?.js?.code ?? '';
	const actualCode = native.result?.js?.code ?? '';
	const expectedTree = parseOutput(expectedCode);
	const actualTree = parseOutput(actualCode);
	if (actualTree instanceof Error) {
		return { kind: 'invalid JavaScript', expected: summarizeError(official), actual: actualTree.message };
	}
	if (isCrash(native.error))
		return { kind: 'crash', expected: summarizeError(official), actual: summarizeError(native) };
	if (expectedTree instanceof Error || isCrash(official.error)) return undefined;
	if (official.error || native.error) return compareTexts('error', summarizeError(official), summarizeError(native));

	const nodes = findDifferingNodes(expectedTree, actualTree, visit);
	if (nodes) {
		const expected = getNodeText(expectedCode, nodes.expected);
		const actual = getNodeText(actualCode, nodes.actual);
		return createDifference(`JavaScript (${nodes.expected.type})`, expected, actual);
	}
	return (
		compareTexts('CSS', formatCss(official.result), formatCss(native.result)) ??
		compareTexts('warnings', formatWarnings(official.result), formatWarnings(native.result)) ??
		compareTexts('vars', formatVariables(official.result), formatVariables(native.result)) ??
		compareTexts('runes mode', String(official.result.metadata?.runes), String(native.result.metadata?.runes))
	);
}

/** @param {Difference} difference */
function formatDifference({ kind, expected, actual }) {
	return `${kind}\n  official:  ${expected}\n  svelte-rs: ${actual}`;
}

/** The option sets with which bundlers compile a file. */
const MODES = /** @type {const} */ ({
	client: { generate: 'client' },
	'client-dev': { generate: 'client', dev: true, hmr: true },
	server: { generate: 'server' },
	'server-dev': { generate: 'server', dev: true }
});

/** `MODES` for Svelte 4. */
const SVELTE4_MODES = /** @type {const} */ ({
	dom: { generate: 'dom' },
	'dom-dev': { generate: 'dom', dev: true, hydratable: true },
	ssr: { generate: 'ssr' },
	'ssr-dev': { generate: 'ssr', dev: true, hydratable: true }
});

/** @param {string} version of Svelte */
const getModes = (version) =>
	/** @type {Record<string, CompileOptions>} */ (isSvelte4(version) ? SVELTE4_MODES : MODES);

module.exports = { MODES, compareResults, formatDifference, getModes, captureResult };
