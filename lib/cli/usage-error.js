'use strict';

/** An invalid command line. Its message is followed by a pointer to `--help`. */
class UsageError extends Error {}

module.exports = { UsageError };
