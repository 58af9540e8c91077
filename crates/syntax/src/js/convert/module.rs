//! Converts programs, imports and exports.

use oxc_ast::ast::{self as oxc, ImportDeclarationSpecifier, ModuleDeclaration as M};
use oxc_span::GetSpan;
use sv_base::{Span, errors};

use super::Converter;
use super::early_errors::DeclarationKind;
use crate::js::ProgramKind;
use crate::js::tree::*;

impl<'a> Converter<'a, '_> {
    pub fn convert_program(&mut self, program: &oxc::Program<'a>, span: Span, kind: ProgramKind) -> Js<'a> {
        if let Some(hashbang) = &program.hashbang
            && kind == ProgramKind::ComponentScript
        {
            self.report_syntax_error(hashbang.span, "A hashbang (`#!`) is not allowed in a `<script>`. Remove it");
        }
        let body = self.convert_statements(&program.directives, &program.body, u32::MAX);
        if kind == ProgramKind::Module {
            for statement in body {
                self.check_exports_exist(statement);
            }
        }
        self.arena.alloc(JsNode::new(span, JsNodeKind::Program(body)))
    }

    fn check_exports_exist(&mut self, statement: Js<'a>) {
        let JsNodeKind::ExportNamed(ModuleDeclaration { specifiers, source: None, .. }) = statement.kind else {
            return;
        };
        if let Some(undeclared) =
            specifiers.iter().find(|specifier| !self.is_declared_at_top_level(specifier.local.get_text()))
        {
            let message = format!(
                "Exported name `{}` is not declared. Declare it, or remove the export",
                undeclared.local.get_text()
            );
            self.report_error(errors::js_parse_error(undeclared.span.start, &message));
        }
    }

    pub(super) fn convert_module_declaration(&mut self, declaration: &M<'a>) -> JsNodeKind<'a> {
        if !self.is_at_module_level() {
            return self.report_syntax_error(
                declaration.span(),
                "`import` and `export` declarations are only allowed at the top level",
            );
        }
        match declaration {
            M::ImportDeclaration(import) if import.phase.is_some() => {
                self.report_syntax_error(import.span, "`import source` and `import defer` are not supported")
            }
            M::ImportDeclaration(import) if import.import_kind.is_value() => self.convert_import(import),
            M::ImportDeclaration(import) => {
                for local in import.specifiers.iter().flatten().map(ImportDeclarationSpecifier::local) {
                    self.declare_name(local.name.as_str(), local.span, DeclarationKind::Lexical);
                }
                self.erase_typescript_node(Some(declaration));
                JsNodeKind::Empty
            }
            M::ExportDeclaration(export) if !export.declaration.declare() => {
                let inner = self
                    .build_nested_node(export.declaration.span(), |this| this.convert_declaration(&export.declaration));
                if inner.is_empty_statement() { JsNodeKind::Empty } else { JsNodeKind::ExportDeclaration(inner) }
            }
            M::ExportNamedDeclaration(export) if export.export_kind.is_value() => {
                self.convert_named_export(&export.specifiers, None, None)
            }
            M::ExportFromDeclaration(export) if export.export_kind.is_value() => {
                self.convert_named_export(&export.specifiers, Some(&export.source), export.with_clause.as_deref())
            }
            M::ExportAllDeclaration(export) if export.export_kind.is_value() => {
                let name = export.exported.as_ref().map(|name| self.convert_module_export_name(name));
                let alias = name.map(|name| ModuleSpecifier {
                    span: name.span,
                    local: name,
                    external: ModuleExportName::Named(name),
                });
                let specifiers = self.arena.alloc_slice_copy(alias.as_slice());
                JsNodeKind::ExportAll(self.build_module_declaration(
                    specifiers,
                    Some(&export.source),
                    export.with_clause.as_deref(),
                ))
            }
            M::ExportDefaultDeclaration(export) => self.convert_default_export(&export.declaration),
            M::TSExportAssignment(export) => self.report_unsupported_typescript(export.span, "`export =`"),
            _ => {
                self.erase_typescript_node(Some(declaration));
                JsNodeKind::Empty
            }
        }
    }

    fn convert_import(&mut self, import: &oxc::ImportDeclaration<'a>) -> JsNodeKind<'a> {
        let oxc_specifiers = import.specifiers.as_ref().map_or(&[][..], |specifiers| specifiers);
        let mut specifiers = self.alloc_list(oxc_specifiers.len());
        for specifier in oxc_specifiers {
            let external = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) if named.import_kind.is_type() => {
                    self.declare_name(named.local.name.as_str(), named.local.span, DeclarationKind::Lexical);
                    self.erase_typescript_node(Some(&**named));
                    continue;
                }
                ImportDeclarationSpecifier::ImportSpecifier(named) => {
                    ModuleExportName::Named(self.convert_module_export_name(&named.imported))
                }
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => ModuleExportName::Default,
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => ModuleExportName::Namespace,
            };
            let local = self.convert_binding_identifier(specifier.local(), DeclarationKind::Lexical);
            specifiers.push(ModuleSpecifier { span: self.convert_span(specifier.span()), local, external });
        }
        if specifiers.is_empty() && !oxc_specifiers.is_empty() {
            return JsNodeKind::Empty;
        }
        JsNodeKind::ImportDeclaration(self.build_module_declaration(
            specifiers.into_arena_slice(),
            Some(&import.source),
            import.with_clause.as_deref(),
        ))
    }

    fn convert_named_export(
        &mut self,
        oxc_specifiers: &[oxc::ExportSpecifier<'a>],
        source: Option<&oxc::StringLiteral<'a>>,
        attributes: Option<&oxc::WithClause<'a>>,
    ) -> JsNodeKind<'a> {
        let mut specifiers = self.alloc_list(oxc_specifiers.len());
        for specifier in oxc_specifiers {
            if specifier.export_kind.is_type() {
                self.erase_typescript_node(Some(specifier));
                continue;
            }
            let local = match self.convert_module_export_name(&specifier.local) {
                &JsNode { kind: JsNodeKind::IdentifierName(name), .. } => {
                    self.alloc_node(specifier.local.span(), JsNodeKind::identifier(name, None))
                }
                string => string,
            };
            let external = ModuleExportName::Named(self.convert_module_export_name(&specifier.exported));
            specifiers.push(ModuleSpecifier { span: self.convert_span(specifier.span), local, external });
        }
        if specifiers.is_empty() && self.parser.is_typescript() {
            return JsNodeKind::Empty;
        }
        JsNodeKind::ExportNamed(self.build_module_declaration(specifiers.into_arena_slice(), source, attributes))
    }

    fn convert_default_export(&mut self, declaration: &oxc::ExportDefaultDeclarationKind<'a>) -> JsNodeKind<'a> {
        use oxc::ExportDefaultDeclarationKind as D;
        let inner = match declaration {
            D::FunctionDeclaration(function) => {
                self.build_nested_node(function.span, |this| this.convert_function(function))
            }
            D::ClassDeclaration(class) => self.build_nested_node(class.span, |this| this.convert_class(class)),
            D::TSInterfaceDeclaration(interface) => {
                self.erase_types(Some(&**interface));
                self.alloc_node(interface.span, JsNodeKind::Empty)
            }
            _ => self.convert_expression(declaration.to_expression()),
        };
        JsNodeKind::ExportDefault(inner)
    }

    fn convert_module_export_name(&mut self, name: &oxc::ModuleExportName<'a>) -> Js<'a> {
        match name {
            oxc::ModuleExportName::StringLiteral(string) => self.convert_string_literal(string),
            _ => self.alloc_node(name.span(), JsNodeKind::IdentifierName(name.name().as_str())),
        }
    }

    fn build_module_declaration(
        &mut self,
        specifiers: &'a [ModuleSpecifier<'a>],
        source: Option<&oxc::StringLiteral<'a>>,
        clause: Option<&oxc::WithClause<'a>>,
    ) -> &'a ModuleDeclaration<'a> {
        let source = source.map(|source| self.convert_string_literal(source));
        if let Some(clause) = clause.filter(|clause| clause.keyword == oxc::WithClauseKeyword::Assert) {
            self.require_typescript(clause.span);
        }
        let attributes = self.convert_list(clause.map_or(&[][..], |clause| &clause.with_entries), |this, attribute| {
            let key = match &attribute.key {
                oxc::ImportAttributeKey::Identifier(name) => this.convert_identifier_name(name),
                oxc::ImportAttributeKey::StringLiteral(string) => this.convert_string_literal(string),
            };
            let value = this.convert_string_literal(&attribute.value);
            this.alloc_node(
                attribute.span,
                JsNodeKind::Property { kind: PropertyKind::Init, key, value, computed: false },
            )
        });
        self.arena.alloc(ModuleDeclaration { specifiers, source, attributes })
    }
}
