#!/usr/bin/env node
'use strict';

const { parseArgs } = require('node:util');
const { UsageError } = require('./usage-error.js');

const HELP = `Usage: svelte-rs COMMAND [ARGUMENTS] [OPTIONS]

Commands:
  init                 Switch the project in the working directory to svelte-rs, then verify it
  exec COMMAND...      Run a command in which svelte-rs replaces svelte/compiler
  build PATHS -o DIR   Compile to JavaScript, CSS and source maps
  check PATHS          Print every error and warning
  verify PATHS         Compare with the project's Svelte compiler, and time both
  render FILE          Print a component as a page of HTML

A path is a component, a .svelte.js or .svelte.ts module, or a directory to search for them.
build and check also take .lyt files.
node_modules and hidden files are skipped unless they are passed as paths.

Options:
  --config FILE        A Vite or Svelte configuration (default: the nearest vite.config or svelte.config)
  --dry-run            init: print the changes, and write nothing
  -o, --out-dir DIR    build: the output directory
  --server             build: compile for server-side rendering
  --dev                build: add the checks of development mode
  --runtime-module ID  build: the module from which .lyt files import their helpers (default: @lytjs/core)
  --json               check: print one JSON array
  --fail-on-warnings   check: exit with 1 for a warning too
  --props JSON         render: the props, as an object
  --timeout SECONDS    render: how long to wait for the component (default: 30)
  --svelte VERSION     verify: download this release and compare with it (default: the installed one)
  -h, --help           Show this text
  -v, --version        Show the version

Exit codes: 0 success; 1 an error in a file, a difference or a manual step; 2 the command could not run.
exec exits as its command does.`;

const BOOLEAN_OPTION = /** @type {const} */ ({ type: 'boolean' });

const OPTIONS = /** @type {const} */ ({
	config: { type: 'string' },
	'out-dir': { type: 'string', short: 'o' },
	server: BOOLEAN_OPTION,
	dev: BOOLEAN_OPTION,
	'runtime-module': { type: 'string' },
	json: BOOLEAN_OPTION,
	'fail-on-warnings': BOOLEAN_OPTION,
	props: { type: 'string' },
	timeout: { type: 'string' },
	'dry-run': BOOLEAN_OPTION,
	svelte: { type: 'string' },
	help: { type: 'boolean', short: 'h' },
	version: { type: 'boolean', short: 'v' }
});

/** @typedef {ReturnType<typeof parseArguments>['values']} Flags */

/** The options of each command. Its module exports `runCommand`, which resolves to its success or its exit code. */
const COMMAND_OPTIONS = new Map([
	['init', ['dry-run']],
	['exec', []],
	['build', ['config', 'out-dir', 'server', 'dev', 'runtime-module']],
	['check', ['config', 'json', 'fail-on-warnings']],
	['verify', ['config', 'svelte']],
	['render', ['config', 'props', 'timeout']]
]);

function parseArguments() {
	try {
		return parseArgs({ options: OPTIONS, allowPositionals: true });
	} catch (error) {
		throw new UsageError(/** @type {Error} */ (error).message);
	}
}

/** @returns {Promise<boolean | number>} */
async function runCli() {
	// The arguments of `exec` belong to its command, and are not parsed.
	if (process.argv[2] === 'exec') return require('./exec.js').runCommand(process.argv.slice(3));
	const { values: flags, positionals } = parseArguments();
	const [command, ...paths] = positionals;
	if (flags.help || flags.version) {
		const { LATEST_SVELTE4_VERSION, LATEST_VERSION } = require('../versions.js');
		const latestVersions = `${LATEST_VERSION} and ${LATEST_SVELTE4_VERSION}`;
		console.log(
			flags.help ? HELP : `svelte-rs ${require('../../package.json').version} (for svelte ${latestVersions})`
		);
		return true;
	}
	const commandOptions = COMMAND_OPTIONS.get(command);
	if (!commandOptions) {
		const problem = command ? `Unknown command "${command}"` : 'Missing command';
		throw new UsageError(`${problem}. Expected one of ${[...COMMAND_OPTIONS.keys()].join(', ')}`);
	}
	const invalidFlag = Object.keys(flags).find((flag) => !commandOptions.includes(flag));
	if (invalidFlag) throw new UsageError(`--${invalidFlag} is not an option of \`${command}\`. Remove it`);
	if (paths.length === 0 && command !== 'init')
		throw new UsageError(`\`${command}\` needs an input path, as in \`svelte-rs ${command} src/App.svelte\``);
	return require(`./${command}.js`).runCommand(paths, flags);
}

function reportEarlyExit() {
	console.error(
		'svelte-rs: The process ended before the command finished. A component, a preprocessor or the configuration ' +
			'awaits a promise that never resolves, or calls process.exit().'
	);
	process.exitCode = 1;
}

async function runProcess() {
	const streams = [process.stdout, process.stderr];
	for (const stream of streams) {
		// A reader such as `head` may close the pipe early.
		stream.on('error', (error) => {
			if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EPIPE') throw error;
		});
	}
	process.on('exit', reportEarlyExit);
	// An uncaught exception prints its own cause.
	process.on('uncaughtExceptionMonitor', () => process.off('exit', reportEarlyExit));

	let exitCode;
	try {
		const result = await runCli();
		exitCode = typeof result === 'number' ? result : Number(!result);
	} catch (error) {
		const hint = error instanceof UsageError ? '\nSee `svelte-rs --help`.' : '';
		console.error(`svelte-rs: ${/** @type {Error} */ (error).message}${hint}`);
		exitCode = 2;
	}
	process.off('exit', reportEarlyExit);
	process.exitCode = exitCode;
	// A timer of a component or a worker of a preprocessor would keep the process alive.
	await Promise.all(streams.map((stream) => new Promise((resolve) => stream.write('', resolve))));
	process.exit();
}

runProcess();
