// Each row of the feature table has a fixture whose official result differs across the row's boundaries.
'use strict';

const assert = require('node:assert/strict');
const { test } = require('node:test');
const { isDeepStrictEqual } = require('node:util');
const { createCompiler } = require('svelte-rs');
const binding = require('../lib/binding.js');
const { compareResults, formatDifference } = require('../lib/compare.js');
const { SVELTE5_VERSIONS } = require('../lib/versions.js');
const { compileInModes, readFixtures } = require('./support/corpus.js');
const { loadOfficialCompiler } = require('./support/releases.js');

const featureFixtures = readFixtures().filter(({ name }) => name.startsWith('features/'));

/** Returns the pairs of adjacent releases of which exactly one has the feature. */
function getBoundaries({ first, last }) {
	const indexes = [SVELTE5_VERSIONS.indexOf(first), SVELTE5_VERSIONS.indexOf(last) + 1];
	return indexes
		.filter((index) => index > 0 && index < SVELTE5_VERSIONS.length)
		.map((index) => SVELTE5_VERSIONS.slice(index - 1, index + 1));
}

function parseToJson(compiler, source, options) {
	try {
		return JSON.parse(JSON.stringify(compiler.parse(source, options)));
	} catch (error) {
		return error.code;
	}
}

/** Returns the input of each hook of `preprocess` and the result. The hooks remove the `lang` attribute. */
async function tracePreprocess(compiler, source) {
	const hookInputs = [];
	const removeLang = ({ content, attributes }) => {
		hookInputs.push({ content, attributes: { ...attributes } });
		delete attributes.lang;
		return { code: content, attributes };
	};
	const { code } = await compiler.preprocess(source, { script: removeLang, style: removeLang });
	return { hookInputs, code };
}

function getMapSources(compiler, { source, options }) {
	const { sources, sourcesContent } = compiler.compile(source, options).js.map;
	return { sources, sourcesContent };
}

/** Describes the first difference between two compilers on `fixture`, in `compile`, `parse` or `preprocess`. */
async function findDifference(fixture, expectedCompiler, actualCompiler) {
	const compilers = { official: expectedCompiler, native: actualCompiler };
	for (const { mode, expected, actual } of compileInModes(fixture, compilers)) {
		const difference = compareResults(expected, actual);
		if (difference) return `${mode}: ${formatDifference(difference)}`;
	}
	if (!fixture.name.endsWith('.svelte')) return undefined;
	for (const options of [{ modern: true }, { modern: false }, { modern: true, loose: true }]) {
		const expected = parseToJson(expectedCompiler, fixture.source, options);
		const actual = parseToJson(actualCompiler, fixture.source, options);
		if (!isDeepStrictEqual(expected, actual)) return `parse with ${JSON.stringify(options)}`;
	}
	const pair = [expectedCompiler, actualCompiler];
	if (fixture.options.sourcemap && !isDeepStrictEqual(...pair.map((compiler) => getMapSources(compiler, fixture)))) {
		return 'the sources of the source map';
	}
	const traces = await Promise.all(pair.map((compiler) => tracePreprocess(compiler, fixture.source)));
	if (!isDeepStrictEqual(...traces)) return 'preprocess';
	return undefined;
}

/** The options of the features that a fixture cannot cover: a function, and a warning that is reported only once. */
const FEATURE_OPTIONS = {
	CSS_HASH_VALIDATED: { cssHash: () => '1st' },
	COMPONENT_API_DEPRECATED: { compatibility: { componentApi: 4 } }
};

function getDiagnosticCodes(compiler, options) {
	try {
		return compiler.compile('<p></p><style>p { top: 0 }</style>', options).warnings.map(({ code }) => code);
	} catch (error) {
		return [error.code];
	}
}

function assertOptionDiagnostics(feature) {
	const getCodes = (compiler) => getDiagnosticCodes(compiler, FEATURE_OPTIONS[feature.name]);
	const [versions] = getBoundaries(feature);
	const expected = versions.map((version) => getCodes(loadOfficialCompiler(version)));
	const actual = versions.map((svelteVersion) => getCodes(createCompiler({ svelteVersion })));
	assert.notDeepEqual(...expected);
	assert.deepEqual(actual, expected);
}

for (const feature of binding.features()) {
	test(`matches both sides of ${feature.name}`, async () => {
		if (feature.name in FEATURE_OPTIONS) return assertOptionDiagnostics(feature);
		const fixture = featureFixtures.find(({ name }) => name.startsWith(`features/${feature.name.toLowerCase()}.`));
		assert.ok(fixture, 'the feature has no fixture');
		const boundaries = getBoundaries(feature);
		assert.notEqual(boundaries.length, 0, 'every supported release has the feature');

		for (const versions of boundaries) {
			const officialDifference = await findDifference(fixture, ...versions.map(loadOfficialCompiler));
			assert.ok(officialDifference, `${versions.join(' and ')} give the same result`);
			for (const svelteVersion of versions) {
				const difference = await findDifference(
					fixture,
					loadOfficialCompiler(svelteVersion),
					createCompiler({ svelteVersion })
				);
				assert.ok(!difference, `${svelteVersion}, ${difference}`);
			}
		}
	});
}
