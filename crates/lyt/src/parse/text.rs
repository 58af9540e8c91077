//! Normalizes whitespace and decodes character references.

use std::borrow::Cow;

use sv_base::html::decode_character_references;

/// Replaces `\r\n` and `\r` with `\n`, as an HTML parser does.
pub fn normalize_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

/// Decodes the character references in `code`, or returns `None` if it has none. A reference must end with `;`,
/// because `a&&copy` is JavaScript.
pub fn decode_code_references(code: &str) -> Option<String> {
    let mut decoded = String::new();
    let mut copied_end = 0;
    for start in memchr::memchr_iter(b'&', code.as_bytes()).filter(|&start| !code[..start].ends_with('&')) {
        let name = code[start + 1..].bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'#');
        let end = start + name.count() + "&;".len();
        if let Some(reference) = code.get(start..end)
            && reference.ends_with(';')
            && let value = decode_character_references(reference, true)
            && value != reference
        {
            decoded.extend([&code[copied_end..start], &value]);
            copied_end = end;
        }
    }
    if copied_end == 0 { None } else { Some(decoded + &code[copied_end..]) }
}
