//! Renders the tags and the content of elements, and the values of their bindings.
//!
//! Upstream (Svelte 4): `compile/render_ssr/handlers/Element.js`.

use sv_base::html as base_html;
use sv_quote::{js, statements};
use sv_syntax::js::{self, Js};

use super::ServerRenderer;
use super::attribute::{EscapeContext, is_textarea_value};
use crate::html;
use crate::tree::{Attribute, Binding, Chunk, Element, Node};

impl<'a> ServerRenderer<'a, '_> {
    pub(super) fn render_element(&mut self, node: &'a Node<'a>, element: &'a Element<'a>) {
        let b = self.b;
        let Some(tag_expression) = element.tag_expression else { return self.render_outer_html(node, element) };
        let mut content = self.build_literal(|renderer| renderer.render_outer_html(node, element));
        let dev = self.component.compile_options.dev;
        if dev && !node.children.get().is_empty() {
            content = js!(b, "(() => { @validate_void_dynamic_element(#tag); return %content; })()");
        }
        let validation = dev.then(|| statements!(b, "@validate_dynamic_element(#tag);"));
        let render_function = js!(b, "##tag => { %*validation return #tag ? %content : ''; }");
        self.writer.write_expression(b.call(render_function, &[tag_expression.node]));
    }

    fn render_outer_html(&mut self, node: &'a Node<'a>, element: &'a Element<'a>) {
        let children = self.trim_children(node);
        let tag = element.tag_expression.map_or_else(|| self.b.string(element.name), |expression| expression.node);
        self.writer.write_text("<");
        self.writer.write_value(tag);
        let textarea_value = element.attributes.get().iter().rfind(|attribute| is_textarea_value(element, attribute));
        let mut content_value = textarea_value.map(|value| self.build_escaped_value(value, EscapeContext::Content));
        self.render_attributes(element);
        for binding in element.directives.bindings.iter().filter(|binding| !binding.is_readonly) {
            if let Some(bound_value) = self.render_binding(element, binding) {
                content_value = Some(bound_value);
            }
        }
        let was_in_hashed_element = self.is_in_hashed_element;
        if self.component.compile_options.hydratable && !was_in_hashed_element && node.can_optimise_hydration(element) {
            self.writer.write_texts([" data-svelte-h=\"", self.component.get_hydration_hash(node), "\""]);
            self.is_in_hashed_element = true;
        }
        self.writer.write_text(">");
        self.render_content(element, children, content_value);
        self.is_in_hashed_element = was_in_hashed_element;
        self.render_end_tag(tag);
    }

    /// `content_value` comes from a binding or from the `value` of a `<textarea>`, and overrides `children`.
    fn render_content(&mut self, element: &Element<'a>, children: &[&'a Node<'a>], content_value: Option<Js<'a>>) {
        let b = self.b;
        // The HTML parser drops the first newline in these two elements.
        let first_text = match element.name {
            "textarea"
                if let Some([Chunk::Text(text), ..]) = element.get_attribute("value").map(Attribute::get_chunks) =>
            {
                Some(*text)
            }
            "pre" if content_value.is_none() => children.first().and_then(|child| child.as_text()),
            _ => None,
        };
        if first_text.is_some_and(html::has_leading_newline) {
            self.writer.write_text("\n");
        }
        match content_value {
            Some(value) if is_contenteditable(element) => {
                let fallback = self.build_literal(|renderer| renderer.render_nodes(children));
                self.writer.write_expression(js!(b, "($$value => $$value === void 0 ? %fallback : $$value)(%value)"));
            }
            Some(value) => self.writer.write_value(value),
            None if element.tag_expression.is_some() => {
                let content = self.build_literal(|renderer| renderer.render_nodes(children));
                self.writer.write_expression(js!(b, "@is_void(#tag) ? '' : %content"));
            }
            None => self.render_nodes(children),
        }
    }

    fn render_end_tag(&mut self, tag: Js<'a>) {
        let b = self.b;
        match tag.kind {
            js::JsNodeKind::String(name) if base_html::is_void(name) => {}
            _ if tag.is_literal() => self.writer.write_texts(["</", &tag.to_literal_string().unwrap_or_default(), ">"]),
            _ => {
                let end_tag = b.template_literal(&["</", ">"], &[js!(b, "#tag")]);
                self.writer.write_expression(js!(b, "@is_void(#tag) ? '' : %end_tag"));
            }
        }
    }

    /// Renders `binding` as an attribute, or returns its value if it binds the content of `element`.
    fn render_binding(&mut self, element: &Element<'a>, binding: &Binding<'a>) -> Option<Js<'a>> {
        let b = self.b;
        let name = binding.name;
        let bound_value = binding.expression.node;
        let attribute = match name {
            "group" => {
                let value_attribute = element.get_attribute("value")?;
                let value = match value_attribute.as_expression() {
                    Some(expression) => expression.node,
                    None => self.build_escaped_value(value_attribute, EscapeContext::Attribute),
                };
                let is_checked = if element.get_input_type() == Some("checkbox") {
                    js!(b, "~%bound_value.indexOf(%value)")
                } else {
                    js!(b, "%value === %bound_value")
                };
                js!(b, "%is_checked ? @add_attribute('checked', true, 1) : ''")
            }
            _ if base_html::is_content_editable_binding(name) && is_contenteditable(element) => {
                return Some(bound_value);
            }
            "value" if element.name == "textarea" => return Some(js!(b, "@escape(%bound_value || '')")),
            "value" if element.name == "select" => return None,
            _ => js!(b, "@add_attribute('%name', %bound_value, %{u32::from(html::is_boolean_attribute(name))})"),
        };
        self.writer.write_expression(attribute);
        None
    }
}

fn is_contenteditable(element: &Element) -> bool {
    !matches!(element.name, "input" | "textarea") && element.get_attribute("contenteditable").is_some()
}
