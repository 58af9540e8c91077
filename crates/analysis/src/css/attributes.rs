//! Tests whether the attributes of an element can satisfy an attribute, class or id selector.
//!
//! Upstream: `phases/2-analyze/css/utils.js`.

use std::borrow::Cow;

use sv_base::js_value::{is_whitespace, to_lower_case, trim_whitespace};
use sv_base::{Feature, Features};
use sv_syntax::ast::{Attribute, AttributeKind, AttributeValue, Element, ElementKind};
use sv_syntax::css::{AttributeMatcher, AttributeSelector, decode_code_point};

use super::values::{ValueContext, get_possible_values};

/// `[name]` or `[name=value]`, decoded once to be tested against many elements.
pub(super) struct AttributeCondition<'s> {
    name: Cow<'s, str>,
    lowercase_name: String,
    comparison: Option<Comparison<'s>>,
    features: Features,
}

struct Comparison<'s> {
    matcher: AttributeMatcher,
    /// In lowercase if `ignores_case` is set.
    expected: Cow<'s, str>,
    ignores_case: bool,
    /// Whether `expected` has whitespace, which rendering can add, collapse or split across chunks.
    has_whitespace: bool,
}

impl<'s> AttributeCondition<'s> {
    pub fn from_selector(name: &'s str, selector: &AttributeSelector<'s>, features: Features) -> Self {
        let decode = |text: &'s str| {
            if features.contains(Feature::CSS_DECODES_ATTRIBUTE_SELECTORS) { unescape_css(text) } else { text.into() }
        };
        let name = decode(name);
        let lowercase_name = name.to_lowercase();
        let has_flag = |letters: [char; 2]| selector.flags.is_some_and(|flags| flags.contains(letters));
        let ignores_case = has_flag(['i', 'I']) || !has_flag(['s', 'S']) && is_case_insensitive(&lowercase_name);
        let comparison = selector.comparison.map(|(matcher, value)| {
            let comparison = Comparison::new(matcher, decode(value), features);
            if ignores_case { comparison.into_case_insensitive() } else { comparison }
        });
        AttributeCondition { name, lowercase_name, comparison, features }
    }

    /// `name` is in lowercase, and the comparison is case-sensitive.
    pub fn new(name: &'s str, matcher: AttributeMatcher, expected: Cow<'s, str>, features: Features) -> Self {
        let comparison = Some(Comparison::new(matcher, expected, features));
        AttributeCondition { name: name.into(), lowercase_name: name.to_owned(), comparison, features }
    }

    /// `attributes` are those of `element`, including the implied ones.
    pub fn can_match(&self, element: &Element, attributes: &[Attribute]) -> bool {
        if is_toggled_by_browser(element.name, &self.name) {
            return true;
        }
        if self.features.contains(Feature::CSS_MATCHES_EMPTY_ATTRIBUTE_VALUES)
            && self.comparison.as_ref().is_some_and(Comparison::is_unsatisfiable)
        {
            return false;
        }
        for attribute in attributes {
            let is_match = match attribute.kind {
                AttributeKind::Spread(_) => true,
                AttributeKind::Bind(_) => attribute.name == self.name,
                AttributeKind::Style(..) => self.lowercase_name == "style",
                AttributeKind::Class(_) if self.lowercase_name == "class" => {
                    self.comparison.as_ref().is_none_or(|comparison| {
                        comparison.matcher != AttributeMatcher::Includes || comparison.matches_text(attribute.name)
                    })
                }
                AttributeKind::Plain(value) if to_lower_case(attribute.name) == self.lowercase_name => {
                    let Some(comparison) = &self.comparison else { return true };
                    let is_match = self.can_value_match(comparison, value, element);
                    if is_final_value(&self.lowercase_name, value, self.features) {
                        return is_match;
                    }
                    is_match
                }
                _ => false,
            };
            if is_match {
                return true;
            }
        }
        false
    }

    fn can_value_match(&self, comparison: &Comparison, value: AttributeValue, element: &Element) -> bool {
        let is_class = self.lowercase_name == "class";
        // A style that is assigned to `cssText` is serialized again, with other whitespace.
        if comparison.has_whitespace
            && self.lowercase_name == "style"
            && (!value.is_static() || element.kind == ElementKind::SvelteElement || element.is_custom_element())
        {
            return true;
        }
        if value.is_true() {
            return self.features.contains(Feature::CSS_MATCHES_EMPTY_ATTRIBUTE_VALUES)
                && self.can_text_match(comparison, "");
        }
        if let Some(text) = value.as_text() {
            return self.can_text_match(comparison, text);
        }
        let chunks = value.get_chunks();
        let context = if is_class { ValueContext::Class } else { ValueContext::Text };
        let Some(values) = get_possible_values(chunks, context, self.features) else { return true };
        if comparison.has_whitespace && (is_class || chunks.len() > 1) {
            // The order of `values` in the attribute is unknown, so each word only has to occur in one of them.
            let has_word = |word: &str| values.iter().any(|value| comparison.fold_case(value).contains(word));
            return comparison.expected.split(is_whitespace).all(|word| word.is_empty() || has_word(word));
        }
        values.iter().any(|value| comparison.matches_text(value))
    }

    fn can_text_match(&self, comparison: &Comparison, text: &str) -> bool {
        if comparison.matches_text(text) {
            return true;
        }
        if !comparison.has_whitespace || !matches!(self.lowercase_name.as_str(), "class" | "style") {
            return false;
        }
        // The server collapses the whitespace of these two attributes.
        let collapsed = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let collapsed = trim_whitespace(&collapsed);
        // A space and the scope class follow the static classes.
        if self.lowercase_name == "class"
            && matches!(comparison.matcher, AttributeMatcher::Prefix | AttributeMatcher::Substring)
        {
            return [collapsed, text].iter().any(|classes| comparison.matches_text(&format!("{classes} ")));
        }
        comparison.matches_text(collapsed)
    }
}

impl<'s> Comparison<'s> {
    fn new(matcher: AttributeMatcher, expected: Cow<'s, str>, features: Features) -> Self {
        let has_whitespace =
            features.contains(Feature::CSS_MATCHES_WHITESPACE_IN_ATTRIBUTES) && expected.contains(is_whitespace);
        Comparison { matcher, expected, ignores_case: false, has_whitespace }
    }

    fn into_case_insensitive(self) -> Self {
        Comparison { expected: self.expected.to_ascii_lowercase().into(), ignores_case: true, ..self }
    }

    /// Whether this tests for an empty word, prefix, suffix or substring, which CSS defines as never matching.
    fn is_unsatisfiable(&self) -> bool {
        self.expected.is_empty() && !matches!(self.matcher, AttributeMatcher::Equals | AttributeMatcher::DashMatch)
    }

    fn fold_case<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if self.ignores_case && text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            return text.to_ascii_lowercase().into();
        }
        text.into()
    }

    fn matches_text(&self, text: &str) -> bool {
        let text = self.fold_case(text);
        if self.has_whitespace && self.matcher == AttributeMatcher::Includes {
            // A class name can contain non-ASCII whitespace.
            return text.split_ascii_whitespace().any(|word| word == self.expected);
        }
        compare_attribute_value(&text, self.matcher, &self.expected)
    }
}

/// Whether the browser sets the attribute `attribute_name` on an element `element_name`, whatever the template does.
pub fn is_toggled_by_browser(element_name: &str, attribute_name: &str) -> bool {
    attribute_name.eq_ignore_ascii_case("open")
        && (element_name.eq_ignore_ascii_case("details") || element_name.eq_ignore_ascii_case("dialog"))
}

/// Evaluates the attribute selector operator `matcher` on `value`, case-sensitively.
pub fn compare_attribute_value(value: &str, matcher: AttributeMatcher, expected: &str) -> bool {
    match matcher {
        AttributeMatcher::Equals => value == expected,
        AttributeMatcher::Includes => {
            value.contains(expected) && value.split(is_whitespace).any(|word| word == expected)
        }
        AttributeMatcher::DashMatch => {
            value.strip_prefix(expected).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
        }
        AttributeMatcher::Prefix => value.starts_with(expected),
        AttributeMatcher::Suffix => value.ends_with(expected),
        AttributeMatcher::Substring => value.contains(expected),
    }
}

/// Calls `visit` with each class name that `attributes` can set. Returns whether they can also set unknown names.
pub(super) fn visit_class_names<'a>(
    attributes: &[Attribute<'a>],
    features: Features,
    mut visit: impl FnMut(Cow<'a, str>),
) -> bool {
    for attribute in attributes {
        match attribute.kind {
            AttributeKind::Spread(_) => return true,
            AttributeKind::Class(_) => visit(attribute.name.into()),
            AttributeKind::Plain(value) if attribute.name.eq_ignore_ascii_case("class") => {
                if let Some(text) = value.as_text() {
                    visit_words(text.into(), &mut visit);
                } else {
                    let values = get_possible_values(value.get_chunks(), ValueContext::Class, features);
                    let Some(values) = values else { return true };
                    for text in values {
                        visit_words(text, &mut visit);
                    }
                }
                if is_final_value("class", value, features) {
                    break;
                }
            }
            _ => {}
        }
    }
    false
}

fn visit_words<'a>(text: Cow<'a, str>, visit: &mut impl FnMut(Cow<'a, str>)) {
    match text {
        Cow::Borrowed(text) => text.split(is_whitespace).for_each(|word| visit(word.into())),
        Cow::Owned(text) => text.split(is_whitespace).for_each(|word| visit(word.to_owned().into())),
    }
}

/// Whether matching ignores the spreads and directives after the attribute `name` with `value`.
fn is_final_value(name: &str, value: AttributeValue, features: Features) -> bool {
    !features.contains(Feature::CSS_SPREAD_OVERRIDES_STATIC_ATTRIBUTE)
        && (value.is_true() || value.is_static() && !matches!(name, "class" | "style"))
}

/// Decodes the CSS escapes in `text`, such as `\:` and `\3a `. An escaped line break is removed.
pub(super) fn unescape_css(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut decoded = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((literal, escape)) = rest.split_once('\\') {
        decoded.push_str(literal);
        let digit_count = escape.bytes().take(6).take_while(u8::is_ascii_hexdigit).count();
        let (digits, after_digits) = escape.split_at(digit_count);
        let after_line_break =
            after_digits.strip_prefix("\r\n").or_else(|| after_digits.strip_prefix(['\n', '\r', '\x0C']));
        rest = if let Ok(code_point) = u32::from_str_radix(digits, 16) {
            decoded.push(decode_code_point(code_point));
            after_line_break.or_else(|| after_digits.strip_prefix([' ', '\t'])).unwrap_or(after_digits)
        } else if let Some(after_line_break) = after_line_break {
            after_line_break
        } else {
            let mut characters = escape.chars();
            decoded.push(characters.next().unwrap_or('\\'));
            characters.as_str()
        };
    }
    (decoded + rest).into()
}

/// Whether the values of the attribute `name` are keywords, which selectors compare case-insensitively.
#[rustfmt::skip]
fn is_case_insensitive(name: &str) -> bool {
    matches!(
        name,
        "accept-charset" | "autocapitalize" | "autocomplete" | "behavior" | "charset" | "crossorigin" | "decoding"
            | "dir" | "direction" | "draggable" | "enctype" | "enterkeyhint" | "fetchpriority" | "formenctype"
            | "formmethod" | "formtarget" | "hidden" | "http-equiv" | "inputmode" | "kind" | "loading" | "method"
            | "preload" | "referrerpolicy" | "rel" | "rev" | "role" | "rules" | "scope" | "shape" | "spellcheck"
            | "target" | "translate" | "type" | "valign" | "wrap"
    )
}
