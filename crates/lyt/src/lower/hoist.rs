//! Hoists static nodes, so that they are created only once.

use std::hash::{DefaultHasher, Hash, Hasher};

use sv_base::Result;
use sv_emit::Builder;
use sv_syntax::js::{AssignmentOperator, Js};

use super::Lowering;
use super::children::PatchMode;
use super::names::{CACHE, HOISTED_PREFIX};
use crate::ast::{Node, walk_nodes};

pub struct Hoist<'a> {
    pub name: &'a str,
    /// One element, or consecutive siblings.
    pub nodes: &'a [Node<'a>],
    pub value: Js<'a>,
}

impl<'a> Lowering<'a, '_> {
    /// Counts the leading `nodes` to hoist together. A single text node or empty element is too cheap to hoist.
    pub(super) fn count_hoistable_nodes(&self, nodes: &[Node]) -> usize {
        if !self.options.optimize {
            return 0;
        }
        match nodes.iter().take_while(|node| node.is_static()).count() {
            1 if nodes[0].as_element().is_none_or(|element| element.children.is_empty()) => 0,
            count => count,
        }
    }

    /// Hoists `nodes`, and returns the array item that replaces them.
    pub(super) fn hoist_nodes(&mut self, nodes: &'a [Node<'a>]) -> Result<Js<'a>> {
        let b = self.b;
        self.options.optimize = false;
        let value = self.lower_to_node_or_array(nodes, PatchMode::Tracked)?;
        self.options.optimize = true;
        let name = self.names.get_top_level_name(b.format_numbered_name(HOISTED_PREFIX, self.hoists.len() + 1));
        self.hoists.push(Hoist { name, nodes, value });
        let reference = if self.options.script_declarations.is_some() {
            b.id(name)
        } else {
            build_cached_value(b, b.static_member(CACHE, name), value)
        };
        Ok(if nodes.len() > 1 { b.spread(reference) } else { reference })
    }
}

/// Builds `cache_entry ??= value`.
fn build_cached_value<'a>(b: Builder<'a>, cache_entry: Js<'a>, value: Js<'a>) -> Js<'a> {
    b.assignment(cache_entry, AssignmentOperator::LogicalNullish, value)
}

/// Binds the cache for `hoists` in `expression`, which has no module scope to hoist to. The cache is a property of
/// `h`, whose name contains a hash of the hoisted nodes.
pub fn wrap_in_hoist_cache<'a>(b: Builder<'a>, expression: Js<'a>, hoists: &[Hoist]) -> Js<'a> {
    if hoists.is_empty() {
        return expression;
    }
    let mut hasher = DefaultHasher::new();
    for hoist in hoists {
        hoist.nodes.len().hash(&mut hasher);
        walk_nodes(hoist.nodes, 0, &mut |node, _| match node {
            Node::Text(text) => text.as_literal().hash(&mut hasher),
            Node::Element(element) => {
                (element.tag, element.attributes.len(), element.children.len()).hash(&mut hasher);
                for attribute in element.attributes {
                    (attribute.name, attribute.value).hash(&mut hasher);
                }
            }
        });
    }
    let cache_entry = b.static_member("h", b.alloc_str(format!("{CACHE}_{:016x}", hasher.finish())));
    b.call(b.arrow(&[b.id(CACHE)], expression), &[build_cached_value(b, cache_entry, b.object(&[]))])
}
