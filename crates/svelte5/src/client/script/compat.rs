//! Declarations and assignments of state in older releases.

use sv_analysis::Rune;
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::client::Client;
use crate::runtime;
use crate::shared::{self, Backend, NodeList, Proxying};

impl<'a> Client<'a> {
    /// Adds the variables of `pattern`, which destructures the `source` of the rune `call`, to `output`. Without
    /// `DESTRUCTURING_IN_EVALUATION_ORDER`, each intermediate array is a derived.
    pub(super) fn lower_state_paths_with_deriveds(
        &mut self,
        pattern: Js<'a>,
        source: Js<'a>,
        call: Js<'a>,
        rune: Rune,
        output: &mut NodeList<'a>,
    ) {
        let b = self.b;
        let is_array = matches!(pattern.kind, JsNodeKind::ArrayPattern(_));
        let label = if is_array { "[$state iterable]" } else { "[$state object]" };
        for path in self.extract_lowered_paths(pattern, source) {
            let init = if path.is_intermediate {
                self.build_tagged_signal(call!(b, runtime::DERIVED, b.thunk(path.expression)), label)
            } else {
                self.build_state_init(path.target, path.expression, call, rune)
            };
            output.push(b.declarator(path.target, init));
        }
    }

    /// Lowers `left operator right` for the private state field `left`, without `PRIVATE_FIELD_RECEIVER_LOWERED`.
    pub(super) fn lower_private_write(
        &mut self,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
        proxying: Proxying,
    ) -> Js<'a> {
        if let Some(operator) = operator.to_logical_operator()
            && self.analysis.features.contains(Feature::PRIVATE_LOGICAL_ASSIGNMENT_SHORT_CIRCUITS)
        {
            let write =
                shared::lower_unconditional_private_write(self, AssignmentOperator::Assign, left, right, proxying);
            return self.b.logical(self.lower_node(left), operator, write);
        }
        shared::lower_unconditional_private_write(self, operator, left, right, proxying)
    }
}
