//! Detects the script language before parsing, because markup with expressions may precede the `<script>`.
//!
//! Upstream: `phases/1-parse/index.js`.

use memchr::memmem;
use sv_base::js_value::is_whitespace;

/// Whether the first `<script>` with a `lang` attribute, outside HTML comments, has the value `ts`.
pub(super) fn is_typescript(source: &str) -> bool {
    let bytes = source.as_bytes();
    let mut scan_offset = 0;
    for script_start in memmem::find_iter(bytes, b"<script") {
        while scan_offset < script_start {
            let Some(comment_index) = memmem::find(&bytes[scan_offset..script_start], b"<!--") else { break };
            let comment_start = scan_offset + comment_index + "<!--".len();
            scan_offset =
                memmem::find(&bytes[comment_start..], b"-->").map_or(script_start, |length| comment_start + length);
        }
        if scan_offset > script_start {
            continue;
        }
        scan_offset = script_start;
        let attributes = &source[script_start + "<script".len()..];
        if let Some(language) = attributes.strip_prefix(is_whitespace).and_then(find_lang_value) {
            return language == "ts";
        }
    }
    false
}

fn find_lang_value(attributes: &str) -> Option<&str> {
    let before_bracket = &attributes[..attributes.find('>')?];
    for (index, _) in before_bracket.rmatch_indices("lang=") {
        if let Some(language) = match_lang_attribute(&attributes[index..]) {
            return Some(language);
        }
    }
    // A quoted value before `lang`, such as that of `generics`, may contain `>`. Skip one attribute at a time.
    let mut rest = attributes.trim_start_matches(is_whitespace);
    loop {
        if let Some(language) = match_lang_attribute(rest) {
            return Some(language);
        }
        let value = rest[rest.find(['=', '>', '\'', '"', '/'])?..].strip_prefix('=')?;
        let length = match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].find(quote)? + 2,
            _ => value.find(|character| character == '>' || is_whitespace(character))?,
        };
        rest = value[length..].strip_prefix(is_whitespace)?.trim_start_matches(is_whitespace);
    }
}

fn match_lang_attribute(text: &str) -> Option<&str> {
    let value = text.strip_prefix("lang=")?;
    let quote = if value.starts_with(['"', '\'']) { &value[..1] } else { "" };
    let value = &value[quote.len()..];
    let (language, rest) = value.split_at(value.find(['"', '\'', ' ', '>'])?);
    (!language.is_empty() && rest.starts_with(quote)).then_some(language)
}

#[cfg(test)]
mod tests {
    use super::is_typescript;

    #[test]
    fn uses_first_script_with_lang_attribute() {
        assert!(is_typescript("<script module></script><script lang=ts>"));
        assert!(is_typescript("<!-- <script lang='js'> --><script generics=\"T extends A<B>\" lang='ts'>"));
        assert!(!is_typescript("<!-- <script lang='ts'> --><script>"));
        assert!(!is_typescript("<script lang=\"js\"></script><script lang=\"ts\">"));
    }
}
