//! Finds the declarators of state, deriveds and props in a variable declaration.
//!
//! Upstream: `phases/3-transform/client/visitors/VariableDeclaration.js`,
//! `phases/3-transform/server/visitors/VariableDeclaration.js`.

use sv_analysis::{Analysis, BindingKind, Rune};
use sv_base::Feature;
use sv_emit::Builder;
use sv_syntax::js::*;

use super::{Backend, NodeList};
use crate::CompilationUnit;

/// Lowers the variable declaration `node`. For each declarator of state, a derived or props, `lower_reactive` receives
/// the pattern and the initializer, and appends the replacement declarators.
pub(crate) fn lower_declarators<'a, B: Backend<'a>>(
    backend: &mut B,
    node: Js<'a>,
    kind: VariableDeclarationKind,
    declarators: &[Js<'a>],
    lower_reactive: impl Fn(&mut B, Js<'a>, Option<Js<'a>>, &mut NodeList<'a>),
) -> Js<'a> {
    let b = backend.unit().b;
    let analysis = backend.unit().analysis;
    if !node.iter_declarators().any(|(pattern, init)| is_reactive_declarator(analysis, pattern, init)) {
        return backend.lower_children(node);
    }
    let mut lowered = NodeList::new();
    for (declarator, (pattern, init)) in declarators.iter().zip(node.iter_declarators()) {
        if !is_reactive_declarator(analysis, pattern, init) {
            lowered.push(backend.lower_node(declarator));
        } else if init.and_then(Rune::get_rune) != Some(Rune::PropsId) {
            // The component function declares the variable of `$props.id()`.
            let first_index = lowered.len();
            lower_reactive(backend, pattern, init, &mut lowered);
            if let Some(first) = lowered.get_mut(first_index) {
                *first = inherit_declarator_comments(b, first, declarator);
            }
        }
    }
    if lowered.is_empty() {
        b.removed_statement(node)
    } else {
        b.replace_node(node, JsNodeKind::VariableDeclaration { kind, declarations: b.alloc_list(&lowered) })
    }
}

/// Returns the declarator `lowered` with the comments of the declarator `original` and of its initializer.
fn inherit_declarator_comments<'a>(b: Builder<'a>, mut lowered: Js<'a>, original: Js<'a>) -> Js<'a> {
    if let Some((_, Some(original_init))) = original.as_declarator()
        && original_init.leading_comments.is_some()
        && let Some((id, Some(init))) = lowered.as_declarator()
    {
        lowered = b.declarator(id, init.inherit_comments(b.arena, original_init));
    }
    lowered.inherit_comments(b.arena, original)
}

/// Builds the function of `$derived(value)`. `() => f()` is not reduced to `f`, which may be uninitialized, unless the
/// release lacks `thunk_feature`.
pub(crate) fn build_derived_thunk<'a>(unit: &CompilationUnit<'a>, value: Js<'a>, thunk_feature: Feature) -> Js<'a> {
    if unit.analysis.features.contains(thunk_feature) { unit.b.arrow(&[], value) } else { unit.b.thunk(value) }
}

/// Whether `pattern = init` declares state, a derived or props.
fn is_reactive_declarator<'a>(analysis: &Analysis<'a>, pattern: Js<'a>, init: Option<Js<'a>>) -> bool {
    if analysis.runes {
        return init
            .and_then(Rune::get_rune)
            .is_some_and(|rune| rune.is_state() || rune.is_derived() || matches!(rune, Rune::Props | Rune::PropsId));
    }
    pattern
        .extract_identifiers()
        .into_iter()
        .filter_map(|identifier| analysis.scopes.get_binding(identifier))
        .any(|binding| matches!(binding.kind, BindingKind::State | BindingKind::BindableProp))
}
