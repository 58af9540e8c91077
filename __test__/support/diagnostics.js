// Reads the diagnostic tables and their fixtures. `kind` is 'errors' or 'warnings'.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const FIXTURE_DIRECTORY = path.join(__dirname, '../fixtures/diagnostics');
const TABLE_DIRECTORY = path.join(__dirname, '../../crates/base/src');

/** Codes that Svelte defines and never reports. */
const UNREACHABLE_CODES = {
	a11y_incorrect_aria_attribute_type_id: 'an empty id is reported as a11y_incorrect_aria_attribute_type',
	unterminated_string_constant: 'an open string is reported as js_parse_error or unexpected_eof'
};

const readText = (...segments) => fs.readFileSync(path.join(...segments), 'utf8');

function readTables(kind) {
	const directory = path.join(TABLE_DIRECTORY, kind);
	return fs
		.readdirSync(directory)
		.map((table) => readText(directory, table))
		.join('');
}

const readNativeCodes = (kind) => readTables(kind).match(/(?<=^ {4})\w+(?=\(.*\) =>)/gm);

/** Maps each code that Svelte has removed to the last release that defines it. */
function readLastReleases(kind) {
	const matches = readTables(kind).matchAll(/@until\("(?<release>.+)"\)\s+(?<code>\w+)/g);
	return new Map(matches.map(({ groups }) => [groups.code, groups.release]));
}

/** Returns the constructor name and the code of each entry in the Svelte 4 table of `kind`. */
function readSvelte4Entries(kind) {
	const table = readText(TABLE_DIRECTORY, 'svelte4', `${kind}.rs`);
	return Array.from(table.matchAll(/^ {4}(?<name>\w+)\(.*\) => "(?<code>[\w-]+)"/gm), (match) => match.groups);
}

/** Returns the `source` and `options` of the fixture of `code`. */
function readFixture(code) {
	const hasFile = (name) => fs.existsSync(path.join(FIXTURE_DIRECTORY, name));
	const filename = hasFile(`${code}.svelte.js`) ? `${code}.svelte.js` : `${code}.svelte`;
	const optionsFile = `${code}.options.json`;
	const options = hasFile(optionsFile) ? JSON.parse(readText(FIXTURE_DIRECTORY, optionsFile)) : {};
	return { source: readText(FIXTURE_DIRECTORY, filename), options: { filename, ...options } };
}

/** Compiles `source` with `compiler`, and returns its warnings or its error. */
function collectDiagnostics(compiler, { source, options }) {
	const compile = options.filename.endsWith('.js') ? compiler.compileModule : compiler.compile;
	try {
		return { warnings: compile(source, options).warnings, errors: [] };
	} catch (error) {
		return { warnings: [], errors: [error] };
	}
}

module.exports = {
	UNREACHABLE_CODES,
	collectDiagnostics,
	readFixture,
	readLastReleases,
	readNativeCodes,
	readSvelte4Entries
};
