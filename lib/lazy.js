// Defers `require` calls, so that a process loads only the modules that it uses.
'use strict';

/**
 * Returns a function that calls `load` on its first call, and then forwards to the export `name` of the result.
 * @template {Record<string, any>} Exports
 * @template {keyof Exports} Name
 * @param {() => Exports} load
 * @param {Name} name
 * @returns {Exports[Name]}
 */
function importLazily(load, name) {
	/** @type {Function | undefined} */
	let implementation;
	/** @param {unknown[]} args */
	const forwardCall = (...args) => {
		implementation ??= /** @type {Function} */ (load()[name]);
		return implementation(...args);
	};
	return /** @type {Exports[Name]} */ (forwardCall);
}

module.exports = { importLazily };
