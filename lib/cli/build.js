'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { isModuleFile } = require('../async.js');
const { loadConfig } = require('./config.js');
const { toOriginalMaps } = require('./original-map.js');
const { OutputWriter, createOutputFiles, isGeneratedFile } = require('./output.js');
const { compileAll, findProjectSources } = require('./project.js');
const { formatCount, formatDiagnostic, getDiagnostics } = require('./report.js');
const { UsageError } = require('./usage-error.js');

/** @import { CompileResult } from 'svelte/compiler' */

/**
 * Returns the deepest directory that contains all of `paths`.
 * @param {string[]} paths
 */
function findCommonDirectory(paths) {
	const directories = paths.map((input) =>
		path.resolve(fs.statSync(input).isDirectory() ? input : path.dirname(input))
	);
	let common = directories[0];
	for (const directory of directories) {
		while (path.relative(common, directory).split(path.sep)[0] === '..') common = path.dirname(common);
	}
	return common;
}

/**
 * @param {string} sourceFilename
 * @param {Pick<CompileResult, 'js' | 'css'>} result
 * @param {string} outputPath the path of the source, moved to the output directory
 */
function getOutputFiles(sourceFilename, { js, css }, outputPath) {
	const stem = isModuleFile(outputPath) ? outputPath.slice(0, -path.extname(outputPath).length) : outputPath;
	const files = createOutputFiles(`${stem}.js`, js, sourceFilename);
	if (typeof css?.code === 'string') files.push(...createOutputFiles(`${stem}.css`, css, sourceFilename));
	return files;
}

/**
 * @param {string[]} paths
 * @param {import('./main.js').Flags} flags
 */
async function runCommand(paths, flags) {
	if (!flags['out-dir']) throw new UsageError('`build` needs an output directory. Pass -o DIR');
	const outputDirectory = path.resolve(flags['out-dir']);
	const config = await loadConfig(flags.config);
	// The output of a component is named like a module, and is found here if an earlier build wrote beside the sources.
	const filenames = findProjectSources(paths, config, { outputDirectory }).filter(
		(filename) => !(filename.endsWith('.js') && isGeneratedFile(filename))
	);
	const baseDirectory = findCommonDirectory(paths);
	const mode = /** @type {const} */ ({ generate: flags.server ? 'server' : 'client', ...(flags.dev && { dev: true }) });

	const writer = new OutputWriter();
	let failureCount = 0;
	const buildOptions = { outputDirectory, runtimeModule: flags['runtime-module'] };
	for await (let compiled of compileAll(filenames, config, mode, buildOptions)) {
		const { filename, input, result } = compiled;
		if (result) {
			const outputPath = path.join(outputDirectory, path.relative(baseDirectory, filename));
			try {
				const outputs = input ? toOriginalMaps(result, input) : result;
				writer.writeFiles(getOutputFiles(filename, outputs, outputPath), filename);
			} catch (error) {
				compiled = { filename, error: /** @type {Error} */ (error) };
			}
		}
		if (!compiled.result) failureCount++;
		for (const diagnostic of getDiagnostics(compiled)) console.error(formatDiagnostic(diagnostic));
	}
	const failures = failureCount > 0 ? ` ${formatCount(failureCount, 'file')} failed.` : '';
	console.log(`Compiled ${formatCount(filenames.length - failureCount, 'file')} into ${flags['out-dir']}.${failures}`);
	return failureCount === 0;
}

module.exports = { runCommand };
