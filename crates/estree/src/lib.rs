//! Builds the public ASTs that `parse` and `parseCss` return. Code generation does not use this crate.
//!
//! The parser's ASTs are converted to one tree of generic values, on which comment attachment and type erasure
//! operate. That tree is serialized to a tape, from which JavaScript builds its objects.
//!
//! Upstream: `index.js`.

mod css;
mod css4;
mod js;
mod lines;
mod tape;
mod template;
mod value;

use oxc_allocator::Allocator;
use sv_analysis::Svelte4Scopes;
use sv_base::{Features, Result, check_source_size, with_large_stack};
use sv_syntax::template::{ParserOptions, parse_with_oxc_fragments};

pub use tape::{Operation, Shapes, Tape};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialect {
    Modern,
    /// Svelte 5's legacy AST, which approximates that of Svelte 4.
    #[default]
    Legacy,
    Svelte4,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub features: Features,
    pub dialect: Dialect,
    pub loose: bool,
    /// Whether to skip the `<style>` element. Only Svelte 4 has this option.
    pub skip_style: bool,
    /// Whether to remove TypeScript syntax, as in the `ast` of a `compile` result.
    pub erase_types: bool,
}

pub fn parse_component(source: &str, options: Options, shapes: &mut Shapes) -> Result<Tape> {
    check_source_size(source)?;
    with_large_stack(source.len(), || {
        let arena = Allocator::default();
        let Options { features, dialect, loose, skip_style, .. } = options;
        let svelte4 = dialect == Dialect::Svelte4;
        let (root, fragments) =
            parse_with_oxc_fragments(&arena, source, ParserOptions { features, loose, svelte4, skip_style })?;
        if svelte4 {
            // A duplicate declaration is a parse error in Svelte 4, and detecting it requires scopes.
            Svelte4Scopes::new(&arena, source, &root)?;
        }
        let js_converter = js::JsConverter::new(source, &fragments, root.is_typescript, options);
        let tree = template::convert_root(&js_converter, &root);
        if let Some(error) = js_converter.error.take() {
            return Err(error);
        }
        Ok(Tape::new(&tree, source, shapes))
    })
}

pub fn parse_css(source: &str, features: Features, shapes: &mut Shapes) -> Result<Tape> {
    check_source_size(source)?;
    with_large_stack(source.len(), || {
        let arena = Allocator::default();
        let sheet = sv_syntax::css::parse_stylesheet(&arena, source, features)?;
        Ok(Tape::new(&css::convert_file(&sheet, features).into(), source, shapes))
    })
}
