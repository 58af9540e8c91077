//! Collects the dependencies of `$:` statements and sorts the statements topologically.
//!
//! Upstream: `phases/2-analyze/index.js`, `phases/2-analyze/visitors/LabeledStatement.js`.

use oxc_allocator::{ArenaHashMap, ArenaVec};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sv_base::{Result, errors};
use sv_syntax::js::{BindingId, ScopeId};

use crate::*;

/// Returns the bindings that `statement_scope` references other than as a target of `=`, in order of first reference.
pub(crate) fn collect_dependencies<'a>(analysis: &Analysis<'a>, statement_scope: ScopeId) -> &'a [BindingId] {
    let references = analysis.scopes.iter_visible_references(statement_scope);
    let mut is_read: ArenaHashMap<BindingId, bool> = ArenaHashMap::with_capacity_in(12, analysis.arena);
    for (id, flags) in references.clone() {
        *is_read.entry(id).or_default() |= !flags.contains(ReferenceFlags::ASSIGNMENT_TARGET);
    }
    let mut dependencies = ArenaVec::new_in(&analysis.arena);
    for (id, _) in references {
        // Removing the entry skips later references to the same binding.
        if is_read.remove(&id) == Some(true) {
            dependencies.push(id);
        }
    }
    dependencies.into_arena_slice()
}

/// Moves each `$:` statement after the statements that assign its dependencies, and rejects cycles.
pub(crate) fn order_reactive_statements(analysis: &mut Analysis) -> Result {
    let Analysis { scopes, reactive_statements: statements, .. } = &*analysis;
    if is_topologically_sorted(statements, scopes) {
        return Ok(());
    }
    let mut writers = FxHashMap::<&str, Vec<usize>>::default();
    let mut edges = Vec::new();
    for (index, statement) in statements.iter().enumerate() {
        for output in iter_output_names(statement, scopes) {
            writers.entry(output).or_default().push(index);
            edges.extend(iter_input_names(statement, scopes).map(|input| (output, input)));
        }
    }
    if let Some(cycle) = find_cycle(&edges) {
        let first_writer = &statements[writers[cycle[0]][0]];
        return Err(errors::reactive_declaration_cycle(first_writer.node.span, &cycle.join(" → ")));
    }
    let order = sort_topologically(statements.len(), |index| {
        iter_input_names(&statements[index], scopes).filter_map(|input| writers.get(input)).flatten().copied().collect()
    });
    analysis.reactive_statements = order.into_iter().map(|index| statements[index].clone()).collect();
    Ok(())
}

/// Whether each of `statements` already follows all writers of its inputs. This common case needs no graph.
fn is_topologically_sorted(statements: &[ReactiveStatement], scopes: &Scopes) -> bool {
    let mut last_writers = FxHashMap::with_capacity_and_hasher(statements.len(), FxBuildHasher);
    for (index, statement) in statements.iter().enumerate() {
        last_writers.extend(iter_output_names(statement, scopes).map(|output| (output, index)));
    }
    statements.iter().enumerate().all(|(index, statement)| {
        iter_input_names(statement, scopes).all(|input| last_writers.get(input).is_none_or(|&writer| writer < index))
    })
}

/// Returns the names that `statement` reads and does not assign.
fn iter_input_names<'s>(statement: &'s ReactiveStatement, scopes: &'s Scopes) -> impl Iterator<Item = &'s str> {
    statement.dependencies.iter().filter(|id| !statement.assignments.contains(id)).map(|&id| scopes[id].name)
}

fn iter_output_names<'s>(statement: &'s ReactiveStatement, scopes: &'s Scopes) -> impl Iterator<Item = &'s str> {
    statement.assignments.iter().map(|&id| scopes[id].name)
}
