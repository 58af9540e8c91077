//! Renders the attributes of elements, including `class:` and `style:` directives.
//!
//! Upstream (Svelte 4): `compile/render_ssr/handlers/Element.js`,
//! `compile/render_ssr/handlers/shared/get_attribute_value.js`.

use sv_base::html as base_html;
use sv_base::js_value::to_lower_case;
use sv_quote::js;
use sv_syntax::js::{Js, JsNodeKind};

use super::ServerRenderer;
use crate::chunks::build_concatenation;
use crate::html;
use crate::runtime::build_property;
use crate::tree::{Attribute, AttributeValue, Chunk, Element};

/// The HTML context in which an escaped value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EscapeContext {
    Attribute,
    Content,
}

impl<'a> ServerRenderer<'a, '_> {
    pub(super) fn render_attributes(&mut self, element: &Element<'a>) {
        if element.has_spread() {
            self.render_spread_call(element);
        } else {
            self.render_attribute_list(element);
        }
    }

    /// Joins the `class:` directives. With a spread attribute, it also includes the scope class.
    fn build_class_expression(&self, element: &Element<'a>) -> Option<Js<'a>> {
        let b = self.b;
        let classes =
            element.directives.classes.iter().map(|class| js!(b, "%{class.expression.node} ? '%{class.name}' : ''"));
        let needs_scope_class = element.is_scoped.get() && element.has_spread();
        let scope_class = needs_scope_class.then(|| b.string(self.component.compile_options.scope_class));
        classes.chain(scope_class).reduce(|left, right| js!(b, "%left + ' ' + %right"))
    }

    /// Builds an object with one property for each `style:` directive.
    fn build_style_object(&self, element: &Element<'a>) -> Option<Js<'a>> {
        let b = self.b;
        if element.directives.styles.is_empty() {
            return None;
        }
        let properties = element.directives.styles.iter().map(|style| {
            let value = style.value.node;
            let value = if style.is_important { js!(b, "%value + ' !important'") } else { value };
            b.keyed_property(b.string(style.name), value)
        });
        Some(b.node(JsNodeKind::Object(b.collect_slice(properties))))
    }

    fn get_attribute_name(&self, element: &Element, attribute: &Attribute<'a>) -> &'a str {
        if element.namespace == Some(html::FOREIGN_NAMESPACE) {
            attribute.name
        } else {
            self.b.alloc_str(base_html::fix_attribute_casing(attribute.name))
        }
    }

    fn render_spread_call(&mut self, element: &Element<'a>) {
        let b = self.b;
        let attributes = element.attributes.get().iter().filter(|attribute| !is_textarea_value(element, attribute));
        let arguments = b.array_from_iter(attributes.map(|attribute| self.build_spread_argument(element, attribute)));
        let mut directives = Vec::new();
        if let Some(classes) = self.build_class_expression(element) {
            directives.push(b.property("classes", classes));
        }
        if let Some(styles) = self.build_style_object(element) {
            directives.push(b.property("styles", styles));
        }
        self.writer.write_expression(js!(b, "@spread(%arguments, %{b.object(&directives)})"));
    }

    fn build_spread_argument(&self, element: &Element<'a>, attribute: &Attribute<'a>) -> Js<'a> {
        let b = self.b;
        let value = match attribute.value.get() {
            AttributeValue::Spread(argument) => return js!(b, "@escape_object(%{argument.node})"),
            AttributeValue::True => b.boolean(true),
            AttributeValue::Chunks(&[Chunk::Expression(expression)]) => {
                if html::is_boolean_attribute(&to_lower_case(attribute.name)) {
                    js!(b, "%{expression.node} || null")
                } else {
                    js!(b, "@escape_attribute_value(%{expression.node})")
                }
            }
            AttributeValue::Chunks(_) => self.build_escaped_value(attribute, EscapeContext::Attribute),
        };
        b.object(&[build_property(b, self.get_attribute_name(element, attribute), value)])
    }

    fn render_attribute_list(&mut self, element: &Element<'a>) {
        let b = self.b;
        // Each is merged into the attribute of the same name, or else rendered after the last attribute.
        let mut pending_classes = self.build_class_expression(element);
        let mut pending_styles = self.build_style_object(element);
        for attribute in element.attributes.get().iter().filter(|attribute| !is_textarea_value(element, attribute)) {
            let name = self.get_attribute_name(element, attribute);
            let lowercase_name = &*to_lower_case(attribute.name);
            if attribute.is_true() {
                self.writer.write_texts([" ", name]);
            } else if let Some(expression) = attribute.as_expression()
                && html::is_boolean_attribute(lowercase_name)
            {
                self.writer.write_text(" ");
                self.writer.write_expression(js!(b, "%{expression.node} ? '%name' : ''"));
            } else if lowercase_name == "class"
                && let Some(classes) = pending_classes.take()
            {
                let value = self.build_escaped_value(attribute, EscapeContext::Attribute);
                self.render_quoted_attribute(name, js!(b, "[%value, %classes].join(' ').trim()"));
            } else if lowercase_name == "style"
                && let Some(styles) = pending_styles.take()
            {
                let value = self.build_escaped_value(attribute, EscapeContext::Attribute);
                self.writer.write_expression(js!(b, "@add_styles(@merge_ssr_styles(%value, %styles))"));
            } else if let Some(expression) = attribute.as_expression() {
                self.writer.write_expression(js!(b, "@add_attribute('%name', %{expression.node}, 0)"));
            } else {
                self.render_quoted_attribute(name, self.build_escaped_value(attribute, EscapeContext::Attribute));
            }
        }
        if let Some(classes) = pending_classes {
            self.writer.write_expression(js!(b, "@add_classes(%classes.trim())"));
        }
        if let Some(styles) = pending_styles {
            self.writer.write_expression(js!(b, "@add_styles(%styles)"));
        }
    }

    fn render_quoted_attribute(&mut self, name: &str, value: Js<'a>) {
        self.writer.write_texts([" ", name, "=\""]);
        self.writer.write_value(value);
        self.writer.write_text("\"");
    }

    pub(super) fn build_escaped_value(&self, attribute: &Attribute<'a>, context: EscapeContext) -> Js<'a> {
        let b = self.b;
        if let [Chunk::Expression(expression), Chunk::ScopeClass(class)] = *attribute.get_chunks() {
            return js!(b, "@escape(@null_to_empty(%{expression.node}), true) + '%class'");
        }
        let is_attribute = context == EscapeContext::Attribute;
        let operands = attribute.get_chunks().iter().map(|&chunk| match chunk {
            Chunk::Text(text) | Chunk::ScopeClass(text) => b.string(b.alloc_str(base_html::escape_attribute(text))),
            Chunk::Expression(expression) => js!(b, "@escape(%{expression.node}, %is_attribute)"),
        });
        build_concatenation(b, operands)
    }
}

pub(super) fn is_textarea_value(element: &Element, attribute: &Attribute) -> bool {
    element.name.eq_ignore_ascii_case("textarea") && attribute.name.eq_ignore_ascii_case("value")
}
