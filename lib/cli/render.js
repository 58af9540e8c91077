'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const { createRunner } = require('../ssr/index.js');
const { loadConfig } = require('./config.js');
const { isLytFile, rejectLytFile } = require('./lyt.js');
const { formatDiagnostic, getDiagnostics } = require('./report.js');
const { UsageError } = require('./usage-error.js');

const DEFAULT_TIMEOUT_SECONDS = '30';
/** The longest delay of `setTimeout`. */
const MAX_TIMEOUT_MILLISECONDS = 2 ** 31 - 1;

/**
 * Returns a promise that rejects after `seconds`. Its timer does not keep the process alive.
 * @param {number} seconds
 * @returns {Promise<never>}
 */
async function rejectAfterTimeout(seconds) {
	await delay(Math.min(seconds * 1000, MAX_TIMEOUT_MILLISECONDS), undefined, { ref: false });
	throw new Error(`The component did not render within ${seconds} s. Resolve its promises, or raise --timeout`);
}

/** @param {string} json */
function parseProps(json) {
	let props;
	try {
		props = JSON.parse(json);
	} catch (error) {
		throw new UsageError(`--props is not valid JSON: ${/** @type {Error} */ (error).message}`);
	}
	if (typeof props !== 'object' || !props || Array.isArray(props)) {
		throw new UsageError(`--props must be a JSON object, but it is ${json}`);
	}
	return props;
}

/** @param {import('../ssr/types.js').Page} page */
const formatDocument = ({ head, body, css }) => `<!doctype html>
<html>
<head>
<meta charset="utf-8">
${head}${css && `<style>${css}</style>`}
</head>
<body>${body}</body>
</html>`;

/**
 * @param {string[]} paths
 * @param {import('./main.js').Flags} flags
 */
async function runCommand(paths, flags) {
	if (paths.length > 1) throw new UsageError(`\`render\` takes one file, but received ${paths.length} paths`);
	const [filename] = paths;
	if (!fs.existsSync(filename)) throw new UsageError(`The path ${filename} does not exist`);
	if (isLytFile(filename)) rejectLytFile(filename);
	const props = parseProps(flags.props ?? '{}');
	const timeoutSeconds = Number(flags.timeout ?? DEFAULT_TIMEOUT_SECONDS);
	if (!(timeoutSeconds > 0)) throw new UsageError(`--timeout must be a positive number, but it is ${flags.timeout}`);
	const { preprocess, compilerOptions, extensions } = await loadConfig(flags.config);
	const runner = createRunner({ preprocess, compilerOptions, extensions });
	try {
		const page = runner.render(path.resolve(filename), { props });
		console.log(formatDocument(await Promise.race([page, rejectAfterTimeout(timeoutSeconds)])));
		return true;
	} catch (thrown) {
		// A component may throw any value.
		const error = /** @type {import('svelte/compiler').CompileError & Error} */ (thrown);
		if (error?.name === 'CompileError') {
			const [diagnostic] = getDiagnostics({ filename: error.filename ?? filename, error });
			console.error(formatDiagnostic(diagnostic));
		} else {
			console.error(error?.stack ?? error);
		}
		return false;
	} finally {
		await runner.close();
	}
}

module.exports = { runCommand };
