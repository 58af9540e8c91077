//! Lowers `<svelte:boundary>`.
//!
//! Upstream: `phases/3-transform/server/visitors/SvelteBoundary.js`.

use sv_base::Feature;
use sv_emit::{Builder, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::template_buffer::build_renderer_push;
use super::{BLOCK_CLOSE, BLOCK_OPEN, BLOCK_OPEN_ELSE};
use crate::server::Server;
use crate::shared::{Backend, NodeList};

impl<'a> Server<'a> {
    pub(super) fn visit_svelte_boundary(&mut self, boundary: &'a Element<'a>) {
        let b = self.b;
        let body = self.build_boundary_body(boundary);
        let mut statements = NodeList::new();
        let failed = if let Some(snippet) = find_snippet(boundary, "failed") {
            statements = self.build_snippet(snippet);
            if !self.analysis.features.contains(Feature::BOUNDARY_SCOPES_FAILED_SNIPPET)
                && self.try_hoist_snippet(snippet)
            {
                self.declarations.append(&mut statements);
            }
            snippet.id
        } else if let Some(expression) = find_attribute_expression(boundary, "failed") {
            self.lower_node(expression)
        } else {
            return self.template.push_statements(body);
        };
        let props = b.object(&[b.property("failed", failed)]);
        statements.push(call_statement!(b, "$$renderer.boundary", props, self.build_renderer_arrow(&body)));
        self.template.push_statement(b.statement_or_block(&statements));
    }

    /// Builds the statements that render the `pending` snippet of `boundary`, or its children if it has none.
    fn build_boundary_body(&mut self, boundary: &'a Element<'a>) -> NodeList<'a> {
        let b = self.b;
        // The children are lowered even if they are not rendered, because they may reserve generated names.
        let children = self.build_boundary_children(boundary);
        let pending_snippet = find_snippet(boundary, "pending");
        if let Some(expression) = find_attribute_expression(boundary, "pending") {
            let callee = self.lower_node(expression);
            let pending = wrap_in_markers(b, BLOCK_OPEN_ELSE, call_statement!(b, callee, self.build_renderer_id()));
            let may_be_nullish = pending_snippet.is_none()
                && matches!(boundary.find_attribute_value("pending"), Some(AttributeValue::Unquoted(_)))
                && !self.analysis.evaluate_expression(expression).is_defined;
            if may_be_nullish {
                return NodeList::from([b.if_statement(callee, b.block(&pending), Some(b.block(&children)))]);
            }
            return pending;
        }
        let Some(snippet) = pending_snippet else { return children };
        wrap_in_markers(b, BLOCK_OPEN_ELSE, self.build_fragment_block(Node::Element(boundary), snippet.body))
    }

    /// Builds the statements that render the children of `boundary`, except the `failed` and `pending` snippets.
    fn build_boundary_children(&mut self, boundary: &'a Element<'a>) -> NodeList<'a> {
        let b = self.b;
        let is_content =
            |child: &Node| !matches!(child, Node::SnippetBlock(SnippetBlock { name: "failed" | "pending", .. }));
        let nodes = b.collect_slice(boundary.fragment.nodes.iter().copied().filter(is_content));
        let block = self.build_fragment_block(Node::Element(boundary), Fragment { nodes, ..boundary.fragment });
        wrap_in_markers(b, BLOCK_OPEN, block)
    }
}

fn find_snippet<'a>(boundary: &Element<'a>, name: &str) -> Option<&'a SnippetBlock<'a>> {
    boundary.fragment.nodes.iter().find_map(|&child| match child {
        Node::SnippetBlock(snippet) if snippet.name == name => Some(snippet),
        _ => None,
    })
}

fn find_attribute_expression<'a>(boundary: &Element<'a>, name: &str) -> Option<Js<'a>> {
    Some(boundary.find_attribute_value(name)?.as_expression()?.node)
}

fn wrap_in_markers<'a>(b: Builder<'a>, opening_marker: &'a str, statement: Js<'a>) -> NodeList<'a> {
    let build_marker = |marker| build_renderer_push(b, b.template_literal(&[marker], &[]));
    NodeList::from([build_marker(opening_marker), statement, build_marker(BLOCK_CLOSE)])
}
