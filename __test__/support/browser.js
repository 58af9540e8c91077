// Opens pages in Chromium.
'use strict';

const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { chromium } = require('playwright-core');

const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];
const CONTENT_TYPES = { '.css': 'text/css', '.html': 'text/html', '.js': 'text/javascript' };

/** Only detects a hang, so that a slow machine passes. */
const WAIT_TIMEOUT = 120_000;

function findBrowser() {
	const directories = process.env.PATH.split(path.delimiter);
	const executable = BROWSERS.flatMap((name) => directories.map((directory) => path.join(directory, name))).find(
		fs.existsSync
	);
	if (!executable) throw new Error(`This test needs one of these on PATH: ${BROWSERS.join(', ')}`);
	return executable;
}

/**
 * Opens `url` until `project` is removed, and waits for the page to log `readyMessage`, if it is set.
 * `problems` collects the page's errors and warnings.
 */
async function openPage(project, url, readyMessage) {
	const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-gpu', '--disable-quic'] });
	project.cleanups.push(() => browser.close());
	const page = await browser.newPage();
	page.setDefaultTimeout(WAIT_TIMEOUT);
	const problems = [];
	page.on('pageerror', (error) => problems.push(error.stack));
	page.on('console', (message) => {
		if (['error', 'warning'].includes(message.type())) problems.push(message.text());
	});
	await Promise.all([
		readyMessage && page.waitForEvent('console', (message) => message.text() === readyMessage),
		page.goto(url)
	]);
	return { page, problems };
}

/** Serves `directory` of `project` on loopback, and resolves to its URL. */
async function serveDirectory(project, directory) {
	const server = http.createServer((request, response) => {
		const file = project.resolvePath(
			directory + new URL(request.url, 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html')
		);
		if (!fs.existsSync(file)) return void response.writeHead(404).end();
		response.writeHead(200, { 'content-type': CONTENT_TYPES[path.extname(file)] }).end(fs.readFileSync(file));
	});
	await once(server.listen(0, '127.0.0.1'), 'listening');
	project.cleanups.push(() => server.close());
	return `http://127.0.0.1:${server.address().port}`;
}

const getStyle = (locator, property) => locator.evaluate((element, name) => getComputedStyle(element)[name], property);

module.exports = { openPage, serveDirectory, getStyle };
