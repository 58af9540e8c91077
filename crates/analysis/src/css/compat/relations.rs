//! The relation of each combinator between DOM elements, in both directions.
//!
//! The page's candidate represents the elements of other files: a sibling rendered by a component, a slot or a
//! `{@render}` tag, or a parent rendered by a component.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use sv_base::Feature;
use sv_syntax::ast::*;
use sv_syntax::css::CombinatorKind;

use crate::css::candidates::Candidates;
use crate::css::graph::{Graph, Vertex};
use crate::css::relations::Distance;
use crate::css::siblings::{SiblingSet, SiblingVisitor};
use crate::css::snippets::{RenderSites, SnippetLinks};

/// The order in which a selector is evaluated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From right to left, to ancestors and preceding siblings.
    Backward,
    /// From left to right, to descendants and following siblings, as in `:has()`.
    Forward,
}

/// Builds each graph when a selector first needs it.
pub struct Relations<'c, 'a> {
    candidates: &'c Candidates<'c, 'a>,
    render_sites: OnceCell<RenderSites>,
    /// By `CombinatorKind` and `Direction`.
    graphs: [[OnceCell<Graph>; 2]; 4],
}

impl<'c, 'a> Relations<'c, 'a> {
    pub fn new(candidates: &'c Candidates<'c, 'a>) -> Self {
        Relations { candidates, render_sites: OnceCell::new(), graphs: Default::default() }
    }

    /// Returns `None` for `||`, which depends on the layout of a table.
    pub fn get_graph(&self, combinator: CombinatorKind, direction: Direction) -> Option<&Graph> {
        let graph = &self.graphs.get(combinator as usize)?[direction as usize];
        Some(graph.get_or_init(|| self.build_graph(combinator, direction)))
    }

    fn build_graph(&self, combinator: CombinatorKind, direction: Direction) -> Graph {
        let candidates = self.candidates;
        let mut graph = Graph::new(candidates.len());
        let snippet_links =
            SnippetLinks::new(self.render_sites.get_or_init(|| RenderSites::new(candidates)), &mut graph);
        let is_adjacent = matches!(combinator, CombinatorKind::Child | CombinatorKind::NextSibling);
        let mut builder = GraphBuilder {
            foreign: graph.get_target(candidates.get_page_index()),
            graph,
            distance: if is_adjacent { Distance::Adjacent } else { Distance::Any },
            direction,
            snippet_links,
            can_component_be_parent: candidates.features.contains(Feature::CSS_COMPONENT_CAN_BE_PARENT),
        };
        let nodes = candidates.template.nodes;
        match (combinator, direction) {
            (CombinatorKind::NextSibling | CombinatorKind::SubsequentSibling, _) => {
                builder.visit_fragment(candidates.template, Vertex::EMPTY);
            }
            (_, Direction::Backward) => builder.link_ancestors(nodes, Vertex::EMPTY, None),
            (_, Direction::Forward) => builder.link_descendants(nodes, Vertex::EMPTY, None),
        }
        builder.graph
    }
}

struct GraphBuilder<'s> {
    graph: Graph,
    foreign: Vertex,
    distance: Distance,
    direction: Direction,
    snippet_links: SnippetLinks<'s>,
    can_component_be_parent: bool,
}

/// The enclosing `<select>`.
#[derive(Clone, Copy)]
struct SelectContext {
    /// Reaches the content of its options.
    option_content: Vertex,
    is_in_option: bool,
}

impl GraphBuilder<'_> {
    /// `selected_content` is the `<selectedcontent>` of the enclosing `<select>`, which clones an option's content.
    fn link_ancestors(&mut self, nodes: &[Node], ancestors: Vertex, selected_content: Option<ElementId>) {
        for &node in nodes {
            let mut ancestors = ancestors;
            let mut selected_content = selected_content;
            match node {
                Node::Element(element) if element.is_dom_element() => {
                    self.graph.relate_candidate(element.id.index(), ancestors);
                    let target = self.graph.get_target(element.id.index());
                    ancestors = match self.distance {
                        Distance::Adjacent => target,
                        Distance::Any => self.graph.add_union(target, ancestors),
                    };
                    if element.is_regular_named("select") {
                        selected_content = find_selected_content(node);
                    } else if element.is_regular_named("option")
                        && let Some(id) = selected_content
                    {
                        ancestors = self.graph.add_union(self.graph.get_target(id.index()), ancestors);
                    }
                }
                Node::Element(element) if element.is_component() => {
                    if self.can_component_be_parent {
                        ancestors = self.graph.add_union(self.foreign, ancestors);
                    }
                    self.snippet_links.link_context(&mut self.graph, node, ancestors);
                }
                Node::RenderTag(_) => self.snippet_links.link_context(&mut self.graph, node, ancestors),
                Node::SnippetBlock(snippet) => ancestors = self.snippet_links.get_vertices(snippet).context,
                _ => {}
            }
            for fragment in node.iter_fragments() {
                self.link_ancestors(fragment.nodes, ancestors, selected_content);
            }
        }
    }

    /// Adds edges from `parent_content` to the elements in `nodes`.
    fn link_descendants(&mut self, nodes: &[Node], parent_content: Vertex, select: Option<SelectContext>) {
        for &node in nodes {
            let mut content = parent_content;
            let mut select = select;
            match node {
                Node::Element(element) if element.is_dom_element() => {
                    let index = element.id.index();
                    content = self.graph.add_vertex();
                    self.graph.relate_candidate(index, content);
                    self.graph.add_edge(parent_content, self.graph.get_target(index));
                    if self.distance == Distance::Any {
                        self.graph.add_edge(parent_content, content);
                    }
                    match (element.name, &mut select) {
                        ("select", _) => select = Some(self.enter_select(select)),
                        ("selectedcontent", Some(select)) => self.graph.relate_candidate(index, select.option_content),
                        ("option", Some(select)) if !select.is_in_option => {
                            self.graph.add_edge(select.option_content, content);
                            select.is_in_option = true;
                        }
                        _ => {}
                    }
                }
                Node::RenderTag(_) => self.snippet_links.link_content(&mut self.graph, parent_content, node),
                Node::SnippetBlock(snippet) => {
                    content = self.snippet_links.get_vertices(snippet).content;
                    self.graph.add_edge(parent_content, content);
                }
                _ => {}
            }
            for fragment in node.iter_fragments() {
                self.link_descendants(fragment.nodes, content, select);
            }
        }
    }

    fn enter_select(&mut self, outer: Option<SelectContext>) -> SelectContext {
        let option_content = self.graph.add_vertex();
        if let Some(outer) = outer
            && !outer.is_in_option
        {
            self.graph.add_edge(outer.option_content, option_content);
        }
        SelectContext { option_content, is_in_option: false }
    }

    /// Relates each element in `nodes` to its siblings in `direction`, which are the nodes for which `get_slot` returns
    /// the same slot. `outer` reaches the siblings beyond `nodes`.
    fn link_slot_siblings<'a>(
        &mut self,
        nodes: &[Node<'a>],
        outer: Vertex,
        get_slot: fn(&Element<'a>) -> Option<&'a str>,
    ) -> SiblingSet {
        let mut sequence = SiblingSet::EMPTY;
        let mut default_slot = outer;
        let mut named_slots = FxHashMap::default();
        for index in 0..nodes.len() {
            let node = nodes[if self.direction == Direction::Backward { index } else { nodes.len() - 1 - index }];
            let previous = match node.as_element().and_then(get_slot) {
                None | Some("default") => &mut default_slot,
                Some(name) => named_slots.entry(name).or_insert(outer),
            };
            let Some(siblings) = self.link_node_siblings(node, *previous) else { continue };
            let kind = node.as_element().map(|element| element.kind);
            if kind != Some(ElementKind::Component) {
                sequence = sequence.append_siblings(siblings, self.distance, &mut self.graph);
            }
            if !has_slot_attribute(node) {
                *previous = siblings.merge_siblings(*previous, self.distance, &mut self.graph);
            }
            if matches!(node, Node::RenderTag(_)) || matches!(kind, Some(ElementKind::Component | ElementKind::Slot)) {
                *previous = self.graph.add_union(self.foreign, *previous);
            }
        }
        sequence
    }

    /// Links `node` and its descendants. Returns `None` if sibling combinators skip `node`.
    fn link_node_siblings(&mut self, node: Node, previous: Vertex) -> Option<SiblingSet> {
        match node {
            Node::Element(element) if element.is_dom_element() => {
                self.graph.relate_candidate(element.id.index(), previous);
                self.visit_fragment(element.fragment, Vertex::EMPTY);
                Some(SiblingSet::from_element(element, &self.graph))
            }
            Node::Element(element) if element.is_component() => {
                let children = self.link_slot_siblings(element.fragment.nodes, previous, Element::determine_slot);
                let siblings = self.link_renderer_siblings(node, previous);
                self.graph.add_edge(siblings.vertex, children.vertex);
                (element.kind == ElementKind::Component).then_some(siblings)
            }
            Node::Element(element) if element.kind == ElementKind::Slot => {
                Some(SiblingSet::from_optional(self.visit_fragment(element.fragment, previous).vertex))
            }
            Node::Element(element) => {
                self.visit_fragment(element.fragment, Vertex::EMPTY);
                None
            }
            Node::SnippetBlock(snippet) => {
                let vertices = self.snippet_links.get_vertices(snippet);
                let body = self.visit_fragment(snippet.body, vertices.context);
                self.graph.add_edge(vertices.content, body.vertex);
                None
            }
            Node::RenderTag(_) => Some(self.link_renderer_siblings(node, previous)),
            _ if node.is_control_flow() => Some(self.visit_block(node, previous)),
            _ => None,
        }
    }

    fn link_renderer_siblings(&mut self, renderer: Node, previous: Vertex) -> SiblingSet {
        let content = self.graph.add_vertex();
        self.snippet_links.link_context(&mut self.graph, renderer, previous);
        self.snippet_links.link_content(&mut self.graph, content, renderer);
        SiblingSet::from_optional(content)
    }
}

impl SiblingVisitor for GraphBuilder<'_> {
    fn get_graph(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn visit_fragment(&mut self, fragment: Fragment, preceding: Vertex) -> SiblingSet {
        self.link_slot_siblings(fragment.nodes, preceding, |_| None)
    }
}

/// Returns the first `<selectedcontent>` in `node`.
fn find_selected_content(node: Node) -> Option<ElementId> {
    if let Some(element) = node.as_element()
        && element.is_regular_named("selectedcontent")
    {
        return Some(element.id);
    }
    node.iter_fragments().flat_map(|fragment| fragment.nodes).find_map(|&child| find_selected_content(child))
}

fn has_slot_attribute(node: Node) -> bool {
    let is_slot =
        |attribute: &Attribute| attribute.name.eq_ignore_ascii_case("slot") && attribute.as_plain_value().is_some();
    node.as_element()
        .is_some_and(|element| element.kind == ElementKind::Regular && element.attributes.iter().any(is_slot))
}
