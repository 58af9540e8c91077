// Parses and prints the attributes of a `<script>` or `<style>` tag for hooks.
//
// Upstream: `preprocess/index.js`.
'use strict';

/** @typedef {Record<string, string | boolean>} Attributes */

const ATTRIBUTE = /(?<name>[-$\w]*\w)(?:=(?:(?<quote>["'])(?<quoted>.*?)\k<quote>|(?<bare>\S+)))?/gs;

/**
 * An attribute with no value is `true`.
 * @param {string} text
 * @param {'' | true} emptyValue the value of an attribute such as `a=""`
 * @returns {Attributes}
 */
function parseAttributes(text, emptyValue) {
	/** @type {Attributes} */
	const attributes = {};
	for (const [, name, , quoted, bare] of text.matchAll(ATTRIBUTE)) {
		attributes[name] = quoted === '' ? emptyValue : (quoted ?? bare ?? true);
	}
	return attributes;
}

/**
 * @param {Attributes} attributes
 * @returns {string} the text after the tag name
 */
function printAttributes(attributes) {
	return Object.entries(attributes)
		.map(([name, value]) => (value === true ? ` ${name}` : ` ${name}="${String(value).replaceAll('"', '&quot;')}"`))
		.join('');
}

module.exports = { parseAttributes, printAttributes };
