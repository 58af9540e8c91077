//! The component context across `await` before `ASYNC_SAVES_BY_EFFECTS`. The analysis lists the awaits that restore it
//! in `saved_awaits`, and each is rewritten when it is lowered.

use sv_base::Feature;
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use crate::{CompilationUnit, runtime};

/// Builds `(await $.save(promise))()`.
pub(crate) fn build_saved_await<'a>(b: Builder<'a>, promise: Js<'a>) -> Js<'a> {
    call!(b, b.await_expression(call!(b, runtime::SAVE, promise)))
}

/// Builds the client's `async () => body`, which clears the context on exit if `body` restores it.
pub(super) fn build_client_thunk<'a>(unit: &CompilationUnit<'a>, body: Js<'a>) -> Js<'a> {
    let b = unit.b;
    if !unit.analysis.features.contains(Feature::ASYNC_CLEARS_CONTEXT) {
        return b.unthunk(b.maybe_async_arrow(true, &[], body));
    }
    if !has_saved_await(body) {
        return b.maybe_async_arrow(true, &[], body);
    }
    let block = if matches!(body.kind, JsNodeKind::Block { .. }) { body } else { b.block(&[b.return_statement(body)]) };
    b.maybe_async_arrow(true, &[], b.block(&[b.try_finally(block, call!(b, runtime::CLIENT_UNSAVE))]))
}

/// Whether the lowered `node` calls `$.save`, directly or in the function of an async derived.
fn has_saved_await(node: Js) -> bool {
    match node.get_callee().and_then(JsNode::get_identifier_name) {
        Some(runtime::SAVE) => true,
        Some(runtime::ASYNC_DERIVED) => {
            node.get_arguments()[0].as_function().is_some_and(|function| has_saved_await(function.body))
        }
        _ => node.as_function().is_none() && node.has_child_matching(has_saved_await),
    }
}
