// Creates the compiler for one release of Svelte. Generated code calls private helpers of the runtime, so the output
// for one release can break on the next.
//
// Upstream: `index.js`.
'use strict';

const { findSvelte, loadOfficial } = require('./installed.js');
const { importLazily } = require('./lazy.js');
const {
	LATEST_VERSION,
	SUPPORTED_RANGE,
	SVELTE5_VERSIONS,
	addonError,
	findSupportedVersion,
	getLatestVersion,
	isSvelte4,
	supportedVersions
} = require('./versions.js');

/** @import { StartCompile } from './async.js' */
/** @import { InstalledSvelte } from './installed.js' */
/** @typedef {import('../index.js').Compiler & { startCompile: StartCompile }} Compiler */

/** Its output is plain JavaScript and CSS, so it also serves the official compiler. */
const nativePreprocess = importLazily(() => require('./preprocess/native.js'), 'nativePreprocess');
const preprocess = importLazily(() => require('./preprocess/index.js'), 'preprocess');
const createSvelte5Job = importLazily(() => require('./compile.js'), 'createJob');
const createSvelte4Job = importLazily(() => require('./v4/compile.js'), 'createJob');
const runJob = importLazily(() => require('./job.js'), 'runJob');
const enqueueJob = importLazily(() => require('./pool.js'), 'enqueueJob');
const parse = importLazily(() => require('./parse.js'), 'parse');
const parseCss = importLazily(() => require('./parse.js'), 'parseCss');

/** @type {Map<InstalledSvelte | undefined, Compiler>} */
const compilers = new Map();

/** @param {StartCompile} startCompile */
function createLazyAsyncApi(startCompile) {
	const loadApi = () => require('./async.js').createAsyncApi(startCompile);
	return {
		startCompile,
		compileAsync: importLazily(loadApi, 'compileAsync'),
		compileModuleAsync: importLazily(loadApi, 'compileModuleAsync'),
		compileMany: importLazily(loadApi, 'compileMany')
	};
}

/** @returns {never} */
function rejectWalk() {
	throw new Error("`walk` is not part of the Svelte 5 compiler. Import it from 'estree-walker'");
}

/** @type {(version: string) => never} */
function rejectModule(version) {
	throw new Error(`\`compileModule\` needs Svelte 5, but the target is svelte ${version}`);
}

/**
 * @template {'print' | 'migrate'} Name
 * @param {Name} name a function that this package does not implement
 * @param {InstalledSvelte | undefined} svelte by default, that of the working directory
 */
function delegateToOfficial(name, svelte) {
	return importLazily(() => {
		const installed = svelte ?? findSvelte(process.cwd());
		if (installed && !isSvelte4(installed.version)) return loadOfficial(installed);
		throw new Error(`\`${name}\` is implemented by the svelte package. Install svelte@${LATEST_VERSION} to use it`);
	}, name);
}

/**
 * @param {string} version a supported release
 * @param {InstalledSvelte} [svelte]
 * @returns {Compiler}
 */
function createSvelte5Compiler(version, svelte) {
	const versionIndex = SVELTE5_VERSIONS.indexOf(version);
	return {
		engine: 'native',
		VERSION: svelte?.version ?? version,
		compile: (source, options) => runJob(createSvelte5Job(source, options, false, versionIndex)),
		compileModule: (source, options) => runJob(createSvelte5Job(source, options, true, versionIndex)),
		...createLazyAsyncApi((source, options, isModule, callback) => {
			enqueueJob(createSvelte5Job(source, options, isModule, versionIndex), callback);
		}),
		parse: parse.bind(null, versionIndex),
		parseCss: parseCss.bind(null, versionIndex),
		preprocess: preprocess.bind(null, versionIndex),
		nativePreprocess,
		print: delegateToOfficial('print', svelte),
		migrate: delegateToOfficial('migrate', svelte),
		walk: rejectWalk
	};
}

/**
 * The options and results are those of Svelte 4, which has no `parseCss`, `print` or `migrate`.
 * @param {string} version
 * @returns {Compiler}
 */
function createSvelte4Compiler(version) {
	/** @type {(source: string, options: any) => unknown} */
	const compile = (source, options) => runJob(createSvelte4Job(source, options));
	return /** @type {any} */ ({
		engine: 'native',
		VERSION: version,
		compile,
		compileModule: () => rejectModule(version),
		...createLazyAsyncApi((source, options, isModule, callback) => {
			if (isModule) rejectModule(version);
			enqueueJob(createSvelte4Job(source, /** @type {{}} */ (options)), callback);
		}),
		parse: importLazily(() => require('./v4/parse.js'), 'parse'),
		preprocess: preprocess.bind(null, 0),
		nativePreprocess,
		walk: importLazily(() => require('./v4/walk.mjs'), 'walk')
	});
}

/**
 * Creates the native compiler for `svelte`. If that release is not supported, it targets the latest one instead, and
 * its output is only suitable for comparison.
 * @param {InstalledSvelte} svelte
 * @param {string} [version] the release to target
 */
function createNativeCompiler(svelte, version = findSupportedVersion(svelte) ?? getLatestVersion(svelte.version)) {
	return isSvelte4(version) ? createSvelte4Compiler(svelte.version) : createSvelte5Compiler(version, svelte);
}

/** @param {InstalledSvelte | undefined} svelte */
function createCompilerForPackage(svelte) {
	// Without the addon there is no fallback here, and each call throws `addonError`.
	if (!svelte) return createSvelte5Compiler(LATEST_VERSION);
	const version = findSupportedVersion(svelte);
	if (version && !addonError) return createNativeCompiler(svelte, version);

	const { createFallbackCompiler } = require('./official.js');
	if (addonError) return createFallbackCompiler(svelte, 'The native addon cannot be loaded', addonError.message);
	return createFallbackCompiler(
		svelte,
		`svelte ${svelte.version} is not among the supported releases (${SUPPORTED_RANGE})`,
		`Install svelte@${getLatestVersion(svelte.version)}, or a release of svelte-rs that supports ${svelte.version}.`
	);
}

/**
 * Returns the compiler whose output is correct for the runtime of `svelte`: the native one, or else its official one.
 * @param {InstalledSvelte | undefined} svelte `undefined` selects the latest release
 */
function getCompiler(svelte) {
	return compilers.getOrInsertComputed(svelte, createCompilerForPackage);
}

/** @param {Compiler} compiler */
function toPublicApi(compiler) {
	const { startCompile: _startCompile, ...api } = compiler;
	return api;
}

/** @param {{ svelteVersion?: string }} [options] */
function createCompiler(options) {
	const version = options?.svelteVersion;
	if (version === undefined || !supportedVersions.includes(version)) {
		throw new RangeError(
			`\`svelteVersion\` must be an exact release of svelte in ${SUPPORTED_RANGE}, not ${JSON.stringify(version)}`
		);
	}
	const svelte = addonError && findSvelte(process.cwd());
	if (svelte?.version === version) return toPublicApi(getCompiler(svelte));
	return toPublicApi(isSvelte4(version) ? createSvelte4Compiler(version) : createSvelte5Compiler(version));
}

module.exports = {
	createCompiler,
	createLazyAsyncApi,
	createNativeCompiler,
	getCompiler,
	nativePreprocess,
	rejectModule,
	toPublicApi
};
