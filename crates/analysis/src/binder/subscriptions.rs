//! Determines which undeclared `$name` references are runes and which are store subscriptions, and declares the latter.
//!
//! Upstream: `phases/2-analyze/index.js`.

use rustc_hash::FxHashMap;
use sv_base::{Feature, Result, Span, errors, warnings};
use sv_syntax::js::BindingId;

use crate::scopes::Reference;
use crate::*;

/// The flags of `$state` in `$state(…)` or `$state.raw(…)`.
const RUNE_CALL: ReferenceFlags = ReferenceFlags::CALLED_AS_RUNE;
/// The flags of `$state` in `$state(…)` alone.
const DIRECT_RUNE_CALL: ReferenceFlags = RUNE_CALL.union(ReferenceFlags::IN_CALL);

/// Rejects store subscriptions in a `.svelte.js` file, which has no component lifecycle that could end them.
pub(crate) fn validate_no_store_subscriptions<'a>(scopes: &Scopes<'a>, references: &[Reference<'a>]) -> Result {
    for group in group_references_by_name(references.iter()) {
        let reference = &group[0];
        let store = scopes.lookup_name(Scopes::MODULE, get_store_name(reference)?);
        if store.is_some() && Rune::from_name(reference.node.get_text()).is_none() {
            return Err(errors::store_invalid_subscription_module(reference.node.span, reference.node.get_text()));
        }
    }
    Ok(())
}

pub(crate) fn bind_store_subscriptions<'a>(
    analysis: &mut Analysis<'a>,
    references: &[Reference<'a>],
    options: &AnalysisOptions,
) -> Result {
    let allows_runes = options.runes != Some(false);
    let candidates = references.iter().filter(|reference| !allows_runes || !is_rune(&analysis.scopes, reference));
    for group in group_references_by_name(candidates) {
        let store = analysis.scopes.lookup_name(Scopes::INSTANCE, get_store_name(&group[0])?);
        let name = group[0].node.get_text();
        let module_count =
            group.partition_point(|reference| reference.flags.contains(ReferenceFlags::IN_MODULE_SCRIPT));
        let (module_references, instance_references) = group.split_at(module_count);
        if !analysis.features.contains(Feature::MODULE_SCRIPT_RUNES_NOT_SHADOWED) {
            // References in the module script count as subscriptions, but only those outside it are bound.
            check_subscription(analysis, &group, store, options)?;
            validate_module_references(module_references, DIRECT_RUNE_CALL)?;
            declare_subscription(&mut analysis.scopes, name, instance_references, store)?;
            continue;
        }
        validate_module_references(module_references, if allows_runes { RUNE_CALL } else { DIRECT_RUNE_CALL })?;
        if !instance_references.is_empty() {
            check_subscription(analysis, instance_references, store, options)?;
            declare_subscription(&mut analysis.scopes, name, instance_references, store)?;
        }
    }
    Ok(())
}

/// Rejects each of the module script's `references` that lacks one of `rune_flags`, and so is a subscription.
fn validate_module_references(references: &[Reference], rune_flags: ReferenceFlags) -> Result {
    match references.iter().find(|reference| !reference.flags.contains(rune_flags)) {
        Some(reference) => Err(errors::store_invalid_subscription(reference.node.span, reference.node.get_text())),
        None => Ok(()),
    }
}

/// Checks the `references` to the subscription of `store`.
fn check_subscription(
    analysis: &mut Analysis,
    references: &[Reference],
    store: Option<BindingId>,
    options: &AnalysisOptions,
) -> Result {
    validate_store_scope(&analysis.scopes, references)?;
    if options.runes != Some(false) {
        check_subscription_name(analysis, references, store)?;
    }
    Ok(())
}

/// Groups `references` by name, in order of first occurrence. `$$props`, `$$restProps` and `$$slots` are omitted.
fn group_references_by_name<'a: 'r, 'r>(
    references: impl Iterator<Item = &'r Reference<'a>>,
) -> Vec<Vec<Reference<'a>>> {
    let mut groups = Vec::new();
    let mut group_indexes = FxHashMap::default();
    for &reference in references {
        if matches!(reference.node.get_text(), "$$props" | "$$restProps" | "$$slots") {
            continue;
        }
        let index = *group_indexes.entry(reference.symbol).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(reference);
    }
    groups
}

/// Returns the name of `reference` without its `$` prefix. Rejects `$` and names that start with `$$`.
fn get_store_name<'a>(reference: &Reference<'a>) -> Result<&'a str> {
    let name = reference.node.get_text();
    if name == "$" || name.starts_with("$$") {
        return Err(errors::global_reference_invalid(get_error_span(reference), name));
    }
    Ok(&name[1..])
}

fn get_error_span(reference: &Reference) -> Span {
    if reference.flags.contains(ReferenceFlags::IN_TAG_OR_DIRECTIVE_NAME) { Span::NONE } else { reference.node.span }
}

fn is_rune(scopes: &Scopes, reference: &Reference) -> bool {
    let name = reference.node.get_text();
    Rune::from_name(name).is_some()
        && !scopes.lookup_name(Scopes::INSTANCE, &name[1..]).is_some_and(|id| is_shadowing_rune(&scopes[id]))
}

/// Whether `binding`, named for example `state`, makes `$state` a store subscription instead of a rune.
fn is_shadowing_rune(binding: &Binding) -> bool {
    if let Initializer::Import { source: "svelte/store", .. } = binding.initial {
        return binding.name != "derived";
    }
    let init = binding.declarator.and_then(|declarator| declarator.as_declarator()?.1);
    match init.and_then(Rune::get_rune) {
        Some(rune) => rune == Rune::Props && binding.name != "props",
        None => true,
    }
}

/// Rejects `references` whose store is not declared at the top level of a script.
fn validate_store_scope(scopes: &Scopes, references: &[Reference]) -> Result {
    for reference in references {
        if let Some(id) = scopes.lookup_name(reference.scope, &reference.node.get_text()[1..])
            && scopes[id].scope > Scopes::INSTANCE
        {
            return Err(errors::store_invalid_scoped_subscription(
                get_error_span(reference),
                reference.node.get_text(),
            ));
        }
    }
    Ok(())
}

/// Rejects `references` to a lowercase name without a `store`, and warns about those that look like rune calls.
fn check_subscription_name(analysis: &mut Analysis, references: &[Reference], store: Option<BindingId>) -> Result {
    let name = references[0].node.get_text();
    let store_name = &name[1..];
    if store.is_none() && store_name.starts_with(|first: char| first.is_ascii_lowercase()) {
        return Err(errors::global_reference_invalid(get_error_span(&references[0]), name));
    }
    if Rune::from_name(name).is_some() {
        for reference in references.iter().filter(|reference| reference.flags.contains(ReferenceFlags::IN_CALL)) {
            analysis.warnings.push(warnings::store_rune_conflict(reference.node.span, store_name));
        }
    }
    Ok(())
}

fn declare_subscription<'a>(
    scopes: &mut Scopes<'a>,
    name: &'a str,
    references: &[Reference<'a>],
    store: Option<BindingId>,
) -> Result {
    let id = scopes.declare_synthetic_binding(name, BindingKind::StoreSub)?;
    for &reference in references {
        scopes.bind_reference(reference, id);
    }
    if let Some(store) = store {
        scopes[id].store_link = Some(store);
        scopes[store].store_link = Some(id);
    }
    Ok(())
}
