//! Converts import and export declarations.

use oxc_ast::ast::{self as oxc, ImportDeclarationSpecifier, ImportOrExportKind, ModuleDeclaration};
use oxc_span::{GetSpan, Span};

use super::OxcConverter;
use crate::value::{Node, Value, list};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_module_declaration(&self, declaration: &ModuleDeclaration<'a>) -> Node<'a> {
        let span = declaration.span();
        let create_export = |node_type, export_kind| {
            self.create_node(node_type, span).with_some("exportKind", self.convert_import_or_export_kind(export_kind))
        };
        let create_named_export =
            |export_kind, declaration: Option<Node<'a>>, specifiers: &[oxc::ExportSpecifier<'a>]| {
                create_export("ExportNamedDeclaration", export_kind)
                    .with("declaration", declaration)
                    .with("specifiers", list(specifiers, |specifier| self.convert_export_specifier(specifier)))
            };
        match declaration {
            ModuleDeclaration::ImportDeclaration(import) => {
                let specifiers =
                    list(import.specifiers.iter().flatten(), |specifier| self.convert_import_specifier(specifier));
                let node = self
                    .create_node("ImportDeclaration", span)
                    .with_some("importKind", self.convert_import_or_export_kind(import.import_kind));
                self.add_module_source(
                    node.with("specifiers", specifiers),
                    Some(&import.source),
                    import.with_clause.as_deref(),
                )
            }
            ModuleDeclaration::ExportDeclaration(export) => {
                use oxc::Declaration::{TSImportEqualsDeclaration, TSInterfaceDeclaration, TSTypeAliasDeclaration};
                let kind = match &export.declaration {
                    TSImportEqualsDeclaration(import) => return self.convert_import_equals(import, Some(span)),
                    TSInterfaceDeclaration(_) | TSTypeAliasDeclaration(_) => ImportOrExportKind::Type,
                    other if other.declare() => ImportOrExportKind::Type,
                    _ => ImportOrExportKind::Value,
                };
                self.add_module_source(
                    create_named_export(kind, Some(self.convert_declaration(&export.declaration)), &[]),
                    None,
                    None,
                )
            }
            ModuleDeclaration::ExportNamedDeclaration(export) => {
                self.add_module_source(create_named_export(export.export_kind, None, &export.specifiers), None, None)
            }
            ModuleDeclaration::ExportFromDeclaration(export) => {
                let node = create_named_export(export.export_kind, None, &export.specifiers);
                self.add_module_source(node, Some(&export.source), export.with_clause.as_deref())
            }
            ModuleDeclaration::ExportAllDeclaration(export) => {
                let exported = export.exported.as_ref().map(|name| self.convert_module_export_name(name));
                let node = create_export("ExportAllDeclaration", export.export_kind).with("exported", exported);
                self.add_module_source(node, Some(&export.source), export.with_clause.as_deref())
            }
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                create_export("ExportDefaultDeclaration", ImportOrExportKind::Value)
                    .with("declaration", self.convert_default_export(&export.declaration))
            }
            ModuleDeclaration::TSExportAssignment(assignment) => self
                .create_node("TSExportAssignment", span)
                .with("expression", self.convert_expression(&assignment.expression)),
            ModuleDeclaration::TSNamespaceExportDeclaration(namespace) => self
                .create_node("TSNamespaceExportDeclaration", span)
                .with("id", self.convert_identifier_name(&namespace.id)),
        }
    }

    fn convert_import_or_export_kind(&self, kind: ImportOrExportKind) -> Option<&'static str> {
        self.js.is_typescript.then_some(if kind.is_type() { "type" } else { "value" })
    }

    /// Adds `source` and the import attributes of `clause` to `node`.
    fn add_module_source(
        &self,
        node: Node<'a>,
        source: Option<&oxc::StringLiteral<'a>>,
        clause: Option<&oxc::WithClause<'a>>,
    ) -> Node<'a> {
        let attributes = list(clause.into_iter().flat_map(|clause| &clause.with_entries), |attribute| {
            let key = match &attribute.key {
                oxc::ImportAttributeKey::Identifier(identifier) => self.convert_identifier_name(identifier),
                oxc::ImportAttributeKey::StringLiteral(literal) => self.convert_string_literal(literal),
            };
            self.create_node("ImportAttribute", attribute.span)
                .with("key", key)
                .with("value", self.convert_string_literal(&attribute.value))
        });
        let attributes: Option<Value> =
            (clause.is_some() || self.js.has_default_import_attributes()).then_some(attributes);
        node.with("source", source.map(|source| self.convert_string_literal(source)))
            .with_some("attributes", attributes)
    }

    fn convert_import_specifier(&self, specifier: &ImportDeclarationSpecifier<'a>) -> Node<'a> {
        let local = self.convert_binding_identifier(specifier.local());
        match specifier {
            ImportDeclarationSpecifier::ImportDefaultSpecifier(specifier) => {
                self.create_node("ImportDefaultSpecifier", specifier.span).with("local", local)
            }
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(specifier) => {
                self.create_node("ImportNamespaceSpecifier", specifier.span).with("local", local)
            }
            ImportDeclarationSpecifier::ImportSpecifier(specifier) => self
                .create_node("ImportSpecifier", specifier.span)
                .with("imported", self.convert_module_export_name(&specifier.imported))
                .with("local", local)
                .with_some("importKind", self.convert_import_or_export_kind(specifier.import_kind)),
        }
    }

    fn convert_export_specifier(&self, specifier: &oxc::ExportSpecifier<'a>) -> Node<'a> {
        self.create_node("ExportSpecifier", specifier.span)
            .with("local", self.convert_module_export_name(&specifier.local))
            .with("exported", self.convert_module_export_name(&specifier.exported))
            .with_some("exportKind", self.convert_import_or_export_kind(specifier.export_kind))
    }

    fn convert_default_export(&self, declaration: &oxc::ExportDefaultDeclarationKind<'a>) -> Node<'a> {
        match declaration {
            oxc::ExportDefaultDeclarationKind::FunctionDeclaration(function) => self.convert_function(function),
            oxc::ExportDefaultDeclarationKind::ClassDeclaration(class) => self.convert_class(class),
            oxc::ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => self.convert_interface(interface),
            _ => self.convert_expression(declaration.to_expression()),
        }
    }

    fn convert_module_export_name(&self, name: &oxc::ModuleExportName<'a>) -> Node<'a> {
        match name {
            oxc::ModuleExportName::StringLiteral(literal) => self.convert_string_literal(literal),
            _ => self.create_identifier(name.span(), name.name().as_str()),
        }
    }

    /// Converts `import a = b`. If it is exported, `export_span` is the span that includes the `export` keyword.
    pub(super) fn convert_import_equals(
        &self,
        import: &oxc::TSImportEqualsDeclaration<'a>,
        export_span: Option<Span>,
    ) -> Node<'a> {
        let reference = match &import.module_reference {
            oxc::TSModuleReference::ExternalModuleReference(reference) => self
                .create_node("TSExternalModuleReference", reference.span)
                .with("expression", self.convert_string_literal(&reference.expression)),
            oxc::TSModuleReference::IdentifierReference(identifier) => {
                self.create_identifier(identifier.span, identifier.name.as_str())
            }
            oxc::TSModuleReference::QualifiedName(name) => {
                self.create_qualified_name(name.span, self.convert_type_name(&name.left), &name.right)
            }
        };
        self.create_node("TSImportEqualsDeclaration", export_span.unwrap_or(import.span))
            .with("importKind", self.convert_import_or_export_kind(import.import_kind))
            .with("isExport", export_span.is_some())
            .with("id", self.convert_binding_identifier(&import.id))
            .with("moduleReference", reference)
    }
}
