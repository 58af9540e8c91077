export class Cart {
	items = $state([]);
	total = $derived(this.items.reduce((sum, item) => sum + item.price, 0));

	addItem(name, price = 1) {
		if (price < 0) {
			throw new RangeError('price is negative');
		}
		this.items.push({ name, price });
	}

	removeItems() {
		this.items = [];
	}
}

export function getDiscount(tier) {
	switch (tier) {
		case 'gold':
			return 0.2;
		case 'silver':
			return 0.1;
		default:
			return 0;
	}
}

export function parsePrices(text) {
	const prices = [];
	try {
		for (const price of JSON.parse(text)) {
			prices.push(price > 0 ? price : 0);
		}
	} catch {
		return [];
	}
	return prices;
}

export function createCounter() {
	let count = $state(0);
	return {
		get count() {
			return count;
		},
		increment() {
			count += 1;
		}
	};
}

/* istanbul ignore next -- @preserve */
export function logCart(cart) {
	console.log(cart.total || 'empty');
}
