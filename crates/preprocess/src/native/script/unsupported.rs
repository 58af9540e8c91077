//! Rejects the TypeScript for which oxc would generate code that behaves differently from that of tsc.

use oxc_ast::AstKind;
use oxc_ast::ast::{Declaration, IdentifierReference, Program, Statement, TSModuleReference, TSNamespaceDeclaration};
use oxc_ast_visit::Visit;
use oxc_semantic::{Scoping, SymbolFlags};
use oxc_span::{GetSpan, Span};
use sv_base::{Diagnostic, Error, Result};

use super::declarations::{BlockKind, Declarations};
use super::{ScriptKind, convert_span};

pub fn check_top_level(program: &Program, scoping: &Scoping, kind: ScriptKind) -> Result {
    for statement in &program.body {
        let declaration = match statement {
            Statement::ExportDeclaration(export) => Some(&export.declaration),
            _ => statement.as_declaration(),
        };
        let is_instance_export = kind == ScriptKind::Instance && matches!(statement, Statement::ExportDeclaration(_));
        let message = match declaration {
            Some(Declaration::TSEnumDeclaration(declaration)) if is_instance_export && !declaration.declare => {
                format_export_message("enum", &declaration.id.name)
            }
            Some(Declaration::TSNamespaceDeclaration(namespace))
                if is_instance_export && is_instantiated(namespace, scoping) =>
            {
                format_export_message("namespace", &namespace.id.name)
            }
            Some(Declaration::TSImportEqualsDeclaration(import))
                if import.import_kind.is_value()
                    && matches!(import.module_reference, TSModuleReference::ExternalModuleReference(_)) =>
            {
                format!("`import {} = require()` is not allowed in an ES module. Use `import … from`", import.id.name)
            }
            None if matches!(statement, Statement::TSExportAssignment(_)) => {
                "`export =` is not allowed in an ES module. Use a named export".to_owned()
            }
            _ => continue,
        };
        return Err(build_error(statement.span(), message));
    }
    Ok(())
}

fn format_export_message(keyword: &str, name: &str) -> String {
    format!(
        "`export {keyword} {name}` is not allowed in the instance script of a component. Move the {keyword} to \
        `<script module>`, or remove `export`"
    )
}

/// Whether `namespace` generates code.
fn is_instantiated(namespace: &TSNamespaceDeclaration, scoping: &Scoping) -> bool {
    let symbol_id = namespace.id.symbol_id();
    let redeclaration = scoping.symbol_redeclarations(symbol_id).iter().find(|other| other.span == namespace.id.span);
    let flags = redeclaration.map_or(scoping.symbol_flags(symbol_id), |redeclaration| redeclaration.flags);
    !namespace.declare && flags.is_value_module()
}

/// Checks the namespaces of `program`, and the references in them and in enums.
pub fn check_references(program: &Program, declarations: &Declarations) -> Result {
    let mut checker = ReferenceChecker { declarations, ancestors: Vec::new(), ambient_depth: 0, result: Ok(()) };
    checker.visit_program(program);
    checker.result
}

struct ReferenceChecker<'a, 's> {
    declarations: &'s Declarations<'s>,
    ancestors: Vec<AstKind<'a>>,
    /// The number of ancestors that are ambient blocks, which generate no code.
    ambient_depth: usize,
    result: Result,
}

impl ReferenceChecker<'_, '_> {
    fn check_namespace(&self, namespace: &TSNamespaceDeclaration) -> Result {
        let scoping = self.declarations.scoping;
        if !is_instantiated(namespace, scoping) {
            return Ok(());
        }
        let name = namespace.id.name;
        let first_value =
            scoping.symbol_redeclarations(namespace.id.symbol_id()).iter().find(|other| other.flags.is_value());
        let message = match self.ancestors.last() {
            _ if first_value
                .is_some_and(|first| first.flags.contains(SymbolFlags::Ambient | SymbolFlags::ValueModule)) =>
            {
                format!("Namespace `{name}` cannot follow `declare namespace {name}`. Move the ambient block after it")
            }
            Some(
                AstKind::Program(_)
                | AstKind::ExportDeclaration(_)
                | AstKind::TSModuleBlock(_)
                | AstKind::TSNamespaceDeclaration(_),
            ) => return Ok(()),
            _ => format!("Namespace `{name}` must be at the top level or in another namespace"),
        };
        Err(build_error(namespace.id.span, message))
    }

    /// tsc compiles a reference to a member that has no local variable to a property access, but oxc leaves it.
    fn check_identifier(&self, identifier: &IdentifierReference) -> Result {
        let scoping = self.declarations.scoping;
        if !scoping.get_reference(identifier.reference_id()).is_value() {
            return Ok(());
        }
        let name = identifier.name;
        if let Some((member, block)) = self.declarations.find_merged_member(identifier) {
            // oxc does merge the blocks of an enum that are in one scope.
            if block.kind == BlockKind::Enum && block.symbol_id == member.block.symbol_id {
                return Ok(());
            }
            let keyword = if block.kind == BlockKind::Enum { "enum" } else { "namespace" };
            let container = scoping.symbol_name(block.symbol_id);
            let message = format!(
                "`{name}` is declared in another block of {keyword} `{container}`. Write `{container}.{name}`, or merge \
                the blocks"
            );
            return Err(build_error(identifier.span, message));
        }
        if let Some(symbol_id) = self.declarations.get_lexical_symbol(identifier)
            && self.declarations.is_member(symbol_id)
            && scoping.symbol_flags(symbol_id).is_variable()
            && scoping.symbol_flags(symbol_id).contains(SymbolFlags::Ambient)
        {
            let message = format!("`{name}` is an ambient export of a namespace. Qualify it with the namespace's name");
            return Err(build_error(identifier.span, message));
        }
        Ok(())
    }
}

impl<'a> Visit<'a> for ReferenceChecker<'a, '_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        if self.result.is_ok() && self.ambient_depth == 0 {
            match node {
                AstKind::TSNamespaceDeclaration(namespace) => self.result = self.check_namespace(namespace),
                AstKind::IdentifierReference(identifier) => self.result = self.check_identifier(identifier),
                _ => {}
            }
        }
        if is_ambient_block(node) {
            self.ambient_depth += 1;
        }
        self.ancestors.push(node);
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        self.ancestors.pop();
        if is_ambient_block(node) {
            self.ambient_depth -= 1;
        }
    }
}

fn is_ambient_block(node: AstKind) -> bool {
    match node {
        AstKind::TSNamespaceDeclaration(namespace) => namespace.declare,
        AstKind::TSEnumDeclaration(declaration) => declaration.declare,
        AstKind::TSExternalModuleDeclaration(_) | AstKind::TSGlobalDeclaration(_) => true,
        _ => false,
    }
}

fn build_error(span: Span, message: String) -> Error {
    Box::new(Diagnostic { code: "typescript_invalid_feature", message, span: Some(convert_span(span)) })
}
