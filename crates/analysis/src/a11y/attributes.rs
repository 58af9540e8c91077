//! Checks single attributes, on any element. `roles` checks the `role` attribute.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::js_value::{is_whitespace, parse_number, to_lower_case, trim_whitespace};
use sv_base::{Diagnostic, Feature, Span, Warnings, find_closest_match, warnings};
use sv_syntax::ast::{Attribute, AttributeValue};

use super::aria::{Interactivity, ValueType};
use super::aria_generated::{ARIA_ATTRIBUTE_NAMES, get_aria_attribute};
use super::element::{A11yElement, CheckedAttribute};
use super::{format_list, roles, semantics, svelte4};

pub fn check_attributes(element: &A11yElement, interactivity: Interactivity, warnings: &mut Warnings) {
    let tag = element.node.name;
    for attribute in element.node.attributes {
        let Some(kind) = CheckedAttribute::from_attribute(attribute) else { continue };
        let Some(value) = attribute.as_plain_value() else { continue };
        let span = attribute.span;
        match kind {
            CheckedAttribute::Aria => check_aria_attribute(element, interactivity, attribute, value, warnings),
            CheckedAttribute::Role => roles::check_role_attribute(element, interactivity, span, value, warnings),
            CheckedAttribute::AccessKey => warnings.push(warnings::a11y_accesskey(span)),
            CheckedAttribute::Autofocus => {
                let is_allowed = !element.is_svelte4() && (tag == "dialog" || element.can_have_parent(&["dialog"]));
                if !is_allowed {
                    warnings.push(warnings::a11y_autofocus(span));
                }
            }
            CheckedAttribute::Scope => {
                if tag != "th" && !element.is_dynamic() {
                    warnings.push(warnings::a11y_misplaced_scope(span));
                }
            }
            CheckedAttribute::TabIndex => {
                // An attribute without a value is `true`, which converts to 1.
                if value.is_true() || value.as_text().is_some_and(|text| parse_number(text) > 0.0) {
                    warnings.push(warnings::a11y_positive_tabindex(span));
                }
            }
        }
    }
}

fn check_aria_attribute(
    element: &A11yElement,
    interactivity: Interactivity,
    attribute: &Attribute,
    value: AttributeValue,
    warnings: &mut Warnings,
) {
    let tag = element.node.name;
    let span = attribute.span;
    let name = &*to_lower_case(attribute.name);
    if semantics::is_invisible_element(tag) {
        warnings.push(warnings::a11y_aria_attributes(span, tag));
    }
    let Some(definition) = get_aria_attribute(name) else {
        warnings.push(warnings::a11y_unknown_aria_attribute(
            span,
            name,
            find_closest_match(name, ARIA_ATTRIBUTE_NAMES),
        ));
        return;
    };
    // The releases that report these names as unknown still check their values.
    if !element.has_feature(Feature::A11Y_BRAILLE_ATTRIBUTES) && name.starts_with("aria-braille") {
        warnings.push(warnings::a11y_unknown_aria_attribute(span, name, None));
    }
    if name == "aria-hidden" && semantics::is_heading(tag) {
        warnings.push(warnings::a11y_hidden(span, tag));
    }
    let is_valid = if element.is_svelte4() { svelte4::is_valid_aria_value } else { is_valid_aria_value };
    if value.is_static() && !is_valid(&definition.value_type, value) {
        warnings.push(build_type_warning(span, name, &definition.value_type));
    }
    if name == "aria-activedescendant"
        && interactivity != Interactivity::Interactive
        && !element.is_dynamic()
        && element.is_missing_attributes(&["tabindex"])
    {
        warnings.push(warnings::a11y_aria_activedescendant_has_tabindex(span));
    }
}

/// Whether the static `value` is of type `value_type`. An attribute without a value counts as `""`.
fn is_valid_aria_value(value_type: &ValueType, value: AttributeValue) -> bool {
    let text = value.as_text().unwrap_or_default();
    match *value_type {
        ValueType::Boolean => matches!(text, "true" | "false"),
        ValueType::Tristate => matches!(text, "true" | "false" | "mixed"),
        ValueType::Integer => !text.is_empty() && parse_number(text).fract() == 0.0,
        ValueType::Number => !text.is_empty() && !parse_number(text).is_nan(),
        ValueType::Text | ValueType::IdList => !text.is_empty(),
        ValueType::Token(tokens) => tokens.contains(&&*to_lower_case(text)),
        ValueType::TokenList(tokens) => is_token_list(&to_lower_case(text), tokens),
    }
}

/// Whether `text` is one or more of `allowed_tokens`, with whitespace between them and none at either end.
pub fn is_token_list(text: &str, allowed_tokens: &[&str]) -> bool {
    !text.is_empty()
        && trim_whitespace(text) == text
        && text.split(is_whitespace).all(|token| token.is_empty() || allowed_tokens.contains(&token))
}

fn build_type_warning(span: Span, name: &str, expected_type: &ValueType) -> Diagnostic {
    match *expected_type {
        ValueType::Boolean => warnings::a11y_incorrect_aria_attribute_type_boolean(span, name),
        ValueType::Tristate => warnings::a11y_incorrect_aria_attribute_type_tristate(span, name),
        ValueType::Integer => warnings::a11y_incorrect_aria_attribute_type_integer(span, name),
        ValueType::Number => warnings::a11y_incorrect_aria_attribute_type(span, name, "number"),
        ValueType::Text => warnings::a11y_incorrect_aria_attribute_type(span, name, "non-empty string"),
        ValueType::IdList => warnings::a11y_incorrect_aria_attribute_type_idlist(span, name),
        ValueType::Token(tokens) => {
            warnings::a11y_incorrect_aria_attribute_type_token(span, name, &format_list(tokens, "or"))
        }
        ValueType::TokenList(tokens) => {
            warnings::a11y_incorrect_aria_attribute_type_tokenlist(span, name, &format_list(tokens, "and"))
        }
    }
}
