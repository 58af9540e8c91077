//! Renders `{#each}` blocks.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/EachBlock.js`.

use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind};

use super::Renderer;
use super::block::{BlockId, TransitionScope};
use super::render::{Anchor, MountTarget};
use super::wrapper::{BlockFragment, Wrapper, WrapperKind};
use crate::names::Name;
use crate::runtime::{Local, declare_locals};
use crate::tree::{EachBlock, Expression, Node};

/// The context members through which code inside an `{#each}` block assigns to the item.
pub struct EachContext<'a> {
    pub each_block: &'a EachBlock<'a>,
    pub list_name: Name,
    pub index_name: Name,
    parent: Option<&'a EachContext<'a>>,
}

/// A variable of the item pattern of an `{#each}` block.
pub struct EachItem<'a> {
    pub context: &'a EachContext<'a>,
    /// The variable as an assignable expression on `list[index]`.
    pub access: Js<'a>,
}

pub struct EachBlockWrapper<'a> {
    context: &'a EachContext<'a>,
    body: BlockFragment<'a>,
    else_block: Option<ElseBlockWrapper<'a>>,
    /// The name of the array of block instances.
    iterations: &'a str,
    /// The name of the function that returns the context of an item.
    context_getter: &'a str,
}

#[derive(Clone, Copy)]
struct ElseBlockWrapper<'a> {
    node: &'a Node<'a>,
    fragment: BlockFragment<'a>,
}

/// The names and expressions that the generated loops of one block share.
#[derive(Clone, Copy)]
struct EachBlockState<'a> {
    variable: Js<'a>,
    /// The name of the variable that holds the items.
    list: &'a str,
    /// The expression that is assigned to `list`.
    list_value: Js<'a>,
    /// The name of the array of block instances.
    iterations: &'a str,
    block_id: BlockId,
    /// The name of the function of `block_id`.
    create_block: &'a str,
    /// The name of the function that returns the context of an item.
    get_context: &'a str,
    /// The call of `get_context` for the item at index `i`.
    item_context: Js<'a>,
    /// The length of `list`. A number literal if the collection is an array literal.
    data_length: Js<'a>,
    /// The length of `iterations`. A number literal if the collection is an array literal.
    view_length: Js<'a>,
    anchor: Anchor<'a>,
    /// Whether the collection, the key or the body has a dependency.
    is_dynamic: bool,
}

/// Returns the length of `collection` if it is an array literal without a spread element.
fn get_fixed_length(collection: Js) -> Option<usize> {
    let JsNodeKind::Array(elements) = collection.kind else { return None };
    let has_spread = elements.iter().any(|element| matches!(element.kind, JsNodeKind::Spread(_)));
    if has_spread { None } else { Some(elements.len()) }
}

impl<'a> Renderer<'a, '_> {
    /// Finds the innermost enclosing `{#each}` block whose item pattern declares `name`.
    pub fn find_each_item(&self, name: Name) -> Option<EachItem<'a>> {
        // Skips the search for a name that no template scope declares.
        self.component.names[name].first_scope_id?;
        let innermost = self.get_block(self.current_block_id).each_context;
        std::iter::successors(innermost, |context| context.parent).find_map(|context| {
            let variable = context.each_block.context.iter_variables().find(|variable| variable.name == name)?;
            let item =
                self.b.member(self.component.get_text(context.list_name), self.build_identifier(context.index_name));
            Some(EachItem { context, access: self.build_destructured_access(item, variable) })
        })
    }

    pub fn wrap_each_block(
        &mut self,
        node: &'a Node<'a>,
        each_block: &'a EachBlock<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> WrapperKind<'a> {
        let b = self.b;
        self.add_dependencies(each_block.expression.dependencies);
        self.add_pattern_to_context(each_block.context);
        self.add_const_tags_to_context(node.const_tags.get());
        let block_id = self.create_block("create_each_block", "each", node);
        let index_name = match each_block.index {
            Some(index) => self.component.names.intern_name(index.get_text()),
            None => {
                let item_name = each_block.context.node.get_identifier_name().unwrap_or("each");
                self.component.names.generate_unique_name(b.concat_strs([item_name, "_index"]))
            }
        };
        let list_name = self.component.names.generate_unique_name("each_value");
        let iterations = self.generate_local_name("each_blocks");
        self.component.add_contextual_member(list_name);
        self.component.add_contextual_member(index_name);
        let context_getter = self.component.get_unique_name("get_each_context");
        let parent = self.get_current_block().each_context;
        let context = &*b.arena.alloc(EachContext { each_block, list_name, index_name, parent });

        let block = self.get_block_mut(block_id);
        block.each_context = Some(context);
        block.is_keyed = each_block.is_keyed;
        block.has_animation = each_block.has_animation.get();
        // Reserves the names, so that no variable of the body gets them.
        self.with_block(block_id, |renderer| {
            if each_block.is_keyed {
                renderer.generate_local_name("key");
            }
            if let Some(index) = each_block.index {
                renderer.generate_local_name(index.get_text());
            }
        });
        self.add_block_to_module(block_id);
        let body = self.wrap_block_fragment(block_id, node, next_sibling);

        let else_block = each_block.else_block.get().map(|node| self.wrap_else_block(node, block_id, next_sibling));
        let else_has_outros = else_block.is_some_and(|wrapper| self.get_block(wrapper.fragment.block_id).has_outros);
        if self.get_block(block_id).has_outros || else_has_outros {
            self.add_outro(TransitionScope::Global);
        }
        WrapperKind::EachBlock(b.arena.alloc(EachBlockWrapper {
            context,
            body,
            else_block,
            iterations,
            context_getter,
        }))
    }

    /// Wraps the `{:else}` branch `node` and adds its dependencies to `body_id`, the block of an item.
    fn wrap_else_block(
        &mut self,
        node: &'a Node<'a>,
        body_id: BlockId,
        next_sibling: Option<&'a Node<'a>>,
    ) -> ElseBlockWrapper<'a> {
        self.add_const_tags_to_context(node.const_tags.get());
        let block_id = self.create_block("create_else_block", "else", node);
        let fragment = self.wrap_block_fragment(block_id, node, next_sibling);
        let dependencies = self.get_block(block_id).dependencies.clone();
        if !dependencies.is_empty() {
            self.with_block(body_id, |renderer| renderer.add_dependencies(&dependencies));
        }
        self.add_block_to_module(block_id);
        ElseBlockWrapper { node, fragment }
    }

    pub fn render_each_block(
        &mut self,
        wrapper: &Wrapper<'a>,
        each_wrapper: &'a EachBlockWrapper<'a>,
        target: MountTarget<'a>,
    ) {
        let b = self.b;
        let EachBlockWrapper { context, body, else_block, iterations, context_getter: get_context } = *each_wrapper;
        if body.wrappers.is_empty() {
            return;
        }
        let expression = context.each_block.expression;
        let key = context.each_block.key.get();
        let list = self.component.get_text(context.list_name);
        let collection = self.lower_expression(expression);
        let fixed_length = get_fixed_length(expression.node).map(|length| b.number(length as f64));
        let anchor = self.resolve_anchor(wrapper.variable, target);
        let mut dependencies = self.get_block(body.block_id).dependencies.clone();
        dependencies.insert_names(&self.component.get_dynamic_dependencies(std::iter::once(expression).chain(key)));
        let state = EachBlockState {
            variable: wrapper.variable,
            list,
            list_value: js!(b, "@ensure_array_like(%collection)"),
            iterations,
            block_id: body.block_id,
            create_block: self.get_block(body.block_id).name,
            get_context,
            item_context: js!(b, "%get_context(#ctx, %list, #i)"),
            data_length: fixed_length.unwrap_or_else(|| b.static_member(list, "length")),
            view_length: fixed_length.unwrap_or_else(|| b.static_member(iterations, "length")),
            anchor,
            is_dynamic: !dependencies.is_empty(),
        };
        emit!(self, init, "let %list = %{state.list_value};");
        let update = match key {
            Some(key) => self.render_keyed_each(key, each_wrapper, state, target),
            None => self.render_unkeyed_each(state),
        };
        self.add_iteration_loops(state, target);
        self.render_anchor(anchor, target);
        let else_update = else_block.map(|else_block| self.render_else_block(else_block, state, target));
        if update.is_some() || else_update.is_some() {
            let is_dirty = self.build_dirty_check(&dependencies);
            let update = statements!(b, "if (%is_dirty) { %*update %*else_update }");
            self.get_current_block().update.push(declare_locals(b, &[Local::i, Local::old_length], update));
        }
        self.render_block_fragment(body);
        if let Some(else_block) = else_block {
            self.render_block_fragment(else_block.fragment);
        }
        self.add_item_context_getter(wrapper.node, each_wrapper);
    }

    /// Adds the loops that create, claim, mount and transition the block instances.
    fn add_iteration_loops(&mut self, state: EachBlockState<'a>, target: MountTarget<'a>) {
        let EachBlockState { iterations, block_id, data_length, view_length, .. } = state;
        emit!(self, create, "for (let ##i = 0; #i < %view_length; #i += 1) { %iterations[#i].c(); }");
        if self.is_hydratable() {
            let nodes = target.parent_nodes;
            emit!(self, claim, "for (let ##i = 0; #i < %view_length; #i += 1) { %iterations[#i].l(%nodes); }");
        }
        let mount_arguments = self.build_mount_arguments(target);
        emit!(
            self,
            mount,
            "for (let ##i = 0; #i < %view_length; #i += 1) {
                if (%iterations[#i]) { %iterations[#i].m(%mount_arguments); }
            }"
        );
        if self.get_block(block_id).has_transitions() {
            emit!(self, intro, "for (let ##i = 0; #i < %data_length; #i += 1) { @transition_in(%iterations[#i]); }");
        }
        if self.get_block(block_id).has_outros {
            emit!(self, outro, "for (let ##i = 0; #i < %view_length; #i += 1) { @transition_out(%iterations[#i]); }");
        }
    }

    /// Adds the module-level function `get_each_context`.
    fn add_item_context_getter(&mut self, node: &Node<'a>, wrapper: &EachBlockWrapper<'a>) {
        let b = self.b;
        let EachContext { each_block, list_name, index_name, .. } = *wrapper.context;
        let child_ctx = b.id("child_ctx");
        let item_assignments =
            self.build_destructuring(each_block.context, js!(b, "list[i]"), child_ctx, each_block.scope);
        let has_binding = each_block.has_binding.get();
        let mut list_assignment = None;
        if has_binding {
            let context_index = self.component.get_context_index(list_name);
            list_assignment = Some(statements!(b, "child_ctx[%context_index] = list;"));
        }
        let mut index_assignment = None;
        if has_binding || each_block.has_index_binding.get() || each_block.index.is_some() {
            let context_index = self.component.get_context_index(index_name);
            index_assignment = Some(statements!(b, "child_ctx[%context_index] = i;"));
        }
        let const_tags = self
            .with_block(wrapper.body.block_id, |renderer| renderer.build_const_tags(node.const_tags.get(), child_ctx));
        self.add_module_statement(statements!(
            b,
            "function %{wrapper.context_getter}(##ctx, list, i) {
                const child_ctx = #ctx.slice();
                %*item_assignments %*list_assignment %*index_assignment %*const_tags
                return child_ctx;
            }"
        ));
    }

    /// Records the first DOM node of a keyed item's `body`, and generates one if the first wrapper is not a DOM node.
    fn add_first_node(&mut self, body: BlockFragment<'a>, target: MountTarget<'a>) {
        let first_node = match body.wrappers.first() {
            Some(wrapper) if wrapper.is_dom_node() => wrapper.variable,
            _ => self.with_block(body.block_id, |renderer| {
                let variable = renderer.generate_local_id("first");
                renderer.add_empty_text(variable, MountTarget { parent_node: None, is_head: false, ..target });
                variable
            }),
        };
        self.get_block_mut(body.block_id).first_node = Some(first_node);
    }

    /// Adds the initialization and the destruction of a keyed block. Returns its update, if the block is dynamic.
    fn render_keyed_each(
        &mut self,
        key: &'a Expression<'a>,
        wrapper: &EachBlockWrapper<'a>,
        state: EachBlockState<'a>,
        target: MountTarget<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let EachBlockState { list, iterations, create_block, get_context, data_length, view_length, anchor, .. } =
            state;
        let get_key = self.generate_local_name("get_key");
        self.declare_variable(b.id(iterations), Some(b.array(&[])));
        let lookup = self.add_suffixed_variable(state.variable, "_lookup", Some(js!(b, "new @_Map()")));
        self.add_first_node(wrapper.body, target);
        let validation =
            self.is_dev().then(|| statements!(b, "@validate_each_keys(#ctx, %list, %get_context, %get_key);"));
        let key = self.lower_expression(key);
        let key_function = js!(b, "##ctx => %key");
        emit!(self, init, "const %get_key = %key_function; %*validation");
        emit!(
            self,
            init,
            "for (let ##i = 0; #i < %data_length; #i += 1) {
                let child_ctx = %{state.item_context};
                let key = %get_key(child_ctx);
                %lookup.set(key, %iterations[#i] = %create_block(key, child_ctx));
            }"
        );
        let detaching = target.get_detaching_argument();
        emit!(self, destroy, "for (let ##i = 0; #i < %view_length; #i += 1) { %iterations[#i].d(%detaching); }");
        if !state.is_dynamic {
            return None;
        }

        let block = self.get_block_mut(state.block_id);
        block.maintains_context = true;
        let dynamic_flag = u32::from(block.has_update_method);
        let has_animation = wrapper.context.each_block.has_animation.get();
        let destroy = match (has_animation, block.has_outros) {
            (true, true) => js!(b, "@fix_and_outro_and_destroy_block"),
            (true, false) => js!(b, "@fix_and_destroy_block"),
            (false, true) => js!(b, "@outro_and_destroy_block"),
            (false, false) => js!(b, "@destroy_block"),
        };
        let mut update = statements!(
            b,
            "%*validation
            %iterations = @update_keyed_each(%iterations, #dirty, %get_key, %dynamic_flag, #ctx, %list, %lookup,
                %{anchor.parent_node}, %destroy, %create_block, %{anchor.node}, %get_context);"
        );
        if has_animation {
            let measure = statements!(b, "for (let ##i = 0; #i < %view_length; #i += 1) %iterations[#i].r();");
            let animate = statements!(b, "for (let ##i = 0; #i < %view_length; #i += 1) %iterations[#i].a();");
            update = statements!(b, "%*measure %*update %*animate");
        }
        if block.has_outros {
            update = statements!(b, "@group_outros(); %*update @check_outros();");
        }
        Some(statements!(b, "%list = %{state.list_value}; %*update"))
    }

    /// Adds the initialization and the destruction of an unkeyed block. Returns its update, if the block is dynamic.
    fn render_unkeyed_each(&mut self, state: EachBlockState<'a>) -> Option<Js<'a>> {
        let b = self.b;
        let EachBlockState { list, iterations, block_id, create_block, item_context, data_length, .. } = state;
        emit!(
            self,
            init,
            "let %iterations = [];
            for (let ##i = 0; #i < %data_length; #i += 1) { %iterations[#i] = %create_block(%item_context); }"
        );
        if self.get_block(block_id).has_outros {
            emit!(self, outro, "%iterations = %iterations.filter(@_Boolean);");
        }
        emit!(self, destroy, "@destroy_each(%iterations, detaching);");
        if !state.is_dynamic {
            return None;
        }

        let has_update_method = self.get_block(block_id).has_update_method;
        let has_transitions = self.get_block(block_id).has_transitions();
        let iteration = js!(b, "%iterations[#i]");
        let mount = self.build_block_mount(iteration, block_id, state.anchor);
        let create = statements!(b, "%iteration = %create_block(child_ctx); %*mount");
        let loop_body = if has_update_method || has_transitions {
            let update = has_update_method.then(|| statements!(b, "%iteration.p(child_ctx, #dirty);"));
            let intro = has_transitions.then(|| statements!(b, "@transition_in(%iteration, 1);"));
            statements!(b, "if (%iteration) { %*update %*intro } else { %*create }")
        } else {
            statements!(b, "if (!%iteration) { %*create }")
        };
        let removal = self.build_excess_iterations_removal(state);
        let old_length = (!has_update_method).then(|| statements!(b, "const #old_length = %list.length;"));
        let start = if has_update_method { b.number(0) } else { js!(b, "#old_length") };
        Some(statements!(
            b,
            "%*old_length %list = %{state.list_value};
            let #i;
            for (#i = %start; #i < %data_length; #i += 1) { const child_ctx = %item_context; %*loop_body }
            %*removal"
        ))
    }

    /// Builds the statements that destroy the instances of an unkeyed block beyond the new length of the list.
    fn build_excess_iterations_removal(&mut self, state: EachBlockState<'a>) -> Js<'a> {
        let b = self.b;
        let EachBlockState { iterations, block_id, data_length, view_length, .. } = state;
        if self.get_block(block_id).has_outros {
            let outro = self.generate_local_name("out");
            emit!(
                self,
                init,
                "const %outro = i => @transition_out(%iterations[i], 1, 1, () => { %iterations[i] = null; });"
            );
            return statements!(
                b,
                "@group_outros(); for (#i = %data_length; #i < %view_length; #i += 1) { %outro(#i); } @check_outros();"
            );
        }
        let truncation = view_length.is_member().then(|| statements!(b, "%view_length = %data_length;"));
        if self.get_block(block_id).has_update_method {
            statements!(b, "for (; #i < %view_length; #i += 1) { %iterations[#i].d(1); } %*truncation")
        } else {
            statements!(b, "for (#i = %data_length; #i < #old_length; #i += 1) { %iterations[#i].d(1); } %*truncation")
        }
    }

    /// Adds the statements that create, claim, mount and destroy the `{:else}` branch. Returns its update.
    fn render_else_block(
        &mut self,
        else_block: ElseBlockWrapper<'a>,
        state: EachBlockState<'a>,
        target: MountTarget<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let data_length = state.data_length;
        let block_id = else_block.fragment.block_id;
        let const_tags = else_block.node.const_tags.get();
        let mut ctx = self.ctx;
        if !const_tags.is_empty() {
            let get_context = self.component.get_unique_name("get_else_ctx");
            self.add_context_getter(get_context, const_tags);
            ctx = js!(b, "%get_context(#ctx)");
        }
        let variable = b.id(self.component.get_unique_name(b.concat_strs([state.variable.get_text(), "_else"])));
        let create_block = self.get_block(block_id).name;
        let create = statements!(b, "%variable = %create_block(%ctx);");
        emit!(self, init, "let %variable = null; if (!%data_length) { %*create }");
        emit!(self, create, "if (%variable) { %variable.c(); }");
        if self.is_hydratable() {
            emit!(self, claim, "if (%variable) { %variable.l(%{target.parent_nodes}); }");
        }
        emit!(self, mount, "if (%variable) { %variable.m(%{self.build_mount_arguments(target)}); }");
        emit!(self, destroy, "if (%variable) %variable.d(%{target.get_detaching_argument()});");

        let mount = self.build_block_mount(variable, block_id, state.anchor);
        let removal = self.build_block_removal(variable, block_id);
        if self.get_block(block_id).has_update_method {
            statements!(
                b,
                "if (!%data_length && %variable) { %variable.p(%ctx, #dirty); }
                else if (!%data_length) { %*create %*mount }
                else if (%variable) { %*removal }"
            )
        } else {
            statements!(
                b,
                "if (%data_length) { if (%variable) { %*removal } } else if (!%variable) { %*create %*mount }"
            )
        }
    }
}
