//! Prints numbers, and escapes strings and template literals.
//!
//! Upstream: `utils/sanitize_template_string.js`.

use std::fmt::Write;

use sv_base::simd::{count_matching_prefix, match_any_byte};
use sv_base::{Span, js_value, surrogates};
use sv_syntax::js::TemplateLiteral;

use super::Printer;
use super::precedence::Precedence;

/// Returns the offset of the first byte that may start a character which needs an escape.
#[inline]
fn find_escape_candidate<const IN_TEMPLATE: bool>(text: &[u8]) -> Option<usize> {
    let [first, second] = if IN_TEMPLATE { *b"`$" } else { *b"'\n" };
    let candidates = [first, second, b'\\', b'\r', 0xE2, surrogates::PLACEHOLDER_LEAD_BYTE];
    let offset = count_matching_prefix(text, |lanes| !match_any_byte(lanes, candidates));
    if offset < text.len() { Some(offset) } else { None }
}

impl Printer<'_, '_> {
    pub(super) fn print_number(&mut self, number: f64) {
        let integer = number as i32;
        if f64::from(integer) == number {
            self.write_str(itoa::Buffer::new().format(integer));
        } else {
            self.write_str(&js_value::format_number(number));
        }
    }

    pub(super) fn print_string_literal(&mut self, text: &str) {
        self.write_str("'");
        self.write_escaped::<false>(text);
        self.write_str("'");
    }

    pub(super) fn print_template_literal(&mut self, template: &TemplateLiteral, span: Span) {
        self.write_str("`");
        for (index, quasi) in template.quasis.iter().enumerate() {
            if quasi.span.is_none() {
                self.write_escaped::<true>(quasi.cooked);
            } else {
                self.write_raw_quasi(quasi.span.get_text(self.source));
            }
            if let Some(expression) = template.expressions.get(index) {
                self.write_str("${");
                self.print_expression(expression, Precedence::Lowest);
                self.write_str("}");
            }
        }
        self.write_closing_delimiter("`", span);
    }

    /// Normalises line endings: a template literal evaluates each as `\n`, the only one that mappings count.
    fn write_raw_quasi(&mut self, raw: &str) {
        if raw.contains('\r') {
            self.write_str(&raw.replace("\r\n", "\n").replace('\r', "\n"))
        } else {
            self.write_str(raw)
        }
    }

    fn write_escaped<const IN_TEMPLATE: bool>(&mut self, text: &str) {
        let mut rest = text;
        while let Some(offset) = find_escape_candidate::<IN_TEMPLATE>(rest.as_bytes()) {
            self.write_str(&rest[..offset]);
            let mut characters = rest[offset..].chars();
            let Some(character) = characters.next() else { break };
            rest = characters.as_str();
            match character {
                '$' if !rest.starts_with('{') => self.write_str("$"),
                // A template reads any line ending as `\n`, which is what the HTML parser would do too.
                '\r' if IN_TEMPLATE => self.write_str(if rest.starts_with('\n') { "" } else { "\n" }),
                '\r' => self.write_str("\\r"),
                '\n' => self.write_str("\\n"),
                '\u{2028}' => self.write_str("\\u2028"),
                '\u{2029}' => self.write_str("\\u2029"),
                '$' | '`' | '\'' | '\\' => self.output.code.extend(['\\', character]),
                _ => match surrogates::decode_placeholder(character) {
                    Some(unit) => _ = write!(self.output.code, "\\u{unit:04X}"),
                    None => self.output.code.push(character),
                },
            }
        }
        self.write_str(rest);
    }
}
