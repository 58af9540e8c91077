//! Parses `svelte-ignore` comments.
//!
//! Upstream: `utils/extract_svelte_ignore.js`.

use crate::js_value::{is_identifier_byte, is_whitespace};
use crate::{Feature, Features, Span, Warnings, find_closest_match, warnings};

/// The codes of runtime warnings that generated code can suppress.
const RUNTIME_CODES: &[&str] = &[
    "await_reactivity_loss",
    "await_waterfall",
    "binding_property_non_reactive",
    "hydration_attribute_changed",
    "hydration_html_changed",
    "ownership_invalid_binding",
    "ownership_invalid_mutation",
    "state_snapshot_uncloneable",
];

/// Returns the codes that a comment suppresses. `text` is its content without delimiters, and starts at `offset`.
///
/// In runes mode, the list ends at the first word that no comma follows, and an unknown code is reported. In legacy
/// mode, every word is a code, and the codes of Svelte 4 are translated.
pub fn extract_svelte_ignore(
    offset: u32,
    text: &str,
    runes: bool,
    features: Features,
    warnings: &mut Warnings,
) -> Vec<&'static str> {
    let mut codes = Vec::new();
    let mut rest = get_code_list(text);
    while let Some(start) = rest.bytes().position(is_code_byte) {
        let length = rest[start..].bytes().take_while(|&byte| is_code_byte(byte)).count();
        let span = Span::with_length(offset + (text.len() - rest.len() + start) as u32, length);
        let word = &rest[start..start + length];
        rest = &rest[start + length..];
        match find_known_code(word, features) {
            Some(code) => codes.push(code),
            None if runes => warnings.push(match translate_legacy_code(word, features) {
                Some(code) => warnings::legacy_code(span, word, code),
                None => warnings::unknown_code(
                    span,
                    word,
                    find_closest_match(word, &list_codes(features).collect::<Vec<_>>()),
                ),
            }),
            None => codes.extend(translate_legacy_code(word, features)),
        }
        if runes && !rest.starts_with(',') {
            break;
        }
    }
    codes
}

/// Returns every word of the comment's code list. A code of Svelte 4 is followed by its translation.
pub fn extract_unvalidated_codes(text: &str, features: Features) -> impl Iterator<Item = &str> {
    let words = get_code_list(text).split(|character| !u8::try_from(character).is_ok_and(is_code_byte));
    words
        .filter(|word| !word.is_empty())
        .flat_map(move |word| std::iter::once(word).chain(translate_legacy_code(word, features)))
}

/// Returns the codes that a comment suppresses in Svelte 4, where `svelte-ignore` may start any of its lines.
pub fn extract_svelte4_codes(text: &str) -> impl Iterator<Item = &str> {
    let line_starts = std::iter::once(0).chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|offset| offset + 1));
    let candidates = line_starts.filter(|&start| text[start..].trim_start_matches([' ', '\t']).starts_with('s'));
    let codes = candidates.map(|start| get_code_list(&text[start..])).find(|list| !list.is_empty()).unwrap_or_default();
    codes.split(is_whitespace).filter(|code| !code.is_empty())
}

pub fn is_ignore_comment(text: &str) -> bool {
    !get_code_list(text).is_empty()
}

/// Returns the text after `svelte-ignore`, or an empty string for any other comment.
fn get_code_list(text: &str) -> &str {
    let list = text.trim_start_matches(is_whitespace).strip_prefix("svelte-ignore");
    list.filter(|list| list.starts_with(is_whitespace)).unwrap_or_default()
}

fn is_code_byte(byte: u8) -> bool {
    is_identifier_byte(byte) || byte == b'-'
}

/// Returns the warning codes of the compiler and the runtime that the release with `features` defines.
fn list_codes(features: Features) -> impl Iterator<Item = &'static str> {
    let compiler_codes = warnings::CODES.iter().filter(move |&&(_, releases)| features.contains(releases));
    compiler_codes.map(|&(code, _)| code).chain(RUNTIME_CODES.iter().copied())
}

fn find_known_code(word: &str, features: Features) -> Option<&'static str> {
    list_codes(features).find(|&code| code == word)
}

/// Returns the current code for the Svelte 4 code `word`.
fn translate_legacy_code(word: &str, features: Features) -> Option<&'static str> {
    Some(match word {
        "a11y-structure" => "a11y_figcaption_parent",
        "avoid-is" => "attribute_avoid_is",
        "empty-block" => "block_empty",
        "illegal-attribute-character" => "attribute_illegal_colon",
        "invalid-html-attribute" => "attribute_invalid_property_name",
        "invalid-rest-eachblock-binding" => "bind_invalid_each_rest",
        "module-script-reactive-declaration" if features.contains(Feature::MODULE_SCRIPT_LEGACY_IGNORE_CODE) => {
            "reactive_declaration_module_script_dependency"
        }
        "non-top-level-reactive-declaration" => "reactive_declaration_invalid_placement",
        "unused-export-let" => "export_let_unused",
        _ if word.contains('-') => return find_known_code(&word.replace('-', "_"), features),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMENT: &str = " svelte-ignore await_waterfall, a11y-autofocus, é nope empty-block";

    #[test]
    fn requires_commas_and_current_codes_in_runes_mode() {
        let mut warnings = Warnings::default();
        assert_eq!(extract_svelte_ignore(0, COMMENT, true, Features::default(), &mut warnings), ["await_waterfall"]);
        let reported: Vec<_> = warnings
            .take_reported()
            .iter()
            .map(|warning| (warning.code, warning.span.unwrap().get_text(COMMENT)))
            .collect();
        assert_eq!(reported, [("legacy_code", "a11y-autofocus"), ("unknown_code", "nope")]);
    }

    #[test]
    fn accepts_every_word_in_legacy_mode() {
        let mut warnings = Warnings::default();
        assert_eq!(
            extract_svelte_ignore(0, COMMENT, false, Features::default(), &mut warnings),
            ["await_waterfall", "a11y_autofocus", "block_empty"]
        );
        assert!(
            extract_svelte_ignore(0, "svelte-ignored block_empty", false, Features::default(), &mut warnings)
                .is_empty()
        );
        assert_eq!(warnings.len(), 0);
    }
}
