//! The result of analyzing a component. Code generation also adds names, hoisted functions and warnings to it.
//!
//! Upstream (Svelte 4): `compile/Component.js`.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use sv_analysis::Svelte4Scopes;
use sv_base::{Diagnostic, Error, LineIndex, Result};
use sv_emit::Builder;
use sv_syntax::ast::Root;
use sv_syntax::js::Js;

use crate::analyze::{ComponentOptions, ReactiveDeclaration, TemplateScopes};
use crate::context::Context;
use crate::css::Stylesheet;
use crate::names::{Name, NameSet, NameTable};
use crate::tree::Node;
use crate::variable::Variable;

/// Maps a zero-based line and column in preprocessed source to those in the original source.
pub type PositionTracer<'a> = &'a dyn Fn(u32, u32) -> Option<(u32, u32)>;

#[derive(Clone, Copy, Default)]
pub struct CompileOptions<'a> {
    pub name: &'a str,
    /// The option `filename`, unchanged.
    pub filename: Option<&'a str>,
    /// `filename` without the working directory.
    pub relative_filename: Option<&'a str>,
    pub dev: bool,
    pub hydratable: bool,
    /// Whether the code must run in Internet Explorer.
    pub legacy: bool,
    pub immutable: bool,
    pub accessors: bool,
    pub custom_element: bool,
    pub tag: Option<&'a str>,
    pub namespace: Option<&'a str>,
    pub injects_css: bool,
    /// The class that scopes the CSS. Empty if the component has no styles.
    pub scope_class: &'a str,
    pub preserve_comments: bool,
    pub preserve_whitespace: bool,
    pub discloses_version: bool,
    /// The replacement for the package name `svelte` in imports.
    pub svelte_path: &'a str,
    pub loop_guard_timeout: Option<f64>,
    /// Whether `errorMode` is `'warn'`.
    pub errors_are_warnings: bool,
    /// Whether `varsReport` is `'full'`.
    pub reports_all_variables: bool,
    pub position_tracer: Option<PositionTracer<'a>>,
}

#[derive(Default)]
pub(crate) struct Scripts<'a> {
    pub imports: Vec<Js<'a>>,
    /// The `export … from` statements of each script.
    pub module_reexports: Vec<Js<'a>>,
    pub instance_reexports: Vec<Js<'a>>,
    pub module: Vec<Js<'a>>,
    /// The statements that each instance runs, except `$:` statements.
    pub instance: Vec<Js<'a>>,
    /// The declarations that were moved from the instance script or the template to the module scope.
    pub fully_hoisted: Vec<Js<'a>>,
    /// The functions that were moved from the template to the instance.
    pub partly_hoisted: Vec<Js<'a>>,
    /// In execution order.
    pub reactive_declarations: Vec<ReactiveDeclaration<'a>>,
    /// For each variable, the indices of the `reactive_declarations` that assign to it.
    pub declarations_by_assignee: FxHashMap<Name, Vec<usize>>,
    /// The targets of top-level labeled assignments, which are declared implicitly unless a script declares them.
    pub injected_reactive_names: NameSet,
    /// The start offsets of the identifiers that `var` declares. One name can have several.
    pub var_starts: FxHashSet<u32>,
}

pub struct Component<'a> {
    pub(crate) b: Builder<'a>,
    pub(crate) source: &'a str,
    pub(crate) lines: &'a LineIndex<'a>,
    pub(crate) root: &'a Root<'a>,
    pub(crate) compile_options: CompileOptions<'a>,
    pub(crate) component_options: ComponentOptions<'a>,
    /// The name of the generated class, which is unique in the module.
    pub(crate) name: &'a str,
    pub(crate) names: NameTable<'a>,
    pub(crate) code_scopes: Svelte4Scopes<'a>,
    pub(crate) variables: Vec<Variable<'a>>,
    pub(crate) template_scopes: TemplateScopes<'a>,
    pub(crate) scripts: Scripts<'a>,
    pub(crate) nodes: &'a [&'a Node<'a>],
    pub(crate) slots: IndexSet<&'a str, FxBuildHasher>,
    pub(crate) stylesheet: Stylesheet<'a>,
    pub(crate) context: Context<'a>,
    /// Whether any code invalidates a variable or subscribes to a store.
    pub(crate) has_reactive_assignments: bool,
    /// Whether any element has a spread attribute or a dynamic tag name.
    pub(crate) has_dynamic_attributes: bool,
    /// The stack of warning codes that `svelte-ignore` comments suppress at the current node.
    pub(crate) ignored_codes: Vec<&'a str>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Component<'a> {
    #[inline]
    pub(crate) fn get_text(&self, name: Name) -> &'a str {
        self.names[name].text
    }

    pub(crate) fn get_unique_name(&mut self, base_text: &'a str) -> &'a str {
        let name = self.names.generate_unique_name(base_text);
        self.get_text(name)
    }

    /// The name of the component in the runtime's messages.
    pub(crate) fn get_tag_name(&self) -> &'a str {
        match self.component_options.custom_element.tag.or(self.compile_options.tag) {
            Some(tag) if self.compile_options.custom_element && !tag.is_empty() => tag,
            _ => self.compile_options.name,
        }
    }

    /// `warning` has a code of Svelte 4.
    pub(crate) fn report_warning(&mut self, warning: Diagnostic) {
        if !self.ignored_codes.contains(&warning.code) {
            self.warnings.push(warning);
        }
    }

    /// Returns `error`. With `errors_are_warnings`, reports it as a warning, and the caller skips the invalid node.
    pub(crate) fn report_error(&mut self, error: Error) -> Result {
        if !self.compile_options.errors_are_warnings {
            return Err(error);
        }
        self.report_warning(*error);
        Ok(())
    }

    pub(crate) fn with_ignored_codes<T>(
        &mut self,
        codes: impl IntoIterator<Item = &'a str>,
        visit: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let inherited_code_count = self.ignored_codes.len();
        self.ignored_codes.extend(codes);
        let result = visit(self);
        self.ignored_codes.truncate(inherited_code_count);
        result
    }
}
