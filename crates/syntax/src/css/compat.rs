//! CSS syntax that only older releases accept.

use memchr::memmem;
use sv_base::Result;
use sv_base::js_value::{is_whitespace, trim_whitespace};

use super::parser::Parser;

impl<'a> Parser<'a> {
    /// Skips `<!-- … -->` with its content. The parser is at the `<!--`.
    #[cold]
    pub(super) fn skip_html_comment(&mut self) -> Result {
        self.offset += "<!--".len();
        self.read_until("-->")?;
        self.expect_token("-->")
    }

    /// Reads the value of an attribute selector up to `quote`, and trims it. Whitespace after a hexadecimal escape
    /// ends an unquoted value.
    pub(super) fn read_trimmed_attribute_value(&mut self, quote: Option<char>) -> Result<&'a str> {
        let mut characters = self.peek_rest().char_indices();
        while let Some((index, character)) = characters.next() {
            let is_end = match quote {
                Some(quote) => character == quote,
                None => character == ']' || is_whitespace(character),
            };
            if is_end {
                return Ok(trim_whitespace(self.read_bytes(index)));
            }
            if character == '\\' {
                characters.next();
            }
        }
        Err(self.create_eof_error("a CSS attribute selector", "]"))
    }

    /// Whether the comment at the current offset has no `*/`.
    pub(super) fn is_at_unclosed_comment(&self) -> bool {
        memmem::find(&self.peek_rest().as_bytes()["/*".len()..], b"*/").is_none()
    }
}

/// Whether the `An+B` text `formula` has a lowercase `n`, and is negative only in the form `-An+B`.
pub(super) fn is_restricted_formula(formula: &str) -> bool {
    !formula.contains('N') && (!formula.starts_with('-') || formula.contains('+'))
}
