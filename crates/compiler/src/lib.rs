//! Options and the pipeline from source to output.

mod arena;
mod component;
mod filename;
mod inline_map;
mod locator;
mod options;
mod pipeline;
mod result;
pub mod svelte4;

pub use options::{CssHashInput, CssHasher, Generate, Options};
pub use pipeline::{compile, compile_module, transform_ssr_module};
pub use result::{
    CodeFrame, CompileFailure, CompileOutput, CompileResult, DiagnosticLocation, GeneratedCode, GeneratedCss,
    LocatedDiagnostic, Metadata, Phase, SsrModule, Svelte4Variable,
};
pub use sv_svelte4::VariableFlags;
pub use sv_svelte5::{CustomRenderer, RUNTIME_HELPERS, Runtime};
pub use sv_syntax::ast::Namespace;
