//! Lowers the user's JavaScript for the server, where state is a plain value, a derived is a function, and effects are
//! removed.
//!
//! Upstream: `phases/3-transform/server/visitors/ExpressionStatement.js`,
//! `phases/3-transform/server/visitors/LabeledStatement.js`, `phases/3-transform/server/visitors/MemberExpression.js`.

mod binding;
mod class;
mod compat;
mod declaration;
mod rune;

use sv_analysis::Rune;
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use super::Server;
use crate::CompilationUnit;
use crate::shared::{self, Backend, SharedState};

impl<'a> Backend<'a> for Server<'a> {
    fn unit(&self) -> &'a CompilationUnit<'a> {
        self.unit
    }

    fn shared_mut(&mut self) -> &mut SharedState<'a> {
        &mut self.shared
    }

    #[inline]
    fn lower_node(&mut self, node: Js<'a>) -> Js<'a> {
        match node.kind {
            JsNodeKind::Identifier(_) => self.lower_identifier(node),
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
        _assignment: Js<'a>,
        _parent: Option<Js<'a>>,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        self.lower_field_assignment(operator, left, right)
            .or_else(|| self.lower_binding_assignment(operator, left, right))
    }

    fn build_signal_read(&self, signal: Js<'a>) -> Js<'a> {
        call!(self.b, signal)
    }

    fn build_signal_write(&self, signal: Js<'a>, value: Js<'a>) -> Js<'a> {
        call!(self.b, signal, value)
    }
}

impl<'a> Server<'a> {
    /// Lowers a `node` that may have children. Not inlined, so that `lower_node` stays cheap for leaves.
    #[inline(never)]
    fn lower_compound_node(&mut self, node: Js<'a>) -> Js<'a> {
        let parent = self.shared.script_context.parent.replace(node);
        let lowered = match node.kind {
            JsNodeKind::Member { .. } if self.is_private_derived(node) => {
                let signal = shared::lower_private_signal(self, node);
                self.build_signal_read(signal)
            }
            JsNodeKind::Call { callee, .. } if let Some(rune) = Rune::from_callee(callee) => {
                self.lower_rune_call(node, parent, rune)
            }
            JsNodeKind::Assignment { .. } => shared::lower_assignment(self, node, parent),
            JsNodeKind::Update { .. } => self.lower_update_expression(node),
            JsNodeKind::Await(argument) if self.analysis.saved_awaits.contains(&node.span) => {
                shared::build_saved_await(self.b, self.lower_node(argument))
            }
            JsNodeKind::ForInOf { kind: ForInOfKind::AwaitOf, .. } => shared::lower_for_await(self, node),
            JsNodeKind::Function(function) => self.with_script_context(
                |context| context.enter_function(function, parent),
                |server| server.lower_children(node),
            ),
            JsNodeKind::ExpressionStatement(expression) if self.is_removed_rune_call(expression) => {
                self.b.removed_statement(node)
            }
            JsNodeKind::Class(class) => {
                shared::lower_class(self, node, class, |server, metadata| server.lower_class_members(class, metadata))
            }
            JsNodeKind::VariableDeclaration { kind, declarations }
                if !self.analysis.features.contains(Feature::SERVER_LOWERS_RUNE_INITIALIZERS) =>
            {
                self.lower_declaration_with_unwrapped_runes(node, kind, declarations)
            }
            JsNodeKind::VariableDeclaration { kind, declarations } => {
                shared::lower_declarators(self, node, kind, declarations, Self::lower_declarator)
            }
            // Only a `$:` statement has a scope.
            JsNodeKind::Labeled { ref scope, .. } if scope.get().is_some() => self.lower_reactive_statement(node),
            JsNodeKind::Labeled { .. }
                if !self.analysis.features.contains(Feature::SERVER_LOWERS_LABELED_STATEMENTS) =>
            {
                node
            }
            _ => self.lower_children(node),
        };
        self.shared.script_context.parent = parent;
        lowered.inherit_comments(self.b.arena, node)
    }

    /// Lowers the `$:` statement `node` into `reactive_statements`, which are emitted after the instance script.
    fn lower_reactive_statement(&mut self, node: Js<'a>) -> Js<'a> {
        let statement =
            self.with_script_context(|context| context.is_top_level = false, |server| server.lower_children(node));
        self.shared.reactive_statements.insert(node.span, statement);
        self.b.empty_statement()
    }
}
