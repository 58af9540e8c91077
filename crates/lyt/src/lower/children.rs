//! Lowers lists of child nodes, and text.

use smallvec::SmallVec;
use sv_base::Result;
use sv_syntax::js::{Js, JsNodeKind};

use super::Lowering;
use super::control_flow::{ChainOutput, get_chain_length};
use crate::ast::*;
use crate::code_buffer::CodeSlice;
use crate::errors;

/// How the runtime reaches a node during an update.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PatchMode {
    /// The enclosing block tracks the node if it has a patch flag.
    Tracked,
    /// The node is in a list that is diffed in full, so it is a block if it is dynamic.
    FullDiff,
    /// The node can replace a node of another branch, so it is a block even if it is static. The block id
    /// distinguishes the two.
    Conditional,
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn lower_root(&mut self, nodes: &'a [Node<'a>]) -> Result<Js<'a>> {
        if nodes.is_empty() { Ok(self.b.null()) } else { self.lower_to_node_or_array(nodes, PatchMode::FullDiff) }
    }

    /// Builds the `children` argument of `h` for an element.
    pub(super) fn lower_children(&mut self, nodes: &'a [Node<'a>], mode: PatchMode) -> Result<Option<Js<'a>>> {
        let children = match *nodes {
            [] => return Ok(None),
            [Node::Text(&Text { parts: &[TextPart::Interpolation(code)], .. })] => self.lower_interpolation(code)?,
            [Node::Text(text)] => self.lower_text(text)?,
            [Node::Element(element)]
                if element.find_directive(DirectiveKind::Each).is_some()
                    && element.find_branch_directive().is_none() =>
            {
                self.lower_chain(nodes, ChainOutput::Nodes(mode))?
            }
            _ => self.lower_to_array(nodes, mode)?,
        };
        Ok(Some(children))
    }

    pub(super) fn lower_to_array(&mut self, nodes: &'a [Node<'a>], mode: PatchMode) -> Result<Js<'a>> {
        Ok(self.b.array(&self.lower_array_items(nodes, mode)?))
    }

    /// Like `lower_to_array`, but omits the array if it would have one item.
    pub(super) fn lower_to_node_or_array(&mut self, nodes: &'a [Node<'a>], mode: PatchMode) -> Result<Js<'a>> {
        Ok(match self.lower_array_items(nodes, mode)?[..] {
            [item] if !matches!(item.kind, JsNodeKind::Spread(_)) => item,
            ref items => self.b.array(items),
        })
    }

    fn lower_array_items(&mut self, mut nodes: &'a [Node<'a>], mode: PatchMode) -> Result<SmallVec<Js<'a>, 8>> {
        let mut items = SmallVec::new();
        while let Some(&first) = nodes.first() {
            let hoisted_count = if mode == PatchMode::Conditional { 0 } else { self.count_hoistable_nodes(nodes) };
            let group_length = if hoisted_count > 0 { hoisted_count } else { get_chain_length(nodes) };
            let (group, rest) = nodes.split_at(group_length);
            items.push(match first {
                _ if hoisted_count > 0 => self.hoist_nodes(group)?,
                Node::Text(text) => self.lower_text(text)?,
                Node::Element(_) => self.lower_chain(group, ChainOutput::Nodes(mode))?,
            });
            nodes = rest;
        }
        Ok(items)
    }

    /// Builds a string expression in which `null` and `undefined` interpolate as the empty string.
    fn lower_text(&mut self, text: &Text<'a>) -> Result<Js<'a>> {
        let b = self.b;
        if let Some(literal) = text.as_literal() {
            return Ok(b.node_at(text.span, JsNodeKind::String(literal)));
        }
        let mut quasis = SmallVec::<_, 4>::from([""]);
        let mut expressions = SmallVec::<_, 4>::new();
        for &part in text.parts {
            match part {
                TextPart::Literal(literal) => quasis[expressions.len()] = literal,
                TextPart::Interpolation(code) => {
                    expressions.push(b.coalesce(self.lower_interpolation(code)?, b.string("")));
                    quasis.push("");
                }
            }
        }
        Ok(b.copy_with_span(text.span, b.template_literal(&quasis, &expressions)))
    }

    fn lower_interpolation(&mut self, code: CodeSlice<'a>) -> Result<Js<'a>> {
        if code.is_blank() { Err(errors::interpolation_empty(code.start)) } else { self.lower_expression(code) }
    }
}
