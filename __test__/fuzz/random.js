'use strict';

/** A seeded generator of random choices. A production is a function that returns source text. */
class Random {
	#state;

	constructor(seed) {
		this.#state = Math.imul(seed, 0x2c1b3c6d);
	}

	/** Returns an integer in `[0, limit)`, by the Mulberry32 algorithm. */
	pickInteger(limit) {
		this.#state = (this.#state + 0x6d2b79f5) | 0;
		let bits = this.#state;
		bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
		bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
		return ((bits ^ (bits >>> 14)) >>> 0) % limit;
	}

	/** Returns `true` with a probability of `percent`. */
	pickBoolean(percent) {
		return this.pickInteger(100) < percent;
	}

	pickItem(items) {
		return items[this.pickInteger(items.length)];
	}

	/** Expands one of `productions`. A falsy entry is a disabled production. */
	expandOne(...productions) {
		return this.pickItem(productions.filter(Boolean))();
	}

	/** Expands `production` with a probability of `percent`, and otherwise returns an empty string. */
	expandOptional(percent, production) {
		return this.pickBoolean(percent) ? production() : '';
	}

	/** Returns an array of `minCount` to `maxCount` expansions of `production`. */
	expandMany(minCount, maxCount, production) {
		return Array.from({ length: minCount + this.pickInteger(maxCount - minCount + 1) }, production);
	}
}

module.exports = { Random };
