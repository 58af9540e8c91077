// `svelte-rs/lyt`. See docs/lyt.md.
'use strict';

const { compile } = require('./compile.js');
const { compileSFC, generateTypeDeclarations, parseSFC, scopeCSS } = require('./sfc.js');
const { parseHTML } = require('./ast.js');

/** @type {typeof import('./types.js').CompilerPatchFlags} */
const CompilerPatchFlags = Object.freeze({
	TEXT: 1,
	CLASS: 2,
	STYLE: 4,
	PROPS: 8,
	FULL_PROPS: 16,
	EVENT: 32,
	SLOTS: 64,
	STABLE_FRAGMENT: 128,
	KEYED_FRAGMENT: 256,
	UNKEYED_FRAGMENT: 512,
	NEED_PATCH: 1024
});

module.exports = { CompilerPatchFlags, compile, compileSFC, generateTypeDeclarations, parseHTML, parseSFC, scopeCSS };
