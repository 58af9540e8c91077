//! Relates each candidate to its possible parents or ancestors, for the child and descendant combinators.
//!
//! Upstream: `phases/2-analyze/css/css-match.js`.

use sv_syntax::ast::{Element, Fragment, Node, SnippetBlock};

use super::candidates::Candidates;
use super::graph::{Graph, Vertex};
use super::relations::Distance;
use super::snippets::{RenderSites, SnippetLinks};

pub(super) fn build_ancestor_graph(candidates: &Candidates, sites: &RenderSites, distance: Distance) -> Graph {
    let mut graph = Graph::new(candidates.len());
    let page = graph.get_target(candidates.get_page_index());
    graph.relate_candidate(candidates.get_page_index(), page);
    let ancestor_links = SnippetLinks::new(sites, &mut graph);
    let select_links = SnippetLinks::new(sites, &mut graph);
    let mut builder = AncestorBuilder { graph, candidates, sites, distance, ancestor_links, select_links };
    let context = AncestorContext { ancestors: page, option_ancestors: Vertex::EMPTY, select: Vertex::EMPTY };
    builder.visit_fragment(candidates.template, context);
    builder.graph
}

struct AncestorBuilder<'b, 'a> {
    graph: Graph,
    candidates: &'b Candidates<'b, 'a>,
    sites: &'b RenderSites,
    distance: Distance,
    /// Carries `AncestorContext::ancestors` into snippets.
    ancestor_links: SnippetLinks<'b>,
    /// Carries `AncestorContext::option_ancestors` and `AncestorContext::select` into snippets.
    select_links: SnippetLinks<'b>,
}

/// The browser clones the content of the selected `<option>` into each `<selectedcontent>` of its `<select>`, so that
/// content has a second set of ancestors.
#[derive(Clone, Copy)]
struct AncestorContext {
    /// Reaches the parents or ancestors of the nodes in this context.
    ancestors: Vertex,
    /// Reaches the second set of ancestors for the content of an `<option>` in this context.
    option_ancestors: Vertex,
    /// The vertex of the enclosing `<select>`, to which each `<selectedcontent>` adds itself.
    select: Vertex,
}

impl AncestorBuilder<'_, '_> {
    fn visit_fragment(&mut self, fragment: Fragment, context: AncestorContext) {
        for &node in fragment.nodes {
            let child_context = match node {
                Node::Element(element) if element.is_dom_element() => self.visit_element(element, context),
                Node::SnippetBlock(snippet) => self.visit_snippet(snippet, context),
                _ if let Some(index) = self.candidates.find_index(node) => {
                    self.visit_unknown_content(node, index, context)
                }
                _ => context,
            };
            for child_fragment in node.iter_fragments() {
                self.visit_fragment(child_fragment, child_context);
            }
        }
    }

    /// Returns the context of the children of `element`.
    fn visit_element(&mut self, element: &Element, context: AncestorContext) -> AncestorContext {
        self.graph.relate_candidate(element.id.index(), context.ancestors);
        let target = self.graph.get_target(element.id.index());
        let mut child_context = AncestorContext { ancestors: self.extend_chain(target, context.ancestors), ..context };
        match element.name {
            "select" => {
                child_context.select = self.graph.add_vertex();
                self.graph.add_edge(context.select, child_context.select);
                child_context.option_ancestors = self.extend_chain(child_context.select, context.option_ancestors);
            }
            "selectedcontent" if self.candidates.subjects.contains(element.id.index()) => {
                self.graph.add_edge(context.select, child_context.ancestors);
            }
            "option" => {
                child_context.ancestors = self.graph.add_union(child_context.ancestors, context.option_ancestors);
            }
            _ => {}
        }
        child_context
    }

    /// Returns a vertex that reaches `nearest`, and also `outer` unless only parents are related.
    fn extend_chain(&mut self, nearest: Vertex, outer: Vertex) -> Vertex {
        match self.distance {
            Distance::Adjacent => nearest,
            Distance::Any => self.graph.add_union(nearest, outer),
        }
    }

    /// Returns the context of the children of `node`, whose candidate is `index`.
    fn visit_unknown_content(&mut self, node: Node, index: usize, context: AncestorContext) -> AncestorContext {
        // One unknown element can be inside another of the same node.
        let self_or_ancestors = self.graph.add_union(self.graph.get_target(index), context.ancestors);
        self.graph.relate_candidate(index, self_or_ancestors);
        let mut child_context = context;
        // Only a component can wrap its content in elements.
        if node.as_element().is_some_and(Element::is_component) {
            child_context.ancestors = self_or_ancestors;
        }
        self.ancestor_links.link_context(&mut self.graph, node, child_context.ancestors);
        self.select_links.link_context(&mut self.graph, node, context.option_ancestors);
        self.select_links.link_content(&mut self.graph, context.select, node);
        child_context
    }

    /// Returns the context of the body of `snippet`, which is that of the nodes that render it.
    fn visit_snippet(&mut self, snippet: &SnippetBlock, context: AncestorContext) -> AncestorContext {
        let is_escaping = self.sites.is_escaping(snippet);
        if !is_escaping && !self.sites.is_rendered(snippet) {
            return context;
        }
        let ancestors = self.ancestor_links.get_vertices(snippet).context;
        if is_escaping {
            self.graph.add_edge(ancestors, self.graph.get_target(self.candidates.get_page_index()));
        }
        let select_vertices = self.select_links.get_vertices(snippet);
        AncestorContext { ancestors, option_ancestors: select_vertices.context, select: select_vertices.content }
    }
}
