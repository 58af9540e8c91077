// vite-plugin-svelte has its `compiler` option from 7.4 on. Earlier versions ignore it.
'use strict';

const path = require('node:path');
const { fileURLToPath } = require('node:url');
const { reportFallback } = require('./notice.js');
const { findPackageVersion } = require('./packages.js');
const { compareVersions } = require('./versions.js');

/** @param {string} directory */
const findVitePluginVersion = (directory) => findPackageVersion('@sveltejs/vite-plugin-svelte', directory);

/** @param {string} version of vite-plugin-svelte */
const hasCompilerOption = (version) => compareVersions(version, '7.4.0') >= 0;

/**
 * Reports a fallback if the plugin ignores the `compiler` option that it received, unless the hook is active.
 * @param {string} pluginModule the path or URL of a module of vite-plugin-svelte
 */
function checkCompilerOption(pluginModule) {
	if (require.resolve('./register.js') in require.cache) return;
	const pluginFile = pluginModule.startsWith('file:') ? fileURLToPath(pluginModule) : pluginModule;
	const version = findVitePluginVersion(path.dirname(pluginFile));
	if (!version || hasCompilerOption(version)) return;
	reportFallback(
		`vite-plugin-svelte ${version} ignores the \`compiler\` option`,
		'Remove the option and run `svelte-rs init`, or install vite-plugin-svelte 7.4 or later.'
	);
}

module.exports = { checkCompilerOption, findVitePluginVersion, hasCompilerOption };
