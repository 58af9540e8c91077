//! Scans the numeric tokens of selectors: `An+B` in `:nth-child()`, and keyframe percentages.
//!
//! Each function returns the text after the token, or `None` if `text` does not start with it.
//!
//! Upstream: `phases/1-parse/read/style.js`.

use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Features};

use super::compat;

pub(super) fn strip_percentage(text: &str) -> Option<&str> {
    let mut rest = strip_digits(text)?;
    if let Some(fraction) = rest.strip_prefix('.') {
        rest = strip_digits(fraction)?;
    }
    rest.strip_prefix('%')
}

/// Strips an `An+B` that ends an argument, or an `An+B of` that a selector follows.
pub(super) fn strip_nth(text: &str, features: Features) -> Option<&str> {
    let rest = text.strip_prefix("even").or_else(|| text.strip_prefix("odd")).or_else(|| strip_formula(text))?;
    let formula = &text[..text.len() - rest.len()];
    if !features.contains(Feature::CSS_NTH_NEGATIVE_FORMULAS) && !compat::is_restricted_formula(formula) {
        return None;
    }
    let next_token = strip_whitespace(rest);
    if next_token.starts_with([',', ')']) {
        return Some(rest);
    }
    if next_token.len() == rest.len() {
        return None;
    }
    let selector = next_token.strip_prefix("of")?;
    let is_keyword_end = selector.starts_with(is_whitespace)
        || features.contains(Feature::CSS_NTH_OF_WITHOUT_WHITESPACE)
            && selector.starts_with(['.', '#', '[', '*', ':', '&']);
    is_keyword_end.then(|| strip_whitespace(selector))
}

fn strip_formula(text: &str) -> Option<&str> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let after_step = strip_digits(unsigned);
    let Some(after_n) = after_step.unwrap_or(unsigned).strip_prefix(['n', 'N']) else { return after_step };
    let after_offset = strip_whitespace(after_n).strip_prefix(['+', '-']).map(strip_whitespace).and_then(strip_digits);
    after_offset.or(Some(after_n))
}

fn strip_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

fn strip_whitespace(text: &str) -> &str {
    text.trim_start_matches(is_whitespace)
}
