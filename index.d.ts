import type {
	CompileError,
	CompileOptions,
	CompileResult,
	ModuleCompileOptions,
	PreprocessorGroup
} from 'svelte/compiler';

export type {
	AST,
	CompileError,
	CompileOptions,
	CompileResult,
	MarkupPreprocessor,
	ModuleCompileOptions,
	ParseOptions,
	Preprocessor,
	PreprocessorGroup,
	Processed,
	Warning
} from 'svelte/compiler';
export { VERSION, migrate, parse, parseCss, preprocess, print, walk } from 'svelte/compiler';

/**
 * The compiler for the `svelte` of the working directory. `'official'` if that release is not supported, or if the
 * native addon cannot be loaded.
 */
export const engine: 'native' | 'official';

/** The releases of Svelte 4 and 5 that are compiled natively, oldest first. */
export const supportedVersions: readonly string[];

/** The API for one release of Svelte 5. */
export type Compiler = Omit<typeof import('./index.js'), 'createCompiler' | 'supportedVersions'>;

/** The API for one release of Svelte 4. */
export type Svelte4Compiler = typeof import('./lib/v4/types.js') & Pick<Compiler, 'nativePreprocess'>;

/**
 * Returns the API bound to `svelteVersion`, whichever release is installed.
 * Throws a `RangeError` if `svelteVersion` is not in `supportedVersions`.
 */
export function createCompiler(options: { svelteVersion: `4.${string}` }): Svelte4Compiler;
export function createCompiler(options: { svelteVersion: string }): Compiler;

/** Compiles a component to a JavaScript module and a style sheet. Throws a `CompileError` if it is not valid. */
export function compile(source: string, options?: CompileOptions): CompileResult;

/** Compiles JavaScript that uses runes. */
export function compileModule(source: string, options?: ModuleCompileOptions): CompileResult;

/** `compile`, off the main thread. */
export function compileAsync(source: string, options?: CompileOptions): Promise<CompileResult>;

/** `compileModule`, off the main thread. */
export function compileModuleAsync(source: string, options?: ModuleCompileOptions): Promise<CompileResult>;

export interface SourceFile {
	source: string;
	/** A name that ends in `.js` or `.ts` marks a module. Any other file is a component. */
	filename: string;
	/** Overrides the shared options for this file, for example with its `sourcemap`. */
	options?: CompileOptions;
}

/** The result of one file, or its error. */
export type Settled =
	| { result: CompileResult; error?: undefined }
	| { result?: undefined; error: Error & Partial<CompileError> };

/** Compiles files on every core. Resolves to one entry for each file, in order. */
export function compileMany(files: readonly SourceFile[], options?: CompileOptions): Promise<Settled[]>;

export type Browser = 'android' | 'chrome' | 'edge' | 'firefox' | 'ie' | 'ios_saf' | 'opera' | 'safari' | 'samsung';

export interface NativePreprocessOptions {
	/** Transpiles `<script lang="ts">` to JavaScript, including enums, namespaces and parameter properties. On by default. */
	script?: boolean;
	/** Lowers, prefixes and minifies plain `<style>` tags without changing what they do. Off by default. */
	style?:
		| boolean
		| {
				/** The oldest version of each browser to support: `100`, `'15.4'`, or a number in Lightning CSS's packed form. */
				targets?: Partial<Record<Browser, number | string>>;
				minify?: boolean;
		  };
}

/** A preprocessor for TypeScript and CSS that runs in Rust. Its hooks throw a `CompileError` on a syntax error. */
export function nativePreprocess(options?: NativePreprocessOptions): PreprocessorGroup;
