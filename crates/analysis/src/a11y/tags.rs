//! The checks that apply to one tag name. `media` has those of `<audio>` and `<video>`.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`, `phases/2-analyze/visitors/shared/a11y/constants.js`.

use sv_base::html::is_content_editable_binding;
use sv_base::{Feature, Warnings, warnings};
use sv_syntax::ast::{Attribute, AttributeKind, AttributeValue, Element, Node};

use super::element::A11yElement;
use super::{autocomplete, content, format_list, roles, semantics, svelte4};
use crate::Constant;

const LABEL_ATTRIBUTES: &[&str] = &["aria-label", "aria-labelledby", "title"];
const TEXT_ALTERNATIVE_ATTRIBUTES: &[&str] = &["alt", "aria-label", "aria-labelledby"];

pub fn check_tag(element: &A11yElement, warnings: &mut Warnings) {
    let node = element.node;
    match node.name {
        "a" => {
            check_control_label(element, warnings);
            check_href(element, warnings);
        }
        "button" => check_control_label(element, warnings),
        "input" => check_input(element, warnings),
        "img" => check_image(element, warnings),
        "svg" => check_svg(element, warnings),
        "label" => check_label(element, warnings),
        "area" => check_required_attribute(element, TEXT_ALTERNATIVE_ATTRIBUTES, warnings),
        "html" => check_required_attribute(element, &["lang"], warnings),
        "iframe" => check_required_attribute(element, &["title"], warnings),
        "object" => check_required_attribute(element, LABEL_ATTRIBUTES, warnings),
        "figure" => check_figure(node, warnings),
        "figcaption" if !element.can_have_parent(&["figure"]) => {
            warnings.push(warnings::a11y_figcaption_parent(node.span));
        }
        "blink" | "marquee" => warnings.push(warnings::a11y_distracting_elements(node.span, node.name)),
        tag if semantics::is_heading(tag) && is_unnamed(element) && !node.attributes.iter().any(is_content_binding) => {
            warnings.push(warnings::a11y_missing_content(node.span, tag));
        }
        _ => {}
    }
}

/// Reports `element` unless it has one of the attributes in `alternatives`.
fn check_required_attribute(element: &A11yElement, alternatives: &[&str], warnings: &mut Warnings) {
    if element.is_missing_attributes(alternatives) {
        let node = element.node;
        warnings.push(warnings::a11y_missing_attribute(node.span, node.name, &format_list(alternatives, "or")));
    }
}

/// Whether `element` has no accessible name. Always false for Svelte 4, whose simpler check is in `svelte4`.
fn is_unnamed(element: &A11yElement) -> bool {
    !element.is_svelte4()
        && !content::has_content(element, element.node.fragment)
        && element.is_missing_attributes(LABEL_ATTRIBUTES)
}

fn is_content_binding(attribute: &Attribute) -> bool {
    matches!(attribute.kind, AttributeKind::Bind(_)) && is_content_editable_binding(attribute.name)
}

fn check_control_label(element: &A11yElement, warnings: &mut Warnings) {
    if is_unnamed(element) && !is_hidden_control(element) {
        warnings.push(warnings::a11y_consider_explicit_label(element.node.span, element.node.name));
    }
}

/// Whether `aria-hidden` or `inert` is known at compile time to hide `element`.
fn is_hidden_control<'a>(element: &A11yElement<'a, '_>) -> bool {
    let evaluate = |value: AttributeValue<'a>| {
        if element.has_feature(Feature::A11Y_EVALUATES_HIDDEN_CONTROLS) {
            element.evaluate_expression(value.as_expression()?)
        } else {
            None
        }
    };
    let is_aria_hidden =
        |value: AttributeValue<'a>| value.as_text() == Some("true") || evaluate(value).is_some_and(is_aria_true);
    let is_inert = |value: AttributeValue<'a>| value.is_static() || evaluate(value).is_some_and(Constant::is_truthy);
    element.get_value("aria-hidden").is_some_and(is_aria_hidden) || element.get_value("inert").is_some_and(is_inert)
}

/// Whether an `aria-*` attribute with the value `constant` is rendered as `"true"`.
fn is_aria_true(constant: Constant) -> bool {
    matches!(constant, Constant::Boolean(true) | Constant::String("true"))
}

fn check_href(anchor: &A11yElement, warnings: &mut Warnings) {
    if let Some(href) = anchor.get_attribute("href").or_else(|| anchor.get_attribute("xlink:href")) {
        if let Some(url) = href.as_plain_value().and_then(AttributeValue::as_text)
            && is_invalid_href(url)
        {
            warnings.push(warnings::a11y_invalid_attribute(href.span, href.name, url));
        }
        return;
    }
    let accepts_dynamic_value = anchor.is_svelte4() || anchor.has_feature(Feature::A11Y_DYNAMIC_ANCHOR_TARGETS);
    let is_link_target = ["id", "name"].iter().any(|name| {
        if accepts_dynamic_value {
            anchor.has_nonempty_attribute(name)
        } else {
            anchor.has_truthy_static_attribute(name)
        }
    });
    let is_disabled = !anchor.is_svelte4() && anchor.has_attribute_value("aria-disabled", "true");
    if !is_link_target && !is_disabled {
        check_required_attribute(anchor, &["href"], warnings);
    }
}

fn is_invalid_href(url: &str) -> bool {
    const SCRIPT_SCHEME: &str = "javascript:";
    let scheme = url.trim_start_matches(is_word_separator).get(..SCRIPT_SCHEME.len());
    matches!(url, "" | "#") || scheme.is_some_and(|scheme| scheme.eq_ignore_ascii_case(SCRIPT_SCHEME))
}

/// Whether `character` matches `\W` in a JavaScript regular expression.
fn is_word_separator(character: char) -> bool {
    !character.is_ascii_alphanumeric() && character != '_'
}

fn check_input(input: &A11yElement, warnings: &mut Warnings) {
    if !input.has_attribute("type") {
        return;
    }
    let input_type = input.get_type_keyword();
    if input_type.as_deref() == Some("image") {
        check_required_attribute(input, TEXT_ALTERNATIVE_ATTRIBUTES, warnings);
    }
    if let Some(attribute) = input.get_attribute("autocomplete")
        && let Some(value) = attribute.as_plain_value()
        && (value.is_true() || value.as_text().is_some_and(|text| !autocomplete::is_valid_autocomplete(text)))
    {
        let text = value.as_text().unwrap_or_default();
        warnings.push(warnings::a11y_autocomplete_valid(attribute.span, text, input_type.as_deref().unwrap_or("...")));
    }
}

fn check_image(image: &A11yElement, warnings: &mut Warnings) {
    let Some(alt) = image.get_attribute("alt") else {
        check_required_attribute(image, &["alt"], warnings);
        return;
    };
    let is_redundant = |word: &str| ["image", "photo", "picture"].iter().any(|noun| noun.eq_ignore_ascii_case(word));
    let Some(text) = alt.as_plain_value().and_then(AttributeValue::as_text) else { return };
    if image.has_spread || !text.split(is_word_separator).any(is_redundant) {
        return;
    }
    if image.has_feature(Feature::A11Y_REDUNDANT_ALT_ON_ATTRIBUTE) {
        if !image.get_value("aria-hidden").is_some_and(|value| value.is_true() || value.as_text() == Some("true")) {
            warnings.push(warnings::a11y_img_redundant_alt(alt.span));
        }
    } else if !image.has_truthy_static_attribute("aria-hidden") {
        warnings.push(warnings::a11y_img_redundant_alt(image.node.span));
    }
}

fn check_svg(svg: &A11yElement, warnings: &mut Warnings) {
    if !svg.has_feature(Feature::A11Y_SVG_IMAGE_NAME)
        || roles::get_effective_role(svg).is_none_or(|role| role.name != "img")
        || !svg.is_missing_attributes(&["aria-label", "aria-labelledby"])
    {
        return;
    }
    let constant_hidden =
        svg.get_value("aria-hidden").and_then(|value| svg.evaluate_expression(value.as_expression()?));
    let can_be_hidden = match constant_hidden {
        Some(constant) => is_aria_true(constant),
        None => svg.can_be_hidden(),
    };
    if !can_be_hidden && !content::can_render_svg_title(svg, svg.node.fragment) {
        warnings.push(warnings::a11y_svg_img_missing_name(svg.node.span));
    }
}

fn check_label(label: &A11yElement, warnings: &mut Warnings) {
    let can_render_labelable =
        if label.is_svelte4() { svelte4::can_render_labelable } else { content::can_render_labelable };
    if label.is_missing_attributes(&["for"]) && !label.node.fragment.nodes.iter().any(can_render_labelable) {
        warnings.push(warnings::a11y_label_has_associated_control(label.node.span));
    }
}

/// Reports the first `<figcaption>` of `figure` if it is neither the first nor the last child.
fn check_figure(figure: &Element, warnings: &mut Warnings) {
    let is_rendered = |node: &&Node| match node {
        Node::Comment(_) => false,
        Node::Text(text) => !text.data.trim_start_matches([' ', '\t', '\r', '\n']).is_empty(),
        _ => true,
    };
    let mut children = figure.fragment.nodes.iter().filter(is_rendered).enumerate();
    let caption =
        children.find(|(_, node)| node.as_element().is_some_and(|child| child.is_regular_named("figcaption")));
    if let Some((index, caption)) = caption
        && index > 0
        && children.next().is_some()
    {
        warnings.push(warnings::a11y_figcaption_index(caption.get_span()));
    }
}
