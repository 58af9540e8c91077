'use strict';

require('svelte-rs/register');

module.exports = {
	mode: 'development',
	entry: './src/main.js',
	resolve: { conditionNames: ['svelte', 'browser', '...'] },
	module: { rules: [{ test: /\.svelte$/, loader: 'svelte-loader', options: { compilerOptions: { dev: true } } }] }
};
