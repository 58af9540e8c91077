//! Searches the descendants of an element for text, a form control or an SVG title.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::js_value::is_blank;
use sv_syntax::ast::{Element, ElementKind, Fragment, Node};

use super::element::A11yElement;

/// Whether `fragment`, which is inside `element`, can render something for a screen reader to announce. Blocks, tags
/// and components count as content.
pub fn has_content<'a>(element: &A11yElement<'a, '_>, fragment: Fragment<'a>) -> bool {
    fragment.nodes.iter().any(|node| match node {
        Node::Text(text) => !is_blank(text.data),
        Node::Element(child) if child.is_dom_element() => is_content_element(element, child),
        _ => true,
    })
}

fn is_content_element<'a>(element: &A11yElement<'a, '_>, descendant: &Element<'a>) -> bool {
    let has_attribute = |name| element.get_descendant_values(descendant, name).next().is_some();
    match descendant.name {
        _ if has_attribute("popover") => false,
        "img" => has_attribute("alt"),
        "selectedcontent" => true,
        _ => has_content(element, descendant.fragment),
    }
}

pub fn is_labelable_tag(tag: &str) -> bool {
    matches!(tag, "button" | "input" | "keygen" | "meter" | "output" | "progress" | "select" | "slot" | "textarea")
}

/// Whether `node` or a descendant of it can render an element that a `<label>` can be associated with.
pub fn can_render_labelable(node: &Node) -> bool {
    let can_be_labelable = match node {
        Node::RenderTag(_) => true,
        Node::Element(element) => match element.kind {
            ElementKind::Regular => is_labelable_tag(element.name),
            kind => matches!(kind, ElementKind::Component | ElementKind::Slot | ElementKind::SvelteElement),
        },
        _ => false,
    };
    can_be_labelable || node.iter_fragments().any(|fragment| fragment.nodes.iter().any(can_render_labelable))
}

/// Whether `fragment` can render a `<title>` with content as a direct child of `svg`.
pub fn can_render_svg_title<'a>(svg: &A11yElement<'a, '_>, fragment: Fragment<'a>) -> bool {
    fragment.nodes.iter().any(|&node| match node {
        Node::Element(child) => match child.kind {
            ElementKind::Regular => child.name == "title" && has_content(svg, child.fragment),
            ElementKind::SvelteBoundary => can_render_svg_title(svg, child.fragment),
            _ => true,
        },
        Node::HtmlTag(_) | Node::RenderTag(_) => true,
        _ => node.is_control_flow() && node.iter_fragments().any(|branch| can_render_svg_title(svg, branch)),
    })
}
