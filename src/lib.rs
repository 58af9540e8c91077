//! The Node.js binding. `lib/` validates the arguments and builds the result objects.

pub mod batch;
pub mod compile;
pub mod constants;
mod job;
pub mod lyt;
pub mod options;
mod packing;
mod panics;
pub mod parse;
pub mod preprocess;
mod result;
pub mod ssr;
mod text;
pub mod versions;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
