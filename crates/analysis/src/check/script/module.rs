//! Validates imports and exports.
//!
//! Upstream: `phases/2-analyze/visitors/ImportDeclaration.js`, `phases/2-analyze/visitors/ExportDefaultDeclaration.js`,
//! `phases/2-analyze/visitors/ExportNamedDeclaration.js`, `phases/2-analyze/visitors/ExportSpecifier.js`,
//! `phases/2-analyze/visitors/shared/utils.js`.

use sv_base::{Feature, Result, Span, errors};
use sv_syntax::js::*;

use crate::check::{AstType, Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_import_declaration(&self, node: Js<'a>, declaration: &ModuleDeclaration<'a>) -> Result {
        if !self.analysis.runes {
            return Ok(());
        }
        let source = declaration.source.map_or("", JsNode::get_text);
        ensure!(!source.starts_with("svelte/internal"), errors::import_svelte_internal_forbidden(node.span));
        if source == "svelte" {
            for specifier in declaration.specifiers {
                if let name @ ("beforeUpdate" | "afterUpdate") = specifier.get_external_name() {
                    return Err(errors::runes_mode_invalid_import(specifier.span, name));
                }
            }
        }
        Ok(())
    }

    pub(super) fn visit_export_named(&mut self, node: Js<'a>, declaration: &ModuleDeclaration<'a>) -> Result {
        for specifier in declaration.specifiers {
            if self.ast_type != AstType::Instance {
                self.validate_export(specifier.span, specifier.local)?;
            } else if self.analysis.runes {
                let name = specifier.local.get_text();
                let binding = specifier.local.get_binding_id();
                self.analysis.exports.push(Export { name, binding, exported_name: specifier.get_external_name() });
                if let Some(id) = binding {
                    // The parent component can assign the export.
                    self.analysis.scopes[id].is_reassigned = true;
                }
            }
        }
        let has_default = declaration.specifiers.iter().any(|specifier| specifier.get_external_name() == "default");
        ensure!(!has_default || self.ast_type == AstType::ModuleFile, errors::module_illegal_default_export(node.span));
        Ok(())
    }

    pub(super) fn visit_export_declaration(&mut self, node: Js<'a>, declaration: Js<'a>) -> Result {
        self.visit_children(node)?;
        let is_runes_instance = self.analysis.runes && self.ast_type == AstType::Instance;
        let is_legacy_prop = is_runes_instance
            && matches!(declaration.kind, JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Let, .. });
        if !is_legacy_prop || self.analysis.features.contains(Feature::STATE_EXPORT_ERROR_PRECEDES_LEGACY_EXPORT) {
            for identifier in declaration.extract_declared_identifiers() {
                self.validate_export(node.span, identifier)?;
            }
        }
        ensure!(!is_legacy_prop, errors::legacy_export_invalid(node.span));
        if is_runes_instance
            && !matches!(declaration.kind, JsNodeKind::VariableDeclaration { kind: VariableDeclarationKind::Var, .. })
        {
            self.analysis.add_declaration_exports(declaration);
        }
        Ok(())
    }

    pub(super) fn visit_export_default(&self, node: Js<'a>, value: Js<'a>) -> Result {
        ensure!(self.ast_type == AstType::ModuleFile, errors::module_illegal_default_export(node.span));
        self.validate_export(node.span, value)
    }

    /// Rejects the export of an `identifier` that is lowered to a signal: an importer would not receive its value.
    fn validate_export(&self, span: Span, identifier: Js<'a>) -> Result {
        let Some(binding) = self.analysis.scopes.get_binding(identifier) else { return Ok(()) };
        ensure!(binding.kind != BindingKind::Derived, errors::derived_invalid_export(span, binding.name));
        ensure!(!(binding.is_state() && binding.is_reassigned), errors::state_invalid_export(span, binding.name));
        Ok(())
    }
}
