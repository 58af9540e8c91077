//! Splits markup into tags, text and interpolations. Comments are skipped.

use memchr::{memchr, memchr2, memmem};
use sv_base::{Result, Span, errors as base_errors};
use sv_syntax::js::find_unmatched_bracket;

use crate::errors;

pub enum Token<'a> {
    Text(Span),
    /// The span between the braces.
    Interpolation(Span),
    /// Its attributes are in `Tokenizer::attributes` until the next start tag is read.
    StartTag {
        span: Span,
        name: &'a str,
        is_self_closing: bool,
    },
    EndTag {
        span: Span,
        name: &'a str,
    },
}

#[derive(Clone, Copy)]
pub struct RawAttribute {
    pub span: Span,
    pub name: Span,
    /// Excludes the quotes.
    pub value: Option<Span>,
}

pub struct Tokenizer<'a> {
    /// Truncated at the end of the markup.
    source: &'a str,
    offset: usize,
    pub attributes: Vec<RawAttribute>,
    /// The open element, such as `<script>` or `<textarea>`, in which only its end tag is a tag.
    text_element: Option<&'a str>,
}

/// Whether the content of the element `name` has neither character references nor interpolations.
pub fn is_raw_text(name: &str) -> bool {
    matches!(name, "script" | "style")
}

/// Returns the offset of the `}}` that closes the interpolation whose code begins at `start`.
pub fn find_interpolation_end(source: &str, start: usize) -> Option<usize> {
    let find_end_in =
        |text: &str| Some(find_unmatched_bracket(text, start)).filter(|&end| text.as_bytes()[end..].starts_with(b"}}"));
    // Scanning only up to the first `}}` prevents reading the slashes of `a++ / 2 }}</p>` as a regular expression.
    let first = start + source[start..].find("}}")?;
    find_end_in(&source[..first + "}}".len()]).or_else(|| find_end_in(source))
}

impl<'a> Tokenizer<'a> {
    pub fn new(source: &'a str, span: Span) -> Self {
        let source = &source[..span.end as usize];
        Tokenizer { source, offset: span.start as usize, attributes: Vec::new(), text_element: None }
    }

    pub fn read_token(&mut self) -> Result<Option<Token<'a>>> {
        loop {
            let start = self.offset;
            self.skip_text();
            return Ok(Some(match self.peek_bytes() {
                _ if self.offset > start => Token::Text(self.get_span_from(start)),
                [] => return Ok(None),
                [b'{', ..] => self.read_interpolation()?,
                [_, b'/', ..] => self.read_end_tag()?,
                [_, b'!', ..] => {
                    self.skip_comment()?;
                    continue;
                }
                _ => self.read_start_tag()?,
            }));
        }
    }

    fn peek_bytes(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.offset..]
    }

    fn get_span_from(&self, start: usize) -> Span {
        Span::new(start as u32, self.offset as u32)
    }

    fn consume_until(&mut self, is_terminator: impl Fn(u8) -> bool) -> Span {
        let start = self.offset;
        let rest = self.peek_bytes();
        self.offset += rest.iter().position(|&byte| is_terminator(byte)).unwrap_or(rest.len());
        self.get_span_from(start)
    }

    fn consume_prefix(&mut self, text: &[u8]) -> bool {
        let is_match = self.peek_bytes().starts_with(text);
        if is_match {
            self.offset += text.len();
        }
        is_match
    }

    fn skip_whitespace(&mut self) {
        self.consume_until(|byte| !byte.is_ascii_whitespace());
    }

    fn skip_text(&mut self) {
        while let Some(distance) = memchr2(b'<', b'{', self.peek_bytes()) {
            self.offset += distance;
            let ends_text = match (self.peek_bytes(), self.text_element) {
                ([b'{', b'{', ..], element) => !element.is_some_and(is_raw_text),
                ([b'<', next, ..], None) => next.is_ascii_alphabetic() || matches!(next, b'/' | b'!'),
                ([b'<', b'/', rest @ ..], Some(name)) => rest
                    .strip_prefix(name.as_bytes())
                    .and_then(<[u8]>::first)
                    .is_some_and(|&next| is_name_terminator(next)),
                _ => false,
            };
            if ends_text {
                return;
            }
            self.offset += 1;
        }
        self.offset = self.source.len();
    }

    fn read_interpolation(&mut self) -> Result<Token<'a>> {
        let brace_offset = self.offset as u32;
        let start = self.offset + "{{".len();
        let end =
            find_interpolation_end(self.source, start).ok_or_else(|| errors::interpolation_unclosed(brace_offset))?;
        self.offset = end + "}}".len();
        Ok(Token::Interpolation(Span::new(start as u32, end as u32)))
    }

    /// Skips a comment or a doctype, neither of which is rendered.
    fn skip_comment(&mut self) -> Result {
        let start = self.offset as u32;
        let rest = self.peek_bytes();
        self.offset += if rest.starts_with(b"<!--") {
            // As in HTML, `<!-->` is a complete comment.
            memmem::find(&rest[2..], b"-->").ok_or_else(|| errors::comment_unclosed(start))? + "<!-->".len()
        } else if rest.get(..9).is_some_and(|head| head.eq_ignore_ascii_case(b"<!doctype")) {
            memchr(b'>', rest).ok_or_else(|| errors::tag_unclosed(start, "!doctype"))? + 1
        } else {
            return Err(errors::tag_invalid(start));
        };
        Ok(())
    }

    fn read_tag_name(&mut self, start: usize) -> Result<&'a str> {
        let name = self.consume_until(is_name_terminator).get_text(self.source);
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_.:$".contains(&byte);
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic()) && name.bytes().all(is_allowed);
        if is_name { Ok(name) } else { Err(errors::tag_invalid(start as u32)) }
    }

    fn read_end_tag(&mut self) -> Result<Token<'a>> {
        let start = self.offset;
        self.offset += "</".len();
        let name = self.read_tag_name(start)?;
        self.skip_whitespace();
        if !self.consume_prefix(b">") {
            return Err(errors::tag_unclosed(start as u32, name));
        }
        self.text_element = None;
        Ok(Token::EndTag { span: self.get_span_from(start), name })
    }

    fn read_start_tag(&mut self) -> Result<Token<'a>> {
        let start = self.offset;
        self.offset += "<".len();
        let name = self.read_tag_name(start)?;
        self.attributes.clear();
        let is_self_closing = loop {
            self.skip_whitespace();
            match self.peek_bytes() {
                [] | [b'<', ..] => return Err(errors::tag_unclosed(start as u32, name)),
                _ if self.consume_prefix(b">") => break false,
                _ if self.consume_prefix(b"/>") => break true,
                _ => self.read_attribute()?,
            }
        };
        if !is_self_closing && (is_raw_text(name) || matches!(name, "textarea" | "title")) {
            self.text_element = Some(name);
        }
        Ok(Token::StartTag { span: self.get_span_from(start), name, is_self_closing })
    }

    fn read_attribute(&mut self) -> Result {
        let start = self.offset;
        let name =
            self.consume_until(|byte| is_name_terminator(byte) || matches!(byte, b'=' | b'"' | b'\'' | b'<' | b'{'));
        if self.offset == start || matches!(self.peek_bytes(), [b'"' | b'\'' | b'{', ..]) {
            return Err(errors::attribute_invalid_name(self.offset as u32, &self.source[self.offset..=self.offset]));
        }
        self.skip_whitespace();
        let value = if self.consume_prefix(b"=") { Some(self.read_attribute_value(name)?) } else { None };
        let span = if value.is_some() { self.get_span_from(start) } else { name };
        self.attributes.push(RawAttribute { span, name, value });
        Ok(())
    }

    fn read_attribute_value(&mut self, name: Span) -> Result<Span> {
        self.skip_whitespace();
        let start = self.offset;
        if let [quote @ (b'"' | b'\''), rest @ ..] = self.peek_bytes() {
            let length = memchr(*quote, rest).ok_or_else(|| {
                errors::attribute_unclosed(start as u32, name.get_text(self.source), &self.source[start..=start])
            })?;
            self.offset += length + 2;
            return Ok(Span::with_length(start as u32 + 1, length));
        }
        self.consume_until(|byte| byte.is_ascii_whitespace() || byte == b'>');
        // The `/` of a self-closing tag is not part of an unquoted value.
        if self.source.as_bytes()[self.offset - 1..].starts_with(b"/>") {
            self.offset -= 1;
        }
        if self.offset > start {
            Ok(self.get_span_from(start))
        } else {
            Err(base_errors::expected_attribute_value(start as u32))
        }
    }
}

fn is_name_terminator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>')
}
