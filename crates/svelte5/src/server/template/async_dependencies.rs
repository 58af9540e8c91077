//! Defers a chunk of output until its blockers and its `await` expressions have resolved.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/utils.js`.

use sv_analysis::Blockers;
use sv_base::Feature;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::{Expression, ExpressionId};
use sv_syntax::js::{Js, JsNodeKind};

use crate::CompilationUnit;
use crate::server::Server;
use crate::shared::{Backend, NodeList, build_async_arrow, build_await};

/// Whether an async chunk is enclosed in hydration markers (`Block`) or not (`Inline`).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ChunkKind {
    Inline,
    Block,
}

/// The promises that a chunk of output depends on.
#[derive(Default)]
#[doc(alias = "PromiseOptimiser")]
pub(super) struct AsyncDependencies<'a> {
    /// The expressions that are awaited concurrently, into `$$0`, `$$1` and so on.
    expressions: NodeList<'a>,
    blockers: Blockers<'a>,
    has_await: bool,
}

impl<'a> AsyncDependencies<'a> {
    /// Returns the dependencies of a chunk that evaluates the expression `id` inline.
    pub fn from_expression(unit: &CompilationUnit<'a>, id: ExpressionId) -> Self {
        AsyncDependencies {
            has_await: unit.analysis.get_expression_metadata(id).has_await,
            ..Self::from_blockers(unit.analysis.get_blockers(id))
        }
    }

    pub fn from_blockers(blockers: Blockers<'a>) -> Self {
        AsyncDependencies { blockers, ..Self::default() }
    }

    pub fn add_blockers(&mut self, unit: &CompilationUnit<'a>, id: ExpressionId) {
        unit.analysis.collect_blockers(id, &mut self.blockers);
    }

    /// Adds `value`, the lowered expression `id`. Returns the variable for its result if it contains `await`, and
    /// otherwise `value`.
    pub fn add_expression(&mut self, unit: &CompilationUnit<'a>, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        self.add_blockers(unit, id);
        if !unit.analysis.get_expression_metadata(id).has_await {
            return value;
        }
        self.has_await = true;
        self.expressions.push(value);
        build_result_id(unit.b, self.expressions.len() - 1)
    }

    pub fn is_async(&self) -> bool {
        self.has_await || !self.blockers.is_empty()
    }

    /// Wraps `statements` in a child renderer that waits for the dependencies, if there are any.
    #[doc(alias("create_child", "render_block"))]
    pub fn create_child_block(
        &self,
        unit: &CompilationUnit<'a>,
        kind: ChunkKind,
        statements: NodeList<'a>,
    ) -> NodeList<'a> {
        if !self.is_async() {
            return statements;
        }
        let b = unit.b;
        let parameters = [b.id("$$renderer")];
        let body = b.block_from_lists(&[self.build_result_declaration(unit).as_slice(), &statements]);
        let callback =
            if self.has_await { build_async_arrow(unit, &parameters, body) } else { b.arrow(&parameters, body) };
        let statement = if self.blockers.is_empty() {
            let method = if kind == ChunkKind::Block { "$$renderer.child_block" } else { "$$renderer.child" };
            call_statement!(b, method, callback)
        } else {
            let method = if kind == ChunkKind::Block { "$$renderer.async_block" } else { "$$renderer.async" };
            call_statement!(b, method, unit.build_blocker_array(&self.blockers), callback)
        };
        NodeList::from([statement])
    }

    /// Builds the declaration of the results of `expressions`, if there are any.
    fn build_result_declaration(&self, unit: &CompilationUnit<'a>) -> Option<Js<'a>> {
        let b = unit.b;
        match self.expressions[..] {
            [] => return None,
            [expression] => return Some(b.const_(build_result_id(b, 0), expression)),
            _ => {}
        }
        let promises = b.array_from_iter(self.expressions.iter().map(|&expression| match expression.kind {
            JsNodeKind::Await(argument) if !argument.has_await_expression() => argument,
            _ => call!(b, build_async_arrow(unit, &[], expression)),
        }));
        let results = b.collect_slice((0..self.expressions.len()).map(|index| build_result_id(b, index)));
        let pattern = b.node(JsNodeKind::ArrayPattern(results));
        let is_saved = unit.analysis.features.contains(Feature::ASYNC_SAVES_PROMISE_ALL);
        Some(b.const_(pattern, build_await(b, call!(b, "Promise.all", promises), is_saved)))
    }
}

fn build_result_id(b: Builder<'_>, index: usize) -> Js<'_> {
    b.id(b.format_numbered_name("$$", index))
}

impl<'a> Server<'a> {
    /// Lowers `expression` for use in a chunk, and adds it to the `dependencies` of that chunk.
    pub(super) fn lower_async_expression(
        &mut self,
        expression: Expression<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let value = self.lower_node(expression.node);
        dependencies.add_expression(self.unit, value, expression.id)
    }

    /// Appends `statements` to the template, deferred until `dependencies` have resolved.
    pub(super) fn push_child_block(
        &mut self,
        dependencies: &AsyncDependencies<'a>,
        kind: ChunkKind,
        statements: NodeList<'a>,
    ) {
        self.template.push_statements(dependencies.create_child_block(self.unit, kind, statements));
    }
}
