// Chooses the integration for each tool of the project in the working directory, and computes the edits.
'use strict';

const { isUtf8 } = require('node:buffer');
const fs = require('node:fs');
const { findPackageVersion } = require('../../packages.js');
const { findViteConfig } = require('../../vite-config-file.js');
const { findVitePluginVersion, hasCompilerOption } = require('../../vite-plugin-version.js');
const { toRelativePath } = require('../report.js');
const { addHookToScripts, findConfigArguments } = require('./scripts.js');
const { UnsafeEditError, addVitePlugin } = require('./vite-config.js');

/**
 * @typedef {object} Plan
 * @property {string[]} reasons why each integration was chosen
 * @property {{ filename: string, before: string, after: string }[]} edits
 * @property {string[]} manualSteps the changes that the user has to make
 */

const VITE_PROGRAMS = ['vite', 'vitest', 'vp'];

/** The integrations that only the hook can switch, and the programs that load each. */
const HOOK_INTEGRATIONS = new Map([
	['@astrojs/svelte', ['astro', 'vitest']],
	['rollup-plugin-svelte', ['rollup']],
	['svelte-loader', ['webpack', 'webpack-cli', 'webpack-dev-server']]
]);

const PLUGIN_LINES = `  import svelteRs from 'svelte-rs/vite';
  plugins: [svelte(), svelteRs()]   // or sveltekit(), svelteRs()`;
const HOOK_LINE = '  "build": "svelte-rs exec COMMAND"';

/**
 * Returns the default configurations of Vite and Vitest, and those that a script passes to `--config`.
 * @param {string} manifest the text of package.json
 */
function findViteConfigs(manifest) {
	const files = [findViteConfig('.'), findViteConfig('.', 'vitest'), ...findConfigArguments(manifest, VITE_PROGRAMS)];
	return [...new Set(files.flatMap((file) => (file && fs.existsSync(file) ? toRelativePath(file) : [])))];
}

/**
 * Adds the edits that put `svelteRs()` into each of `filenames` that has the Svelte plugin.
 * @param {Plan} plan
 * @param {string[]} filenames
 * @returns {boolean} whether any file imports the Svelte plugin, or may do so
 */
function planVitePlugin(plan, filenames) {
	let hasSveltePlugin = false;
	for (const filename of filenames) {
		const bytes = fs.readFileSync(filename);
		const before = bytes.toString();
		try {
			if (!isUtf8(bytes)) throw new UnsafeEditError('it is not valid UTF-8');
			const after = addVitePlugin(before);
			if (after === undefined) continue;
			if (after !== before) plan.edits.push({ filename, before, after });
		} catch (error) {
			if (!(error instanceof UnsafeEditError)) throw error;
			plan.manualSteps.push(`${filename} was not changed, because ${error.message}. Add:\n${PLUGIN_LINES}`);
		}
		hasSveltePlugin = true;
	}
	return hasSveltePlugin;
}

/**
 * Returns the packages that compile components and that only the hook can switch.
 * @param {string | undefined} pluginVersion the version of vite-plugin-svelte
 * @returns {{ cause: string, programs: string[] }[]}
 */
function findHookIntegrations(pluginVersion) {
	const integrations = [];
	for (const [name, programs] of HOOK_INTEGRATIONS) {
		if (findPackageVersion(name, process.cwd()))
			integrations.push({ cause: `${name} loads svelte/compiler`, programs });
	}
	if (pluginVersion && !hasCompilerOption(pluginVersion)) {
		integrations.push({
			cause: `vite-plugin-svelte ${pluginVersion} has no \`compiler\` option`,
			programs: VITE_PROGRAMS
		});
	} else if (pluginVersion || findPackageVersion('@sveltejs/kit', process.cwd())) {
		// The hook also reaches a plugin that a shared configuration or a framework adds.
		integrations.push({ cause: 'No Vite configuration imports the Svelte plugin', programs: VITE_PROGRAMS });
	}
	return integrations;
}

/** @returns {Plan} */
function createPlan() {
	/** @type {Plan} */
	const plan = { reasons: [], edits: [], manualSteps: [] };
	const manifest = fs.readFileSync('package.json', 'utf8');
	const viteConfigs = findViteConfigs(manifest);
	const pluginVersion = findVitePluginVersion(process.cwd());

	let hasVitePlugin = false;
	if (pluginVersion && hasCompilerOption(pluginVersion)) {
		hasVitePlugin = planVitePlugin(plan, viteConfigs);
		if (hasVitePlugin)
			plan.reasons.push(`vite-plugin-svelte ${pluginVersion} has the \`compiler\` option, so Vite uses svelteRs().`);
	} else if (pluginVersion) {
		for (const filename of viteConfigs) {
			if (!fs.readFileSync(filename, 'utf8').includes('svelte-rs/vite')) continue;
			plan.manualSteps.push(`Remove svelteRs() from ${filename}. It needs vite-plugin-svelte 7.4 or later.`);
		}
	}

	let editedManifest = manifest;
	for (const integration of findHookIntegrations(pluginVersion)) {
		const programs = integration.programs.filter((program) => !(hasVitePlugin && VITE_PROGRAMS.includes(program)));
		const { text, hasHook } = addHookToScripts(editedManifest, programs);
		if (hasHook) plan.reasons.push(`${integration.cause}, so the scripts use \`svelte-rs exec\`.`);
		editedManifest = text;
	}
	if (editedManifest !== manifest)
		plan.edits.push({ filename: 'package.json', before: manifest, after: editedManifest });

	if (plan.reasons.length === 0 && !manifest.includes('svelte-rs exec ')) {
		plan.manualSteps.push(
			'No script in package.json runs Vite, Vitest, Astro, Rollup or webpack with its Svelte plugin. ' +
				`Prefix each command that compiles components:\n${HOOK_LINE}`
		);
	}
	return plan;
}

module.exports = { createPlan };
