//! Lowers expression tags, `{@html}`, `{@debug}`, `{@const}` and declaration tags.
//!
//! Upstream: `phases/3-transform/server/visitors/ExpressionTag.js`, `phases/3-transform/server/visitors/HtmlTag.js`,
//! `phases/3-transform/server/visitors/DebugTag.js`, `phases/3-transform/server/visitors/ConstTag.js`,
//! `phases/3-transform/server/visitors/DeclarationTag.js`, `phases/3-transform/server/visitors/shared/utils.js`.

use sv_analysis::Blocker;
use sv_base::{Feature, html};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::template_buffer::build_renderer_push;
use crate::server::Server;
use crate::shared::{Backend, NodeList, StepBuilders, build_async_arrow};
use crate::{CompilationUnit, runtime};

impl<'a> Server<'a> {
    /// `escape_helper` is the runtime function that converts the value of `expression` to HTML.
    pub(super) fn visit_expression_tag(&mut self, expression: Expression<'a>, escape_helper: &'a str) {
        let b = self.b;
        let is_async = self.analysis.is_async(expression.id);
        if !is_async && let Some(constant) = self.analysis.evaluate_expression(expression.node).constant {
            let text = b.alloc_str(constant.to_rendered_text());
            return self.template.push_text(b.alloc_str(html::escape_text(text)));
        }
        let html = call!(b, escape_helper, self.lower_node(expression.node));
        if is_async {
            self.template.push_statement(self.build_async_push(expression.id, html));
        } else {
            self.template.push_expression(html);
        }
    }

    /// Builds the statement that writes `html`, which is computed from the async expression `id`.
    fn build_async_push(&self, id: ExpressionId, html: Js<'a>) -> Js<'a> {
        let b = self.b;
        let has_await = self.analysis.get_expression_metadata(id).has_await;
        let thunk = if has_await { build_async_arrow(self.unit, &[], html) } else { b.thunk(html) };
        let push = call!(b, "$$renderer.push", thunk);
        if !self.analysis.is_blocked(id) {
            return b.expression_statement(push);
        }
        let callback = b.arrow(&[self.build_renderer_id()], push);
        call_statement!(b, "$$renderer.async", self.build_expression_blockers(id), callback)
    }

    /// Lowers `{$inspect(…)}`.
    pub(super) fn visit_inspect_tag(&mut self, expression: Expression<'a>) {
        let statement = self.b.expression_statement(self.lower_node(expression.node));
        let dependencies = AsyncDependencies::from_expression(self.unit, expression.id);
        self.push_child_block(&dependencies, ChunkKind::Inline, NodeList::from([statement]));
    }

    pub(super) fn visit_html_tag(&mut self, expression: Expression<'a>) {
        let b = self.b;
        let html = call!(b, runtime::HTML, self.lower_node(expression.node));
        let dependencies = AsyncDependencies::from_expression(self.unit, expression.id);
        if dependencies.is_async() {
            self.push_child_block(&dependencies, ChunkKind::Block, NodeList::from([build_renderer_push(b, html)]));
        } else {
            self.template.push_expression(html);
        }
    }

    pub(super) fn visit_debug_tag(&mut self, tag: &DebugTag<'a>) {
        let b = self.b;
        let properties =
            tag.identifiers.iter().map(|identifier| b.property(identifier.get_text(), self.lower_node(identifier)));
        let log = call_statement!(b, "console.log", b.object(b.collect_slice(properties)));
        let dependencies = AsyncDependencies::from_blockers(self.get_debug_tag_blockers(tag));
        let is_inline = self.analysis.features.contains(Feature::ASYNC_DEBUG_TAG_WITHOUT_MARKERS);
        let kind = if is_inline { ChunkKind::Inline } else { ChunkKind::Block };
        self.push_child_block(&dependencies, kind, NodeList::from([log, b.node(JsNodeKind::Debugger)]));
    }

    /// A `{@const}` cannot declare state, so its initializer is lowered like any expression.
    pub(super) fn visit_const_tag(&mut self, declaration: Expression<'a>) {
        let lowered = self.lower_children(declaration.node);
        self.add_tag_declaration(declaration, lowered);
    }

    pub(super) fn visit_declaration_tag(&mut self, declaration: Expression<'a>) {
        let lowered = self.lower_node(declaration.node);
        self.add_tag_declaration(declaration, lowered);
    }

    /// Adds `lowered`, the lowered `declaration`, to the declarations or the async steps of the current fragment.
    fn add_tag_declaration(&mut self, declaration: Expression<'a>, lowered: Js<'a>) {
        if self.async_consts.needs_const_steps(self.unit, declaration) {
            return self.add_const_steps(declaration, lowered);
        }
        let statements = &mut self.declarations;
        self.async_consts.add_declaration(self.unit, declaration.id, lowered, statements, create_step_builders());
    }

    /// Declares the variables of `lowered` and assigns them in a step, before `CONST_TAG_BLOCKERS_FROM_ANALYSIS`.
    fn add_const_steps(&mut self, tag: Expression<'a>, lowered: Js<'a>) {
        let b = self.b;
        let Some((pattern, Some(init))) = lowered.iter_declarators().next() else { return };
        self.declarations.extend(pattern.extract_identifiers().into_iter().map(|identifier| b.let_(identifier, None)));
        let body = b.block(&[b.expression_statement(b.assign(pattern, init))]);
        self.async_consts.add_const_steps(self.unit, tag, body, create_step_builders());
    }
}

fn create_step_builders<'a>() -> StepBuilders<'a> {
    StepBuilders {
        build_promise: build_blockers_promise,
        build_async_thunk: |unit, body| build_async_arrow(unit, &[], body),
    }
}

/// Builds a promise that resolves after all `blockers`.
fn build_blockers_promise<'a>(unit: &CompilationUnit<'a>, blockers: &[Blocker<'a>]) -> Js<'a> {
    match *blockers {
        [blocker] => unit.build_blocker(blocker),
        _ => call!(unit.b, "Promise.all", unit.build_blocker_array(blockers)),
    }
}
