//! Async `{@const}` tags before `CONST_TAG_BLOCKERS_FROM_ANALYSIS`. A tag blocks its variables once it is lowered, and
//! the arrays of promises are named in the order of lowering.

use sv_analysis::Blocker;
use sv_base::Feature;
use sv_syntax::ast::Expression;
use sv_syntax::js::{Js, JsNode};

use super::{AsyncDeclarations, StepBuilders};
use crate::CompilationUnit;

impl<'a> AsyncDeclarations<'a> {
    /// Whether the `{@const}` `tag` must be added with `add_const_steps`.
    pub fn needs_const_steps(&self, unit: &CompilationUnit<'a>, tag: Expression<'a>) -> bool {
        !unit.analysis.features.contains(Feature::CONST_TAG_BLOCKERS_FROM_ANALYSIS)
            && (self.promises_name.is_some() || unit.analysis.is_async(tag.id))
    }

    /// Adds the steps that wait for the blockers of the `{@const}` `tag` and then run `body`.
    pub fn add_const_steps(
        &mut self,
        unit: &CompilationUnit<'a>,
        tag: Expression<'a>,
        body: Js<'a>,
        builders: StepBuilders<'a>,
    ) {
        let CompilationUnit { b, analysis, .. } = unit;
        let promises_name = *self.promises_name.get_or_insert_with(|| analysis.generate_name("promises"));
        let blockers = analysis.get_external_blockers(tag.id, Some(promises_name));
        if !blockers.is_empty() {
            self.steps.push(b.thunk((builders.build_promise)(unit, &blockers)));
        }
        let blocker = Blocker { promises_name, index: self.steps.len() as u32, statement_start: tag.node.span.start };
        let has_await = analysis.get_expression_metadata(tag.id).has_await;
        self.steps.push(if has_await { (builders.build_async_thunk)(unit, body) } else { b.thunk(body) });
        let bindings = tag.node.extract_declared_identifiers().into_iter().filter_map(JsNode::get_binding_id);
        analysis.const_tag_blockers.borrow_mut().extend(bindings.map(|id| (id, blocker)));
    }
}
