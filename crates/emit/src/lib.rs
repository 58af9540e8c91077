//! Builds and prints JavaScript, and writes source maps.

mod build;
mod editor;
mod mappings;
mod printer;
mod quote;

pub use build::{Builder, IntoNode};
pub use editor::SourceEditor;
pub use mappings::{MappedCode, Mapping};
pub use printer::{format_string_literal, print_module, print_svelte4_module, print_svelte5_module};
pub use quote::{Fill, NameResolver};
