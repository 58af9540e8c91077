// Inserts `svelteRs()` into the text of a Vite configuration, in the formatting of that file.
'use strict';

const { tsPlugin } = require('@sveltejs/acorn-typescript');
const acorn = require('acorn');
const { walk } = require('../../v4/walk.mjs');
const { applyEdits } = require('./text-edits.js');

/** @import { TextEdit } from './text-edits.js' */
/** @typedef {acorn.Node & Record<string, any>} Node */

const PLUGIN_MODULE = 'svelte-rs/vite';
const PLUGIN_NAME = 'svelteRs';
/** The export that creates the Svelte plugin, by module. */
const SVELTE_PLUGINS = new Map([
	['@sveltejs/vite-plugin-svelte', 'svelte'],
	['@sveltejs/kit/vite', 'sveltekit']
]);
/** Nodes whose value in an array is that of their operand. */
const TRANSPARENT_TYPES = new Set([
	'AwaitExpression',
	'SpreadElement',
	'TSAsExpression',
	'TSSatisfiesExpression',
	'ParenthesizedExpression'
]);
/** An optional comma and line comment, up to the end of the line. */
const LINE_REMAINDER = /^[ \t]*(?<comma>,)?[ \t]*(\/\/.*)?(?=\r?\n|$)/;

/** Its message completes the sentence "The file was not changed, because". */
class UnsafeEditError extends Error {}

/**
 * Parses `source`, and returns the parent of each node.
 * @param {string} source
 * @returns {Map<Node, Node>}
 */
function parseNodes(source) {
	let program;
	try {
		const options = /** @type {const} */ ({
			ecmaVersion: 'latest',
			sourceType: 'module',
			locations: true,
			preserveParens: true
		});
		program = acorn.Parser.extend(/** @type {any} */ (tsPlugin())).parse(source, options);
	} catch (cause) {
		throw new UnsafeEditError(`it could not be parsed: ${/** @type {Error} */ (cause).message}`);
	}
	const parents = new Map();
	walk(/** @type {any} */ (program), { enter: (node, parent) => void parents.set(node, parent) });
	return parents;
}

/**
 * Returns the array element that evaluates to the result of `call`.
 * @param {Node} call
 * @param {Map<Node, Node>} parents
 * @returns {Node | undefined}
 */
function findArrayElement(call, parents) {
	const parent = /** @type {Node} */ (parents.get(call));
	if (parent.type === 'ArrayExpression') return call;
	return TRANSPARENT_TYPES.has(parent.type) ? findArrayElement(parent, parents) : undefined;
}

/**
 * Inserts `code` after the array `element`: on a new line if the element starts its line.
 * @param {string} source
 * @param {Node} element
 * @param {string} code
 * @param {string} newline
 * @returns {TextEdit[]}
 */
function insertElement(source, { start, end }, code, newline) {
	const indentation = source.slice(source.lastIndexOf('\n', start) + 1, start);
	const remainder = LINE_REMAINDER.exec(source.slice(end));
	if (!remainder || indentation.trim() !== '') return [{ start: end, text: `, ${code}` }];
	const line = { start: end + remainder[0].length, text: newline + indentation + code };
	return remainder.groups?.comma ? [{ ...line, text: `${line.text},` }] : [{ start: end, text: ',' }, line];
}

/**
 * Inserts the import of the plugin after `declaration`, with the same quotes and semicolon.
 * @param {string} source
 * @param {Node} declaration
 * @param {string} newline
 * @returns {TextEdit}
 */
function insertImport(source, { end, source: specifier }, newline) {
	const quote = specifier.raw[0];
	const remainder = LINE_REMAINDER.exec(source.slice(end));
	const semicolon = source[end - 1] === ';' ? ';' : '';
	const text = `${newline}import ${PLUGIN_NAME} from ${quote}${PLUGIN_MODULE}${quote}${semicolon}`;
	return { start: end + (remainder?.[0].length ?? 0), text };
}

/**
 * Adds `svelteRs()` after each call of `svelte()` or `sveltekit()`.
 * @param {string} source
 * @returns {string | undefined} `source` if it has the plugin, and `undefined` if it does not import the Svelte plugin
 * @throws {UnsafeEditError}
 */
function addVitePlugin(source) {
	const parents = parseNodes(source);
	const nodes = [...parents.keys()];
	const imports = nodes.filter(({ type, importKind }) => type === 'ImportDeclaration' && importKind !== 'type');
	/** @param {string[]} names */
	const findCalls = (names) =>
		nodes.filter(({ type, callee }) => type === 'CallExpression' && names.includes(callee.name));

	const pluginImport = imports.find((declaration) => declaration.source.value === PLUGIN_MODULE);
	const importedName = pluginImport?.specifiers[0]?.local.name;
	if (importedName && findCalls([importedName]).length > 0) return source;

	const svelteImports = imports.filter((declaration) => SVELTE_PLUGINS.has(declaration.source.value));
	const svelteNames = svelteImports.flatMap(({ specifiers, source: { value } }) =>
		specifiers.flatMap((/** @type {Node} */ { imported, local }) =>
			imported?.name === SVELTE_PLUGINS.get(value) ? local.name : []
		)
	);
	const calls = findCalls(svelteNames);
	if (calls.length === 0) {
		if (!nodes.some(({ type, value }) => type === 'Literal' && SVELTE_PLUGINS.has(value))) return undefined;
		throw new UnsafeEditError('it does not call `svelte()` or `sveltekit()` through a named import');
	}
	if (!importedName && nodes.some(({ type, name }) => type === 'Identifier' && name === PLUGIN_NAME)) {
		throw new UnsafeEditError(`it already uses the name \`${PLUGIN_NAME}\``);
	}

	const newline = source.includes('\r\n') ? '\r\n' : '\n';
	const edits = importedName ? [] : [insertImport(source, svelteImports[0], newline)];
	for (const call of calls) {
		const element = findArrayElement(call, parents);
		if (!element) {
			throw new UnsafeEditError(
				`\`${call.callee.name}()\` in line ${call.loc?.start.line} is not an element of an array`
			);
		}
		edits.push(...insertElement(source, element, `${importedName ?? PLUGIN_NAME}()`, newline));
	}
	return applyEdits(source, edits);
}

module.exports = { UnsafeEditError, addVitePlugin };
