'use strict';

/** The number of concurrent files: enough to occupy every core, without holding a whole project in memory. */
const BATCH_SIZE = 128;

/** @param {string} text */
function printStatusLine(text) {
	if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

/**
 * Yields the result of `processItem` for each of `items`, in order. A terminal shows the progress of each batch.
 * @template Item, Result
 * @param {Item[]} items
 * @param {(item: Item) => Promise<Result>} processItem
 * @returns {AsyncGenerator<Result>}
 */
async function* mapWithProgress(items, processItem) {
	let completedCount = 0;
	const printProgress = () => printStatusLine(`${completedCount}/${items.length} files`);
	for (let start = 0; start < items.length; start += BATCH_SIZE) {
		printProgress();
		const batch = items.slice(start, start + BATCH_SIZE).map(async (item) => {
			const result = await processItem(item);
			completedCount++;
			printProgress();
			return result;
		});
		const results = await Promise.all(batch);
		printStatusLine('');
		yield* results;
	}
}

module.exports = { mapWithProgress };
