import { flushSync, mount } from 'svelte';
import { expect, test } from 'vitest';
import App from './App.svelte';

test('removing a task lowers the count', () => {
	mount(App, { target: document.body });
	expect(document.querySelector('h1').textContent).toBe('To do 2 left');
	document.querySelector('li button').click();
	flushSync();
	expect(document.querySelector('h1').textContent).toBe('To do 1 left');
});
