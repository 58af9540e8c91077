// Compiles a file into a function that evaluates it as a module.
'use strict';

const path = require('node:path');
const vm = require('node:vm');
const { isModuleFile } = require('../async.js');
const { readInput, readText } = require('../input.js');
const { ssrTransform } = require('./transform.js');

/** @import { Compiler } from '../engine.js' */
/** @import { RunnerOptions } from './types.js' */
/** @typedef {RunnerOptions & { root: string, compiler: Compiler }} RunnerSettings */

/**
 * @typedef {object} ScriptRequest
 * @property {string} file
 * @property {string} scriptName the filename of the script in stack traces
 * @property {boolean} isReload whether the runner has compiled `file` before
 */

/**
 * The values of the `__vite_ssr_*__` identifiers in the output of `ssrTransform`.
 * @typedef {object} ModuleHelpers
 * @property {(specifier: string, metadata?: { importedNames?: string[] }) => Promise<object>} import
 * @property {(specifier: unknown) => Promise<object>} dynamic_import
 * @property {(name: string, get: () => unknown) => void} exportName
 * @property {(namespace: Record<string, unknown>) => void} exportAll
 * @property {object} import_meta
 */

/**
 * @typedef {object} Script
 * @property {(helpers: ModuleHelpers) => unknown} evaluate
 * @property {string} [css]
 * @property {string[]} [dependencies] the files that preprocessors read
 * @property {() => object} [createMap] called only when a stack trace needs the source map
 */

const HELPER_NAMES = /** @type {const} */ (['import', 'dynamic_import', 'exportName', 'exportAll', 'import_meta']);
const PARAMETER_NAMES = HELPER_NAMES.map((name) => `__vite_ssr_${name}__`);
const RUNES_MODULE_FILE = /\.svelte\.(\w+\.)*[jt]s$/;

/**
 * V8's compilation cache retains the source and bytecode of every revision of an edited file. It skips a function that
 * has a context extension, and an empty one adds no binding. Each access to a global then becomes a dynamic lookup of
 * about 100 ns, so the first revision of a file is compiled without it.
 */
const CACHE_BYPASS = { contextExtensions: [Object.freeze(Object.create(null))] };

/** @type {(file: string) => Script} */
function loadJson(file) {
	const json = readText(file);
	return {
		evaluate({ exportName }) {
			let value;
			try {
				value = JSON.parse(json);
			} catch (cause) {
				throw new SyntaxError(`${file} is not valid JSON: ${/** @type {Error} */ (cause).message}`, { cause });
			}
			const namedExports = typeof value === 'object' && !Array.isArray(value) ? value : {};
			for (const [name, exported] of Object.entries({ ...namedExports, default: value })) {
				exportName(name, () => exported);
			}
		}
	};
}

/**
 * @param {ScriptRequest} request
 * @param {RunnerSettings} settings
 * @param {'compile' | 'compileModule'} [entry] absent for plain JavaScript and TypeScript
 * @returns {Promise<Script>}
 */
async function loadCode({ file, scriptName, isReload }, { root, compiler, compilerOptions, preprocess }, entry) {
	const { source, sourcemap, dependencies } = await readInput(compiler, file, preprocess);
	const { js, css } = entry
		? compiler[entry](source, { rootDir: root, ...compilerOptions, generate: 'server', filename: file, sourcemap })
		: { js: { code: source, map: sourcemap }, css: null };
	const { code } = ssrTransform(js.code, { filename: file });
	const runModule = vm.compileFunction(`'use strict'; return (async () => {\n${code}})();`, PARAMETER_NAMES, {
		filename: scriptName,
		lineOffset: -1,
		...(isReload && CACHE_BYPASS)
	});
	return {
		evaluate: (helpers) => runModule(...HELPER_NAMES.map((name) => helpers[name])),
		css: css?.code,
		dependencies,
		createMap: () => ssrTransform(js.code, { filename: file, map: js.map }).map
	};
}

/**
 * @param {ScriptRequest} request
 * @param {RunnerSettings} settings
 * @returns {Promise<Script>}
 */
async function loadScript(request, settings) {
	const { file } = request;
	const { extensions = ['.svelte'] } = settings;
	if (extensions.some((extension) => file.endsWith(extension))) return loadCode(request, settings, 'compile');
	if (RUNES_MODULE_FILE.test(file)) return loadCode(request, settings, 'compileModule');
	if (isModuleFile(file)) return loadCode(request, settings);
	if (file.endsWith('.json')) return loadJson(file);
	if (file.endsWith('.css')) return { evaluate() {}, css: readText(file) };
	throw new Error(
		`Cannot load ${file}: unsupported file extension "${path.extname(file)}". ` +
			'The runner loads components, JavaScript, TypeScript, JSON and CSS. For a component, add it to `extensions`'
	);
}

module.exports = { loadScript };
