// Checked by `npm run typecheck`, and never run.
import type * as official from 'svelte/compiler';
import { compile, compileMany, parse, preprocess, walk, type CompileOptions, type Var } from 'svelte-rs/v4';

declare const group: official.PreprocessorGroup;

const options: CompileOptions = { generate: 'ssr', cssHash: ({ css, hash }) => `s-${hash(css)}` };

export const vars: Var[] = compile((await preprocess('', group)).code, options).vars;

// @ts-expect-error The options are those of Svelte 4.
compile('', { generate: 'client' });

for (const { result, error } of await compileMany([{ source: '', filename: 'A.svelte' }])) {
	console.log(error ? error.start?.line : result.js.map.toUrl());
}

walk(parse('', { css: 'none' }).html, {
	enter(node) {
		if (node.type === 'Element' && node.name === 'svg') this.skip();
	}
});
