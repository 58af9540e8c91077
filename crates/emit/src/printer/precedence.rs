//! Operator precedence, which decides where the printer adds parentheses.

use oxc_syntax::precedence::GetPrecedence;
pub(super) use oxc_syntax::precedence::Precedence;
use sv_syntax::js::*;

/// Returns the precedence of `node`. It needs parentheses in a context of equal or higher precedence.
#[inline]
pub(super) fn get_precedence(node: Js) -> Precedence {
    match node.kind {
        JsNodeKind::Sequence(_) => Precedence::Comma,
        JsNodeKind::Assignment { .. }
        | JsNodeKind::Yield { .. }
        | JsNodeKind::Quote(Quote { shape: Shape::Item, .. }, _) => Precedence::Assign,
        JsNodeKind::Deferred(value) => get_precedence(value.get()),
        JsNodeKind::Function(function) if function.kind == FunctionKind::Arrow => Precedence::Assign,
        JsNodeKind::Conditional { .. } => Precedence::Conditional,
        JsNodeKind::Binary { operator, .. } => operator.precedence(),
        JsNodeKind::Logical { operator, .. } => operator.precedence(),
        JsNodeKind::Unary { .. } | JsNodeKind::Await(_) => Precedence::Prefix,
        // An optional chain ends at its parentheses, and a dot after a number would be a decimal point.
        JsNodeKind::Update { .. } | JsNodeKind::Chain(_) | JsNodeKind::Number(_) => Precedence::Postfix,
        _ => Precedence::Member,
    }
}

/// Returns the precedences that the left and the right operand of `operator` must exceed.
pub(super) fn get_binary_operand_precedences(operator: BinaryOperator) -> (Precedence, Precedence) {
    match operator {
        BinaryOperator::Exponential => (Precedence::Prefix, operator.lower_precedence()),
        _ => (operator.lower_precedence(), operator.precedence()),
    }
}

/// As `get_binary_operand_precedences`. `??` cannot be mixed with `||` or `&&`.
pub(super) fn get_logical_operand_precedences(operator: LogicalOperator, left: Js) -> (Precedence, Precedence) {
    match (operator, &left.kind) {
        (LogicalOperator::Coalesce, JsNodeKind::Logical { operator: LogicalOperator::Coalesce, .. }) => {
            (operator.lower_precedence(), Precedence::LogicalAnd)
        }
        (LogicalOperator::Coalesce, _) => (Precedence::LogicalAnd, Precedence::LogicalAnd),
        _ => (operator.lower_precedence(), operator.precedence()),
    }
}

/// Whether `callee` of a `new` contains a call, whose arguments would be parsed as those of the `new`.
pub(super) fn has_call(callee: Js) -> bool {
    match callee.kind {
        JsNodeKind::Call { .. } | JsNodeKind::ImportExpression(_) | JsNodeKind::Chain(_) => true,
        JsNodeKind::Member { object: inner, .. } | JsNodeKind::TaggedTemplate { tag: inner, .. } => has_call(inner),
        _ => false,
    }
}
