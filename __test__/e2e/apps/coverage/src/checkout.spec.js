import { flushSync, mount } from 'svelte';
import { expect, test } from 'vitest';
import Badge from './Badge.svelte';
import { Cart, createCounter, parsePrices } from './cart.svelte.js';
import Checkout from './Checkout.svelte';

test('runs a part of each file', () => {
	const cart = new Cart();
	cart.addItem('tea', parsePrices('[10]')[0]);
	mount(Checkout, { target: document.body, props: { cart, tier: 'gold' } });
	mount(Badge, { target: document.body, props: { count: createCounter().count } });
	flushSync();
	document.querySelector('button').click();
	flushSync();
	expect(document.querySelector('p').textContent).toBe('Paid 8');
});
