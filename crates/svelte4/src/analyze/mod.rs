//! Runs the steps of the analysis. Their order determines the order of warnings, generated names and `vars`.
//!
//! Upstream (Svelte 4): `compile/Component.js`.

mod attribute;
mod binding;
mod block;
mod const_tag;
mod directive;
mod element;
mod event_handler;
mod exports;
mod expression;
mod hoist;
mod ignore;
mod inline_component;
mod loop_guard;
mod options;
mod pattern;
mod reactive;
mod scope;
mod script;
mod slot;
mod special_element;
mod template;

use oxc_allocator::Allocator;
use sv_analysis::Svelte4Scopes;
use sv_base::{LineIndex, Result};
use sv_emit::Builder;
use sv_syntax::ast::Root;

pub(crate) use self::options::{ComponentOptions, get_named_property};
pub(crate) use self::reactive::ReactiveDeclaration;
pub(crate) use self::scope::TemplateScopes;
pub(crate) use self::script::is_reactive_statement;
use self::template::TemplateAnalyzer;
use crate::css::Stylesheet;
use crate::names::NameTable;
use crate::{CompileOptions, Component};

pub fn analyze_component<'a>(
    arena: &'a Allocator,
    lines: &'a LineIndex<'a>,
    root: &'a Root<'a>,
    code_scopes: Svelte4Scopes<'a>,
    compile_options: CompileOptions<'a>,
) -> Result<Component<'a>> {
    let b = Builder { arena };
    let source = lines.text();
    let mut component = Component {
        b,
        source,
        lines,
        root,
        compile_options,
        component_options: ComponentOptions::from(&compile_options),
        name: compile_options.name,
        names: NameTable::new(b, source.len() / 32 + 64),
        code_scopes,
        variables: Vec::with_capacity(32),
        template_scopes: TemplateScopes::new(b, root.id_counts.expressions),
        scripts: Default::default(),
        nodes: &[],
        slots: Default::default(),
        stylesheet: Stylesheet::new(root.css.as_ref().map_or(&[], |style| style.svelte4_nodes)),
        context: Default::default(),
        has_reactive_assignments: false,
        has_dynamic_attributes: false,
        ignored_codes: Vec::new(),
        warnings: Vec::new(),
    };
    component.validate_selectors()?;
    component.read_component_options()?;
    if let Some(script) = root.module {
        component.analyze_module_script(script.program)?;
    }

    let mut ignored_codes = Vec::new();
    let mut deferred_checks = Vec::new();
    if let Some(script) = root.instance {
        ignored_codes = component.get_ignored_codes_above(script.span);
        deferred_checks = component.with_ignored_codes(ignored_codes.iter().copied(), |component| {
            component.analyze_instance_script(script.program)
        })?;
    }

    let mut analyzer = TemplateAnalyzer::new(&mut component);
    let nodes = analyzer.visit_children(root.fragment.nodes.iter().copied(), None)?;
    let TemplateAnalyzer { elements, mustache_tags, .. } = analyzer;
    component.nodes = nodes;
    component.name = component.get_unique_name(compile_options.name);

    if let Some(script) = root.instance {
        component.with_ignored_codes(ignored_codes, |component| {
            component.extract_instance_statements(script.program, &deferred_checks)?;
            component.hoist_instance_declarations();
            component.extract_reactive_declarations()
        })?;
        for (tag, expression) in mustache_tags {
            if component.has_dynamic_dependencies(expression) {
                tag.clear_flag(|node| &node.is_static_content);
            }
        }
    }
    component.apply_stylesheet(&elements);
    Ok(component)
}
