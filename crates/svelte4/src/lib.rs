//! The back end for the Svelte 4 runtime.
//!
//! `analyze` builds a `Component` from the parser's tree. `css`, `dom` and `server` generate code from it.

mod analyze;
mod chunks;
mod component;
mod context;
pub mod css;
pub mod dom;
mod html;
mod instance;
mod invalidate;
mod module;
mod names;
mod names_generated;
mod runtime;
pub mod server;
mod template_literal;
mod tree;
mod variable;

pub use analyze::analyze_component;
pub use component::{CompileOptions, Component, PositionTracer};
pub use module::{EmbeddedCss, print_module};
pub use variable::{Variable, VariableFlags};
