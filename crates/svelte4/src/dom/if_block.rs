//! Renders `{#if}` blocks. A chain of `{:else if}` clauses is flattened into one list of branches.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/IfBlock.js`.

use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind};

use super::Renderer;
use super::block::BlockId;
use super::render::{Anchor, MountTarget};
use super::wrapper::{BlockFragment, WrapperKind};
use crate::names::Name;
use crate::tree::{Expression, Node, NodeKind};

pub struct IfBlockBranch<'a> {
    node: &'a Node<'a>,
    fragment: BlockFragment<'a>,
    /// `None` for `{:else}`.
    test: Option<Js<'a>>,
    /// If `test` contains a call, the variable that holds its result until one of `dependencies` changes.
    cache: Option<Js<'a>>,
    /// The dynamic dependencies of `test`.
    dependencies: &'a [Name],
    /// The name of the function that adds the branch's `{@const}` values to the context.
    context_getter: Option<&'a str>,
}

/// The input of `render_simple_if`, `render_compound_if` and `render_compound_if_with_outros`.
#[derive(Clone, Copy)]
struct IfBlockState<'a> {
    /// Holds the block instance of the active branch.
    variable: Js<'a>,
    branches: &'a [IfBlockBranch<'a>],
    /// The block of the first branch. All branches have the same methods.
    first_block_id: BlockId,
    has_else: bool,
    /// Whether an update can select another branch.
    has_dynamic_test: bool,
    has_update_method: bool,
    anchor: Anchor<'a>,
    mount_arguments: Js<'a>,
    detaching: Option<&'a str>,
}

fn has_call(node: Js) -> bool {
    matches!(node.kind, JsNodeKind::Call { .. } | JsNodeKind::New { .. }) || node.has_child_matching(has_call)
}

/// Returns the nested `{#if}` block if it is the only content of `alternate`, and otherwise `alternate`.
fn unwrap_else_if<'a>(alternate: &'a Node<'a>) -> &'a Node<'a> {
    match alternate.children.get() {
        [child] if matches!(child.kind.get(), NodeKind::IfBlock(_)) && alternate.const_tags.get().is_empty() => child,
        _ => alternate,
    }
}

impl<'a> Renderer<'a, '_> {
    pub fn wrap_if_block(&mut self, node: &'a Node<'a>, next_sibling: Option<&'a Node<'a>>) -> WrapperKind<'a> {
        let mut branches = Vec::new();
        let mut next_branch = Some(node);
        while let Some(branch_node) = next_branch.take() {
            let mut test = None;
            if let NodeKind::IfBlock(if_block) = branch_node.kind.get() {
                test = Some(if_block.test);
                next_branch = if_block.alternate.get().map(unwrap_else_if);
            }
            branches.push(self.wrap_if_branch(branch_node, test, next_sibling));
        }
        let block_ids: Vec<_> = branches.iter().map(|branch| branch.fragment.block_id).collect();
        for &block_id in &block_ids {
            self.add_block_to_module(block_id);
        }
        self.unify_branch_methods(&block_ids);
        WrapperKind::IfBlock(self.b.collect_slice(branches))
    }

    fn wrap_if_branch(
        &mut self,
        node: &'a Node<'a>,
        test: Option<&'a Expression<'a>>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> IfBlockBranch<'a> {
        let dependencies = self.b.arena.alloc_slice_copy(&self.component.get_dynamic_dependencies(test));
        let should_cache = test.is_some_and(|test| has_call(test.node));
        let cache = if should_cache { Some(self.generate_local_id("show_if")) } else { None };
        let lowered_test = test.map(|test| self.lower_expression(test));
        let const_tags = node.const_tags.get();
        self.add_const_tags_to_context(const_tags);
        let block_id = match test {
            Some(_) => self.create_block("create_if_block", "if", node),
            None => self.create_block("create_else_block", "else", node),
        };
        let fragment = self.wrap_block_fragment(block_id, node, next_sibling);
        if let Some(test) = test {
            self.add_dependencies(test.dependencies);
        }
        let mut context_getter = None;
        if !const_tags.is_empty() {
            context_getter =
                Some(self.component.get_unique_name(if test.is_some() { "get_if_ctx" } else { "get_else_ctx" }));
        }
        IfBlockBranch { node, fragment, test: lowered_test, cache, dependencies, context_getter }
    }

    pub fn render_if_block(&mut self, variable: Js<'a>, branches: &'a [IfBlockBranch<'a>], target: MountTarget<'a>) {
        let b = self.b;
        let anchor = self.resolve_anchor(variable, target);
        let first_block_id = branches[0].fragment.block_id;
        let first_block = self.get_block(first_block_id);
        let has_transitions = first_block.has_transitions();
        let has_outros = first_block.has_outro_method;
        let state = IfBlockState {
            variable,
            branches,
            first_block_id,
            has_else: branches.iter().any(|branch| branch.test.is_none()),
            has_dynamic_test: branches.iter().any(|branch| !branch.dependencies.is_empty()),
            has_update_method: first_block.has_update_method,
            anchor,
            mount_arguments: self.build_mount_arguments(target),
            detaching: if target.is_head { Some("detaching") } else { target.get_detaching_argument() },
        };
        for branch in branches {
            if let Some(name) = branch.context_getter {
                self.add_context_getter(name, branch.node.const_tags.get());
            }
        }
        for branch in branches {
            if let Some(cache) = branch.cache {
                self.declare_variable(cache, if branches.len() == 1 { branch.test } else { None });
            }
        }
        match branches {
            [branch] => self.render_simple_if(branch, state),
            _ if has_outros => self.render_compound_if_with_outros(state),
            _ => self.render_compound_if(state),
        }
        let create = self.build_guarded_call(state, js!(b, "%variable.c()"));
        self.get_current_block().create.push(create);
        if self.is_hydratable() {
            let claim = self.build_guarded_call(state, js!(b, "%variable.l(%{target.parent_nodes})"));
            self.get_current_block().claim.push(claim);
        }
        if has_transitions {
            emit!(self, intro, "@transition_in(%variable);");
        }
        if has_outros {
            emit!(self, outro, "@transition_out(%variable);");
        }
        self.render_anchor(anchor, target);
        for branch in branches {
            self.render_block_fragment(branch.fragment);
        }
    }

    /// Builds the statement that evaluates `call` if a branch is active.
    fn build_guarded_call(&self, state: IfBlockState<'a>, call: Js<'a>) -> Js<'a> {
        if state.has_else {
            self.b.expression_statement(call)
        } else {
            statements!(self.b, "if (%{state.variable}) %call;")
        }
    }

    /// Renders a block with a single `branch`.
    fn render_simple_if(&mut self, branch: &IfBlockBranch<'a>, state: IfBlockState<'a>) {
        let b = self.b;
        let IfBlockState { variable, first_block_id: block_id, anchor, mount_arguments, detaching, .. } = state;
        let create_block = self.get_block(block_id).name;
        let condition = branch.cache.or(branch.test);
        let ctx = match branch.context_getter {
            Some(get_context) => js!(b, "%get_context(#ctx)"),
            None => self.ctx,
        };
        emit!(self, init, "let %variable = %condition && %create_block(%ctx);");
        emit!(self, mount, "if (%variable) %variable.m(%mount_arguments);");
        emit!(self, destroy, "if (%variable) %variable.d(%detaching);");
        if !state.has_dynamic_test {
            if state.has_update_method {
                emit!(self, update, "if (%condition) %variable.p(%ctx, #dirty);");
            }
            return;
        }
        let is_dirty = self.build_dirty_check(branch.dependencies);
        if let Some(cache) = branch.cache {
            emit!(self, update, "if (%is_dirty) %cache = %{branch.test};");
        }
        let update = state.has_update_method.then(|| statements!(b, "%variable.p(%ctx, #dirty);"));
        let has_transitions = self.get_block(block_id).has_transitions();
        let intro = has_transitions.then(|| statements!(b, "if (%is_dirty) { @transition_in(%variable, 1); }"));
        let mount = self.build_block_mount(variable, block_id, anchor);
        let removal = self.build_block_removal(variable, block_id);
        emit!(
            self,
            update,
            "if (%condition) {
                if (%variable) { %*update %*intro } else { %variable = %create_block(%ctx); %*mount }
            } else if (%variable) { %*removal }"
        );
    }

    /// Declares `select_block_type` and returns its name. The function returns the element of `branch_keys` for the
    /// first branch whose test is true, and ends with `default_return`.
    fn add_branch_selector(
        &mut self,
        state: IfBlockState<'a>,
        branch_keys: &[Js<'a>],
        default_return: Option<Js<'a>>,
    ) -> &'a str {
        let b = self.b;
        let name = self.component.get_unique_name("select_block_type");
        let mut cache_resets = Vec::new();
        for branch in state.branches {
            if let Some(cache) = branch.cache
                && !branch.dependencies.is_empty()
            {
                let is_dirty = self.build_dirty_check(branch.dependencies);
                cache_resets.push(statements!(b, "if (%is_dirty) %cache = null;"));
            }
        }
        let tests = b.collect_slice(state.branches.iter().zip(branch_keys).map(|(branch, &key)| match branch.test {
            Some(test)
                if state.has_dynamic_test
                    && let Some(cache) = branch.cache =>
            {
                statements!(b, "if (%cache == null) %cache = !!%test; if (%cache) return %key;")
            }
            Some(test) => statements!(b, "if (%test) return %key;"),
            None => b.return_statement(key),
        }));
        emit!(self, init, "function %name(##ctx, ##dirty) { %*cache_resets %*tests %*default_return }");
        name
    }

    /// Returns the context of the branch whose element of `branch_keys` is in the variable `current_key`. If a branch
    /// has `{@const}` tags, this declares `select_block_ctx`, which receives the key as `parameter`.
    fn add_context_selector(
        &mut self,
        state: IfBlockState<'a>,
        branch_keys: &[Js<'a>],
        current_key: Js<'a>,
        parameter: &'a str,
    ) -> Js<'a> {
        let b = self.b;
        let getter_count = state.branches.iter().filter(|branch| branch.context_getter.is_some()).count();
        if getter_count == 0 {
            return self.ctx;
        }
        let name = self.generate_local_name("select_block_ctx");
        let is_exhaustive = getter_count == state.branches.len();
        let cases = b.collect_slice(state.branches.iter().zip(branch_keys).filter_map(|(branch, &key)| {
            let get_context = branch.context_getter?;
            if is_exhaustive && branch.test.is_none() {
                Some(statements!(b, "return %get_context(#ctx);"))
            } else {
                Some(statements!(b, "if (%parameter === %key) return %get_context(#ctx);"))
            }
        }));
        let default_return = if is_exhaustive { None } else { Some(b.return_statement(self.ctx)) };
        let parameter = b.identifier_name(parameter);
        emit!(self, init, "function %name(##ctx, %parameter) { %*cases %*default_return }");
        js!(b, "%name(#ctx, %current_key)")
    }

    fn build_branch_creator(&self, branch: &IfBlockBranch<'a>) -> Js<'a> {
        self.b.id(self.get_block(branch.fragment.block_id).name)
    }

    /// Renders several branches without outros: an update destroys one branch before it creates the next.
    fn render_compound_if(&mut self, state: IfBlockState<'a>) {
        let b = self.b;
        let IfBlockState { variable, anchor, mount_arguments, detaching, .. } = state;
        let block_type = self.generate_local_id("current_block_type");
        let creators: Vec<_> = state.branches.iter().map(|branch| self.build_branch_creator(branch)).collect();
        let select = self.add_branch_selector(state, &creators, None);
        let ctx = self.add_context_selector(state, &creators, block_type, "type");
        let create =
            if state.has_else { js!(b, "%block_type(%ctx)") } else { js!(b, "%block_type && %block_type(%ctx)") };
        let initial_dirty = self.component.build_initial_dirty();
        emit!(self, init, "let %block_type = %select(#ctx, %initial_dirty); let %variable = %create;");
        let initial_mount = self.build_guarded_call(state, js!(b, "%variable.m(%mount_arguments)"));
        self.get_current_block().mount.push(initial_mount);

        let update = js!(b, "%variable.p(%ctx, #dirty)");
        if state.has_dynamic_test {
            let destroy = self.build_guarded_call(state, js!(b, "%variable.d(1)"));
            let mount = self.build_block_mount(variable, state.first_block_id, anchor);
            let replacement = statements!(b, "%*destroy %variable = %create; if (%variable) { %*mount }");
            if state.has_update_method {
                emit!(
                    self,
                    update,
                    "if (%block_type === (%block_type = %select(#ctx, #dirty)) && %variable) { %update; }
                    else { %*replacement }"
                );
            } else {
                emit!(self, update, "if (%block_type !== (%block_type = %select(#ctx, #dirty))) { %*replacement }");
            }
        } else if state.has_update_method {
            let update = self.build_guarded_call(state, update);
            self.get_current_block().update.push(update);
        }
        if state.has_else {
            emit!(self, destroy, "%variable.d(%detaching);");
        } else {
            emit!(self, destroy, "if (%variable) { %variable.d(%detaching); }");
        }
    }

    /// Renders several branches with outros: a branch stays mounted during its outro, and is reused if it is selected
    /// again before the outro ends.
    fn render_compound_if_with_outros(&mut self, state: IfBlockState<'a>) {
        let b = self.b;
        let IfBlockState { variable, anchor, mount_arguments, detaching, has_else, .. } = state;
        let current_index = self.add_variable("current_block_type_index", None);
        let previous_index = self.generate_local_name("previous_block_index");
        let creators = self.generate_local_name("if_block_creators");
        let blocks = self.generate_local_name("if_blocks");
        self.declare_variable(variable, None);
        let creator_list = b.collect_slice(state.branches.iter().map(|branch| self.build_branch_creator(branch)));
        emit!(self, init, "const %creators = [%creator_list]; const %blocks = [];");
        let indexes: Vec<_> = (0..state.branches.len()).map(|index| b.number(index as f64)).collect();
        let default_return = if has_else { None } else { Some(b.return_statement(b.number(-1))) };
        let select = self.add_branch_selector(state, &indexes, default_return);
        let ctx = self.add_context_selector(state, &indexes, current_index, "index");

        let current_block = js!(b, "%blocks[%current_index]");
        let initial_dirty = self.component.build_initial_dirty();
        let initial_selection = js!(b, "%current_index = %select(#ctx, %initial_dirty)");
        let create = statements!(b, "%variable = %current_block = %creators[%current_index](%ctx);");
        if has_else {
            emit!(self, init, "%initial_selection; %*create");
        } else {
            emit!(self, init, "if (~%initial_selection) { %*create }");
        }
        let guard_call = |call| {
            if has_else { b.expression_statement(call) } else { statements!(b, "if (~%current_index) { %call; }") }
        };
        let block = self.get_current_block();
        block.mount.push(guard_call(js!(b, "%current_block.m(%mount_arguments)")));
        block.destroy.push(guard_call(js!(b, "%current_block.d(%detaching)")));

        if !state.has_dynamic_test {
            if state.has_update_method {
                let update = self.build_guarded_call(state, js!(b, "%variable.p(%ctx, #dirty)"));
                self.get_current_block().update.push(update);
            }
            return;
        }
        let removal = self.build_block_removal(js!(b, "%blocks[%previous_index]"), state.first_block_id);
        let reuse = state.has_update_method.then(|| statements!(b, "%variable.p(%ctx, #dirty);"));
        let mount = statements!(
            b,
            "%variable = %current_block; if (!%variable) { %*create %variable.c(); } else { %*reuse }
            @transition_in(%variable, 1); %variable.m(%{anchor.parent_node}, %{anchor.node});"
        );
        let replacement = if has_else {
            b.node_list(&[removal, mount])
        } else {
            statements!(b, "if (%variable) { %*removal } if (~%current_index) { %*mount } else { %variable = null; }")
        };
        emit!(self, update, "let %previous_index = %current_index; %current_index = %select(#ctx, #dirty);");
        if state.has_update_method {
            let update = guard_call(js!(b, "%current_block.p(%ctx, #dirty)"));
            emit!(self, update, "if (%current_index === %previous_index) { %*update } else { %*replacement }");
        } else {
            emit!(self, update, "if (%current_index !== %previous_index) { %*replacement }");
        }
    }
}
