// `svelte-rs/v4`. Nothing here comes from the svelte package, as the installed one may be of either major version.

/** The release of Svelte whose output this compiler matches. */
export const VERSION: string;

/** `'official'` only if the native addon cannot be loaded. */
export const engine: 'native' | 'official';

/** Compiles a component for the Svelte 4 runtime. Throws a `CompileError` if it is not valid. */
export function compile(source: string, options?: CompileOptions): CompileResult;

/** `compile`, off the main thread. */
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>;

/** Compiles components on every core. Resolves to one entry for each file, in order. */
export function compileMany(files: readonly SourceFile[], options?: CompileOptions): Promise<Settled[]>;

/** The syntax tree of a component. Throws a `CompileError` if it does not parse. */
export function parse(source: string, options?: ParseOptions): Ast;

/** Passes a component through each group in turn: its `markup` hook, then `script`, then `style`. */
export function preprocess(
	source: string,
	groups: PreprocessorGroup | PreprocessorGroup[],
	options?: { filename?: string }
): Promise<Processed>;

/** Visits a node and all below it, depth first. Returns the node, or what replaced it. */
export function walk(node: Node, visitor: { enter?: Visit; leave?: Visit }): Node | null;

export interface CompileOptions {
	/** The name of the class. By default it is made from `filename`. */
	name?: string;
	/** Used in diagnostics, source maps and development code. */
	filename?: string;
	/** Code for the browser (the default), code for the server, or only the checks. */
	generate?: 'dom' | 'ssr' | false;
	/** With `'warn'`, errors found after parsing are reported as warnings. The default is `'throw'`. */
	errorMode?: 'throw' | 'warn';
	/** What `vars` lists. `'full'` adds globals and internal names to the default, `'strict'`. */
	varsReport?: 'full' | 'strict' | false;
	/** The map from `preprocess`, so that the maps of the result lead to the file as it was written. */
	sourcemap?: object | string;
	/** Which maps to make. Both by default. */
	enableSourcemap?: EnableSourcemap;
	/** Where the JavaScript will be saved. Its map names the source relative to that. */
	outputFilename?: string;
	/** Where the CSS will be saved. */
	cssOutputFilename?: string;
	/** The module that the code imports instead of `'svelte'`. */
	sveltePath?: string;
	/** Adds run-time checks and information for debugging. */
	dev?: boolean;
	/** Gives the class a getter and a setter for each prop. On by default for a custom element. */
	accessors?: boolean;
	/** Counts an object as changed only when it is replaced. */
	immutable?: boolean;
	/** Lets the component hydrate server-rendered markup. */
	hydratable?: boolean;
	/** Avoids the DOM features that Internet Explorer 9 and 10 lack. */
	legacy?: boolean;
	/** Compiles to a custom element. */
	customElement?: boolean;
	/** The name under which the custom element is defined. */
	tag?: string;
	/**
	 * Whether the code adds the styles to the page (the default), leaves them to `css` in the result, or does not read
	 * them at all. `true` and `false` are deprecated aliases of the first two.
	 */
	css?: 'injected' | 'external' | 'none' | boolean;
	/** With `dev`, a loop that runs for more than this many milliseconds throws. */
	loopGuardTimeout?: number;
	/** The namespace of the elements, such as `'svg'`, `'mathml'` or `'foreign'`. */
	namespace?: string;
	/** Names the class that scopes the styles. */
	cssHash?: CssHashGetter;
	/** Keeps HTML comments in the output. */
	preserveComments?: boolean;
	/** Keeps white space between tags as it is written. */
	preserveWhitespace?: boolean;
	/** Adds the major version of Svelte to `window.__svelte.v`. On by default. */
	discloseVersion?: boolean;
	/** @deprecated Ignored: the output is always an ES module. */
	format?: string;
}

export type EnableSourcemap = boolean | { js: boolean; css: boolean };

export type CssHashGetter = (input: {
	css: string;
	filename: string | undefined;
	name: string;
	hash: (text: string) => string;
}) => string;

export interface CompileResult {
	/** `null` with `generate: false`. Its `map` is `null` if `enableSourcemap` turns it off. */
	js: { code: string; map: SourceMap };
	/** As `js`. Both fields are `null` if the component has no CSS. */
	css: { code: string | null; map: SourceMap | null };
	/** Parsed when it is first read. */
	ast: Ast;
	warnings: Warning[];
	vars: Var[];
	/** In milliseconds. */
	stats: { timings: { total: number } };
}

export interface SourceMap {
	version: number;
	file?: string;
	sources: (string | null)[];
	sourcesContent?: (string | null)[];
	names: string[];
	mappings: string;
	/** The map as JSON. */
	toString(): string;
	/** The map as a `data:` URL. */
	toUrl(): string;
}

/** Lines count from 1. Columns and characters count UTF-16 units from 0. */
export interface Position {
	line: number;
	column: number;
	character: number;
}

/** A warning about an option has no location. */
export interface Warning {
	code: string;
	message: string;
	filename?: string;
	start?: Position;
	end?: Position;
	/** The `character` of `start`. */
	pos?: number;
	/** The code frame: the source lines before and after `start`. */
	frame?: string;
	toString(): string;
}

export interface CompileError extends Error, Warning {
	name: 'ParseError' | 'ValidationError';
}

/** A top-level variable of a component. */
export interface Var {
	name: string;
	/** The exported name, or `null` if the variable is not exported. */
	export_name: string | null;
	/** The compiler declared it, as for `$store` or the target of a `$:`. */
	injected: boolean;
	/** It belongs to `<script context="module">`. */
	module: boolean;
	/** One of its properties is assigned to. */
	mutated: boolean;
	reassigned: boolean;
	/** The template references it. */
	referenced: boolean;
	referenced_from_script: boolean;
	/** It may be assigned to. */
	writable: boolean;
}

export interface SourceFile {
	source: string;
	filename: string;
	/** Overrides the shared options for this file. */
	options?: CompileOptions;
}

export type Settled =
	| { result: CompileResult; error?: undefined }
	| { result?: undefined; error: Error & Partial<Warning> };

/** With `css: 'none'` the tree has no `css`. */
export type ParseOptions = Pick<CompileOptions, 'filename' | 'css' | 'customElement'>;

export interface Ast {
	html: Node & { type: 'Fragment'; children: Node[] };
	css?: Style;
	instance?: Script;
	module?: Script;
}

/** A template node, an ESTree node or a css-tree node. Most have a `start` and an `end`. */
export interface Node {
	type: string;
	[field: string]: any;
}

export interface Script extends Node {
	type: 'Script';
	start: number;
	end: number;
	context: 'default' | 'module';
	content: Node & { type: 'Program'; body: Node[] };
}

export interface Style extends Node {
	type: 'Style';
	start: number;
	end: number;
	attributes: Node[];
	children: Node[];
	content: { start: number; end: number; styles: string };
}

/** `node` is `parent[key]`, or `parent[key][index]` if it is in a list. */
export type Visit = (
	this: { skip(): void; remove(): void; replace(node: Node): void },
	node: Node,
	parent: Node | null,
	key: string | number | symbol | null | undefined,
	index: number | null | undefined
) => void;

export interface Processed {
	code: string;
	map?: string | object;
	/** Other files that the code was made from, for a bundler to watch. */
	dependencies?: string[];
	/** From a `script` or `style` hook: what replaces the attributes of the tag. */
	attributes?: Record<string, string | boolean>;
	toString?: () => string;
}

/** Returns nothing to leave the content as it is. */
type Hook<Input> = (
	input: { content: string; filename?: string } & Input
) => Processed | void | Promise<Processed | void>;

export type MarkupPreprocessor = Hook<{}>;

/** `markup` is the whole component. */
export type Preprocessor = Hook<{ attributes: Record<string, string | boolean>; markup: string }>;

export interface PreprocessorGroup {
	name?: string;
	markup?: MarkupPreprocessor;
	script?: Preprocessor;
	style?: Preprocessor;
}

// Without this, a declaration file exports every name in it.
export {};
