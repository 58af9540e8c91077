//! The JavaScript AST that all phases share, and its construction from the output of oxc's parser.

mod children;
mod convert;
mod depth;
mod embedded;
mod inspect;
mod oxc_fragments;
mod parse_error;
mod parser;
mod quote;
mod scan;
mod tree;

pub use convert::decode_string;
pub use depth::check_depth;
pub use embedded::{EmbeddedParser, find_unmatched_bracket};
pub use inspect::PatternTargets;
pub use oxc_fragments::{OxcFragment, OxcFragments, OxcNode};
pub(crate) use parse_error::describe_next_token;
pub use parser::parse_module;
pub(crate) use parser::{JsParser, Language, ProgramKind};
pub use quote::{Part, Quote, Shape, Slot};
pub(crate) use scan::ExpressionTerminator;
pub use tree::*;
