//! Assigns each function, derived and store subscription the latest blocker among its transitive dependencies.
//!
//! Upstream: `phases/2-analyze/index.js`.

use std::collections::VecDeque;

use sv_base::Features;
use sv_syntax::js::{BindingId, Js, JsNode};

use super::accesses::{BindingAccesses, ValueSources};
use crate::*;

/// A graph with a vertex for each binding, followed by a vertex for each lazy declaration.
struct BlockerGraph<'a> {
    blockers: Vec<Option<Blocker<'a>>>,
    /// `None` for a vertex whose blocker is final.
    dependents: Vec<Option<Vec<usize>>>,
    worklist: VecDeque<usize>,
    is_enqueued: Vec<bool>,
}

pub(super) fn propagate_blockers<'a>(
    scopes: &mut Scopes<'a>,
    sources: &ValueSources,
    lazy_declarations: &[Js<'a>],
    features: Features,
) {
    let binding_count = scopes.iter_bindings().len();
    let mut graph = BlockerGraph::new(scopes, lazy_declarations);
    for id in iter_subscriptions(scopes) {
        if let Some(store) = scopes[id].store_link {
            graph.add_edge(id.index(), store.index());
        }
    }
    for (vertex, &declaration) in (binding_count..).zip(lazy_declarations) {
        let traced_node = match declaration.as_declarator() {
            Some((_, Some(init))) if init.as_function().is_some() => init,
            _ => declaration,
        };
        for id in BindingAccesses::trace_node(traced_node, scopes, sources, features).accessed_bindings {
            graph.add_edge(vertex, id.index());
        }
        for id in iter_declared_bindings(declaration) {
            graph.add_edge(id.index(), vertex);
        }
    }
    graph.drain_worklist();
    for (binding, blocker) in scopes.iter_bindings_mut().zip(graph.blockers) {
        binding.blocker = blocker;
    }
}

pub(super) fn iter_declared_bindings(declaration: Js<'_>) -> impl Iterator<Item = BindingId> {
    declaration.extract_declared_identifiers().into_iter().filter_map(JsNode::get_binding_id)
}

pub(super) fn iter_subscriptions(scopes: &Scopes) -> impl Iterator<Item = BindingId> {
    let declarations = scopes.iter_declarations(Scopes::INSTANCE);
    declarations.filter(|(_, binding)| binding.kind == BindingKind::StoreSub).map(|(id, _)| id)
}

impl<'a> BlockerGraph<'a> {
    fn new(scopes: &Scopes<'a>, lazy_declarations: &[Js<'a>]) -> Self {
        let mut blockers: Vec<_> = scopes.iter_bindings().map(|(_, binding)| binding.blocker).collect();
        let mut dependents = vec![None; blockers.len()];
        let vertex_count = blockers.len() + lazy_declarations.len();
        blockers.resize(vertex_count, None);
        dependents.resize(vertex_count, Some(Vec::new()));
        for id in lazy_declarations.iter().copied().flat_map(iter_declared_bindings).chain(iter_subscriptions(scopes)) {
            dependents[id.index()] = Some(Vec::new());
        }
        BlockerGraph { blockers, dependents, worklist: VecDeque::new(), is_enqueued: vec![false; vertex_count] }
    }

    fn add_edge(&mut self, dependent: usize, dependency: usize) {
        let Some(dependents) = &mut self.dependents[dependency] else {
            return self.update_blocker(dependent, dependency);
        };
        dependents.push(dependent);
        if self.blockers[dependency].is_some() {
            self.enqueue_vertex(dependency);
        }
    }

    /// Copies the blocker of `dependency` to `dependent` if it is a later step.
    fn update_blocker(&mut self, dependent: usize, dependency: usize) {
        let get_step_index = |vertex: usize| self.blockers[vertex].map(|blocker| blocker.index);
        if get_step_index(dependency) > get_step_index(dependent) {
            self.blockers[dependent] = self.blockers[dependency];
            self.enqueue_vertex(dependent);
        }
    }

    fn enqueue_vertex(&mut self, vertex: usize) {
        if !self.is_enqueued[vertex] {
            self.is_enqueued[vertex] = true;
            self.worklist.push_back(vertex);
        }
    }

    fn drain_worklist(&mut self) {
        while let Some(vertex) = self.worklist.pop_front() {
            self.is_enqueued[vertex] = false;
            let dependents = self.dependents[vertex].take();
            for &dependent in dependents.iter().flatten() {
                self.update_blocker(dependent, vertex);
            }
            self.dependents[vertex] = dependents;
        }
    }
}
