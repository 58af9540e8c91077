//! Renders the attributes of an element without a spread, each as static HTML or as one call of the runtime.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/element.js`.

use sv_base::{Feature, Features, html, js_value};
use sv_emit::{Builder, call};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind, TemplateLiteral};

use super::async_dependencies::AsyncDependencies;
use super::attribute::RenderedAttribute;
use super::value::Whitespace;
use crate::runtime;
use crate::server::Server;

impl<'a> Server<'a> {
    pub(super) fn push_attribute(
        &mut self,
        element: &'a Element<'a>,
        attribute: RenderedAttribute<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        match attribute {
            RenderedAttribute::Plain { name, value } => self.push_plain_attribute(element, name, value, dependencies),
            RenderedAttribute::Bound { name, value } => self.template.push_expression(self.build_attr(name, value)),
            RenderedAttribute::Spread(_) => {}
        }
    }

    fn push_plain_attribute(
        &mut self,
        element: &'a Element<'a>,
        name: &'a str,
        source_value: AttributeValue<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        let b = self.b;
        let features = self.analysis.features;
        let scope_class = if name == "class" { self.get_scope_class(element) } else { None };
        let can_inline = !has_directive_for(element, name);
        if can_inline && source_value.is_static() {
            return self.push_static_attribute(name, source_value, scope_class);
        }
        let value = self.build_attribute_value(source_value, Whitespace::from_attribute_name(name), dependencies);
        let html = match value.kind {
            _ if self.is_coerced_to_boolean(element, name, source_value) => self.build_attr(name, b.not(b.not(value))),
            JsNodeKind::String(text) if can_inline => {
                let text = b.alloc_str(html::escape_attribute(append_scope_class(b, text, scope_class)));
                return self.push_attribute_text(name, text);
            }
            JsNodeKind::TemplateLiteral(template)
                if can_inline
                    && source_value.get_chunks().len() > 1
                    && features.contains(Feature::INTERPOLATED_ATTRIBUTES_INLINED)
                    && is_always_rendered(name, template, features) =>
            {
                return self.push_interpolated_attribute(name, template, scope_class);
            }
            _ if name == "class" => self.build_attr_class(element, source_value, value, dependencies),
            _ if name == "style" => {
                let directives = self.build_style_directives(element, dependencies);
                call!(b, runtime::ATTR_STYLE, value, directives)
            }
            _ => self.build_attr(name, value),
        };
        self.template.push_expression(html);
    }

    /// Appends an attribute whose `value` is text or absent. `class=""` is omitted.
    fn push_static_attribute(&mut self, name: &'a str, value: AttributeValue<'a>, mut scope_class: Option<&'a str>) {
        // An unvalidated result of `cssHash` can contain markup.
        if !self.analysis.features.contains(Feature::CSS_HASH_VALIDATED) {
            scope_class = scope_class.map(|class| self.b.alloc_str(html::escape_attribute(class)));
        }
        let text = match value.as_text() {
            Some(text) => self.escape_attribute_text(text, Whitespace::from_attribute_name(name)),
            // Svelte converts the value `true` to a string before it appends the scoping class.
            None if scope_class.is_some() => "true",
            None => "",
        };
        let text = append_scope_class(self.b, text, scope_class);
        if name != "class" || !text.is_empty() || value.is_true() {
            self.push_attribute_text(name, text);
        }
    }

    fn push_attribute_text(&mut self, name: &'a str, escaped_text: &'a str) {
        self.template.push_texts([" ", name, "=\"", escaped_text, "\""]);
    }

    /// Appends an attribute whose value is `template`, with its quasis escaped at compile time.
    fn push_interpolated_attribute(
        &mut self,
        name: &'a str,
        template: &TemplateLiteral<'a>,
        scope_class: Option<&'a str>,
    ) {
        let b = self.b;
        self.template.push_texts([" ", name, "=\""]);
        for (index, quasi) in template.quasis.iter().enumerate() {
            self.template.push_text(b.alloc_str(html::escape_attribute(quasi.cooked)));
            if let Some(&expression) = template.expressions.get(index) {
                let is_attribute = b.boolean(true);
                self.template.push_expression(call!(b, runtime::ESCAPE, expression, is_attribute));
            }
        }
        if let Some(scope_class) = scope_class {
            self.template.push_texts([" ", scope_class]);
        }
        self.template.push_text("\"");
    }

    /// Builds the `$.attr` call that renders the attribute `name` with `value`.
    fn build_attr(&self, name: &'a str, value: Js<'a>) -> Js<'a> {
        let b = self.b;
        let is_boolean = html::is_rendered_as_boolean(name, self.analysis.features);
        call!(b, runtime::ATTR, b.string(name), value, b.optional_true(is_boolean))
    }

    /// Builds the `$.attr_class` call that merges `value`, the scoping class and the `class:` directives of `element`.
    /// `value` is the lowered `source_value`.
    fn build_attr_class(
        &mut self,
        element: &Element<'a>,
        source_value: AttributeValue<'a>,
        value: Js<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let scope_class = self.get_scope_class(element);
        let directives = self.build_class_directives(element, dependencies);
        if let JsNodeKind::String(text) = value.kind {
            let is_scoped = source_value.as_expression().is_none()
                || self.analysis.features.contains(Feature::SCOPE_CLASS_APPENDED_TO_STRING_EXPRESSION);
            let class_list = if is_scoped { append_scope_class(b, text, scope_class) } else { text };
            return call!(b, runtime::ATTR_CLASS, b.string(class_list), None, directives);
        }
        call!(b, runtime::ATTR_CLASS, value, scope_class.map(|scope_class| b.string(scope_class)), directives)
    }
}

/// Whether a `class:` or `style:` directive of `element` contributes to the attribute `name`.
fn has_directive_for(element: &Element, name: &str) -> bool {
    match name {
        "class" => element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Class(_))),
        "style" => element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Style(..))),
        _ => false,
    }
}

fn append_scope_class<'a>(b: Builder<'a>, class_list: &'a str, scope_class: Option<&'a str>) -> &'a str {
    match scope_class {
        Some(scope_class) => js_value::trim_whitespace(b.concat_strs([class_list, " ", scope_class])),
        None => class_list,
    }
}

/// Whether the attribute `name` is rendered with the text of `template`, for all values of its expressions.
fn is_always_rendered(name: &str, template: &TemplateLiteral, features: Features) -> bool {
    match name {
        "class" | "style" => template.quasis.iter().any(|quasi| !quasi.cooked.is_empty()),
        "hidden" | "translate" => false,
        _ => !html::is_rendered_as_boolean(name, features),
    }
}
