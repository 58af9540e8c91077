//! Assignments in older releases.

use sv_base::Feature;
use sv_syntax::js::*;

use super::{Backend, Proxying, build_assignment_value, build_signal_write};

/// Lowers `left operator right` for the private field `left`, without `PRIVATE_FIELD_RECEIVER_LOWERED`. The write does
/// not lower the object of `left`. It is unconditional, and the read of a compound assignment is an ordinary read.
pub(crate) fn lower_unconditional_private_write<'a>(
    backend: &mut impl Backend<'a>,
    operator: AssignmentOperator,
    left: Js<'a>,
    right: Js<'a>,
    field_proxying: Proxying,
) -> Js<'a> {
    let unit = backend.unit();
    let value = backend.lower_node(build_assignment_value(unit.b, operator, left, right));
    let proxying = if unit.analysis.should_proxy(value) { field_proxying } else { Proxying::Plain };
    build_signal_write(backend, left, value, proxying)
}

/// Whether a destructuring assignment that is a child of `parent` has no result, because `parent` is a statement.
pub(super) fn is_result_discarded<'a>(backend: &impl Backend<'a>, parent: Js<'a>) -> bool {
    !backend.unit().analysis.features.contains(Feature::DESTRUCTURING_RESULT_IN_STATEMENTS)
        && matches!(
            parent.kind,
            JsNodeKind::Return(_)
                | JsNodeKind::Throw(_)
                | JsNodeKind::If { .. }
                | JsNodeKind::Switch { .. }
                | JsNodeKind::While { .. }
                | JsNodeKind::DoWhile { .. }
                | JsNodeKind::For(_)
                | JsNodeKind::ForInOf { .. }
        )
}
