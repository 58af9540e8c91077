// Tests whether `nativePreprocess()` can replace svelte-preprocess in a project, and measures the gain.
'use strict';

const fs = require('node:fs');
const { createRequire } = require('node:module');
const path = require('node:path');
const { isModuleFile } = require('../async.js');
const { captureResult, compareResults, formatDifference, getModes } = require('../compare.js');
const { nativePreprocess } = require('../engine.js');
const { readInput } = require('../input.js');
const { findPackageVersion } = require('../packages.js');
const { resolveCompileOptions } = require('./config.js');
const { formatCount, toRelativePath } = require('./report.js');

/** @import { PreprocessorGroup } from 'svelte/compiler' */
/** @import { Settled } from '../../index.js' */
/** @import { Compiler } from '../engine.js' */
/** @import { Config } from './config.js' */
/** @typedef {{ filename: string, compiler: Compiler }} Component */
/** @typedef {{ results: Settled[][], milliseconds: number }} Measurement `results` is by component, then by target. */

const TYPESCRIPT_ATTRIBUTE = /\blang=["']?(ts|typescript)\b/;

/** In order of preference. The second keeps svelte-preprocess for styles and markup. */
const REPLACEMENTS = [
	{ code: 'nativePreprocess()', createGroups: () => [nativePreprocess()] },
	{
		code: 'nativePreprocess(), { ...sveltePreprocess(/* your options */), script: undefined }',
		createGroups: (/** @type {PreprocessorGroup} */ group) => [nativePreprocess(), { ...group, script: undefined }]
	}
];

/**
 * Finds the group of svelte-preprocess. It has no `name`, so it is identified by the source text of its script hook.
 * @param {PreprocessorGroup[]} groups
 */
function findSveltePreprocess(groups) {
	if (groups.length === 0 || !findPackageVersion('svelte-preprocess', process.cwd())) return undefined;
	const sveltePreprocess = createRequire(path.resolve('package.json'))('svelte-preprocess');
	const hookSources = [sveltePreprocess(), sveltePreprocess.typescript()].map(({ script }) => String(script));
	return groups.find((group) => hookSources.includes(String(group?.script)));
}

/**
 * Preprocesses `components` with `groups`, which is timed, and compiles them for production. The output of development
 * mode and the warnings hold positions in the preprocessed text, which depend on its formatting.
 * @param {Component[]} components
 * @param {PreprocessorGroup[]} groups
 * @param {Config} config
 * @returns {Promise<Measurement>}
 */
async function measureGroups(components, groups, config) {
	const results = [];
	let milliseconds = 0;
	for (const { filename, compiler } of components) {
		const modes = Object.values(getModes(compiler.VERSION)).filter(({ dev }) => !dev);
		try {
			const startTime = performance.now();
			const input = await readInput(compiler, filename, groups);
			milliseconds += performance.now() - startTime;
			const optionSets = await Promise.all(modes.map((mode) => resolveCompileOptions(config, input, mode)));
			results.push(
				optionSets.map((options) => captureResult(() => toCodeOnly(compiler.compile(input.source, options))))
			);
		} catch (error) {
			results.push(modes.map(() => ({ error: /** @type {Error} */ (error) })));
		}
	}
	return { results, milliseconds };
}

/** @param {import('svelte/compiler').CompileResult} result */
function toCodeOnly({ js, css }) {
	return /** @type {any} */ ({ js: { code: js.code }, css: css && { code: css.code }, warnings: [] });
}

/**
 * Describes the first component whose output changes. One that fails in `expected` has no output to compare.
 * @param {Component[]} components
 * @param {Measurement} expected
 * @param {Measurement} actual
 */
function findDifference(components, expected, actual) {
	for (const [index, { filename }] of components.entries()) {
		for (const [modeIndex, expectedResult] of expected.results[index].entries()) {
			const difference = expectedResult.result && compareResults(expectedResult, actual.results[index][modeIndex]);
			if (difference) return `${toRelativePath(filename)}: ${formatDifference(difference)}`;
		}
	}
	return undefined;
}

/** @param {Component} component */
const hasTypeScript = ({ filename }) =>
	fs.existsSync(filename) && TYPESCRIPT_ATTRIBUTE.test(fs.readFileSync(filename, 'utf8'));

/**
 * Prints the change to `nativePreprocess()` with its gain, or the difference that it would cause.
 * @param {Component[]} files
 * @param {Config} config
 */
async function printPreprocessAdvice(files, config) {
	const groups = [config.preprocess ?? []].flat();
	const group = findSveltePreprocess(groups);
	const components = files.filter(({ filename }) => !isModuleFile(filename));
	if (!group || !components.some(hasTypeScript)) return;

	const expected = await measureGroups(components, groups, config);
	let difference;
	for (const { code, createGroups } of REPLACEMENTS) {
		const actual = await measureGroups(
			components,
			groups.toSpliced(groups.indexOf(group), 1, ...createGroups(group)),
			config
		);
		difference = findDifference(components, expected, actual);
		if (difference) continue;
		console.log(`
nativePreprocess() gives the same output as svelte-preprocess for ${formatCount(components.length, 'component')}.
Preprocessing them once takes ${actual.milliseconds.toFixed(0)} ms instead of ${expected.milliseconds.toFixed(0)} ms. \
To use it, add this import to the configuration:
  import { nativePreprocess } from 'svelte-rs';
and replace svelte-preprocess in the array \`preprocess\`:
  preprocess: [${code}]`);
		return;
	}
	console.log(`\nKeep svelte-preprocess: nativePreprocess() would change the output of ${difference}`);
}

module.exports = { printPreprocessAdvice };
