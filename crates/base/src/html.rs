//! The rules of HTML, and of Svelte's runtime, for names, text and nesting.

mod attributes;
mod elements;
mod nesting;
mod text;

pub use attributes::*;
pub use elements::*;
pub use nesting::*;
pub use text::*;
