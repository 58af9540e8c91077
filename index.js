// The main entry. Each file is compiled for the `svelte` that its output will import.
//
// Upstream: `index.js`.
'use strict';

const { createProjectCompiler, findVitePluginCaller } = require('./lib/dispatch.js');
const { createCompiler } = require('./lib/engine.js');
const { supportedVersions } = require('./lib/versions.js');

const DEEP_COPY_CALL_SITE_COUNT = 40;

const compiler = createProjectCompiler(process.cwd());

// One assignment for each name, so that Node detects it for `import { name }`.
exports.VERSION = compiler.VERSION;
exports.engine = compiler.engine;
exports.compile = compiler.compile;
exports.compileModule = compiler.compileModule;
exports.compileAsync = compiler.compileAsync;
exports.compileModuleAsync = compiler.compileModuleAsync;
exports.compileMany = compiler.compileMany;
exports.parse = compiler.parse;
exports.parseCss = compiler.parseCss;
exports.preprocess = compiler.preprocess;
exports.nativePreprocess = compiler.nativePreprocess;
exports.print = compiler.print;
exports.migrate = compiler.migrate;
exports.walk = compiler.walk;
exports.createCompiler = createCompiler;
exports.supportedVersions = supportedVersions;

// A vite-plugin-svelte that ignores its `compiler` option never calls this module, but it deep-copies the option.
Reflect.defineProperty(exports, 'engine', {
	enumerable: true,
	get() {
		const pluginModule = findVitePluginCaller(DEEP_COPY_CALL_SITE_COUNT);
		if (pluginModule) require('./lib/vite-plugin-version.js').checkCompilerOption(pluginModule);
		return compiler.engine;
	}
});
