//! The blockers of functions and store subscriptions before `ASYNC_PROPAGATES_BLOCKERS`: one pass in declaration
//! order, so a function does not inherit the blocker of a later one.

use sv_base::{Feature, Features};
use sv_syntax::js::{BindingId, Js};

use super::accesses::{BindingAccesses, ValueSources};
use super::propagate::{iter_declared_bindings, iter_subscriptions};
use crate::{Blocker, Scopes};

pub(super) fn assign_blockers_in_order<'a>(
    scopes: &mut Scopes<'a>,
    sources: &ValueSources,
    lazy_declarations: &[Js<'a>],
    features: Features,
) {
    if features.contains(Feature::ASYNC_BLOCKS_STORE_SUBSCRIPTIONS) {
        for id in iter_subscriptions(scopes).collect::<Vec<_>>() {
            scopes[id].blocker = find_latest_blocker(scopes, scopes[id].store_link.into_iter().chain([id]));
        }
    }
    for &declaration in lazy_declarations {
        let function = declaration.as_declarator().and_then(|(_, init)| init).unwrap_or(declaration);
        if function.as_function().is_none() {
            continue;
        }
        let accesses = BindingAccesses::trace_node(function, scopes, sources, features);
        let Some(blocker) = find_latest_blocker(scopes, accesses.accessed_bindings) else { continue };
        for id in iter_declared_bindings(declaration) {
            // Each function has a distinct blocker, so a list of blockers can repeat a promise.
            scopes[id].blocker = Some(Blocker { statement_start: declaration.span.start, ..blocker });
        }
    }
}

/// Returns the blocker of `bindings` with the highest index. Of equal ones, it returns the last.
fn find_latest_blocker<'a>(scopes: &Scopes<'a>, bindings: impl IntoIterator<Item = BindingId>) -> Option<Blocker<'a>> {
    bindings.into_iter().filter_map(|id| scopes[id].blocker).max_by_key(|blocker| blocker.index)
}
