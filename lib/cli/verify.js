// `svelte-rs verify`: compares each file's output with that of the official compiler of the `svelte` that it imports.
'use strict';

const { isModuleFile } = require('../async.js');
const { captureResult, compareResults, formatDifference, getModes } = require('../compare.js');
const { createNativeCompiler } = require('../engine.js');
const { readInput } = require('../input.js');
const { downloadRelease } = require('../download.js');
const { readSvelte } = require('../installed.js');
const { createOfficialCompiler } = require('../official.js');
const { addonError, findSupportedVersion } = require('../versions.js');
const { loadConfig, resolveCompileOptions } = require('./config.js');
const { printPreprocessAdvice } = require('./preprocess-advice.js');
const { mapWithProgress } = require('./progress.js');
const { findProjectSources, findTargetSvelte } = require('./project.js');
const { formatCount, formatDiagnostic, getDiagnostics, toRelativePath } = require('./report.js');
const { describeUnsupportedRelease } = require('./unsupported.js');

/** @import { CompileOptions } from 'svelte/compiler' */
/** @import { Compiler } from '../engine.js' */
/** @import { Input } from '../input.js' */
/** @import { InstalledSvelte } from '../installed.js' */
/** @typedef {{ svelte: InstalledSvelte, official: TimedCompiler, native: TimedCompiler }} CompilerPair */
/** @typedef {'same' | 'invalid' | 'different' | 'unreadable'} Status */

class TimedCompiler {
	elapsedMilliseconds = 0;

	/** @param {Compiler} compiler */
	constructor(compiler) {
		this.compiler = compiler;
	}

	/**
	 * @param {Input} input
	 * @param {CompileOptions} options
	 */
	compileInput({ filename, source }, options) {
		const compile = isModuleFile(filename) ? this.compiler.compileModule : this.compiler.compile;
		const startTime = performance.now();
		const entry = captureResult(() => compile(source, options));
		// The official compiler builds its map on first access, and bundlers access it.
		void entry.result?.js?.map;
		this.elapsedMilliseconds += performance.now() - startTime;
		return entry;
	}
}

/**
 * @param {InstalledSvelte} svelte
 * @returns {CompilerPair}
 */
function createCompilerPair(svelte) {
	const official = new TimedCompiler(createOfficialCompiler(svelte));
	const native = new TimedCompiler(createNativeCompiler(svelte));
	return { svelte, official, native };
}

/**
 * @param {string} filename
 * @param {CompilerPair} compilers
 * @param {import('./config.js').Config} config
 * @returns {Promise<{ status: Status, report?: string }>}
 */
async function verifyFile(filename, { svelte, official, native }, config) {
	let input;
	/** @type {Map<string, CompileOptions>} */
	const optionsByMode = new Map();
	try {
		input = await readInput(native.compiler, filename, config.preprocess);
		for (const [modeName, mode] of Object.entries(getModes(svelte.version))) {
			optionsByMode.set(modeName, await resolveCompileOptions(config, input, mode));
		}
	} catch (error) {
		const [diagnostic] = getDiagnostics({ filename, error: /** @type {Error} */ (error) });
		return { status: 'unreadable', report: formatDiagnostic(diagnostic) };
	}
	let isInvalid = false;
	for (const [modeName, options] of optionsByMode) {
		const expected = official.compileInput(input, options);
		const difference = compareResults(expected, native.compileInput(input, options));
		if (difference) {
			const report = `${toRelativePath(filename)} (${modeName}): ${formatDifference(difference)}\n`;
			return { status: 'different', report };
		}
		isInvalid ||= !expected.result;
	}
	if (!isInvalid) return { status: 'same' };
	return { status: 'invalid', report: `${toRelativePath(filename)}: not compared, because it does not compile\n` };
}

/**
 * @param {Record<Status, number>} counts
 * @param {number} fileCount
 * @param {CompilerPair[]} pairs
 */
function printSummary({ same, invalid, different, unreadable }, fileCount, pairs) {
	const versions = [...new Set(pairs.map(({ svelte }) => svelte.version))];
	const modeCount = Object.keys(getModes(versions[0])).length;
	const reference = `svelte ${new Intl.ListFormat('en-GB').format(versions)}`;
	console.log(
		`${same} of ${formatCount(fileCount, 'file')} gave the same result as ${reference}, in ${modeCount} modes.`
	);
	if (invalid) {
		console.log(
			`${formatCount(invalid, 'file')} did not compile with the official compiler either. Run \`svelte-rs check\` for the errors.`
		);
	}
	if (different) console.log(`${formatCount(different, 'file')} differed.`);
	if (unreadable) console.log(`${formatCount(unreadable, 'file')} could not be read or preprocessed.`);

	const officialTime = pairs.reduce((sum, { official }) => sum + official.elapsedMilliseconds, 0);
	const nativeTime = pairs.reduce((sum, { native }) => sum + native.elapsedMilliseconds, 0);
	if (nativeTime > 0) {
		const ratio = (officialTime / nativeTime).toFixed(1);
		console.log(
			`svelte took ${officialTime.toFixed(0)} ms and svelte-rs ${nativeTime.toFixed(0)} ms: ${ratio}x the speed.`
		);
	}
}

/**
 * @param {string[]} paths
 * @param {import('./main.js').Flags} flags
 */
async function runCommand(paths, flags) {
	if (addonError) throw addonError;
	const config = await loadConfig(flags.config);
	const requestedSvelte =
		flags.svelte === undefined ? undefined : readSvelte(downloadRelease(flags.svelte, process.cwd()));
	const files = findProjectSources(paths, config, { withLyt: false }).map((filename) => {
		const svelte = requestedSvelte ?? findTargetSvelte(filename);
		if (!svelte) throw new Error(`\`verify\` found no svelte package for ${toRelativePath(filename)}. Install svelte`);
		return { filename, svelte };
	});

	/** @type {Map<InstalledSvelte, CompilerPair>} */
	const pairs = new Map();
	for (const [svelte, { length }] of Map.groupBy(files, (file) => file.svelte)) {
		if (findSupportedVersion(svelte)) pairs.set(svelte, createCompilerPair(svelte));
		else console.log(`${await describeUnsupportedRelease(svelte.version)}\nSkipped ${formatCount(length, 'file')}.`);
	}
	if (pairs.size === 0) return false;
	const supportedFiles = files.flatMap(({ filename, svelte }) => {
		const compilers = pairs.get(svelte);
		return compilers ? { filename, compilers } : [];
	});

	const counts = { same: 0, invalid: 0, different: 0, unreadable: 0 };
	const results = mapWithProgress(supportedFiles, ({ filename, compilers }) => verifyFile(filename, compilers, config));
	for await (const { status, report } of results) {
		counts[status]++;
		if (report) console.log(report);
	}
	printSummary(counts, files.length, [...pairs.values()]);
	const nativeFiles = supportedFiles.map(({ filename, compilers }) => ({
		filename,
		compiler: compilers.native.compiler
	}));
	await printPreprocessAdvice(nativeFiles, config);
	return counts.same === files.length;
}

module.exports = { runCommand };
