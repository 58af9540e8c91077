'use strict';

/** For each fixture that shows a later fix of docs/compatibility.md, the release of Svelte that made the fix. */
const LATER_FIXES = {
	'css/global-blocks.svelte': '5.59.2',
	'css/keyframes.svelte': '5.63.1',
	'css/minified.svelte': '5.63.1',
	'css/pruning.svelte': '5.59.2',
	'diagnostics/let_directive_snippet_conflict.svelte': '5.57.2',
	'features/option_value_set_with_text.svelte': '5.60.1'
};

module.exports = { LATER_FIXES };
