// `svelte-rs/register`: substitutes this package for the `svelte/compiler` of every copy of Svelte that Node loads.
//
// The hook replaces the two entry files and does not change resolution, so it also covers imports by absolute path.
'use strict';

const fs = require('node:fs');
const { registerHooks } = require('node:module');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const { findSvelte, readSvelte } = require('./installed.js');
const { reportFallback } = require('./notice.js');
const { getReplacement } = require('./replacement.js');

/** @import { InstalledSvelte } from './installed.js' */

/** The entry files of the compiler in Svelte 4 and 5, relative to the package. */
const ENTRY_SUFFIX = /[/\\](?:(?:src[/\\])?compiler[/\\]index\.js|compiler\.cjs)$/;
/** A CommonJS module that loads its own file with the loader of that extension. */
const DENO_DEFAULT_LOADER = {
	format: 'commonjs',
	source: "require('node:module')._extensions[require('node:path').extname(__filename)](module, __filename);",
	shortCircuit: true
};
const REPLACEMENT_FILE = require.resolve('./replacement.js');

/**
 * @param {string} filename
 * @returns {InstalledSvelte | undefined} the copy of Svelte whose `svelte/compiler` is `filename`
 */
function findSvelteByEntry(filename) {
	const suffix = ENTRY_SUFFIX.exec(filename);
	if (!suffix) return undefined;
	const directory = filename.slice(0, suffix.index);
	const manifest = path.join(directory, 'package.json');
	if (!fs.existsSync(manifest) || JSON.parse(fs.readFileSync(manifest, 'utf8')).name !== 'svelte') return undefined;
	return readSvelte(directory);
}

/**
 * Generates a module that re-exports the replacement for `svelte` under static names.
 * @param {InstalledSvelte} svelte
 * @param {'commonjs' | 'module'} format
 */
function generateEntry({ directory }, format) {
	const names = Object.keys(getReplacement(directory));
	const call = `getReplacement(${JSON.stringify(directory)})`;
	if (format === 'module') {
		const specifier = JSON.stringify(pathToFileURL(REPLACEMENT_FILE).href);
		return `import { getReplacement } from ${specifier};\nexport const { ${names.join(', ')} } = ${call};`;
	}
	const assignments = names.map((name) => `exports.${name} = compiler.${name};`);
	return [`const compiler = require(${JSON.stringify(REPLACEMENT_FILE)}).${call};`, ...assignments].join('\n');
}

function reportLateRegistration() {
	reportFallback(
		'svelte-rs/register was loaded after svelte/compiler',
		'Start the tool with `svelte-rs exec COMMAND`, or run `svelte-rs init`.'
	);
}

/** @param {string} filename an entry file */
const getFormat = (filename) => (filename.endsWith(path.join('src', 'compiler', 'index.js')) ? 'module' : 'commonjs');

/** Bun has a plugin API, and does not call the hooks of `registerHooks`. A plugin must return an ES module. */
function registerBunPlugin() {
	/** @param {{ path: string }} file */
	function loadEntry({ path: filename }) {
		const svelte = findSvelteByEntry(filename);
		return { loader: 'js', contents: svelte ? generateEntry(svelte, 'module') : fs.readFileSync(filename, 'utf8') };
	}
	const filter = new RegExp(String.raw`[/\\]svelte${ENTRY_SUFFIX.source}`);
	/** @type {any} */ (globalThis).Bun.plugin({
		name: 'svelte-rs',
		setup: (/** @type {any} */ builder) => builder.onLoad({ filter }, loadEntry)
	});
}

/**
 * When a hook is registered, Deno's `require` evaluates the result of `loadNext` as JavaScript, whatever the extension.
 * @param {string} url
 * @param {import('node:module').LoadHookContext} context
 */
function needsDenoDefaultLoader(url, context) {
	return Boolean(process.versions.deno) && /\.(node|json)$/.test(url) && context.conditions.includes('require');
}

function registerLoadHook() {
	registerHooks({
		load(url, context, loadNext) {
			if (needsDenoDefaultLoader(url, context)) return DENO_DEFAULT_LOADER;
			const filename = url.startsWith('file:') && ENTRY_SUFFIX.test(url) ? fileURLToPath(url) : undefined;
			const svelte = filename && findSvelteByEntry(filename);
			if (!svelte) return loadNext(url, context);
			const format = getFormat(filename);
			return { format, source: generateEntry(svelte, format), shortCircuit: true };
		}
	});
}

if (process.versions.bun) registerBunPlugin();
else registerLoadHook();

for (const [filename, cachedModule] of Object.entries(require.cache)) {
	if (!findSvelteByEntry(filename) || cachedModule?.exports.engine) continue;
	reportLateRegistration();
	delete require.cache[filename];
}

// Node has no API that lists the loaded ES modules. If this one is loaded, the import returns the official exports.
const moduleEntry = findSvelte(process.cwd())?.moduleEntry;
if (moduleEntry && findSvelteByEntry(moduleEntry)) {
	import(pathToFileURL(moduleEntry).href).then(({ engine }) => {
		if (!engine) reportLateRegistration();
	});
}
