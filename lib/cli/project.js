// Compiles each file of a project for the `svelte` that its output will import.
'use strict';

const path = require('node:path');
const { isModuleFile } = require('../async.js');
const { getCompiler } = require('../engine.js');
const { readInput } = require('../input.js');
const { findSvelte, resolveSvelte } = require('../installed.js');
const { isSvelte4 } = require('../versions.js');
const { filterWarnings, resolveCompileOptions } = require('./config.js');
const { findSources } = require('./files.js');
const { compileLyt, isLytFile } = require('./lyt.js');
const { mapWithProgress } = require('./progress.js');

/** @import { CompileOptions } from 'svelte/compiler' */
/** @import { Settled } from '../../index.js' */
/** @import { Input } from '../input.js' */
/** @import { Config } from './config.js' */
/** @typedef {Settled & { filename: string, input?: Input }} CompiledFile `input` is set if the Svelte compiler ran. */

/** @type {Record<string, any>} Svelte 4's names for the values of `generate`. */
const SVELTE4_TARGETS = { client: 'dom', server: 'ssr' };

/**
 * Finds the `svelte` that resolves from `outputDirectory`, or else from the source, or else from the working directory.
 * @param {string} filename an absolute path
 * @param {string} [outputDirectory]
 */
function findTargetSvelte(filename, outputDirectory) {
	const outputSvelte = outputDirectory === undefined ? undefined : resolveSvelte(outputDirectory);
	return outputSvelte ?? resolveSvelte(path.dirname(filename)) ?? findSvelte(process.cwd());
}

/**
 * Finds the files at or under `paths` that the project compiles.
 * @param {string[]} paths
 * @param {Config} config
 * @param {{ outputDirectory?: string, withLyt?: boolean }} [options]
 */
function findProjectSources(paths, { extensions }, { outputDirectory, withLyt } = {}) {
	/** @param {string} filename */
	const acceptsModule = (filename) => !isSvelte4(findTargetSvelte(filename, outputDirectory)?.version ?? '');
	return findSources(paths, { extensions, excludedDirectory: outputDirectory, withLyt, acceptsModule });
}

/**
 * Compiles the files on every core, and yields their results in order.
 * @param {string[]} filenames
 * @param {Config} config
 * @param {CompileOptions} mode in the terms of Svelte 5
 * @param {{ outputDirectory?: string, runtimeModule?: string }} [options] `runtimeModule` is for `.lyt` files
 * @returns {AsyncGenerator<CompiledFile>}
 */
function compileAll(filenames, config, mode, { outputDirectory, runtimeModule } = {}) {
	return mapWithProgress(filenames, async (filename) => {
		let input;
		try {
			if (isLytFile(filename)) return { filename, result: compileLyt(filename, runtimeModule) };
			const compiler = getCompiler(findTargetSvelte(filename, outputDirectory));
			input = await readInput(compiler, filename, config.preprocess);
			const generate = mode.generate && isSvelte4(compiler.VERSION) ? SVELTE4_TARGETS[mode.generate] : mode.generate;
			const options = await resolveCompileOptions(config, input, { ...mode, generate });
			const compile = isModuleFile(filename) ? compiler.compileModuleAsync : compiler.compileAsync;
			const result = await compile(input.source, options);
			result.warnings = filterWarnings(config, result.warnings);
			return { filename, input, result };
		} catch (error) {
			return { filename, input, error: /** @type {Error} */ (error) };
		}
	});
}

module.exports = { compileAll, findProjectSources, findTargetSvelte };
