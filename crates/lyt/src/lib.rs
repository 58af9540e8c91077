//! Compiles Lyt templates and `.lyt` files, which are HTML with directives, to calls of `h`.

mod ast;
mod code_buffer;
mod css;
mod errors;
mod flat;
mod lower;
mod parse;
mod pipeline;
mod sfc;

pub use flat::{FlatNode, FlatNodeKind, Location};
pub use pipeline::*;
pub use sfc::blocks::Block;
