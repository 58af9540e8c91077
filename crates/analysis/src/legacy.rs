//! Legacy mode: infers which variables are props and which are state, and reports the related warnings.
//!
//! Upstream: `phases/2-analyze/index.js`.

use sv_base::{Feature, Result, Span, errors, warnings};
use sv_syntax::ast::Attribute;
use sv_syntax::js::*;

use crate::binder::BinderOutput;
use crate::*;

const ALL_PROPS: &str = "$$props";
const REST_PROPS: &str = "$$restProps";

/// Sets the kind of each top-level binding. Returns the first of the instance `statements` that runes mode rejects.
pub(crate) fn classify_bindings<'a>(
    analysis: &mut Analysis<'a>,
    statements: &[Js<'a>],
    binder_output: &BinderOutput<'a>,
    options: &AnalysisOptions,
) -> Result<Option<Js<'a>>> {
    promote_reassigned_stores(&mut analysis.scopes);
    analysis.usage.uses_props = binder_output.find_references_to(ALL_PROPS).next().is_some();
    analysis.usage.uses_rest_props = binder_output.find_references_to(REST_PROPS).next().is_some();
    analysis.maybe_runes = options.runes.is_none() && !analysis.usage.uses_props && !analysis.usage.uses_rest_props;
    let mut first_legacy_statement = None;
    for &statement in statements {
        let is_legacy = match statement.kind {
            JsNodeKind::Labeled { label, .. } => {
                analysis.maybe_runes = false;
                label.get_text() == "$"
            }
            JsNodeKind::ExportDeclaration(declaration) => classify_export_declaration(analysis, declaration),
            JsNodeKind::ExportNamed(declaration) => classify_export_specifiers(analysis, declaration),
            _ => false,
        };
        if is_legacy {
            first_legacy_statement.get_or_insert(statement);
        }
    }
    promote_observed_variables(&mut analysis.scopes);
    promote_each_collections(analysis, binder_output);
    if analysis.usage.uses_props {
        declare_props_object(&mut analysis.scopes, ALL_PROPS, binder_output)?;
    }
    if analysis.usage.uses_rest_props {
        declare_props_object(&mut analysis.scopes, REST_PROPS, binder_output)?;
    }
    Ok(first_legacy_statement)
}

/// Declares `name`, which is `$$props` or `$$restProps`, and binds its references outside the module script.
fn declare_props_object<'a>(scopes: &mut Scopes<'a>, name: &'a str, binder_output: &BinderOutput<'a>) -> Result {
    let id = scopes.declare_synthetic_binding(name, BindingKind::RestProp)?;
    for &reference in &binder_output.dollar_references {
        if reference.node.get_text() == name && !reference.flags.contains(ReferenceFlags::IN_MODULE_SCRIPT) {
            scopes.bind_reference(reference, id);
        }
    }
    Ok(())
}

pub(crate) fn validate_no_legacy_props(binder_output: &BinderOutput) -> Result {
    if let Some(reference) = binder_output.find_references_to(ALL_PROPS).next() {
        return Err(errors::legacy_props_invalid(reference.span));
    }
    if let Some(reference) = binder_output.find_references_to(REST_PROPS).next() {
        return Err(errors::legacy_rest_props_invalid(reference.span));
    }
    Ok(())
}

/// Records the exported `declaration` as props or as exports. Returns whether it declares props.
fn classify_export_declaration<'a>(analysis: &mut Analysis<'a>, declaration: Js<'a>) -> bool {
    analysis.usage.needs_props = true;
    match declaration.kind {
        JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Let, .. } => analysis.maybe_runes = false,
        JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Var, .. } => {}
        _ => {
            analysis.add_declaration_exports(declaration);
            return false;
        }
    }
    for id in declaration.extract_declared_identifiers().into_iter().filter_map(JsNode::get_binding_id) {
        analysis.scopes[id].kind = BindingKind::BindableProp;
    }
    true
}

/// Records each specifier of `declaration` as a prop or as an export. Returns whether any is a prop.
fn classify_export_specifiers<'a>(analysis: &mut Analysis<'a>, declaration: &ModuleDeclaration<'a>) -> bool {
    analysis.usage.needs_props = true;
    let mut has_props = false;
    for specifier in declaration.specifiers {
        if matches!(specifier.local.kind, JsNodeKind::String(_)) {
            continue;
        }
        let id = specifier.local.get_binding_id();
        let declaration_kind = id.map(|id| analysis.scopes[id].declaration_kind);
        if declaration_kind == Some(DeclarationKind::Let) {
            analysis.maybe_runes = false;
        }
        if matches!(specifier.external, ModuleExportName::Named(JsNode { kind: JsNodeKind::String(_), .. })) {
            continue;
        }
        let name = specifier.local.get_text();
        let exported_name = specifier.get_external_name();
        if let Some(id) = id
            && matches!(declaration_kind, Some(DeclarationKind::Let | DeclarationKind::Var))
        {
            has_props = true;
            analysis.scopes[id].kind = BindingKind::BindableProp;
            if exported_name != name {
                analysis.scopes[id].prop_alias = Some(exported_name);
            }
        } else {
            analysis.exports.push(Export { name, binding: id, exported_name });
        }
    }
    has_props
}

/// Changes the kind of each top-level `Normal` binding that satisfies `is_reactive` to `State`.
fn promote_to_state(scopes: &mut Scopes, is_reactive: impl Fn(&Binding) -> bool) {
    for binding in scopes.iter_bindings_mut() {
        if binding.scope <= Scopes::INSTANCE && binding.kind == BindingKind::Normal && is_reactive(binding) {
            binding.kind = BindingKind::State;
        }
    }
}

fn promote_reassigned_stores(scopes: &mut Scopes) {
    promote_to_state(scopes, |binding| {
        binding.store_link.is_some() && binding.declaration_kind == DeclarationKind::Let && binding.is_reassigned
    });
}

/// Promotes the updated instance variables that the template or a `$:` statement references.
fn promote_observed_variables(scopes: &mut Scopes) {
    let observed = ReferenceFlags::IN_TEMPLATE | ReferenceFlags::IN_REACTIVE_STATEMENT;
    promote_to_state(scopes, |binding| {
        binding.scope == Scopes::INSTANCE && binding.is_updated() && binding.reference_flags.intersects(observed)
    });
}

/// Promotes the variables in the expression of each outermost `{#each}` block whose item is updated, because updating
/// an item mutates the collection.
fn promote_each_collections<'a>(analysis: &mut Analysis<'a>, binder_output: &BinderOutput<'a>) {
    for block in &binder_output.outer_each_blocks {
        let body_scope = analysis.get_fragment_metadata(block.body).scope;
        if !analysis.scopes.iter_declarations(body_scope).any(|(_, binding)| binding.is_updated()) {
            continue;
        }
        block.expression.node.for_each_identifier(&mut |identifier| {
            let Some(id) = identifier.get_binding_id() else { return };
            let binding = &mut analysis.scopes[id];
            if binding.kind == BindingKind::Normal
                && !matches!(binding.declaration_kind, DeclarationKind::Import | DeclarationKind::Function)
            {
                binding.kind = BindingKind::State;
                binding.is_mutated = true;
            }
        });
    }
}

pub(crate) fn report_unused_props(Analysis { scopes, warnings, .. }: &mut Analysis) {
    for (_, binding) in scopes.iter_declarations(Scopes::INSTANCE) {
        if binding.is_prop()
            && !binding.reference_flags.contains(ReferenceFlags::OUTSIDE_EXPORT_LIST)
            && binding.store_link.is_none()
        {
            warnings.push(warnings::export_let_unused(binding.node.span, binding.name));
        }
    }
}

impl Analysis<'_> {
    /// Whether to warn about the syntax that runes mode deprecates, such as `on:` and `<slot>`.
    pub(crate) fn is_legacy_syntax_deprecated(&self) -> bool {
        self.runes || self.features.contains(Feature::DEPRECATIONS_IN_LEGACY_MODE)
    }
}

/// The syntax that can require legacy mode, and at which `legacy_mode_deprecated` is reported.
pub(crate) struct LegacyModeCause<'a> {
    pub legacy_statement: Option<Js<'a>>,
    pub each_item_assignment: Option<Span>,
    /// The `runes` attribute of `<svelte:options>`.
    pub runes_attribute: Option<&'a Attribute<'a>>,
}

pub(crate) fn report_legacy_mode<'a>(
    analysis: &mut Analysis<'a>,
    cause: LegacyModeCause<'a>,
    binder_output: &BinderOutput<'a>,
    options: &AnalysisOptions,
) {
    let props_reference = binder_output.find_references_to(ALL_PROPS).next();
    let rest_props_reference = binder_output.find_references_to(REST_PROPS).next();
    let legacy_nodes = [props_reference, rest_props_reference, cause.legacy_statement].into_iter().flatten();
    let warning = if options.runes == Some(false) {
        match cause.runes_attribute {
            Some(attribute) => {
                warnings::legacy_mode_deprecated(attribute.span, "runes={false}", "Delete it from `<svelte:options>`")
            }
            None => warnings::legacy_mode_deprecated(Span::NONE, "runes: false", "Delete it from the compiler options"),
        }
    } else if let Some(node) = legacy_nodes.min_by_key(|node| node.span.start) {
        let (syntax, fix) = match node.kind {
            JsNodeKind::Labeled { .. } => ("$:", "Convert it to `$derived` or `$effect`"),
            JsNodeKind::Identifier(_) => (node.get_text(), "Read the props from `$props()`"),
            _ => ("export let", "Write `let { ... } = $props()`"),
        };
        warnings::legacy_mode_deprecated(node.span, syntax, fix)
    } else if let Some(span) = cause.each_item_assignment {
        let fix = "Write to the `{#each}` item through its array, as in `items[index]`";
        let first_line = span.get_text(analysis.source).lines().next().unwrap_or_default();
        warnings::legacy_mode_deprecated(span, first_line, fix)
    } else if let Some(binding) = find_rendered_state(&analysis.scopes) {
        warnings::legacy_mode_deprecated(binding.node.span, binding.name, "Wrap its initial value in `$state(...)`")
    } else {
        return;
    };
    analysis.warnings.push(warning);
}

/// Returns the first reassigned state variable that the template renders, directly or through a store subscription.
fn find_rendered_state<'a, 's>(scopes: &'s Scopes<'a>) -> Option<&'s Binding<'a>> {
    let is_rendered = |id: BindingId| scopes[id].reference_flags.contains(ReferenceFlags::RENDERED_IN_LEGACY);
    for (id, binding) in scopes.iter_declarations(Scopes::INSTANCE).chain(scopes.iter_declarations(Scopes::MODULE)) {
        if binding.kind == BindingKind::State
            && binding.is_reassigned
            && (is_rendered(id) || binding.store_link.is_some_and(is_rendered))
        {
            return Some(binding);
        }
    }
    None
}
