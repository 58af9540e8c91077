// Usage: node peak-memory.js COMPILER
'use strict';

const { COMPILER_LOADERS, consumeResult } = require('../compilers.js');
const { readLibraries } = require('../inputs.js');

const compiler = COMPILER_LOADERS[process.argv[2]]();
const { components, modules } = readLibraries();
for (const { source, filename } of components) consumeResult(compiler.compile(source, { filename }));
for (const { source, filename } of modules) consumeResult(compiler.compileModule(source, { filename }));
console.log(process.resourceUsage().maxRSS / 1000);
