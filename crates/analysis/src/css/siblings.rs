//! Relates each candidate to its possible preceding siblings, for the `+` and `~` combinators.
//!
//! Upstream: `phases/2-analyze/css/css-match.js`.

use sv_syntax::ast::{Element, ElementKind, Fragment, Node, SnippetBlock};

use super::candidates::Candidates;
use super::graph::{Graph, Vertex};
use super::relations::Distance;
use super::snippets::{RenderSites, SnippetLinks};

pub(super) fn build_sibling_graph(candidates: &Candidates, sites: &RenderSites, distance: Distance) -> Graph {
    let mut graph = Graph::new(candidates.len());
    let page = graph.get_target(candidates.get_page_index());
    for index in candidates.top_level.ones() {
        graph.relate_candidate(index, page);
    }
    let snippet_links = SnippetLinks::new(sites, &mut graph);
    let mut builder = SiblingBuilder { graph, candidates, sites, distance, snippet_links };
    builder.visit_fragment(candidates.template, Vertex::EMPTY);
    builder.graph
}

/// The candidates of a node sequence that a sibling combinator can match from the node after the sequence.
#[derive(Clone, Copy)]
pub(super) struct SiblingSet {
    pub vertex: Vertex,
    /// Whether the sequence always renders an element, so that `+` cannot match anything before it.
    pub is_definite: bool,
}

impl SiblingSet {
    pub const EMPTY: SiblingSet = SiblingSet::from_optional(Vertex::EMPTY);

    pub const fn from_optional(vertex: Vertex) -> Self {
        SiblingSet { vertex, is_definite: false }
    }

    /// `<svelte:element>` renders nothing if its tag is falsy.
    pub fn from_element(element: &Element, graph: &Graph) -> Self {
        SiblingSet { vertex: graph.get_target(element.id.index()), is_definite: element.kind == ElementKind::Regular }
    }

    /// Returns a vertex that reaches these siblings, and those of `preceding` that they do not hide.
    pub fn merge_siblings(self, preceding: Vertex, distance: Distance, graph: &mut Graph) -> Vertex {
        if self.is_definite && distance == Distance::Adjacent {
            return self.vertex;
        }
        graph.add_union(self.vertex, preceding)
    }

    /// Returns the set of this sequence followed by `next`.
    pub fn append_siblings(self, next: SiblingSet, distance: Distance, graph: &mut Graph) -> SiblingSet {
        let vertex = next.merge_siblings(self.vertex, distance, graph);
        SiblingSet { vertex, is_definite: self.is_definite || next.is_definite }
    }
}

/// The traversal of blocks, for any builder of a sibling graph.
pub(super) trait SiblingVisitor {
    fn get_graph(&mut self) -> &mut Graph;

    /// Relates the candidates in `fragment` to their siblings. `preceding` reaches the siblings before `fragment`.
    fn visit_fragment(&mut self, fragment: Fragment, preceding: Vertex) -> SiblingSet;

    /// Visits `node`, which renders at most one of its fragments.
    fn visit_block(&mut self, node: Node, preceding: Vertex) -> SiblingSet {
        let content = self.get_graph().add_vertex();
        let mut definite_branch_count = 0;
        for branch in node.iter_fragments() {
            // The end of one iteration precedes the start of the next.
            let is_repeated = matches!(node, Node::EachBlock(block) if block.body.id == branch.id);
            let branch_preceding = if is_repeated { self.get_graph().add_union(content, preceding) } else { preceding };
            let siblings = self.visit_fragment(branch, branch_preceding);
            self.get_graph().add_edge(content, siblings.vertex);
            definite_branch_count += usize::from(siblings.is_definite);
        }
        // An omitted branch renders nothing.
        let possible_branch_count = match node {
            Node::AwaitBlock(_) => 3,
            Node::IfBlock(_) | Node::EachBlock(_) => 2,
            _ => 1,
        };
        SiblingSet { vertex: content, is_definite: definite_branch_count == possible_branch_count }
    }
}

struct SiblingBuilder<'b, 'a> {
    graph: Graph,
    candidates: &'b Candidates<'b, 'a>,
    sites: &'b RenderSites,
    distance: Distance,
    snippet_links: SnippetLinks<'b>,
}

impl SiblingVisitor for SiblingBuilder<'_, '_> {
    fn get_graph(&mut self) -> &mut Graph {
        &mut self.graph
    }

    fn visit_fragment(&mut self, fragment: Fragment, preceding: Vertex) -> SiblingSet {
        self.visit_sequence(fragment.nodes.iter().copied(), preceding)
    }
}

impl SiblingBuilder<'_, '_> {
    fn visit_sequence<'a>(&mut self, nodes: impl Iterator<Item = Node<'a>>, mut preceding: Vertex) -> SiblingSet {
        let mut sequence = SiblingSet::EMPTY;
        for node in nodes {
            if let Some(siblings) = self.visit_node(node, preceding) {
                sequence = sequence.append_siblings(siblings, self.distance, &mut self.graph);
                preceding = siblings.merge_siblings(preceding, self.distance, &mut self.graph);
            }
        }
        sequence
    }

    /// Returns `None` if `node` renders no element among its siblings.
    fn visit_node(&mut self, node: Node, preceding: Vertex) -> Option<SiblingSet> {
        match node {
            Node::Element(element) if element.is_dom_element() => {
                self.graph.relate_candidate(element.id.index(), preceding);
                self.visit_fragment(element.fragment, Vertex::EMPTY);
                Some(SiblingSet::from_element(element, &self.graph))
            }
            _ if let Some(index) = self.candidates.find_index(node) => {
                Some(self.visit_unknown_content(node, index, preceding))
            }
            Node::Element(element) if element.kind == ElementKind::SvelteFragment => {
                Some(self.visit_block(node, preceding))
            }
            Node::Element(element) => {
                self.visit_fragment(element.fragment, Vertex::EMPTY);
                None
            }
            Node::SnippetBlock(snippet) => {
                self.visit_snippet(snippet);
                None
            }
            _ if node.is_control_flow() => Some(self.visit_block(node, preceding)),
            _ => None,
        }
    }

    /// Visits a component, boundary, slot, `{@render}` or `{@html}` tag, whose candidate is `index`.
    fn visit_unknown_content(&mut self, node: Node, index: usize, preceding: Vertex) -> SiblingSet {
        let content = self.graph.add_vertex();
        let content_or_preceding = self.graph.add_union(content, preceding);
        self.graph.relate_candidate(index, content_or_preceding);
        self.snippet_links.link_content(&mut self.graph, content, node);
        if !node.as_element().is_some_and(is_closed_boundary) {
            self.graph.add_edge(content, self.graph.get_target(index));
        }
        match node.as_element() {
            // A component can render its slots and snippets in any order, any number of times.
            Some(component) if component.is_component() => {
                self.snippet_links.link_context(&mut self.graph, node, content_or_preceding);
                self.visit_slots(component, content, content_or_preceding);
            }
            _ => {
                self.snippet_links.link_context(&mut self.graph, node, preceding);
                for fragment in node.iter_fragments() {
                    let siblings = self.visit_fragment(fragment, preceding);
                    self.graph.add_edge(content, siblings.vertex);
                }
            }
        }
        SiblingSet::from_optional(content)
    }

    /// Adds the slots of `component` to `content`. Each child with a `slot` attribute is a sequence by itself.
    fn visit_slots(&mut self, component: &Element, content: Vertex, preceding: Vertex) {
        let children = component.fragment.nodes.iter().copied();
        let has_slot = |child: &Node| child.as_element().and_then(Element::determine_slot).is_some();
        let default_slot = self.visit_sequence(children.clone().filter(|child| !has_slot(child)), preceding);
        self.graph.add_edge(content, default_slot.vertex);
        for child in children.filter(has_slot) {
            if let Some(siblings) = self.visit_node(child, preceding) {
                self.graph.add_edge(content, siblings.vertex);
            }
        }
    }

    fn visit_snippet(&mut self, snippet: &SnippetBlock) {
        let vertices = self.snippet_links.get_vertices(snippet);
        if self.sites.is_escaping(snippet) {
            self.graph.add_edge(vertices.context, self.graph.get_target(self.candidates.get_page_index()));
        }
        let body = self.visit_fragment(snippet.body, vertices.context);
        self.graph.add_edge(vertices.content, body.vertex);
    }
}

/// Whether `element` is a boundary that gets no snippet as an attribute, and so renders only content of this file.
fn is_closed_boundary(element: &Element) -> bool {
    element.kind == ElementKind::SvelteBoundary
        && element.attributes.iter().all(|attribute| attribute.name == "onerror")
}
