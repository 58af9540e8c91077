// Checked by `npm run typecheck`, and never run.
import { compile, compileSFC, generateTypeDeclarations, parseSFC, type NodeTransform } from 'svelte-rs/lyt';
import svelteRs from 'svelte-rs/vite';
import { defineConfig } from 'vite';

const dropAsides: NodeTransform = (node, context) => {
	if (node.type === 'Element' && node.tag === 'aside') return () => context.removeNode();
};

const { code, helpers } = compile('<p></p>', { optimize: true, transform: { nodeTransforms: [dropAsides] } });
export const render = new Function('h', '_ctx', ...helpers, `return ${code}`);

const descriptor = parseSFC('', 'A.lyt');
export const styles: string[] = compileSFC(descriptor, { runtimeModule: 'runtime' }).styles;
export const declarations: string = generateTypeDeclarations(descriptor);

// @ts-expect-error It takes a descriptor.
compileSFC('');

export const config = defineConfig({ plugins: [svelteRs({ runtimeModule: './runtime.js' })] });
