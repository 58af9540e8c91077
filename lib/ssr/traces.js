// Maps stack traces to the original sources. Node's source map support does not cover `vm` scripts.
'use strict';

const { SourceMap } = require('node:module');
const path = require('node:path');

/** @typedef {{ file: string, createMap: () => object, map?: SourceMap }} RegisteredScript */

/** @type {Map<string, RegisteredScript>} */
const scriptsByName = new Map();
/** @type {typeof Error.prepareStackTrace | undefined} */
let installedHook;

/** @type {(script: RegisteredScript, line: number, column: number) => string} */
function getOriginalLocation(script, line, column) {
	script.map ??= new SourceMap(/** @type {any} */ (script.createMap()));
	const mapping = script.map.findEntry(line - 1, column - 1);
	if (!('originalLine' in mapping) || !mapping.originalSource) return script.file;
	const file = path.resolve(path.dirname(script.file), mapping.originalSource);
	return `${file}:${mapping.originalLine + 1}:${mapping.originalColumn + 1}`;
}

/** @type {(stack: string, callSite: NodeJS.CallSite) => string} */
function remapCallSite(stack, callSite) {
	const scriptName = callSite.getFileName();
	const line = callSite.getLineNumber();
	const column = callSite.getColumnNumber();
	const script = scriptName && scriptsByName.get(scriptName);
	if (!script || !line || !column) return stack;
	return stack.replace(`${scriptName}:${line}:${column}`, () => getOriginalLocation(script, line, column));
}

/** The previous hook still formats the trace. Only the locations in registered scripts change. */
function installHook() {
	const previousHook = Error.prepareStackTrace;
	installedHook = (error, callSites) => {
		const stack = previousHook
			? previousHook(error, callSites)
			: [Error.prototype.toString.call(error), ...callSites].join('\n    at ');
		return typeof stack === 'string' ? callSites.reduce(remapCallSite, stack) : stack;
	};
	Error.prepareStackTrace = installedHook;
}

/** @type {(scriptName: string, file: string, createMap: () => object) => void} */
function registerScript(scriptName, file, createMap) {
	if (!installedHook || Error.prepareStackTrace !== installedHook) installHook();
	scriptsByName.set(scriptName, { file, createMap });
}

/** @param {string} suffix of the script names of one runner */
function unregisterScripts(suffix) {
	for (const scriptName of scriptsByName.keys()) if (scriptName.endsWith(suffix)) scriptsByName.delete(scriptName);
}

/**
 * V8 formats `error.stack` on its first read, by which time its scripts may have been edited or unregistered.
 * @param {any} error
 * @returns {never}
 */
function rethrowWithStack(error) {
	void error?.stack;
	throw error;
}

module.exports = { registerScript, rethrowWithStack, unregisterScripts };
