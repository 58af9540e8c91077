// Generates expressions and patterns. `depth` is the number of nesting levels that remain.
'use strict';

const PROPERTY_KEYS = ['id', 'name', 'length', 'value', 'default', 'class'];
const TYPES = ['any', 'string', 'number[]', 'Map<string, { a: 1 }>', '(() => void) | null', 'typeof globalThis'];
const BINARY_OPERATORS = ['+', '-', '*', '%', '===', '!==', '==', '!=', '<', '>=', '&&', '||', '??', '**', '&'];
const ASSIGNMENT_OPERATORS = ['=', '=', '+=', '-=', '||=', '&&=', '??='];
const LITERALS =
	String.raw`0 1 (-1) 0.5 1e21 0x10 1_000 1n true false null undefined NaN '' 'a' "it's" '\n' '\\' '<b>&amp;' '🙂' '}' '*/' /[a}]/g`
		.split(' ')
		.concat("'`${a}'", "'<\\/script>'");
const PURE_FUNCTIONS = ['Math.max', 'Math.round', 'String', 'Number', 'JSON.stringify'];
const TRIVIA = ['\n\t', '  ', ' /* } */ ', " // it's {\n", ' /** é */\n'];

/** Generates whitespace or a comment, for a position at which a line break is allowed. */
function generateTrivia({ random, file }) {
	return random.pickBoolean(file.triviaPercent) ? random.pickItem(TRIVIA) : ' ';
}

const pickType = ({ random }) => random.pickItem(TYPES);
const pickPropertyKey = ({ random }) => random.pickItem(PROPERTY_KEYS);

function generateTypeAnnotation(scope) {
	return scope.random.expandOptional(scope.file.isTypeScript ? 40 : 0, () => `: ${pickType(scope)}`);
}

function generateAssignmentTarget(scope) {
	return scope.random.expandOne(
		() => scope.pickWritable(),
		() => scope.pickWritable(),
		() => `${scope.pickReadable()}.${pickPropertyKey(scope)}`,
		() => `${scope.pickReadable()}[${generatePrimary(scope, 0)}].${pickPropertyKey(scope)}`
	);
}

/** Generates a binding pattern whose names are declared in `scope` as `kind`. Its defaults read `outerScope`. */
function generatePattern(scope, kind, outerScope, depth = 2) {
	const { random } = scope;
	if (depth === 0 || random.pickBoolean(55)) return scope.declareName(kind);
	const generateDefault = () =>
		random.expandOptional(30, () => ` = ${generateExpression(outerScope.createChild({ canAwait: false }), 1)}`);
	const generateElement = () => generatePattern(scope, kind, outerScope, depth - 1) + generateDefault();
	const generateRest = () => random.expandOptional(25, () => `, ...${scope.declareName(kind)}`);
	const generateHole = () => random.expandOptional(15, () => ', ');
	const generateProperty = () =>
		random.expandOne(
			() => scope.declareName(kind) + generateDefault(),
			() => `${pickPropertyKey(scope)}: ${generateElement()}`,
			() => `'data-x': ${generateElement()}`
		);
	return random.expandOne(
		() => `{ ${random.expandMany(1, 2, generateProperty).join(', ')}${generateRest()} }`,
		() => `[${generateHole()}${random.expandMany(1, 2, generateElement).join(', ')}${generateRest()}]`
	);
}

/** Generates a parameter list, and declares its names in `functionScope` as `kind`. */
function generateParameters(functionScope, kind = 'mutable') {
	const generateParameter = () =>
		generatePattern(functionScope, kind, functionScope.parent, 1) + generateTypeAnnotation(functionScope);
	return functionScope.random.expandMany(0, 2, generateParameter).join(', ');
}

function generateArrowFunction(scope, depth) {
	const isAsync = scope.random.pickBoolean(15);
	const functionScope = scope.createChild({ canAwait: isAsync });
	const head = `${isAsync ? 'async ' : ''}(${generateParameters(functionScope)}) =>${generateTrivia(scope)}`;
	return scope.random.expandOne(
		() => `${head}(${generateExpression(functionScope, depth)})`,
		() => head + generateSideEffect(functionScope, depth),
		() => head + scope.file.generateBlock(functionScope, depth)
	);
}

/** Generates the arguments of a call, or the elements of an array. */
function generateArguments(scope, depth) {
	const generateArgument = () => scope.random.expandOptional(10, () => '...') + generateExpression(scope, depth);
	return scope.random.expandMany(0, 2, generateArgument).join(`,${generateTrivia(scope)}`);
}

function generateObject(scope, depth) {
	const generateProperty = () =>
		scope.random.expandOne(
			() => scope.pickReadable(),
			() => `${pickPropertyKey(scope)}: ${generateExpression(scope, depth)}`,
			() => `[${generatePrimary(scope, 0)}]: ${generateExpression(scope, depth)}`,
			() => `...${generatePrimary(scope, depth)}`,
			() => `get ${pickPropertyKey(scope)}() { return ${scope.pickReadable()}; }`
		);
	return `{ ${scope.random.expandMany(0, 3, generateProperty).join(`,${generateTrivia(scope)}`)} }`;
}

/** Generates an identifier followed by member accesses and calls. */
function generateChain(scope, depth) {
	const { random, file } = scope;
	const generateSuffix = () =>
		random.expandOne(
			() => `.${pickPropertyKey(scope)}`,
			() => `?.${pickPropertyKey(scope)}`,
			() => `[${generateExpression(scope, depth)}]`,
			() => `.map(${generateArrowFunction(scope, depth)})`,
			() => `${random.pickItem(['', '?.'])}(${generateArguments(scope, depth)})`,
			file.isTypeScript && (() => `!.${pickPropertyKey(scope)}`)
		);
	return scope.pickReadable() + random.expandMany(1, 2, generateSuffix).join('');
}

/** Generates an expression that is a valid operand of any operator. */
function generatePrimary(scope, depth) {
	const { random, file } = scope;
	if (depth <= 0) return random.pickBoolean(75) ? scope.pickReadable() : random.pickItem(LITERALS);
	const childDepth = depth - 1;
	const pickCallee = () => scope.pickReference('function') ?? random.pickItem(PURE_FUNCTIONS);
	const generateTemplateTag = () => random.expandOptional(15, () => 'String.raw');
	const generateTypeAssertion = () =>
		`(${generatePrimary(scope, childDepth)} ${random.pickItem(['as', 'satisfies'])} ${pickType(scope)})`;
	return random.expandOne(
		() => generatePrimary(scope, 0),
		() => generatePrimary(scope, 0),
		() => generateChain(scope, childDepth),
		() => `${pickCallee()}(${generateArguments(scope, childDepth)})`,
		() => `${random.pickItem(PURE_FUNCTIONS)}(${generatePrimary(scope, 0)})`,
		() => `(${generateExpression(scope, childDepth)})`,
		() => `[${generateArguments(scope, childDepth)}]`,
		() => `(${generateObject(scope, childDepth)})`,
		() => `new Map${file.isTypeScript ? '<string, any>' : ''}(${generateArguments(scope, childDepth)})`,
		() => `${generateTemplateTag()}\`a \\\` \${${generateExpression(scope, childDepth)}} b\``,
		file.isTypeScript && generateTypeAssertion,
		file.usesRunes && (() => `$state.snapshot(${scope.pickReadable()})`),
		scope.canAwait && (() => `(await ${generatePrimary(scope, childDepth)})`)
	);
}

/** Generates an expression whose evaluation has no side effect. */
function generateExpression(scope, depth = 2) {
	const { random } = scope;
	if (depth <= 0 || random.pickBoolean(45)) return generatePrimary(scope, depth);
	const generateOperand = () => generatePrimary(scope, depth - 1);
	const generateBranch = (operator) => `${generateTrivia(scope)}${operator} ${generateExpression(scope, depth - 1)}`;
	return random.expandOne(
		() => `${generateOperand()} ${random.pickItem(BINARY_OPERATORS)}${generateTrivia(scope)}${generateOperand()}`,
		() => `${generateOperand()} ${random.pickItem(['in', 'instanceof'])} ${scope.pickReadable()}`,
		() => `${generateOperand()} ${random.pickItem(['+', '&&'])} ${generateOperand()} * ${generateOperand()}`,
		() => generateOperand() + generateBranch('?') + generateBranch(':'),
		() => random.pickItem(['!', '-', 'typeof ', 'void ']) + generateOperand(),
		() => `(${generateOperand()}, ${generateOperand()})`,
		() => generateObject(scope, depth - 1),
		() => generateArrowFunction(scope, depth - 1)
	);
}

/** Generates an assignment, an update or a call with a side effect. */
function generateSideEffect(scope, depth = 2) {
	const { random } = scope;
	const generateTarget = () => generateAssignmentTarget(scope);
	const generateOperator = () => random.pickItem(ASSIGNMENT_OPERATORS) + generateTrivia(scope);
	const generateObjectTarget = () => `{ ${pickPropertyKey(scope)}: ${generateTarget()}, ...${scope.pickWritable()} }`;
	return random.expandOne(
		() => `${generateTarget()} ${generateOperator()}${generateExpression(scope, depth)}`,
		() => `${generateTarget()} = ${generateExpression(scope, depth)}`,
		() => generateTarget() + random.pickItem(['++', '--']),
		() => `++${generateTarget()}`,
		() => `[${generateTarget()}, ${generateTarget()} = 1] = ${generatePrimary(scope, depth)}`,
		() => `(${generateObjectTarget()} = ${generatePrimary(scope, depth)})`,
		() => `(${generateTarget()} ??= []).push(${generateExpression(scope, depth - 1)})`,
		() => `console.log(${generateArguments(scope, depth - 1)})`
	);
}

module.exports = {
	generateArrowFunction,
	generateAssignmentTarget,
	generateExpression,
	generateParameters,
	generatePattern,
	generateSideEffect,
	generateTrivia,
	generateTypeAnnotation,
	pickPropertyKey,
	pickType
};
