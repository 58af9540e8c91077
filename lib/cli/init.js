// `svelte-rs init`: switches the project in the working directory.
'use strict';

const fs = require('node:fs');
const { FILE_HEADERS_ONLY, createPatch } = require('diff');
const { resolveSvelte } = require('../installed.js');
const { findPackageVersion } = require('../packages.js');
const { addonError, findSupportedVersion } = require('../versions.js');
const { createPlan } = require('./init/plan.js');
const { describeUnsupportedRelease } = require('./unsupported.js');
const { UsageError } = require('./usage-error.js');
const verify = require('./verify.js');

/** Returns the project's `svelte`, or throws if the project lacks something that the switch needs. */
function checkProject() {
	if (!fs.existsSync('package.json'))
		throw new Error('There is no package.json here. Run `init` in the directory of the application');
	const svelte = resolveSvelte(process.cwd());
	if (!svelte)
		throw new Error(
			"svelte is not installed here. Install the project's dependencies, and run `init` in the directory of the application"
		);
	if (!findPackageVersion('svelte-rs', process.cwd())) {
		throw new Error(
			'svelte-rs is not installed in this project, so its build could not load it. Add it to devDependencies'
		);
	}
	if (addonError) throw addonError;
	return svelte;
}

/**
 * @param {string[]} paths
 * @param {import('./main.js').Flags} flags
 */
async function runCommand(paths, flags) {
	if (paths.length > 0)
		throw new UsageError(`\`init\` switches the working directory, and takes no path. Run it in ${paths[0]}`);
	const svelte = checkProject();
	if (!findSupportedVersion(svelte)) {
		console.log(
			`${await describeUnsupportedRelease(svelte.version)}\nThen run \`svelte-rs init\` again. No file was changed.`
		);
		return false;
	}

	const { reasons, edits, manualSteps } = createPlan();
	for (const reason of reasons) console.log(reason);
	for (const { filename, before, after } of edits) {
		console.log(
			`\n${createPatch(filename, before, after, undefined, undefined, { context: 2, headerOptions: FILE_HEADERS_ONLY })}`
		);
		if (!flags['dry-run']) fs.writeFileSync(filename, after);
	}
	for (const step of manualSteps) console.log(`\n${step}\n`);
	if (edits.length === 0 && manualSteps.length === 0) console.log('The project is already switched.');
	if (flags['dry-run']) {
		console.log('No file was changed, because of --dry-run.');
		return manualSteps.length === 0;
	}

	// Outside `src`, the output of a build can have the names of modules.
	const isVerified = await verify.runCommand([fs.existsSync('src') ? 'src' : '.'], {});
	if (manualSteps.length > 0) console.log('\nThe switch is incomplete until you make the changes above.');
	return isVerified && manualSteps.length === 0;
}

module.exports = { runCommand };
