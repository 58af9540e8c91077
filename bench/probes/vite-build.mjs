// Runs `vite build` on ../app, and prints the CPU time of all threads since the process began.
// Usage: node vite-build.mjs COMPILER | record | replay
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import { deserialize, serialize } from 'node:v8';
import { COMPILER_LOADERS } from '../compilers.js';

/** @import { CompileResult } from 'svelte/compiler' */
/** @typedef {(source: string, options: { filename?: string }) => CompileResult} Compile */

const RESULTS_FILE = new URL('../node_modules/.results', import.meta.url);
const [name] = process.argv.slice(2);

/** @type {Map<string | undefined, CompileResult>} */
const results = name === 'replay' ? deserialize(fs.readFileSync(RESULTS_FILE)) : new Map();

/** @type {(compile: Compile) => Compile} */
const recordResults = (compile) => (source, options) => {
	const result = compile(source, options);
	const { js, css, warnings, metadata } = result;
	results.set(options.filename, structuredClone({ js, css, warnings, metadata, ast: null }));
	return result;
};

/** @type {Compile} */
const replayResult = (_, { filename }) => /** @type {CompileResult} */ (results.get(filename));

async function loadCompiler() {
	// The plugin loads the official compiler in any case.
	if (name === 'svelte') return undefined;
	if (name === 'replay')
		return { ...(await import('svelte/compiler')), compile: replayResult, compileModule: replayResult };
	if (name !== 'record') return COMPILER_LOADERS[name]();
	const native = COMPILER_LOADERS['svelte-rs']();
	return { ...native, compile: recordResults(native.compile), compileModule: recordResults(native.compileModule) };
}

Object.assign(globalThis, { compiler: await loadCompiler() });
process.on('exit', () => {
	if (name === 'record') fs.writeFileSync(RESULTS_FILE, serialize(results));
	const { user, system } = process.cpuUsage();
	console.log((user + system) / 1000);
});
process.argv.splice(2, 1, 'build', fileURLToPath(new URL('../app', import.meta.url)));
await import(new URL('bin/vite.js', import.meta.resolve('vite/package.json')).href);
