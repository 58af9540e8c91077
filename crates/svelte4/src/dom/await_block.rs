//! Renders `{#await}` blocks.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/AwaitBlock.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::Renderer;
use super::block::TransitionScope;
use super::render::MountTarget;
use super::wrapper::{BlockFragment, WrapperKind};
use crate::names::Name;
use crate::tree::{AwaitBlock, AwaitBranch, Expression, Node, Pattern, TemplateScope};

/// The status of each element of `AwaitBlock::branches`.
const STATUSES: [&str; 3] = ["pending", "then", "catch"];

pub struct AwaitBlockWrapper<'a> {
    promise: &'a Expression<'a>,
    /// In the order of `STATUSES`.
    branches: [AwaitBlockBranch<'a>; 3],
}

struct AwaitBlockBranch<'a> {
    status: &'static str,
    node: &'a Node<'a>,
    pattern: Option<&'a Pattern<'a>>,
    scope: &'a TemplateScope<'a>,
    fragment: BlockFragment<'a>,
    /// The context member that receives the resolved value or the error. Set if `pattern` is.
    value_name: Option<Name>,
}

impl<'a> Renderer<'a, '_> {
    pub fn wrap_await_block(
        &mut self,
        await_block: &'a AwaitBlock<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> WrapperKind<'a> {
        let promise = await_block.expression;
        self.add_dependencies(promise.dependencies);
        let branches: [_; 3] = std::array::from_fn(|index| {
            let AwaitBranch { node, pattern, scope } = await_block.branches[index];
            let status = STATUSES[index];
            let block_id = self.create_block(self.b.concat_strs(["create_", status, "_block"]), status, node);
            let value_name = pattern.map(|pattern| self.add_await_value_to_context(pattern));
            self.add_const_tags_to_context(node.const_tags.get());
            let fragment = self.wrap_block_fragment(block_id, node, next_sibling);
            self.add_block_to_module(block_id);
            AwaitBlockBranch { status, node, pattern, scope, fragment, value_name }
        });
        let block_ids = branches.each_ref().map(|branch| branch.fragment.block_id);
        self.unify_branch_methods(&block_ids);
        if self.get_block(block_ids[0]).has_outro_method {
            self.add_outro(TransitionScope::Global);
        }
        WrapperKind::AwaitBlock(self.b.arena.alloc(AwaitBlockWrapper { promise, branches }))
    }

    /// Adds the variables of `pattern` to the context. Returns the member that holds the value before destructuring.
    fn add_await_value_to_context(&mut self, pattern: &Pattern<'a>) -> Name {
        self.add_pattern_to_context(pattern);
        let variable = pattern.node.get_identifier_name().unwrap_or_else(|| self.generate_local_name("value"));
        let name = self.component.names.intern_name(variable);
        self.component.add_contextual_member(name);
        name
    }

    pub fn render_await_block(&mut self, variable: Js<'a>, wrapper: &AwaitBlockWrapper<'a>, target: MountTarget<'a>) {
        let b = self.b;
        let anchor = self.get_or_create_anchor(variable, target);
        let value = self.lower_expression(wrapper.promise);
        let info = self.generate_local_name("info");
        let promise = self.add_variable("promise", None);
        self.get_current_block().maintains_context = true;
        // All branches have the same methods.
        let pending_block = self.get_block(wrapper.branches[0].fragment.block_id);
        let has_update_method = pending_block.has_update_method;
        let has_transitions = pending_block.has_transitions();
        let has_outros = pending_block.has_outro_method;

        self.declare_await_info(info, wrapper);
        emit!(self, init, "@handle_promise(%promise = %value, %info);");
        emit!(self, create, "%info.block.c();");
        if self.is_hydratable() {
            emit!(self, claim, "%info.block.l(%{target.parent_nodes});");
        }
        match target.parent_node {
            Some(parent_node) => emit!(self, mount, "%info.block.m(%parent_node, %info.anchor = null);"),
            None => emit!(self, mount, "%info.block.m(#target, %info.anchor = #anchor);"),
        }
        emit!(self, mount, "%info.mount = () => %{anchor.parent_node}; %info.anchor = %{anchor.node};");
        if has_transitions {
            emit!(self, intro, "@transition_in(%info.block);");
        }
        if has_outros {
            emit!(
                self,
                outro,
                "for (let ##i = 0; #i < 3; #i += 1) { const block = %info.blocks[#i]; @transition_out(block); }"
            );
        }
        emit!(self, destroy, "%info.block.d(%{target.get_detaching_argument()}); %info.token = null; %info = null;");

        let branch_update =
            has_update_method.then(|| statements!(b, "@update_await_block_branch(%info, #ctx, #dirty);"));
        let dependencies = self.component.get_dynamic_dependencies([wrapper.promise]);
        if dependencies.is_empty() {
            self.get_current_block().update.extend(branch_update);
        } else {
            let is_dirty = self.build_dirty_check(&dependencies);
            let condition = js!(b, "%is_dirty && %promise !== (%promise = %value) && @handle_promise(%promise, %info)");
            match branch_update {
                Some(update) => emit!(self, update, "%info.ctx = #ctx; if (%condition) {} else { %*update }"),
                None => emit!(self, update, "%info.ctx = #ctx; %condition;"),
            }
        }
        for branch in &wrapper.branches {
            self.render_block_fragment(branch.fragment);
            self.with_block(branch.fragment.block_id, |renderer| renderer.add_await_branch_context(branch));
        }
    }

    /// Declares the variable `info`, the state object of the runtime's `handle_promise`.
    fn declare_await_info(&mut self, info: &'a str, wrapper: &AwaitBlockWrapper<'a>) {
        let b = self.b;
        let [pending_branch, then_branch, catch_branch] = &wrapper.branches;
        let mut optional_properties = Vec::new();
        if let Some(name) = then_branch.value_name {
            optional_properties.push(b.property("value", self.component.get_context_index(name)));
        }
        if let Some(name) = catch_branch.value_name {
            optional_properties.push(b.property("error", self.component.get_context_index(name)));
        }
        if self.get_block(pending_branch.fragment.block_id).has_outro_method {
            optional_properties.push(b.property("blocks", js!(b, "[,,,]")));
        }
        let has_catch = !catch_branch.node.span.is_none();
        let [pending, then, catch] =
            wrapper.branches.each_ref().map(|branch| self.get_block(branch.fragment.block_id).name);
        emit!(
            self,
            init,
            "let %info = { ctx: #ctx, current: null, token: null, hasCatch: %has_catch,
                pending: %pending, then: %then, catch: %catch, %optional_properties };"
        );
    }

    /// Adds the context initializer that destructures the value of `branch` and evaluates its `{@const}` tags.
    fn add_await_branch_context(&mut self, branch: &AwaitBlockBranch<'a>) {
        let b = self.b;
        let mut destructuring = None;
        if let Some(pattern) = branch.pattern
            && pattern.node.is_destructuring()
            && let Some(value_name) = branch.value_name
        {
            let value = b.member(self.ctx, self.component.get_context_index(value_name));
            destructuring = Some(self.build_destructuring(pattern, value, self.ctx, branch.scope));
        }
        let const_tags = self.build_const_tags(branch.node.const_tags.get(), self.ctx);
        if destructuring.is_some() || !const_tags.is_empty() {
            let name = self.component.get_unique_name(b.concat_strs(["get_", branch.status, "_context"]));
            self.add_context_initializer(name, statements!(b, "%*destructuring %*const_tags"));
        }
    }
}
