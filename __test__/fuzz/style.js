// Generates style sheets, whose selectors match some of the elements that template.js generates.
'use strict';

const SIMPLE_SELECTORS = [
	'div',
	'span',
	'section',
	'b',
	'input',
	'*',
	'.a',
	'.b',
	'.is-on',
	'#a',
	'[title]',
	'[data-x="a"]',
	'.unused'
];
const COMBINATORS = [' ', ' ', ' > ', '+', ' ~ '];
const SELECTOR_SUFFIXES = ['', '', '', '::before', ' :global(.c)', ' :global .c'];
const DECLARATIONS = [
	'color: red',
	'animation: spin 1s',
	'content: "`${a}\\\\ } */"',
	'--gap: calc(1px + 2%)',
	'background: url(a;b.png)'
];
const STATIC_RULES = ['/* { */', '@keyframes spin { to { opacity: 0 } }', ':global(body) { margin: 0 }', '.a {}'];

function generateCompoundSelector(random, depth) {
	const generatePseudoClass = () =>
		`:${random.pickItem(['is', 'not', 'has', 'where'])}(${generateSelectorList(random, depth - 1)})`;
	const generateSuffix = () =>
		random.expandOne(() => random.pickItem([':hover', ':nth-child(2n + 1)', '.a']), depth > 0 && generatePseudoClass);
	return random.pickItem(SIMPLE_SELECTORS) + random.expandOptional(30, generateSuffix);
}

function generateSelectorList(random, depth) {
	const generateRelativeSelector = () => random.pickItem(COMBINATORS) + generateCompoundSelector(random, depth);
	const generateComplexSelector = () =>
		generateCompoundSelector(random, depth) + random.expandMany(0, 2, generateRelativeSelector).join('');
	return random.expandMany(1, 2, generateComplexSelector).join(', ');
}

function generateRule(random, depth) {
	const generateNestedRule = () =>
		` ${random.pickItem(['', '& ', '& > ', '&:hover '])}${generateRule(random, depth - 1)}`;
	const block = `{ ${random.pickItem(DECLARATIONS)};${random.expandOptional(depth > 0 ? 25 : 0, generateNestedRule)} }`;
	return `${generateSelectorList(random, 1)}${random.pickItem(SELECTOR_SUFFIXES)} ${block}`;
}

function generateStyleSheet(random, { escapesCommentEnd }) {
	const generateTopLevel = () =>
		random.expandOne(
			() => generateRule(random, 2),
			() => generateRule(random, 1),
			() => `@media (width > 1px) { ${generateRule(random, 1)} }`,
			() => random.pickItem(STATIC_RULES)
		);
	const styleSheet = random.expandMany(1, 4, generateTopLevel).join('\n\t');
	return escapesCommentEnd ? styleSheet : styleSheet.replaceAll('*/"', '"');
}

module.exports = { generateStyleSheet };
