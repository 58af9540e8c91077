'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { createProjectCompiler } = require('../dispatch.js');
const { describeType } = require('../source.js');
const { isSvelte4 } = require('../versions.js');
const { ModuleGraph } = require('./graph.js');
const { Resolver } = require('./resolve.js');
const { loadScript } = require('./script.js');
const { registerScript, rethrowWithStack, unregisterScripts } = require('./traces.js');
const { Watcher } = require('./watcher.js');

/** @import { ModuleNode } from './graph.js' */
/** @import { Script } from './script.js' */
/** @import { Runner } from './types.js' */

let runnerCount = 0;

/** @param {string} file a path that may have been deleted */
const getRealPath = (file) => (fs.existsSync(file) ? fs.realpathSync(file) : file);

/**
 * Resolves the `path` argument of a method. As in Vite, `/src/App.svelte` is relative to `root`, unless that absolute
 * path exists.
 * @param {string} root
 * @param {string} inputPath
 */
function resolvePath(root, inputPath) {
	if (typeof inputPath !== 'string') {
		throw new TypeError(`The "path" argument must be a string, but it is ${describeType(inputPath)}`);
	}
	const pathInRoot = path.join(root, inputPath);
	if (!path.isAbsolute(inputPath)) return pathInRoot;
	return fs.existsSync(inputPath) || !fs.existsSync(pathInRoot) ? inputPath : pathInRoot;
}

/** @type {typeof import('./types.js').createRunner} */
function createRunner(options = {}) {
	const root = fs.realpathSync(options.root ?? '.');
	const compiler = createProjectCompiler(root);
	if (isSvelte4(compiler.VERSION)) {
		throw new Error(`The runner of svelte-rs/ssr needs Svelte 5, but ${root} has svelte ${compiler.VERSION}`);
	}
	const settings = { ...options, root, compiler };
	const scriptNameSuffix = `?runner=${++runnerCount}`;
	const dev = Boolean(options.compilerOptions?.dev);
	const resolver = new Resolver({ dev });
	const watcher = options.watch ? new Watcher(invalidateFile) : undefined;
	/** @type {Map<string, Promise<Script>>} An importer of an edited file is evaluated again, but not compiled again. */
	const scripts = new Map();
	/** @type {Map<string, string[]>} The files that preprocessors read for each file. */
	const preprocessorDependencies = new Map();
	/** @type {Set<string>} Each file that was ever in `scripts`. */
	const loadedFiles = new Set();
	let isClosed = false;

	const graph = new ModuleGraph({
		resolveImport: (specifier, importer) => resolver.resolveImport(specifier, path.dirname(importer), importer),
		getScript: (file) => scripts.getOrInsertComputed(file, prepareScript),
		onFailure: evictScripts,
		env: { SSR: true, DEV: dev, PROD: !dev, MODE: dev ? 'development' : 'production' }
	});

	/** @param {string} file */
	async function prepareScript(file) {
		// Watching starts before the read, so that no edit is missed.
		if (!isClosed) watcher?.watchFile(file);
		const scriptName = file + scriptNameSuffix;
		const isReload = loadedFiles.has(file);
		loadedFiles.add(file);
		const script = await loadScript({ file, scriptName, isReload }, settings);
		if (isClosed) return script;
		if (script.createMap) registerScript(scriptName, file, script.createMap);
		if (script.dependencies?.length) {
			const directory = path.dirname(file);
			const dependencies = script.dependencies.map((dependency) => getRealPath(path.resolve(directory, dependency)));
			preprocessorDependencies.set(file, dependencies);
			for (const dependency of dependencies) if (fs.existsSync(dependency)) watcher?.watchFile(dependency);
		}
		return script;
	}

	/** @param {string[]} files */
	function evictScripts(files) {
		for (const file of files) {
			scripts.delete(file);
			preprocessorDependencies.delete(file);
		}
		resolver.clearCache();
	}

	/** @param {string} changedFile */
	function invalidateFile(changedFile) {
		const staleFiles = [changedFile];
		for (const [file, dependencies] of preprocessorDependencies) {
			if (dependencies.includes(changedFile)) staleFiles.push(file);
		}
		evictScripts(staleFiles);
		for (const file of staleFiles) graph.removeModule(file);
	}

	/** @type {(specifier: string, importer?: string) => Promise<ModuleNode | { exports: Record<string, any> }>} */
	async function loadModule(specifier, importer) {
		if (isClosed) throw new Error(`Cannot load ${specifier}: the runner is closed. Create one with \`createRunner\``);
		const directory = importer ? path.dirname(importer) : root;
		const { file, url } = resolver.resolveImport(specifier, directory, importer ?? root);
		return url === undefined ? graph.loadModule(file) : { exports: await import(url) };
	}

	/** @type {Runner['render']} */
	async function renderPage(inputPath, { props, context } = {}) {
		const module = await loadModule(resolvePath(root, inputPath));
		const component = module.exports.default;
		if (typeof component !== 'function' || !('file' in module)) {
			throw new TypeError(`Cannot render ${inputPath}: its default export is not a Svelte component`);
		}
		const server = await loadModule('svelte/server', module.file);
		const { head, body } = await server.exports.render(component, { props, context });
		const css = graph.collectStyleSheets(module).join('\n');
		return { head, body, css: css.replace(/<\/(?=style)/gi, '<\\/') };
	}

	return {
		async ssrLoadModule(inputPath) {
			const module = await loadModule(resolvePath(root, inputPath)).catch(rethrowWithStack);
			return module.exports;
		},
		render: (inputPath, renderOptions) => renderPage(inputPath, renderOptions).catch(rethrowWithStack),
		invalidate: (inputPath) => invalidateFile(getRealPath(resolvePath(root, inputPath))),

		async close() {
			isClosed = true;
			watcher?.close();
			for (const collection of [graph, scripts, preprocessorDependencies, loadedFiles]) collection.clear();
			resolver.clearCache();
			unregisterScripts(scriptNameSuffix);
		}
	};
}

module.exports = { createRunner };
