import App from './App.svelte';

// The test looks for these again, to tell nodes that were claimed from ones that were made anew.
window.served = [...document.querySelectorAll('main, main *')];
new App({ target: document.body, hydrate: true });
