//! Parses opening tags, closing tags and HTML comments.
//!
//! Upstream: `phases/1-parse/state/element.js`.

use oxc_syntax::identifier::{is_identifier_part, is_identifier_start};
use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Features, Result, Span, errors, html, svelte4, warnings};

use super::stack::{Branch, OpenNode, create_placeholder_fragment};
use super::{AutoClosedTag, Parser};
use crate::ast::*;
use crate::js::JsNodeKind;

pub(super) const SPECIAL_ELEMENTS: [(&str, ElementKind); 10] = [
    ("svelte:head", ElementKind::SvelteHead),
    ("svelte:options", ElementKind::SvelteOptions),
    ("svelte:window", ElementKind::SvelteWindow),
    ("svelte:document", ElementKind::SvelteDocument),
    ("svelte:body", ElementKind::SvelteBody),
    ("svelte:element", ElementKind::SvelteElement),
    ("svelte:component", ElementKind::SvelteComponent),
    ("svelte:self", ElementKind::SvelteSelf),
    ("svelte:fragment", ElementKind::SvelteFragment),
    ("svelte:boundary", ElementKind::SvelteBoundary),
];

impl<'a> Parser<'a, '_> {
    pub(super) fn read_element_or_comment(&mut self) -> Result {
        let start = self.offset;
        self.offset += 1;
        if self.eat_token("/") {
            return self.read_closing_tag(start);
        }
        if !self.eat_token("!--") {
            return self.read_opening_tag(start);
        }
        self.expect_more_input("a comment", "-->")?;
        let data = self.read_until_delimiter("-->");
        if self.options.svelte4 && !self.matches_token("-->") {
            return Err(svelte4::errors::unclosed_comment(self.offset));
        }
        self.expect_token("-->")?;
        self.nodes.push(Node::Comment(self.arena.alloc(HtmlComment { span: self.get_span_from(start), data })));
        Ok(())
    }

    fn read_tag_name(&mut self) -> Result<&'a str> {
        self.read_name(*b"/>")
    }

    fn read_closing_tag(&mut self, start: u32) -> Result {
        let name = self.read_tag_name()?;
        if self.options.svelte4 {
            self.check_svelte4_closing_tag(start, name)?;
        }
        self.skip_whitespace();
        self.expect_token(">")?;
        if html::is_void(name) {
            return Err(errors::void_element_invalid_content(start, name));
        }
        while self.get_current_element().is_none_or(|element| element.name != name) {
            if self.options.loose && self.rewind_to_tag_parsed_as_attribute(name) {
                break;
            }
            let closed_by = self
                .last_auto_closed_tag
                .as_ref()
                .filter(|auto_closed| auto_closed.name == name)
                .map(|auto_closed| auto_closed.closed_by);
            let can_close_implicitly = |element: &Element| {
                element.kind == ElementKind::Regular || self.options.svelte4 && element.is_dom_element()
            };
            if self.get_current_element().is_some_and(can_close_implicitly) {
                if closed_by.is_none() {
                    self.warn_implicitly_closed(start, &format!("</{name}>"));
                }
            } else if !self.options.loose || self.stack.is_empty() {
                return Err(match closed_by {
                    Some(closed_by) => errors::element_invalid_closing_tag_autoclosed(start, name, closed_by),
                    None => errors::element_invalid_closing_tag(start, name),
                });
            }
            self.close_current_node(start);
        }
        self.close_current_node(self.offset);
        self.last_auto_closed_tag.take_if(|auto_closed| self.stack.len() < auto_closed.depth);
        Ok(())
    }

    /// Recovers from `<div <p></p>`, where `<p` was parsed as an attribute. Returns whether the last attribute of the
    /// current element is `<name`, and if so removes it and moves the cursor to it.
    fn rewind_to_tag_parsed_as_attribute(&mut self, name: &str) -> bool {
        if let Some(OpenNode::Element(element)) = self.get_current_node()
            && let [remaining @ .., last] = element.attributes
            && element.is_slottable()
            && last.as_plain_value().is_some()
            && last.name.strip_prefix('<') == Some(name)
        {
            element.attributes = remaining;
            self.offset = last.span.start;
            return true;
        }
        false
    }

    fn warn_implicitly_closed(&mut self, offset: u32, closed_by: &str) {
        let Some(frame) = self.stack.last() else { return };
        let Some(element) = frame.node.as_element() else { return };
        let end = self.nodes.get(frame.first_child_index).map_or(offset, |child| child.get_span().start);
        self.warnings.push(warnings::element_implicitly_closed(
            Span::new(element.span.start, end),
            element.name,
            closed_by,
        ));
    }

    fn read_opening_tag(&mut self, start: u32) -> Result {
        let name = self.read_tag_name()?;
        let kind = if self.options.svelte4 {
            self.determine_svelte4_element_kind(start, name)
        } else {
            self.determine_element_kind(start, name)
        }?;
        self.skip_whitespace();

        if let Some(parent) = self.get_current_element()
            && parent.kind == ElementKind::Regular
            && html::is_closing_tag_omitted(parent.name, name)
        {
            let auto_closed = AutoClosedTag { name: parent.name, closed_by: name, depth: self.stack.len() - 1 };
            self.warn_implicitly_closed(start, &format!("<{name}>"));
            self.close_current_node(start);
            self.last_auto_closed_tag = Some(auto_closed);
        }

        let is_raw_text = matches!(name, "script" | "style");
        if is_raw_text && self.stack.is_empty() {
            return self.read_top_level_script_or_style(start, name);
        }

        self.read_attributes(Self::read_attribute)?;
        let this = self.extract_this_expression(kind, start, name)?;
        let is_void = self.eat_token("/") || html::is_void(name);
        let is_complete = self.expect_token_unless_loose(">")?;
        if !is_complete {
            self.rewind_to_next_node();
        }

        self.id_counts.elements += 1;
        let id = ElementId::new(self.id_counts.elements - 1);
        let attributes = self.take_attributes();
        let element = Element {
            id,
            kind,
            span: Span::from_offset(start),
            name,
            this,
            attributes,
            fragment: create_placeholder_fragment(),
        };
        self.push_open_node(OpenNode::Element(self.arena.alloc(element)), Branch::First)?;
        if !is_void && is_complete {
            if name == "textarea" {
                self.read_textarea_content()?;
            } else if is_raw_text {
                self.read_raw_text_content(name)?;
            } else {
                return Ok(());
            }
        }
        self.close_current_node(attributes.last().map_or(self.offset, |last| last.span.end.max(self.offset)));
        Ok(())
    }

    fn determine_element_kind(&mut self, start: u32, name: &str) -> Result<ElementKind> {
        let name_span = Span::with_length(start + 1, name.len());
        if name.starts_with("svelte:") {
            let Some(&(_, kind)) = SPECIAL_ELEMENTS.iter().find(|(special_name, _)| *special_name == name) else {
                return Err(errors::svelte_meta_invalid_tag(
                    name_span,
                    name,
                    &SPECIAL_ELEMENTS.map(|(name, _)| name).join(", "),
                ));
            };
            use ElementKind::{SvelteBody, SvelteDocument, SvelteHead, SvelteOptions, SvelteWindow};
            if matches!(kind, SvelteHead | SvelteOptions | SvelteWindow | SvelteDocument | SvelteBody) {
                if self.root_only_meta_tags.contains(&kind) {
                    return Err(errors::svelte_meta_duplicate(start, name));
                }
                if !self.stack.is_empty() {
                    return Err(errors::svelte_meta_invalid_placement(start, name));
                }
                self.root_only_meta_tags.push(kind);
            }
            return Ok(kind);
        }
        let mut ancestors = self.stack.iter().rev().filter_map(|frame| frame.node.as_element());
        Ok(match name {
            "title" => {
                use ElementKind::{Component, Regular, SvelteHead, Title};
                let nearest = ancestors.find(|parent| matches!(parent.kind, SvelteHead | Regular | Component));
                if nearest.is_some_and(|parent| parent.kind == SvelteHead) { Title } else { Regular }
            }
            "slot" if !ancestors.any(is_shadow_root) => ElementKind::Slot,
            _ if is_component_name(name) || self.options.loose && name.ends_with('.') => ElementKind::Component,
            _ if is_element_name(name, self.options.features) => ElementKind::Regular,
            _ => return Err(errors::tag_invalid_name(name_span, name)),
        })
    }

    /// Returns the value of `Element::this`, and removes the `this` attribute of a dynamic element or component.
    fn extract_this_expression(
        &mut self,
        kind: ElementKind,
        start: u32,
        name: &'a str,
    ) -> Result<Option<Expression<'a>>> {
        let is_component = match kind {
            ElementKind::Component => {
                return Ok(Some(self.register_expression(self.parse_dotted_name(start + 1, name)?)));
            }
            ElementKind::SvelteComponent => true,
            ElementKind::SvelteElement => false,
            _ => return Ok(None),
        };
        let this_index = self
            .attributes
            .iter()
            .position(|attribute| attribute.name == "this" && attribute.as_plain_value().is_some());
        let attribute = match this_index {
            Some(index) => self.attributes.remove(index),
            None if is_component => return Err(errors::svelte_component_missing_this(start)),
            None => return Err(errors::svelte_element_missing_this(start)),
        };
        let value = attribute.as_plain_value().unwrap_or(AttributeValue::True);
        if let Some(expression) = value.as_expression() {
            return Ok(Some(expression));
        }
        if is_component {
            return Err(errors::svelte_component_invalid_this(attribute.span.start));
        }
        let expression = match value.get_chunks().first() {
            Some(Node::ExpressionTag(tag)) => tag.expression,
            Some(Node::Text(text)) => {
                self.register_expression(self.create_js_node(text.span, JsNodeKind::String(text.data)))
            }
            _ if self.options.svelte4 => return Err(svelte4::errors::invalid_element_definition(attribute.span)),
            _ => return Err(errors::svelte_element_missing_this(attribute.span)),
        };
        self.warnings.push(warnings::svelte_element_invalid_this(attribute.span));
        Ok(Some(expression))
    }

    /// Recovers from an opening tag without `>` by moving the cursor to the start of the next node.
    fn rewind_to_next_node(&mut self) {
        if let Some(attribute) = self.attributes.pop_if(|last| last.name == "<" && last.as_plain_value().is_some()) {
            self.offset = attribute.span.start;
        } else if self.get_consumed_text().ends_with("{/") {
            self.offset -= 2;
        } else if self.get_consumed_text().ends_with('{') && matches!(self.peek_byte(), Some(b'#' | b'@' | b':')) {
            self.offset -= 1;
        } else {
            self.skip_whitespace();
        }
    }

    fn read_textarea_content(&mut self) -> Result {
        let is_end = |rest: &str| match_textarea_closing_tag(rest).is_some();
        self.read_sequence(|bytes| memchr::memchr2(b'{', b'<', bytes), is_end, "inside `<textarea>`")?;
        self.expect_more_input("`<textarea>`", "</textarea>")?;
        self.read_bytes(match_textarea_closing_tag(self.peek_rest()).unwrap_or(0));
        Ok(())
    }

    fn read_raw_text_content(&mut self, name: &str) -> Result {
        let start = self.offset;
        let closing_tag = format!("</{name}>");
        let raw = self.read_bytes(self.peek_rest().find(&closing_tag).unwrap_or(self.peek_rest().len()));
        self.nodes.push(Node::Text(self.arena.alloc(Text { span: self.get_span_from(start), raw, data: raw })));
        self.expect_token(&closing_tag)
    }
}

fn is_shadow_root(element: &Element) -> bool {
    element.kind == ElementKind::Regular && element.find_attribute("shadowrootmode").is_some()
}

/// Returns the length of the `</textarea>` tag at the start of `text`.
fn match_textarea_closing_tag(text: &str) -> Option<usize> {
    const PREFIX: &str = "</textarea";
    let (prefix, rest) = text.split_at_checked(PREFIX.len())?;
    if !prefix.eq_ignore_ascii_case(PREFIX) || !rest.starts_with(|next| next == '>' || is_whitespace(next)) {
        return None;
    }
    Some(PREFIX.len() + rest.find('>')? + 1)
}

fn is_component_name(name: &str) -> bool {
    let is_identifier_name = |part: &str| part.chars().all(is_identifier_part);
    match name.chars().next() {
        Some(first) if first.is_uppercase() => name.chars().all(|next| next == '.' || is_identifier_part(next)),
        Some('$' | '_') | None => false,
        Some(first) => {
            name.bytes().any(|byte| byte == b'.')
                && is_identifier_start(first)
                && name.split('.').all(|part| !part.is_empty() && is_identifier_name(part))
        }
    }
}

fn is_element_name(name: &str, features: Features) -> bool {
    let starts_with_letter = |text: &str| text.starts_with(|first: char| first.is_ascii_alphabetic());
    let rest = &name[name.bytes().take_while(u8::is_ascii_alphanumeric).count()..];
    match rest.as_bytes() {
        [b'!', word @ ..] => rest.len() == name.len() && !word.is_empty() && word.iter().all(u8::is_ascii_alphabetic),
        _ if !starts_with_letter(name) => false,
        [] => true,
        [b'-'] => features.contains(Feature::ELEMENT_NAME_ENDS_WITH_HYPHEN),
        [b'-', ..] => rest.chars().all(is_custom_element_character),
        [b':', first, middle @ .., last] => {
            let is_name_byte = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
            first.is_ascii_alphabetic() && middle.iter().all(is_name_byte) && last.is_ascii_alphanumeric()
        }
        _ => false,
    }
}

/// Whether `character` is a `PCENChar` of the HTML standard or an uppercase ASCII letter.
pub(super) fn is_custom_element_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || matches!(u32::from(character), 0x2D | 0x2E | 0x5F | 0xB7 | 0xC0..=0xD6 | 0xD8..=0xF6 | 0xF8..=0x37D
            | 0x37F..=0x1FFF | 0x200C | 0x200D | 0x203F | 0x2040 | 0x2070..=0x218F | 0x2C00..=0x2FEF
            | 0x3001..=0xD7FF | 0xF900..=0xFDCF | 0xFDF0..=0xFFFD | 0x1_0000..=0xE_FFFF)
}
