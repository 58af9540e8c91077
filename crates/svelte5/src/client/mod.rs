//! The client back end, which generates the code that creates and updates the DOM.
//!
//! Upstream: `phases/3-transform/client/transform-client.js`.

mod binding_transform;
mod component_exports;
mod component_function;
mod custom_element;
mod program;
mod script;
mod template;

use std::ops::Deref;

use rustc_hash::FxHashSet;
use sv_base::Span;
use sv_emit::call;
use sv_syntax::js::{BindingId, Js};

use self::binding_transform::{BindingTransform, EachBlockState, build_get_call};
pub use self::program::{transform_component, transform_module};
use self::template::{FragmentDeclarations, FragmentStatements, Template, TemplateContext};
use crate::CompilationUnit;
use crate::runtime;
use crate::shared::SharedState;

/// The mutable state of the transform of one file (`ComponentClientTransformState` in Svelte).
struct Client<'a> {
    unit: &'a CompilationUnit<'a>,
    shared: SharedState<'a>,

    /// Indexed by `BindingId`. The entry of a template variable is set when its declaration is lowered.
    transforms: Vec<BindingTransform<'a>>,
    /// The variables that the current `bind:this` receives as parameters. Their reads are not transformed.
    bind_this_parameters: Vec<BindingId>,
    /// The `{#each}` blocks that enclose the current node, outermost first.
    each_blocks: Vec<EachBlockState<'a>>,
    /// The spans of assignments whose result is unused, so that development code needs no `$.assign` for them.
    unvalidated_assignments: FxHashSet<Span>,

    template_context: TemplateContext<'a>,
    statements: FragmentStatements<'a>,
    declarations: FragmentDeclarations<'a>,
    template: Template<'a>,
    module_level_snippets: Vec<Js<'a>>,
    instance_level_snippets: Vec<Js<'a>>,
    delegated_events: Vec<&'a str>,
    /// Whether an `on:` directive has no handler, which makes the component read `$$props`.
    forwards_events: bool,
    /// Whether generated code references `$$ownership_validator`.
    needs_mutation_validation: bool,
}

impl<'a> Deref for Client<'a> {
    type Target = CompilationUnit<'a>;

    fn deref(&self) -> &CompilationUnit<'a> {
        self.unit
    }
}

impl<'a> Client<'a> {
    fn new(unit: &'a CompilationUnit<'a>) -> Self {
        let bindings = unit.analysis.scopes.iter_bindings();
        Client {
            unit,
            shared: SharedState::default(),
            transforms: bindings.map(|(_, binding)| BindingTransform::from_binding(unit, binding)).collect(),
            bind_this_parameters: Vec::new(),
            each_blocks: Vec::new(),
            unvalidated_assignments: FxHashSet::default(),
            template_context: TemplateContext::from_root(unit),
            statements: FragmentStatements::default(),
            declarations: FragmentDeclarations::default(),
            template: Template::default(),
            module_level_snippets: Vec::new(),
            instance_level_snippets: Vec::new(),
            delegated_events: Vec::new(),
            forwards_events: false,
            needs_mutation_validation: false,
        }
    }

    /// Builds `$.get(signal)`.
    fn build_get_call(&self, signal: Js<'a>) -> Js<'a> {
        build_get_call(self.b, signal)
    }

    /// Builds `$.tag(signal, label)` in development. Returns `signal` in production.
    fn build_tagged_signal(&self, signal: Js<'a>, label: &'a str) -> Js<'a> {
        if self.options.dev { call!(self.b, runtime::TAG, signal, self.b.string(label)) } else { signal }
    }

    /// Builds a string argument that the runtime takes only in development.
    fn build_dev_string(&self, text: &'a str) -> Option<Js<'a>> {
        self.options.dev.then(|| self.b.string(text))
    }
}
