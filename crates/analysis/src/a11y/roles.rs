//! Resolves and checks the `role` attribute, and checks `aria-*` attributes against the role.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::js_value::{is_whitespace, to_lower_case};
use sv_base::{Feature, Span, Warnings, find_closest_match, warnings};
use sv_syntax::ast::{Attribute, AttributeValue};

use super::aria::{Interactivity, Role};
use super::aria_generated::{ROLE_NAMES, get_aria_attribute, get_role};
use super::element::{A11yElement, CheckedAttribute};
use super::events::Events;
use super::{format_list, semantics};

/// Returns the role that a static `role` attribute selects: its first known, non-abstract token. If there is none, the
/// whole value is looked up, so the result can be abstract.
pub fn get_effective_role(element: &A11yElement) -> Option<&'static Role> {
    let text = element.role_value?.as_text()?;
    if !element.has_feature(Feature::A11Y_ROLE_FALLBACK_TOKENS) {
        return resolve_role_token(element, text);
    }
    let mut known_roles = text.split_ascii_whitespace().filter_map(|token| resolve_role_token(element, token));
    known_roles.find(|role| role.interactivity != Interactivity::Abstract).or_else(|| get_role(text))
}

fn resolve_role_token(element: &A11yElement, token: &str) -> Option<&'static Role> {
    match get_role(token) {
        Some(_) if element.is_svelte4() && matches!(token, "doc-pagefooter" | "doc-pageheader") => None,
        None if element.has_feature(Feature::A11Y_ROLE_FALLBACK_TOKENS) => get_role(&token.to_ascii_lowercase()),
        role => role,
    }
}

pub fn get_role_interactivity(element: &A11yElement, role: &Role) -> Interactivity {
    if element.is_svelte4() && matches!(role.name, "alertdialog" | "dialog") {
        return Interactivity::NonInteractive;
    }
    role.interactivity
}

/// Checks each token of `value`, the value of the `role` attribute at `span`.
pub fn check_role_attribute(
    element: &A11yElement,
    interactivity: Interactivity,
    span: Span,
    value: AttributeValue,
    warnings: &mut Warnings,
) {
    let tag = element.node.name;
    if semantics::is_invisible_element(tag) {
        warnings.push(warnings::a11y_misplaced_role(span, tag));
    }
    let Some(text) = value.as_text() else { return };
    let has_ascii_separators = element.has_feature(Feature::A11Y_ROLE_FALLBACK_TOKENS);
    let is_separator =
        |character: char| if has_ascii_separators { character.is_ascii_whitespace() } else { is_whitespace(character) };
    for token in text.split(is_separator).filter(|token| !token.is_empty()) {
        let Some(role) = resolve_role_token(element, token) else {
            warnings.push(warnings::a11y_unknown_role(span, token, find_closest_match(token, ROLE_NAMES)));
            continue;
        };
        if role.interactivity == Interactivity::Abstract {
            warnings.push(warnings::a11y_no_abstract_role(span, role.name));
        }
        if is_redundant_role(element, role) {
            warnings.push(warnings::a11y_no_redundant_roles(span, role.name));
        }
        if role.required_attributes.iter().any(|name| element.is_missing_attributes(&[name]))
            && !element.is_dynamic()
            && !semantics::has_native_role_state(element, role)
        {
            let required_attributes = format_list(role.required_attributes, "and");
            warnings.push(warnings::a11y_role_has_required_aria_props(span, role.name, &required_attributes));
        }
        check_role_interactivity(element, interactivity, role, warnings);
    }
}

fn is_redundant_role(element: &A11yElement, role: &Role) -> bool {
    let has_contextual_roles = element.has_feature(Feature::A11Y_CONTEXTUAL_IMPLICIT_ROLES);
    match (element.node.name, role.name) {
        ("header", "banner") | ("footer", "contentinfo") => !element.can_have_parent(&["article", "section"]),
        // Some browsers drop the role of a list with `list-style: none`, and the attribute restores it.
        ("li" | "ol" | "ul", _) => false,
        ("menu", _) if !element.is_svelte4() => false,
        ("a", "link") if !element.is_svelte4() => element.has_attribute("href"),
        ("area", "link") if element.has_feature(Feature::A11Y_AREA_LINK_ROLE_REQUIRES_HREF) => {
            element.has_attribute("href")
        }
        ("img", _) if has_contextual_roles => is_redundant_image_role(element, role),
        // An unnamed `<aside>` in sectioning content is not a landmark.
        ("aside", "complementary") if has_contextual_roles => {
            let names = ["aria-label", "aria-labelledby", "title"];
            names.iter().any(|name| element.get_value(name).is_some_and(can_be_accessible_name))
                || !element.can_have_ancestor(&["article", "aside", "nav", "section"])
        }
        _ => semantics::get_implicit_role(element).is_some_and(|implicit_role| implicit_role.name == role.name),
    }
}

/// An `<img>` with an empty `alt` and no other name is presentational. After the last name, a spread can change that.
fn is_redundant_image_role(image: &A11yElement, role: &Role) -> bool {
    let ignores_case = image.has_feature(Feature::A11Y_IGNORES_ATTRIBUTE_CASE);
    let is_name = |attribute: &Attribute| {
        let is_match = |name: &str| attribute.name == name || ignores_case && attribute.name.eq_ignore_ascii_case(name);
        ["alt", "aria-label", "aria-labelledby"].into_iter().any(is_match)
            && attribute.as_plain_value().is_some_and(can_be_accessible_name)
    };
    match image.node.attributes.iter().rfind(|attribute| attribute.is_spread() || is_name(attribute)) {
        Some(attribute) if attribute.is_spread() => false,
        None if image.has_attribute("alt") => role.is_presentational(),
        _ => role.name == "img",
    }
}

/// Whether `value` is dynamic, or is static text that is not blank.
fn can_be_accessible_name(value: AttributeValue) -> bool {
    match value.as_text() {
        Some(text) => !text.trim_start_matches([' ', '\t', '\r', '\n']).is_empty(),
        None => !value.is_true(),
    }
}

/// Reports a `role` whose interactivity contradicts `interactivity`, that of the element.
fn check_role_interactivity(element: &A11yElement, interactivity: Interactivity, role: &Role, warnings: &mut Warnings) {
    if element.has_spread || semantics::is_allowed_role_override(element, role) {
        return;
    }
    let tag = element.node.name;
    let span = element.node.span;
    match (interactivity, get_role_interactivity(element, role)) {
        (Interactivity::Static, Interactivity::Interactive) if is_missing_tabindex(element) => {
            warnings.push(warnings::a11y_interactive_supports_focus(span, role.name));
        }
        (Interactivity::Interactive, Interactivity::NonInteractive) => {
            warnings.push(warnings::a11y_no_interactive_element_to_noninteractive_role(span, tag, role.name));
        }
        (Interactivity::NonInteractive, Interactivity::Interactive) => {
            warnings.push(warnings::a11y_no_noninteractive_element_to_interactive_role(span, tag, role.name));
        }
        _ => {}
    }
}

/// Whether an enabled, visible element has a pointer or keyboard handler and cannot receive the focus.
fn is_missing_tabindex(element: &A11yElement) -> bool {
    element.events.contains(Events::INTERACTIVE)
        && !element.has_attribute("tabindex")
        && !is_disabled(element)
        && !element.can_be_hidden()
}

fn is_disabled(element: &A11yElement) -> bool {
    if element.has_truthy_static_attribute("disabled") {
        return true;
    }
    if element.is_svelte4() {
        return element.get_value("aria-disabled").is_some_and(AttributeValue::is_true);
    }
    element.has_attribute_value("aria-disabled", "true")
}

/// Reports the `aria-*` attributes that the element's role does not support. `explicit_role` is the effective role.
pub fn check_supported_attributes(element: &A11yElement, explicit_role: Option<&Role>, warnings: &mut Warnings) {
    let can_spread_role = element.has_spread && element.has_feature(Feature::A11Y_SPREAD_HIDES_IMPLICIT_ROLE);
    let is_implicit = element.role_value.is_none() && !can_spread_role;
    let role = if is_implicit { semantics::get_implicit_role(element) } else { explicit_role };
    let Some(role) = role else { return };
    let ignores_name_case = element.has_feature(Feature::A11Y_ROLE_CHECKS_IGNORE_NAME_CASE);
    for attribute in element.node.attributes {
        if CheckedAttribute::from_attribute(attribute) != Some(CheckedAttribute::Aria) {
            continue;
        }
        let name = attribute.name;
        let definition =
            if ignores_name_case { get_aria_attribute(&to_lower_case(name)) } else { get_aria_attribute(name) };
        let Some(definition) = definition else { continue };
        let is_prohibited =
            role.has_prohibited_attribute(definition) && element.has_feature(Feature::A11Y_PROHIBITED_ATTRIBUTES);
        if role.has_supported_attribute(definition) && !is_prohibited {
            continue;
        }
        let is_overridden = element.get_attribute(name).is_some_and(|last| last.span != attribute.span);
        if is_overridden {
            continue;
        }
        warnings.push(if is_implicit {
            warnings::a11y_role_supports_aria_props_implicit(attribute.span, name, role.name, element.node.name)
        } else {
            warnings::a11y_role_supports_aria_props(attribute.span, name, role.name)
        });
    }
}
