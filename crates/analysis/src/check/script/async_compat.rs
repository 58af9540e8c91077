//! Chooses the awaits that restore the component context before `ASYNC_SAVES_BY_EFFECTS`, from their position in the
//! source.

use sv_base::Feature;
use sv_syntax::ast::{ElementKind, Node};
use sv_syntax::js::*;

use crate::check::{AstType, Checker};

impl<'a> Checker<'a, '_> {
    /// Adds `node`, which is `await argument`, to `saved_awaits` if the context must be restored after it.
    pub(super) fn record_saved_await(&mut self, node: Js<'a>, argument: Js<'a>) {
        let features = self.analysis.features;
        let Some(expression) = self.state.expression else { return };
        let follows_saved_await = features.contains(Feature::ASYNC_CLEARS_CONTEXT)
            && self.analysis.get_expression_metadata(expression).has_saved_await
            || features.contains(Feature::ASYNC_SAVES_OUTER_AWAIT) && argument.has_await_expression();
        if follows_saved_await || !self.is_evaluated_last(node) {
            self.analysis.expressions[expression.index()].has_saved_await = true;
            self.analysis.saved_awaits.insert(node.span);
        } else if self.options.is_server && self.is_followed_by_rendering() {
            self.analysis.saved_awaits.insert(node.span);
        }
    }

    /// Adds `call`, an async `$derived`, to `saved_awaits` if it is in a function of the instance script.
    pub(super) fn record_saved_derived(&mut self, call: Js<'a>) {
        if self.ast_type == AstType::Instance && self.get_scope_function_depth() > 1 {
            self.analysis.saved_awaits.insert(call.span);
        }
    }

    /// Whether no operand is evaluated after `node` in the enclosing template expression or declarator.
    fn is_evaluated_last(&self, mut node: Js<'a>) -> bool {
        for &parent in self.path.iter().rev() {
            let is_last_of = |operands: &[Js<'a>]| operands.last().is_some_and(|last| last.is_same_node(node));
            let is_last_operand = match parent.kind {
                JsNodeKind::VariableDeclarator { .. } => return true,
                JsNodeKind::Array(operands)
                | JsNodeKind::Object(operands)
                | JsNodeKind::Sequence(operands)
                | JsNodeKind::Call { arguments: operands, .. }
                | JsNodeKind::New { arguments: operands, .. } => is_last_of(operands),
                JsNodeKind::TemplateLiteral(template) => is_last_of(template.expressions),
                JsNodeKind::Assignment { left: first, .. }
                | JsNodeKind::Binary { left: first, .. }
                | JsNodeKind::Logical { left: first, .. }
                | JsNodeKind::Conditional { test: first, .. }
                | JsNodeKind::Property { key: first, .. } => !first.is_same_node(node),
                JsNodeKind::Member { object, computed, .. } => {
                    !self.analysis.features.contains(Feature::ASYNC_SAVES_MEMBER_OPERANDS)
                        && !(computed && object.is_same_node(node))
                }
                _ => false,
            };
            if !is_last_operand {
                return false;
            }
            node = parent;
        }
        true
    }

    /// Whether the server restores the context after any `await` at the current position: in a template expression
    /// outside functions, except for an `{expression}` tag whose parent is not a regular element or `<title>`.
    fn is_followed_by_rendering(&self) -> bool {
        if self.ast_type != AstType::Template || self.path.iter().any(|ancestor| ancestor.as_function().is_some()) {
            return false;
        }
        let parent = self.ancestor_path.get_owner().and_then(Node::as_element);
        !self.in_content_tag
            || parent.is_some_and(|parent| matches!(parent.kind, ElementKind::Regular | ElementKind::Title))
    }
}
