//! Finds the variables that a template expression reads and writes.
//!
//! Upstream (Svelte 4): `compile/nodes/shared/Expression.js`, `compile/Component.js`, `utils/globals.js`.

use std::cell::Cell;

use memchr::memmem;
use sv_analysis::DeclarationKind;
use sv_base::svelte4::{errors, warnings};
use sv_base::{Result, Span};
use sv_syntax::ast::{self, ExpressionId};
use sv_syntax::js::{Js, JsNodeKind};

use super::script::get_member_chain_span;
use crate::invalidate::{get_assigned_variables, get_assignment_target};
use crate::names::{NameSet, is_reserved_keyword};
use crate::names_generated::GLOBALS;
use crate::tree::{Expression, ExpressionOwner, TemplateScope, TemplateVariable, TemplateVariableKind};
use crate::{Component, VariableFlags};

/// An expression before its analysis.
#[derive(Clone, Copy)]
pub struct ExpressionInput<'a> {
    pub node: Js<'a>,
    pub id: Option<ExpressionId>,
    pub owner: ExpressionOwner<'a>,
    /// Whether it is evaluated on demand, so that a change to a variable that it reads needs no update.
    pub is_lazy: bool,
}

impl<'a> From<Js<'a>> for ExpressionInput<'a> {
    fn from(node: Js<'a>) -> Self {
        ExpressionInput { node, id: None, owner: ExpressionOwner::Other, is_lazy: false }
    }
}

impl<'a> From<ast::Expression<'a>> for ExpressionInput<'a> {
    fn from(expression: ast::Expression<'a>) -> Self {
        ExpressionInput { id: Some(expression.id), ..expression.node.into() }
    }
}

struct DependencyCollector<'a> {
    scope: &'a TemplateScope<'a>,
    is_lazy: bool,
    is_in_function: bool,
    dependencies: NameSet,
    contextual_dependencies: NameSet,
    uses_context: bool,
}

impl<'a> Component<'a> {
    pub(crate) fn build_expression(
        &mut self,
        input: impl Into<ExpressionInput<'a>>,
        scope: &'a TemplateScope<'a>,
    ) -> Result<&'a Expression<'a>> {
        // The body is in a non-generic function, so that it is compiled once.
        self.analyze_expression(input.into(), scope)
    }

    fn analyze_expression(
        &mut self,
        input: ExpressionInput<'a>,
        scope: &'a TemplateScope<'a>,
    ) -> Result<&'a Expression<'a>> {
        let arena = self.b.arena;
        let mut collector = DependencyCollector {
            scope,
            is_lazy: input.is_lazy,
            is_in_function: false,
            dependencies: NameSet::default(),
            contextual_dependencies: NameSet::default(),
            uses_context: false,
        };
        self.collect_dependencies(input.node, &mut collector)?;
        let lowered = match input.id {
            Some(id) => &self.template_scopes.lowered_expressions[id.index()],
            None => &*arena.alloc(Cell::new(None)),
        };
        Ok(arena.alloc(Expression {
            node: input.node,
            scope,
            owner: input.owner,
            dependencies: arena.alloc_slice_copy(&collector.dependencies),
            contextual_dependencies: arena.alloc_slice_copy(&collector.contextual_dependencies),
            uses_context: collector.uses_context,
            lowered,
        }))
    }

    fn collect_dependencies(&mut self, node: Js<'a>, collector: &mut DependencyCollector<'a>) -> Result {
        let was_in_function = collector.is_in_function;
        match node.kind {
            JsNodeKind::Identifier(_) if node.get_binding_id().is_none() => {
                return self.record_template_read(node, collector);
            }
            JsNodeKind::Identifier(_) | JsNodeKind::IdentifierName(_) | JsNodeKind::String(_) => return Ok(()),
            JsNodeKind::Function(_) if !was_in_function => {
                collector.is_in_function = true;
                self.bind_function(node)?;
            }
            JsNodeKind::Assignment { .. } | JsNodeKind::Update { .. } if was_in_function => {
                self.record_template_write(node, collector.scope)?;
            }
            _ => {}
        }
        node.try_for_each_child(|child| self.collect_dependencies(child, collector))?;
        collector.is_in_function = was_in_function;
        Ok(())
    }

    /// Creates the scopes and bindings of `function`, and reports a subscription to one of its local variables.
    pub(super) fn bind_function(&mut self, function: Js<'a>) -> Result {
        let function_scope = self.code_scopes.bind_expression(function)?;
        let scopes = self.code_scopes.scopes();
        let contextual_store = self.code_scopes.iter_references(function_scope).find(|reference| {
            let store = reference.node.get_text().strip_prefix('$');
            reference.node.get_binding_id().is_none()
                && store.is_some_and(|store| scopes.lookup_name(reference.scope, store).is_some())
        });
        match contextual_store {
            Some(reference) => self.report_contextual_store(reference.node),
            None => Ok(()),
        }
    }

    /// Reports the subscription `identifier`, whose store is not declared at the top level of a script.
    pub(super) fn report_contextual_store(&mut self, identifier: Js<'a>) -> Result {
        self.report_error(errors::contextual_store(
            get_member_chain_span(self.source, identifier.span),
            identifier.get_text(),
        ))
    }

    fn record_template_read(&mut self, identifier: Js<'a>, collector: &mut DependencyCollector<'a>) -> Result {
        let text = identifier.get_text();
        let scope = collector.scope;
        let name = self.names.intern_name(text);
        if let Some(store) = text.strip_prefix('$')
            && let Some(store_name) = self.names.find_name(store)
            && self.find_template_variable(scope, store_name).is_some()
        {
            return self.report_contextual_store(identifier);
        }
        match self.find_template_variable(scope, name) {
            Some(TemplateVariable { kind: TemplateVariableKind::Let, .. }) => {
                if !collector.is_lazy {
                    collector.contextual_dependencies.insert_name(name);
                    collector.dependencies.insert_name(name);
                }
            }
            Some(variable) => {
                collector.uses_context = true;
                collector.contextual_dependencies.insert_name(name);
                let is_each_index = match variable.kind {
                    TemplateVariableKind::EachBlock(block) => block.index.is_some_and(|index| index.get_text() == text),
                    _ => false,
                };
                if !collector.is_lazy || is_each_index {
                    collector.dependencies.insert_names(variable.dependencies);
                }
            }
            None => {
                let flags = self.get_flags(name);
                let is_constant_import =
                    flags.contains(VariableFlags::IMPORTED) && !flags.intersects(VariableFlags::CHANGED);
                if !collector.is_lazy && !is_constant_import {
                    collector.dependencies.insert_name(name);
                }
                self.add_reference(name);
                if !flags.contains(VariableFlags::DECLARED) {
                    self.check_declared_name(text, identifier.span, Some(scope))?;
                }
            }
        }
        Ok(())
    }

    fn record_template_write(&mut self, assignment: Js<'a>, scope: &TemplateScope<'a>) -> Result {
        let Some(target) = get_assignment_target(assignment) else { return Ok(()) };
        let write_flag = if target.is_member() { VariableFlags::MUTATED } else { VariableFlags::REASSIGNED };
        for identifier in get_assigned_variables(target) {
            let text = identifier.get_text();
            let name = self.names.intern_name(text);
            if let Some(variable) = self.find_template_variable(scope, name) {
                match variable.kind {
                    TemplateVariableKind::ConstTag(_) => {
                        self.report_error(errors::invalid_const_update(assignment.span, text))?
                    }
                    TemplateVariableKind::EachBlock(block) => block.has_binding.set(true),
                    TemplateVariableKind::AwaitBlock | TemplateVariableKind::Let => {}
                }
                for &dependency in variable.dependencies {
                    self.add_flags(dependency, write_flag);
                }
                continue;
            }
            self.add_reference(name);
            self.add_flags(name, write_flag);
            let is_constant = match self.code_scopes.scopes().get_binding(identifier) {
                Some(binding) => binding.declaration_kind == DeclarationKind::Const,
                None => {
                    self.get_flags(name).contains(VariableFlags::DECLARED)
                        && !self.get_flags(name).contains(VariableFlags::WRITABLE)
                }
            };
            if is_constant && !target.is_member() {
                self.report_error(errors::assignment_to_const(assignment.span, text))?;
            }
        }
        Ok(())
    }

    /// Warns unless `name`, or the store that it subscribes to, is declared or is a known global.
    pub(super) fn check_declared_name(
        &mut self,
        name: &'a str,
        span: Span,
        scope: Option<&TemplateScope<'a>>,
    ) -> Result {
        let Some(name) = self.find_undeclared_name(name, span, scope)? else { return Ok(()) };
        if memmem::find(GLOBALS.as_bytes(), self.b.concat_strs([" ", name, " "]).as_bytes()).is_some() {
            return Ok(());
        }
        if self.template_scopes.component_lets.contains(&name) {
            self.report_warning(warnings::let_out_of_scope(span, name));
        } else {
            self.report_warning(warnings::missing_declaration(span, name));
        }
        Ok(())
    }

    /// Returns `text`, without the `$` of a subscription, if neither a script nor `scope` declares it.
    pub(super) fn find_undeclared_name(
        &mut self,
        mut text: &'a str,
        span: Span,
        scope: Option<&TemplateScope<'a>>,
    ) -> Result<Option<&'a str>> {
        if let Some(store) = text.strip_prefix('$') {
            if store.is_empty() || store.starts_with('$') && !is_reserved_keyword(text) {
                self.report_error(errors::illegal_global(span, text))?;
                return Ok(None);
            }
            self.has_reactive_assignments = true;
            if is_reserved_keyword(text) {
                return Ok(None);
            }
            text = store;
        }
        let is_declared = self.names.find_name(text).is_some_and(|name| {
            let flags = self.get_flags(name);
            flags.contains(VariableFlags::KNOWN) && !flags.contains(VariableFlags::GLOBAL)
                || scope.is_some_and(|scope| self.find_template_variable(scope, name).is_some())
        });
        Ok((!is_declared).then_some(text))
    }
}
