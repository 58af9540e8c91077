//! Converts oxc's JavaScript and TypeScript AST to ESTree, in the dialect of acorn and acorn-typescript.
//!
//! The order of a node's fields is part of that dialect: it determines the node to which a comment is attached.
//!
//! Upstream: `phases/1-parse/acorn.js`.

mod class;
mod comments;
mod comments4;
mod compat;
mod declaration;
mod erase;
mod expression;
mod fragment;
mod function;
mod module;
mod pattern;
mod signature;
mod statement;
mod types;

use oxc_span::Span as OxcSpan;
use sv_base::js_value::is_whitespace;
use sv_base::{Span, errors};

pub use self::fragment::JsConverter;
use crate::lines::Origin;
use crate::value::Node;

/// The number of source characters that an error message quotes at most.
const MAX_TOKEN_LENGTH: usize = 20;

/// Converts one `OxcFragment`: a script, or the JavaScript of one tag.
struct OxcConverter<'a> {
    js: &'a JsConverter<'a>,
    /// Added to oxc's offsets, modulo 2³², to get offsets in the source file.
    base_offset: u32,
    origin: Origin,
    /// Whether to create `ParenthesizedExpression` nodes, which exist in a tag only until comments are attached.
    keeps_parentheses: bool,
}

impl<'a> OxcConverter<'a> {
    fn convert_span(&self, span: OxcSpan) -> Span {
        Span::new(span.start.wrapping_add(self.base_offset), span.end.wrapping_add(self.base_offset))
    }

    fn get_source_text(&self, span: OxcSpan) -> &'a str {
        self.convert_span(span).get_text(self.js.source)
    }

    fn create_node(&self, node_type: &'static str, span: OxcSpan) -> Node<'a> {
        Node::with_loc(node_type, self.convert_span(span), self.origin)
    }

    fn create_identifier(&self, span: OxcSpan, name: &'a str) -> Node<'a> {
        self.create_node("Identifier", span).with("name", name)
    }

    /// Records an error for the syntax at `span`, which oxc accepts and Svelte rejects. Returns a placeholder node.
    #[cold]
    fn reject_syntax(&self, span: OxcSpan) -> Node<'a> {
        let token = self
            .get_source_text(span)
            .chars()
            .take_while(|&character| !is_whitespace(character))
            .take(MAX_TOKEN_LENGTH);
        let message =
            format!("Unexpected `{}`: Svelte does not support this syntax. Remove it", String::from_iter(token));
        self.js.error.set(Some(errors::js_parse_error(self.convert_span(span).start, &message)));
        Node::object()
    }
}
