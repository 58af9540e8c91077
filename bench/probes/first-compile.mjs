// Usage: node first-compile.mjs COMPILER import|require SOURCE
import { createRequire } from 'node:module';
import { RSVELTE_PACKAGE, consumeResult } from '../compilers.js';

/** @type {Record<string, string>} */
const SPECIFIERS = { svelte: 'svelte/compiler', rsvelte: RSVELTE_PACKAGE, 'svelte-rs': '../../index.js' };

const [name, loader, source] = process.argv.slice(2);
const require = createRequire(import.meta.url);
// Warms up Node's resolver, as a build tool has. Its first call takes a millisecond, and only some compilers make one.
require.resolve(SPECIFIERS.svelte);
const start = performance.now();
const { compile } = loader === 'import' ? await import(SPECIFIERS[name]) : require(SPECIFIERS[name]);
consumeResult(compile(source, { filename: 'Tiny.svelte' }));
const elapsedMs = performance.now() - start;
console.log(elapsedMs);
