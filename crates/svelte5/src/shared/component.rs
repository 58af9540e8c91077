//! Builds the props object of a component call, including its snippets and `$$slots`.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/component.js`,
//! `phases/3-transform/server/visitors/shared/component.js`.

use smallvec::SmallVec;
use sv_base::Feature;
use sv_base::js_value::parse_array_index;
use sv_emit::{Builder, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::NodeList;
use crate::{CompilationUnit, runtime};

/// Collects properties and spreads in source order.
#[derive(Default)]
pub(crate) struct PropsBuilder<'a> {
    /// The spread arguments so far, and an object for each sequence of properties before one.
    sources: NodeList<'a>,
    /// The properties after the last spread.
    properties: SmallVec<Js<'a>, 12>,
}

impl<'a> PropsBuilder<'a> {
    pub fn push_prop(&mut self, property: Js<'a>) {
        self.properties.push(property);
    }

    pub fn push_spread(&mut self, b: Builder<'a>, argument: Js<'a>) {
        self.flush_properties(b);
        self.sources.push(argument);
    }

    fn flush_properties(&mut self, b: Builder<'a>) {
        if !self.properties.is_empty() {
            self.sources.push(b.object(&self.properties));
            self.properties.clear();
        }
    }

    /// Builds an object literal if there is no spread, and otherwise returns `merge_sources(sources)`.
    pub fn build_props(mut self, b: Builder<'a>, merge_sources: impl FnOnce(&[Js<'a>]) -> Js<'a>) -> Js<'a> {
        if self.sources.is_empty() {
            return b.object(&self.properties);
        }
        self.flush_properties(b);
        merge_sources(&self.sources)
    }

    /// Like `build_props`, with `spreads` after an object of all properties, even an empty one. `spreads` is empty in
    /// releases with `SLOT_SPREADS_IN_SOURCE_ORDER`.
    pub fn build_props_before_spreads(
        mut self,
        b: Builder<'a>,
        spreads: &[Js<'a>],
        merge_sources: impl FnOnce(&[Js<'a>]) -> Js<'a>,
    ) -> Js<'a> {
        if !spreads.is_empty() {
            self.sources.push(b.object(&self.properties));
            self.properties.clear();
            self.sources.extend(spreads.iter().copied());
        }
        self.build_props(b, merge_sources)
    }
}

/// The content that a component call passes for one slot.
pub(crate) struct SlotContent<'a> {
    pub name: &'a str,
    pub fragment: Fragment<'a>,
    /// The lowered function that renders `fragment`.
    pub function: Js<'a>,
    pub has_let_directives: bool,
}

/// Builds the `$$slots` prop, in which a component that uses `<slot>` looks up the content for each slot name.
#[derive(Default)]
pub(crate) struct SlotsBuilder<'a> {
    properties: NodeList<'a>,
}

impl<'a> SlotsBuilder<'a> {
    /// Groups the children of `component`, except snippets, by slot name.
    pub fn group_children_by_slot(b: Builder<'a>, component: &Element<'a>) -> SmallVec<(&'a str, Fragment<'a>), 1> {
        let nodes = component.fragment.nodes;
        let get_slot_name = |child: Node<'a>| child.as_element().and_then(Element::determine_slot);
        let is_snippet = |child: Node<'a>| matches!(child, Node::SnippetBlock(_));
        if !nodes.is_empty() && nodes.iter().all(|&child| !is_snippet(child) && get_slot_name(child).is_none()) {
            return SmallVec::from([("default", component.fragment)]);
        }
        let children = nodes.iter().copied().filter(|&child| !is_snippet(child));
        group_by_key(children.map(|child| (get_slot_name(child).unwrap_or("default"), child)))
            .into_iter()
            .map(|(name, nodes)| (name, Fragment { nodes: b.collect_slice(nodes), ..component.fragment }))
            .collect()
    }

    /// Passes `snippet` as a prop, and marks the slot of the same name as filled.
    pub fn add_snippet(&mut self, b: Builder<'a>, props: &mut PropsBuilder<'a>, snippet: &SnippetBlock<'a>) {
        props.push_prop(b.property(snippet.name, snippet.id));
        let slot_name = if snippet.name == "children" { "default" } else { snippet.name };
        self.properties.push(b.property(slot_name, b.boolean(true)));
    }

    /// Passes `content` to `component`. The default slot becomes the `children` prop, through `wrap_snippet`,
    /// unless it has `let:` directives or `component` has a `children` attribute.
    pub fn add_slot(
        &mut self,
        b: Builder<'a>,
        props: &mut PropsBuilder<'a>,
        component: &Element<'a>,
        content: SlotContent<'a>,
        wrap_snippet: impl FnOnce(Js<'a>) -> Js<'a>,
    ) {
        let SlotContent { name, fragment, function, has_let_directives } = content;
        if name != "default" || component.find_attribute("children").is_some() {
            self.properties.push(b.property(name, function));
        } else if has_let_directives || fragment.nodes.iter().any(is_svelte_fragment_with_let) {
            self.properties.push(b.property(name, function));
            props.push_prop(b.property("children", runtime::INVALID_DEFAULT_SNIPPET));
        } else {
            self.properties.push(b.property(name, b.boolean(true)));
            props.push_prop(b.property("children", wrap_snippet(function)));
        }
    }

    pub fn push_slots_prop(self, b: Builder<'a>, props: &mut PropsBuilder<'a>) {
        if !self.properties.is_empty() {
            props.push_prop(b.property("$$slots", b.object(&self.properties)));
        }
    }
}

fn is_svelte_fragment_with_let(node: &Node) -> bool {
    matches!(node, Node::Element(element)
        if element.kind == ElementKind::SvelteFragment && element.attributes.iter().any(Attribute::is_let))
}

/// Builds the development check that the snippet `block` is called by `{@render}`.
/// `build_argument` builds the value that the check inspects.
pub(crate) fn build_snippet_validation<'a>(
    unit: &CompilationUnit<'a>,
    block: &SnippetBlock<'a>,
    build_argument: impl FnOnce() -> Js<'a>,
) -> Option<Js<'a>> {
    let b = unit.b;
    if !unit.options.dev {
        None
    } else if unit.analysis.features.contains(Feature::SNIPPET_VALIDATION_TAKES_NAME) {
        Some(call_statement!(b, runtime::VALIDATE_SNIPPET_ARGS, b.string(block.name), build_argument()))
    } else {
        Some(call_statement!(b, runtime::VALIDATE_SNIPPET_ARGS, build_argument()))
    }
}

/// Groups the values of `entries` by key, in JavaScript's property order: array indices ascending, then the other keys
/// in insertion order.
pub(crate) fn group_by_key<'k, T>(entries: impl IntoIterator<Item = (&'k str, T)>) -> Vec<(&'k str, Vec<T>)> {
    let mut groups: Vec<(&str, Vec<T>)> = Vec::new();
    for (key, value) in entries {
        match groups.iter_mut().find(|(group_key, _)| *group_key == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups.sort_by_key(|(key, _)| parse_array_index(key).unwrap_or(u32::MAX));
    groups
}
