// The module graph: each module that is evaluated or evaluating, and its imports.
'use strict';

const path = require('node:path');
const { pathToFileURL } = require('node:url');

/** @import { Resolution } from './resolve.js' */
/** @import { ModuleHelpers, Script } from './script.js' */
/** @typedef {'static' | 'dynamic'} ImportKind */

/**
 * @typedef {object} GraphHost
 * @property {(specifier: string, importer: string) => Resolution} resolveImport
 * @property {(file: string) => Promise<Script>} getScript
 * @property {(files: string[]) => void} onFailure receives a file whose evaluation threw, and its static importers
 * @property {object} env the value of `import.meta.env`
 */

class ModuleNode {
	/** @type {Record<string, any>} */
	exports = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
	/** @type {Map<string, ImportKind>} By file. A file that is imported in both ways is 'static'. */
	imports = new Map();
	/** @type {ModuleNode[]} The modules whose evaluation this one awaits. */
	awaitedModules = [];
	/** @type {Promise<void> | undefined} Set until the evaluation has succeeded. */
	evaluation;
	/** @type {string | undefined} */
	css;

	/** @param {string} file */
	constructor(file) {
		this.file = file;
	}

	/** @type {ModuleHelpers['exportName']} */
	defineExport = (name, get) => {
		Object.defineProperty(this.exports, name, { get, enumerable: true });
	};

	/** @type {ModuleHelpers['exportAll']} */
	defineStarExports = (namespace) => {
		for (const name of Object.keys(namespace)) {
			if (name !== 'default' && !(name in this.exports)) this.defineExport(name, () => namespace[name]);
		}
	};

	/**
	 * Whether this module is `target` or transitively awaits it.
	 * @param {ModuleNode} target
	 */
	isAwaiting(target) {
		/** @type {Set<ModuleNode>} */
		const reachable = new Set([this]);
		for (const module of reachable) {
			if (!module.evaluation) continue;
			for (const awaited of module.awaitedModules) reachable.add(awaited);
		}
		return reachable.has(target);
	}
}

/** @type {(exports: object, names: string[], specifier: string, importer: string) => void} */
function checkImportedNames(exports, names, specifier, importer) {
	// In TypeScript, an imported name may be a type.
	if (/\.m?ts$/.test(importer)) return;
	const missingName = names.find((name) => !(name in exports));
	if (missingName) {
		throw new SyntaxError(`'${specifier}' has no export named '${missingName}', which ${importer} imports`);
	}
}

class ModuleGraph {
	/** @type {Map<string, ModuleNode>} */
	#modules = new Map();
	/** @type {Set<ModuleNode>} The evaluating modules that an importer in a cycle did not await. */
	#unawaitedModules = new Set();
	#host;

	/** @param {GraphHost} host */
	constructor(host) {
		this.#host = host;
	}

	/**
	 * Evaluates `file` once, and resolves to its module when its static imports are evaluated too.
	 * @param {string} file
	 */
	async loadModule(file) {
		const entry = this.#startModule(file);
		await entry.evaluation;
		// Only in a cycle can a module finish before one that it imports.
		if (this.#unawaitedModules.size === 0) return entry;
		for (const { evaluation } of this.#collectModules(entry, 'static')) if (evaluation) await evaluation;
		return entry;
	}

	/**
	 * Returns the CSS of `entry` and of its transitive imports, imports first.
	 * @param {ModuleNode} entry
	 */
	collectStyleSheets(entry) {
		return this.#collectModules(entry).flatMap(({ css }) => css || []);
	}

	/**
	 * Returns `entry` and its transitive imports in post-order.
	 * @param {ModuleNode} entry
	 * @param {ImportKind} [onlyKind] the kind of import to follow, if not both
	 */
	#collectModules(entry, onlyKind) {
		const visited = new Set();
		/** @type {ModuleNode[]} */
		const modules = [];
		/** @param {ModuleNode | undefined} module */
		const visitModule = (module) => {
			if (!module || visited.has(module)) return;
			visited.add(module);
			for (const [file, kind] of module.imports) {
				if (!onlyKind || kind === onlyKind) visitModule(this.#modules.get(file));
			}
			modules.push(module);
		};
		visitModule(entry);
		return modules;
	}

	/**
	 * Returns the module of `file`, and starts to evaluate it if it is new.
	 * @param {string} file
	 */
	#startModule(file) {
		let module = this.#modules.get(file);
		if (!module) {
			module = new ModuleNode(file);
			this.#modules.set(file, module);
			module.evaluation = this.#evaluateModule(module);
		}
		return module;
	}

	/** @param {ModuleNode} module */
	async #evaluateModule(module) {
		try {
			const script = await this.#host.getScript(module.file);
			module.css = script.css;
			await script.evaluate(this.#createHelpers(module));
			module.evaluation = undefined;
			module.awaitedModules = [];
		} catch (error) {
			// Dynamic importers stay in the graph, because they may catch the rejection of their `import()`.
			if (this.#modules.get(module.file) === module) this.#host.onFailure(this.removeModule(module.file, 'static'));
			throw error;
		} finally {
			this.#unawaitedModules.delete(module);
		}
	}

	/** @type {(module: ModuleNode) => ModuleHelpers} */
	#createHelpers(module) {
		const { file } = module;
		const { env } = this.#host;
		/** @param {string} specifier */
		const resolve = (specifier) => {
			const resolution = this.#host.resolveImport(specifier, file);
			return resolution.url ?? pathToFileURL(resolution.file).href;
		};
		return {
			import: (specifier, metadata) => this.#importModule(module, specifier, 'static', metadata?.importedNames),
			dynamic_import: async (specifier) => this.#importModule(module, String(specifier), 'dynamic'),
			exportName: module.defineExport,
			exportAll: module.defineStarExports,
			import_meta: { url: pathToFileURL(file).href, filename: file, dirname: path.dirname(file), resolve, env }
		};
	}

	/** @type {(importer: ModuleNode, specifier: string, kind: ImportKind, names?: string[]) => Promise<object>} */
	async #importModule(importer, specifier, kind, names = []) {
		const { file, url } = this.#host.resolveImport(specifier, importer.file);
		if (url !== undefined) {
			const exports = await import(url);
			checkImportedNames(exports, names, specifier, importer.file);
			return exports;
		}
		if (importer.imports.get(file) !== 'static') importer.imports.set(file, kind);
		const module = this.#startModule(file);
		if (!module.evaluation) return module.exports;
		if (module.isAwaiting(importer)) {
			// Awaiting would deadlock, so `importer` gets exports that are not initialized yet.
			this.#unawaitedModules.add(module);
		} else {
			if (importer.evaluation) importer.awaitedModules.push(module);
			await module.evaluation;
		}
		return module.exports;
	}

	/**
	 * Removes `file` and its transitive importers, and returns their paths.
	 * @param {string} file
	 * @param {ImportKind} [onlyKind] the kind of import to follow, if not both
	 */
	removeModule(file, onlyKind) {
		const staleFiles = new Set([file]);
		for (const staleFile of staleFiles) {
			this.#modules.delete(staleFile);
			for (const importer of this.#modules.values()) {
				const kind = importer.imports.get(staleFile);
				if (kind && (!onlyKind || kind === onlyKind)) staleFiles.add(importer.file);
			}
		}
		return [...staleFiles];
	}

	clear() {
		this.#modules.clear();
	}
}

exports.ModuleGraph = ModuleGraph;
exports.ModuleNode = ModuleNode;
