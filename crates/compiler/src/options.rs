//! The validated compile options.
//!
//! Upstream: `validate-options.js`.

use sv_base::SvelteVersion;
use sv_svelte5::CustomRenderer;
use sv_syntax::ast::Namespace;

use crate::CompileFailure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generate {
    #[default]
    Client,
    Server,
    /// `generate: false`, which only reports diagnostics.
    Nothing,
}

/// The arguments of a `cssHash` function.
pub struct CssHashInput<'a> {
    pub css: &'a str,
    pub filename: &'a str,
    pub name: &'a str,
}

/// Returns the scope class, or a failure that ends the compilation.
pub type CssHasher<'a> = &'a dyn Fn(CssHashInput) -> Result<String, CompileFailure>;

/// Validated options. Those that may be a function of the filename hold its return value.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Ignored by Svelte 4's pipeline.
    pub version: SvelteVersion,
    pub filename: Option<&'a str>,
    pub root_dir: Option<&'a str>,
    pub generate: Generate,
    pub dev: bool,
    pub experimental_async: bool,
    pub custom_renderer: CustomRenderer<'a>,

    pub name: Option<&'a str>,
    pub namespace: Namespace,
    pub runes: Option<bool>,
    pub accessors: bool,
    pub immutable: bool,
    pub custom_element: bool,
    pub inject_css: bool,
    pub css_hash: Option<CssHasher<'a>>,
    pub hide_version: bool,
    /// `compatibility.componentApi` is 4.
    pub legacy_component_api: bool,
    pub preserve_comments: bool,
    pub preserve_whitespace: bool,
    /// `fragments` is `'tree'`.
    pub tree_fragments: bool,
    pub hmr: bool,
}
