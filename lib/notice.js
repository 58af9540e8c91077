// Warnings that are printed once in a process.
'use strict';

const { getEnvironmentData, setEnvironmentData } = require('node:worker_threads');

/**
 * Workers inherit the record of printed warnings. SvelteKit loads the configuration again in several of them.
 * @param {string} message
 */
function warnOnce(message) {
	const key = `svelte-rs warning: ${message}`;
	if (getEnvironmentData(key)) return;
	setEnvironmentData(key, true);
	console.warn(message);
}

/**
 * Warns once that the official compiler is used. Throws instead if `SVELTE_RS_STRICT` is `1`.
 * @param {string} cause a sentence without a full stop
 * @param {string} fix
 */
function reportFallback(cause, fix) {
	if (process.env.SVELTE_RS_STRICT === '1') {
		throw new Error(`[svelte-rs] ${cause}, and SVELTE_RS_STRICT is set. ${fix}`);
	}
	warnOnce(`[svelte-rs] ${cause}, so the official compiler is used. ${fix}`);
}

module.exports = { reportFallback, warnOnce };
