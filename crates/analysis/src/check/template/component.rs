//! Validates components, `<svelte:component>` and `<svelte:self>`.
//!
//! Upstream: `phases/2-analyze/visitors/Component.js`, `phases/2-analyze/visitors/SvelteComponent.js`,
//! `phases/2-analyze/visitors/SvelteSelf.js`, `phases/2-analyze/visitors/shared/component.js`.

use sv_base::js_value::parse_array_index;
use sv_base::{Feature, Features, Result, errors, ignore, warnings};
use sv_syntax::ast::*;

use super::slot::is_whitespace_text;
use crate::check::{Checker, ensure};

/// The children of a component that are passed to one slot.
struct SlotContent<'a> {
    name: &'a str,
    nodes: Vec<Node<'a>>,
}

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_component(&mut self, element: &'a Element<'a>) -> Result {
        match element.this {
            Some(name) if element.kind == ElementKind::Component => self.record_component_name(element, name),
            Some(expression) => {
                if self.analysis.is_legacy_syntax_deprecated() {
                    self.report_warning(warnings::svelte_component_deprecated(element.span));
                }
                self.visit_expression(expression)?;
            }
            None => self.validate_svelte_self(element)?,
        }
        self.mark_subtree_dynamic();
        for attribute in element.attributes {
            self.validate_component_attribute(element, attribute)?;
        }
        self.visit_attributes(element, element.attributes)?;
        self.visit_component_children(element)
    }

    fn visit_component_children(&mut self, element: &'a Element<'a>) -> Result {
        let node = Node::Element(element);
        let repeats_comments = !self.analysis.features.contains(Feature::SLOT_COMMENTS_APPLY_ONCE);
        let needs_grouping = |&child: &Node| match child {
            Node::Comment(comment) => repeats_comments && ignore::is_ignore_comment(comment.data),
            _ => get_slot_name(child).is_some(),
        };
        if !element.fragment.nodes.iter().any(needs_grouping) {
            return self.visit_child_fragment(node, element.fragment, None);
        }
        for slot in group_children_by_slot(element.fragment.nodes, self.analysis.features) {
            let nodes = self.analysis.arena.alloc_slice_copy(&slot.nodes);
            self.visit_child_fragment(node, Fragment { nodes, ..element.fragment }, None)?;
        }
        Ok(())
    }

    /// Records the metadata of `name`, the tag name of `element` as an expression.
    fn record_component_name(&mut self, element: &Element<'a>, name: Expression<'a>) {
        let has_state = self.analysis.is_dynamic_component(element);
        let metadata = &mut self.analysis.expressions[name.id.index()];
        metadata.has_state = has_state;
        if let Some(id) = name.node.get_root_object().get_binding_id() {
            metadata.add_dependency(id);
        }
    }

    fn validate_svelte_self(&mut self, element: &Element<'a>) -> Result {
        let can_terminate = self.ancestor_path.iter_ancestors().any(can_end_recursion);
        ensure!(can_terminate, errors::svelte_self_invalid_placement(element.span));
        let (name, basename) = match self.options.filename.and_then(|path| path.rsplit('/').next()) {
            Some(basename) => (self.analysis.name, basename),
            None => ("Self", "Self.svelte"),
        };
        if self.analysis.is_legacy_syntax_deprecated() {
            self.report_warning(warnings::svelte_self_deprecated(element.span, name, basename));
        }
        Ok(())
    }

    fn validate_component_attribute(&mut self, element: &Element<'a>, attribute: &Attribute<'a>) -> Result {
        match attribute.kind {
            AttributeKind::Plain(value) => {
                self.validate_attribute(element, attribute.span, value)?;
                self.validate_attribute_name(attribute);
                if attribute.name == "slot" {
                    self.validate_slot_attribute(element, attribute)?;
                }
            }
            AttributeKind::On(_) => ensure!(
                matches!(attribute.modifiers, [] | ["once"]),
                errors::event_handler_invalid_component_modifier(attribute.span)
            ),
            AttributeKind::Bind(_) => self.analysis.usage.uses_component_bindings |= attribute.name != "this",
            AttributeKind::Attach(value) => self.disallow_unparenthesized_sequences(value.node)?,
            AttributeKind::Spread(_) | AttributeKind::Let(_) => {}
            _ => {
                let name = attribute.name_span.get_text(self.analysis.source);
                return Err(errors::component_invalid_directive(attribute.span, name));
            }
        }
        Ok(())
    }
}

/// Whether `ancestor` renders its children conditionally.
fn can_end_recursion(ancestor: Node) -> bool {
    match ancestor {
        Node::IfBlock(_) | Node::EachBlock(_) | Node::SnippetBlock(_) => true,
        Node::Element(element) => element.kind == ElementKind::Component,
        _ => false,
    }
}

fn get_slot_name(child: Node<'_>) -> Option<&str> {
    child.as_element()?.determine_slot()
}

/// Groups `children` by slot, in the key order of a JavaScript object. A comment joins the slot of the next node.
fn group_children_by_slot<'a>(children: &[Node<'a>], features: Features) -> Vec<SlotContent<'a>> {
    let mut slots = vec![SlotContent { name: "default", nodes: Vec::new() }];
    let repeats_comments = !features.contains(Feature::SLOT_COMMENTS_APPLY_ONCE);
    let mut pending_comments = Vec::new();
    for &child in children {
        if matches!(child, Node::Comment(_)) {
            pending_comments.push(child);
            continue;
        }
        if is_whitespace_text(child) && !repeats_comments {
            slots[0].nodes.push(child);
            continue;
        }
        let name = get_slot_name(child).unwrap_or("default");
        let nodes = pending_comments.iter().copied().chain([child]);
        match slots.iter_mut().find(|slot| slot.name == name) {
            Some(slot) => slot.nodes.extend(nodes),
            None => slots.push(SlotContent { name, nodes: nodes.collect() }),
        }
        if !repeats_comments || name != "default" {
            pending_comments.clear();
        }
    }
    slots.sort_by_key(|slot| parse_array_index(slot.name).unwrap_or(u32::MAX));
    slots
}
