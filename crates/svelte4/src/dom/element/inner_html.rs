//! Renders the static content of an element as one string, which is assigned to `innerHTML` or `textContent`.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`.

use sv_base::html::{fix_attribute_casing, is_void};
use sv_quote::js;

use super::ElementWrapper;
use crate::dom::Renderer;
use crate::dom::wrapper::{Wrapper, WrapperKind};
use crate::html::{escape_html, has_leading_newline};
use crate::template_literal::TemplateLiteralWriter;
use crate::tree::{Chunk, NodeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum ContentFormat {
    Html,
    Text,
}

impl<'a> Renderer<'a, '_> {
    /// Sets the content of the element `wrapper` to `children`. Hydration skips this if the content hash matches.
    pub(super) fn render_static_content(&mut self, wrapper: &Wrapper<'a>, children: &'a [Wrapper<'a>]) {
        let b = self.b;
        let variable = wrapper.variable;
        let mut format = ContentFormat::Text;
        let mut content = if let [Wrapper { kind: WrapperKind::Text(text), .. }] = children {
            b.string(text)
        } else {
            if wrapper.node.can_use_innerhtml.get() {
                format = ContentFormat::Html;
            }
            let mut writer = TemplateLiteralWriter::new(b);
            let literal_start = writer.open_literal();
            self.write_fragment(children, format, &mut writer);
            writer.close_literal(literal_start)
        };
        if self.is_hydratable() {
            content = self.add_variable("textContent", Some(content));
        }
        let property_name = match format {
            ContentFormat::Html => "innerHTML",
            ContentFormat::Text => "textContent",
        };
        let assignment = b.assign(b.static_member(variable, property_name), content);
        emit!(self, create, "%assignment;");
        if self.is_hydratable() {
            let hash = self.component.get_hydration_hash(wrapper.node);
            emit!(self, claim, "if (@get_svelte_dataset(%variable) !== '%hash') %assignment;");
        }
    }

    fn write_fragment(
        &mut self,
        wrappers: &'a [Wrapper<'a>],
        format: ContentFormat,
        writer: &mut TemplateLiteralWriter<'a>,
    ) {
        for &Wrapper { node, kind, .. } in wrappers {
            match (kind, node.kind.get()) {
                (WrapperKind::Text(text), _) => {
                    if self.component.is_collapsible_whitespace(node) {
                        writer.write_text(" ");
                    } else if format == ContentFormat::Text || node.is_child_of(&["script", "style"]) {
                        writer.write_text(text);
                    } else {
                        writer.write_text(&escape_html(text));
                    }
                }
                (WrapperKind::Element(child), _) if child.element.name != "noscript" => {
                    self.write_element(child, writer)
                }
                (_, NodeKind::Comment(comment)) => writer.write_texts(["<!--", comment.data, "-->"]),
                (_, NodeKind::MustacheTag(expression)) => writer.write_expression(self.lower_expression(expression)),
                _ => {}
            }
        }
    }

    fn write_element(&mut self, wrapper: &ElementWrapper<'a>, writer: &mut TemplateLiteralWriter<'a>) {
        let element = wrapper.element;
        let name = element.name;
        // The `value` of an empty `<textarea>` is written as its content.
        let is_empty_textarea = name == "textarea" && wrapper.children.is_empty();
        let textarea_value = if is_empty_textarea { element.get_attribute("value") } else { None };
        writer.write_texts(["<", name]);
        for attribute in element.attributes.get() {
            if let Some(spread) = attribute.as_spread() {
                let attributes = self.lower_expression(spread);
                writer.write_expression(js!(self.b, "@stringify_spread(%attributes)"));
            } else if textarea_value.is_none() || attribute.name != "value" {
                writer.write_texts([" ", &fix_attribute_casing(attribute.name), "=\""]);
                self.write_chunks(attribute.get_chunks(), writer);
                writer.write_text("\"");
            }
        }
        if is_void(name) {
            writer.write_text("/>");
            return;
        }
        // The HTML parser drops the first newline in `<textarea>` and `<pre>`.
        let value_chunks = textarea_value.map_or(&[][..], |attribute| attribute.get_chunks());
        let first_text = match value_chunks {
            [Chunk::Text(text), ..] => Some(*text),
            _ if name == "pre" => wrapper.children.first().and_then(|child| child.node.as_text()),
            _ => None,
        };
        writer.write_text(if first_text.is_some_and(has_leading_newline) { ">\n" } else { ">" });
        self.write_chunks(value_chunks, writer);
        self.write_fragment(wrapper.children, ContentFormat::Html, writer);
        writer.write_texts(["</", name, ">"]);
    }

    fn write_chunks(&mut self, chunks: &[Chunk<'a>], writer: &mut TemplateLiteralWriter<'a>) {
        for &chunk in chunks {
            match chunk {
                Chunk::Text(text) | Chunk::ScopeClass(text) => writer.write_text(&escape_html(text)),
                Chunk::Expression(expression) => writer.write_expression(self.lower_expression(expression)),
            }
        }
    }
}
