// `svelte-rs/v4`: the compiler of Svelte 4, whichever Svelte is installed.
//
// Upstream (Svelte 4): `index.js`.
'use strict';

const { createCompiler } = require('../engine.js');
const { LATEST_SVELTE4_VERSION } = require('../versions.js');

const compiler = createCompiler({ svelteVersion: LATEST_SVELTE4_VERSION });

// One assignment for each name, so that Node detects it for `import { name }`.
exports.VERSION = compiler.VERSION;
exports.engine = compiler.engine;
exports.compile = compiler.compile;
exports.compileAsync = compiler.compileAsync;
exports.compileMany = compiler.compileMany;
exports.parse = compiler.parse;
exports.preprocess = compiler.preprocess;
exports.walk = compiler.walk;
