//! JavaScript's semantics of white space, identifiers and numbers, where they differ from Rust's.
//!
//! Upstream: `../utils.js`, `phases/patterns.js`.
//!
//! Upstream (Svelte 4): `utils/patterns.js`.

use std::borrow::Cow;

use crate::simd::{Lanes, count_matching_prefix, match_any_byte, match_byte_range};

/// Whether `\s` matches `character`.
pub fn is_whitespace(character: char) -> bool {
    match character {
        '\u{85}' => false,
        '\u{FEFF}' => true,
        _ => character.is_whitespace(),
    }
}

pub fn trim_whitespace(text: &str) -> &str {
    text.trim_matches(is_whitespace)
}

pub fn is_blank(text: &str) -> bool {
    text.chars().all(is_whitespace)
}

pub fn to_lower_case(text: &str) -> Cow<'_, str> {
    let is_lower_case = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lower_case { Cow::Borrowed(text) } else { Cow::Owned(text.to_lowercase()) }
}

/// Whether `byte` is an ASCII character that an identifier may hold.
#[inline]
pub const fn is_identifier_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

/// Returns the length of the prefix of `text` that satisfies `is_identifier_byte`.
#[inline]
pub fn count_identifier_bytes(text: &[u8]) -> usize {
    let is_letter = |lanes| match_byte_range(lanes | Lanes::splat(0x20), b'a', b'z');
    count_matching_prefix(text, |lanes| {
        is_letter(lanes) | match_byte_range(lanes, b'0', b'9') | match_any_byte(lanes, *b"_$")
    })
}

pub fn is_ascii_identifier(name: &str) -> bool {
    name.as_bytes().first().is_some_and(|first| !first.is_ascii_digit()) && name.bytes().all(is_identifier_byte)
}

/// Whether a module may not declare a variable of this name.
#[inline]
pub fn is_reserved(word: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 48] = [
        "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete",
        "do", "else", "enum", "eval", "export", "extends", "false", "finally", "for", "function", "if", "implements",
        "import", "in", "instanceof", "interface", "let", "new", "null", "package", "private", "protected", "public",
        "return", "static", "super", "switch", "this", "throw", "true", "try", "typeof", "var", "void", "while", "with",
        "yield",
    ];
    /// Returns a bucket and a length bit for a filter. Every identifier is tested, and the filter rejects nearly all
    /// without a string comparison.
    const fn hash_word(word: &[u8]) -> (usize, u16) {
        let &[first, second, ..] = word else { return (0, 0) };
        ((first as usize * 37 + second as usize * 11 + word[word.len() - 1] as usize) % 256, 1 << (word.len() % 16))
    }
    static LENGTHS: [u16; 256] = {
        let mut lengths = [0; 256];
        let mut index = 0;
        while index < WORDS.len() {
            let (bucket, length_bit) = hash_word(WORDS[index].as_bytes());
            lengths[bucket] |= length_bit;
            index += 1;
        }
        lengths
    };
    let (bucket, length_bit) = hash_word(word.as_bytes());
    LENGTHS[bucket] & length_bit != 0 && WORDS.contains(&word)
}

/// `String(number)`.
pub fn format_number(number: f64) -> String {
    ryu_js::Buffer::new().format(number).to_owned()
}

/// `Number(text)`.
pub fn parse_number(text: &str) -> f64 {
    let text = trim_whitespace(text);
    let radix = match text.as_bytes() {
        [] => return 0.0,
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        _ => return parse_decimal(text).unwrap_or(f64::NAN),
    };
    parse_integer(&text[2..], radix).unwrap_or(f64::NAN)
}

/// `parseFloat(text)`.
pub fn parse_float(text: &str) -> f64 {
    let text = trim_whitespace(text);
    let max_length = text.bytes().take_while(|byte| b"+-.0123456789eEInfinty".contains(byte)).count();
    (1..=max_length).rev().find_map(|length| parse_decimal(&text[..length])).unwrap_or(f64::NAN)
}

/// `parseInt(text, radix)`.
pub fn parse_int(text: &str, radix: i32) -> f64 {
    let text = trim_whitespace(text);
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, radix) = match (unsigned.as_bytes(), radix) {
        ([b'0', b'x' | b'X', ..], 0 | 16) => (&unsigned[2..], 16),
        (_, 0) => (unsigned, 10),
        (_, 2..=36) => (unsigned, radix as u32),
        _ => return f64::NAN,
    };
    let digits = &digits[..digits.find(|digit: char| !digit.is_digit(radix)).unwrap_or(digits.len())];
    sign * if radix == 10 { parse_decimal(digits) } else { parse_integer(digits, radix) }.unwrap_or(f64::NAN)
}

fn parse_decimal(text: &str) -> Option<f64> {
    // Rust also reads "inf" and "nan", in any case.
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_numeral =
        unsigned == "Infinity" || unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    if is_numeral { text.parse().ok() } else { None }
}

fn parse_integer(digits: &str, radix: u32) -> Option<f64> {
    if digits.is_empty() {
        return None;
    }
    let append = |value: f64, digit: char| Some(value * f64::from(radix) + f64::from(digit.to_digit(radix)?));
    digits.chars().try_fold(0.0, append)
}

/// `ToInt32`, the conversion that bitwise operators apply.
pub fn to_int32(number: f64) -> i32 {
    number.trunc().rem_euclid(4_294_967_296.0) as u32 as i32
}

/// Returns the value of `key` if it is an array index. Objects enumerate such keys first, in ascending order.
pub fn parse_array_index(key: &str) -> Option<u32> {
    let is_canonical = matches!(key.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
    if !is_canonical {
        return None;
    }
    key.parse().ok().filter(|index| *index != u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_numbers_as_javascript_does() {
        assert_eq!([" ", "0x1F", "1e3", "-Infinity"].map(parse_number), [0.0, 31.0, 1000.0, f64::NEG_INFINITY]);
        assert!(["inf", "1px", "0x", "--1"].map(parse_number).iter().all(|number| number.is_nan()));
        assert_eq!([parse_float("1.5e2px"), parse_int("-0x1g", 0), parse_int("12.9", 10)], [150.0, -1.0, 12.0]);
        assert_eq!([4_294_967_297.0, -1.5, f64::NAN, 2_147_483_648.0].map(to_int32), [1, -1, 0, i32::MIN]);
    }

    #[test]
    fn matches_reserved_words_exactly() {
        assert!(["do", "arguments", "yield", "instanceof"].into_iter().all(is_reserved));
        assert!(!["", "d", "yiold", "Class", "instanceofinstanceof_the_f"].into_iter().any(is_reserved));
    }

    #[test]
    fn formats_numbers_as_javascript_does() {
        assert_eq!([1e21, 0.000_000_1, -0.0, 1.0].map(format_number), ["1e+21", "1e-7", "0", "1"]);
    }
}
