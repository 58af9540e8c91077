// Generates components and modules, nearly all valid, that mix scopes, runes, stores, TypeScript and comments.
'use strict';

const { Random } = require('./random.js');
const { Scope } = require('./scope.js');
const { generateBlock, generateInstanceScript, generateModuleScript } = require('./script.js');
const { generateStyleSheet } = require('./style.js');
const { generateTemplate } = require('./template.js');

const SVELTE5_OPTIONS = [
	{ css: 'injected' },
	{ customElement: true },
	{ fragments: 'tree' },
	{ namespace: 'svg' },
	{ preserveComments: true },
	{ preserveWhitespace: true },
	{ accessors: true },
	{ immutable: true },
	{ compatibility: { componentApi: 4 } }
];

const SVELTE4_OPTIONS = [
	{ css: 'external' },
	{ customElement: true },
	{ namespace: 'svg' },
	{ preserveComments: true },
	{ preserveWhitespace: true },
	{ accessors: true },
	{ immutable: true },
	{ legacy: true },
	{ hydratable: true },
	{ loopGuardTimeout: 100 },
	{ varsReport: 'full' }
];

/** A minimal component for each construct that only some of the supported releases accept. */
const SYNTAX_PROBES = { hasDeclarationTags: '{#if a}{let b = $state(1)}{/if}' };

/** Returns, for each key of `SYNTAX_PROBES`, whether the compiler `official` accepts the construct. */
function detectSyntax(official) {
	const syntax = {};
	for (const [name, source] of Object.entries(SYNTAX_PROBES)) {
		try {
			official.compile(source, { generate: false });
			syntax[name] = true;
		} catch (error) {
			if (!error.code) throw error;
			syntax[name] = false;
		}
	}
	// Before this fix, `*/` in a string of an unused rule ends the comment that encloses the rule.
	const { css } = official.compile('<style>a { content: "*/" }</style>', {});
	syntax.escapesCommentEnd = !css.code?.includes('"*/"');
	return syntax;
}

function generateComponent(moduleScope) {
	const { random, file } = moduleScope;
	const lang = file.isTypeScript ? ' lang="ts"' : '';
	const context = file.isSvelte4 ? 'context="module"' : 'module';
	const instanceScope = moduleScope.createChild({ canAwait: file.isAsync });
	moduleScope.hasUniqueNames = true;
	return [
		random.expandOptional(20, () => `<script ${context}${lang}>${generateModuleScript(moduleScope)}</script>`),
		`<script${lang}>${generateInstanceScript(instanceScope)}</script>`,
		generateTemplate(instanceScope),
		random.expandOptional(35, () => `<style>\n\t${generateStyleSheet(random, file.syntax)}\n</style>`)
	].join('\n');
}

function generateCase(seed, { isSvelte4, syntax }) {
	const random = new Random(seed);
	const isModule = !isSvelte4 && random.pickBoolean(10);
	const usesRunes = isModule || (!isSvelte4 && random.pickBoolean(60));
	const file = {
		random,
		syntax,
		usesRunes,
		isSvelte4,
		isAsync: usesRunes && random.pickBoolean(20),
		isTypeScript: !isModule && !isSvelte4 && random.pickBoolean(35),
		usesSemicolons: random.pickBoolean(70),
		triviaPercent: random.pickItem([0, 0, 10, 40]),
		// Expressions and blocks contain each other. Passing the function avoids an import cycle.
		generateBlock
	};
	const scope = new Scope(file);
	const text = isModule ? generateModuleScript(scope) : generateComponent(scope);
	const source = random.pickBoolean(10) ? text.replaceAll('\n', '\r\n') : text;

	const name = isModule ? 'fuzzed.svelte.js' : 'Fuzzed.svelte';
	const options = { filename: name };
	if (!isModule && random.pickBoolean(25)) {
		Object.assign(options, random.pickItem(isSvelte4 ? SVELTE4_OPTIONS : SVELTE5_OPTIONS));
	}
	if (file.isAsync) options.experimental = { async: true };
	return { name, source, options };
}

/**
 * Returns a function from a seed to a `TestCase` of support/corpus.js, which uses only syntax that the compiler
 * `official` accepts.
 */
function createGenerator(official) {
	const dialect = { isSvelte4: official.VERSION.startsWith('4.'), syntax: detectSyntax(official) };
	return (seed) => generateCase(seed, dialect);
}

module.exports = { createGenerator };
