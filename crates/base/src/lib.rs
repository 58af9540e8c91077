//! Spans, diagnostics and the rules of HTML and JavaScript that every phase shares.

pub mod bindings;
mod diagnostic;
mod diagnostic_table;
pub mod errors;
mod features;
mod hash;
pub mod html;
mod id;
pub mod ignore;
pub mod js_value;
mod limits;
mod line_index;
mod lookup;
pub mod simd;
mod span;
mod suggest;
pub mod surrogates;
pub mod svelte4;
mod version;
pub mod warnings;

pub use diagnostic::{Diagnostic, Error, IntoSpan, Result, Warnings};
pub use features::{Feature, Features};
pub use hash::compute_hash;
pub use limits::{MAX_DEPTH, MAX_EXTERNAL_PARSER_DEPTH, check_source_size, create_depth_error, with_large_stack};
pub use line_index::{LineIndex, Position};
pub use span::Span;
pub use suggest::find_closest_match;
pub use version::SvelteVersion;
