//! The entry points of the analysis, which run its passes in order.
//!
//! Upstream: `phases/2-analyze/index.js`.

use oxc_allocator::Allocator;
use sv_base::{Feature, Features, Result, Span, Warnings, errors, warnings};
use sv_syntax::ast::*;
use sv_syntax::js::{Comment, Js, JsNodeKind};

use crate::binder::{self, BinderOutput};
use crate::check::{Checker, DeferredChecks};
use crate::scopes::ScopeDialect;
use crate::*;

/// A file after name resolution and before the check pass.
pub struct ResolvedFile<'a> {
    analysis: Analysis<'a>,
    binder_output: BinderOutput<'a>,
}

impl ResolvedFile<'_> {
    pub fn count_warnings(&self) -> usize {
        self.analysis.warnings.len()
    }
}

/// Stores a binding id in each identifier of `program`, by the scoping rules of JavaScript instead of Svelte's.
pub fn resolve_plain_module<'a>(arena: &'a Allocator, source: &'a str, program: Js<'a>) -> Result {
    let mut analysis = Analysis::new(arena, source, IdCounts::default(), Warnings::default());
    analysis.scopes.dialect = ScopeDialect::JavaScript;
    binder::bind_module(&mut analysis, program)?;
    Ok(())
}

/// Resolves the names of a `.svelte.js` file.
pub fn resolve_module<'a>(
    arena: &'a Allocator,
    source: &'a str,
    program: Js<'a>,
    features: Features,
) -> Result<ResolvedFile<'a>> {
    let mut analysis = Analysis::new(arena, source, IdCounts::default(), Warnings::default());
    analysis.features = features;
    let binder_output = binder::bind_module(&mut analysis, program)?;
    binder::validate_no_store_subscriptions(&analysis.scopes, &binder_output.dollar_references)?;
    Ok(ResolvedFile { analysis, binder_output })
}

pub fn analyze_module<'a>(
    ResolvedFile { mut analysis, binder_output }: ResolvedFile<'a>,
    program: Js<'a>,
    comments: &[Comment],
    options: &AnalysisOptions<'a>,
) -> Result<Analysis<'a>> {
    Checker::new(&mut analysis, &binder_output, comments, options).check_module(program)?;
    Ok(analysis)
}

/// Resolves the names of a component and determines whether it is in runes mode. `warnings` are the parser's.
pub fn resolve_component<'a>(
    arena: &'a Allocator,
    source: &'a str,
    root: &'a Root<'a>,
    options: &AnalysisOptions<'a>,
    warnings: Warnings,
) -> Result<ResolvedFile<'a>> {
    let mut analysis = Analysis::new(arena, source, root.id_counts, warnings);
    analysis.features = options.features;
    let binder_output = binder::bind_component(&mut analysis, root)?;
    binder::bind_store_subscriptions(&mut analysis, &binder_output.dollar_references, options)?;
    analysis.runes = options.runes.unwrap_or_else(|| binder_output.needs_runes());
    if !analysis.features.contains(Feature::SCRIPT_CONTEXT_WARNING_IGNORABLE)
        && let Some(script) = root.module
    {
        check_script_context(&mut analysis, script);
    }
    if options.has_custom_renderer
        && let Some(attribute) = find_options_attribute(root, "css")
    {
        return Err(errors::incompatible_with_custom_renderer(attribute.span, "css=\"injected\""));
    }
    Ok(ResolvedFile { analysis, binder_output })
}

pub fn analyze_component<'a>(
    ResolvedFile { mut analysis, binder_output }: ResolvedFile<'a>,
    root: &'a Root<'a>,
    options: &AnalysisOptions<'a>,
) -> Result<Analysis<'a>> {
    analysis.name = generate_component_name(&analysis, options.name);
    let statements = root.instance.map_or(&[][..], |script| script.program.get_statements());
    let mut legacy_statement = None;
    if !analysis.runes {
        legacy_statement = legacy::classify_bindings(&mut analysis, statements, &binder_output, options)?;
    }
    if let Some(svelte_options) = root.options {
        check_svelte_options(&mut analysis, svelte_options.element, root.fragment, options);
    }
    schedule::calculate_blockers(&mut analysis, statements, &binder_output);
    if analysis.runes {
        legacy::validate_no_legacy_props(&binder_output)?;
    }

    let deferred_checks = Checker::new(&mut analysis, &binder_output, &root.comments, options).check_component(root)?;
    if analysis.runes {
        report_non_reactive_updates(&mut analysis);
    } else {
        legacy::report_unused_props(&mut analysis);
        let cause = legacy::LegacyModeCause {
            legacy_statement,
            each_item_assignment: deferred_checks.each_item_assignment,
            runes_attribute: find_options_attribute(root, "runes"),
        };
        if analysis.features.contains(Feature::LEGACY_MODE_DEPRECATED) {
            legacy::report_legacy_mode(&mut analysis, cause, &binder_output, options);
        }
        reactive::order_reactive_statements(&mut analysis)?;
    }
    deferred_checks.validate_loop_assignments(&analysis.scopes)?;
    if let Some(script) = root.module {
        check_module_script(&mut analysis, script, root.fragment)?;
    }
    record_slots_references(&mut analysis, &binder_output, options);
    validate_no_mixed_syntax(&analysis, &deferred_checks, options)?;
    analyze_css(&mut analysis, root)?;
    elements::add_implied_style_attributes(&mut analysis);
    Ok(analysis)
}

/// Returns the attribute `name` of `<svelte:options>`.
fn find_options_attribute<'a>(root: &Root<'a>, name: &str) -> Option<&'a Attribute<'a>> {
    root.options?.element.find_attribute(name)
}

fn generate_component_name<'a>(analysis: &Analysis<'a>, preferred_name: &'a str) -> &'a str {
    if preferred_name.starts_with('$') && analysis.features.contains(Feature::COMPONENT_NAME_ESCAPES_DOLLAR) {
        return analysis.generate_name(analysis.arena.alloc_concat_strs_array(["_", preferred_name]));
    }
    analysis.generate_name(preferred_name)
}

fn check_svelte_options<'a>(
    analysis: &mut Analysis<'a>,
    element: &Element<'a>,
    root_fragment: Fragment<'a>,
    options: &AnalysisOptions,
) {
    if analysis.features.contains(Feature::SVELTE_OPTIONS_IGNORES) {
        let preceding_count = root_fragment.nodes.partition_point(|node| node.get_span().end <= element.span.start);
        analysis.apply_root_markup_ignores(&root_fragment.nodes[..preceding_count], element.span);
    }
    for attribute in element.attributes {
        let warning = match attribute.name {
            "accessors" if analysis.is_legacy_syntax_deprecated() => {
                warnings::options_deprecated_accessors(attribute.span)
            }
            "immutable" if analysis.is_legacy_syntax_deprecated() => {
                warnings::options_deprecated_immutable(attribute.span)
            }
            "customElement" if !options.custom_element_option => {
                warnings::options_missing_custom_element(attribute.span)
            }
            _ => continue,
        };
        analysis.warnings.push(warning);
    }
}

/// Warns about each top-level variable that is reassigned and that the template renders, but that is not state.
fn report_non_reactive_updates(Analysis { scopes, warnings, .. }: &mut Analysis) {
    for (_, binding) in scopes.iter_declarations(Scopes::MODULE).chain(scopes.iter_declarations(Scopes::INSTANCE)) {
        if binding.kind == BindingKind::Normal
            && binding.is_reassigned
            && binding.reference_flags.contains(ReferenceFlags::RENDERED_IN_RUNES)
        {
            warnings.push(warnings::non_reactive_update(binding.node.span, binding.name));
        }
    }
}

fn check_script_context(analysis: &mut Analysis, module_script: Script) {
    if analysis.is_legacy_syntax_deprecated()
        && let Some(context) = module_script.attributes.iter().find(|attribute| attribute.name == "context")
    {
        analysis.warnings.push(warnings::script_context_deprecated(context.span));
    }
}

fn check_module_script<'a>(analysis: &mut Analysis<'a>, script: Script<'a>, root_fragment: Fragment<'a>) -> Result {
    if analysis.features.contains(Feature::SCRIPT_CONTEXT_WARNING_IGNORABLE) {
        check_script_context(analysis, script);
    }
    for statement in script.program.get_statements() {
        if let JsNodeKind::ExportNamed(declaration) = statement.kind
            && declaration.source.is_none()
        {
            for specifier in declaration.specifiers {
                if specifier.local.get_binding_id().is_none() {
                    validate_snippet_export(analysis, specifier.span, specifier.local.get_text(), root_fragment)?;
                    analysis.exports_snippet = true;
                }
            }
        }
    }
    Ok(())
}

/// Checks that `name`, which the module script exports without declaring it, is a hoistable top-level snippet.
fn validate_snippet_export<'a>(analysis: &Analysis<'a>, span: Span, name: &str, root_fragment: Fragment<'a>) -> Result {
    let is_hoisted = root_fragment.nodes.iter().any(|node| {
        let Node::SnippetBlock(block) = node else { return false };
        block.name == name && analysis.get_fragment_metadata(block.body).can_hoist
    });
    if is_hoisted {
        Ok(())
    } else if analysis.structure.snippets.iter().any(|snippet| snippet.name == name) {
        Err(errors::snippet_invalid_export(span, name))
    } else {
        Err(errors::export_undefined(span, name))
    }
}

fn record_slots_references(analysis: &mut Analysis, binder_output: &BinderOutput, options: &AnalysisOptions) {
    for reference in binder_output.find_references_to("$$slots") {
        analysis.usage.uses_slots = true;
        if !options.is_custom_element && analysis.features.contains(Feature::SUPERSEDED_SYNTAX_DEPRECATED) {
            analysis.warnings.push(warnings::slots_deprecated(reference.span));
        }
    }
}

/// Rejects a component that has both `on:` directives and event attributes, or both slots and `{@render}` tags.
fn validate_no_mixed_syntax(
    analysis: &Analysis,
    deferred_checks: &DeferredChecks,
    options: &AnalysisOptions,
) -> Result {
    if deferred_checks.uses_event_attributes
        && let Some(directive) = deferred_checks.event_directive_node
    {
        return Err(errors::mixed_event_handler_syntaxes(directive.span, directive.name));
    }
    let uses_slots = analysis.usage.uses_slots || !options.is_custom_element && !analysis.slot_names.is_empty();
    if uses_slots && deferred_checks.uses_render_tags {
        let span = match analysis.slot_names.first() {
            Some(&(_, span)) => Some(span),
            None => analysis.source.find("$$slot").map(|offset| Span::from_offset(offset as u32)),
        };
        return Err(errors::slot_snippet_conflict(span));
    }
    Ok(())
}

fn analyze_css<'a>(analysis: &mut Analysis<'a>, root: &'a Root<'a>) -> Result {
    let Some(style) = &root.css else { return Ok(()) };
    let ignores_unused = style
        .leading_comment
        .is_some_and(|comment| analysis.has_ignore_code(comment.span.start, comment.data, "css_unused_selector"));
    let metadata = css::analyze_stylesheet(&style.stylesheet, root.fragment, analysis)?;
    if !ignores_unused {
        css::report_unused_selectors(&style.stylesheet, analysis.source, &metadata, &mut analysis.warnings);
    }
    analysis.css = Some(metadata);
    Ok(())
}
