//! The stack of nodes whose closing tag has not been read yet.
//!
//! Upstream: `phases/1-parse/index.js`.

use sv_base::{Error, IntoSpan, MAX_DEPTH, Result, Span, create_depth_error, errors};

use super::Parser;
use crate::ast::*;

pub(super) enum OpenNode<'a> {
    Element(&'a mut Element<'a>),
    If(&'a mut IfBlock<'a>),
    Each(&'a mut EachBlock<'a>),
    Await(&'a mut AwaitBlock<'a>),
    Key(&'a mut KeyBlock<'a>),
    Snippet(&'a mut SnippetBlock<'a>),
}

/// Identifies the fragment of an open node that is being parsed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Branch {
    First,
    Else,
    Then,
    Catch,
}

pub(super) struct StackFrame<'a> {
    pub node: OpenNode<'a>,
    pub branch: Branch,
    /// The index in `Parser::nodes` of the first child of `branch`.
    pub first_child_index: usize,
    /// The source offset of the start of `branch`.
    pub branch_start: u32,
}

/// Creates the initial value of a fragment field, which `OpenNode::set_fragment` overwrites.
pub(super) const fn create_placeholder_fragment<'a>() -> Fragment<'a> {
    Fragment { id: FragmentId::new(0), nodes: &[] }
}

impl<'a> OpenNode<'a> {
    pub fn get_start_offset(&self) -> u32 {
        match self {
            OpenNode::Element(element) => element.span.start,
            OpenNode::If(block) => block.span.start,
            OpenNode::Each(block) => block.span.start,
            OpenNode::Await(block) => block.span.start,
            OpenNode::Key(block) => block.span.start,
            OpenNode::Snippet(block) => block.span.start,
        }
    }

    /// Creates the `block_unclosed` error for this node. Svelte also uses that code for components and special elements.
    pub fn create_unclosed_error(&self, location: impl IntoSpan) -> Error {
        let keyword = match self {
            OpenNode::Element(Element { name, .. }) => {
                return errors::block_unclosed(location, &format!("`<{name}>`"), &format!("</{name}>"));
            }
            OpenNode::If(_) => "if",
            OpenNode::Each(_) => "each",
            OpenNode::Await(_) => "await",
            OpenNode::Key(_) => "key",
            OpenNode::Snippet(_) => "snippet",
        };
        errors::block_unclosed(location, &format!("`{{#{keyword}}}` block"), &format!("{{/{keyword}}}"))
    }

    pub fn as_element(&self) -> Option<&Element<'a>> {
        if let OpenNode::Element(element) = self { Some(element) } else { None }
    }

    fn set_fragment(&mut self, branch: Branch, fragment: Fragment<'a>) {
        let with_body = |branch: Option<AwaitBranch<'a>>| branch.map(|branch| AwaitBranch { body: fragment, ..branch });
        match (self, branch) {
            (OpenNode::Element(element), _) => element.fragment = fragment,
            (OpenNode::If(block), Branch::First) => block.consequent = fragment,
            (OpenNode::If(block), _) => block.alternate = Some(fragment),
            (OpenNode::Each(block), Branch::First) => block.body = fragment,
            (OpenNode::Each(block), _) => block.fallback = Some(fragment),
            (OpenNode::Await(block), Branch::Then) => block.then = with_body(block.then),
            (OpenNode::Await(block), Branch::Catch) => block.catch = with_body(block.catch),
            (OpenNode::Await(block), _) => block.pending = Some(fragment),
            (OpenNode::Key(block), _) => block.fragment = fragment,
            (OpenNode::Snippet(block), _) => block.body = fragment,
        }
    }

    fn into_node(self, end: u32) -> Node<'a> {
        macro_rules! finish_node {
            ($variant:ident, $node:ident) => {{
                $node.span.end = end;
                Node::$variant($node)
            }};
        }
        match self {
            OpenNode::Element(element) => finish_node!(Element, element),
            OpenNode::If(block) => finish_node!(IfBlock, block),
            OpenNode::Each(block) => finish_node!(EachBlock, block),
            OpenNode::Await(block) => finish_node!(AwaitBlock, block),
            OpenNode::Key(block) => finish_node!(KeyBlock, block),
            OpenNode::Snippet(block) => finish_node!(SnippetBlock, block),
        }
    }
}

impl<'a> Parser<'a, '_> {
    pub(super) fn push_open_node(&mut self, node: OpenNode<'a>, branch: Branch) -> Result {
        if self.stack.len() >= MAX_DEPTH as usize {
            return Err(create_depth_error(node.get_start_offset()));
        }
        self.stack.push(StackFrame { node, branch, first_child_index: self.nodes.len(), branch_start: self.offset });
        Ok(())
    }

    pub(super) fn get_current_node(&mut self) -> Option<&mut OpenNode<'a>> {
        self.stack.last_mut().map(|frame| &mut frame.node)
    }

    pub(super) fn get_current_element(&self) -> Option<&Element<'a>> {
        self.stack.last()?.node.as_element()
    }

    fn finish_branch(&mut self, frame: &mut StackFrame<'a>) {
        frame.node.set_fragment(frame.branch, self.create_fragment(frame.first_child_index));
        if self.options.svelte4 {
            self.branch_spans.push(Span::new(frame.branch_start, self.tag_start));
        }
    }

    /// Finishes the current branch of the innermost open node and starts `branch`.
    pub(super) fn start_branch(&mut self, branch: Branch) {
        if let Some(mut frame) = self.stack.pop() {
            self.finish_branch(&mut frame);
            self.stack.push(StackFrame { branch, branch_start: self.tag_start, ..frame });
        }
    }

    /// Closes the innermost open node at offset `end` and appends it to the children of its parent.
    pub(super) fn close_current_node(&mut self, end: u32) {
        if let Some(mut frame) = self.stack.pop() {
            self.finish_branch(&mut frame);
            self.nodes.push(frame.node.into_node(end));
        }
    }
}
