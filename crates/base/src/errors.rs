//! The constructor of each error, named after its code. `diagnostic_table` defines the notation.
//!
//! A message states the rule, names the identifier or token, and gives the fix. It must make sense without a code frame.
//!
//! Upstream: `errors.js`.

mod attributes;
mod css;
mod limits;
mod options;
mod runes;
mod script;
mod syntax;
mod template;

crate::diagnostic_table::join_tables!(attributes, css, limits, options, runes, script, syntax, template);
