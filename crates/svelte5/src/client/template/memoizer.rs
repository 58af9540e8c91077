//! Extracts template expressions that contain a call or an `await`, so that each is evaluated once for each change.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/utils.js`, `phases/3-transform/client/utils.js`.

use sv_analysis::Blockers;
use sv_base::Feature;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::ExpressionId;
use sv_syntax::js::{Js, JsNodeKind};

use crate::CompilationUnit;
use crate::client::binding_transform::build_get_call;
use crate::runtime;
use crate::shared::{build_async_arrow, build_async_thunk};

#[derive(Clone)]
struct Memo<'a> {
    /// Has no name until `Memoizer::assign_ids` runs.
    identifier: Js<'a>,
    value: Js<'a>,
}

#[derive(Clone, Default)]
pub(super) struct Memoizer<'a> {
    sync_memos: Vec<Memo<'a>>,
    async_memos: Vec<Memo<'a>>,
    blockers: Blockers<'a>,
}

impl<'a> Memoizer<'a> {
    pub fn add_blockers(&mut self, unit: &CompilationUnit<'a>, id: ExpressionId) {
        unit.analysis.collect_blockers(id, &mut self.blockers);
    }

    /// Memoizes `value`, the lowered expression `id`, if needed. Returns its read for the body of `build_effect`.
    pub fn add_expression(&mut self, unit: &CompilationUnit<'a>, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        self.add_blockers(unit, id);
        if needs_memo(unit, id) { self.push_memo(unit, value, id) } else { value }
    }

    /// Memoizes `value`, the lowered expression `id`, if needed. Returns its read for code after `build_deriveds`.
    pub fn add_derived(&mut self, unit: &CompilationUnit<'a>, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        if needs_memo(unit, id) {
            return self.force_derived(unit, value, id);
        }
        self.add_blockers(unit, id);
        value
    }

    /// Like `add_derived`, but also memoizes a `value` that has no call and no `await`.
    pub fn force_derived(&mut self, unit: &CompilationUnit<'a>, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        self.add_blockers(unit, id);
        build_get_call(unit.b, self.push_memo(unit, value, id))
    }

    fn push_memo(&mut self, unit: &CompilationUnit<'a>, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        let identifier = unit.b.id("");
        if unit.analysis.get_expression_metadata(id).has_await {
            self.async_memos.push(Memo { identifier, value });
        } else {
            self.sync_memos.push(Memo { identifier, value });
        }
        identifier
    }

    /// Names the memos `$0`, `$1` and so on, and returns their identifiers. Synchronous memos are numbered first, so
    /// this must follow the last addition.
    pub fn assign_ids(&self, b: Builder<'a>) -> &'a [Js<'a>] {
        let memos = self.sync_memos.iter().chain(&self.async_memos);
        for (index, memo) in memos.clone().enumerate() {
            if let JsNodeKind::Identifier(identifier) = &memo.identifier.kind {
                identifier.name.set(b.format_numbered_name("$", index));
            }
        }
        b.collect_slice(memos.map(|memo| memo.identifier))
    }

    /// Builds the array of functions that compute the synchronous memos, if there are any.
    pub fn build_sync_values(&self, b: Builder<'a>) -> Option<Js<'a>> {
        let functions = self.sync_memos.iter().map(|memo| b.arrow(&[], memo.value));
        (!self.sync_memos.is_empty()).then(|| b.array_from_iter(functions))
    }

    /// Builds the array of functions that compute the asynchronous memos, if there are any.
    pub fn build_async_values(&self, unit: &CompilationUnit<'a>) -> Option<Js<'a>> {
        let functions = self.async_memos.iter().map(|memo| {
            if unit.analysis.features.contains(Feature::ASYNC_CLEARS_CONTEXT) {
                build_async_thunk(unit, memo.value)
            } else {
                build_async_arrow(unit, &[], memo.value)
            }
        });
        (!self.async_memos.is_empty()).then(|| unit.b.array_from_iter(functions))
    }

    /// Builds the array of promises that the expressions depend on, if there are any.
    pub fn build_blockers(&self, unit: &CompilationUnit<'a>) -> Option<Js<'a>> {
        (!self.blockers.is_empty()).then(|| unit.build_blocker_array(&self.blockers))
    }

    /// Builds a call of the effect helper `callee`, which runs `body` with the memos as parameters.
    pub fn build_effect(&self, unit: &CompilationUnit<'a>, callee: &'a str, body: Js<'a>) -> Js<'a> {
        let b = unit.b;
        let sync_values = self.build_sync_values(b);
        let async_values = self.build_async_values(unit);
        let function = b.arrow(self.assign_ids(b), body);
        call_statement!(b, callee, function, sync_values, async_values, self.build_blockers(unit))
    }

    /// Builds the declaration of a derived for each synchronous memo.
    pub fn build_deriveds(&self, unit: &CompilationUnit<'a>) -> Vec<Js<'a>> {
        self.assign_ids(unit.b);
        self.sync_memos.iter().map(|memo| unit.b.let_(memo.identifier, create_derived(unit, memo.value))).collect()
    }

    pub fn is_async(&self) -> bool {
        !self.async_memos.is_empty() || !self.blockers.is_empty()
    }

    /// Builds one statement that runs `statements` once the asynchronous memos and the blockers have resolved. If they
    /// are deferred, they receive `anchor` as `anchor_parameter`.
    pub fn wrap_in_async(
        &self,
        unit: &CompilationUnit<'a>,
        anchor: Js<'a>,
        anchor_parameter: Js<'a>,
        statements: &[Js<'a>],
    ) -> Js<'a> {
        let b = unit.b;
        if !self.is_async() {
            return b.statement_or_block(statements);
        }
        let identifiers = self.async_memos.iter().map(|memo| memo.identifier);
        let render = b.arrow(b.collect_slice([anchor_parameter].into_iter().chain(identifiers)), b.block(statements));
        call_statement!(b, runtime::ASYNC, anchor, self.build_blockers(unit), self.build_async_values(unit), render)
    }
}

/// Whether the expression `id` contains a call or an `await`.
pub(super) fn needs_memo(unit: &CompilationUnit, id: ExpressionId) -> bool {
    let metadata = unit.analysis.get_expression_metadata(id);
    metadata.has_call || metadata.has_await
}

/// Builds a derived of `value`. In legacy mode, an object result counts as changed after each evaluation.
pub(super) fn create_derived<'a>(unit: &CompilationUnit<'a>, value: Js<'a>) -> Js<'a> {
    let callee = if unit.analysis.runes { runtime::DERIVED } else { runtime::DERIVED_SAFE_EQUAL };
    call!(unit.b, callee, unit.b.thunk(value))
}
