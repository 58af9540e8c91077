// Installs each set of tools in this directory from its lockfile.
'use strict';

const { execSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

for (const lockfile of fs.globSync(['package-lock.json', '*/package-lock.json'], { cwd: __dirname })) {
	const directory = path.join(__dirname, path.dirname(lockfile));
	execSync('npm ci --prefix . --ignore-scripts', { cwd: directory, stdio: 'inherit' });
}
