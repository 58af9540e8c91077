//! The implied attributes of elements, and predicates on their content.
//!
//! Upstream: `phases/2-analyze/index.js`, `phases/nodes.js`, `phases/2-analyze/visitors/RegularElement.js`.

use oxc_allocator::ArenaVec;
use sv_base::Span;
use sv_base::js_value::is_blank;
use sv_syntax::ast::*;

use crate::{Analysis, Rune};

/// Adds an empty `class` or `style` attribute to each element that needs one for its scoping class or its directives.
/// Call it after CSS matching.
pub(crate) fn add_implied_style_attributes(analysis: &mut Analysis) {
    for index in 0..analysis.structure.dom_elements.len() {
        let element = analysis.structure.dom_elements[index];
        let metadata = *analysis.structure.get_element_metadata(element);
        if metadata.is_scoped && element.is_custom_element() {
            for path in std::iter::successors(metadata.ancestor_path, |path| Some(path.parent?.1)) {
                analysis.fragments[path.fragment.id.index()].is_dynamic = true;
            }
        }
        if metadata.is_scoped
            || element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Class(_)))
        {
            add_missing_attribute(analysis, element, "class");
        }
        if element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Style(..))) {
            add_missing_attribute(analysis, element, "style");
        }
    }
}

/// Adds the empty attribute `name` to `element`, unless it has that attribute or a spread.
fn add_missing_attribute<'a>(analysis: &mut Analysis<'a>, element: &Element<'a>, name: &'a str) {
    let is_present = element.attributes.iter().any(|attribute| {
        attribute.is_spread() || attribute.as_plain_value().is_some() && attribute.name.eq_ignore_ascii_case(name)
    });
    if !is_present {
        let text = Node::Text(&Text { span: Span::NONE, raw: "", data: "" });
        analysis.add_implied_attribute(element, name, AttributeValue::Chunks(analysis.arena.alloc([text])));
    }
}

impl<'a> Analysis<'a> {
    pub(crate) fn add_implied_attribute(&mut self, element: &Element<'a>, name: &'a str, value: AttributeValue<'a>) {
        let implied = Attribute {
            span: Span::NONE,
            name,
            name_span: Span::NONE,
            modifiers: &[],
            kind: AttributeKind::Plain(value),
        };
        let attributes = &mut self.structure.element_metadata[element.id.index()].attributes;
        *attributes =
            ArenaVec::from_iter_in(attributes.iter().copied().chain([implied]), &self.arena).into_arena_slice();
    }
}

/// Whether `tag` is `{$inspect(…)}`, which renders nothing.
pub fn is_inspect_tag(tag: &Tag) -> bool {
    Rune::get_rune(tag.expression.node).is_some_and(Rune::is_inspect)
}

/// Returns the value of an `<option>` that has no `value` attribute and a single `{expression}` child.
pub fn get_synthetic_option_value<'a>(element: &Element<'a>) -> Option<Expression<'a>> {
    match element.fragment.nodes {
        [Node::ExpressionTag(tag)]
            if element.name == "option" && !is_inspect_tag(tag) && element.find_attribute("value").is_none() =>
        {
            Some(tag.expression)
        }
        _ => None,
    }
}

/// Whether `element` is a `<select>`, `<optgroup>` or `<option>` with content that older HTML parsers discard.
pub fn is_customizable_select_element(element: &Element) -> bool {
    matches!(element.name, "select" | "optgroup" | "option") && has_rich_content(element.name, element.fragment)
}

fn has_rich_content(parent: &str, fragment: Fragment) -> bool {
    fragment.nodes.iter().any(|&node| match node {
        Node::Text(text) => parent != "option" && !is_blank(text.data),
        Node::Element(child) if child.kind == ElementKind::Regular => {
            !matches!((parent, child.name), ("select", "option" | "optgroup") | ("optgroup", "option"))
        }
        Node::Element(child) => child.kind != ElementKind::SvelteBoundary || has_rich_content(parent, child.fragment),
        Node::HtmlTag(_) | Node::RenderTag(_) => true,
        _ => node.is_control_flow() && node.iter_fragments().any(|branch| has_rich_content(parent, branch)),
    })
}
