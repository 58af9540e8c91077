//! Adds the imports and exports to a component's code, and prints the module.
//!
//! Upstream (Svelte 4): `compile/create_module.js`, `compile/Component.js`, `compile/internal_exports.js`.

use sv_emit::{MappedCode, NameResolver, print_svelte4_module};
use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind, ModuleDeclaration};

use crate::names_generated::is_exported;
use crate::runtime::{Helper, Local, build_key, declare_locals};
use crate::{Component, VariableFlags};

/// The CSS that a component's JavaScript can contain.
#[derive(Clone, Copy, Default)]
pub struct EmbeddedCss<'a> {
    pub code: &'a str,
    /// The source map: JSON for the server, and a `sourceMappingURL` comment for the DOM.
    pub map: Option<&'a str>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Specifier<'a> {
    name: &'a str,
    alias: &'a str,
}

/// Names the runtime helpers as the printer reaches them, and records their imports.
struct RuntimeImports<'a, 'c> {
    component: &'c mut Component<'a>,
    helpers: Vec<Specifier<'a>>,
    /// The globals that a variable of the component shadows. They are read from the runtime's `globals`.
    shadowed_globals: Vec<Specifier<'a>>,
}

impl<'a> RuntimeImports<'a, '_> {
    /// Returns the local name of the import.
    fn import_helper(&mut self, name: &'a str) -> &'a str {
        let alias = self.component.get_unique_name(name);
        self.helpers.push(Specifier { name, alias });
        alias
    }

    /// Returns `name` with the suffix for a function or for a class if the runtime exports that, and otherwise `name`.
    fn select_variant(&self, name: &'a str, function_suffix: &str, class_suffix: &str) -> &'a str {
        let suffix = if name.starts_with(char::is_uppercase) { class_suffix } else { function_suffix };
        let variant = self.component.b.concat_strs([name, suffix]);
        if is_exported(variant) { variant } else { name }
    }

    /// `source_literal` is the module specifier of the runtime, with its quotes.
    fn print_imports(mut self, source_literal: &str) -> String {
        let mut globals_declaration = String::new();
        if !self.shadowed_globals.is_empty() {
            let properties = print_specifiers(&mut self.shadowed_globals, ": ");
            globals_declaration = format!("const {{ {properties} }} = {};\n", self.import_helper("globals"));
        }
        let specifiers = print_specifiers(&mut self.helpers, " as ");
        ["import { ", &specifiers, " } from ", source_literal, ";\n", &globals_declaration].concat()
    }
}

/// Sorts `specifiers` and joins them with commas.
fn print_specifiers(specifiers: &mut [Specifier], alias_separator: &str) -> String {
    specifiers.sort_unstable();
    let mut text = String::with_capacity(specifiers.len() * 24);
    for &Specifier { name, alias } in &*specifiers {
        if !text.is_empty() {
            text.push_str(", ");
        }
        text.push_str(name);
        if alias != name {
            text.extend([alias_separator, alias]);
        }
    }
    text
}

impl<'a> NameResolver<'a> for RuntimeImports<'a, '_> {
    fn resolve_helper_name(&mut self, id: u8) -> &'a str {
        let mut name = Helper::NAMES[usize::from(id)].trim_end_matches('_');
        if let Some(global) = name.strip_prefix('_') {
            let alias = self.component.get_unique_name(global);
            if alias != global {
                self.shadowed_globals.push(Specifier { name: global, alias });
            }
            return alias;
        }
        if self.component.compile_options.hydratable {
            name = self.select_variant(name, "_hydration", "Hydration");
        }
        if self.component.compile_options.dev {
            name = self.select_variant(name, "_dev", "Dev");
        }
        self.import_helper(name)
    }

    fn get_local_names(&self) -> &'static [&'static str] {
        Local::NAMES
    }

    fn can_conflict(&self, name: &str) -> bool {
        self.component.names.find_name(name).is_some() || self.component.code_scopes.scopes().is_name_used(name)
    }
}

/// `body` declares the component as `component.name`.
pub fn print_module<'a>(component: &mut Component<'a>, body: Js<'a>) -> MappedCode {
    let b = component.b;
    let scripts = &component.scripts;
    let declarations = scripts.imports.iter().chain(&scripts.module_reexports);
    let imports: Vec<_> = declarations.map(|declaration| component.apply_svelte_path(declaration)).collect();
    let exports = component.build_module_exports();
    let statements = statements!(b, "%*imports %*body export default %{component.name}; %*exports");
    let module = declare_locals(b, &[Local::css], statements);

    let runtime_source =
        sv_emit::format_string_literal(b.concat_strs([component.compile_options.svelte_path, "/internal"]));
    let filename =
        component.compile_options.relative_filename.map(|name| name.replace("*/", "*\\/") + " ").unwrap_or_default();
    let source = component.source;
    let comments = &component.root.comments;
    let mut runtime = RuntimeImports { component, helpers: Vec::with_capacity(32), shadowed_globals: Vec::new() };
    let mut output = print_svelte4_module(&[module], source, comments, &mut runtime);
    let runtime_imports = runtime.print_imports(&runtime_source);
    output.prepend_text(&["/* ", &filename, "generated by Svelte v4.2.20 */\n", &runtime_imports].concat());
    output
}

impl<'a> Component<'a> {
    /// Builds `export { … }` for the exported variables of the module script, or `None` if there are none.
    fn build_module_exports(&self) -> Option<Js<'a>> {
        let b = self.b;
        let export_flags = VariableFlags::MODULE | VariableFlags::EXPORTED;
        let mut specifiers = Vec::new();
        for variable in self.variables.iter().filter(|variable| variable.flags.contains(export_flags)) {
            let export_name = variable.export_name.map(|name| build_key(b, name));
            specifiers.push(js!(b, "%{variable.name} as %export_name"));
        }
        (!specifiers.is_empty()).then(|| statements!(b, "export { %specifiers };"))
    }

    /// Replaces the package `svelte` in the source of an import or a re-export with the option `sveltePath`.
    fn apply_svelte_path(&self, statement: Js<'a>) -> Js<'a> {
        let b = self.b;
        let svelte_path = self.compile_options.svelte_path;
        if svelte_path != "svelte"
            && let JsNodeKind::ImportDeclaration(declaration) | JsNodeKind::ExportNamed(declaration) = statement.kind
            && let Some(subpath) = declaration.source.and_then(|source| source.get_text().strip_prefix("svelte"))
            && (subpath.is_empty() || subpath.starts_with('/'))
        {
            let source = Some(b.string(b.concat_strs([svelte_path, subpath])));
            let declaration = b.arena.alloc(ModuleDeclaration { source, ..*declaration });
            let kind = match statement.kind {
                JsNodeKind::ImportDeclaration(_) => JsNodeKind::ImportDeclaration(declaration),
                _ => JsNodeKind::ExportNamed(declaration),
            };
            return b.replace_node(statement, kind);
        }
        statement
    }
}
