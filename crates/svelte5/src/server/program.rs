//! Assembles a server module: its imports, its hoisted statements, the component function and the default export.
//!
//! Upstream: `phases/3-transform/server/transform-server.js`, `phases/3-transform/server/visitors/Program.js`.

use sv_base::Result;
use sv_emit::call;
use sv_syntax::ast::Root;
use sv_syntax::js::*;

use super::compat::split_returns_at_comments;
use super::{STEP_RUNNER, Server};
use crate::CompilationUnit;
use crate::shared::{self, Backend};

/// Applications may match on the message that generated code throws, so this is Svelte's text.
const RENDER_REMOVED_MESSAGE: &str = "Component.render(...) is no longer valid in Svelte 5. \
    See https://svelte.dev/docs/svelte/v5-migration-guide#Components-are-no-longer-classes for more information";

/// Returns the statements of the server module for `program`, a `.svelte.js` file.
#[doc(alias = "server_module")]
pub fn transform_module<'a>(unit: &'a CompilationUnit<'a>, program: Js<'a>, comments: &[Comment]) -> Vec<Js<'a>> {
    let mut server = Server::new(unit);
    let body = split_returns_at_comments(unit, comments, server.lower_nodes(program.get_statements()));
    [server.build_runtime_import()].into_iter().chain(server.shared.hoisted).chain(body).collect()
}

/// Returns the statements of the server module for the component `root`.
#[doc(alias = "server_component")]
pub fn transform_component<'a>(unit: &'a CompilationUnit<'a>, root: &Root<'a>) -> Result<Vec<Js<'a>>> {
    let b = unit.b;
    if !unit.targets_dom() {
        return Ok(vec![b.export_default(b.function_declaration(unit.analysis.name, &[], b.block(&[])))]);
    }
    let mut server = Server::new(unit);
    let module = match root.module {
        Some(script) => server.lower_module_script(script.program),
        None => Vec::new(),
    };
    let instance = shared::lower_instance_body(&mut server, STEP_RUNNER);
    let template = server.visit_fragment(None, root.fragment);
    if let Some(error) = server.shared.error.take() {
        return Err(error);
    }

    let imports = &unit.analysis.instance_body.imports;
    let mut body = Vec::with_capacity(imports.len() + module.len() + 8);
    server.push_module_prologue(&mut body);
    body.extend(imports.iter().chain(&server.shared.hoisted).chain(&module));
    if let Some(css) = server.get_injected_css() {
        body.push(shared::build_css_declaration(unit, css));
    }
    server
        .push_default_export(server.build_component_function(root.get_instance_span(), instance, template), &mut body);
    Ok(split_returns_at_comments(unit, &root.comments, body))
}

impl<'a> Server<'a> {
    /// Returns the CSS that the component adds to the rendered `<head>`. A custom element adds none.
    pub(super) fn get_injected_css(&self) -> Option<&'a str> {
        if self.options.custom_element.is_some() { None } else { self.options.injected_css }
    }

    fn lower_module_script(&mut self, program: Js<'a>) -> Vec<Js<'a>> {
        let mut statements = Vec::with_capacity(program.get_statements().len());
        for &statement in program.get_statements() {
            // An omitted statement is lowered too, because it may reserve generated names.
            let lowered = self.lower_node(statement);
            if !shared::is_ignored_reactive_statement(self.unit, statement) {
                statements.push(lowered);
            }
        }
        statements
    }

    /// Appends the statements that precede the user's imports to `body`.
    fn push_module_prologue(&self, body: &mut Vec<Js<'a>>) {
        let b = self.b;
        if self.options.experimental_async {
            body.push(b.import_declaration(None, "svelte/internal/flags/async"));
        }
        if self.options.dev {
            body.push(shared::build_filename_assignment(self.unit));
        }
        if self.options.legacy_component_api {
            let imported = ModuleExportName::Named(b.identifier_name("render"));
            body.push(b.import_declaration(Some((imported, "$$_render")), "svelte/server"));
        }
        body.push(self.build_runtime_import());
    }

    fn build_runtime_import(&self) -> Js<'a> {
        self.b.import_declaration(Some((ModuleExportName::Namespace, "$")), "svelte/internal/server")
    }

    /// Appends the component `function`, its `render` method and the default export to `body`.
    fn push_default_export(&self, function: Js<'a>, body: &mut Vec<Js<'a>>) {
        let b = self.b;
        let name = self.analysis.name;
        let render_method = if self.options.legacy_component_api {
            self.build_legacy_render_method()
        } else if self.options.dev {
            self.build_throwing_render_method()
        } else {
            return body.push(b.export_default(function));
        };
        body.push(function);
        body.push(b.expression_statement(b.assign(b.static_member(name, "render"), render_method)));
        body.push(b.export_default(name));
    }

    /// Builds the `Component.render` of Svelte 4.
    fn build_legacy_render_method(&self) -> Js<'a> {
        let b = self.b;
        let context = b.optional_static_member("$$opts", "context");
        let options = b.object(&[b.property("props", "$$props"), b.property("context", context)]);
        let result = call!(b, "$$_render", b.id(self.analysis.name), options);
        b.function(None, &[b.id("$$props"), b.id("$$opts")], b.block(&[b.return_statement(result)]))
    }

    fn build_throwing_render_method(&self) -> Js<'a> {
        let b = self.b;
        let error = b.new_expression("Error", b.string(RENDER_REMOVED_MESSAGE));
        b.function(None, &[], b.block(&[b.node(JsNodeKind::Throw(error))]))
    }
}
