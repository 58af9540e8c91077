// Sends jobs to the thread pool of the binding, in batches.
'use strict';

const binding = require('./binding.js');

/** @import { Callback } from './async.js' */
/** @import { Reply, Request } from './binding-types.js' */
/** @import { Job } from './job.js' */
/** @typedef {{ job: Job, callback: Callback, className?: string }} Task */

/** Large enough to amortize a call, and small enough that this thread builds results while later files compile. */
const BATCH_SIZE = 32;

/** @type {Task[]} */
let batch = [];

/** @type {(task: Task) => Request} */
function toRequest({ job, className }) {
	const { versionIndex = 0, flags, filename, rootDir, name, extendedOptions, cssHash } = job.settings;
	return [job.source, versionIndex, flags, filename, rootDir, name, extendedOptions, Boolean(cssHash), className];
}

/** @type {(task: Task, reply: Reply) => void} */
function handleReply(task, { result, cssHashRequest, panic }) {
	const { job, callback } = task;
	const { source, settings, toResult } = job;
	try {
		if (cssHashRequest) return enqueueTask({ ...task, className: settings.cssHash?.(...cssHashRequest) });
		if (result === undefined) throw new Error(panic);
		callback({ result: toResult(result, source, settings) });
	} catch (error) {
		callback({ error: /** @type {Error} */ (error) });
	}
}

async function flushBatch() {
	if (batch.length === 0) return;
	const tasks = batch;
	batch = [];
	try {
		const replies = await binding.compileBatch(tasks.map(toRequest));
		for (const [index, task] of tasks.entries()) handleReply(task, replies[index]);
	} catch (error) {
		// For example, an output that exceeds the maximum length of a JavaScript string.
		for (const { callback } of tasks) callback({ error: /** @type {Error} */ (error) });
	}
}

/**
 * Tasks that are enqueued before the next microtask share a batch.
 * @param {Task} task
 */
function enqueueTask(task) {
	const count = batch.push(task);
	if (count === 1) queueMicrotask(flushBatch);
	else if (count === BATCH_SIZE) flushBatch();
}

/** @type {(job: Job, callback: Callback) => void} */
const enqueueJob = (job, callback) => enqueueTask({ job, callback });

module.exports = { enqueueJob };
