//! The constructor of each warning, named after its code. `diagnostic_table` defines the notation.
//!
//! Messages follow the same rules as in `errors`. Frequent ones are short, because a build can report thousands.
//!
//! Upstream: `warnings.js`.

mod a11y;
mod deprecations;
mod script;
mod template;

crate::diagnostic_table::join_tables!(a11y, deprecations, script, template);
