// Regenerates lib/compiler-digests.json for every supported release. It needs a built addon and the registry.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { getReleaseDirectory } = require('../__test__/support/releases.js');
const binding = require('../lib/binding.js');
const { computeCompilerDigest } = require('../lib/compiler-digest.js');
const { SVELTE4_VERSIONS } = require('../lib/versions.js');

const versions = [...SVELTE4_VERSIONS, ...binding.supportedVersions()];
const digests = versions.map((version) => [version, computeCompilerDigest(getReleaseDirectory(version))]);
const json = JSON.stringify(Object.fromEntries(digests), null, '\t');
fs.writeFileSync(path.join(__dirname, '../lib/compiler-digests.json'), `${json}\n`);
