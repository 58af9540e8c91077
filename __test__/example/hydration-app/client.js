import { hydrate } from 'svelte';
import App from './App.svelte';

globalThis.serverHeading = document.querySelector('h1');
hydrate(App, { target: document.querySelector('main'), recover: false });
