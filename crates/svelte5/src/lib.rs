//! The client, server and CSS back ends for the Svelte 5 runtime.

pub mod client;
pub mod css;
mod runtime;
pub mod server;
mod shared;
mod unit;

pub use runtime::{RUNTIME_HELPERS, Runtime};
pub use unit::{CompilationUnit, CustomRenderer, TransformOptions};
