//! The tokenizer of CSS Syntax Level 3.

use std::borrow::Cow;

use memchr::memmem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Whitespace,
    Comment,
    Ident,
    Function,
    AtKeyword,
    Hash,
    String,
    Url,
    /// A `<bad-string-token>` or a `<bad-url-token>`.
    Bad,
    Number,
    Percentage,
    Dimension,
    Cdo,
    Cdc,
    /// Any other character.
    Delimiter(u8),
    Eof,
}

impl Token {
    /// Whether this is a `<delim-token>` of the specification, which excludes brackets, `,`, `:` and `;`.
    pub fn is_delim_token(self) -> bool {
        matches!(self, Token::Delimiter(delimiter) if !b"()[]{},:;".contains(&delimiter))
    }

    pub fn get_closing_bracket(self) -> Option<Token> {
        match self {
            Token::Function | Token::Delimiter(b'(') => Some(Token::Delimiter(b')')),
            Token::Delimiter(b'[') => Some(Token::Delimiter(b']')),
            Token::Delimiter(b'{') => Some(Token::Delimiter(b'}')),
            _ => None,
        }
    }
}

/// Returns each token of `source[start..]` with its offset in `source`. The last token is `Eof`.
pub fn tokenize(source: &str, start: usize) -> Vec<(Token, u32)> {
    let mut tokens = Vec::with_capacity((source.len() - start) / 3 + 1);
    let mut offset = start;
    while offset < source.len() {
        let (token, length) = scan_token(&source.as_bytes()[offset..]);
        tokens.push((token, offset as u32));
        offset += length;
    }
    tokens.push((Token::Eof, source.len() as u32));
    tokens
}

/// Returns the first token of `text` and its length.
fn scan_token(text: &[u8]) -> (Token, usize) {
    match text {
        [first, ..] if first.is_ascii_whitespace() => (Token::Whitespace, get_whitespace_length(text)),
        [b'"' | b'\'', ..] => scan_string(text),
        [b'/', b'*', rest @ ..] => (Token::Comment, memmem::find(rest, b"*/").map_or(text.len(), |end| end + 4)),
        [b'<', b'!', b'-', b'-', ..] => (Token::Cdo, 4),
        [b'-', b'-', b'>', ..] => (Token::Cdc, 3),
        [b'#', rest @ ..] if get_name_length(rest) > 0 => (Token::Hash, 1 + get_name_length(rest)),
        [b'@', rest @ ..] if is_identifier_start(rest) => (Token::AtKeyword, 1 + get_name_length(rest)),
        _ if is_identifier_start(text) => scan_ident_like(text),
        _ => match text.split_at(get_number_length(text)) {
            ([], _) => (Token::Delimiter(text[0]), 1),
            (number, unit) if is_identifier_start(unit) => (Token::Dimension, number.len() + get_name_length(unit)),
            (number, [b'%', ..]) => (Token::Percentage, number.len() + 1),
            (number, _) => (Token::Number, number.len()),
        },
    }
}

fn get_whitespace_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_whitespace()).count()
}

fn get_newline_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n' | 0x0C, ..] => 1,
        _ => 0,
    }
}

/// Returns the length of the escape at the start of `text`, or 0. Counts only the first byte of an escaped non-ASCII
/// character.
fn get_escape_length(text: &[u8]) -> usize {
    let [b'\\', rest @ ..] = text else { return 0 };
    match rest.iter().take(6).take_while(|byte| byte.is_ascii_hexdigit()).count() {
        0 if rest.is_empty() || get_newline_length(rest) > 0 => 0,
        0 => 2,
        digit_count => {
            1 + digit_count
                + get_newline_length(&rest[digit_count..]).max(get_whitespace_length(&rest[digit_count..]).min(1))
        }
    }
}

fn is_identifier_start(text: &[u8]) -> bool {
    let rest = text.strip_prefix(b"-").unwrap_or(text);
    matches!(rest, [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'-' | 0x80.., ..]) || get_escape_length(rest) > 0
}

fn get_name_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        length += match text.get(length) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'-' | 0x80..) => 1,
            Some(b'\\') if get_escape_length(&text[length..]) > 0 => get_escape_length(&text[length..]),
            _ => return length,
        };
    }
}

pub fn get_number_length(text: &[u8]) -> usize {
    let count_digits = |offset: usize| text.iter().skip(offset).take_while(|byte| byte.is_ascii_digit()).count();
    let skip_sign = |offset: usize| offset + usize::from(matches!(text.get(offset), Some(b'+' | b'-')));
    let mut end = skip_sign(0) + count_digits(skip_sign(0));
    if text.get(end) == Some(&b'.') && count_digits(end + 1) > 0 {
        end += 1 + count_digits(end + 1);
    }
    match text.get(end) {
        _ if end == skip_sign(0) => 0,
        Some(b'e' | b'E') if count_digits(skip_sign(end + 1)) > 0 => {
            skip_sign(end + 1) + count_digits(skip_sign(end + 1))
        }
        _ => end,
    }
}

fn scan_ident_like(text: &[u8]) -> (Token, usize) {
    let (name, rest) = text.split_at(get_name_length(text));
    let [b'(', content @ ..] = rest else { return (Token::Ident, name.len()) };
    if !name.eq_ignore_ascii_case(b"url") || matches!(content[get_whitespace_length(content)..], [b'"' | b'\'', ..]) {
        return (Token::Function, name.len() + 1);
    }
    let mut token = Token::Url;
    let mut offset = "url(".len() + get_whitespace_length(content);
    loop {
        let rest = &text[offset..];
        offset += match rest {
            [] => return (token, offset),
            [b')', ..] => return (token, offset + 1),
            _ if get_escape_length(rest) > 0 => get_escape_length(rest),
            _ if matches!(rest[get_whitespace_length(rest)..], [] | [b')', ..]) => get_whitespace_length(rest),
            [b'"' | b'\'' | b'(' | b'\\' | ..=b' ' | 0x7F, ..] => {
                token = Token::Bad;
                get_whitespace_length(rest).max(1)
            }
            _ => 1,
        };
    }
}

fn scan_string(text: &[u8]) -> (Token, usize) {
    let mut offset = 1;
    loop {
        offset += match &text[offset..] {
            [] => return (Token::String, offset),
            [quote, ..] if *quote == text[0] => return (Token::String, offset + 1),
            rest if get_newline_length(rest) > 0 => return (Token::Bad, offset + get_newline_length(rest)),
            rest @ [b'\\', escaped @ ..] => get_escape_length(rest).max(1 + get_newline_length(escaped)),
            _ => 1,
        };
    }
}

/// Decodes the escapes in `text`, the content of a string or a URL.
pub fn decode_escapes(mut text: &str) -> Cow<'_, str> {
    let mut decoded = String::new();
    while let Some((before, escaped)) = text.split_once('\\') {
        decoded.push_str(before);
        let length = get_escape_length(&text.as_bytes()[before.len()..]);
        let digit_count = escaped.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        let consumed_length = match u32::from_str_radix(&escaped[..digit_count], 16) {
            Ok(code) => {
                decoded.push(
                    char::from_u32(code).filter(|&character| character != '\0').unwrap_or(char::REPLACEMENT_CHARACTER),
                );
                length - 1
            }
            Err(_) if length == 0 => get_newline_length(escaped.as_bytes()),
            Err(_) => {
                let length = escaped.ceil_char_boundary(1);
                decoded.push_str(&escaped[..length]);
                length
            }
        };
        text = &escaped[consumed_length..];
    }
    if decoded.is_empty() { text.into() } else { (decoded + text).into() }
}
