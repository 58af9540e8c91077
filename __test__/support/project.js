// Temporary projects, and the programs that tests run in them.
'use strict';

const { spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');

const root = path.join(__dirname, '../..');

const RUNNER_VARIABLE = /^(NODE_TEST_|npm_config_(local_)?prefix)/;
const SPY_MODULE = require.resolve('./addon-spy.js');
const SPY_LOG = 'compiled.log';

/** Only detects a hang: the longest run builds the addon. */
const RUN_TIMEOUT = 30 * 60_000;

/** A release that is older than every supported one. */
const UNSUPPORTED_VERSION = '5.53.0';

class Project {
	/** Creates a directory that is removed after the test `t`. */
	constructor(t) {
		this.directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'svelte-rs-')));
		/** Functions that run, in reverse order, before the directory is removed. */
		this.cleanups = [];
		t.after(async () => {
			for (const cleanup of this.cleanups.toReversed()) await cleanup();
			fs.rmSync(this.directory, { recursive: true, force: true, maxRetries: 3 });
		});
	}

	resolvePath(name) {
		return path.join(this.directory, name);
	}

	hasFile(name) {
		return fs.existsSync(this.resolvePath(name));
	}

	readFile(name) {
		return fs.readFileSync(this.resolvePath(name), 'utf8');
	}

	writeFiles(files) {
		for (const [name, text] of Object.entries(files)) {
			fs.mkdirSync(path.dirname(this.resolvePath(name)), { recursive: true });
			fs.writeFileSync(this.resolvePath(name), text);
		}
		return this;
	}

	copyDirectory(sourceDirectory) {
		fs.cpSync(sourceDirectory, this.directory, {
			recursive: true,
			filter: (source) => !/^(node_modules|dist)$/.test(path.basename(source))
		});
		return this;
	}

	/** Creates a symbolic link for each entry of `targets`. Keys and relative targets start at the project's root. */
	createLinks(targets) {
		for (const [name, target] of Object.entries(targets)) {
			fs.mkdirSync(path.dirname(this.resolvePath(name)), { recursive: true });
			fs.symlinkSync(path.resolve(this.directory, target), this.resolvePath(name), 'junction');
		}
		return this;
	}

	/** Links this package, `svelte` (a name in `modulesDirectory`, or a path) and the packages `otherNames`. */
	linkPackages(svelte = 'svelte', otherNames = [], modulesDirectory = path.join(root, 'node_modules')) {
		const targets = { 'node_modules/svelte-rs': root, 'node_modules/svelte': path.resolve(modulesDirectory, svelte) };
		for (const name of otherNames) targets[`node_modules/${name}`] = path.join(modulesDirectory, name);
		return this.createLinks(targets);
	}

	/** Returns the environment without the variables of the test runner and `npm run`, and with the spy preloaded. */
	createEnvironment(overrides = {}) {
		const inherited = Object.entries(process.env).filter(([name]) => !RUNNER_VARIABLE.test(name));
		const nodeOptions = [`--require ${JSON.stringify(SPY_MODULE)}`, process.env.NODE_OPTIONS, overrides.NODE_OPTIONS];
		return {
			...Object.fromEntries(inherited),
			...overrides,
			NO_COLOR: '1',
			NODE_OPTIONS: nodeOptions.filter(Boolean).join(' '),
			ADDON_SPY_LOG: this.resolvePath(SPY_LOG)
		};
	}

	#takeSpyLog() {
		const lines = this.hasFile(SPY_LOG) ? this.readFile(SPY_LOG).trim().split('\n') : [];
		fs.rmSync(this.resolvePath(SPY_LOG), { force: true });
		return lines.map((line) => JSON.parse(line));
	}

	/** Returns the distinct basenames of the files that the addon has compiled, and clears the log. */
	takeCompiled() {
		return [...new Set(this.#takeSpyLog().map(({ file }) => path.basename(file)))].sort();
	}

	/** As `takeCompiled`, with entries of the form `App.svelte@5.66.0`, or `App.svelte@4` for Svelte 4. */
	takeCompiledVersions() {
		return [...new Set(this.#takeSpyLog().map(({ file, version }) => `${path.basename(file)}@${version}`))].sort();
	}

	/** Runs Node with `args`. `workingDirectory` is relative to the project's root. */
	runNode(args, env, workingDirectory = '.') {
		const { error, status, stdout, stderr } = spawnSync(process.execPath, args, {
			cwd: this.resolvePath(workingDirectory),
			encoding: 'utf8',
			env: this.createEnvironment(env),
			timeout: RUN_TIMEOUT
		});
		if (error) throw error;
		return { status, stdout, stderr };
	}

	/** Runs Node with `args`, and resolves when the server has printed its URL. */
	async startServer(args, env) {
		const child = spawn(process.execPath, args, { cwd: this.directory, env: this.createEnvironment(env) });
		const closed = once(child, 'close');
		function stopServer() {
			child.kill('SIGKILL');
			return closed;
		}
		this.cleanups.push(stopServer);
		let output = '';
		const url = await new Promise((resolve, reject) => {
			for (const stream of [child.stdout, child.stderr]) {
				stream.on('data', (chunk) => {
					output += chunk;
					const match = output.match(/http:\/\/127\.0\.0\.1:\d+(?=[/\s])/);
					if (match) resolve(match[0]);
				});
			}
			closed.then(() => reject(new Error(`The server exited:\n${output}`)), reject);
		});
		return { url, stop: stopServer };
	}

	editFile(name, search, replacement) {
		const text = this.readFile(name);
		if (!text.includes(search)) throw new Error(`${name} does not contain ${search}`);
		return this.writeFiles({ [name]: text.replace(search, replacement) });
	}

	/** Edits a file after a delay: Vite's watcher drops a change within 50 ms of the last, and an update can be faster. */
	async editWatchedFile(name, search, replacement) {
		await delay(300);
		this.editFile(name, search, replacement);
	}
}

/** Asserts that the exit code of `run` is 0, and returns `run`. */
function assertSuccess(run) {
	if (run.status !== 0) throw new Error(`Exit code ${run.status}\n${run.stdout}\n${run.stderr}`);
	return run;
}

module.exports = { Project, UNSUPPORTED_VERSION, assertSuccess, root };
