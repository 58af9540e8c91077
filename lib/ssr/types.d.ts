import type { CompileOptions, CompileResult, PreprocessorGroup } from 'svelte/compiler';

export interface SsrTransformOptions {
	filename?: string;
	/** The source map of `code`, with which the map of the result is composed. */
	map?: object | string | null;
}

export interface SsrTransformResult {
	/** The body of an async function, whose parameters are Vite's `__vite_ssr_*__` helpers. */
	code: string;
	map: CompileResult['js']['map'];
	/** The specifiers of the static imports. */
	deps: string[];
	/** The specifiers of the `import()` calls whose argument is a string literal. */
	dynamicDeps: string[];
}

/** Rewrites an ES module for a module runner, as Vite's `moduleRunnerTransform` does. Throws a `CompileError` on a syntax error. */
export function ssrTransform(code: string, options?: SsrTransformOptions): SsrTransformResult;

export interface RunnerOptions {
	/** The directory that paths are relative to. The working directory by default. */
	root?: string;
	compilerOptions?: CompileOptions;
	preprocess?: PreprocessorGroup | PreprocessorGroup[];
	/** The file extensions of components. `['.svelte']` by default. */
	extensions?: string[];
	/** Calls `invalidate` for each loaded file that changes. Off by default. */
	watch?: boolean;
}

export interface RenderOptions {
	props?: Record<string, any>;
	context?: Map<any, any>;
}

export interface Page {
	head: string;
	body: string;
	/** The styles of the component and of all that it imports, safe to put inside `<style>`. */
	css: string;
}

export interface Runner {
	/** Resolves to a module's exports. A module runs once, until it is invalidated. */
	ssrLoadModule(path: string): Promise<Record<string, any>>;
	/** Renders the default export of a module. */
	render(path: string, options?: RenderOptions): Promise<Page>;
	/** Makes the next load read this file again, and run it and its importers again. */
	invalidate(path: string): void;
	/** Stops watching and releases every module. */
	close(): Promise<void>;
}

/** Runs components and the modules that they import in this process, with no bundler. */
export function createRunner(options?: RunnerOptions): Runner;
