//! Escapes text, decodes character references and collapses white space.
//!
//! Upstream: `../escaping.js`, `phases/1-parse/utils/html.js`, `phases/1-parse/utils/entities.js`.
//!
//! Upstream (Svelte 4): `parse/utils/entities.js`, `parse/utils/html.js`.

use std::borrow::Cow;

use htmlize::{BARE_ENTITY_MAX_LENGTH, ENTITIES};

use crate::{Feature, Features, surrogates};

pub fn escape_text(text: &str) -> Cow<'_, str> {
    escape_at_offsets(text, memchr::memchr2_iter(b'&', b'<', text.as_bytes()))
}

/// Drops the line break that HTML ignores at the start of a `<pre>` or a `<textarea>`.
pub fn strip_leading_newline(text: &str) -> &str {
    text.strip_prefix("\r\n").or_else(|| text.strip_prefix('\n')).unwrap_or(text)
}

/// Replaces each run of HTML white space with one space.
pub fn collapse_whitespace(text: &str) -> Cow<'_, str> {
    collapse_whitespace_by(text, |character| character.is_ascii_whitespace())
}

pub fn collapse_whitespace_by(text: &str, is_space: impl Fn(char) -> bool) -> Cow<'_, str> {
    let is_printable = text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
    if is_printable && !text.contains("  ") {
        return text.into();
    }
    let mut collapsed = String::with_capacity(text.len());
    for character in text.chars() {
        if !is_space(character) {
            collapsed.push(character);
        } else if !collapsed.ends_with(' ') {
            collapsed.push(' ');
        }
    }
    collapsed.into()
}

/// Escapes a value that goes between double quotes.
pub fn escape_attribute(text: &str) -> Cow<'_, str> {
    escape_at_offsets(text, memchr::memchr3_iter(b'&', b'<', b'"', text.as_bytes()))
}

fn escape_at_offsets(text: &str, offsets: impl Iterator<Item = usize>) -> Cow<'_, str> {
    replace_at_offsets(text, offsets, |rest, escaped| {
        escaped.push_str(match rest.as_bytes()[0] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            _ => "&quot;",
        });
        1
    })
}

/// The deviations from the HTML standard in the decoding of character references. The default has none.
#[derive(Clone, Copy, Default)]
pub struct DecodingRules {
    /// A reference to a line feed decodes to a space.
    folds_line_feeds: bool,
    /// A named reference decodes to its first code point only.
    truncates_sequences: bool,
    /// `&#X` does not start a reference.
    requires_lowercase_x: bool,
    /// `&#0;` is not a reference, and a surrogate or most code points above plane 2 decode to NUL.
    restricts_code_points: bool,
    /// The tags and variation selectors of plane 14 also decode to NUL.
    excludes_plane_14: bool,
}

impl DecodingRules {
    pub const SVELTE4: DecodingRules = DecodingRules {
        folds_line_feeds: true,
        truncates_sequences: true,
        requires_lowercase_x: true,
        restricts_code_points: true,
        excludes_plane_14: true,
    };

    pub fn from_features(features: Features, in_attribute: bool) -> DecodingRules {
        let line_feed_feature = if in_attribute {
            Feature::ATTRIBUTE_LINE_FEED_REFERENCE_PRESERVED
        } else {
            Feature::LINE_FEED_REFERENCE_PRESERVED
        };
        DecodingRules {
            folds_line_feeds: !features.contains(line_feed_feature),
            truncates_sequences: !features.contains(Feature::NAMED_REFERENCE_SEQUENCES),
            requires_lowercase_x: !features.contains(Feature::UPPERCASE_HEX_REFERENCES),
            restricts_code_points: !features.contains(Feature::INVALID_REFERENCES_REPLACED),
            excludes_plane_14: false,
        }
    }
}

/// Replaces character references with their characters.
pub fn decode_character_references(text: &str, in_attribute: bool) -> Cow<'_, str> {
    decode_references_with(text, in_attribute, DecodingRules::default())
}

/// As `decode_character_references`, except that a reference to a line feed becomes a space unless `in_attribute` is set.
pub fn decode_references_folding_line_feeds(text: &str, in_attribute: bool) -> Cow<'_, str> {
    decode_references_with(
        text,
        in_attribute,
        DecodingRules { folds_line_feeds: !in_attribute, ..DecodingRules::default() },
    )
}

pub fn decode_references_with(text: &str, in_attribute: bool, rules: DecodingRules) -> Cow<'_, str> {
    replace_at_offsets(text, memchr::memchr_iter(b'&', text.as_bytes()), |rest, decoded| {
        let mut buffer = [0; 4];
        let (value, length) = match parse_numeric_reference(rest, rules) {
            Some((character, length)) => (&*character.encode_utf8(&mut buffer), length),
            None => parse_named_reference(rest.as_bytes(), in_attribute).unwrap_or(("&", 1)),
        };
        match value {
            "\n" if rules.folds_line_feeds => decoded.push(' '),
            value if value.as_bytes()[0] == surrogates::PLACEHOLDER_LEAD_BYTE => {
                decoded.push_str(&surrogates::from_utf16(value.encode_utf16()));
            }
            value if rules.truncates_sequences => decoded.extend(value.chars().next()),
            value => decoded.push_str(value),
        }
        length
    })
}

/// Copies `text` with a replacement at each of `starts`. `write` receives the text from that offset, appends the
/// replacement and returns the number of bytes that it consumed.
pub fn replace_at_offsets(
    text: &str,
    starts: impl Iterator<Item = usize>,
    write: impl Fn(&str, &mut String) -> usize,
) -> Cow<'_, str> {
    let mut starts = starts.peekable();
    if starts.peek().is_none() {
        return Cow::Borrowed(text);
    }
    let mut result = String::with_capacity(text.len() + 16);
    let mut consumed_end = 0;
    for start in starts {
        result.push_str(&text[consumed_end..start]);
        consumed_end = start + write(&text[start..], &mut result);
    }
    Cow::Owned(result + &text[consumed_end..])
}

/// Returns the character and the byte length of the `&#…` reference at the start of `text`.
fn parse_numeric_reference(text: &str, rules: DecodingRules) -> Option<(char, usize)> {
    let number = text.strip_prefix("&#")?;
    let (number, radix) = number.strip_prefix(['x', 'X']).map_or((number, 10), |number| (number, 16));
    let rest = number.trim_start_matches(|digit: char| digit.is_digit(radix));
    let digits = &number[..number.len() - rest.len()];
    if digits.is_empty() || rules.requires_lowercase_x && text.starts_with("&#X") {
        return None;
    }
    let character = match u32::from_str_radix(digits, radix) {
        Ok(0) if rules.restricts_code_points => return None,
        Ok(0xD800..0xE000 | 0x3_0000..0xE_0000 | 0xE_0080..0xE_0100 | 0xE_01F0..) | Err(_)
            if rules.restricts_code_points =>
        {
            Some('\0')
        }
        Ok(0xE_0000..) if rules.excludes_plane_14 => Some('\0'),
        Ok(0) | Err(_) => None,
        Ok(code @ 0x80..0xA0) => WINDOWS_1252.chars().nth(code as usize - 0x80),
        Ok(code) => char::from_u32(code),
    };
    let length = text.len() - rest.len() + usize::from(rest.starts_with(';'));
    Some((character.unwrap_or(char::REPLACEMENT_CHARACTER), length))
}

/// The characters that browsers substitute for references to the control codes 0x80 to 0x9F.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

/// Returns the value and the byte length of the longest `&name` reference at the start of `text`.
fn parse_named_reference(text: &[u8], in_attribute: bool) -> Option<(&'static str, usize)> {
    let lookup = |length: usize| Some((str::from_utf8(ENTITIES.get(text.get(..length)?)?).ok()?, length));
    let end = 1 + text[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let terminated = if text.get(end) == Some(&b';') { lookup(end + 1) } else { None };
    terminated.or_else(|| match text.get(end) {
        _ if !in_attribute => (1..=end.min(BARE_ENTITY_MAX_LENGTH)).rev().find_map(lookup),
        // As in the query of `href="?a&copy=1"`.
        Some(b'=' | b'_') => None,
        _ => lookup(end),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_references() {
        let decode = |text| decode_character_references(text, false);
        assert_eq!(decode("&lt;&notin;&notit; &nope; &&amp"), "<∉¬it; &nope; &&");
        assert_eq!(decode("&#65&#x42;&#128;&#159;&#0;&#xD800;&#99999999999;&#x;&#10;"), "AB€Ÿ���&#x;\n");
        assert_eq!(surrogates::to_utf16(&decode("&#x10FFFF;")).collect::<Vec<_>>(), [0xDBFF, 0xDFFF]);
    }

    #[test]
    fn keeps_query_parameters_in_attributes() {
        assert_eq!(decode_character_references("?a&copy=1&copyx&copy &copy;=&#10;", true), "?a&copy=1&copyx© ©=\n");
    }

    #[test]
    fn escapes_quotes_in_attributes_only() {
        assert_eq!([escape_text("<\"&>"), escape_attribute("<\"&>")], ["&lt;\"&amp;>", "&lt;&quot;&amp;>"]);
    }
}
