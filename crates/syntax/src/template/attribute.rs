//! Parses attributes and their values.
//!
//! Upstream: `phases/1-parse/state/element.js`.

use memchr::memchr2;
use rustc_hash::FxHashSet;
use sv_base::js_value::is_whitespace;
use sv_base::{Error, Result, Span, errors, svelte4};

use super::Parser;
use super::cursor::count_ascii_name_bytes;
use super::text::TextContext;
use crate::ast::*;

/// The number of attributes that a linear search checks for duplicates. A hash set tracks the rest.
const LINEAR_SEARCH_LIMIT: usize = 32;

/// Two attributes of one tag are duplicates if their keys are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AttributeKey<'a> {
    Attribute(&'a str),
    ClassDirective(&'a str),
    StyleDirective(&'a str),
}

/// Returns `None` if `attribute` may be repeated.
fn get_attribute_key<'a>(attribute: &Attribute<'a>) -> Option<AttributeKey<'a>> {
    let key = match attribute.kind {
        AttributeKind::Plain(_) | AttributeKind::Bind(_) => AttributeKey::Attribute(attribute.name),
        AttributeKind::Class(_) => AttributeKey::ClassDirective(attribute.name),
        AttributeKind::Style(..) => AttributeKey::StyleDirective(attribute.name),
        _ => return None,
    };
    (attribute.name != "this").then_some(key)
}

/// Like `get_attribute_key`, but the key of a directive includes its prefix and modifiers.
fn get_svelte4_attribute_key<'a>(attribute: &Attribute<'a>, source: &'a str) -> Option<AttributeKey<'a>> {
    match attribute.kind {
        AttributeKind::On(_) | AttributeKind::Use(_) | AttributeKind::Spread(_) => None,
        AttributeKind::Bind(_) if attribute.name != "this" => Some(AttributeKey::Attribute(attribute.name)),
        _ => Some(AttributeKey::Attribute(attribute.name_span.get_text(source))),
    }
}

impl<'a> Parser<'a, '_> {
    /// Calls `read_next` until it returns `None`, and collects the results in `self.attributes`.
    pub(super) fn read_attributes(&mut self, read_next: impl Fn(&mut Self) -> Result<Option<Attribute<'a>>>) -> Result {
        let mut overflow_keys = FxHashSet::default();
        let source = self.source;
        let is_svelte4 = self.options.svelte4;
        let get_key = |attribute: &Attribute<'a>| {
            if is_svelte4 { get_svelte4_attribute_key(attribute, source) } else { get_attribute_key(attribute) }
        };
        while let Some(attribute) = read_next(self)? {
            if let Some(key) = get_key(&attribute) {
                let mut leading_attributes = self.attributes.iter().take(LINEAR_SEARCH_LIMIT);
                if leading_attributes.any(|other| other.name == attribute.name && get_key(other) == Some(key))
                    || self.attributes.len() >= LINEAR_SEARCH_LIMIT && !overflow_keys.insert(key)
                {
                    return Err(errors::attribute_duplicate(attribute.span, attribute.name));
                }
            }
            self.attributes.push(attribute);
            self.skip_whitespace();
        }
        Ok(())
    }

    pub(super) fn take_attributes(&mut self) -> &'a [Attribute<'a>] {
        let attributes = self.arena.alloc_slice_copy(&self.attributes);
        self.attributes.clear();
        attributes
    }

    fn read_attribute_name(&mut self) -> Result<&'a str> {
        self.read_name(*b"/>\"'=")
    }

    fn reject_quote(&self) -> Result {
        if let Some(b'"' | b'\'') = self.peek_byte() { Err(self.create_expected_token_error("=")) } else { Ok(()) }
    }

    /// Reads an attribute of a top-level `<script>` or `<style>`, in which braces are literal text.
    pub(super) fn read_static_attribute(&mut self) -> Result<Option<Attribute<'a>>> {
        let start = self.offset;
        let name = self.read_attribute_name()?;
        if name.is_empty() {
            return Ok(None);
        }
        if self.options.svelte4 && self.peek_rest().trim_start_matches(is_whitespace).starts_with('=') {
            self.skip_whitespace();
        }
        let mut value = AttributeValue::True;
        if self.eat_token("=") {
            self.skip_whitespace();
            let rest = self.peek_rest();
            let quote = rest.chars().next().filter(|first| matches!(first, '"' | '\''));
            let length = match quote.and_then(|quote| rest[1..].find(quote)) {
                Some(content_length) => content_length + 2,
                None => rest.find(|next| next == '>' || is_whitespace(next)).unwrap_or(rest.len()),
            };
            let value_start = self.offset;
            let raw = self.read_bytes(length);
            if raw.is_empty() {
                return Err(errors::expected_attribute_value(self.offset));
            }
            // The last character is treated as the closing quote even if the quote is missing.
            let last_offset = raw.char_indices().next_back().map_or(0, |(index, _)| value_start + index as u32);
            let content_span = Span::new(last_offset.min(value_start + 1), last_offset);
            value =
                self.create_text_value(if quote.is_some() { content_span } else { self.get_span_from(value_start) });
        }
        self.reject_quote()?;
        Ok(Some(create_plain_attribute(self.get_span_from(start), name, Span::with_length(start, name.len()), value)))
    }

    pub(super) fn read_attribute(&mut self) -> Result<Option<Attribute<'a>>> {
        while (self.matches_token("//") || self.matches_token("/*")) && !self.options.svelte4 {
            self.read_tag_comment()?;
            self.skip_whitespace();
        }
        let start = self.offset;
        if self.eat_token("{") {
            return self.read_braced_attribute(start);
        }
        let name = self.read_attribute_name()?;
        if name.is_empty() {
            return Ok(None);
        }
        let name_span = self.get_span_from(start);
        self.skip_whitespace();
        let (value, span) = if self.eat_token("=") {
            self.skip_whitespace();
            let (value, end) = self.read_attribute_value(name)?;
            (value, Span::new(start, end))
        } else {
            self.reject_quote()?;
            (AttributeValue::True, name_span)
        };
        let attribute = create_plain_attribute(span, name, name_span, value);
        let prefix_length = count_ascii_name_bytes(&self.source[start as usize..], *b":=>");
        if name.as_bytes().get(prefix_length) == Some(&b':')
            && let prefix
            @ ("on" | "bind" | "class" | "style" | "let" | "use" | "animate" | "in" | "out" | "transition") =
                &name[..prefix_length]
        {
            return self.convert_to_directive(prefix, attribute, value).map(Some);
        }
        Ok(Some(attribute))
    }

    fn read_tag_comment(&mut self) -> Result {
        let start = self.offset;
        let is_block = self.read_bytes(2) == "/*";
        self.expect_more_input("a tag", ">")?;
        self.read_until_delimiter(if is_block { "*/" } else { "\n" });
        if is_block {
            self.eat_token("*/");
        }
        self.js_parser.add_tag_comment(self.get_span_from(start));
        Ok(())
    }

    /// Reads `{@attach f}`, `{...props}` or `{name}`, whose `{` is at `start`.
    fn read_braced_attribute(&mut self, start: u32) -> Result<Option<Attribute<'a>>> {
        self.skip_whitespace();
        let kind = if !self.options.svelte4 && self.eat_token("@attach") {
            self.expect_whitespace()?;
            AttributeKind::Attach(self.read_expression_and_closing_brace()?)
        } else if self.eat_token("...") {
            AttributeKind::Spread(self.read_expression_and_closing_brace()?)
        } else {
            let identifier = self.read_identifier()?;
            if identifier.get_text().is_empty() {
                match self.peek_byte() {
                    Some(b'#' | b'/' | b'@' | b':') if self.options.loose => return Ok(None),
                    Some(b'}') if self.options.loose => {}
                    Some(next) if next != b'}' && self.options.svelte4 => {}
                    _ => return Err(errors::attribute_empty_shorthand(start)),
                }
            }
            self.expect_closing_brace()?;
            let expression = self.register_expression(identifier);
            let tag = Node::ExpressionTag(self.arena.alloc(Tag { span: identifier.span, expression }));
            let value = AttributeValue::Unquoted(self.arena.alloc([tag]));
            return Ok(Some(create_plain_attribute(
                self.get_span_from(start),
                identifier.get_text(),
                identifier.span,
                value,
            )));
        };
        Ok(Some(Attribute { span: self.get_span_from(start), name: "", name_span: Span::NONE, modifiers: &[], kind }))
    }

    fn create_text_value(&mut self, span: Span) -> AttributeValue<'a> {
        AttributeValue::Chunks(self.arena.alloc([self.create_text_node(span, TextContext::AttributeValue)]))
    }

    /// Returns the value of the attribute `name` and its end offset. In loose mode, that offset includes a closing quote
    /// that is missing at the end of the file.
    fn read_attribute_value(&mut self, name: &str) -> Result<(AttributeValue<'a>, u32)> {
        const LOCATION: &str = "in an attribute value";
        let start = self.offset;
        let first_chunk_index = self.nodes.len();
        if self.matches_token("/>") && !self.options.svelte4 {
            self.offset += 1;
            return Ok((self.create_text_value(self.get_span_from(start)), self.offset));
        }
        if self.eat_token("\"\"") || self.eat_token("''") {
            return Ok((self.create_text_value(Span::from_offset(start + 1)), self.offset));
        }
        let quote = self.peek_byte().filter(|byte| matches!(byte, b'"' | b'\''));
        let result = match quote {
            Some(quote) => {
                self.offset += 1;
                self.read_sequence(|bytes| memchr2(b'{', quote, bytes), |rest| !rest.starts_with('{'), LOCATION)
            }
            None => {
                // Skipping UTF-8 continuation bytes keeps the cursor on a character boundary.
                let is_skipped = |byte: &u8| byte.is_ascii_alphanumeric() || (0x80..0xC0).contains(byte);
                self.read_sequence(
                    |bytes| bytes.iter().position(|byte| !is_skipped(byte)),
                    is_unquoted_value_end,
                    LOCATION,
                )
            }
        };
        result.map_err(|error| self.convert_unclosed_value_error(error, quote.unwrap_or(b'}')))?;
        if self.is_at_unexpected_end() {
            let construct = format!("the value of attribute `{name}`");
            let delimiter = char::from(quote.unwrap_or(b'>')).to_string();
            return Err(errors::unexpected_eof(self.offset, &construct, &delimiter));
        }
        let end = self.offset + u32::from(quote.is_some());
        self.offset = end.min(self.get_end_offset());
        match (self.take_nodes(first_chunk_index), quote) {
            ([], None) => Err(errors::expected_attribute_value(self.offset)),
            ([tag @ Node::ExpressionTag(_)], None) => Ok((AttributeValue::Unquoted(std::array::from_ref(tag)), end)),
            (chunks, _) => Ok((AttributeValue::Chunks(chunks), end)),
        }
    }

    /// For `a="{b/>`, reports the missing `delimiter` instead of `error`, an unterminated regular expression.
    fn convert_unclosed_value_error(&self, error: Error, delimiter: u8) -> Error {
        if let Some(span) = error.span
            && error.code == "js_parse_error"
            && self.source.as_bytes()[span.start as usize - 1..].starts_with(b"/>")
        {
            let delimiter = char::from(delimiter).to_string();
            if self.options.svelte4 {
                return svelte4::errors::unclosed_attribute_value(span.start, &delimiter);
            }
            return errors::expected_token(span.start, &delimiter, "`/>`");
        }
        error
    }

    /// Appends text and expression tags to `self.nodes` until `is_terminator` accepts the remaining source or the file
    /// ends. `find_candidate` returns the index of the next byte that may be `{` or a terminator. `location` describes
    /// the sequence in error messages.
    pub(super) fn read_sequence(
        &mut self,
        find_candidate: impl Fn(&[u8]) -> Option<usize>,
        is_terminator: impl Fn(&str) -> bool,
        location: &str,
    ) -> Result {
        let mut text_start = self.offset;
        while let Some(skipped_length) = find_candidate(&self.source.as_bytes()[self.offset as usize..]) {
            self.offset += skipped_length as u32;
            let start = self.offset;
            let is_end = is_terminator(self.peek_rest());
            if !is_end && !self.eat_token("{") {
                self.offset += 1;
                continue;
            }
            if start > text_start {
                let text = self.create_text_node(Span::new(text_start, start), TextContext::AttributeValue);
                self.nodes.push(text);
            }
            if is_end {
                return Ok(());
            }
            if let Some(sigil @ (b'#' | b'@')) = self.peek_byte() {
                let name =
                    self.peek_rest()[1..].split(|next: char| !next.is_ascii_lowercase()).next().unwrap_or_default();
                let create_error =
                    if sigil == b'#' { errors::block_invalid_placement } else { errors::tag_invalid_placement };
                return Err(create_error(start, name, location));
            }
            self.skip_whitespace();
            let expression = self.read_expression_and_closing_brace()?;
            self.nodes.push(Node::ExpressionTag(self.arena.alloc(Tag { span: self.get_span_from(start), expression })));
            text_start = self.offset;
        }
        self.offset = self.get_end_offset();
        Ok(())
    }
}

fn is_unquoted_value_end(rest: &str) -> bool {
    rest.starts_with("/>")
        || rest.starts_with(|next| matches!(next, '"' | '\'' | '=' | '<' | '>' | '`') || is_whitespace(next))
}

fn create_plain_attribute<'a>(span: Span, name: &'a str, name_span: Span, value: AttributeValue<'a>) -> Attribute<'a> {
    Attribute { span, name, name_span, modifiers: &[], kind: AttributeKind::Plain(value) }
}
