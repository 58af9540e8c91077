//! The checks as Svelte 4 applies them. A shared check that differs in a detail calls `A11yElement::is_svelte4`.
//!
//! Upstream (Svelte 4): `compile/nodes/Element.js`, `compile/utils/a11y.js`.

use sv_base::js_value::{is_whitespace, parse_number, to_lower_case};
use sv_base::{Warnings, warnings};
use sv_syntax::ast::{Attribute, AttributeKind, AttributeValue, Element, Node};

use super::aria::ValueType;
use super::element::{A11yElement, Dialect};
use super::{attributes, content, interactions, semantics, tags};

/// Reports the accessibility warnings of `node`. `has_parent(names)` must return whether the name of the nearest
/// ancestor element is in `names`.
pub fn check_element<'a>(node: &'a Element<'a>, has_parent: &dyn Fn(&[&str]) -> bool, warnings: &mut Warnings) {
    let element = A11yElement::new(node, Dialect::Svelte4 { has_parent });
    if element.has_checked_attribute || !element.events.is_empty() {
        let interactivity = semantics::get_interactivity(&element);
        attributes::check_attributes(&element, interactivity, warnings);
        interactions::check_interactions(&element, interactivity, warnings);
    }
    tags::check_tag(&element, warnings);
    if node.name == "video" {
        check_video_captions(&element, warnings);
    }
    interactions::check_hover_handlers(&element, warnings);
    check_content(&element, warnings);
}

fn check_video_captions(video: &A11yElement, warnings: &mut Warnings) {
    if video.has_attribute("muted") || video.has_attribute_value("aria-hidden", "true") {
        return;
    }
    let mut children = video.node.fragment.nodes.iter().filter_map(|node| node.as_element());
    let first_track = children.find(|child| child.name == "track");
    if first_track.and_then(|track| track.find_attribute_value("kind")?.as_text()) != Some("captions") {
        warnings.push(warnings::a11y_media_has_caption(video.node.span));
    }
}

fn check_content(element: &A11yElement, warnings: &mut Warnings) {
    let node = element.node;
    let is_content_binding = |attribute: &Attribute| {
        matches!(attribute.kind, AttributeKind::Bind(_)) && matches!(attribute.name, "innerHTML" | "textContent")
    };
    if node.fragment.nodes.is_empty()
        && (semantics::is_heading(node.name) || node.name == "a" && !element.has_nonempty_attribute("aria-label"))
        && !node.attributes.iter().any(is_content_binding)
    {
        warnings.push(warnings::a11y_missing_content(node.span, node.name));
    }
}

/// Svelte 4 converts `"true"`, `"false"` and a missing value to booleans, which are not strings. It accepts `""`.
pub fn is_valid_aria_value(value_type: &ValueType, value: AttributeValue) -> bool {
    let text = value.as_text().unwrap_or("true");
    let is_boolean = matches!(text, "true" | "false");
    match *value_type {
        ValueType::Boolean => is_boolean,
        ValueType::Tristate => is_boolean || text == "mixed",
        ValueType::Integer | ValueType::Number => !parse_number(text).is_nan(),
        ValueType::Text | ValueType::IdList => !is_boolean,
        ValueType::Token(tokens) => {
            let token = to_lower_case(text);
            tokens.contains(&&*token) && (is_boolean || !matches!(&*token, "true" | "false"))
        }
        ValueType::TokenList(tokens) => {
            !text.starts_with(is_whitespace) && attributes::is_token_list(&to_lower_case(text), tokens)
        }
    }
}

/// Svelte 4 searches only the first branch of a block, skips `{#await}`, and does not count a component as labelable.
pub fn can_render_labelable(node: &Node) -> bool {
    match node {
        Node::Element(element) if content::is_labelable_tag(element.name) => true,
        Node::AwaitBlock(_) => false,
        _ => node.iter_fragments().next().is_some_and(|fragment| fragment.nodes.iter().any(can_render_labelable)),
    }
}
