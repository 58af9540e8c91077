// Validates compile options, and converts them to the arguments of the binding.
//
// Upstream: `validate-options.js`.
'use strict';

const binding = require('./binding.js');
const { importLazily } = require('./lazy.js');
const { UNKNOWN_FILE } = require('./paths.js');
const { describeType } = require('./source.js');

/** @import { Warning } from 'svelte/compiler' */
/** @typedef {(value: any, settings: Settings, keypath: string) => void} Validator Checks a defined option, and stores it. */
/** @typedef {{ key: string, keypath: string, validator: Validator, order: number }} Entry */

const createOptionError = importLazily(() => require('./diagnostics.js'), 'createOptionError');
const takeOptionWarning = importLazily(() => require('./diagnostics.js'), 'takeOptionWarning');
const hasFeature = importLazily(() => require('./features.js'), 'hasFeature');

const { Flag } = binding;
const DEFAULT_ROOT_DIRECTORY = process.cwd();
const CSS_IDENTIFIER = /^(--|-?[A-Za-z_\x80-\uffff])[-\w\x80-\uffff]*$/;
const RELATIVE_PATH = /^\.{1,2}($|[/\\])/;

class Settings {
	versionIndex = 0;
	flags = 0;
	rootDir = DEFAULT_ROOT_DIRECTORY;
	/** @type {string | undefined} */ filename;
	/** @type {string | undefined} */ name;
	/** @type {{ renderer: string } | undefined} */ extendedOptions;
	/** @type {string | undefined} */ outputFilename;
	/** @type {string | undefined} */ cssOutputFilename;
	/** @type {boolean | undefined} */ modernAst;
	/** @type {object | string | undefined} */ sourcemap;
	/** @type {((warning: Warning) => boolean) | undefined} */ warningFilter;
	/** @type {import('./job.js').CssHash | undefined} */ cssHash;
	/** @type {Warning[] | undefined} */ optionWarnings;

	/**
	 * @param {string} code
	 * @param {string} details
	 * @returns {never}
	 */
	throwError(code, details) {
		throw createOptionError(code, details, this.filename);
	}

	/**
	 * @param {string} keypath
	 * @param {string} requirement follows "must" in the message
	 * @param {unknown} value
	 * @returns {never}
	 */
	rejectValue(keypath, requirement, value) {
		this.throwError('options_invalid_value', `\`${keypath}\` must ${requirement}, not ${formatValue(value)}`);
	}

	/** @param {string} code */
	addWarning(code) {
		this.optionWarnings ??= [];
		this.optionWarnings.push(...takeOptionWarning(code, this.filename));
	}
}

/** @param {unknown} value */
function formatValue(value) {
	if (typeof value === 'string') return JSON.stringify(value);
	return Object(value) === value ? describeType(value) : String(value);
}

/** @type {(type: string) => Validator} Stores the value in the setting that has the name of the option. */
const acceptType = (type) => (value, settings, keypath) => {
	if (typeof value !== type) settings.rejectValue(keypath, `be a ${type}`, value);
	/** @type {Record<string, any>} */ (settings)[keypath] = value;
};

/** @type {(...choices: [value: unknown, flag: number][]) => Validator} */
function acceptChoice(...choices) {
	const flags = new Map(choices);
	return (value, settings, keypath) => {
		const flag = flags.get(value);
		if (flag === undefined)
			return settings.rejectValue(keypath, `be ${[...flags.keys()].map(formatValue).join(' or ')}`, value);
		settings.flags |= flag;
	};
}

/** @type {(flag: number) => Validator} */
const acceptBoolean = (flag) => acceptChoice([true, flag], [false, 0]);

/** @type {(validator: Validator) => Validator} Also accepts a function from `{ filename }` to the value. */
const acceptPerFile = (validator) => (option, settings, keypath) => {
	const value = typeof option === 'function' ? option({ filename: settings.filename ?? UNKNOWN_FILE }) : option;
	validator(value, settings, keypath);
};

/** @type {(code: string, validator?: Validator) => Validator} */
const warnDeprecated = (code, validator) => (value, settings, keypath) => {
	settings.addWarning(code);
	validator?.(value, settings, keypath);
};

/** @type {(fix: string) => Validator} */
const rejectRemoved = (fix) => (_, settings, keypath) =>
	settings.throwError('options_removed', `\`${keypath}\`. ${fix}`);

/**
 * Accepts an object of options. Only the validators of its defined keys run, in the order of `validators`.
 * @param {Record<string, Validator>} validators
 * @param {string} [prefix] of the keypaths
 * @returns {Validator}
 */
function acceptObject(validators, prefix = '') {
	/** @type {Map<string, Entry>} Filled on the first use of each key, to reduce the load time. */
	const entries = new Map();

	/** @type {(key: string, settings: Settings) => Entry} */
	function addEntry(key, settings) {
		const order = Object.keys(validators).indexOf(key);
		if (order < 0) settings.throwError('options_unrecognised', prefix + key);
		const entry = { key, keypath: prefix + key, validator: validators[key], order };
		entries.set(key, entry);
		return entry;
	}

	return (options, settings, objectKeypath) => {
		if (!options || typeof options !== 'object' || Array.isArray(options)) {
			settings.rejectValue(objectKeypath, 'be an object', options);
		}
		/** @type {Entry[]} */
		const sortedEntries = [];
		for (const key in options) {
			const entry = entries.get(key) ?? addEntry(key, settings);
			// An insertion sort: for a few keys, `sort` costs more than all the validators.
			let index = sortedEntries.length;
			for (; index > 0 && sortedEntries[index - 1].order > entry.order; index--) {
				sortedEntries[index] = sortedEntries[index - 1];
			}
			sortedEntries[index] = entry;
		}
		for (const { key, keypath, validator } of sortedEntries) {
			const value = options[key];
			if (value !== undefined) validator(value, settings, keypath);
		}
	};
}

const validateTarget = acceptChoice(['client', 0], ['server', Flag.Server], [false, Flag.CheckOnly]);
const validateSvelte4Target = warnDeprecated('options_renamed_ssr_dom', acceptChoice(['dom', 0], ['ssr', Flag.Server]));

/** @type {Validator} */
function validateGenerate(value, settings, keypath) {
	if (value === 'dom' || value === 'ssr') validateSvelte4Target(value, settings, keypath);
	else validateTarget(value, settings, keypath);
}

/** @type {Validator} `validateOptions` has already stored a valid value. */
function validateFilename(value, settings, keypath) {
	if (typeof value !== 'string') settings.rejectValue(keypath, 'be a string', value);
}

const validateRendererModule = acceptPerFile((specifier, settings, keypath) => {
	if (specifier === null) settings.flags |= Flag.DomRenderer;
	else if (typeof specifier === 'string') settings.extendedOptions = { renderer: specifier };
	else settings.rejectValue(keypath, 'resolve each file to a module specifier, or to `null` for the DOM', specifier);
});

/** @type {Validator} */
function validateCustomRenderer(value, settings, keypath) {
	if (value !== true && typeof value !== 'string' && typeof value !== 'function') {
		settings.rejectValue(keypath, "be a renderer's module specifier, a function of `{ filename }`, or `true`", value);
	}
	if (typeof value === 'string' && RELATIVE_PATH.test(value)) {
		settings.rejectValue(
			keypath,
			'be importable from every directory, such as "my-renderer" or "/src/renderer.js"',
			value
		);
	}
	if (!(settings.flags & Flag.Module)) validateRendererModule(value === true ? null : value, settings, keypath);
}

const validateExperimentalKeys = acceptObject(
	{ async: acceptBoolean(Flag.Async), customRenderer: validateCustomRenderer },
	'experimental.'
);

/** @type {Validator} */
function validateExperimental(options, settings, keypath) {
	if ('customRenderer' in Object(options) && !hasFeature(settings.versionIndex, 'CUSTOM_RENDERER')) {
		settings.throwError('options_unrecognised', `${keypath}.customRenderer`);
	}
	validateExperimentalKeys(options, settings, keypath);
}

const acceptComponentApi = acceptChoice([4, Flag.ClassApi], [5, 0]);

/** @type {Validator} */
function validateComponentApi(value, settings, keypath) {
	if (hasFeature(settings.versionIndex, 'COMPONENT_API_DEPRECATED'))
		settings.addWarning('options_deprecated_component_api');
	acceptComponentApi(value, settings, keypath);
}

/** @type {Validator} */
function validateCssHash(getClassName, settings, keypath) {
	if (typeof getClassName !== 'function') settings.rejectValue(keypath, 'be a function', getClassName);
	settings.cssHash = (css, filename, name) => {
		const className = getClassName({ css, filename, name, hash: binding.hash });
		if (typeof className === 'string' && CSS_IDENTIFIER.test(className)) return className;
		if (!hasFeature(settings.versionIndex, 'CSS_HASH_VALIDATED')) return String(className);
		// This error has the `filename` of the analyze phase, which is relative to `rootDir`.
		const errorSettings = Object.assign(new Settings(), { filename: settings.filename && filename });
		return errorSettings.rejectValue(keypath, 'return a plain CSS identifier, such as "s-1a2b"', className);
	};
}

/** @type {Validator} */
function storeRunes(value, settings) {
	if (value !== undefined && value !== null) settings.flags |= value ? Flag.Runes : Flag.Legacy;
}

/** @type {Validator} The map is validated when it is composed. */
function storeSourcemap(value, settings) {
	settings.sourcemap = value;
}

/** @type {Record<string, Validator>} */
const COMMON_VALIDATORS = {
	filename: validateFilename,
	rootDir: acceptType('string'),
	dev: acceptBoolean(Flag.Dev),
	generate: validateGenerate,
	warningFilter: acceptType('function'),
	experimental: validateExperimental
};

const TYPESCRIPT_FIX = 'To keep the imports that only the template uses, set `verbatimModuleSyntax` in tsconfig.json';

/** @type {Record<string, Validator>} */
const COMPONENT_VALIDATORS = {
	accessors: warnDeprecated('options_deprecated_accessors', acceptBoolean(Flag.Accessors)),
	css: acceptPerFile(acceptChoice(['external', 0], ['injected', Flag.InjectCss])),
	cssHash: validateCssHash,
	cssOutputFilename: acceptType('string'),
	customElement: acceptPerFile(acceptBoolean(Flag.CustomElement)),
	discloseVersion: acceptChoice([true, 0], [false, Flag.HideVersion]),
	immutable: warnDeprecated('options_deprecated_immutable', acceptBoolean(Flag.Immutable)),
	legacy: rejectRemoved('Replace `legacy.componentApi` with `compatibility.componentApi`'),
	compatibility: acceptObject({ componentApi: validateComponentApi }, 'compatibility.'),
	loopGuardTimeout: warnDeprecated('options_removed_loop_guard_timeout'),
	name: acceptType('string'),
	namespace: acceptChoice(['html', 0], ['svg', Flag.Svg], ['mathml', Flag.MathMl]),
	modernAst: acceptType('boolean'),
	outputFilename: acceptType('string'),
	preserveComments: acceptBoolean(Flag.PreserveComments),
	fragments: acceptChoice(['html', 0], ['tree', Flag.TreeFragments]),
	preserveWhitespace: acceptBoolean(Flag.PreserveWhitespace),
	runes: acceptPerFile(storeRunes),
	hmr: acceptBoolean(Flag.Hmr),
	sourcemap: storeSourcemap,
	enableSourcemap: warnDeprecated('options_removed_enable_sourcemap'),
	hydratable: warnDeprecated('options_removed_hydratable'),
	format: rejectRemoved('The output is always an ES module. If a bundler plugin sets it, update that plugin'),
	tag: rejectRemoved('Set the tag name in the component, with `<svelte:options customElement="my-tag" />`'),
	sveltePath: rejectRemoved('Define an alias for `svelte` in the bundler instead'),
	errorMode: rejectRemoved(TYPESCRIPT_FIX),
	varsReport: rejectRemoved(TYPESCRIPT_FIX)
};

const validateComponentOptions = acceptObject({ ...COMMON_VALIDATORS, ...COMPONENT_VALIDATORS });

/** Bundler plugins also pass the options of components for a module, which ignores them. */
const validateModuleOptions = acceptObject({
	...COMMON_VALIDATORS,
	...Object.fromEntries(Object.keys(COMPONENT_VALIDATORS).map((key) => [key, () => {}]))
});

/**
 * @param {{ filename?: unknown } | undefined} options
 * @param {boolean} isModule
 * @param {number} versionIndex
 */
function validateOptions(options, isModule, versionIndex) {
	const settings = new Settings();
	settings.versionIndex = versionIndex;
	// Read first, because an error about any other option includes it.
	const filename = options?.filename;
	if (typeof filename === 'string' && filename !== UNKNOWN_FILE) settings.filename = filename;
	if (isModule) settings.flags = Flag.Module;
	const validator = isModule ? validateModuleOptions : validateComponentOptions;
	validator(options ?? {}, settings, 'options');
	return settings;
}

exports.Settings = Settings;
exports.validateOptions = validateOptions;
