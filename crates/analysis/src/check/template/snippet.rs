//! Validates `{#snippet}` blocks and `{@render}` tags.
//!
//! Upstream: `phases/2-analyze/visitors/RenderTag.js`, `phases/2-analyze/visitors/SnippetBlock.js`.

use rustc_hash::FxHashSet;
use sv_base::{Feature, Result, errors};
use sv_syntax::ast::*;
use sv_syntax::js::JsNodeKind;

use super::is_comment_or_whitespace;
use crate::check::{Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_snippet_block(&mut self, block: &'a SnippetBlock<'a>) -> Result {
        let node = Node::SnippetBlock(block);
        self.analysis.structure.snippets.push(block);
        self.validate_block_not_empty(node);
        self.validate_opening_tag_in_runes(block.span, "#")?;
        self.visit_snippet_parameters(block)?;
        self.visit_child_fragment(node, block.body, None)?;
        self.validate_no_instance_conflict(block.id)?;
        match self.ancestor_path.get_owner() {
            None => self.analysis.fragments[block.body.id.index()].can_hoist = self.can_hoist_snippet(block),
            Some(Node::Element(parent)) if parent.is_component() => validate_snippet_prop(block, parent)?,
            Some(_) => {}
        }
        Ok(())
    }

    fn visit_snippet_parameters(&mut self, block: &'a SnippetBlock<'a>) -> Result {
        let outer_path = self.ancestor_path;
        let parent = Some((Node::SnippetBlock(block), outer_path));
        self.ancestor_path = self.analysis.arena.alloc(AncestorPath { fragment: block.body, parent });
        for parameter in block.parameters {
            ensure!(
                !matches!(parameter.kind, JsNodeKind::Rest(_)),
                errors::snippet_invalid_rest_parameter(parameter.span)
            );
            self.visit_block_pattern(parameter, block.parameters_id)?;
        }
        self.ancestor_path = outer_path;
        Ok(())
    }

    /// Whether the top-level snippet `block`, and each snippet that it references, is independent of the instance.
    fn can_hoist_snippet(&self, block: &'a SnippetBlock<'a>) -> bool {
        let scopes = &self.analysis.scopes;
        let mut worklist = vec![block];
        let mut visited = FxHashSet::default();
        while let Some(block) = worklist.pop() {
            let body_scope = self.analysis.get_fragment_metadata(block.body).scope;
            let Some(parameter_scope) = scopes[body_scope].parent else { continue };
            for (id, _) in scopes.iter_visible_references(parameter_scope) {
                let binding = &scopes[id];
                if binding.blocker.is_some() {
                    return false;
                }
                if binding.scope == Scopes::MODULE || binding.scope == parameter_scope {
                    continue;
                }
                let Some(snippet) = binding.as_snippet() else { return false };
                if visited.insert(id) {
                    worklist.push(snippet);
                }
            }
        }
        true
    }

    pub(super) fn visit_render_tag(&mut self, tag: &'a RenderTag<'a>) -> Result {
        self.validate_opening_tag(tag.span, "@")?;
        self.deferred_checks.uses_render_tags = true;
        for argument in tag.arguments {
            let is_spread = matches!(argument.node.kind, JsNodeKind::Spread(_));
            ensure!(!is_spread, errors::render_tag_invalid_spread_argument(argument.node.span));
        }
        if !self.analysis.features.contains(Feature::RENDER_TAG_ALLOWS_FUNCTION_METHODS)
            && let JsNodeKind::Member { property, .. } = tag.callee.node.kind
            && let JsNodeKind::Identifier(_) | JsNodeKind::IdentifierName(_) = property.kind
            && let method @ ("bind" | "apply" | "call") = property.get_text()
        {
            return Err(errors::render_tag_invalid_call_expression(tag.span, method));
        }
        self.visit_expression(tag.callee)?;
        tag.arguments.iter().try_for_each(|&argument| self.visit_expression(argument))
    }
}

/// Rejects the snippet `block` if an attribute or the other children of `component` provide a prop with its name.
fn validate_snippet_prop(block: &SnippetBlock, component: &Element) -> Result {
    let is_shadowed = |attribute: &Attribute| {
        attribute.name == block.name && matches!(attribute.kind, AttributeKind::Plain(_) | AttributeKind::Bind(_))
    };
    if component.kind == ElementKind::Component && component.attributes.iter().any(is_shadowed) {
        return Err(errors::snippet_shadowing_prop(block.span, block.name));
    }
    let is_content = |&node: &Node| !is_comment_or_whitespace(node) && !matches!(node, Node::SnippetBlock(_));
    if block.name == "children" && component.fragment.nodes.iter().any(is_content) {
        return Err(errors::snippet_conflict(block.span));
    }
    Ok(())
}
