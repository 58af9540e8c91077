// Resolves an import to a file, and decides whether the runner loads it or externalizes it to Node.
'use strict';

const { isBuiltin } = require('node:module');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');
const binding = require('../binding.js');
const { readText } = require('../input.js');

/** @typedef {{ file: string, url?: undefined } | { file?: undefined, url: string }} Resolution A `url` is external. */

const ALWAYS_EXTERNAL_FILE = /\.(cjs|node)$/;
const PLAIN_JAVASCRIPT_FILE = /(?<!\.svelte)\.m?js$/;
/** Output with `dev` needs these resolved with the `development` condition, which the Node process may lack. */
const RUNTIME_PACKAGES = ['svelte', 'esm-env'];

/** @type {(exports: unknown) => boolean} */
function hasSvelteCondition(exports) {
	if (typeof exports !== 'object' || exports === null) return false;
	return 'svelte' in exports || Object.values(exports).some(hasSvelteCondition);
}

/**
 * Whether the JavaScript of a package may import components or modules with runes.
 * @param {Record<string, any>} manifest
 */
function isSveltePackage({ svelte, exports, type, dependencies, peerDependencies }) {
	if (svelte || hasSvelteCondition(exports)) return true;
	return type === 'module' && Boolean(dependencies?.svelte ?? peerDependencies?.svelte);
}

class Resolver {
	#nativeResolver;
	#dev;
	/** @type {Map<string, boolean>} Whether each package is external, by the path of its `package.json`. */
	#externalPackages = new Map();

	/** @param {{ dev: boolean }} options */
	constructor({ dev }) {
		this.#nativeResolver = new binding.Resolver(dev);
		this.#dev = dev;
	}

	/**
	 * @param {string} specifier
	 * @param {string} directory where the resolution starts
	 * @param {string} importer for the error message
	 * @returns {Resolution}
	 */
	resolveImport(specifier, directory, importer) {
		if (isBuiltin(specifier) || specifier.startsWith('data:')) return { url: specifier };
		const request = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier;
		const [file, manifestPath] = this.#findFile(request, directory, importer);
		const isBareImport = !/^[.#]/.test(request) && !path.isAbsolute(request);
		const isExternal =
			ALWAYS_EXTERNAL_FILE.test(file) ||
			(isBareImport && PLAIN_JAVASCRIPT_FILE.test(file) && this.#isExternalPackage(manifestPath));
		return isExternal ? { url: pathToFileURL(file).href } : { file };
	}

	/** @type {(request: string, directory: string, importer: string) => [file: string, manifestPath: string | null]} */
	#findFile(request, directory, importer) {
		try {
			return this.#nativeResolver.resolve(directory, request);
		} catch (cause) {
			// The cache records missing files too, and this one may exist by the next load.
			this.clearCache();
			const message = `Cannot resolve '${request}', imported from ${importer}: ${/** @type {Error} */ (cause).message}`;
			throw Object.assign(new Error(message, { cause }), { code: 'ERR_MODULE_NOT_FOUND' });
		}
	}

	/** @param {string | null} manifestPath */
	#isExternalPackage(manifestPath) {
		if (!manifestPath) return true;
		return this.#externalPackages.getOrInsertComputed(manifestPath, () => {
			const manifest = JSON.parse(readText(manifestPath));
			return !isSveltePackage(manifest) && !(this.#dev && RUNTIME_PACKAGES.includes(manifest.name));
		});
	}

	clearCache() {
		this.#nativeResolver.clear();
	}
}

module.exports = { Resolver };
