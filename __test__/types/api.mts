// Checked by `npm run typecheck`, and never run.
import { svelte } from '@sveltejs/vite-plugin-svelte';
import type * as official from 'svelte/compiler';
import * as compiler from 'svelte-rs';
import { createRunner, type Page } from 'svelte-rs/ssr';
import svelteRs from 'svelte-rs/vite';
import { defineConfig } from 'vite';

export const dropIn: typeof official = compiler;

export const config = defineConfig({ plugins: [svelte({ compiler }), svelteRs()] });

export const root: compiler.AST.Root = compiler.parse('', { modern: true });

export const version: string = compiler.createCompiler({ svelteVersion: compiler.supportedVersions[0] }).VERSION;

export const { vars } = compiler.createCompiler({ svelteVersion: '4.2.20' }).compile('', { generate: 'ssr' });

export const code: string = compiler.compile('').js.code;

// @ts-expect-error The options are Svelte's own.
compiler.compile('', { generate: 'browser' });

for (const { result, error } of await compiler.compileMany([{ source: '', filename: 'A.svelte' }])) {
	console.log(error ? error.start?.line : result.js.code);
}

export const page: Page = await createRunner({ preprocess: compiler.nativePreprocess() }).render('A.svelte');
