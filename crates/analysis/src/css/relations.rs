//! The relation of each combinator: from a candidate to those that the selector before the combinator can match.
//!
//! Upstream: `phases/2-analyze/css/css-match.js`.

use std::cell::OnceCell;

use sv_syntax::css::CombinatorKind;

use super::ancestors::build_ancestor_graph;
use super::candidates::Candidates;
use super::graph::Graph;
use super::siblings::build_sibling_graph;
use super::snippets::RenderSites;

/// Whether a combinator relates only the nearest element, as `>` and `+` do, or all in that direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Distance {
    Adjacent,
    Any,
}

/// Builds each graph when a selector first needs it.
pub(super) struct Relations<'c, 'a> {
    candidates: &'c Candidates<'c, 'a>,
    render_sites: OnceCell<RenderSites>,
    /// By `CombinatorKind`.
    graphs: [OnceCell<Graph>; 5],
}

impl<'c, 'a> Relations<'c, 'a> {
    pub fn new(candidates: &'c Candidates<'c, 'a>) -> Self {
        Relations { candidates, render_sites: OnceCell::new(), graphs: Default::default() }
    }

    pub fn get_graph(&self, combinator: CombinatorKind) -> &Graph {
        self.graphs[combinator as usize].get_or_init(|| {
            let candidates = self.candidates;
            let sites = self.render_sites.get_or_init(|| RenderSites::new(candidates));
            match combinator {
                CombinatorKind::Descendant => build_ancestor_graph(candidates, sites, Distance::Any),
                CombinatorKind::Child => build_ancestor_graph(candidates, sites, Distance::Adjacent),
                CombinatorKind::SubsequentSibling => build_sibling_graph(candidates, sites, Distance::Any),
                CombinatorKind::NextSibling => build_sibling_graph(candidates, sites, Distance::Adjacent),
                CombinatorKind::Column => build_column_graph(candidates),
            }
        })
    }
}

/// `||` depends on the layout of a table, so it relates every candidate to every subject.
fn build_column_graph(candidates: &Candidates) -> Graph {
    let mut graph = Graph::new(candidates.len());
    let all_subjects = graph.add_vertex();
    for index in candidates.subjects.ones() {
        graph.add_edge(all_subjects, graph.get_target(index));
    }
    for index in 0..candidates.len() {
        graph.relate_candidate(index, all_subjects);
    }
    graph
}
