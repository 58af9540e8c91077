//! Parses text and decodes its character references.
//!
//! Upstream: `phases/1-parse/state/text.js`.

use std::borrow::Cow;

use memchr::{memchr, memchr2};
use sv_base::Span;
use sv_base::html::{self, DecodingRules};

use super::Parser;
use crate::ast::{Node, Text};

/// Selects the decoding rules for a character reference without a semicolon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TextContext {
    Fragment,
    AttributeValue,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn read_text(&mut self) {
        let start = self.offset;
        self.offset = memchr2(b'<', b'{', self.peek_rest().as_bytes())
            .map_or(self.get_end_offset(), |length| start + length as u32);
        let text = self.create_text_node(self.get_span_from(start), TextContext::Fragment);
        self.nodes.push(text);
    }

    pub(super) fn create_text_node(&mut self, span: Span, context: TextContext) -> Node<'a> {
        let raw = span.get_text(self.source);
        let data = if self.ampersand_free_span.contains(span) { raw } else { self.decode_text(span, context) };
        Node::Text(self.arena.alloc(Text { span, raw, data }))
    }

    /// Decodes the text of `span`, and advances `ampersand_free_span` to the source after it.
    fn decode_text(&mut self, span: Span, context: TextContext) -> &'a str {
        let rest = &self.source.as_bytes()[span.end as usize..];
        if !self.ampersand_free_span.contains(Span::from_offset(span.end)) {
            self.ampersand_free_span = Span::with_length(span.end, memchr(b'&', rest).unwrap_or(rest.len()));
        }
        let in_attribute = context == TextContext::AttributeValue;
        let rules = if self.options.svelte4 {
            DecodingRules::SVELTE4
        } else {
            DecodingRules::from_features(self.options.features, in_attribute)
        };
        match html::decode_references_with(span.get_text(self.source), in_attribute, rules) {
            Cow::Borrowed(raw) => raw,
            Cow::Owned(decoded) => self.arena.alloc_str(&decoded),
        }
    }
}
