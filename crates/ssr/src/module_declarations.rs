//! Lowers import and export declarations.

use sv_emit::{call, call_statement};
use sv_syntax::js::*;

use crate::{ImportedBinding, ModuleTransform};

impl<'a> ModuleTransform<'a> {
    /// Emits the import of the source of `statement`, if it has one, and returns the variable that holds the module.
    pub(crate) fn hoist_import(&mut self, statement: Js<'a>) -> Option<&'a str> {
        let (JsNodeKind::ImportDeclaration(declaration)
        | JsNodeKind::ExportNamed(declaration)
        | JsNodeKind::ExportAll(declaration)) = statement.kind
        else {
            return None;
        };
        let b = self.b;
        let source = declaration.source?;
        let module = b.concat_strs([b.format_numbered_name("__vite_ssr_import_", self.import_count), "__"]);
        self.import_count += 1;
        self.body.deps.insert(source.get_text());

        let keys = b.collect_slice(declaration.specifiers.iter().filter_map(|specifier| match statement.kind {
            JsNodeKind::ImportDeclaration(_) => self.record_import(module, specifier),
            JsNodeKind::ExportNamed(_) => Some(specifier.local),
            _ => None,
        }));
        let names = b.keyed_property(b.string("importedNames"), b.string_array(keys.iter().map(|key| key.get_text())));
        let metadata = if keys.is_empty() { None } else { Some(b.object(&[names])) };
        let import_call = call!(b, b.id_at(statement.span, "__vite_ssr_import__"), source, metadata);
        self.body.statements.push(b.const_(module, b.await_expression(import_call)));
        if matches!(statement.kind, JsNodeKind::ExportAll(_)) && declaration.specifiers.is_empty() {
            self.body.statements.push(call_statement!(b, "__vite_ssr_exportAll__", b.id(module)));
        }
        Some(module)
    }

    /// Records the binding of `specifier`, and returns its key in `module`.
    fn record_import(&mut self, module: &'a str, specifier: &ModuleSpecifier<'a>) -> Option<Js<'a>> {
        let key = match specifier.external {
            ModuleExportName::Default => Some(self.b.identifier_name("default")),
            ModuleExportName::Namespace => None,
            ModuleExportName::Named(key) => Some(self.build_unmapped_key(key)),
        };
        if let Some(id) = specifier.local.get_binding_id() {
            self.imports.resize(self.imports.len().max(id.index() + 1), None);
            self.imports[id.index()] = Some(ImportedBinding { module, key });
        }
        key
    }

    /// Copies `name`, from a specifier, without its source location.
    fn build_unmapped_key(&self, name: Js<'a>) -> Js<'a> {
        if let JsNodeKind::String(text) = name.kind {
            self.b.string(text)
        } else {
            self.b.identifier_name(name.get_text())
        }
    }

    /// `module` is the result of `hoist_import` for `statement`.
    pub(crate) fn lower_top_level_statement(&mut self, statement: Js<'a>, module: Option<&'a str>) {
        let b = self.b;
        match (&statement.kind, module) {
            (JsNodeKind::ImportDeclaration(_), _) => {}
            (JsNodeKind::ExportNamed(declaration) | JsNodeKind::ExportAll(declaration), _) => {
                for specifier in declaration.specifiers {
                    let value = match module {
                        Some(module) if matches!(statement.kind, JsNodeKind::ExportAll(_)) => b.id(module),
                        Some(module) => b.member(module, self.build_unmapped_key(specifier.local)),
                        None => self.lower_node(specifier.local),
                    };
                    self.add_export_getter(specifier.get_external_name(), value);
                }
            }
            (&JsNodeKind::ExportDeclaration(declaration), _) => {
                for variable in declaration.extract_declared_identifiers() {
                    self.add_export_getter(variable.get_text(), variable);
                }
                self.push_lowered_statement(declaration);
            }
            (&JsNodeKind::ExportDefault(value), _) => self.lower_export_default(value),
            _ => self.push_lowered_statement(statement),
        }
    }

    fn lower_export_default(&mut self, value: Js<'a>) {
        if let JsNodeKind::Function(&Function { kind: FunctionKind::Declaration, id: Some(id), .. })
        | JsNodeKind::Class(&Class { is_declaration: true, id: Some(id), .. }) = value.kind
        {
            self.add_export_getter("default", id);
            return self.push_lowered_statement(value);
        }
        let variable = self.b.id("__vite_ssr_export_default__");
        self.add_export_getter("default", variable);
        self.push_lowered_statement(self.b.const_(variable, value));
    }

    /// In a cycle the value may be read before it is declared, and is then `undefined`.
    fn add_export_getter(&mut self, name: &'a str, value: Js<'a>) {
        let b = self.b;
        let handler = Some(b.node(JsNodeKind::CatchClause { parameter: None, body: b.block(&[]) }));
        let guarded_return =
            b.node(JsNodeKind::Try { block: b.block(&[b.return_statement(value)]), handler, finalizer: None });
        self.getters.push(call_statement!(
            b,
            "__vite_ssr_exportName__",
            b.string(name),
            b.arrow(&[], b.block(&[guarded_return]))
        ));
    }

    fn push_lowered_statement(&mut self, statement: Js<'a>) {
        let lowered = self.lower_node(statement);
        self.body.statements.push(lowered);
    }
}
