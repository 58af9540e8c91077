'use strict';

const path = require('node:path');
const { bin } = require('../../package.json');
const { root } = require('./project.js');

const CLI = path.join(root, bin['svelte-rs']);

const runCli = (project, ...args) => project.runNode([CLI, ...args]);

module.exports = { CLI, runCli };
