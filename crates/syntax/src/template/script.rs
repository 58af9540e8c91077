//! Parses the top-level `<script>` and `<style>` elements.
//!
//! Upstream: `phases/1-parse/read/script.js`, `phases/1-parse/read/style.js`, `phases/1-parse/state/element.js`.

use memchr::memmem;
use sv_base::js_value::{is_blank, is_whitespace};
use sv_base::{Feature, Result, Span, errors, svelte4, warnings};

use super::Parser;
use crate::ast::*;
use crate::css;
use crate::js::ProgramKind;

impl<'a> Parser<'a, '_> {
    pub(super) fn read_top_level_script_or_style(&mut self, start: u32, name: &str) -> Result {
        self.read_attributes(Self::read_static_attribute)?;
        let attributes = self.take_attributes();
        self.expect_token(">")?;
        match name {
            "script" => self.read_script(start, attributes),
            _ if self.options.svelte4 => self.read_svelte4_style(start, attributes),
            _ => self.read_style(start, attributes),
        }
    }

    /// Iterates over the comments that only whitespace separates from the tag at `start`, nearest first.
    fn iter_leading_comments(&self, start: u32) -> impl Iterator<Item = &'a HtmlComment<'a>> {
        let stops_at_gap = self.options.features.contains(Feature::COMMENTS_STOP_AT_EXTRACTED_ELEMENTS);
        let mut next_start = start;
        let adjacent_nodes = self.nodes.iter().rev().take_while(move |node| {
            let is_adjacent = node.get_span().end == next_start || !stops_at_gap && next_start != start;
            next_start = node.get_span().start;
            is_adjacent && (matches!(node, Node::Comment(_)) || matches!(node, Node::Text(text) if is_blank(text.data)))
        });
        adjacent_nodes.filter_map(|node| if let Node::Comment(comment) = node { Some(*comment) } else { None })
    }

    /// Returns the span of the next closing tag that starts with `prefix`, such as `</script`.
    pub(super) fn find_closing_tag(&self, prefix: &str) -> Option<Span> {
        let rest = self.peek_rest();
        memmem::find_iter(rest.as_bytes(), prefix).find_map(|index| {
            let suffix_length = match_tag_end(&rest[index + prefix.len()..])?;
            Some(Span::with_length(self.offset + index as u32, prefix.len() + suffix_length))
        })
    }

    fn read_script(&mut self, start: u32, attributes: &'a [Attribute<'a>]) -> Result {
        let Some(closing_tag) = self.find_closing_tag("</script") else {
            if self.options.svelte4 {
                return Err(svelte4::errors::unclosed_script(self.get_end_offset()));
            }
            self.expect_more_input("`<script>`", "</script>")?;
            return Err(errors::element_unclosed(self.get_end_offset(), "script"));
        };
        let markup_error = self.js_parser.typescript_error.take();
        let program =
            self.js_parser.parse_program(Span::new(self.offset, closing_tag.start), ProgramKind::ComponentScript)?;
        let script_error = std::mem::replace(&mut self.js_parser.typescript_error, markup_error);
        self.offset = closing_tag.end;

        let is_module = if self.options.svelte4 {
            Self::is_svelte4_module_script(start, attributes)
        } else {
            self.is_module_script(attributes)
        }?;
        if is_module {
            self.module_typescript_error = script_error;
        } else {
            self.instance_typescript_error = script_error;
        }
        let comment_limit =
            if self.options.features.contains(Feature::SCRIPT_HAS_ALL_LEADING_COMMENTS) { usize::MAX } else { 1 };
        let leading_comments =
            oxc_allocator::ArenaVec::from_iter_in(self.iter_leading_comments(start).take(comment_limit), &self.arena)
                .into_arena_slice_mut();
        leading_comments.reverse();
        let script = Script { span: self.get_span_from(start), attributes, program, leading_comments };
        let field = if is_module { &mut self.module } else { &mut self.instance };
        if field.replace(script).is_some() { Err(errors::script_duplicate(start)) } else { Ok(()) }
    }

    fn is_module_script(&mut self, attributes: &[Attribute<'a>]) -> Result<bool> {
        let mut is_module = false;
        for attribute in attributes {
            let span = attribute.span;
            let value = attribute.as_plain_value().unwrap_or(AttributeValue::True);
            match attribute.name {
                "module" if !value.is_true() => return Err(errors::script_invalid_attribute_value(span, "module")),
                "context" if value.as_text() != Some("module") => return Err(errors::script_invalid_context(span)),
                "module" | "context" => is_module = true,
                "generics" | "lang" => {}
                name @ ("server" | "client" | "worker" | "test" | "default") => {
                    return Err(errors::script_reserved_attribute(span, name));
                }
                _ => self.warnings.push(warnings::script_unknown_attribute(span, attribute.name)),
            }
        }
        Ok(is_module)
    }

    fn read_style(&mut self, start: u32, attributes: &'a [Attribute<'a>]) -> Result {
        let stylesheet = css::parse_style_content(self.arena, self.source, self.offset, self.options.features)?;
        self.offset = stylesheet.span.end;
        self.expect_token("</style")?;
        self.read_bytes(match_tag_end(self.peek_rest()).unwrap_or(0));
        let leading_comment = self.iter_leading_comments(start).next();
        let style =
            Style { span: self.get_span_from(start), attributes, stylesheet, svelte4_nodes: &[], leading_comment };
        if self.style.replace(style).is_some() { Err(errors::style_duplicate(start)) } else { Ok(()) }
    }
}

/// Returns the length of the optional whitespace and the `>` at the start of `text`.
fn match_tag_end(text: &str) -> Option<usize> {
    Some(text.len() - text.trim_start_matches(is_whitespace).strip_prefix('>')?.len())
}
