'use strict';

const { loadConfig } = require('./config.js');
const { compileAll, findProjectSources } = require('./project.js');
const { formatCount, formatDiagnostic, getDiagnostics } = require('./report.js');

/**
 * @param {string[]} paths
 * @param {import('./main.js').Flags} flags
 */
async function runCommand(paths, flags) {
	const config = await loadConfig(flags.config);
	const filenames = findProjectSources(paths, config);
	const diagnostics = [];
	for await (const compiled of compileAll(filenames, config, { generate: false })) {
		for (const diagnostic of getDiagnostics(compiled)) {
			diagnostics.push(diagnostic);
			if (!flags.json) console.log(formatDiagnostic(diagnostic));
		}
	}
	const errorCount = diagnostics.filter(({ severity }) => severity === 'error').length;
	const warningCount = diagnostics.length - errorCount;
	if (flags.json) {
		console.log(JSON.stringify(diagnostics, null, 2));
	} else {
		const totals = `${formatCount(errorCount, 'error')} and ${formatCount(warningCount, 'warning')}`;
		console.log(`Found ${totals} in ${formatCount(filenames.length, 'file')}.`);
	}
	return errorCount === 0 && (warningCount === 0 || !flags['fail-on-warnings']);
}

module.exports = { runCommand };
