'use strict';

/** @typedef {(source: string, settings: any) => unknown} ParseAst */

/** The base class of a result whose `ast` is parsed on first access. Bundlers seldom read it. */
class LazyAstResult {
	/** @type {unknown} */
	#ast = null;
	/** @type {ParseAst | undefined} Cleared when `ast` is read or assigned. */
	#parseAst;
	#source;
	#settings;

	/** A shared descriptor gives all results one hidden class. A getter in an object literal would not. */
	static #descriptor = {
		enumerable: true,
		configurable: true,
		/** @this {LazyAstResult} */
		get() {
			if (this.#parseAst) this.#ast = this.#parseAst(this.#source, this.#settings);
			this.#parseAst = undefined;
			return this.#ast;
		},
		/**
		 * @this {LazyAstResult}
		 * @param {unknown} ast
		 */
		set(ast) {
			this.#ast = ast;
			this.#parseAst = undefined;
		}
	};

	/**
	 * @param {ParseAst | undefined} parseAst `undefined` if `ast` is `null`
	 * @param {string} source
	 * @param {unknown} settings the second argument of `parseAst`
	 */
	constructor(parseAst, source, settings) {
		this.#parseAst = parseAst;
		this.#source = source;
		this.#settings = settings;
		Object.defineProperty(this, 'ast', LazyAstResult.#descriptor);
	}
}

module.exports = { LazyAstResult };
