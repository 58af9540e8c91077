//! Scans the tokens of a style sheet: whitespace, comments, identifiers and values.
//!
//! Upstream: `phases/1-parse/read/style.js`.

use memchr::memmem;
use sv_base::js_value::{is_whitespace, trim_whitespace};
use sv_base::{Error, Feature, Result, errors, surrogates};

use super::parser::Parser;
use super::tree::Comment;

const fn build_byte_set(members: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    let mut index = 0;
    while index < members.len() {
        set[members[index] as usize] = true;
        index += 1;
    }
    set
}

static NAME_BYTES: [bool; 256] = build_byte_set(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
static VALUE_DELIMITERS: [bool; 256] = build_byte_set(b"\\\"'();{}/");

/// Returns the length of the prefix of `text` that consists of ASCII identifier characters.
#[inline]
pub(super) fn count_ascii_name_bytes(text: &str) -> usize {
    text.bytes().position(|byte| !NAME_BYTES[usize::from(byte)]).unwrap_or(text.len())
}

pub(super) enum Escape<'a> {
    /// `\41`, decoded.
    Hexadecimal(char),
    /// The character after the backslash, or the empty string at the end of the source.
    Literal(&'a str),
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn peek_byte(&self) -> Option<u8> {
        self.source.as_bytes().get(self.offset).copied()
    }

    #[inline]
    pub(super) fn peek_rest(&self) -> &'a str {
        &self.source[self.offset..]
    }

    #[inline]
    pub(super) fn matches_token(&self, token: &str) -> bool {
        self.source.as_bytes()[self.offset..].starts_with(token.as_bytes())
    }

    #[inline]
    pub(super) fn read_bytes(&mut self, length: usize) -> &'a str {
        self.offset += length;
        &self.source[self.offset - length..self.offset]
    }

    #[inline]
    pub(super) fn eat_token(&mut self, token: &str) -> bool {
        let is_match = self.matches_token(token);
        if is_match {
            self.offset += token.len();
        }
        is_match
    }

    #[inline]
    pub(super) fn expect_token(&mut self, token: &str) -> Result {
        if self.eat_token(token) { Ok(()) } else { Err(self.create_expected_token_error(token)) }
    }

    #[cold]
    fn create_expected_token_error(&self, token: &str) -> Error {
        errors::expected_token(self.offset as u32, token, &crate::js::describe_next_token(self.peek_rest()))
    }

    /// Creates the error for a source that ends in `construct`, which `delimiter` would close.
    pub(super) fn create_eof_error(&self, construct: &str, delimiter: &str) -> Error {
        errors::unexpected_eof(self.source.len() as u32, construct, delimiter)
    }

    #[inline]
    pub(super) fn skip_whitespace(&mut self) {
        while let Some(b' ' | b'\t'..=b'\r') = self.peek_byte() {
            self.offset += 1;
        }
        if let Some(0x80..) = self.peek_byte() {
            self.offset = self.source.len() - self.peek_rest().trim_start_matches(is_whitespace).len();
        }
    }

    /// Skips whitespace and comments, and records the comments.
    pub(super) fn skip_trivia(&mut self) -> Result {
        loop {
            self.skip_whitespace();
            if self.matches_token("/*") {
                self.read_comment(None)?;
            } else if !self.features.contains(Feature::CSS_IGNORES_HTML_COMMENT_DELIMITERS)
                && self.matches_token("<!--")
            {
                self.skip_html_comment()?;
            } else {
                return Ok(());
            }
        }
    }

    /// Reads up to `delimiter` or the end of the source. Fails if the parser is already at the end.
    pub(super) fn read_until(&mut self, delimiter: &str) -> Result<&'a str> {
        let rest = self.peek_rest();
        if rest.is_empty() {
            return Err(self.create_eof_error("a CSS comment", delimiter));
        }
        Ok(self.read_bytes(memmem::find(rest.as_bytes(), delimiter.as_bytes()).unwrap_or(rest.len())))
    }

    fn read_comment(&mut self, position: Option<u32>) -> Result {
        let start = self.offset;
        self.offset += "/*".len();
        let value = self.read_until("*/")?;
        self.expect_token("*/")?;
        self.comments.push(Comment { span: self.get_span_from(start), value, position });
        Ok(())
    }

    pub(super) fn read_identifier(&mut self) -> Result<&'a str> {
        let start = self.offset;
        let is_number = matches!(self.peek_rest().as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
        let mut name = self.read_bytes(count_ascii_name_bytes(self.peek_rest()));
        if let Some(b'\\' | 0x80..) = self.peek_byte() {
            name = self.read_identifier_suffix(name.to_owned());
        }
        if is_number || name.is_empty() {
            return Err(create_identifier_error(self.source, start as u32));
        }
        Ok(name)
    }

    /// Appends the rest of an identifier with escapes or non-ASCII characters to `name`.
    #[cold]
    fn read_identifier_suffix(&mut self, mut name: String) -> &'a str {
        loop {
            name.push_str(self.read_bytes(count_ascii_name_bytes(self.peek_rest())));
            match self.peek_rest().chars().next() {
                Some('\\') => match self.read_escape() {
                    Escape::Literal(character) => name.extend(["\\", character]),
                    Escape::Hexadecimal('\\') if self.features.contains(Feature::CSS_ESCAPES_DECODED_BACKSLASH) => {
                        name.push_str("\\\\");
                    }
                    Escape::Hexadecimal(character) => {
                        name.push_str(&surrogates::from_utf16(character.encode_utf16(&mut [0; 2]).iter().copied()));
                    }
                },
                Some('\u{A0}'..) => name.push_str(self.read_character()),
                _ => return self.arena.alloc_str(&name),
            }
        }
    }

    fn read_character(&mut self) -> &'a str {
        self.read_bytes(self.peek_rest().chars().next().map_or(0, char::len_utf8))
    }

    /// The parser is at a backslash. A hexadecimal escape includes one whitespace character after its digits.
    pub(super) fn read_escape(&mut self) -> Escape<'a> {
        self.offset += "\\".len();
        let digits = self.read_bytes(self.peek_rest().bytes().take(6).take_while(u8::is_ascii_hexdigit).count());
        let Ok(code_point) = u32::from_str_radix(digits, 16) else { return Escape::Literal(self.read_character()) };
        if !self.eat_token("\r\n") && self.peek_rest().starts_with(is_whitespace) {
            self.read_character();
        }
        Escape::Hexadecimal(decode_code_point(code_point))
    }

    /// Reads up to the next `;`, `{` or `}` outside strings, comments and `url()`. Returns the text, trimmed and
    /// without its comments.
    pub(super) fn read_value(&mut self) -> Result<&'a str> {
        let bytes = self.source.as_bytes();
        let first_comment_index = self.comments.len();
        // The value is `prefix`, the text before the last comment, followed by the source from `suffix_start`.
        let mut prefix = String::new();
        let mut prefix_utf16_length = 0;
        let mut suffix_start = self.offset;
        let mut quote = None;
        let mut is_in_url = false;
        loop {
            let rest = bytes.get(self.offset..).unwrap_or_default();
            let delimiter_index = rest.iter().position(|&byte| VALUE_DELIMITERS[usize::from(byte)]);
            self.offset += delimiter_index.ok_or_else(|| match quote {
                Some(quote) => self.create_eof_error("a CSS string", &char::from(quote).to_string()),
                None if is_in_url => self.create_eof_error("a CSS `url(`", ")"),
                None => self.create_eof_error("a CSS rule", "}"),
            })?;
            match bytes[self.offset] {
                b'\\' => self.offset += 1,
                byte if quote == Some(byte) => quote = None,
                byte @ (b'"' | b'\'') => quote = quote.or(Some(byte)),
                b')' => is_in_url = false,
                b'(' => {
                    let reversed_value = prefix.as_bytes().iter().chain(&bytes[suffix_start..self.offset]).rev();
                    is_in_url |= reversed_value.take(3).map(u8::to_ascii_lowercase).eq(*b"lru");
                }
                _ if is_in_url || quote.is_some() => {}
                b'/' if self.matches_token("/*") && self.features.contains(Feature::CSS_STRIPS_COMMENTS_IN_VALUES) => {
                    if !self.features.contains(Feature::CSS_AST_COMMENTS) && self.is_at_unclosed_comment() {
                        return Err(self.create_eof_error("a CSS comment", "*/"));
                    }
                    let text = &self.source[suffix_start..self.offset];
                    prefix.push_str(text);
                    prefix_utf16_length += surrogates::get_utf16_length(text);
                    self.read_comment(Some(prefix_utf16_length as u32))?;
                    suffix_start = self.offset;
                    continue;
                }
                b'/' => {}
                _ => break,
            }
            self.offset += 1;
        }
        let suffix = &self.source[suffix_start..self.offset];
        if self.comments.len() == first_comment_index {
            return Ok(trim_whitespace(suffix));
        }
        Ok(self.trim_value_with_comments(prefix + suffix, first_comment_index))
    }

    /// Trims `value`, and shifts the positions of the comments from `first_comment_index` on accordingly.
    #[cold]
    fn trim_value_with_comments(&mut self, value: String, first_comment_index: usize) -> &'a str {
        let leading_whitespace = value.chars().take_while(|&character| is_whitespace(character)).count() as u32;
        for comment in &mut self.comments[first_comment_index..] {
            comment.position = comment.position.map(|position| position.saturating_sub(leading_whitespace));
        }
        self.arena.alloc_str(trim_whitespace(&value))
    }
}

/// Returns the error for a missing identifier at `offset`, which quotes the start of the text there.
#[cold]
pub fn create_identifier_error(source: &str, offset: u32) -> Error {
    const MAX_QUOTED_LENGTH: usize = 20;
    let line = source[offset as usize..].lines().next().unwrap_or_default();
    errors::css_expected_identifier(offset, &line[..line.ceil_char_boundary(MAX_QUOTED_LENGTH)])
}

/// Returns the character of a hexadecimal escape: U+FFFD if `code_point` is zero, a surrogate or out of range.
pub fn decode_code_point(code_point: u32) -> char {
    match char::from_u32(code_point) {
        None | Some('\0') => char::REPLACEMENT_CHARACTER,
        Some(character) => character,
    }
}
