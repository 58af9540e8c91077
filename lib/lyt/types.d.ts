import type { SourceMap } from '../v4/types.js';

/** A range of the template in UTF-16 code units, with the one-based `line` and zero-based `column` of its start. */
export interface Position {
	start: number;
	end: number;
	line: number;
	column: number;
}

export interface BaseNode {
	loc: Position;
}

/** -1 before analysis, 0 if dynamic, 1 if static. */
export type StaticFlag = -1 | 0 | 1;

export interface RootNode extends BaseNode {
	type: 'Root';
	children: ChildNode[];
	/** A name that a transform adds here is included in the result's `helpers`, and gets no `_ctx.` prefix. */
	helpers: Set<string>;
}

export interface ElementNode extends BaseNode {
	type: 'Element';
	tag: string;
	props: AttributeNode[];
	children: ChildNode[];
	/** Whether the tag starts with an uppercase letter. */
	isComponent: boolean;
	directives: DirectiveNode[];
	staticFlag: StaticFlag;
	isSelfClosing: boolean;
	/** The built-in transform moves the `if` directive here. */
	ifCondition?: string;
	/** It also adds the following five annotations. They do not affect the generated code; `directives` does. */
	eachInfo?: { value: string };
	bindings?: { arg: string; value: string; isModel: boolean }[];
	events?: { name: string; value: string; modifiers: string[] }[];
	slotInfo?: { name: string; value: string };
	refInfo?: { value: string };
}

export interface TextNode extends BaseNode {
	type: 'Text';
	/** With entities decoded, and each interpolation in its braces. */
	content: string;
	/** Whether `content` has interpolations. If not, any braces in it are text. */
	isExpression: boolean;
	staticFlag: StaticFlag;
}

export interface AttributeNode extends BaseNode {
	type: 'Attribute';
	name: string;
	value: string | null;
}

export interface DirectiveNode extends BaseNode {
	type: 'Directive';
	name: 'if' | 'else-if' | 'else' | 'each' | 'bind' | 'on' | 'slot' | 'ref';
	value: string;
	/** Empty if there is none, and in brackets if it is computed. */
	arg: string;
	modifiers: string[];
}

export type ChildNode = ElementNode | TextNode;
export type ASTNode = RootNode | ChildNode | AttributeNode | DirectiveNode;

export interface TransformContext {
	root: RootNode;
	parent: RootNode | ElementNode | null;
	childIndex: number;
	/** `null` after `removeNode`. */
	currentNode: RootNode | ChildNode | null;
	replaceNode(node: ChildNode): void;
	removeNode(): void;
}

/** Runs on entering a node. A function that it returns runs after the node's children. */
export type NodeTransform = (node: RootNode | ChildNode, context: TransformContext) => void | (() => void);

export interface CompileOptions {
	/** Names the template in errors and in the map. */
	filename?: string;
	/** Emits hoists, blocks and patch flags. Off by default. */
	optimize?: boolean;
	transform?: { nodeTransforms?: NodeTransform[] };
}

export type { SourceMap };

export interface HoistResult {
	/** Siblings that are hoisted together are the children of an element with the tag `__static_container__`. */
	hoistedNodes: ElementNode[];
	hoistedNames: string[];
}

export interface CompileResult {
	/** One expression, for `new Function('h', '_ctx', ...helpers, 'return ' + code)`. */
	code: string;
	map: SourceMap;
	helpers: string[];
	/** Computed on first access. */
	ast: RootNode;
	/** The nodes that `optimize` hoists. Computed on first access. */
	hoistResult: HoistResult;
}

/** The error that each function of this module throws for invalid source code. */
export interface CompileError extends Error {
	code: string;
	filename?: string;
	start?: { line: number; column: number; character: number };
	end?: { line: number; column: number; character: number };
	frame?: string;
}

export interface SFCBlock {
	type: 'template' | 'script' | 'style';
	/** The text between the tags. It may be changed before compiling. */
	content: string;
	/** An attribute without a value has the empty string. */
	attrs: Record<string, string>;
	/** The offsets of `content` in the source. */
	start: number;
	end: number;
}

export interface SFCStyleBlock extends SFCBlock {
	scoped: boolean;
}

export interface SFCDescriptor {
	filename: string;
	source: string;
	template: SFCBlock | null;
	script: SFCBlock | null;
	styles: SFCStyleBlock[];
}

export interface SFCOptions {
	/** The module from which `h` and the helpers are imported. `@lytjs/core` by default. */
	runtimeModule?: string;
	/** On by default. */
	optimize?: boolean;
}

export interface CompiledSFC {
	/** An ES module, whose default export is that of the script with a `render(_ctx)` added. */
	code: string;
	map: SourceMap;
	/** The CSS of each style block. */
	styles: string[];
	/** The map of `styles.join('\n')`. */
	styleMap: SourceMap;
	/** The attribute that scopes the file, such as `data-v-1a2b3c4d`. */
	scopedId: string;
}

export const CompilerPatchFlags: {
	readonly TEXT: 1;
	readonly CLASS: 2;
	readonly STYLE: 4;
	readonly PROPS: 8;
	readonly FULL_PROPS: 16;
	readonly EVENT: 32;
	readonly SLOTS: 64;
	readonly STABLE_FRAGMENT: 128;
	readonly KEYED_FRAGMENT: 256;
	readonly UNKEYED_FRAGMENT: 512;
	readonly NEED_PATCH: 1024;
};

/** Compiles a template to the expression that renders it. */
export function compile(template: string, options?: CompileOptions): CompileResult;

/** Parses a template, without parsing its JavaScript. */
export function parseHTML(template: string, options?: { filename?: string }): RootNode;

/** Splits a `.lyt` file into its blocks. */
export function parseSFC(source: string, filename?: string): SFCDescriptor;

export function compileSFC(descriptor: SFCDescriptor, options?: SFCOptions): CompiledSFC;

/** Adds the attribute `scopedId` to each selector. */
export function scopeCSS(css: string, scopedId: string): string;

/** Returns the text of a `.d.ts` with the props, events and exports of `file`, which is a descriptor or source code. */
export function generateTypeDeclarations(
	file: SFCDescriptor | string,
	options?: string | { filename?: string }
): string;
