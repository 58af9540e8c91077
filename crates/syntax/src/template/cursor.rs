//! The cursor of the template parser: matches and consumes tokens at `Parser::offset`.
//!
//! Upstream: `phases/1-parse/index.js`, `phases/1-parse/utils/whitespace.js`.

use oxc_syntax::identifier::{is_identifier_part, is_identifier_start};
use sv_base::js_value::{count_identifier_bytes, is_reserved, is_whitespace};
use sv_base::simd::{count_matching_prefix, match_any_byte, match_byte_range};
use sv_base::{Error, Result, Span, errors};

use super::Parser;
use crate::js::{Js, JsNode, JsNodeKind, describe_next_token};

/// Returns the byte length of the identifier at the start of `text`, or 0 if there is none.
pub(super) fn get_identifier_length(text: &str) -> usize {
    let ascii_length = count_identifier_bytes(text.as_bytes());
    let length = match text.as_bytes().get(ascii_length) {
        Some(0x80..) => text.find(|character| !is_identifier_part(character)).unwrap_or(text.len()),
        _ => ascii_length,
    };
    if text.starts_with(is_identifier_start) { length } else { 0 }
}

/// Counts the leading bytes of `text` that are graphic ASCII characters and not in `terminators`.
#[inline(always)]
pub(super) fn count_ascii_name_bytes<const N: usize>(text: &str, terminators: [u8; N]) -> usize {
    count_matching_prefix(text.as_bytes(), |lanes| {
        match_byte_range(lanes, b'!', b'~') & !match_any_byte(lanes, terminators)
    })
}

impl<'a> Parser<'a, '_> {
    pub(super) fn get_end_offset(&self) -> u32 {
        self.source.len() as u32
    }

    #[inline]
    pub(super) fn peek_byte(&self) -> Option<u8> {
        self.source.as_bytes().get(self.offset as usize).copied()
    }

    #[inline]
    pub(super) fn peek_rest(&self) -> &'a str {
        &self.source[self.offset as usize..]
    }

    pub(super) fn get_consumed_text(&self) -> &'a str {
        &self.source[..self.offset as usize]
    }

    pub(super) fn get_span_from(&self, start: u32) -> Span {
        Span::new(start, self.offset)
    }

    #[inline]
    pub(super) fn matches_token(&self, text: &str) -> bool {
        self.source.as_bytes()[self.offset as usize..].starts_with(text.as_bytes())
    }

    #[inline]
    pub(super) fn eat_token(&mut self, text: &str) -> bool {
        let is_match = self.matches_token(text);
        if is_match {
            self.offset += text.len() as u32;
        }
        is_match
    }

    #[inline]
    pub(super) fn expect_token(&mut self, text: &str) -> Result {
        if self.eat_token(text) { Ok(()) } else { Err(self.create_expected_token_error(text)) }
    }

    #[cold]
    pub(super) fn create_expected_token_error(&self, token: &str) -> Error {
        errors::expected_token(self.offset, token, &self.describe_next_token())
    }

    /// Describes the token at the cursor for an error message.
    pub(super) fn describe_next_token(&self) -> String {
        describe_next_token(self.peek_rest())
    }

    /// Returns the identifier at the cursor, or an empty string.
    pub(super) fn peek_identifier(&self) -> &'a str {
        let rest = self.peek_rest();
        &rest[..get_identifier_length(rest)]
    }

    /// Like `expect_token`, but returns `false` in loose mode if `text` does not match.
    #[inline]
    pub(super) fn expect_token_unless_loose(&mut self, text: &str) -> Result<bool> {
        if self.options.loose { Ok(self.eat_token(text)) } else { self.expect_token(text).map(|()| true) }
    }

    pub(super) fn expect_closing_brace(&mut self) -> Result {
        self.skip_whitespace();
        self.expect_token("}")
    }

    #[inline(always)]
    pub(super) fn skip_whitespace(&mut self) {
        if !matches!(self.peek_byte(), Some(b'!'..=b'~')) {
            self.skip_whitespace_slow();
        }
    }

    /// The out-of-line part of `skip_whitespace`.
    fn skip_whitespace_slow(&mut self) {
        let rest = self.source.as_bytes().get(self.offset as usize..).unwrap_or_default();
        self.offset +=
            count_matching_prefix(rest, |lanes| match_any_byte(lanes, *b" ") | match_byte_range(lanes, b'\t', b'\r'))
                as u32;
        if let Some(0x80..) = self.peek_byte() {
            self.offset = self.get_end_offset() - self.peek_rest().trim_start_matches(is_whitespace).len() as u32;
        }
    }

    pub(super) fn expect_whitespace(&mut self) -> Result {
        let start = self.offset;
        self.skip_whitespace();
        if self.offset == start { Err(errors::expected_whitespace(start, &self.describe_next_token())) } else { Ok(()) }
    }

    /// Whether the next character after optional whitespace is `}`.
    pub(super) fn matches_closing_brace(&self) -> bool {
        self.peek_rest().trim_start_matches(is_whitespace).starts_with('}')
    }

    pub(super) fn read_bytes(&mut self, length: usize) -> &'a str {
        let text = &self.peek_rest()[..length];
        self.offset += length as u32;
        text
    }

    /// Whether the cursor is at the end of the file. Always `false` in loose mode, which accepts incomplete input.
    pub(super) fn is_at_unexpected_end(&self) -> bool {
        self.offset >= self.get_end_offset() && !self.options.loose
    }

    /// Returns `unexpected_eof` if the file ends in `construct`, which `delimiter` would close.
    #[inline]
    pub(super) fn expect_more_input(&self, construct: &str, delimiter: &str) -> Result {
        if self.is_at_unexpected_end() {
            Err(errors::unexpected_eof(self.get_end_offset(), construct, delimiter))
        } else {
            Ok(())
        }
    }

    /// Reads up to `delimiter` or the end of the file.
    pub(super) fn read_until_delimiter(&mut self, delimiter: &str) -> &'a str {
        let length = memchr::memmem::find(self.peek_rest().as_bytes(), delimiter.as_bytes());
        self.read_bytes(length.unwrap_or(self.peek_rest().len()))
    }

    /// Reads up to whitespace, a byte of `terminators` or the end of the file.
    #[inline]
    pub(super) fn read_name<const N: usize>(&mut self, terminators: [u8; N]) -> Result<&'a str> {
        self.expect_more_input("a tag", ">")?;
        let rest = self.peek_rest();
        let mut length = count_ascii_name_bytes(rest, terminators);
        if !matches!(rest.as_bytes().get(length), Some(b'\n' | b' '..=b'~')) {
            let is_terminator =
                |next: char| is_whitespace(next) || next.is_ascii() && terminators.contains(&(next as u8));
            length = rest.find(is_terminator).unwrap_or(rest.len());
        }
        Ok(self.read_bytes(length))
    }

    /// Reads an identifier. Returns one with an empty name if there is none at the cursor.
    pub(super) fn read_identifier(&mut self) -> Result<Js<'a>> {
        let start = self.offset;
        let name = self.read_bytes(get_identifier_length(self.peek_rest()));
        if is_reserved(name) {
            return Err(errors::unexpected_reserved_word(start, name));
        }
        Ok(self.create_identifier(self.get_span_from(start), name))
    }

    pub(super) fn create_identifier(&self, span: Span, name: &'a str) -> Js<'a> {
        self.create_js_node(span, JsNodeKind::identifier(name, None))
    }

    pub(super) fn create_js_node(&self, span: Span, kind: JsNodeKind<'a>) -> Js<'a> {
        self.arena.alloc(JsNode::new(span, kind))
    }
}
