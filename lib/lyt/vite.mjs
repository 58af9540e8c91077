// The part of `svelte-rs/vite` that compiles `.lyt` files.
import { createRequire } from 'node:module';
import path from 'node:path';

const require = createRequire(import.meta.url);

/** Vite identifies a CSS module by the suffix of its id. */
const STYLE_ID = /^(.+\.lyt)\?lyt-style=(\d+)&[\w-]+&lang\.css$/;

/**
 * @param {string | undefined} runtimeModule
 * @returns {import('vite').Plugin}
 */
export function createLytPlugin(runtimeModule) {
	/** @type {Map<string, import('./types.js').CompiledSFC>} The last result of each file, which holds its styles. */
	const resultById = new Map();
	return {
		name: 'svelte-rs:lyt',
		transform: {
			filter: { id: /\.lyt$/ },
			handler(source, id) {
				/** @type {typeof import('./types.js')} */
				const { compileSFC, parseSFC } = require('./index.js');
				const { root } = this.environment.config;
				const runtime = runtimeModule?.startsWith('.') ? path.posix.join(root, runtimeModule) : runtimeModule;
				let result;
				try {
					// `scopedId` depends on the filename, which is relative so that the project directory does not affect it.
					result = compileSFC(parseSFC(source, path.relative(root, id)), { runtimeModule: runtime });
				} catch (error) {
					const { message, start, frame } = /** @type {import('./types.js').CompileError} */ (error);
					if (!start) throw error;
					return this.error({ message, id, frame, loc: { file: id, line: start.line, column: start.column } });
				}
				resultById.set(id, result);
				// `scopedId` changes with every edit, which invalidates the style modules.
				const styleIds = result.styles.map((_, index) => `${id}?lyt-style=${index}&${result.scopedId}&lang.css`);
				const imports = styleIds.map((styleId) => `import ${JSON.stringify(styleId)};\n`);
				return { code: result.code + imports.join(''), map: result.map.toString(), moduleType: 'js' };
			}
		},
		load: {
			filter: { id: STYLE_ID },
			handler(id) {
				const [, file, index] = /** @type {RegExpMatchArray} */ (id.match(STYLE_ID));
				const result = resultById.get(file);
				const map = result?.styles.length === 1 ? result.styleMap.toString() : undefined;
				return { code: result?.styles[Number(index)] ?? '', map };
			}
		}
	};
}
