//! Extracts the imports and exports from the scripts.
//!
//! Upstream (Svelte 4): `compile/Component.js`.

use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span};
use sv_syntax::js::{Js, JsNode, JsNodeKind};

use super::script::{DeferredCheck, ScriptContext, get_member_chain_span};
use crate::{Component, VariableFlags};

impl<'a> Component<'a> {
    /// Fills `scripts.instance`. Runs each of `checks`, which are in source order, when it reaches its statement.
    pub(super) fn extract_instance_statements(&mut self, program: Js<'a>, mut checks: &[DeferredCheck<'a>]) -> Result {
        self.scripts.instance.reserve(program.get_statements().len());
        for &statement in program.get_statements() {
            let check_count = checks.partition_point(|check| check.get_span().start < statement.span.end);
            let (statement_checks, remaining_checks) = checks.split_at(check_count);
            checks = remaining_checks;
            let Some(mut remainder) = self.extract_module_declaration(statement, ScriptContext::Instance)? else {
                continue;
            };
            // Svelte 4 does not traverse an exported declaration.
            if remainder.is_same_node(statement) {
                for &check in statement_checks {
                    self.run_deferred_check(check)?;
                }
                remainder = self.add_loop_guards(remainder);
            }
            self.scripts.instance.push(remainder);
        }
        Ok(())
    }

    fn run_deferred_check(&mut self, check: DeferredCheck<'a>) -> Result {
        match check {
            DeferredCheck::NestedReactiveStatement(span) => {
                self.report_warning(warnings::nested_reactive_statement(span))
            }
            DeferredCheck::ConstAssignment(span, name) => self.report_error(errors::assignment_to_const(span, name))?,
            DeferredCheck::StoreReference(identifier) => {
                // Svelte 4 reports the variable once for each identifier in `$a.b.c`.
                for _ in get_member_chain_span(self.source, identifier.span).get_text(self.source).split('.') {
                    self.check_declared_name(identifier.get_text(), identifier.span, None)?;
                }
            }
            DeferredCheck::ContextualStore(identifier) => self.report_contextual_store(identifier)?,
        }
        Ok(())
    }

    /// Records `statement` if it is an import or an export. Returns the statement that remains in the script.
    pub(super) fn extract_module_declaration(
        &mut self,
        statement: Js<'a>,
        script: ScriptContext,
    ) -> Result<Option<Js<'a>>> {
        match statement.kind {
            JsNodeKind::ImportDeclaration(_) => self.scripts.imports.push(statement),
            JsNodeKind::ExportNamed(export) if export.source.is_some() => match script {
                ScriptContext::Module => self.scripts.module_reexports.push(statement),
                ScriptContext::Instance => self.scripts.instance_reexports.push(statement),
            },
            JsNodeKind::ExportDefault(_) => self.report_error(errors::default_export(statement.span))?,
            // Svelte 4 omits `export * from` from its output.
            JsNodeKind::ExportAll(_) => {}
            JsNodeKind::ExportNamed(export) => {
                self.with_ignored_codes(self.get_statement_ignored_codes(statement), |component| {
                    for specifier in export.specifiers {
                        component.export_variable(
                            specifier.local,
                            specifier.get_external_name(),
                            specifier.span,
                            script,
                        );
                    }
                })
            }
            JsNodeKind::ExportDeclaration(declaration) => {
                self.with_ignored_codes(self.get_statement_ignored_codes(statement), |component| {
                    component.export_declaration(declaration, script);
                });
                return Ok(Some(
                    self.b.arena.alloc(JsNode { leading_comments: statement.leading_comments, ..declaration.clone() }),
                ));
            }
            _ => return Ok(Some(statement)),
        }
        Ok(None)
    }

    fn export_declaration(&mut self, declaration: Js<'a>, script: ScriptContext) {
        let JsNodeKind::VariableDeclaration { declarations: declarators, .. } = declaration.kind else {
            for id in declaration.extract_declared_identifiers() {
                self.export_variable(id, id.get_text(), id.span, script);
            }
            return;
        };
        for (declarator, (pattern, init)) in declarators.iter().zip(declaration.iter_declarators()) {
            for id in pattern.extract_identifiers() {
                self.export_variable(id, id.get_text(), declarator.span, script);
                if init.is_some_and(|init| matches!(init.kind, JsNodeKind::Boolean(_))) {
                    let name = self.names.intern_name(id.get_text());
                    self.add_flags(name, VariableFlags::BOOLEAN);
                }
            }
        }
    }

    fn export_variable(&mut self, local: Js<'a>, export_name: &'a str, span: Span, script: ScriptContext) {
        let name = self.names.intern_name(local.get_text());
        let Some(variable) = self.get_variable_mut(name) else { return };
        variable.export_name = Some(export_name);
        variable.flags |= VariableFlags::EXPORTED;
        let is_used = variable.flags.intersects(
            VariableFlags::REFERENCED | VariableFlags::REFERENCED_FROM_SCRIPT | VariableFlags::SUBSCRIBABLE,
        );
        if script == ScriptContext::Instance && variable.flags.contains(VariableFlags::WRITABLE) && !is_used {
            self.report_warning(warnings::unused_export_let(span, self.name, export_name));
        }
    }
}
