'use strict';

/** The list is short, so that declarations shadow one another. Many entries collide with generated names. */
const NAMES = 'a b c count item list value open div text node fragment root rest index div_1 text_1 é 変数'.split(' ');
const SNIPPET_NAMES = ['row', 'header', 'footer'];

/**
 * A lexical scope of the generated file. `file` holds the state that all of its scopes share: see `generateCase`.
 */
class Scope {
	/** The kind of each name declared here: 'mutable', 'bindable', 'constant', 'function', 'snippet' or 'store'. */
	#declarations = new Map();

	/**
	 * Whether the names declared here are unique in the file. Svelte resolves a shadowed name to the wrong binding in
	 * some scopes, which docs/compatibility.md lists.
	 */
	hasUniqueNames = false;

	constructor(file, parent, canAwait = false) {
		this.file = file;
		this.random = file.random;
		this.parent = parent;
		this.canAwait = canAwait;
	}

	createChild({ canAwait = this.canAwait, hasUniqueNames = false } = {}) {
		return Object.assign(new Scope(this.file, this, canAwait), { hasUniqueNames });
	}

	/** Declares a random name as `kind` and returns it. Unless `isUnique`, it may shadow an outer name. */
	declareName(kind, { isUnique = this.hasUniqueNames } = {}) {
		// A store must not be shadowed, and a snippet shadows only another snippet.
		let name = kind === 'store' ? 'store' : this.random.pickItem(kind === 'snippet' ? SNIPPET_NAMES : NAMES);
		if (isUnique) name += `_unique${this.random.pickInteger(1e9)}`;
		while (this.#declarations.has(name)) name += '_1';
		this.#declarations.set(name, kind);
		return name;
	}

	#getVisibleDeclarations() {
		return new Map([...(this.parent?.#getVisibleDeclarations() ?? []), ...this.#declarations]);
	}

	/** Returns a reference to a visible variable of one of `kinds`, if there is one. For a store, it is `$name`. */
	pickReference(...kinds) {
		const references = [];
		for (const [name, kind] of this.#getVisibleDeclarations()) {
			if (kinds.includes(kind)) references.push(kind === 'store' ? `$${name}` : name);
		}
		return references.length > 0 ? this.random.pickItem(references) : undefined;
	}

	pickReadable() {
		return this.pickReference('mutable', 'bindable', 'constant', 'store') ?? 'globalThis';
	}

	pickWritable() {
		return this.pickReference('mutable', 'bindable', 'store') ?? 'globalThis.shared';
	}
}

module.exports = { Scope };
