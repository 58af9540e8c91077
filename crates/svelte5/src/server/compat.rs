//! The `return` statements of releases without `SERVER_DERIVED_READ_KEEPS_POSITION`.
//!
//! Those releases give a read of a derived the position of its declaration, so their printer first writes all pending
//! comments that precede the declaration. After `return`, the line break of such a comment ends the statement: `return
//! value();` becomes `return; value();`. Published libraries have this output.

use sv_analysis::BindingKind;
use sv_base::Feature;
use sv_syntax::js::*;

use crate::CompilationUnit;

/// Ends each `return` in the lowered `statements` before its argument, if one of `comments` is printed between them.
pub(super) fn split_returns_at_comments<'a>(
    unit: &CompilationUnit<'a>,
    comments: &[Comment],
    statements: Vec<Js<'a>>,
) -> Vec<Js<'a>> {
    if unit.analysis.features.contains(Feature::SERVER_DERIVED_READ_KEEPS_POSITION) {
        return statements;
    }
    let Some(first_comment) = comments.first() else { return statements };
    let has_derived_after_comment =
        unit.analysis.scopes.iter_bindings().any(|(_, binding)| {
            binding.kind == BindingKind::Derived && first_comment.span.start < binding.node.span.start
        });
    if !has_derived_after_comment {
        return statements;
    }
    ReturnSplitter { unit, comments, printed_offset: 0 }.visit_statements(&statements)
}

struct ReturnSplitter<'a, 'b> {
    unit: &'b CompilationUnit<'a>,
    comments: &'b [Comment],
    /// The comments before this source offset are already printed. Each block resets it.
    printed_offset: u32,
}

impl<'a> ReturnSplitter<'a, '_> {
    fn visit_node(&mut self, node: Js<'a>) -> Js<'a> {
        let b = self.unit.b;
        match node.kind {
            JsNodeKind::Identifier(_) => {
                self.printed_offset = self.printed_offset.max(self.get_derived_offset(node).unwrap_or(0));
                node
            }
            JsNodeKind::Block { body, ref scope } => {
                // A generated block prints no comments.
                self.printed_offset = if node.span.is_none() { u32::MAX } else { node.span.start };
                let body = b.alloc_list(&self.visit_statements(body));
                b.replace_node(node, JsNodeKind::Block { body, scope: scope.clone() })
            }
            JsNodeKind::SwitchCase { test, consequent } => {
                let test = test.map(|test| self.visit_node(test));
                let consequent = b.alloc_list(&self.visit_statements(consequent));
                b.replace_node(node, JsNodeKind::SwitchCase { test, consequent })
            }
            _ => node.map_children(b.arena, |child| self.visit_node(child)),
        }
    }

    fn visit_statements(&mut self, statements: &[Js<'a>]) -> Vec<Js<'a>> {
        let mut output = Vec::with_capacity(statements.len());
        for statement in statements {
            let mut detached_argument = None;
            output.push(self.visit_statement(statement, &mut detached_argument));
            output.extend(detached_argument.map(|argument| self.unit.b.expression_statement(argument)));
        }
        output
    }

    /// Visits `statement`. If it ends with a `return` that is split, the argument moves to `detached_argument`.
    fn visit_statement(&mut self, statement: Js<'a>, detached_argument: &mut Option<Js<'a>>) -> Js<'a> {
        let b = self.unit.b;
        match statement.kind {
            JsNodeKind::Return(Some(argument)) if self.has_comment_before_argument(statement, argument) => {
                *detached_argument = Some(self.visit_node(argument));
                b.replace_node(statement, JsNodeKind::Return(None))
            }
            JsNodeKind::If { consequent, alternate, .. } => statement.map_children(b.arena, |child| {
                if child.is_same_node(alternate.unwrap_or(consequent)) {
                    self.visit_statement(child, detached_argument)
                } else {
                    self.visit_node(child)
                }
            }),
            _ => self.visit_node(statement),
        }
    }

    /// Whether a comment and a line break are printed before the unparenthesized `argument` of the `return` `statement`.
    fn has_comment_before_argument(&self, statement: Js<'a>, argument: Js<'a>) -> bool {
        let first_token = find_leftmost_operand(argument);
        let Some(declaration_offset) = self.get_derived_offset(first_token) else { return false };
        let start = self.printed_offset.max(statement.span.start);
        let index = self.comments.partition_point(|comment| comment.span.start < start);
        let get_line = |offset| self.unit.line_index.get_position(offset).line;
        // A comment that precedes the argument in the source makes the printer add parentheses.
        self.comments.get(index).is_some_and(|comment| {
            comment.span.start > first_token.span.start && get_line(comment.span.end) < get_line(declaration_offset)
        })
    }

    /// Returns the offset of the declaration of `node`, if it references a derived.
    fn get_derived_offset(&self, node: Js<'a>) -> Option<u32> {
        let binding = self.unit.analysis.scopes.get_binding(node)?;
        (binding.kind == BindingKind::Derived).then_some(binding.node.span.start)
    }
}

/// Returns the innermost node that is printed at the start of `node`, outside any parentheses.
fn find_leftmost_operand(node: Js<'_>) -> Js<'_> {
    let (JsNodeKind::Call { callee: operand, .. }
    | JsNodeKind::Member { object: operand, .. }
    | JsNodeKind::Chain(operand)
    | JsNodeKind::Binary { left: operand, .. }
    | JsNodeKind::Logical { left: operand, .. }
    | JsNodeKind::Conditional { test: operand, .. }) = node.kind
    else {
        return node;
    };
    let is_operation =
        matches!(operand.kind, JsNodeKind::Binary { .. } | JsNodeKind::Logical { .. } | JsNodeKind::Conditional { .. });
    if is_operation && operand.span.start != node.span.start { node } else { find_leftmost_operand(operand) }
}
