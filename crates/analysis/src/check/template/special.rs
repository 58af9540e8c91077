//! Validates `<title>` and the `<svelte:…>` elements that are neither components nor DOM elements.
//!
//! Upstream: `phases/2-analyze/visitors/SvelteBody.js`, `phases/2-analyze/visitors/SvelteBoundary.js`,
//! `phases/2-analyze/visitors/SvelteDocument.js`, `phases/2-analyze/visitors/SvelteFragment.js`,
//! `phases/2-analyze/visitors/SvelteHead.js`, `phases/2-analyze/visitors/SvelteWindow.js`,
//! `phases/2-analyze/visitors/TitleElement.js`.

use sv_base::{Feature, Result, errors, warnings};
use sv_syntax::ast::*;

use crate::check::{Checker, ensure};

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_special_element(&mut self, element: &'a Element<'a>) -> Result {
        let mut parent_element = self.fragment.parent_element;
        match element.kind {
            ElementKind::Title => validate_title_element(element)?,
            ElementKind::SvelteHead => {
                self.require_dom_renderer(element.span, "<svelte:head>")?;
                if let Some(attribute) = element.attributes.first() {
                    return Err(errors::svelte_head_illegal_attribute(attribute.span));
                }
                self.mark_subtree_dynamic();
            }
            ElementKind::SvelteBoundary => {
                element.attributes.iter().try_for_each(validate_boundary_attribute)?;
                self.mark_subtree_dynamic();
            }
            ElementKind::SvelteFragment => {
                self.validate_svelte_fragment(element)?;
                parent_element = None;
            }
            _ => self.validate_event_target(element)?,
        }
        self.visit_attributes(element, element.attributes)?;
        self.visit_child_fragment(Node::Element(element), element.fragment, parent_element)
    }

    fn validate_svelte_fragment(&mut self, element: &Element<'a>) -> Result {
        let parent_kind = self.ancestor_path.get_owner().and_then(Node::as_element).map(|parent| parent.kind);
        ensure!(
            matches!(parent_kind, Some(ElementKind::Component | ElementKind::SvelteComponent)),
            errors::svelte_fragment_invalid_placement(element.span)
        );
        for attribute in element.attributes {
            match attribute.kind {
                AttributeKind::Plain(_) if attribute.name == "slot" => {
                    self.validate_slot_attribute(element, attribute)?
                }
                AttributeKind::Plain(_) | AttributeKind::Let(_) => {}
                _ => return Err(errors::svelte_fragment_invalid_attribute(attribute.span)),
            }
        }
        self.report_superseded_syntax(element.span, warnings::svelte_fragment_deprecated);
        Ok(())
    }

    /// Validates `<svelte:window>`, `<svelte:document>` or `<svelte:body>`.
    fn validate_event_target(&mut self, element: &Element<'a>) -> Result {
        self.require_dom_renderer(element.span, element.name)?;
        element.disallow_children()?;
        for attribute in element.attributes {
            if !matches!(attribute.kind, AttributeKind::Plain(_) | AttributeKind::Spread(_)) {
                continue;
            }
            match attribute.as_event_handler() {
                Some(handler) => {
                    if self.analysis.features.contains(Feature::GLOBAL_EVENT_REFERENCE_ON_SPECIAL_ELEMENTS) {
                        self.check_global_event_reference(attribute, handler);
                    }
                }
                None if element.kind == ElementKind::SvelteBody => {
                    return Err(errors::svelte_body_illegal_attribute(attribute.span));
                }
                None => return Err(errors::illegal_element_attribute(attribute.span, element.name)),
            }
        }
        Ok(())
    }
}

fn validate_title_element(title: &Element) -> Result {
    if let Some(attribute) = title.attributes.first() {
        return Err(errors::title_illegal_attribute(attribute.span));
    }
    for child in title.fragment.nodes {
        ensure!(
            matches!(child, Node::Text(_) | Node::ExpressionTag(_)),
            errors::title_invalid_content(child.get_span())
        );
    }
    Ok(())
}

fn validate_boundary_attribute(attribute: &Attribute) -> Result {
    let (AttributeKind::Plain(value), "onerror" | "failed" | "pending") = (attribute.kind, attribute.name) else {
        return Err(errors::svelte_boundary_invalid_attribute(attribute.span));
    };
    ensure!(
        value.as_expression().is_some(),
        errors::svelte_boundary_invalid_attribute_value(attribute.span, attribute.name)
    );
    Ok(())
}
