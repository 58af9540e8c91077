//! Assembles the output module: the imports, the hoisted declarations, the component function and its export
//! (`client_component` and `client_module` in Svelte).
//!
//! Upstream: `phases/3-transform/client/transform-client.js`, `phases/3-transform/client/visitors/Program.js`,
//! `phases/3-transform/client/visitors/ExportNamedDeclaration.js`.

use sv_analysis::Scopes;
use sv_base::{Feature, Result};
use sv_emit::{call, call_statement};
use sv_syntax::ast::Root;
use sv_syntax::js::*;

use super::custom_element::build_custom_element_definition;
use super::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{self, Backend};
use crate::{CompilationUnit, CustomRenderer};

const TRACING_FLAG_MODULE: &str = "svelte/internal/flags/tracing";

/// Returns the output statements for `program`, a `.svelte.js` file.
pub fn transform_module<'a>(unit: &'a CompilationUnit<'a>, program: Js<'a>) -> Vec<Js<'a>> {
    let mut client = Client::new(unit);
    let statements = client.lower_nodes(program.get_statements());
    let mut body = Vec::with_capacity(client.shared.hoisted.len() + statements.len() + 2);
    body.push(client.build_runtime_import());
    body.extend(&client.shared.hoisted);
    if client.uses_tracing() {
        body.push(unit.b.import_declaration(None, TRACING_FLAG_MODULE));
    }
    body.extend(statements);
    body
}

/// Returns the output statements for the component `root`.
pub fn transform_component<'a>(unit: &'a CompilationUnit<'a>, root: &Root<'a>) -> Result<Vec<Js<'a>>> {
    let b = unit.b;
    let mut client = Client::new(unit);
    let reactive_imports = client.declare_legacy_reactive_imports(root);
    let module_body = client.lower_module_script(root);
    let instance_body = shared::lower_instance_body(&mut client, runtime::RUN);
    let template_body = client.visit_fragment(None, root.fragment);
    if let Some(error) = client.shared.error.take() {
        return Err(error);
    }
    let component = client.build_component_function(root.get_instance_span(), instance_body, template_body);

    let is_import = |statement: &Js| matches!(statement.kind, JsNodeKind::ImportDeclaration(_));
    let mut body = client.build_setup_imports();
    if unit.options.dev {
        body.push(shared::build_filename_assignment(unit));
    }
    body.extend(module_body.iter().copied().filter(is_import));
    body.push(client.build_runtime_import());
    body.extend(&unit.analysis.instance_body.imports[..]);
    body.extend(&client.module_level_snippets);
    body.extend(reactive_imports);
    body.extend(module_body.into_iter().filter(|statement| !is_import(statement)));
    body.extend(&client.shared.hoisted);
    if let Some(css) = unit.options.injected_css {
        body.push(shared::build_css_declaration(unit, css));
    }
    if unit.options.hmr {
        body.extend([component, client.build_hmr_setup(), b.export_default(unit.analysis.name)]);
    } else {
        body.push(b.export_default(component));
    }
    if !client.delegated_events.is_empty() {
        body.push(call_statement!(b, runtime::DELEGATE, b.string_array(client.delegated_events.iter().copied())));
    }
    if let Some(options) = unit.options.custom_element {
        body.push(build_custom_element_definition(unit, options));
    }
    Ok(body)
}

impl<'a> Client<'a> {
    fn lower_module_script(&mut self, root: &Root<'a>) -> Vec<Js<'a>> {
        let Some(script) = root.module else { return Vec::new() };
        let lower_statement = |&statement: &Js<'a>| {
            if shared::is_ignored_reactive_statement(self.unit, statement) {
                statement
            } else {
                self.lower_node(statement)
            }
        };
        script.program.get_statements().iter().map(lower_statement).collect()
    }

    /// Whether the file calls `$inspect.trace`.
    fn uses_tracing(&self) -> bool {
        !self.analysis.trace_labels.is_empty()
    }

    fn build_runtime_import(&self) -> Js<'a> {
        self.b.import_declaration(Some((ModuleExportName::Namespace, "$")), "svelte/internal/client")
    }

    /// Builds the imports that select the renderer and set the flags of the runtime.
    fn build_setup_imports(&self) -> Vec<Js<'a>> {
        let b = self.b;
        let options = &self.options;
        let mut imports = Vec::with_capacity(32);
        if options.legacy_component_api {
            let imported = ModuleExportName::Named(b.identifier_name("createClassComponent"));
            imports.push(b.import_declaration(Some((imported, "$$_createClassComponent")), "svelte/legacy"));
        }
        if let CustomRenderer::Module(source) = options.custom_renderer {
            imports.push(b.import_declaration(Some((ModuleExportName::Default, "$renderer")), source));
        } else if self.analysis.features.contains(Feature::INIT_OPERATIONS_IMPORT) {
            imports.push(b.import_declaration(None, "svelte/internal/init-operations"));
        }
        if options.custom_renderer != CustomRenderer::Disabled {
            imports.push(b.import_declaration(None, "svelte/internal/flags/custom-renderer"));
        }
        if options.disclose_version {
            imports.push(b.import_declaration(None, "svelte/internal/disclose-version"));
        }
        if self.uses_tracing() {
            imports.push(b.import_declaration(None, TRACING_FLAG_MODULE));
        }
        if !self.analysis.runes {
            imports.push(b.import_declaration(None, "svelte/internal/flags/legacy"));
        }
        if options.experimental_async {
            imports.push(b.import_declaration(None, "svelte/internal/flags/async"));
        }
        imports
    }

    /// In legacy mode, returns a `$.reactive_import` declaration for each mutated import of the instance script, so
    /// that the mutation triggers an update.
    fn declare_legacy_reactive_imports(&mut self, root: &Root<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let mut declarations = Vec::new();
        if !self.analysis.runes
            && let Some(script) = root.instance
        {
            for (id, binding) in self.analysis.scopes.iter_declarations(Scopes::MODULE) {
                if binding.is_import() && binding.is_mutated && script.span.contains(binding.node.span) {
                    let name = b.concat_strs(["$$_import_", binding.name]);
                    self.transforms[id.index()] = BindingTransform::ReactiveImport(name);
                    declarations.push(b.var(name, call!(b, runtime::REACTIVE_IMPORT, b.thunk(b.id(binding.name)))));
                }
            }
        }
        declarations
    }

    /// Builds `Component[$.HMR]`.
    pub(super) fn build_hmr_member(&self) -> Js<'a> {
        self.b.member(self.analysis.name, self.b.id(runtime::HMR_SYMBOL))
    }

    /// Builds `if (import.meta.hot) { … }`, which wraps the component and accepts hot updates.
    fn build_hmr_setup(&self) -> Js<'a> {
        let b = self.b;
        let component = b.id(self.analysis.name);
        let mut accept_body = Vec::new();
        if self.analysis.features.contains(Feature::HMR_SKIPS_FAILED_MODULE) {
            accept_body.push(b.if_statement(b.not("module"), b.node(JsNodeKind::Return(None)), None));
        }
        if !self.options.css_hash.is_empty() {
            accept_body.push(call_statement!(b, runtime::CLEANUP_STYLES, b.string(self.options.css_hash)));
        }
        let update = b.static_member(self.build_hmr_member(), "update");
        accept_body.push(call_statement!(b, update, b.id("module.default")));
        let setup = b.block(&[
            b.expression_statement(b.assign(component, call!(b, runtime::HMR, component))),
            call_statement!(b, "import.meta.hot.accept", b.arrow(&[b.id("module")], b.block(&accept_body))),
        ]);
        b.if_statement(b.id("import.meta.hot"), setup, None)
    }
}
