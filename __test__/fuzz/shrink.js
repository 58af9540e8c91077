// Reduces a failing input. `isFailing(source)` returns whether a candidate still shows the failure.
'use strict';

const TOKEN = /\s+|[\p{ID_Continue}$]+|[^]/gu;

/** Group 1 of each pattern matches an opening delimiter. */
const BRACKET = /([([{])|[)\]}]/g;
const TAG = /(\{#|<[a-zA-Z](?!nput|mg|r>))|\{\/\w+\}|<\/[\w:-]+>|(?<!<input[^<]*)\/>/g;

/** With fewer tokens than this, runs are tried at every index instead of at multiples of their length. */
const EXHAUSTIVE_TOKEN_COUNT = 150;
const MAX_RUN_LENGTH = 30;

/** Removes each run of `runLength` chunks that the failure does not need. Runs start every `step` chunks. */
function removeRuns(chunks, runLength, step, isFailing) {
	let start = 0;
	while (start + runLength <= chunks.length) {
		const candidate = chunks.toSpliced(start, runLength);
		if (isFailing(candidate.join(''))) chunks = candidate;
		else start += step;
	}
	return chunks;
}

/** Returns the range of each pair of brackets, element and block in `source`, longest first. */
function findBalancedRanges(source) {
	const ranges = [];
	for (const pattern of [BRACKET, TAG]) {
		const openOffsets = [];
		for (const { 0: delimiter, 1: opening, index } of source.matchAll(pattern)) {
			if (opening) openOffsets.push(index);
			else if (openOffsets.length > 0) ranges.push({ start: openOffsets.pop(), end: index + delimiter.length });
		}
	}
	return ranges.sort((left, right) => right.end - right.start - (left.end - left.start));
}

/** Removes balanced ranges, or replaces their content with nothing or with one identifier. */
function reduceBalancedRanges(source, isFailing) {
	const triedTexts = new Set();
	search: for (;;) {
		for (const { start, end } of findBalancedRanges(source)) {
			const text = source.slice(start, end);
			if (triedTexts.has(text)) continue;
			triedTexts.add(text);
			for (const replacement of ['', text[0] + text.at(-1), `${text[0]}a${text.at(-1)}`]) {
				const candidate = source.slice(0, start) + replacement + source.slice(end);
				if (candidate.length >= source.length || !isFailing(candidate)) continue;
				source = candidate;
				continue search;
			}
		}
		return source;
	}
}

/** Returns a locally minimal reduction of `source` for which `isFailing` is true. */
function shrinkSource(source, isFailing) {
	let previousSource;
	while (source !== previousSource) {
		previousSource = source;
		source = reduceBalancedRanges(source, isFailing);
		source = removeRuns(source.split(/(?<=\n)/), 1, 1, isFailing).join('');
		let tokens = source.match(TOKEN) ?? [];
		for (let runLength = MAX_RUN_LENGTH; runLength > 0; runLength--) {
			const step = tokens.length < EXHAUSTIVE_TOKEN_COUNT ? 1 : runLength;
			tokens = removeRuns(tokens, runLength, step, isFailing);
		}
		source = tokens.join('');
	}
	return source;
}

module.exports = { shrinkSource };
