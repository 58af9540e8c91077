//! Skips invalid JavaScript in loose mode.
//!
//! Upstream: `phases/1-parse/read/expression.js`, `phases/1-parse/utils/bracket.js`.

use memchr::{memchr, memmem};
use sv_base::{Error, Feature, Features, Result};

use super::Parser;

impl Parser<'_, '_> {
    /// Returns the offset of the closing bracket of `brackets` that ends the invalid code at `start`. Returns `error`
    /// if there is none, or outside loose mode.
    pub(super) fn skip_invalid_js(&mut self, start: u32, brackets: [u8; 2], error: Error) -> Result<u32> {
        if self.options.loose
            && let Some(length) =
                find_closing_bracket(&self.source.as_bytes()[start as usize..], brackets, self.options.features)
        {
            self.js_parser.recover_comments(start, &error);
            return Ok(start + length as u32);
        }
        Err(error)
    }
}

/// Counts only `open` and `close`, because brackets of other kinds are often unbalanced in incomplete code.
pub(super) fn find_closing_bracket(code: &[u8], [open, close]: [u8; 2], features: Features) -> Option<usize> {
    let mut index = 0;
    let mut depth = 1;
    loop {
        let (&byte, rest) = code.get(index..)?.split_first()?;
        index += 1;
        match (byte, rest.first()) {
            (b'"' | b'\'' | b'`', _) => index += find_literal_end(rest, byte, byte == b'`')?,
            (b'/', Some(b'/')) => index += memchr(b'\n', rest)?,
            (b'/', Some(b'*')) => index += memmem::find(rest, b"*/")? + 2,
            (b'/', _) if !features.contains(Feature::LOOSE_REGEX_ENDS_AT_LINE_BREAK) => {
                index += find_literal_end(rest, byte, true)?
            }
            (b'/', _) => index += find_literal_end(rest, byte, false).unwrap_or(0),
            _ if byte == open => depth += 1,
            _ if byte == close && depth == 1 => return Some(index - 1),
            _ if byte == close => depth -= 1,
            _ => {}
        }
    }
}

/// Returns the index in `rest` after the `delimiter` that ends a string, template or regular expression literal.
fn find_literal_end(rest: &[u8], delimiter: u8, is_multiline: bool) -> Option<usize> {
    let mut is_escaped = false;
    for (index, &byte) in rest.iter().enumerate() {
        match byte {
            b'\n' if !is_multiline => return None,
            _ if byte == delimiter && !is_escaped => return Some(index + 1),
            _ => is_escaped = byte == b'\\' && !is_escaped,
        }
    }
    None
}
