// Inserts `svelte-rs exec` into the scripts of a package.json, and keeps the rest of its text.
'use strict';

const acorn = require('acorn');
const { applyEdits } = require('./text-edits.js');

/** @typedef {{ text: string, start: number }} Word */

const HOOK_PREFIX = 'svelte-rs exec ';
/** An operator that ends a simple command, or else a word with its quotes and escapes. */
const SHELL_TOKEN = /(?<operator>[&|;()\n])|(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[<>]&|[^\s&|;()])+/g;
const ASSIGNMENT = /^\w+=/;
/** Programs that run their arguments as a command. They may set `NODE_OPTIONS`, so the hook goes after them. */
const WRAPPER = /^(cross-env|dotenvx?|env|env-cmd|time|npx|bunx|(npm|pnpm|yarn) exec)( |$)/;
/** Programs that receive a command as a path or a quoted string. The hook goes before them. */
const LAUNCHER = /^(node|bun|bunx|deno|concurrently|nodemon|cross-env-shell|sh|bash)$/;

/**
 * Splits `script` into simple commands.
 * @param {string} script
 */
function parseCommands(script) {
	/** @type {Word[][]} */
	const commands = [[]];
	for (const { 0: text, index: start, groups } of script.matchAll(SHELL_TOKEN)) {
		if (groups?.operator) commands.push([]);
		else commands[commands.length - 1].push({ text, start });
	}
	return commands;
}

/**
 * Finds the word of a simple command before which the hook belongs.
 * @param {Word[]} words
 * @param {string[]} programs
 * @returns {Word | undefined} `undefined` if the command runs none of `programs`
 */
function findHookTarget(words, programs) {
	const index = words.findIndex(({ text }) => !ASSIGNMENT.test(text));
	if (index === -1) return undefined;
	const [program, ...args] = words.slice(index);
	if (programs.includes(program.text.replace(/^.*\/\.bin\//, ''))) return program;

	const hasProgram = (/** @type {Word} */ { text }) =>
		text.split(/[\s"'/]|\.[cm]?js\b/).some((name) => programs.includes(name));
	if (LAUNCHER.test(program.text)) return args.some(hasProgram) ? program : undefined;
	if (program.text === 'svelte-rs' && args[0]?.text === 'exec') return findHookTarget(args.slice(1), programs);
	if (!WRAPPER.test(`${program.text} ${args[0]?.text}`)) return undefined;
	return args
		.values()
		.map((_, argumentIndex) => findHookTarget(args.slice(argumentIndex), programs))
		.find(Boolean);
}

/**
 * Returns the string literals of the `scripts` object.
 * @param {string} manifest the text of package.json
 * @returns {(acorn.Literal & { value: string })[]}
 */
function findScriptLiterals(manifest) {
	/** @type {any} */
	let root;
	try {
		JSON.parse(manifest.trim());
		root = acorn.parseExpressionAt(manifest, 0, { ecmaVersion: 'latest' });
	} catch (cause) {
		throw new Error(`package.json is not valid JSON: ${/** @type {Error} */ (cause).message}`, { cause });
	}
	const scripts = root.properties?.findLast((/** @type {any} */ { key }) => key.value === 'scripts')?.value;
	return (scripts?.properties ?? []).flatMap((/** @type {any} */ { value }) =>
		typeof value.value === 'string' ? value : []
	);
}

/**
 * Prefixes each command that runs one of `programs`, unless it has the hook.
 * @param {string} manifest the text of package.json
 * @param {string[]} programs
 * @returns {{ text: string, hasHook: boolean }} `hasHook` is whether a script of `text` runs one of `programs`
 */
function addHookToScripts(manifest, programs) {
	const edits = [];
	let hasHook = false;
	for (const { value: script, start, end } of findScriptLiterals(manifest)) {
		const insertions = [];
		for (const words of parseCommands(script)) {
			const target = findHookTarget(words, programs);
			if (!target) continue;
			hasHook = true;
			const isSwitched = words.some(({ text }) => /(^|=|["' ])svelte-rs($|\/register| exec )/.test(text));
			if (!isSwitched) insertions.push({ start: target.start, text: HOOK_PREFIX });
		}
		if (insertions.length > 0) edits.push({ start, end, text: JSON.stringify(applyEdits(script, insertions)) });
	}
	return { text: applyEdits(manifest, edits), hasHook };
}

/**
 * Returns the values of `--config` and `-c` in the commands that run one of `programs`.
 * @param {string} manifest the text of package.json
 * @param {string[]} programs
 */
function findConfigArguments(manifest, programs) {
	const files = [];
	for (const words of findScriptLiterals(manifest).flatMap(({ value }) => parseCommands(value))) {
		const target = findHookTarget(words, programs);
		if (!target) continue;
		const args = words.slice(words.indexOf(target)).flatMap(({ text }) => text.replaceAll(/["']/g, '').split('='));
		const flagIndex = args.findIndex((argument) => argument === '--config' || argument === '-c');
		if (flagIndex !== -1) files.push(args[flagIndex + 1]);
	}
	return files;
}

module.exports = { addHookToScripts, findConfigArguments };
