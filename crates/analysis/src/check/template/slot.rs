//! Validates `<slot>`, the `slot` attribute and `let:` directives.
//!
//! Upstream: `phases/2-analyze/visitors/LetDirective.js`, `phases/2-analyze/visitors/SlotElement.js`,
//! `phases/2-analyze/visitors/shared/attribute.js`.

use sv_base::{Feature, Features, Result, errors, warnings};
use sv_syntax::ast::*;

use crate::check::{Checker, ensure};

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_slot_element(&mut self, element: &'a Element<'a>) -> Result {
        if !self.options.is_custom_element && self.analysis.is_legacy_syntax_deprecated() {
            self.report_warning(warnings::slot_element_deprecated(element.span));
        }
        self.mark_subtree_dynamic();
        let mut name = "default";
        for attribute in element.attributes {
            match attribute.kind {
                AttributeKind::Plain(value) if attribute.name == "name" => {
                    name = value.as_text().ok_or_else(|| errors::slot_element_invalid_name(attribute.span))?;
                    ensure!(name != "default", errors::slot_element_invalid_name_default(attribute.span));
                }
                AttributeKind::Plain(value) if attribute.name == "slot" && value.as_text().is_some() => {
                    let parent = self.ancestor_path.get_owner().and_then(Node::as_element);
                    if self.options.is_custom_element && parent.is_some_and(Element::is_component) {
                        self.warn_slot_attribute(element, attribute);
                    }
                }
                AttributeKind::Plain(_) | AttributeKind::Spread(_) | AttributeKind::Let(_) => {}
                _ => return Err(errors::slot_element_invalid_attribute(attribute.span)),
            }
        }
        match self.analysis.slot_names.iter_mut().find(|(slot_name, _)| *slot_name == name) {
            Some((_, span)) => *span = element.span,
            None => self.analysis.slot_names.push((name, element.span)),
        }
        self.visit_attributes(element, element.attributes)?;
        self.visit_branch(Node::Element(element), element.fragment)
    }

    pub(super) fn validate_slot_attribute(&mut self, element: &Element<'a>, attribute: &Attribute<'a>) -> Result {
        match self.ancestor_path.get_owner() {
            Some(Node::SnippetBlock(_)) => {
                get_static_slot_name(attribute)?;
            }
            Some(Node::Element(parent)) if parent.is_component() => {
                let name = get_static_slot_name(attribute)?;
                ensure!(
                    !self.fragment.is_slot_assigned,
                    errors::slot_attribute_duplicate(attribute.span, name, parent.name)
                );
                self.fragment.is_slot_assigned = true;
                self.warn_slot_attribute(element, attribute);
                if name == "default" {
                    validate_no_implicit_default_slot(parent, self.analysis.features)?;
                }
            }
            _ => {
                let mut ancestors = self.ancestor_path.iter_ancestors().filter_map(Node::as_element);
                let host = ancestors.find(|ancestor| can_have_slots(ancestor));
                ensure!(
                    element.is_component() || host.is_some_and(Element::is_dom_element),
                    errors::slot_attribute_invalid_placement(attribute.span)
                );
            }
        }
        Ok(())
    }

    /// Reports the `slot` `attribute` as deprecated, unless `<svelte:fragment>` or `let:` reports an equivalent
    /// warning.
    fn warn_slot_attribute(&mut self, element: &Element<'a>, attribute: &Attribute<'a>) {
        if element.kind != ElementKind::SvelteFragment && !element.attributes.iter().any(Attribute::is_let) {
            self.report_superseded_syntax(attribute.span, warnings::slot_attribute_deprecated);
        }
    }

    pub(super) fn visit_let_directive(
        &mut self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
        directive: &LetDirective<'a>,
    ) -> Result {
        ensure!(element.is_slottable(), errors::let_directive_invalid_placement(attribute.span));
        if element.is_component()
            && element.determine_slot().is_none()
            && has_children_snippet(element)
            && self.analysis.features.contains(Feature::LET_DIRECTIVE_CONFLICTS_WITH_SNIPPET)
        {
            let pattern = match directive.value {
                Some(value) if value.get_identifier_name() != Some(attribute.name) => {
                    &format!("{}: {}", attribute.name, value.span.get_text(self.analysis.source))
                }
                _ => attribute.name,
            };
            return Err(errors::let_directive_snippet_conflict(attribute.span, pattern));
        }
        let first_directive = element.attributes.iter().find(|other| other.is_let());
        let is_first = first_directive.is_some_and(|first| first.span == attribute.span);
        if is_first && element.kind != ElementKind::SvelteFragment {
            self.report_superseded_syntax(attribute.span, |span| {
                warnings::let_directive_deprecated(span, attribute.name)
            });
        }
        Ok(())
    }
}

fn get_static_slot_name<'a>(attribute: &Attribute<'a>) -> Result<&'a str> {
    let name = attribute.as_plain_value().and_then(AttributeValue::as_text);
    name.ok_or_else(|| errors::slot_attribute_invalid(attribute.span))
}

/// Rejects a child without a `slot` attribute in a `component` that also has a child with `slot="default"`.
fn validate_no_implicit_default_slot(component: &Element, features: Features) -> Result {
    for &child in component.fragment.nodes {
        let is_allowed = match child {
            Node::Comment(_) => features.contains(Feature::DEFAULT_SLOT_ALLOWS_COMMENTS),
            Node::Element(element) => {
                matches!(element.kind, ElementKind::Regular | ElementKind::SvelteFragment)
                    && element.find_attribute("slot").is_some()
            }
            _ => is_whitespace_text(child),
        };
        ensure!(is_allowed, errors::slot_default_duplicate(child.get_span()));
    }
    Ok(())
}

fn can_have_slots(element: &Element) -> bool {
    element.is_component() || element.kind == ElementKind::SvelteElement || element.is_custom_element()
}

fn has_children_snippet(component: &Element) -> bool {
    component.fragment.nodes.iter().any(|child| matches!(child, Node::SnippetBlock(block) if block.name == "children"))
}

/// Whether `node` is text that contains only ASCII whitespace.
pub(super) fn is_whitespace_text(node: Node) -> bool {
    matches!(node, Node::Text(text) if text.data.trim_ascii().is_empty())
}
