//! Lowers `{#if}`, `{#each}`, `{#await}` and `{#key}` blocks.
//!
//! Upstream: `phases/3-transform/server/visitors/IfBlock.js`, `phases/3-transform/server/visitors/EachBlock.js`,
//! `phases/3-transform/server/visitors/AwaitBlock.js`, `phases/3-transform/server/visitors/KeyBlock.js`.

use sv_base::Feature;
use sv_emit::{Builder, call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::*;

use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::template_buffer::{build_renderer_push, prepend_block_marker};
use super::{BLOCK_CLOSE, BLOCK_OPEN, BLOCK_OPEN_ELSE, EMPTY_COMMENT};
use crate::runtime;
use crate::server::Server;
use crate::shared::{Backend, NodeList, build_async_arrow};

impl<'a> Server<'a> {
    /// Appends the `statements` of a block, deferred until its `expression` can be evaluated, and the closing marker.
    fn finish_block(&mut self, expression: Expression<'a>, statements: NodeList<'a>) {
        let dependencies = AsyncDependencies::from_expression(self.unit, expression.id);
        self.push_child_block(&dependencies, ChunkKind::Block, statements);
        self.template.push_text(BLOCK_CLOSE);
    }

    pub(super) fn visit_if_block(&mut self, block: &'a IfBlock<'a>) {
        let statement = self.build_if_chain(block);
        self.finish_block(block.test, NodeList::from([statement]));
    }

    /// Builds one `if` statement for `block` and its flattened `{:else if}` branches. The opening marker of each branch
    /// holds its index, which is -1 for the final `else`.
    fn build_if_chain(&mut self, block: &'a IfBlock<'a>) -> Js<'a> {
        let b = self.b;
        let parent = Some(Node::IfBlock(block));
        let mut tests = NodeList::new();
        let mut consequents = NodeList::new();
        let mut branch = block;
        loop {
            let marker = b.concat_strs([b.format_numbered_name("<!--[", tests.len()), "-->"]);
            consequents.push(prepend_block_marker(self.unit, marker, self.visit_fragment(parent, branch.consequent)));
            tests.push(self.lower_node(branch.test.node));
            let Some(next_branch) = self.analysis.get_flattened_else_if(branch) else { break };
            branch = next_branch;
        }
        let alternate = match branch.alternate {
            Some(alternate) => self.visit_fragment(parent, alternate),
            None => NodeList::new(),
        };
        let mut statement = prepend_block_marker(self.unit, "<!--[-1-->", alternate);
        for (test, consequent) in tests.iter().zip(&consequents).rev() {
            statement = b.if_statement(test, consequent, Some(statement));
        }
        statement
    }

    pub(super) fn visit_each_block(&mut self, block: &'a EachBlock<'a>) {
        let b = self.b;
        let body_scope = self.analysis.get_fragment_metadata(block.body).scope;
        let collection = self.with_script_context(
            |context| context.collection_scope = Some(body_scope),
            |server| server.lower_node(block.expression.node),
        );
        let array = self.generate_id("each_array");
        let mut statement = self.build_each_loop(block, array);
        if let Some(fallback) = block.fallback {
            let has_items = b.binary(b.static_member(array, "length"), BinaryOperator::StrictInequality, b.number(0));
            let consequent = b.block(&[build_renderer_push(b, b.string(BLOCK_OPEN)), statement]);
            let fallback = self.visit_fragment(Some(Node::EachBlock(block)), fallback);
            statement =
                b.if_statement(has_items, consequent, Some(prepend_block_marker(self.unit, BLOCK_OPEN_ELSE, fallback)));
        } else {
            self.template.push_text(BLOCK_OPEN);
        }
        let declaration = b.const_(array, call!(b, runtime::ENSURE_ARRAY_LIKE, collection));
        self.finish_block(block.expression, NodeList::from([declaration, statement]));
    }

    /// Builds the loop that renders the body of `block` for each item of `array`.
    fn build_each_loop(&mut self, block: &'a EachBlock<'a>, array: Js<'a>) -> Js<'a> {
        let b = self.b;
        let metadata = self.analysis.get_each_block_metadata(block);
        let index = match block.index {
            Some(index) if !metadata.contains_group_binding => index,
            _ => b.id(metadata.index_name),
        };
        let mut body = NodeList::new();
        if let Some(pattern) = block.context {
            body.push(b.let_(self.lower_block_pattern(pattern), b.member(array, index)));
        }
        if let Some(index_alias) = block.index
            && metadata.contains_group_binding
        {
            body.push(b.let_(index_alias, index));
        }
        body.extend(self.visit_fragment(Some(Node::EachBlock(block)), block.body));
        build_index_loop(b, array, index, b.block(&body))
    }

    /// Lowers `pattern`, the context of an `{#each}` block or a parameter of a snippet.
    pub(super) fn lower_block_pattern(&mut self, pattern: Js<'a>) -> Js<'a> {
        if self.analysis.features.contains(Feature::BLOCK_PATTERNS_LOWERED) {
            self.lower_node(pattern)
        } else {
            pattern
        }
    }

    /// The server does not wait for the promise, so it never renders `{:catch}`.
    pub(super) fn visit_await_block(&mut self, block: &'a AwaitBlock<'a>) {
        let b = self.b;
        let mut promise = self.lower_node(block.expression.node);
        if self.analysis.get_expression_metadata(block.expression.id).has_await
            && self.analysis.features.contains(Feature::ASYNC_AWAIT_BLOCK_DEFERS_AWAIT)
        {
            promise = call!(b, build_async_arrow(self.unit, &[], promise));
        }
        let pending_body = match block.pending {
            Some(pending) => self.build_fragment_block(Node::AwaitBlock(block), pending),
            None => b.block(&[]),
        };
        let then_callback = match block.then {
            Some(then) => {
                let parameter = then.pattern.map(|pattern| self.lower_node(pattern));
                b.arrow(parameter.as_slice(), self.build_fragment_block(Node::AwaitBlock(block), then.body))
            }
            None => b.arrow(&[], b.block(&[])),
        };
        let statement =
            call_statement!(b, runtime::AWAIT, self.build_renderer_id(), promise, b.thunk(pending_body), then_callback);
        self.finish_block(block.expression, NodeList::from([statement]));
    }

    pub(super) fn visit_key_block(&mut self, block: &'a KeyBlock<'a>) {
        let body = self.build_fragment_block(Node::KeyBlock(block), block.fragment);
        let is_async = self.analysis.is_async(block.expression.id);
        if is_async {
            self.template.push_text(BLOCK_OPEN);
        }
        self.template.push_text(EMPTY_COMMENT);
        self.template.push_statement(body);
        self.template.push_text(EMPTY_COMMENT);
        if is_async {
            self.template.push_text(BLOCK_CLOSE);
        }
    }
}

/// Builds `for (let index = 0, $$length = array.length; index < $$length; index++) body`.
fn build_index_loop<'a>(b: Builder<'a>, array: Js<'a>, index: Js<'a>, body: Js<'a>) -> Js<'a> {
    let declarators = [b.declarator(index, b.number(0)), b.declarator("$$length", b.static_member(array, "length"))];
    b.node(JsNodeKind::For(b.arena.alloc(ForStatement {
        init: Some(b.variable_declaration(VariableDeclarationKind::Let, &declarators)),
        test: Some(b.binary(index, BinaryOperator::LessThan, b.id("$$length"))),
        update: Some(b.node(JsNodeKind::Update {
            operator: UpdateOperator::Increment,
            prefix: false,
            argument: index,
        })),
        body,
    })))
}
