// Generates templates. `depth` is the number of nesting levels that remain.
'use strict';

const {
	generateArrowFunction,
	generateAssignmentTarget,
	generateExpression,
	generateParameters,
	generatePattern,
	generateTrivia,
	pickPropertyKey
} = require('./expression.js');

/** Each of these elements is a valid child of any other. */
const CONTAINER_NAMES = ['div', 'div', 'span', 'section', 'b', 'label', 'pre', 'my-widget'];
const TEXTS = [
	'a',
	'Hello, world',
	' ',
	'\n\t',
	' two  spaces ',
	'&amp;&nbsp;&#x1F642;',
	'é🙂',
	'`$`',
	'\\n\\',
	'*/',
	'"\'',
	'>'
];
const STATIC_NODES = ['<!-- note -->', '<br>', '<img src="a" alt="" loading="lazy">'];
const ATTRIBUTE_NAMES = ['id', 'title', 'class', 'class', 'style', 'hidden', 'data-x', 'aria-label', 'tabindex', 'dir'];
const ATTRIBUTE_TEXTS = ['', 'a', 'a b', ' b ', '&quot;', '`$`', '\\', '</script>', "'"];
const EVENT_NAMES = ['click', 'input', 'scroll', 'touchmove'];

function generateExpressionTag(scope, depth) {
	const padding = scope.random.expandOptional(scope.file.triviaPercent, () => ' ');
	// `{/` starts a closing tag, so a regular expression must not come first.
	return `{${padding}${generateExpression(scope, depth)}}`.replace('{/', '{ 0 + /');
}

function generateBindTarget(scope) {
	return scope.pickReference('bindable', 'store') ?? `${scope.pickReadable()}.${pickPropertyKey(scope)}`;
}

function generateEventHandler(scope) {
	const reference = scope.random.pickBoolean(30) ? scope.pickReference('function', 'mutable') : undefined;
	return `{${reference ?? generateArrowFunction(scope, 2)}}`;
}

function generateEventAttribute(scope) {
	const prefix = scope.file.usesRunes ? 'on' : 'on:';
	return `${prefix}${scope.random.pickItem(EVENT_NAMES)}=${generateEventHandler(scope)}`;
}

function generateAttributeValue(scope) {
	const { random } = scope;
	const pickText = () => random.pickItem(ATTRIBUTE_TEXTS);
	return random.expandOne(
		() => '',
		() => `="${pickText()}"`,
		() => `=${generateExpressionTag(scope, 1)}`,
		() => `={${scope.pickReadable()}}`,
		() => `="${pickText()}${generateExpressionTag(scope, 1)}${pickText()}"`
	);
}

/** Expands up to three of `productions`, and keeps the last attribute of each name. */
function generateAttributes({ random }, ...productions) {
	const attributes = random.expandMany(0, 3, () => random.expandOne(...productions));
	const attributesByName = new Map(attributes.map((attribute) => [attribute.split(/[=|]/)[0], attribute]));
	return [...attributesByName.values()].map((attribute) => random.pickItem([' ', ' ', '\n\t']) + attribute).join('');
}

function generateDirective(scope) {
	const { random, file } = scope;
	// Actions, transitions and attachments do not allow `await`.
	const syncScope = scope.createChild({ canAwait: false });
	const generateArgument = (percent) => random.expandOptional(percent, () => `=${generateExpressionTag(syncScope, 1)}`);
	return random.expandOne(
		() => `class:${random.pickItem(['a', 'b', 'is-on'])}=${generateExpressionTag(scope, 1)}`,
		() => `style:${random.pickItem(['color', '--gap', 'width|important'])}=${generateExpressionTag(scope, 1)}`,
		() => `use:action${generateArgument(60)}`,
		() => `transition:fade${random.pickItem(['', '|global'])}${generateArgument(40)}`,
		() => `bind:${random.pickItem(['this', 'clientWidth'])}={${generateBindTarget(scope)}}`,
		!file.isSvelte4 && (() => `{@attach ${generateExpression(syncScope, 1)}}`),
		!file.usesRunes && (() => `on:keydown${random.pickItem(['', '|once|preventDefault'])}`)
	);
}

function generateElementAttributes(scope, ...extraProductions) {
	const generatePlainAttribute = () => scope.random.pickItem(ATTRIBUTE_NAMES) + generateAttributeValue(scope);
	return generateAttributes(
		scope,
		generatePlainAttribute,
		generatePlainAttribute,
		() => generateDirective(scope),
		() => generateDirective(scope),
		() => generateEventAttribute(scope),
		() => `{...${scope.pickReadable()}}`,
		...extraProductions
	);
}

const generateBinding = (scope, property) => `bind:${property}={${generateBindTarget(scope)}}`;

function generateTextInput(scope) {
	const generateFunctionBinding = () =>
		`bind:value={() => ${scope.pickReadable()}, (next) => ${generateAssignmentTarget(scope)} = next}`;
	const attributes = generateElementAttributes(
		scope,
		() => generateBinding(scope, 'value'),
		!scope.file.isSvelte4 && generateFunctionBinding,
		() => `value=${generateExpressionTag(scope, 1)}`
	);
	return `<input${attributes} />`;
}

function generateSelect(scope) {
	// Svelte reads the variables of an option wherever the bound value changes, where they may be out of scope.
	const generateValue = () => generateExpressionTag(scope, 0).replace(/[\p{L}\w]+_unique\w*/u, 'globalThis');
	const binding = generateBinding(scope, 'value');
	return `<select ${binding}><option>${generateValue()}</option><option value=${generateValue()}>a</option></select>`;
}

function generateElement(scope, depth) {
	const { random } = scope;
	const name = random.pickItem(CONTAINER_NAMES);
	const generateTag = (tagDepth) => generateExpressionTag(scope, tagDepth);
	const generateChildren = () => generateFragment(scope.createChild(), depth - 1);
	const generateContainer = () => `<${name}${generateElementAttributes(scope)}>${generateChildren()}</${name}>`;
	const generateCheckbox = () =>
		`<input type="checkbox" ${generateBinding(scope, random.pickItem(['checked', 'group']))} value=${generateTag(0)}>`;
	return random.expandOne(
		generateContainer,
		generateContainer,
		generateContainer,
		() => generateTextInput(scope),
		generateCheckbox,
		() => generateSelect(scope),
		() => `<textarea${generateElementAttributes(scope)}>${random.pickItem(TEXTS)}${generateTag(1)}</textarea>`,
		() =>
			`<svg viewBox=${generateTag(0)}><g${generateElementAttributes(scope)}><text>${generateTag(1)}</text></g></svg>`,
		() =>
			`<svelte:element this=${generateTag(0)}${generateElementAttributes(scope)}>${generateChildren()}</svelte:element>`
	);
}

function generateComponentTag(scope, depth) {
	const { random, file } = scope;
	const attributes = generateAttributes(
		scope,
		() => pickPropertyKey(scope) + generateAttributeValue(scope),
		() => `{...${generateExpression(scope, 1)}}`,
		() => generateBinding(scope, random.pickItem(['this', 'open'])),
		() => `--gap=${generateExpressionTag(scope, 0)}`,
		() => generateEventAttribute(scope)
	);
	const isDynamic = random.pickBoolean(file.usesRunes ? 0 : 15);
	const name = isDynamic ? 'svelte:component' : 'Child';
	const openingTag = `<${name}${isDynamic ? ` this={${scope.pickReadable()}}` : ''}${attributes}`;
	if (random.pickBoolean(35)) return `${openingTag} />`;

	const slotScope = scope.createChild();
	function generateNamedSlot() {
		if (file.usesRunes) return generateSnippetBlock(slotScope, depth);
		const pattern = generatePattern(slotScope, 'constant', scope, 0);
		return `<div slot="head" let:row={${pattern}}>${generateFragment(slotScope, depth - 1)}</div>`;
	}
	const namedSlot = random.expandOptional(40, generateNamedSlot);
	const defaultSlot = generateFragment(file.usesRunes ? slotScope : scope.createChild(), depth - 1);
	return `${openingTag}>${namedSlot}${defaultSlot}</${name}>`;
}

function generateConstTag(scope) {
	const init = generateExpression(scope);
	return `{@const ${generatePattern(scope, 'constant', scope.parent)} =${generateTrivia(scope)}${init}}`;
}

function generateDeclarationTag(scope) {
	const { random } = scope;
	const init = generateExpression(scope);
	const declareName = (kind) => scope.declareName(kind, { isUnique: true });
	const generateUniquePattern = () => generatePattern({ random, declareName }, 'constant', scope.parent);
	return random.expandOne(
		() => `{const ${generateUniquePattern()} = $derived(${init})}`,
		() => `{let ${declareName('bindable')} = $state(${init})}`,
		() => `{let ${generateUniquePattern()} = ${init}}`
	);
}

/** Generates the body of a block, which may start with a `{@const}` and a declaration tag. */
function generateBlockBody(scope, depth) {
	const { random, file } = scope;
	const constTag = random.expandOptional(25, () => generateConstTag(scope));
	// The snippets of a boundary cannot reference its declaration tags.
	const canDeclare = file.usesRunes && file.syntax.hasDeclarationTags && !scope.hasUniqueNames;
	const declarationTag = random.expandOptional(canDeclare ? 15 : 0, () => generateDeclarationTag(scope));
	return constTag + declarationTag + generateFragment(scope, depth - 1);
}

function generateElseClause(scope, depth, percent) {
	return scope.random.expandOptional(percent, () => `{:else}${generateBlockBody(scope.createChild(), depth)}`);
}

function generateSnippetBlock(scope, depth) {
	const bodyScope = scope.createChild();
	const signature = `${scope.declareName('snippet')}(${generateParameters(bodyScope, 'constant')})`;
	return `{#snippet ${signature}}${generateBlockBody(bodyScope, depth)}{/snippet}`;
}

function generateEachBlock(scope, depth) {
	const { random, file } = scope;
	const bodyScope = scope.createChild();
	const collection = random.pickBoolean(60) ? scope.pickReadable() : `(${generateExpression(scope)})`;
	const context = generatePattern(bodyScope, file.usesRunes ? 'constant' : 'bindable', scope);
	const index = random.expandOptional(40, () => `, ${bodyScope.declareName('constant')}`);
	const key = random.expandOptional(
		40,
		() => ` (${generateExpression(bodyScope.createChild({ canAwait: false }), 1)})`
	);
	const body = generateBlockBody(bodyScope, depth);
	return `{#each ${collection} as ${context}${index}${key}}${body}${generateElseClause(scope, depth, 20)}{/each}`;
}

function generateAwaitBlock(scope, depth) {
	const { random } = scope;
	const generateClause = (opening, clauseScope = scope.createChild()) =>
		`${opening} ${generatePattern(clauseScope, 'constant', scope)}}${generateBlockBody(clauseScope, depth)}`;
	const clauses = random.pickBoolean(50)
		? generateClause(' then')
		: `}${generateBlockBody(scope.createChild(), depth)}${generateClause('{:then')}`;
	const promise = generateExpression(scope, 1);
	const catchClause = random.expandOptional(40, () =>
		generateClause('{:catch', scope.createChild({ hasUniqueNames: true }))
	);
	return `{#await ${promise}${clauses}${catchClause}{/await}`;
}

function generateIfBlock(scope, depth) {
	const generateClause = (keyword) =>
		`{${keyword} ${generateExpression(scope)}}${generateBlockBody(scope.createChild(), depth)}`;
	const elseClause = generateElseClause(scope, depth, 40);
	const ifClause = generateClause('#if');
	const elseIfClause = scope.random.expandOptional(30, () => generateClause(':else if'));
	return `${ifClause}${elseIfClause}${elseClause}{/if}`;
}

function generateKeyBlock(scope, depth) {
	return `{#key ${generateExpression(scope, 1)}}${generateBlockBody(scope.createChild(), depth)}{/key}`;
}

function generateBoundary(scope, depth) {
	const handler = generateEventHandler(scope);
	const body = generateBlockBody(scope.createChild({ hasUniqueNames: true }), depth);
	return `<svelte:boundary onerror=${handler}>${body}</svelte:boundary>`;
}

function generateLeaf(scope) {
	const { random, file } = scope;
	const pickText = () => random.pickItem(TEXTS);
	const pickSnippet = () => scope.pickReference('snippet') ?? `${scope.pickReadable()}?.`;
	const generateSlot = () =>
		`<slot${random.pickItem(['', ' name="foot"'])} row=${generateExpressionTag(scope, 1)}>${pickText()}</slot>`;
	return random.expandOne(
		pickText,
		pickText,
		() => generateExpressionTag(scope, 2),
		() => `{${scope.pickReadable()}}`,
		() => random.pickItem([...STATIC_NODES, `{@html ${generateExpression(scope, 1)}}`]),
		file.usesRunes ? () => `{@render ${pickSnippet()}(${generateExpression(scope, 1)})}` : generateSlot
	);
}

function generateFragment(scope, depth) {
	const { random } = scope;
	const parentProductions = [
		generateElement,
		generateElement,
		generateElement,
		generateComponentTag,
		generateIfBlock,
		generateEachBlock,
		generateEachBlock,
		generateAwaitBlock,
		...(scope.file.isSvelte4 ? [] : [generateSnippetBlock, generateBoundary]),
		generateKeyBlock
	];
	const generateNode = () =>
		depth > 0 && random.pickBoolean(55) ? random.pickItem(parentProductions)(scope, depth) : generateLeaf(scope);
	return random.expandMany(depth > 1 ? 1 : 0, 3, generateNode).join(random.pickItem(['', ' ', '\n']));
}

function generateTemplate(scope) {
	const { random } = scope;
	const generateHead = () => `<svelte:head><title>a ${generateExpressionTag(scope, 1)}</title></svelte:head>`;
	const generateWindow = () =>
		`<svelte:window ${generateEventAttribute(scope)} ${generateBinding(scope, 'scrollY')} />`;
	return [
		random.expandOptional(8, generateHead),
		random.expandOptional(8, generateWindow),
		generateFragment(scope, 1 + random.pickInteger(3))
	].join('\n');
}

module.exports = { generateTemplate };
