// Loads the native addon: a local build, or else the prebuilt package of this platform.
'use strict';

const { localBinary, platform } = require('./platform.js');

/** @type {Record<string, string[]>} */
const ABI_SUFFIXES = { linux: ['-gnu', '-musl'], win32: ['-msvc'] };

/** @returns {import('./binding-types.js').Binding} */
function loadAddon() {
	const packageNames = (ABI_SUFFIXES[process.platform] ?? ['']).map((suffix) => `svelte-rs-${platform}${suffix}`);
	const failures = [];
	for (const specifier of [`../${localBinary}`, ...packageNames]) {
		try {
			return require(specifier);
		} catch (error) {
			const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
			if (code !== 'MODULE_NOT_FOUND') failures.push(` Loading ${specifier} failed: ${message}`);
		}
	}
	throw new Error(
		`svelte-rs has no working binary for ${platform}. Reinstall with optional dependencies enabled, to get ` +
			`${packageNames.join(' or ')}. If there is no such package, install Rust and then svelte-rs from its git ` +
			`URL, which builds it. In a checkout, run \`npm run build\`.${failures.join('')}`
	);
}

module.exports = loadAddon();
