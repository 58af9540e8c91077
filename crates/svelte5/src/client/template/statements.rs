//! The statements of a fragment, grouped by when they run.
//!
//! Upstream: `phases/3-transform/client/visitors/Fragment.js`, `phases/3-transform/client/visitors/shared/utils.js`.

use sv_base::Feature;
use sv_syntax::js::{Js, JsNode, JsNodeKind};

use super::Memoizer;
use crate::CompilationUnit;
use crate::client::Client;
use crate::runtime;
use crate::shared::AsyncDeclarations;

#[derive(Default)]
pub(in crate::client) struct FragmentStatements<'a> {
    /// Run once, during the traversal of the DOM nodes.
    pub(super) init: Vec<Js<'a>>,
    /// Run in the template effect, whenever one of its dependencies changes.
    pub(super) update: Vec<Js<'a>>,
    /// Run once, after the template effect is created.
    pub(super) after_update: Vec<Js<'a>>,
    /// The memoized values that `update` reads.
    pub(super) memoizer: Memoizer<'a>,
}

/// The lengths of the lists of a `FragmentStatements`.
#[derive(Clone, Copy)]
pub(super) struct StatementsCheckpoint {
    init: usize,
    update: usize,
    after_update: usize,
}

impl<'a> FragmentStatements<'a> {
    pub(super) fn get_checkpoint(&self) -> StatementsCheckpoint {
        StatementsCheckpoint { init: self.init.len(), update: self.update.len(), after_update: self.after_update.len() }
    }

    pub(super) fn truncate_to_checkpoint(&mut self, checkpoint: StatementsCheckpoint) {
        self.init.truncate(checkpoint.init);
        self.update.truncate(checkpoint.update);
        self.after_update.truncate(checkpoint.after_update);
    }

    pub(super) fn append_to_body(self, unit: &CompilationUnit<'a>, body: &mut Vec<Js<'a>>) {
        body.extend(&self.init);
        if !self.update.is_empty() {
            body.push(self.build_render_statement(unit));
        }
        body.extend(self.after_update);
    }

    /// Builds the `$.template_effect` call that runs `update`.
    fn build_render_statement(&self, unit: &CompilationUnit<'a>) -> Js<'a> {
        let body = match self.update[..] {
            [&JsNode { kind: JsNodeKind::ExpressionStatement(expression), .. }] => expression,
            _ => unit.b.block(&self.update),
        };
        self.memoizer.build_effect(unit, runtime::TEMPLATE_EFFECT, body)
    }
}

/// The declarations that precede the other statements of a fragment.
#[derive(Default)]
pub(in crate::client) struct FragmentDeclarations<'a> {
    pub(super) snippets: Vec<Js<'a>>,
    pub(super) let_directives: Vec<Js<'a>>,
    pub(super) consts: Vec<Js<'a>>,
    pub(super) async_consts: AsyncDeclarations<'a>,
}

impl<'a> FragmentDeclarations<'a> {
    pub(super) fn swap_consts(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.consts, &mut other.consts);
        std::mem::swap(&mut self.async_consts, &mut other.async_consts);
    }

    /// Returns the declarations as statements, with capacity for `additional_capacity` more.
    pub(super) fn into_body(self, unit: &CompilationUnit<'a>, additional_capacity: usize) -> Vec<Js<'a>> {
        let mut body = self.snippets;
        body.reserve(self.let_directives.len() + self.consts.len() + additional_capacity);
        body.extend(self.let_directives);
        body.extend(self.consts);
        body.extend(self.async_consts.build_run_statement(unit, runtime::RUN));
        body
    }
}

impl<'a> Client<'a> {
    pub(super) fn push_init(&mut self, statement: Js<'a>) {
        self.statements.init.push(statement);
    }

    pub(super) fn push_init_expression(&mut self, expression: Js<'a>) {
        self.statements.init.push(self.unit.b.expression_statement(expression));
    }

    pub(super) fn push_update_expression(&mut self, expression: Js<'a>) {
        self.statements.update.push(self.unit.b.expression_statement(expression));
    }

    /// Runs `expression` in the template effect if it `has_state`, and otherwise once.
    pub(super) fn push_update_or_init(&mut self, has_state: bool, expression: Js<'a>) {
        if has_state {
            self.push_update_expression(expression);
        } else {
            self.push_init_expression(expression);
        }
    }

    /// Appends the current statements to `body`, and makes `parent_statements` current again.
    pub(super) fn flush_statements(&mut self, parent_statements: FragmentStatements<'a>, body: &mut Vec<Js<'a>>) {
        std::mem::replace(&mut self.statements, parent_statements).append_to_body(self.unit, body);
    }

    /// Starts the statements of a separate template effect inside the current fragment, and returns those of the
    /// parent. Without `NESTED_EFFECTS_HAVE_SEPARATE_MEMOIZERS`, both effects share one memoizer.
    pub(super) fn begin_nested_statements(&mut self) -> FragmentStatements<'a> {
        let mut parent_statements = std::mem::take(&mut self.statements);
        if !self.analysis.features.contains(Feature::NESTED_EFFECTS_HAVE_SEPARATE_MEMOIZERS) {
            self.statements.memoizer = std::mem::take(&mut parent_statements.memoizer);
        }
        parent_statements
    }

    /// Like `flush_statements`, for the `parent_statements` that `begin_nested_statements` returned.
    pub(super) fn flush_nested_statements(
        &mut self,
        mut parent_statements: FragmentStatements<'a>,
        body: &mut Vec<Js<'a>>,
    ) {
        if !self.analysis.features.contains(Feature::NESTED_EFFECTS_HAVE_SEPARATE_MEMOIZERS) {
            parent_statements.memoizer = self.statements.memoizer.clone();
        }
        self.flush_statements(parent_statements, body);
    }
}
