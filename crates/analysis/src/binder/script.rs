//! Creates the scopes, bindings and references of JavaScript nodes.
//!
//! Upstream: `phases/scope.js`.

use sv_base::{Feature, Result};
use sv_syntax::js::*;

use super::{Assignment, Binder, RENDERED};
use crate::scopes::{ScopeDialect, ScopeKind};
use crate::*;

impl<'a> Binder<'a, '_> {
    pub(super) fn visit_top_level_statement(&mut self, statement: Js<'a>) -> Result {
        match &statement.kind {
            JsNodeKind::Labeled { label, body, scope }
                if self.scope == Scopes::INSTANCE
                    && label.get_text() == "$"
                    && self.get_dialect() == ScopeDialect::Svelte5 =>
            {
                self.with_child_scope(ScopeKind::Function, |binder| {
                    scope.set(Some(binder.scope));
                    binder.visit_reactive_statement(body)
                })
            }
            JsNodeKind::ImportDeclaration(declaration) => self.visit_import_declaration(declaration),
            JsNodeKind::ExportNamed(declaration) | JsNodeKind::ExportAll(declaration) => {
                for specifier in declaration.specifiers {
                    self.add_reference(specifier.local, self.flags - ReferenceFlags::OUTSIDE_EXPORT_LIST);
                }
                Ok(())
            }
            _ => self.visit_js(statement),
        }
    }

    fn visit_reactive_statement(&mut self, body: Js<'a>) -> Result {
        if let JsNodeKind::ExpressionStatement(JsNode { kind: JsNodeKind::Assignment { left, .. }, .. }) = body.kind {
            self.reactive_targets.extend(left.extract_identifiers());
        }
        self.visit_js_with_flags(body, self.flags | ReferenceFlags::IN_REACTIVE_STATEMENT)
    }

    fn visit_import_declaration(&mut self, declaration: &ModuleDeclaration<'a>) -> Result {
        let source = declaration.source.map_or("", JsNode::get_text);
        for specifier in declaration.specifiers {
            let is_default = matches!(specifier.external, ModuleExportName::Default);
            let initial = Initializer::Import { source, is_default };
            self.declare_binding(specifier.local, BindingKind::Normal, DeclarationKind::Import, initial)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn visit_js(&mut self, node: Js<'a>) -> Result {
        self.visit_operand(node, ReferenceFlags::empty())
    }

    /// Visits `node`. If it is an identifier, its reference also gets `identifier_flags`.
    #[inline(always)]
    fn visit_operand(&mut self, node: Js<'a>, identifier_flags: ReferenceFlags) -> Result {
        match node.kind {
            JsNodeKind::Identifier(_) => self.add_reference(node, self.flags | identifier_flags),
            JsNodeKind::IdentifierName(_) | JsNodeKind::String(_) => {}
            _ => return self.visit_compound_node(node),
        }
        Ok(())
    }

    fn visit_children(&mut self, node: Js<'a>) -> Result {
        node.try_for_each_child(|child| self.visit_js(child))
    }

    /// An arm that does not return continues with the children of `node`.
    #[inline(never)]
    fn visit_compound_node(&mut self, node: Js<'a>) -> Result {
        match node.kind {
            JsNodeKind::Call { callee, arguments, .. } => return self.visit_call_expression(callee, arguments),
            JsNodeKind::Assignment { operator, left, right } => {
                self.writes.push(Assignment { target: left, value: right });
                if operator.is_assign() {
                    self.visit_assignment_target(left, self.flags - ReferenceFlags::RENDERED_IN_LEGACY)?;
                    return self.visit_js(right);
                }
            }
            JsNodeKind::Update { argument, .. } => self.writes.push(Assignment { target: argument, value: argument }),
            JsNodeKind::Await(_) => self.has_await |= !self.in_function,
            JsNodeKind::Function(function) => return self.visit_function(node, function),
            JsNodeKind::Class(&Class { is_declaration: true, id: Some(id), .. }) => {
                self.declare_binding(id, BindingKind::Normal, DeclarationKind::Let, Initializer::Value(node))?;
            }
            JsNodeKind::Class(&Class { id: Some(id), .. }) if self.get_dialect() == ScopeDialect::JavaScript => {
                return self.visit_with_declaration(node, id, DeclarationKind::Const);
            }
            JsNodeKind::Switch { discriminant, cases } if self.get_dialect() == ScopeDialect::JavaScript => {
                self.visit_js(discriminant)?;
                return self.with_child_scope(ScopeKind::Block, |binder| {
                    cases.iter().try_for_each(|case| binder.visit_js(case))
                });
            }
            JsNodeKind::VariableDeclaration { .. } => {
                return self.visit_variable_declaration(node, BindingKind::Normal);
            }
            JsNodeKind::Block { .. } => return self.visit_block(node, ScopeKind::Block),
            JsNodeKind::StaticBlock(block) => {
                if !self.analysis.features.contains(Feature::STATIC_BLOCK_SCOPE) {
                    return self.visit_children(block);
                }
                return self.visit_block(block, ScopeKind::Function);
            }
            JsNodeKind::CatchClause { parameter: Some(parameter), .. } => {
                return self.visit_with_declaration(node, parameter, DeclarationKind::Let);
            }
            JsNodeKind::ForInOf { .. } | JsNodeKind::For(_) | JsNodeKind::Switch { .. } => {
                if let JsNodeKind::ForInOf { kind: ForInOfKind::AwaitOf, left, .. } = node.kind {
                    self.record_for_await(left);
                }
                return self.with_child_scope(ScopeKind::Block, |binder| binder.visit_children(node));
            }
            // These two are frequent, so they bypass the generic child iteration.
            JsNodeKind::Member { object: first, property: second, .. }
            | JsNodeKind::Property { key: first, value: second, .. } => {
                self.visit_js(first)?;
                return self.visit_js(second);
            }
            _ => {}
        }
        node.try_for_each_child(|child| self.visit_js(child))
    }

    #[inline]
    fn visit_call_expression(&mut self, callee: Js<'a>, arguments: &[Js<'a>]) -> Result {
        let callee_index = self.output.dollar_references.len();
        self.visit_operand(callee, ReferenceFlags::IN_CALL)?;
        if let Some(reference) = self.output.dollar_references.get_mut(callee_index)
            && reference.node.is_same_node(callee.get_root_object())
            && Rune::from_callee(callee).is_some_and(|rune| rune.is_available(self.analysis.features))
        {
            reference.flags |= ReferenceFlags::CALLED_AS_RUNE;
        }
        arguments.iter().try_for_each(|argument| self.visit_operand(argument, ReferenceFlags::IN_CALL))
    }

    /// Visits the `target` of `=`, flagging each identifier that is `target` or is reached from it through member
    /// expressions alone. `identifier_flags` apply if `target` itself is an identifier.
    fn visit_assignment_target(&mut self, target: Js<'a>, identifier_flags: ReferenceFlags) -> Result {
        match target.kind {
            JsNodeKind::Identifier(_) => {
                self.add_reference(target, identifier_flags | ReferenceFlags::ASSIGNMENT_TARGET);
                Ok(())
            }
            JsNodeKind::Member { object, property, .. } => {
                self.visit_assignment_target(object, self.flags)?;
                self.visit_assignment_target(property, self.flags)
            }
            _ => self.visit_js(target),
        }
    }

    /// Records a `for await` loop with the head `left`, which is a write at the top level of the instance script.
    fn record_for_await(&mut self, left: Js<'a>) {
        self.has_await |= !self.in_function;
        if self.analysis.scopes[self.scope].function_depth == 1
            && !self.flags.contains(ReferenceFlags::IN_MODULE_SCRIPT)
            && self.analysis.features.contains(Feature::ASYNC_FOR_AWAIT_KEEPS_CONTEXT)
        {
            self.writes.push(Assignment { target: left, value: left });
        }
    }

    /// Visits the children of `node` in a new block scope that declares `pattern`.
    fn visit_with_declaration(&mut self, node: Js<'a>, pattern: Js<'a>, declaration_kind: DeclarationKind) -> Result {
        self.with_child_scope(ScopeKind::Block, |binder| {
            binder.declare_pattern(pattern, BindingKind::Normal, declaration_kind)?;
            binder.visit_children(node)
        })
    }

    fn visit_block(&mut self, block: Js<'a>, scope_kind: ScopeKind) -> Result {
        self.with_child_scope(scope_kind, |binder| {
            if let JsNodeKind::Block { scope, .. } = &block.kind {
                scope.set(Some(binder.scope));
            }
            binder.visit_children(block)
        })
    }

    fn visit_function(&mut self, node: Js<'a>, function: &Function<'a>) -> Result {
        let outer_flags = self.flags;
        let was_in_function = std::mem::replace(&mut self.in_function, true);
        if !self.in_bind_this {
            self.flags -= RENDERED;
        }
        if function.kind == FunctionKind::Declaration
            && let Some(id) = function.id
        {
            // `id` is referenced outside the parameter scope, where a parameter of the same name would shadow it.
            self.declare_binding(id, BindingKind::Normal, DeclarationKind::Function, Initializer::Value(node))?;
            self.visit_js(id)?;
        }
        self.with_child_scope(ScopeKind::Block, |binder| binder.visit_parameters_and_body(function))?;
        self.flags = outer_flags;
        self.in_function = was_in_function;
        Ok(())
    }

    fn visit_parameters_and_body(&mut self, function: &Function<'a>) -> Result {
        function.scope.set(Some(self.scope));
        if function.kind != FunctionKind::Declaration
            && let Some(id) = function.id
        {
            self.declare_binding(id, BindingKind::Normal, DeclarationKind::Function, Initializer::Unknown)?;
            self.visit_js(id)?;
        }
        for parameter in function.parameters {
            self.declare_pattern(parameter, BindingKind::Normal, DeclarationKind::Parameter)?;
        }
        for parameter in function.parameters {
            self.visit_js(parameter)?;
        }
        match function.body.kind {
            JsNodeKind::Block { .. } => self.visit_block(function.body, ScopeKind::Function),
            _ => self.visit_js(function.body),
        }
    }

    pub(super) fn visit_variable_declaration(&mut self, node: Js<'a>, binding_kind: BindingKind) -> Result {
        let JsNodeKind::VariableDeclaration { kind, declarations } = node.kind else { return Ok(()) };
        let declaration_kind = match kind {
            VariableDeclarationKind::Var => DeclarationKind::Var,
            VariableDeclarationKind::Let => DeclarationKind::Let,
            VariableDeclarationKind::Const => DeclarationKind::Const,
        };
        for (&declarator, (pattern, init)) in declarations.iter().zip(node.iter_declarators()) {
            let initial = match init {
                Some(value) if pattern.is_identifier() => Initializer::Value(value),
                Some(value) if !self.analysis.features.contains(Feature::DESTRUCTURED_INITIAL_VALUE_UNKNOWN) => {
                    Initializer::Value(value)
                }
                _ => Initializer::Unknown,
            };
            for identifier in pattern.extract_identifiers() {
                let id = self.declare_binding(identifier, binding_kind, declaration_kind, initial)?;
                self.analysis.scopes[id].declarator = Some(declarator);
            }
        }
        declarations.iter().try_for_each(|declarator| self.visit_children(declarator))
    }
}
