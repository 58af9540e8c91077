//! The JavaScript scopes of a Svelte 4 component. Its back end resolves template declarations and stores by name.
//!
//! Upstream (Svelte 4): `compile/utils/scope.js`.

use oxc_allocator::Allocator;
use sv_base::{Result, Warnings, errors};
use sv_syntax::ast::{IdCounts, Root};
use sv_syntax::js::{Js, JsNodeKind, ScopeId};

use super::Binder;
use crate::scopes::{ScopeDialect, ScopeKind};
use crate::{Analysis, ReferenceFlags, Scopes};

pub struct Svelte4Scopes<'a> {
    analysis: Analysis<'a>,
}

impl<'a> Svelte4Scopes<'a> {
    /// Binds the scripts of `root` in `Scopes::MODULE` and `Scopes::INSTANCE`.
    pub fn new(arena: &'a Allocator, source: &'a str, root: &Root<'a>) -> Result<Self> {
        let mut analysis = Analysis::new(arena, source, IdCounts::default(), Warnings::default());
        analysis.scopes.dialect = ScopeDialect::Svelte4;
        let mut binder = Binder::new(&mut analysis);
        let scripts = [(root.module, Scopes::MODULE), (root.instance, Scopes::INSTANCE)];
        let programs = scripts.into_iter().filter_map(|(script, scope)| Some((script?.program, scope)));
        for (program, scope) in programs.clone() {
            binder.with_scope(scope, |binder| binder.visit_program(program, scope, ReferenceFlags::empty()))?;
        }
        binder.resolve_references_from(0);
        for (program, scope) in programs {
            validate_exports(&analysis.scopes, program, scope)?;
        }
        Ok(Svelte4Scopes { analysis })
    }

    /// Binds a template `expression` in a new root scope, so that only its local declarations resolve. Returns that
    /// scope.
    pub fn bind_expression(&mut self, expression: Js<'a>) -> Result<ScopeId> {
        let scope = self.analysis.scopes.add_scope(None, ScopeKind::Function);
        let first_index = self.analysis.scopes.references.len();
        let mut binder = Binder::new(&mut self.analysis);
        binder.with_scope(scope, |binder| binder.visit_js(expression))?;
        binder.resolve_references_from(first_index);
        Ok(scope)
    }

    /// Returns the identifiers in `scope` and its descendants, including declarations other than imports.
    pub fn iter_references(&self, scope: ScopeId) -> impl DoubleEndedIterator<Item = IdentifierReference<'a>> {
        self.scopes().get_references(scope).iter().map(|reference| IdentifierReference {
            node: reference.node,
            scope: reference.scope,
            is_in_export_list: !reference.flags.contains(ReferenceFlags::OUTSIDE_EXPORT_LIST),
        })
    }

    pub fn scopes(&self) -> &Scopes<'a> {
        &self.analysis.scopes
    }
}

/// Rejects an export of `program` that `scope` does not declare, because Svelte 4 parses each script as a module.
fn validate_exports<'a>(scopes: &Scopes<'a>, program: Js<'a>, scope: ScopeId) -> Result {
    for statement in program.get_statements() {
        if let JsNodeKind::ExportNamed(declaration) = statement.kind
            && declaration.source.is_none()
        {
            for local in declaration.specifiers.iter().map(|specifier| specifier.local) {
                if scopes.get_binding(local).is_none_or(|binding| binding.scope != scope) {
                    return Err(errors::export_undefined(local.span, local.get_text()));
                }
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct IdentifierReference<'a> {
    pub node: Js<'a>,
    pub scope: ScopeId,
    pub is_in_export_list: bool,
}
