'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** Watches the directory of each file, because editors save by renaming a new file over the old one. */
class Watcher {
	/** @type {Map<string, fs.FSWatcher>} */
	#watchersByDirectory = new Map();
	#onChange;

	/** @param {(file: string) => void} onChange */
	constructor(onChange) {
		this.#onChange = onChange;
	}

	/** @param {string} file */
	watchFile(file) {
		const directory = path.dirname(file);
		if (this.#watchersByDirectory.has(directory) || directory.split(path.sep).includes('node_modules')) return;
		const { birthtimeMs } = fs.statSync(directory);
		const isReplaced = () => fs.statSync(directory, { throwIfNoEntry: false })?.birthtimeMs !== birthtimeMs;
		const watcher = fs.watch(directory, { persistent: false }, (_, name) => {
			// A directory that is deleted and created again, as by a branch switch, needs a new watcher.
			if (name === path.basename(directory) && isReplaced()) this.#unwatchDirectory(directory);
			if (name) this.#onChange(path.join(directory, name));
		});
		watcher.on('error', () => this.#unwatchDirectory(directory));
		this.#watchersByDirectory.set(directory, watcher);
	}

	/** @param {string} directory */
	#unwatchDirectory(directory) {
		this.#watchersByDirectory.get(directory)?.close();
		this.#watchersByDirectory.delete(directory);
	}

	close() {
		for (const directory of this.#watchersByDirectory.keys()) this.#unwatchDirectory(directory);
	}
}

module.exports = { Watcher };
