//! Generates the code that renders a component to a string.
//!
//! Upstream (Svelte 4): `compile/render_ssr/Renderer.js`.

mod attribute;
mod element;
mod inline_component;
mod program;
mod template;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use sv_base::{Error, Result};
use sv_emit::Builder;
use sv_syntax::js::Js;

use crate::template_literal::TemplateLiteralWriter;
use crate::{Component, EmbeddedCss};

/// Returns the statements that declare the component.
pub fn generate_component<'a>(component: &mut Component<'a>, css: EmbeddedCss<'a>) -> Result<Js<'a>> {
    let b = component.b;
    let mut renderer = ServerRenderer {
        component,
        b,
        writer: TemplateLiteralWriter::new(b),
        slot_functions: IndexMap::default(),
        has_bindings: false,
        is_in_hashed_element: false,
        error: None,
    };
    let template = renderer.build_root_literal();
    match renderer.error.take() {
        Some(error) => Err(error),
        None => Ok(renderer.build_program(template, css)),
    }
}

struct ServerRenderer<'a, 'c> {
    component: &'c mut Component<'a>,
    b: Builder<'a>,
    writer: TemplateLiteralWriter<'a>,
    /// The render function of each slot of the innermost child component.
    slot_functions: IndexMap<&'a str, Js<'a>, FxBuildHasher>,
    /// Whether a child component has a `bind:`, so that rendering repeats until no bound variable changes.
    has_bindings: bool,
    /// Whether an enclosing element has the attribute `data-svelte-h`.
    is_in_hashed_element: bool,
    /// The first error. Rendering continues after it.
    error: Option<Error>,
}

impl<'a> ServerRenderer<'a, '_> {
    /// Returns a template literal of the output of `render`.
    fn build_literal(&mut self, render: impl FnOnce(&mut Self)) -> Js<'a> {
        let start = self.writer.open_literal();
        render(self);
        self.writer.close_literal(start)
    }
}
