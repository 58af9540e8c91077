// Preloaded into the programs that tests run. It logs each file that reaches the addon with its target release, so that
// a test can distinguish the native compiler from the official one, whose output is the same.
'use strict';

const fs = require('node:fs');

const { dlopen } = process;

process.dlopen = (module, filename, ...args) => {
	dlopen.call(process, module, filename, ...args);
	if (!/svelte-rs\.[\w-]+\.node$/.test(filename)) return;
	const { Flag, compile, compileBatch, supportedVersions } = module.exports;

	function logRequest([, versionIndex, flags, file]) {
		const version = flags & Flag.Svelte4 ? '4' : supportedVersions()[versionIndex];
		fs.appendFileSync(process.env.ADDON_SPY_LOG, `${JSON.stringify({ file: String(file), version })}\n`);
	}

	module.exports.compile = (...request) => {
		logRequest(request);
		return compile(...request);
	};
	module.exports.compileBatch = (requests) => {
		for (const request of requests) logRequest(request);
		return compileBatch(requests);
	};
};
