// Validates the options of Svelte 4, and converts them to the arguments of the binding.
//
// Upstream (Svelte 4): `compile/index.js`.
'use strict';

const binding = require('../binding.js');
const { warnOnce } = require('../notice.js');
const { readMap } = require('../input-map.js');
const { createOptionWarning } = require('./diagnostics.js');

/** @import { ExtendedOptions } from '../binding-types.js' */
/** @import { CssHash } from '../job.js' */
/** @import { CompileOptions, Warning } from './types.js' */

const { Flag } = binding;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const NAMESPACE = /^(foreign|html|mathml|svg|xlink|xml|xmlns)$/;
const NAMESPACE_URLS = new Set([
	'https://svelte.dev/docs/special-elements#svelte-options',
	...['1999/xhtml', '1998/Math/MathML', '2000/svg', '1999/xlink', 'XML/1998/namespace', '2000/xmlns'].map(
		(path) => `http://www.w3.org/${path}`
	)
]);

/** The flag that each option sets when it is truthy. The other valid options map to 0. */
const FLAGS = new Map([
	['dev', Flag.Dev],
	['accessors', Flag.Accessors],
	['immutable', Flag.Immutable],
	['hydratable', Flag.Hydratable],
	['legacy', Flag.LegacyBrowsers],
	['customElement', Flag.CustomElement],
	['preserveComments', Flag.PreserveComments],
	['preserveWhitespace', Flag.PreserveWhitespace],
	...[
		'name filename sourcemap enableSourcemap generate errorMode varsReport outputFilename cssOutputFilename',
		'sveltePath namespace tag css loopGuardTimeout cssHash discloseVersion format'
	].flatMap((keys) => keys.split(' ').map((key) => /** @type {const} */ ([key, 0])))
]);

/** @type {Map<unknown, number>} */
const CSS_MODES = new Map([
	['injected', Flag.InjectCss],
	['external', 0],
	['none', Flag.SkipStyle]
]);

/** @param {CompileOptions['css']} css */
function getCssFlag(css = 'injected') {
	if (typeof css === 'boolean') {
		const mode = css ? 'injected' : 'external';
		warnOnce(`The option \`css: ${css}\` is deprecated. Use \`css: '${mode}'\``);
		return getCssFlag(mode);
	}
	const flag = CSS_MODES.get(css);
	if (flag !== undefined) return flag;
	throw new Error(`The option \`css\` must be 'injected', 'external' or 'none', not ${JSON.stringify(css)}`);
}

/** @param {CompileOptions} options */
function readFlags(options) {
	let flags = Flag.Svelte4 | getCssFlag(options.css);
	for (const key of Object.keys(options)) {
		const flag = FLAGS.get(key);
		if (flag === undefined) throw new Error(`Svelte 4 has no compiler option \`${key}\``);
		if (options[/** @type {keyof CompileOptions} */ (key)]) flags |= flag;
	}
	if (options.customElement && !('accessors' in options)) flags |= Flag.Accessors;
	if (options.generate === 'ssr') flags |= Flag.Server;
	if (options.generate === false) flags |= Flag.CheckOnly;
	if (options.errorMode === 'warn') flags |= Flag.ErrorsAsWarnings;
	if (options.varsReport === 'full') flags |= Flag.AllVariables;
	if (!(options.discloseVersion ?? true)) flags |= Flag.HideVersion;
	return flags;
}

/**
 * @param {CompileOptions} options
 * @returns {ExtendedOptions | undefined}
 */
function readExtendedOptions({ tag, namespace, sveltePath, loopGuardTimeout, dev, sourcemap }) {
	if (!(tag || namespace || sveltePath || loopGuardTimeout || (dev && sourcemap))) return undefined;
	if (namespace && !NAMESPACE.test(namespace) && !NAMESPACE_URLS.has(namespace)) {
		throw new Error(
			`The option \`namespace\` must be a namespace name, such as "svg", or its URL, not ${JSON.stringify(namespace)}`
		);
	}
	return {
		tag: tag || undefined,
		namespace: namespace || undefined,
		sveltePath: sveltePath || undefined,
		loopGuardTimeout: Number(loopGuardTimeout) || undefined,
		map: dev && sourcemap ? readMap(sourcemap, 'The `sourcemap` option') : undefined
	};
}

/** @param {CompileOptions} options */
function validateOptions({ name, filename, loopGuardTimeout, dev, format }) {
	/** @type {Warning[]} */
	const warnings = [];
	if (format)
		warnOnce(
			'The option `format` is ignored: Svelte 4 always emits an ES module. Remove the option, or update the plugin that sets it'
		);
	if (filename && typeof filename !== 'string') throw new Error('The option `filename` must be a string');
	if (name && !IDENTIFIER.test(name)) {
		throw new Error(`The option \`name\` must be an identifier, not ${JSON.stringify(name)}`);
	}
	if (name && /^[a-z]/.test(name)) {
		warnings.push(
			createOptionWarning(
				'options-lowercase-name',
				`The option \`name\` should start with a capital letter, but it is "${name}"`,
				filename
			)
		);
	}
	if (loopGuardTimeout && !dev) {
		const message = 'The option `loopGuardTimeout` has no effect without `dev: true`';
		warnings.push(createOptionWarning('options-loop-guard-timeout', message, filename));
	}
	return warnings;
}

class Settings {
	/** @param {CompileOptions} options */
	constructor(options) {
		const { filename, enableSourcemap = true, cssHash } = options;
		this.startTime = performance.now();
		this.warnings = validateOptions(options);
		this.hasScriptMap = Boolean(typeof enableSourcemap === 'boolean' ? enableSourcemap : enableSourcemap.js);
		this.hasStyleMap = Boolean(typeof enableSourcemap === 'boolean' ? enableSourcemap : enableSourcemap.css);
		this.flags = readFlags(options);
		if (!this.hasScriptMap) this.flags |= Flag.NoScriptMap;
		if (!this.hasStyleMap) this.flags |= Flag.NoStyleMap;
		this.filename = filename || undefined;
		this.rootDir = process.cwd();
		this.name = options.name || undefined;
		this.extendedOptions = readExtendedOptions(options);
		this.outputFilename = options.outputFilename;
		this.sourcemap = options.sourcemap;
		this.reportsVariables = options.varsReport !== false;
		/** @type {CssHash | undefined} */
		this.cssHash = cssHash && ((css, _, name) => String(cssHash({ css, filename, name, hash: binding.hash })));
	}
}

exports.Settings = Settings;
