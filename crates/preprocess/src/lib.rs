//! Splices the output of preprocessors into a component, composes source maps, and lowers TypeScript and CSS.

mod document;
mod map;
#[cfg(feature = "native-preprocess")]
pub mod native;
mod splice;
mod tags;

pub use document::{Document, TagReplacement};
pub use map::{LineColumn, OriginalLocation, Segment, SourceMap, compose_maps};
pub use tags::{Tag, TagKind};
