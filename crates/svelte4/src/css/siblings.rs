//! Finds the elements that can precede a node in the DOM, for any combination of block branches.
//!
//! Upstream (Svelte 4): `compile/css/Selector.js`.

use crate::tree::{Element, Node, NodeKind};

/// An element with its node in the tree.
pub(super) type ElementNode<'a> = (&'a Node<'a>, &'a Element<'a>);

/// A backward search from one node.
pub(super) struct SiblingSearch<'a, 'm> {
    /// Nearest first.
    pub siblings: Vec<ElementNode<'a>>,
    pub steps: Vec<SearchStep<'a>>,
    /// Whether the search passed a `<slot>`, which can render any element.
    pub has_slot: bool,
    /// Whether the search stops at the first definite element, as `+` does.
    is_adjacent: bool,
    /// Ends the search at a node from which an earlier search continued.
    is_memoized: &'m dyn Fn(&Node<'a>) -> bool,
}

/// A node from which the search continued.
pub(super) struct SearchStep<'a> {
    pub node: &'a Node<'a>,
    /// The length of `siblings` when the search reached `node`.
    pub sibling_count: usize,
}

impl<'a, 'm> SiblingSearch<'a, 'm> {
    /// Runs the search for `combinator`, which is `+` or `~`.
    pub fn new(node: &'a Node<'a>, combinator: &str, is_memoized: &'m dyn Fn(&Node<'a>) -> bool) -> Self {
        let is_adjacent = combinator == "+";
        let mut search =
            SiblingSearch { siblings: Vec::new(), steps: Vec::new(), has_slot: false, is_adjacent, is_memoized };
        search.add_preceding_siblings(node);
        search
    }

    fn add_preceding_siblings(&mut self, mut node: &'a Node<'a>) {
        while !self.add_fragment_siblings(node) {
            let Some(parent) = node.parent else { return };
            match parent.kind.get() {
                // The end of one iteration precedes the start of the next.
                NodeKind::EachBlock(_) if !matches!(node.kind.get(), NodeKind::Branch) => {
                    self.add_trailing_elements(parent);
                }
                NodeKind::EachBlock(_) | NodeKind::IfBlock(_) | NodeKind::AwaitBlock(_) | NodeKind::Branch => {}
                _ => return,
            }
            node = parent;
        }
    }

    /// Adds the siblings before `node` in its fragment. Returns whether the search is complete.
    fn add_fragment_siblings(&mut self, mut node: &'a Node<'a>) -> bool {
        loop {
            self.steps.push(SearchStep { node, sibling_count: self.siblings.len() });
            if (self.is_memoized)(node) {
                return true;
            }
            let Some(previous) = self.find_previous_node(node) else { return false };
            let is_definite = has_slot_attribute(previous) || self.add_trailing_elements(previous);
            if is_definite && self.is_adjacent {
                return true;
            }
            node = previous;
        }
    }

    /// Returns the node before `node`, treating each `<slot>` as its fallback content.
    fn find_previous_node(&mut self, mut node: &'a Node<'a>) -> Option<&'a Node<'a>> {
        let is_slot = |node: &&Node| matches!(node.kind.get(), NodeKind::Slot(_));
        let mut has_slot = false;
        loop {
            has_slot |= is_slot(&node);
            node = match node.children.get().last() {
                Some(last_child) if is_slot(&node) => last_child,
                _ => {
                    let mut node_and_slots = std::iter::successors(Some(node), |node| node.parent.filter(is_slot));
                    node_and_slots.find_map(|node| node.previous.get())?
                }
            };
            if !is_slot(&node) {
                self.has_slot |= has_slot;
                return Some(node);
            }
        }
    }

    /// Adds the elements that the output of `node` can end with. Returns whether it definitely renders one.
    fn add_trailing_elements(&mut self, node: &'a Node<'a>) -> bool {
        match node.kind.get() {
            NodeKind::IfBlock(block) => {
                let is_consequent_definite = self.add_branch_elements(node);
                let is_alternate_definite =
                    block.alternate.get().is_some_and(|branch| self.add_branch_elements(branch));
                is_consequent_definite && is_alternate_definite
            }
            NodeKind::EachBlock(block) => {
                // Svelte 4 decides by the `{:else}` branch alone.
                self.add_branch_elements(node);
                block.else_block.get().is_some_and(|branch| self.add_branch_elements(branch))
            }
            NodeKind::AwaitBlock(block) => {
                let mut is_definite = true;
                for branch in &block.branches {
                    is_definite &= self.add_branch_elements(branch.node);
                }
                is_definite
            }
            NodeKind::Element(element) => {
                self.siblings.push((node, element));
                true
            }
            _ => false,
        }
    }

    /// Like `add_trailing_elements`, for the children of `branch`.
    fn add_branch_elements(&mut self, branch: &'a Node<'a>) -> bool {
        let mut is_definite = false;
        for child in branch.children.get().iter().rev() {
            is_definite |= self.add_trailing_elements(child);
            if is_definite && self.is_adjacent {
                break;
            }
        }
        is_definite
    }
}

fn has_slot_attribute(node: &Node) -> bool {
    node.as_element().is_some_and(|element| {
        element.attributes.get().iter().any(|attribute| attribute.name.eq_ignore_ascii_case("slot"))
    })
}
