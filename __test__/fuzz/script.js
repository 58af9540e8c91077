// Generates statements, and the top-level declarations of a script.
'use strict';

const {
	generateExpression,
	generateParameters,
	generatePattern,
	generateSideEffect,
	generateTrivia,
	generateTypeAnnotation,
	pickPropertyKey,
	pickType
} = require('./expression.js');
const { Scope } = require('./scope.js');

/** Joins `statements` in the semicolon style of the file. */
function joinStatements({ file, random }, statements) {
	const lines = statements.map((statement) => {
		if (file.usesSemicolons) return `${statement};`;
		return /^[[(+`]/.test(statement) ? `;${statement}` : statement;
	});
	return (
		lines.map((line) => `\n\t${line}${random.expandOptional(file.triviaPercent, () => ' // note')}`).join('') + '\n'
	);
}

/** Generates `keyword PATTERN = init`. The caller generates `init` first, so it does not read the new names. */
function generateVariable(scope, keyword, kind, init, { canDestructure = true } = {}) {
	const pattern = generatePattern(scope, kind, scope, canDestructure ? 2 : 0);
	return `${keyword} ${pattern}${generateTypeAnnotation(scope)} =${generateTrivia(scope)}${init}`;
}

/** Generates a block statement whose names are declared in `scope`. `generateLast` produces its last statement. */
function generateBlock(scope, depth, generateLast = () => `return ${generateExpression(scope, depth)}`) {
	const statements = scope.random.expandMany(0, 2, () => generateStatement(scope, depth - 1));
	return `{${joinStatements(scope, [...statements, generateLast()])}}`;
}

function generateStatement(scope, depth) {
	const { random, file } = scope;
	const generateValue = () => generateExpression(scope, depth);
	const generateBody = (bodyScope = scope.createChild()) =>
		generateBlock(bodyScope, depth, () => generateSideEffect(bodyScope, depth));
	function generateLoop() {
		const loopScope = scope.createChild();
		const pattern = generatePattern(loopScope, 'constant', scope);
		return `for (const ${pattern} of ${scope.pickReadable()}) ${generateBody(loopScope.createChild())}`;
	}
	const canNest = depth > 0;
	return random.expandOne(
		() => generateSideEffect(scope, depth),
		() => generateSideEffect(scope, depth),
		() => generateVariable(scope, 'let', 'mutable', generateValue()),
		() => `if (${generateValue()}) ${generateSideEffect(scope, depth)}`,
		file.usesRunes &&
			(() => generateVariable(scope, 'let', 'mutable', `$state(${generateValue()})`, { canDestructure: false })),
		canNest && (() => `if (${generateValue()}) ${generateBody()} else ${generateBody()}`),
		canNest && generateLoop,
		canNest && (() => `try ${generateBody()} catch ${generateBody()}`),
		canNest && (() => `switch (${scope.pickReadable()}) { case 1: ${generateBody()} default: }`)
	);
}

function generateFunctionDeclaration(scope) {
	const isAsync = scope.random.pickBoolean(15);
	const name = scope.declareName('function');
	const head = `${isAsync ? 'async ' : ''}function ${name}${scope.file.isTypeScript ? '<T>' : ''}`;
	const functionScope = scope.createChild({ canAwait: isAsync });
	const parameters = generateParameters(functionScope);
	return `${head}(${parameters})${generateTypeAnnotation(scope)} ${generateBlock(functionScope, 2)}`;
}

function generateClassDeclaration(scope) {
	const { random, file } = scope;
	const classScope = scope.createChild({ canAwait: false });
	const generateValue = () => generateExpression(classScope, 1);
	const generateInit = (runes = ['$state', '$state.raw', '$derived']) =>
		file.usesRunes ? `${random.pickItem(runes)}(${generateValue()})` : generateValue();
	const generateConstructor = () =>
		`constructor() { this.made = ${generateInit(['$state', '$derived'])}; this.#secret = this.size; }`;
	const generateAssignment = () => `this.#secret ${random.pickItem(['=', '+=', '??='])} ${generateValue()}`;
	const members = [
		`${file.isTypeScript ? 'public ' : ''}size${generateTypeAnnotation(scope)} = ${generateInit()};`,
		`#secret = ${generateInit()};`,
		random.expandOptional(40, generateConstructor),
		random.expandOptional(60, () => `${pickPropertyKey(scope)}() { ${generateAssignment()}; return this.#secret++; }`),
		random.expandOptional(20, () => `static shared = ${generateValue()};`)
	];
	return `class ${scope.declareName('constant')} {\n\t\t${members.join('\n\t\t')}\n\t}`;
}

function generateImport(scope) {
	const name = scope.declareName('constant');
	const typeSpecifier = scope.file.isTypeScript ? `, type Shape${scope.random.pickInteger(1e6)}` : '';
	return `import { thing as ${name}${typeSpecifier} } from './things.js'`;
}

/** Generates a declaration that is valid in runes and legacy mode, in both instance and module scripts. */
function generatePlainDeclaration(scope) {
	const { random, file } = scope;
	return random.expandOne(
		() => generateVariable(scope, 'const', 'constant', generateExpression(scope)),
		() => generateVariable(scope, random.pickItem(['let', 'let', 'var']), 'mutable', generateExpression(scope)),
		() => generateImport(scope),
		() => generateFunctionDeclaration(scope),
		() => generateClassDeclaration(scope),
		file.isTypeScript && (() => `type Alias${random.pickInteger(1e6)} = ${pickType(scope)}`)
	);
}

function generateRuneStatement(scope) {
	const { random } = scope;
	const generateCallback = () => `() => ${generateBlock(scope.createChild({ canAwait: false }), 2)}`;
	const generateState = () => `${random.pickItem(['$state', '$state.raw'])}(${generateExpression(scope, 1)})`;
	return random.expandOne(
		() => generateVariable(scope, 'let', 'bindable', `$state(${generateExpression(scope)})`),
		() => generateVariable(scope, 'let', 'bindable', generateState(), { canDestructure: false }),
		() => generateVariable(scope, 'const', 'constant', `$derived(${generateExpression(scope)})`),
		() => generateVariable(scope, 'let', 'mutable', `$derived.by(${generateCallback()})`),
		() => `${random.pickItem(['$effect', '$effect.pre', '$effect.root'])}(${generateCallback()})`,
		() => `$inspect(${scope.pickReadable()})`
	);
}

function generateLegacyStatement(scope) {
	const { random } = scope;
	const bodyScope = scope.createChild();
	function generateReactiveDeclaration() {
		const init = generateExpression(scope);
		return `$: ${scope.declareName('constant')} = ${init}`;
	}
	const generateBody = () => generateBlock(bodyScope, 1, () => generateSideEffect(bodyScope, 1));
	return random.expandOne(
		() => generateVariable(scope, 'let', 'bindable', generateExpression(scope), { canDestructure: false }),
		() => generateVariable(scope, 'export let', 'bindable', generateExpression(scope, 1), { canDestructure: false }),
		() => `export let ${scope.declareName('bindable')}${generateTypeAnnotation(scope)}`,
		generateReactiveDeclaration,
		() => `$: console.log(${generateExpression(scope)}${random.pickItem(['', '', ', $$props', ', $$restProps.id'])})`,
		() => `$: if (${generateExpression(scope)}) ${generateBody()}`
	);
}

function generatePropsDeclaration(scope) {
	const { random } = scope;
	const defaultScope = scope.createChild({ canAwait: false });
	// The argument of `$bindable` reads no variable, because Svelte's server output calls a derived in it twice.
	const emptyScope = new Scope(scope.file);
	const generateFallback = () => (random.pickBoolean(50) ? generateExpression(emptyScope, 0) : '[]');
	const generateProp = () =>
		random.expandOne(
			() => scope.declareName('mutable'),
			() => `${scope.declareName('mutable')} = ${generateExpression(defaultScope, 1)}`,
			() => `${scope.declareName('bindable')} = $bindable(${random.expandOptional(50, generateFallback)})`,
			() => `'data-${random.pickInteger(99)}': ${scope.declareName('mutable')}`
		);
	function generateObjectPattern() {
		const props = random.expandMany(1, 3, generateProp).join(`,${generateTrivia(scope)}`);
		const rest = random.expandOptional(30, () => `, ...${scope.declareName('constant')}`);
		return `{ ${props}${rest} }`;
	}
	const pattern = random.pickBoolean(15) ? scope.declareName('constant') : generateObjectPattern();
	return `let ${pattern}${generateTypeAnnotation(scope)} = $props()`;
}

function generateInstanceScript(scope) {
	const { random, file } = scope;
	const generateReactive = () => (file.usesRunes ? generateRuneStatement(scope) : generateLegacyStatement(scope));
	const generateTopLevel = () =>
		random.expandOne(
			generateReactive,
			generateReactive,
			generateReactive,
			() => generatePlainDeclaration(scope),
			() => `const ${scope.declareName('store')} = writable(1)`,
			() =>
				random.expandOne(
					() => `export ${generateFunctionDeclaration(scope)}`,
					() => generateSideEffect(scope, 1)
				)
		);
	const statements = ["import Child from './Child.svelte'", "import { action, fade, writable } from './library.js'"];
	if (file.usesRunes) statements.push(generatePropsDeclaration(scope));
	statements.push(...random.expandMany(1, 6, generateTopLevel));
	return joinStatements(scope, statements);
}

/** Generates the content of `<script module>` or of a `.svelte.js` file. */
function generateModuleScript(scope) {
	const { random, file } = scope;
	const generateTopLevel = () =>
		random.expandOne(
			() => generatePlainDeclaration(scope),
			() => `export ${random.pickItem([generateFunctionDeclaration, generateClassDeclaration])(scope)}`,
			file.usesRunes && (() => generateRuneStatement(scope))
		);
	return joinStatements(scope, random.expandMany(1, 4, generateTopLevel));
}

module.exports = { generateBlock, generateInstanceScript, generateModuleScript };
