'use strict';

require('svelte-rs/register');

module.exports = {
	mode: 'development',
	devtool: 'source-map',
	entry: './src/main.js',
	resolve: { conditionNames: ['svelte', 'browser', '...'] },
	module: { rules: [{ test: /\.svelte(\.js)?$/, loader: 'svelte-loader' }] }
};
