//! Lowers `{#if}`, `{#key}` and `{#await}` blocks.
//!
//! Upstream: `phases/3-transform/client/visitors/IfBlock.js`, `phases/3-transform/client/visitors/KeyBlock.js`,
//! `phases/3-transform/client/visitors/AwaitBlock.js`.

use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::memoizer::create_derived;
use super::{BlockExpression, DevStackEntry};
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{Backend, build_async_thunk};

const CONDITION_NAME: &str = "$$condition";

/// An `{#if}` or `{:else if}` branch.
struct IfBranch<'a> {
    test: Js<'a>,
    /// The `$$render` statement that selects the branch.
    consequent: Js<'a>,
}

impl<'a> Client<'a> {
    pub(super) fn visit_if_block(&mut self, block: &'a IfBlock<'a>, anchor: Js<'a>) {
        let b = self.b;
        let analysis = self.analysis;
        self.template.push_anchor();
        let name_count = analysis.name_generator.count();
        let value = self.build_expression(block.test);
        let condition = BlockExpression { id: block.test.id, value, resolved_name: CONDITION_NAME };
        // Svelte lowers the first test twice. The results differ only if the lowering generates names.
        let first_test = (analysis.name_generator.count() == name_count).then_some(value);

        let mut statements = Vec::new();
        let selection = self.build_branch_selection(block, first_test, &mut statements);
        let callback = b.arrow(&[b.id("$$render")], b.block(selection.as_slice()));
        let call = call!(b, runtime::IF, anchor, callback, b.optional_true(block.is_else_if));
        statements.push(self.add_svelte_meta(call, block.span.start, DevStackEntry::If));
        self.push_init(self.wrap_in_async(anchor, condition, &statements));
    }

    /// Builds the `if` statement that selects a branch of `block`, and adds the declarations that it references to
    /// `statements`. `first_test` is the lowered test of `block`, if that can be reused.
    fn build_branch_selection(
        &mut self,
        block: &'a IfBlock<'a>,
        mut first_test: Option<Js<'a>>,
        statements: &mut Vec<Js<'a>>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let mut branches = Vec::new();
        let mut current = block;
        loop {
            let render = self.declare_branch(block, current.consequent, "consequent", statements);
            let test = self.build_branch_test(current.test, first_test.take(), statements);
            let key = (!branches.is_empty()).then(|| b.number(branches.len() as u32));
            branches.push(IfBranch { test, consequent: call_statement!(b, "$$render", render, key) });
            let Some(else_if) = self.analysis.get_flattened_else_if(current) else { break };
            current = else_if;
        }
        let mut selection = None;
        if let Some(alternate) = current.alternate {
            let render = self.declare_branch(block, alternate, "alternate", statements);
            selection = Some(call_statement!(b, "$$render", render, b.number(-1)));
        }
        for branch in branches.into_iter().rev() {
            selection = Some(b.if_statement(branch.test, branch.consequent, selection));
        }
        selection
    }

    /// Builds the value of `test`, from `lowered_test` if present. A call is memoized in a derived in `statements`.
    fn build_branch_test(
        &mut self,
        test: Expression<'a>,
        lowered_test: Option<Js<'a>>,
        statements: &mut Vec<Js<'a>>,
    ) -> Js<'a> {
        let b = self.b;
        let metadata = self.analysis.get_expression_metadata(test.id);
        if metadata.has_await {
            return self.build_get_call(b.id(CONDITION_NAME));
        }
        let value = lowered_test.unwrap_or_else(|| self.build_expression(test));
        if !metadata.has_call {
            return value;
        }
        let signal = self.generate_id("d");
        statements.push(b.var(signal, call!(b, runtime::DERIVED, b.arrow(&[], value))));
        self.build_get_call(signal)
    }

    /// Adds the render function of `fragment` to `statements`, and returns its identifier, which is based on `name`.
    fn declare_branch(
        &mut self,
        block: &'a IfBlock<'a>,
        fragment: Fragment<'a>,
        name: &'a str,
        statements: &mut Vec<Js<'a>>,
    ) -> Js<'a> {
        let render = self.build_render_function(Node::IfBlock(block), fragment);
        let identifier = self.generate_id(name);
        statements.push(self.b.var(identifier, render));
        identifier
    }

    pub(super) fn visit_key_block(&mut self, block: &'a KeyBlock<'a>, anchor: Js<'a>) {
        let b = self.b;
        self.template.push_anchor();
        let value = self.build_expression(block.expression);
        let key = BlockExpression { id: block.expression.id, value, resolved_name: "$$key" };
        let render = self.build_render_function(Node::KeyBlock(block), block.fragment);
        let call = call!(b, runtime::KEY, anchor, b.thunk(self.build_resolved_value(key)), render);
        let statement = self.add_svelte_meta(call, block.span.start, DevStackEntry::Key);
        self.push_init(self.wrap_in_async(anchor, key, &[statement]));
    }

    pub(super) fn visit_await_block(&mut self, block: &'a AwaitBlock<'a>, anchor: Js<'a>) {
        let b = self.b;
        let id = block.expression.id;
        self.template.push_anchor();
        let promise = self.build_expression(block.expression);
        let has_await = self.analysis.get_expression_metadata(id).has_await;
        let get_promise = if has_await { build_async_thunk(self.unit, promise) } else { b.thunk(promise) };
        let render_then = block.then.map(|branch| self.build_await_branch(block, branch));
        let render_catch = block.catch.map(|branch| self.build_await_branch(block, branch));
        let render_pending = match block.pending {
            Some(pending) => self.build_render_function(Node::AwaitBlock(block), pending),
            None => b.null(),
        };
        let call = call!(b, runtime::AWAIT, anchor, get_promise, render_pending, render_then, render_catch);
        let mut statement = self.add_svelte_meta(call, block.span.start, DevStackEntry::Await);
        if self.analysis.is_blocked(id)
            || has_await && self.analysis.features.contains(Feature::ASYNC_AWAIT_BLOCK_DEFERS_AWAIT)
        {
            let blockers = self.build_expression_blockers(id);
            let render = b.arrow(&[anchor], b.block(&[statement]));
            statement = call_statement!(b, runtime::ASYNC, anchor, blockers, b.array(&[]), render);
        }
        self.push_init(statement);
    }

    /// Builds the render function of the `{:then}` or `{:catch}` `branch`.
    fn build_await_branch(&mut self, block: &'a AwaitBlock<'a>, branch: AwaitBranch<'a>) -> Js<'a> {
        let b = self.b;
        let mut parameters = vec![b.id("$$anchor")];
        let mut body = Vec::new();
        if let Some(pattern) = branch.pattern {
            let identifiers = pattern.extract_identifiers();
            parameters.push(self.create_derived_block_argument(pattern, &identifiers, &mut body));
            let scope = self.analysis.get_fragment_metadata(branch.body).scope;
            for identifier in identifiers {
                if let Some(id) = self.analysis.scopes.find_declaration(scope, identifier.get_text()) {
                    self.transforms[id.index()] = BindingTransform::ReadonlySignal;
                }
            }
        }
        body.extend(self.visit_fragment(Some(Node::AwaitBlock(block)), branch.body));
        b.arrow(&parameters, b.block(&body))
    }

    /// Returns the parameter for `pattern`. If that destructures, adds a derived for each of `identifiers` to `body`.
    fn create_derived_block_argument(
        &mut self,
        pattern: Js<'a>,
        identifiers: &[Js<'a>],
        body: &mut Vec<Js<'a>>,
    ) -> Js<'a> {
        if pattern.is_identifier() {
            return pattern;
        }
        let b = self.b;
        let source = b.id("$$source");
        let declaration = b.var(self.lower_node(pattern), self.build_get_call(source));
        let destructure = b.block(&[declaration, b.return_statement(b.shorthand_object(identifiers))]);
        body.push(b.var("$$value", create_derived(self.unit, destructure)));
        for &identifier in identifiers {
            let key = b.node_at(identifier.span, JsNodeKind::IdentifierName(identifier.get_text()));
            let value = b.member(self.build_get_call(b.id("$$value")), key);
            body.push(b.var(identifier, create_derived(self.unit, value)));
        }
        source
    }
}
