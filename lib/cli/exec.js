// `svelte-rs exec`: runs a command with `svelte-rs/register` preloaded into each of its processes.
'use strict';

const { once } = require('node:events');
const { constants } = require('node:os');
const { pathToFileURL } = require('node:url');
const { UsageError } = require('./usage-error.js');

/** An absolute path, because a child process in another directory cannot resolve the package's name. */
const REGISTER_FILE = require.resolve('../register.js');
const IS_WINDOWS = process.platform === 'win32';
/** @type {NodeJS.Signals[]} */
const SIGNALS = IS_WINDOWS ? ['SIGINT', 'SIGBREAK'] : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'];

/** @type {(options: string | undefined, flag: string) => string} */
const appendFlag = (options, flag) => (options?.includes(flag) ? options : `${options ?? ''} ${flag}`.trim());

function createEnvironment() {
	const { NODE_OPTIONS, BUN_OPTIONS } = process.env;
	return {
		...process.env,
		NODE_OPTIONS: appendFlag(NODE_OPTIONS, `--require ${JSON.stringify(REGISTER_FILE)}`),
		BUN_OPTIONS: appendFlag(BUN_OPTIONS, `--preload=${pathToFileURL(REGISTER_FILE).href}`)
	};
}

/**
 * @param {string[]} commandLine
 * @returns {Promise<number>} the exit code of the command
 */
async function runCommand(commandLine) {
	const [command, ...args] = commandLine[0] === '--' ? commandLine.slice(1) : commandLine;
	if (!command || command.startsWith('-'))
		throw new UsageError('`exec` needs a command, as in `svelte-rs exec vite build`');

	// On Windows, cross-spawn resolves `.cmd` shims and escapes their arguments.
	const { spawn } = await import('cross-spawn');
	const child = spawn(command, args, { stdio: 'inherit', env: createEnvironment() });
	/** @param {NodeJS.Signals} signal */
	function forwardSignal(signal) {
		// A Windows console signals the child too, and `kill` would terminate it without running its handlers.
		if (!IS_WINDOWS) child.kill(signal);
	}
	for (const signal of SIGNALS) process.on(signal, forwardSignal);

	const [exitCode, exitSignal] = await once(child, 'exit').catch((cause) => {
		const reason =
			cause.code === 'ENOENT' ? 'it is not on PATH. Start svelte-rs from a package script or with npx' : cause.message;
		throw new Error(`Cannot run ${command}: ${reason}`, { cause });
	});
	if (!exitSignal) return exitCode;
	for (const signal of SIGNALS) process.off(signal, forwardSignal);
	// Node ignores SIGPIPE and starts its inspector on SIGUSR1, so those only get the shell's exit code.
	if (exitSignal !== 'SIGUSR1') process.kill(process.pid, exitSignal);
	return 128 + constants.signals[/** @type {NodeJS.Signals} */ (exitSignal)];
}

module.exports = { runCommand };
