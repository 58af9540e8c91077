//! Lowers JavaScript, in scripts and in template expressions.
//!
//! Upstream: `phases/3-transform/client/visitors/Identifier.js`,
//! `phases/3-transform/client/visitors/MemberExpression.js`, `phases/3-transform/client/visitors/BinaryExpression.js`,
//! `phases/3-transform/client/visitors/AwaitExpression.js`, `phases/3-transform/client/visitors/ForOfStatement.js`,
//! `phases/3-transform/client/visitors/ExpressionStatement.js`, `phases/3-transform/client/visitors/BreakStatement.js`,
//! `phases/3-transform/client/visitors/ArrowFunctionExpression.js`,
//! `phases/3-transform/client/visitors/FunctionDeclaration.js`,
//! `phases/3-transform/client/visitors/FunctionExpression.js`, `phases/3-transform/client/visitors/shared/function.js`.

mod assignment;
mod call;
mod class;
mod compat;
mod declaration;
mod props;
mod reactive_statement;

use sv_analysis::{BindingKind, Rune};
use sv_base::{Feature, errors};
use sv_emit::call;
use sv_syntax::js::*;

pub(super) use self::assignment::{AssignmentOrigin, split_member_expression};
use super::{BindingTransform, Client};
use crate::CompilationUnit;
use crate::runtime;
use crate::shared::{self, Backend, SharedState};

impl<'a> Backend<'a> for Client<'a> {
    fn unit(&self) -> &'a CompilationUnit<'a> {
        self.unit
    }

    fn shared_mut(&mut self) -> &mut SharedState<'a> {
        &mut self.shared
    }

    #[inline]
    fn lower_node(&mut self, node: Js<'a>) -> Js<'a> {
        match &node.kind {
            JsNodeKind::Identifier(identifier) => match identifier.binding.get() {
                Some(id)
                    if !matches!(self.transforms[id.index()], BindingTransform::Plain)
                        && !node.is_same_node(self.analysis.scopes[id].node) =>
                {
                    self.build_getter(id, node).inherit_comments(self.b.arena, node)
                }
                _ => node,
            },
            JsNodeKind::IdentifierName(_)
            | JsNodeKind::String(_)
            | JsNodeKind::Number(_)
            | JsNodeKind::Boolean(_)
            | JsNodeKind::Null
            | JsNodeKind::This => node,
            _ => self.lower_compound_node(node),
        }
    }

    fn build_assignment(
        &mut self,
        assignment: Js<'a>,
        parent: Option<Js<'a>>,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        let is_statement = matches!(parent, Some(JsNode { kind: JsNodeKind::ExpressionStatement(_), .. }));
        let needs_validation =
            self.options.dev && !is_statement && !self.unvalidated_assignments.contains(&assignment.span);
        self.build_reactive_assignment(AssignmentOrigin::Script { needs_validation }, operator, left, right)
    }

    /// Reports `constant_assignment` if `target` is a variable that is read through a call, which cannot be assigned.
    /// The analysis, like Svelte's, misses a constant in a default or rest pattern.
    fn lower_assignment_target(&mut self, target: Js<'a>) -> Js<'a> {
        let lowered = self.lower_node(target);
        if target.is_identifier() && matches!(lowered.kind, JsNodeKind::Call { .. }) {
            self.shared
                .error
                .get_or_insert_with(|| errors::constant_assignment(target.span, target.get_text(), "variable"));
        }
        lowered
    }

    fn build_signal_read(&self, signal: Js<'a>) -> Js<'a> {
        self.build_get_call(signal)
    }

    fn build_signal_write(&self, signal: Js<'a>, value: Js<'a>) -> Js<'a> {
        call!(self.b, runtime::SET, signal, value)
    }
}

impl<'a> Client<'a> {
    /// Lowers `node`, which is the parent in the script context while its children are lowered.
    fn lower_compound_node(&mut self, node: Js<'a>) -> Js<'a> {
        let parent = self.shared.script_context.parent.replace(node);
        let lowered = self.lower_node_by_kind(node, parent);
        self.shared.script_context.parent = parent;
        lowered.inherit_comments(self.b.arena, node)
    }

    #[inline]
    fn lower_node_by_kind(&mut self, node: Js<'a>, parent: Option<Js<'a>>) -> Js<'a> {
        let b = self.b;
        match node.kind {
            JsNodeKind::Member { object, property, .. } => self.lower_member_expression(node, parent, object, property),
            JsNodeKind::Call { callee, arguments, .. } => self.lower_call_expression(node, parent, callee, arguments),
            JsNodeKind::Assignment { left, .. } => {
                let lowered = shared::lower_assignment(self, node, parent);
                self.validate_mutation(node.span, left, lowered)
            }
            JsNodeKind::Update { .. } => self.lower_update_expression(node),
            JsNodeKind::Binary { operator, left, right } if self.options.dev && operator.is_equality() => {
                self.build_equality_call(operator, left, right)
            }
            JsNodeKind::Await(argument) if self.analysis.saved_awaits.contains(&node.span) => {
                shared::build_saved_await(b, self.lower_node(argument))
            }
            JsNodeKind::Await(argument) if self.should_track_reactivity_loss(node) => {
                let promise = call!(b, runtime::TRACK_REACTIVITY_LOSS, self.lower_node(argument));
                call!(b, b.replace_node(node, JsNodeKind::Await(promise)))
            }
            JsNodeKind::ForInOf { kind: kind @ ForInOfKind::AwaitOf, left, right, body }
                if self.should_track_reactivity_loss(node) && self.options.experimental_async =>
            {
                let left = self.lower_node(left);
                let right = call!(b, runtime::FOR_AWAIT_TRACK_REACTIVITY_LOSS, self.lower_node(right));
                let body = self.lower_node(body);
                b.replace_node(node, JsNodeKind::ForInOf { kind, left, right, body })
            }
            JsNodeKind::ForInOf { kind: ForInOfKind::AwaitOf, .. } => shared::lower_for_await(self, node),
            JsNodeKind::Function(function) => self.with_script_context(
                |context| context.enter_function(function, parent),
                |client| client.lower_children(node),
            ),
            JsNodeKind::Block { body, .. } if self.options.dev => {
                self.lower_traced_body(parent, body).unwrap_or_else(|| self.lower_children(node))
            }
            JsNodeKind::ExpressionStatement(expression) => match Rune::get_rune(expression) {
                Some(Rune::InspectTrace) => b.removed_statement(node),
                Some(rune) if rune.is_inspect() && !self.options.dev => b.removed_statement(node),
                _ => self.lower_children(node),
            },
            JsNodeKind::Class(class) => {
                shared::lower_class(self, node, class, |client, metadata| client.lower_class_members(class, metadata))
            }
            JsNodeKind::VariableDeclaration { kind, declarations } => {
                self.lower_variable_declaration(node, kind, declarations)
            }
            JsNodeKind::Labeled { body, ref scope, .. } if scope.get().is_some() => {
                self.lower_reactive_statement(node, body)
            }
            JsNodeKind::Break(Some(label))
                if label.get_text() == "$" && self.shared.script_context.in_reactive_statement =>
            {
                b.replace_node(node, JsNodeKind::Return(None))
            }
            _ => self.lower_children(node),
        }
    }

    /// Builds the development form of an equality test, which warns if it compares a proxy with its target.
    fn build_equality_call(&mut self, operator: BinaryOperator, left: Js<'a>, right: Js<'a>) -> Js<'a> {
        let b = self.b;
        let is_strict = matches!(operator, BinaryOperator::StrictEquality | BinaryOperator::StrictInequality);
        let is_negated = matches!(operator, BinaryOperator::Inequality | BinaryOperator::StrictInequality);
        let callee = if is_strict { runtime::STRICT_EQUALS } else { runtime::EQUALS };
        let left = self.lower_node(left);
        let right = self.lower_node(right);
        call!(b, callee, left, right, is_negated.then(|| b.boolean(false)))
    }

    /// Whether `node`, an `await` or a `for await` loop, loses the context and so gets a development check.
    fn should_track_reactivity_loss(&self, node: Js<'a>) -> bool {
        let keeps_context = match node.kind {
            JsNodeKind::Await(_) => Feature::ASYNC_SAVES_BY_EFFECTS,
            _ => Feature::ASYNC_FOR_AWAIT_KEEPS_CONTEXT,
        };
        self.options.dev
            && (self.shared.script_context.in_async_function || !self.analysis.features.contains(keeps_context))
            && !self.is_ignored(node.span, "await_reactivity_loss")
    }

    fn lower_member_expression(
        &mut self,
        node: Js<'a>,
        parent: Option<Js<'a>>,
        object: Js<'a>,
        property: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let is_write = |parent: Js| matches!(parent.kind, JsNodeKind::Assignment { .. } | JsNodeKind::Update { .. });
        match property.kind {
            JsNodeKind::PrivateIdentifier(_) => self.lower_private_member(node),
            // A direct read of `$$props` avoids the proxy of the rest props.
            JsNodeKind::IdentifierName(name) if self.is_rest_prop(object, name) && !parent.is_some_and(is_write) => {
                let props = b.id_at(object.span, "$$props");
                node.map_children(b.arena, |child| if child.is_same_node(object) { props } else { child })
            }
            _ => self.lower_children(node),
        }
    }

    /// Whether `object` references the rest props, and their pattern does not destructure `name`.
    fn is_rest_prop(&self, object: Js<'a>, name: &str) -> bool {
        let has_name =
            |property: Js| matches!(property.kind, JsNodeKind::Property { key, .. } if key.get_text() == name);
        if let Some(binding) = self.analysis.scopes.get_binding(object)
            && binding.kind == BindingKind::RestProp
            && let Some((pattern, _)) = binding.declarator.and_then(JsNode::as_declarator)
        {
            !pattern.has_child_matching(has_name)
        } else {
            false
        }
    }
}
