//! Resolves which snippets each component, boundary and `{@render}` tag can render, and connects them in a graph.
//!
//! Upstream: `phases/2-analyze/visitors/shared/snippets.js`, `phases/2-analyze/visitors/RenderTag.js`,
//! `phases/2-analyze/visitors/SnippetBlock.js`, `phases/2-analyze/visitors/SvelteBoundary.js`.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::candidates::Candidates;
use super::graph::{Graph, Vertex};
use crate::Scopes;

type SnippetIndices = SmallVec<usize, 1>;

/// Snippets are identified by their index in `Candidates::snippets`. The index after the last represents all of them.
#[derive(Default)]
pub(super) struct RenderSites {
    /// By the snippet's body.
    snippet_indices: FxHashMap<FragmentId, usize>,
    /// By the start offset of the renderer.
    rendered_snippets: FxHashMap<u32, SnippetIndices>,
    rendered: FixedBitSet,
    /// The snippets that a script refers to, so that another file can render them.
    escaping: FixedBitSet,
}

impl RenderSites {
    pub fn new(candidates: &Candidates) -> Self {
        let snippet_count = candidates.snippets.len();
        let mut sites = RenderSites::default();
        if snippet_count == 0 {
            return sites;
        }
        let scopes = &candidates.analysis.scopes;
        sites.snippet_indices.extend(candidates.snippets.iter().map(|snippet| snippet.body.id).zip(0..));
        sites.rendered.grow(snippet_count + 1);
        for &renderer in &candidates.snippet_renderers {
            let indices = sites.resolve_renderer(renderer, scopes).unwrap_or_else(|| [snippet_count].into());
            sites.rendered.extend(indices.iter().copied());
            sites.rendered_snippets.insert(renderer.get_span().start, indices);
        }
        sites.escaping = sites.find_escaping_snippets(candidates.template, scopes);
        sites
    }

    fn get_index(&self, snippet: &SnippetBlock) -> usize {
        self.snippet_indices[&snippet.body.id]
    }

    fn get_rendered_snippets(&self, renderer: Node) -> &[usize] {
        self.rendered_snippets.get(&renderer.get_span().start).map_or(&[], |indices| indices)
    }

    /// Whether a node of this template can render `snippet`.
    pub fn is_rendered(&self, snippet: &SnippetBlock) -> bool {
        self.rendered.contains(self.get_index(snippet)) || self.rendered.contains(self.snippet_indices.len())
    }

    /// Whether another file can render `snippet`.
    pub fn is_escaping(&self, snippet: &SnippetBlock) -> bool {
        self.escaping.contains(self.get_index(snippet))
    }

    /// Returns `None` if `renderer` can render any snippet.
    fn resolve_renderer<'a>(&self, renderer: Node<'a>, scopes: &Scopes<'a>) -> Option<SnippetIndices> {
        let mut indices = SnippetIndices::new();
        match renderer {
            Node::RenderTag(tag) => self.resolve_expression(tag.callee.node, scopes, &mut indices)?,
            Node::Element(element) => {
                let is_boundary = element.kind == ElementKind::SvelteBoundary;
                for attribute in element.attributes {
                    match attribute.kind {
                        AttributeKind::Spread(_) | AttributeKind::Bind(_) => return None,
                        AttributeKind::Plain(_) if is_boundary && attribute.name == "onerror" => {}
                        AttributeKind::Plain(value)
                            if let Some(expression) = value.as_expression()
                                && !expression.node.is_literal() =>
                        {
                            self.resolve_expression(expression.node, scopes, &mut indices)?;
                        }
                        _ => {}
                    }
                }
                for child in element.fragment.nodes {
                    if let Node::SnippetBlock(snippet) = child
                        && (!is_boundary || matches!(snippet.name, "failed" | "pending"))
                    {
                        indices.push(self.get_index(snippet));
                    }
                }
            }
            _ => {}
        }
        Some(indices)
    }

    /// Appends the snippet that `node` names, if any. Returns `None` if `node` can evaluate to any snippet.
    fn resolve_expression<'a>(&self, node: Js<'a>, scopes: &Scopes<'a>, indices: &mut SnippetIndices) -> Option<()> {
        if !node.is_identifier() {
            return None;
        }
        // A global, an import or a prop cannot be a snippet of this file.
        if let Some(binding) = scopes.get_binding(node)
            && !binding.is_import()
            && !binding.is_prop_or_rest_prop()
        {
            indices.push(self.get_index(binding.as_snippet()?));
        }
        Some(())
    }

    /// Returns the top-level snippets whose name is declared in the module scope, or referenced from there.
    fn find_escaping_snippets<'a>(&self, template: Fragment<'a>, scopes: &Scopes<'a>) -> FixedBitSet {
        let mut escaping = FixedBitSet::with_capacity(self.snippet_indices.len());
        let mut indices_by_name = FxHashMap::default();
        for node in template.nodes {
            if let Node::SnippetBlock(snippet) = node {
                indices_by_name.insert(snippet.name, self.get_index(snippet));
            }
        }
        if !indices_by_name.is_empty() {
            // The scripts are outside the scope of a snippet, so their references to it are unresolved.
            let unresolved = scopes.references.iter().filter(|reference| reference.node.get_binding_id().is_none());
            let declared_names = scopes.iter_declarations(Scopes::MODULE).map(|(_, binding)| binding.name);
            let names = unresolved.map(|reference| reference.node.get_text()).chain(declared_names);
            escaping.extend(names.filter_map(|name| indices_by_name.get(name).copied()));
        }
        escaping
    }
}

/// The vertices through which paths leave and enter a snippet.
#[derive(Clone, Copy)]
pub(super) struct SnippetVertices {
    /// Reaches the context of each node that renders the snippet.
    pub context: Vertex,
    /// Reaches the content of the snippet.
    pub content: Vertex,
}

/// The vertices of all snippets in one graph.
pub(super) struct SnippetLinks<'s> {
    sites: &'s RenderSites,
    /// By snippet index. All unresolved renderers share the last entry, which keeps the number of edges linear.
    vertices: Vec<SnippetVertices>,
}

impl<'s> SnippetLinks<'s> {
    pub fn new(sites: &'s RenderSites, graph: &mut Graph) -> Self {
        let mut vertices = Vec::new();
        if !sites.snippet_indices.is_empty() {
            let wildcard = SnippetVertices { context: graph.add_vertex(), content: graph.add_vertex() };
            for _ in 0..sites.snippet_indices.len() {
                let snippet = SnippetVertices { context: graph.add_vertex(), content: graph.add_vertex() };
                graph.add_edge(snippet.context, wildcard.context);
                graph.add_edge(wildcard.content, snippet.content);
                vertices.push(snippet);
            }
            vertices.push(wildcard);
        }
        SnippetLinks { sites, vertices }
    }

    pub fn get_vertices(&self, snippet: &SnippetBlock) -> SnippetVertices {
        self.vertices[self.sites.get_index(snippet)]
    }

    /// Adds an edge to `context` from each snippet that `renderer` can render.
    pub fn link_context(&self, graph: &mut Graph, renderer: Node, context: Vertex) {
        for &index in self.sites.get_rendered_snippets(renderer) {
            graph.add_edge(self.vertices[index].context, context);
        }
    }

    /// Adds an edge from `from` to the content of each snippet that `renderer` can render.
    pub fn link_content(&self, graph: &mut Graph, from: Vertex, renderer: Node) {
        for &index in self.sites.get_rendered_snippets(renderer) {
            graph.add_edge(from, self.vertices[index].content);
        }
    }
}
