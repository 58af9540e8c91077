//! Dispatches on the JavaScript nodes of the scripts and the template, and visits functions and `$:` statements.
//!
//! Upstream: `phases/2-analyze/visitors/shared/function.js`, `phases/2-analyze/visitors/ArrowFunctionExpression.js`,
//! `phases/2-analyze/visitors/FunctionDeclaration.js`, `phases/2-analyze/visitors/FunctionExpression.js`,
//! `phases/2-analyze/visitors/LabeledStatement.js`.

mod assignment;
mod async_compat;
mod class;
mod declaration;
mod expression;
mod identifier;
mod module;
mod rune_call;

use sv_base::{Feature, Result, errors, warnings};
use sv_syntax::js::*;

pub(super) use self::assignment::WriteKind;
pub(super) use self::class::PrivateNames;
pub(super) use self::expression::is_bidirectional_control;
use self::expression::is_pure;
use super::{AstType, Checker, VisitorState, ensure};
use crate::metadata::push_unique;
use crate::*;

impl<'a> Checker<'a, '_> {
    #[inline]
    pub(super) fn visit_js(&mut self, node: Js<'a>) -> Result {
        if let Some(first_comment) = node.leading_comments
            && !node.span.is_none()
            && !node.is_empty_statement()
        {
            self.analysis.apply_script_ignores(self.comments, first_comment, node.span);
        }
        match node.kind {
            JsNodeKind::Identifier(_) => self.visit_identifier(node),
            JsNodeKind::IdentifierName(_)
            | JsNodeKind::Number(_)
            | JsNodeKind::Boolean(_)
            | JsNodeKind::Null
            | JsNodeKind::This => Ok(()),
            _ => self.visit_compound_node(node),
        }
    }

    /// An arm that does not return continues with the children of `node`.
    #[inline(never)]
    fn visit_compound_node(&mut self, node: Js<'a>) -> Result {
        match &node.kind {
            JsNodeKind::String(text) => {
                self.check_bidirectional_controls(node.span, text);
                return Ok(());
            }
            JsNodeKind::TemplateLiteral(template) => return self.visit_template_literal(node, template),
            JsNodeKind::Member { object, property, .. } => self.visit_member_expression(node, object, property)?,
            JsNodeKind::Call { callee, .. } => return self.visit_call_expression(node, callee),
            JsNodeKind::New { callee, arguments } => self.visit_new_expression(node, callee, arguments),
            JsNodeKind::TaggedTemplate { tag, .. } if !is_pure(tag) => self.record_call(),
            JsNodeKind::Spread(_) => self.record_call(),
            JsNodeKind::Assignment { left, .. } => self.visit_assignment(node, left, left.extract_identifiers())?,
            JsNodeKind::Update { argument, .. } => {
                self.visit_assignment(node, argument, argument.get_root_identifier())?
            }
            JsNodeKind::Await(_) => self.visit_await(node)?,
            JsNodeKind::ForInOf { kind, left, .. } => {
                self.check_loop_head(node, *kind, left)?;
                if matches!(kind, ForInOfKind::AwaitOf) {
                    self.visit_await(node)?;
                }
            }
            JsNodeKind::Function(function) => return self.visit_function(node, function),
            JsNodeKind::Block { scope, .. } => {
                let scope = scope.get().unwrap_or(self.state.scope);
                return self.with_scope(scope, |checker| checker.visit_children(node));
            }
            JsNodeKind::Class(class) => return self.visit_class(node, class),
            JsNodeKind::PropertyDefinition { value: Some(_), .. } => self.validate_property_definition(node)?,
            JsNodeKind::VariableDeclarator { id, init } => return self.visit_variable_declarator(node, id, *init),
            JsNodeKind::Labeled { label, body, scope } if label.get_text() == "$" => {
                // The binder creates a scope only for a `$:` statement at the top level of the instance script.
                if let Some(scope) = scope.get() {
                    return self.visit_reactive_statement(node, body, scope);
                }
                if !self.analysis.runes {
                    self.report_warning(warnings::reactive_declaration_invalid_placement(node.span));
                }
            }
            JsNodeKind::ImportDeclaration(declaration) => self.visit_import_declaration(node, declaration)?,
            JsNodeKind::ExportNamed(declaration) => self.visit_export_named(node, declaration)?,
            JsNodeKind::ExportDeclaration(declaration) => return self.visit_export_declaration(node, declaration),
            JsNodeKind::ExportDefault(value) => self.visit_export_default(node, value)?,
            _ => {}
        }
        self.visit_children_inlined(node)
    }

    fn visit_children(&mut self, node: Js<'a>) -> Result {
        self.visit_children_inlined(node)
    }

    /// Inlined into `visit_compound_node`, so that the optimizer can merge the two matches on `node.kind`.
    #[inline(always)]
    fn visit_children_inlined(&mut self, node: Js<'a>) -> Result {
        self.path.push(node);
        node.try_for_each_child(|child| self.visit_js(child))?;
        self.path.pop();
        Ok(())
    }

    /// Returns the ancestor `distance` levels above the current node. The parent is at distance 1.
    fn get_ancestor(&self, distance: usize) -> Option<Js<'a>> {
        self.path.iter().rev().nth(distance - 1).copied()
    }

    /// Whether the current node is in the instance script and is evaluated when the component is created.
    fn is_at_instance_top_level(&self) -> bool {
        self.ast_type == AstType::Instance && self.state.function_depth == 1
    }

    /// Whether the innermost scope is that of the instance script. `state.scope` does not track loops and `switch`.
    fn is_in_instance_scope(&self) -> bool {
        let has_scope = |ancestor: &Js| {
            matches!(ancestor.kind, JsNodeKind::For(_) | JsNodeKind::ForInOf { .. } | JsNodeKind::Switch { .. })
        };
        self.ast_type == AstType::Instance && self.state.scope == Scopes::INSTANCE && !self.path.iter().any(has_scope)
    }

    fn visit_function(&mut self, node: Js<'a>, function: &Function<'a>) -> Result {
        if function.kind == FunctionKind::Declaration {
            self.validate_identifier_names(function.id)?;
        }
        let scope = function.scope.get().unwrap_or(self.state.scope);
        if let Some(expression) = self.state.expression
            && (!self.analysis.runes || self.options.experimental_async)
        {
            self.record_captured_bindings(expression, scope);
        }
        let mut outer_depth = self.state.function_depth;
        if self.analysis.features.contains(Feature::TEMPLATE_FUNCTION_STATE_REFERENCED_LOCALLY) {
            outer_depth = outer_depth.max(self.analysis.scopes[scope].function_depth);
        }
        let state = VisitorState { scope, function_depth: outer_depth + 1, expression: None, ..self.state };
        self.with_state(state, |checker| checker.visit_children(node))
    }

    /// Adds the outer bindings that are referenced in `function_scope` to the references of `expression`.
    fn record_captured_bindings(&mut self, expression: sv_syntax::ast::ExpressionId, function_scope: ScopeId) {
        let Analysis { scopes, expressions, features, .. } = &mut *self.analysis;
        for (id, _) in scopes.iter_visible_references(function_scope) {
            let is_captured = if features.contains(Feature::FUNCTION_CAPTURES_ENCLOSING_SCOPE) {
                scopes[id].scope != function_scope
            } else {
                scopes.get_function_depth(&scopes[id]) < scopes[function_scope].function_depth
            };
            if is_captured {
                push_unique(&mut expressions[expression.index()].references, id);
            }
        }
    }

    fn visit_reactive_statement(&mut self, node: Js<'a>, body: Js<'a>, scope: ScopeId) -> Result {
        ensure!(!self.analysis.runes, errors::legacy_reactive_statement_invalid(node.span));
        let warning_count = self.analysis.warnings.len();
        self.reactive_assignments = Some(BindingSet::new());
        let state = VisitorState { scope, function_depth: 3, ..self.state };
        self.with_state(state, |checker| checker.visit_children(node))?;
        let assignments = self.reactive_assignments.take().unwrap_or_default();
        let dependencies = reactive::collect_dependencies(self.analysis, scope);
        self.analysis.reactive_statements.push(ReactiveStatement { node, dependencies, assignments });
        if let JsNodeKind::ExpressionStatement(JsNode { kind: JsNodeKind::Assignment { left, .. }, .. }) = body.kind {
            let targets = left.get_root_identifier().into_iter().chain(left.extract_identifiers());
            for id in targets.filter_map(JsNode::get_binding_id) {
                let binding = &mut self.analysis.scopes[id];
                if binding.kind == BindingKind::LegacyReactive {
                    binding.legacy_dependencies = dependencies;
                }
            }
        }
        // Svelte visits the statement again as top-level code, which repeats its warnings and validates its `await`s.
        if self.analysis.warnings.len() > warning_count || self.binder_output.instance_has_await {
            self.with_scope(scope, |checker| checker.visit_children(node))?;
        }
        Ok(())
    }
}
