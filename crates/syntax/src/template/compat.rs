//! The parsing of tags in older releases, which find the end of a JavaScript fragment before they parse it.
//!
//! Upstream: `phases/1-parse/state/tag.js`, `phases/1-parse/read/context.js`, `phases/1-parse/utils/bracket.js`.

use sv_base::js_value::is_whitespace;
use sv_base::{Error, Feature, Result, Span, errors};

use super::Parser;
use super::recovery::find_closing_bracket;
use crate::js::{ExpressionTerminator, Js, describe_next_token};

pub(super) const PATTERN_BRACKETS: &[[u8; 2]] = &[*b"{}", *b"[]", *b"()"];
pub(super) const ANGLE_BRACKETS: &[[u8; 2]] = &[*b"<>"];

/// A bracket or a quote that `validate_brackets` has not found the end of.
#[derive(Clone, Copy)]
enum Delimiter {
    Bracket { close: u8 },
    Quote { close: u8, content_start: u32 },
}

impl<'a> Parser<'a, '_> {
    pub(super) fn scans_brackets(&self) -> bool {
        !self.options.features.contains(Feature::TAG_FRAGMENTS_DELIMITED_BY_PARSER)
    }

    /// Replaces `error`, from the JavaScript parser, with `js_parse_error` if it is `unexpected_eof`.
    #[cold]
    pub(super) fn convert_eof_error(&self, error: Error) -> Error {
        if error.code == "unexpected_eof" && self.scans_brackets() {
            return errors::js_parse_error(
                error.span,
                "Unexpected end of input. Complete the JavaScript and add the closing `}`",
            );
        }
        error
    }

    /// Replaces `error`, from the fragment whose opening bracket is at the cursor, if `brackets` are unbalanced in it.
    #[cold]
    pub(super) fn convert_bracket_error(&self, error: Error, brackets: &[[u8; 2]]) -> Error {
        if self.scans_brackets()
            && let Err(bracket_error) = self.validate_brackets(brackets)
        {
            return bracket_error;
        }
        self.convert_eof_error(error)
    }

    /// Checks that the bracket at the cursor is closed. Quotes are skipped, but not comments or regular expressions.
    fn validate_brackets(&self, brackets: &[[u8; 2]]) -> Result {
        let mut stack = Vec::new();
        let mut bytes = (self.offset..).zip(self.peek_rest().bytes()).peekable();
        while let Some((offset, byte)) = bytes.next() {
            match (stack.last().copied(), byte) {
                (Some(Delimiter::Bracket { close } | Delimiter::Quote { close, .. }), _) if byte == close => {
                    stack.pop();
                    if stack.is_empty() {
                        return Ok(());
                    }
                }
                (Some(Delimiter::Quote { .. }), b'\\') => _ = bytes.next(),
                (Some(Delimiter::Quote { close: b'`', .. }), b'$')
                    if bytes.next_if_eq(&(offset + 1, b'{')).is_some() =>
                {
                    stack.push(Delimiter::Bracket { close: b'}' });
                }
                (Some(Delimiter::Quote { .. }), _) => {}
                (_, b'"' | b'\'' | b'`') => stack.push(Delimiter::Quote { close: byte, content_start: offset + 1 }),
                (_, b'=') => _ = bytes.next_if_eq(&(offset + 1, b'>')),
                _ if let Some(&[_, close]) = brackets.iter().find(|[open, _]| *open == byte) => {
                    stack.push(Delimiter::Bracket { close });
                }
                (Some(Delimiter::Bracket { close }), _) if brackets.iter().any(|pair| pair[1] == byte) => {
                    let found = describe_next_token(&self.source[offset as usize..]);
                    return Err(errors::expected_token(offset, &char::from(close).to_string(), &found));
                }
                _ => {}
            }
        }
        Err(match stack.last() {
            Some(&Delimiter::Quote { content_start, .. }) => errors::unterminated_string_constant(content_start),
            Some(&Delimiter::Bracket { close }) => {
                errors::unexpected_eof(self.get_end_offset(), "JavaScript code", &char::from(close).to_string())
            }
            None => errors::unexpected_eof(self.get_end_offset(), "a tag", "}"),
        })
    }

    /// Replaces `error`, from the parameters of a snippet, if the `(` before the cursor is not closed.
    #[cold]
    pub(super) fn convert_parameters_error(&self, error: Error) -> Error {
        let mut depth = 1;
        let is_closed = self.peek_rest().bytes().any(|byte| {
            match byte {
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        if self.scans_brackets() && !is_closed {
            return errors::expected_token(self.get_end_offset(), ")", "end of input");
        }
        self.convert_eof_error(error)
    }

    /// Reads the expression of an `{#each}` block. After a syntax error, it retries with the source cut off at the
    /// preceding `as`, even if that is part of a word.
    pub(super) fn read_each_expression_with_retry(&mut self) -> Result<Js<'a>> {
        let start = self.offset;
        let mut end = self.get_end_offset();
        loop {
            let parse = |parser: &mut Self| parser.js_parser.parse_expression_at(start, ExpressionTerminator::As);
            let error = match self.with_js_source_end(end, parse) {
                Ok((node, node_end)) => {
                    self.offset = node_end;
                    return Ok(node);
                }
                Err(error) => error,
            };
            let error_offset = error.span.map_or(start, |span| span.start.clamp(start, end));
            match memchr::memmem::rfind(&self.source.as_bytes()[start as usize..error_offset as usize], b"as") {
                Some(index) => end = start + index as u32,
                None => return self.recover_expression(start, *b"{}", error),
            }
        }
    }

    /// Rejects a tag at the cursor that starts with `type`, whitespace and a character that may start a type's name.
    pub(super) fn reject_type_keyword(&self) -> Result {
        let Some(rest) = self.peek_rest().strip_prefix("type") else { return Ok(()) };
        let whitespace_length = rest.len() - rest.trim_start_matches(is_whitespace).len();
        let length = match rest[whitespace_length..].chars().next() {
            Some(next) if whitespace_length > 0 && !"?.(`<[&|%^}".contains(next) => whitespace_length + next.len_utf8(),
            // The last of several whitespace characters counts as the start of the name.
            _ if rest[..whitespace_length].chars().count() > 1 => whitespace_length,
            _ => return Ok(()),
        };
        Err(errors::declaration_tag_invalid_type(Span::with_length(self.offset, "type".len() + length)))
    }

    /// Parses the declaration at the cursor up to the `}` that a scan finds, without the semicolons before that.
    pub(super) fn parse_scanned_declaration(&mut self) -> Result<Option<(Js<'a>, u32)>> {
        let start = self.offset;
        let Some(length) = find_closing_bracket(self.peek_rest().as_bytes(), *b"{}", self.options.features) else {
            return Err(errors::unexpected_eof(self.get_end_offset(), "a declaration tag", "}"));
        };
        let end = start + self.peek_rest()[..length].trim_end_matches(';').len() as u32;
        let result = self.with_js_source_end(end, |parser| parser.js_parser.parse_declaration_at(start));
        result.map_err(|error| self.convert_eof_error(error))
    }

    /// Calls `parse` while the JavaScript parser reads the source only up to `end`.
    fn with_js_source_end<T>(&mut self, end: u32, parse: impl FnOnce(&mut Self) -> T) -> T {
        self.js_parser.source = &self.source[..end as usize];
        let result = parse(self);
        self.js_parser.source = self.source;
        result
    }
}
