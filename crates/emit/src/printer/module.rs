//! Prints imports and exports.

use sv_base::Span;
use sv_syntax::js::*;

use super::Printer;

#[derive(Clone, Copy)]
enum Direction {
    Import,
    Export,
}

impl Printer<'_, '_> {
    pub(super) fn print_import_declaration(&mut self, declaration: &ModuleDeclaration) {
        self.write_str("import ");
        let first_named = declaration
            .specifiers
            .iter()
            .position(|specifier| matches!(specifier.external, ModuleExportName::Named(_)));
        let (unbraced, named) = declaration.specifiers.split_at(first_named.unwrap_or(declaration.specifiers.len()));
        self.print_comma_separated(unbraced, |printer, specifier| {
            if let ModuleExportName::Namespace = specifier.external {
                printer.write_str("* as ");
            }
            printer.print_assignment_expression(specifier.local);
        });
        if !named.is_empty() {
            if !unbraced.is_empty() {
                self.write_str(", ");
            }
            self.print_named_specifiers(named, Direction::Import);
        }
        self.print_source_clause(if declaration.specifiers.is_empty() { "" } else { " from " }, declaration);
    }

    pub(super) fn print_export_named(&mut self, declaration: &ModuleDeclaration) {
        self.write_str("export ");
        self.print_named_specifiers(declaration.specifiers, Direction::Export);
        self.print_source_clause(" from ", declaration);
    }

    pub(super) fn print_export_all(&mut self, declaration: &ModuleDeclaration) {
        self.write_str("export *");
        for alias in declaration.specifiers {
            self.write_str(" as ");
            self.print_assignment_expression(alias.local);
        }
        self.print_source_clause(" from ", declaration);
    }

    pub(super) fn print_export_default(&mut self, value: Js) {
        self.write_str("export default ");
        if let JsNodeKind::Function(Function { kind: FunctionKind::Declaration, .. })
        | JsNodeKind::Class(Class { is_declaration: true, .. }) = value.kind
        {
            return self.print_statement(value);
        }
        self.statement_start = self.get_output_offset();
        self.print_assignment_expression(value);
        self.write_str(";");
    }

    fn print_named_specifiers(&mut self, specifiers: &[ModuleSpecifier], direction: Direction) {
        self.write_str("{ ");
        self.print_comma_separated(specifiers, |printer, specifier| {
            printer.print_named_specifier(specifier, direction)
        });
        self.write_str(" }");
    }

    fn print_named_specifier(&mut self, specifier: &ModuleSpecifier, direction: Direction) {
        let local = specifier.local;
        let ModuleExportName::Named(external) = specifier.external else {
            return self.print_assignment_expression(local);
        };
        if matches!(external.kind, JsNodeKind::IdentifierName(name) if local.get_identifier_name() == Some(name)) {
            return self.print_assignment_expression(local);
        }
        let (name, alias) = match direction {
            Direction::Import => (external, local),
            Direction::Export => (local, external),
        };
        self.print_assignment_expression(name);
        self.write_str(" as ");
        self.print_assignment_expression(alias);
    }

    fn print_source_clause(&mut self, keyword: &str, declaration: &ModuleDeclaration) {
        let Some(source) = declaration.source else { return };
        self.write_str(keyword);
        self.print_assignment_expression(source);
        if !declaration.attributes.is_empty() {
            self.write_str(" with ");
            self.print_object(declaration.attributes, Span::NONE);
        }
    }
}
