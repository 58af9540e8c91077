'use strict';

const fs = require('node:fs');
const path = require('node:path');

const EXTENSIONS = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'];

/**
 * Returns the absolute path of the configuration that `tool` loads by default in `directory`.
 * @param {string} directory
 * @param {'vite' | 'vitest'} [tool]
 */
function findViteConfig(directory, tool = 'vite') {
	const candidates = EXTENSIONS.map((extension) => path.resolve(directory, `${tool}.config.${extension}`));
	return candidates.find((file) => fs.existsSync(file));
}

module.exports = { findViteConfig };
