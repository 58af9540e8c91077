'use strict';

exports.createRunner = require('./runner.js').createRunner;
exports.ssrTransform = require('./transform.js').ssrTransform;
