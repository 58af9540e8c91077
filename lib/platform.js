'use strict';

const platform = `${process.platform}-${process.arch}`;

/** The binary that a build from source writes to the root of the package. */
const localBinary = `svelte-rs.${platform}.node`;

module.exports = { platform, localBinary };
