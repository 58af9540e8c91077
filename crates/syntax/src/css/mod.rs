//! The AST and the parser of a style sheet.

mod compat;
mod nth;
mod parser;
mod selector;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use parser::{parse_style_content, parse_stylesheet};
pub use token::{create_identifier_error, decode_code_point};
pub use tree::*;
