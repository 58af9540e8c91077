// The exports of src/lyt.rs. A string result is a packed error.

/** A node in preorder. An element is followed by its attributes, directives and children, at `depth + 1`. */
export type PackedNode = [
	type: 'Element' | 'Text' | 'Attribute' | 'Directive',
	depth: number,
	location: [start: number, end: number, zeroBasedLine: number, column: number],
	tagContentOrName: string,
	value: string | null,
	isSelfClosingOrExpression: boolean,
	argumentAndModifiers: string[]
];

type Attributes = [name: string, value: string][];

export type PackedBlock = [prefix: string, kind: string, attributes: Attributes, content: string];

type Code = [code: string, mappings: string];

export interface LytBinding {
	lytParse(source: string): string | PackedNode[];
	lytCompile(
		source: string,
		filename: string | undefined,
		optimize: boolean,
		packedNodes: PackedNode[] | undefined,
		customHelpers: string[] | undefined
	): string | [...Code, helpers: string];
	lytAnalyzeStaticNodes(
		source: string,
		packedNodes: PackedNode[] | undefined
	): string | [isStatic: boolean[], hoists: [name: string, nodeIndices: number[]][]];
	lytParseFile(
		source: string,
		filename: string
	): string | [kind: 'template' | 'script' | 'style', attributes: Attributes, start: number, end: number][];
	lytCompileFile(
		packedBlocks: PackedBlock[],
		suffix: string,
		filename: string,
		runtimeModule: string,
		optimize: boolean
	): string | [...Code, styles: string[], styleMappings: string, scopedId: string];
	lytGenerateTypeDeclarations(
		packedBlocks: PackedBlock[],
		suffix: string,
		filename: string
	): string | [declarations: string];
	lytScopeCss(source: string, attribute: string): string | [css: string];
}
