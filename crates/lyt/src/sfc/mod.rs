//! Compiles `.lyt` files (single-file components).

pub mod blocks;
pub mod declarations;
pub mod module;
