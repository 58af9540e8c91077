// The exports of the addon, which src/ implements.

/** A packed error, or the parts of a result. See src/result.rs. */
export type PackedResult =
	| string
	| [
			metadata: boolean | string,
			warnings: string,
			code?: string,
			mappings?: string,
			css?: string,
			cssMappings?: string,
			hasGlobal?: boolean
	  ];

type Job = [
	source: string,
	versionIndex: number,
	flags: number,
	filename: string | undefined,
	rootDir: string,
	name: string | undefined,
	extendedOptions: ExtendedOptions | undefined
];

export interface ExtendedOptions {
	renderer?: string;
	tag?: string;
	namespace?: string;
	sveltePath?: string;
	loopGuardTimeout?: number;
	map?: MapInput;
}

type CssHashArguments = [css: string, filename: string, name: string];

export type Request = [...job: Job, hasCssHash: boolean, className: string | undefined];

export interface Reply {
	result?: PackedResult;
	cssHashRequest?: CssHashArguments;
	panic?: string;
}

export interface MapOutput {
	mappings: string;
	names: string[];
	sources: string[];
	ignoreList: number[];
}

export type MapInput = Omit<MapOutput, 'mappings'> & { mappings: string | number[][][] };

export type TagReplacement = [content: string | undefined, attributes: string | undefined, map: MapInput | undefined];

/** A packed error, a tag's new content, or `null` for text that is not an element. */
export type LoweredTag = string | null | [code: string, mappings: string, names: string[]];

type LoweringArguments = [content: string, markup: string, filename: string | undefined];

interface Preprocessing {
	replaceMarkup(code: string, map: MapInput | undefined): void;
	findTags(isStyle: boolean): [attributes: string, content: string][];
	replaceTags(entries: (TagReplacement | undefined)[]): string | null;
	takeSourceMap(): MapOutput | null;
}

/** A packed error, or a tape. See src/parse.rs. */
export type Parsed = string | [words: Int32Array, text: string, newShapes: string[]];

export interface Binding {
	Flag: Record<string, number>;
	getTapeOperations(): Record<string, number>;
	getVariableFlags(): Record<string, number>;
	supportedVersions(): string[];
	features(): { name: string; first: string; last: string }[];
	compile(...args: [...job: Job, cssHash: ((...args: CssHashArguments) => string) | undefined]): PackedResult;
	compileBatch(requests: Request[]): Promise<Reply[]>;
	Preprocessing: new (name: string, source: string, versionIndex: number) => Preprocessing;
	composeMaps(name: string, steps: MapInput[]): MapOutput;
	lowerScript(...args: [...tag: LoweringArguments, isModule: boolean]): LoweredTag;
	lowerStyle(
		...args: [...tag: LoweringArguments, targets: Record<string, number> | undefined, minify: boolean]
	): LoweredTag;
	parse(
		source: string,
		versionIndex: number,
		shapeCount: number,
		legacy: boolean,
		loose: boolean,
		eraseTypes: boolean
	): Parsed;
	parseSvelte4(source: string, shapeCount: number, skipsStyle: boolean): Parsed;
	parseCss(source: string, versionIndex: number, shapeCount: number): Parsed;
	ssrTransform(
		source: string,
		filename: string | undefined,
		name: string,
		inputMap: MapInput | undefined
	): string | [code: string, map: string | MapOutput, deps: string[], dynamicDeps: string[]];
	Resolver: new (dev: boolean) => {
		resolve(directory: string, specifier: string): [file: string, manifest: string | null];
		clear(): void;
	};
	hash(text: string): string;
	optionsDiagnostic(code: string, details: string): string;
	[name: string]: any;
}
