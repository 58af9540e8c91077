//! Builds the values of attributes and props.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/utils.js`.

use sv_base::{Feature, html, js_value};
use sv_emit::call;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::async_dependencies::AsyncDependencies;
use crate::runtime;
use crate::server::Server;
use crate::shared::TemplateLiteralBuilder;

/// The treatment of whitespace in the static text of a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Whitespace {
    Preserve,
    /// Each sequence of whitespace becomes one space.
    Collapse,
}

impl Whitespace {
    #[doc(alias = "WHITESPACE_INSENSITIVE_ATTRIBUTES")]
    pub fn from_attribute_name(name: &str) -> Self {
        if matches!(name, "class" | "style") { Whitespace::Collapse } else { Whitespace::Preserve }
    }
}

impl<'a> Server<'a> {
    /// Builds the `value` of a prop of a component or a `<slot>`.
    pub(super) fn build_prop_value(
        &mut self,
        value: AttributeValue<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        self.build_unescaped_value(value, Whitespace::Preserve, dependencies)
    }

    /// Builds the `value` of an attribute of an element. A value that is only text is HTML-escaped.
    pub(super) fn build_attribute_value(
        &mut self,
        value: AttributeValue<'a>,
        whitespace: Whitespace,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        match value.as_text() {
            Some(text) => self.b.string(self.escape_attribute_text(text, whitespace)),
            None => self.build_unescaped_value(value, whitespace, dependencies),
        }
    }

    /// Escapes `text`, the whole value of an attribute. `Whitespace::Collapse` also trims it.
    pub(super) fn escape_attribute_text(&self, mut text: &'a str, whitespace: Whitespace) -> &'a str {
        if whitespace == Whitespace::Collapse {
            text = js_value::trim_whitespace(self.b.alloc_str(html::collapse_whitespace(text)));
        }
        self.b.alloc_str(html::escape_attribute(text))
    }

    fn build_unescaped_value(
        &mut self,
        value: AttributeValue<'a>,
        whitespace: Whitespace,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let chunks = match value.get_chunks() {
            [] => return b.boolean(true),
            [Node::ExpressionTag(tag)] => return self.lower_async_expression(tag.expression, dependencies),
            chunks => chunks,
        };
        let mut literal = TemplateLiteralBuilder::default();
        for chunk in chunks {
            match chunk {
                Node::Text(text) if whitespace == Whitespace::Collapse => {
                    literal.push_text(b.alloc_str(html::collapse_whitespace(text.data)));
                }
                Node::Text(text) => literal.push_text(text.data),
                Node::ExpressionTag(tag) => self.push_interpolation(tag.expression, &mut literal, dependencies),
                _ => {}
            }
        }
        literal.into_literal(b)
    }

    /// Appends `expression` to `literal`, as text if it is constant.
    fn push_interpolation(
        &mut self,
        expression: Expression<'a>,
        literal: &mut TemplateLiteralBuilder<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        let b = self.b;
        if !self.analysis.features.contains(Feature::INTERPOLATIONS_EVALUATED) {
            let value = self.lower_async_expression(expression, dependencies);
            return literal.push_expression(b, call!(b, runtime::STRINGIFY, value));
        }
        let evaluation = self.analysis.evaluate_expression(expression.node);
        if let Some(constant) = evaluation.constant {
            return literal.push_text(b.alloc_str(constant.to_rendered_text()));
        }
        let value = self.lower_async_expression(expression, dependencies);
        literal.push_expression(b, if evaluation.is_string { value } else { call!(b, runtime::STRINGIFY, value) });
    }
}
