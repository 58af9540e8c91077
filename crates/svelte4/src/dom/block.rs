//! Blocks, their dependencies and their local variables.
//!
//! A block is a generated function that returns an object with the methods to create, mount, update and destroy a
//! fragment.
//!
//! Upstream (Svelte 4): `compile/render_dom/Block.js`.

use oxc_allocator::ArenaVec;
use rustc_hash::FxHashMap;
use sv_emit::Builder;
use sv_syntax::js::{Js, JsNodeKind};

use super::bind_this::ContextAlias;
use super::each_block::EachContext;
use super::element::BindingGroupInputs;
use super::{ModuleItem, Renderer};
use crate::names::{Name, NameEntry, NameSet};
use crate::names_generated::is_exported;
use crate::tree::{DirectiveCall, Node};

sv_base::define_id!(BlockId);

impl BlockId {
    pub const ROOT: BlockId = BlockId::new(0);
}

/// Defines `Block` and its constructor. `ArenaVec` does not implement `Default`, which rules out a derive.
macro_rules! define_block {
    (
        lists { $($(#[$list_doc:meta])* $list:ident,)* }
        fields { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
    ) => {
        pub struct Block<'a> {
            /// The name of the generated function.
            pub name: &'a str,
            /// The `type` of the `SvelteRegisterBlock` event.
            pub kind: &'static str,
            $($(#[$list_doc])* pub $list: ArenaVec<'a, Js<'a>>,)*
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl<'a> Block<'a> {
            fn new(Builder { arena }: Builder<'a>, name: &'a str, kind: &'static str) -> Self {
                Block { name, kind, $($list: ArenaVec::new_in(&arena),)* $($field: Default::default(),)* }
            }
        }
    };
}

define_block! {
    lists {
        /// The identifiers of the block's wrappers, in reverse order. `assign_variable_names` makes them unique.
        wrapper_variables,
        /// The declarators of the block's local variables.
        variables,
        /// The statements of the function body that precede the returned object.
        init,
        // The chunks: the statements of each method.
        create, claim, hydrate, mount, update, measure, restore, fix, animate, intro, outro, destroy,
        /// The statements of `destroy` that run only if `detaching` is true.
        detach,
        /// The calls that add an event listener or an action and return its dispose function.
        event_listeners,
    }
    fields {
        parent: Option<BlockId>,
        /// The template node that the debugging comment describes.
        source_node: Option<&'a Node<'a>>,
        /// The innermost `{#each}` block whose items this block can assign to.
        each_context: Option<&'a EachContext<'a>>,
        dependencies: NameSet,
        binding_groups: Vec<BindingGroupInputs<'a>>,
        context_aliases: Vec<ContextAlias<'a>>,
        /// The call that adds `{@const}` values and destructured variables to the block's `ctx`.
        context_initializer: Option<Js<'a>>,
        autofocus: Option<Js<'a>>,
        /// The first DOM node of an item of a keyed `{#each}` block.
        first_node: Option<Js<'a>>,
        is_keyed: bool,
        /// Whether the block is omitted from the output.
        is_removed: bool,
        has_update_method: bool,
        /// Whether `update` reassigns `ctx`, so that the block's closures read the latest context.
        maintains_context: bool,
        has_animation: bool,
        has_intros: bool,
        has_outros: bool,
        /// Also set if another branch of the same `{#if}` or `{#await}` block has intros.
        has_intro_method: bool,
        /// Also set if another branch of the same `{#if}` or `{#await}` block has outros.
        has_outro_method: bool,
    }
}

/// Whether a transition also plays when an ancestor block is created or destroyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TransitionScope {
    Local,
    Global,
}

impl TransitionScope {
    pub fn from_directive(directive: &DirectiveCall) -> Self {
        if directive.is_local { Self::Local } else { Self::Global }
    }
}

impl<'a> Block<'a> {
    pub fn new_root(b: Builder<'a>) -> Self {
        Block { has_update_method: true, has_outro_method: true, ..Block::new(b, "create_fragment", "component") }
    }

    pub fn has_transitions(&self) -> bool {
        self.has_intro_method || self.has_outro_method
    }

    pub fn has_content(&self) -> bool {
        let chunks = [
            &self.create,
            &self.claim,
            &self.hydrate,
            &self.mount,
            &self.update,
            &self.intro,
            &self.outro,
            &self.detach,
            &self.destroy,
            &self.event_listeners,
        ];
        self.has_animation || chunks.iter().any(|chunk| !chunk.is_empty())
    }
}

/// Counts the wrappers of one block that share a base name.
#[derive(Default)]
struct NameUsage {
    total_count: usize,
    assigned_count: usize,
}

impl<'a> Renderer<'a, '_> {
    pub fn get_current_block(&mut self) -> &mut Block<'a> {
        self.get_block_mut(self.current_block_id)
    }

    pub fn get_block(&self, id: BlockId) -> &Block<'a> {
        &self.blocks[id.index()]
    }

    pub fn get_block_mut(&mut self, id: BlockId) -> &mut Block<'a> {
        &mut self.blocks[id.index()]
    }

    /// Creates a child of the current block. `add_block_to_module` determines its position in the output.
    pub fn create_block(&mut self, base_name: &'a str, kind: &'static str, source_node: &'a Node<'a>) -> BlockId {
        let name = self.component.get_unique_name(base_name);
        let each_context = self.get_current_block().each_context;
        self.blocks.push(Block {
            parent: Some(self.current_block_id),
            source_node: Some(source_node),
            each_context,
            ..Block::new(self.b, name, kind)
        });
        BlockId::new(self.blocks.len() - 1)
    }

    pub fn add_block_to_module(&mut self, block_id: BlockId) {
        self.module_items.push(ModuleItem::Block(block_id));
    }

    /// Omits a rendered block from the output if it has no content. Returns whether the block is retained.
    pub fn retain_nonempty_block(&mut self, block_id: BlockId) -> bool {
        let block = self.get_block_mut(block_id);
        block.is_removed = !block.has_content();
        !block.is_removed
    }

    /// Calls `callback` with `block_id` as the current block.
    pub fn with_block<T>(&mut self, block_id: BlockId, callback: impl FnOnce(&mut Self) -> T) -> T {
        let previous_block_id = std::mem::replace(&mut self.current_block_id, block_id);
        let result = callback(self);
        self.current_block_id = previous_block_id;
        result
    }

    /// Calls `update` on the current block and then on each ancestor, until it returns `false`.
    fn update_block_chain(&mut self, mut update: impl FnMut(&mut Block<'a>) -> bool) {
        let mut next_id = Some(self.current_block_id);
        while let Some(id) = next_id {
            let block = self.get_block_mut(id);
            if !update(block) {
                break;
            }
            next_id = block.parent;
        }
    }

    /// Adds `names` to the dependencies of the current block and its ancestors, which all get an `update` method.
    pub fn add_dependencies(&mut self, names: &[Name]) {
        self.update_block_chain(|block| {
            let previous_count = block.dependencies.len();
            // The dependencies of the root block are never read.
            if block.parent.is_some() {
                block.dependencies.insert_names(names);
            }
            let is_changed = !block.has_update_method || block.dependencies.len() > previous_count;
            block.has_update_method = true;
            is_changed
        });
    }

    pub fn add_intro(&mut self, scope: TransitionScope) {
        self.update_block_chain(|block| {
            block.has_intros = true;
            block.has_intro_method = true;
            scope == TransitionScope::Global
        });
    }

    pub fn add_outro(&mut self, scope: TransitionScope) {
        self.update_block_chain(|block| {
            block.has_outros = true;
            block.has_outro_method = true;
            scope == TransitionScope::Global
        });
    }

    /// Gives each of `branch_ids` an `update`, `intro` or `outro` method if any of them needs that method.
    pub fn unify_branch_methods(&mut self, branch_ids: &[BlockId]) {
        let is_dynamic = branch_ids.iter().any(|&id| !self.get_block(id).dependencies.is_empty());
        let has_intros = branch_ids.iter().any(|&id| self.get_block(id).has_intros);
        let has_outros = branch_ids.iter().any(|&id| self.get_block(id).has_outros);
        for &id in branch_ids {
            let block = self.get_block_mut(id);
            block.has_update_method = is_dynamic;
            block.has_intro_method = has_intros;
            block.has_outro_method = has_outros;
        }
    }

    /// Reserves `base_name`, with a numeric suffix if necessary, as a name that is unique in the current block.
    pub fn generate_local_name(&mut self, base_name: &'a str) -> &'a str {
        let block_id = self.current_block_id;
        let base_name = self.component.names.intern_name(base_name);
        let suffixes = &mut self.local_name_suffixes;
        let first_suffix = suffixes.get(&(block_id, base_name)).copied().unwrap_or(0);
        let is_available = |name, entry: &NameEntry| {
            (name == base_name || !suffixes.contains_key(&(block_id, name))) && !is_exported(entry.text)
        };
        let (name, next_suffix) = self.component.names.find_unused_name(base_name, first_suffix, is_available);
        suffixes.insert((block_id, base_name), next_suffix);
        if name != base_name {
            suffixes.insert((block_id, name), 1);
        }
        self.component.names[name].is_used_in_block = true;
        self.component.get_text(name)
    }

    /// Returns the result of `generate_local_name` as an identifier.
    pub fn generate_local_id(&mut self, base_name: &'a str) -> Js<'a> {
        let name = self.generate_local_name(base_name);
        self.b.id(name)
    }

    /// Generates a local identifier whose base name is the name of `variable` followed by `suffix`.
    pub fn generate_suffixed_id(&mut self, variable: Js<'a>, suffix: &str) -> Js<'a> {
        self.generate_local_id(self.b.concat_strs([variable.get_text(), suffix]))
    }

    /// Declares the identifier `variable` in the current block and returns it.
    pub fn declare_variable(&mut self, variable: Js<'a>, init: Option<Js<'a>>) -> Js<'a> {
        let declarator = self.b.declarator(variable, init);
        self.get_current_block().variables.push(declarator);
        variable
    }

    /// Declares a variable that `generate_local_id` names.
    pub fn add_variable(&mut self, base_name: &'a str, init: Option<Js<'a>>) -> Js<'a> {
        let variable = self.generate_local_id(base_name);
        self.declare_variable(variable, init)
    }

    /// Declares a variable that `generate_suffixed_id` names.
    pub fn add_suffixed_variable(&mut self, variable: Js<'a>, suffix: &str, init: Option<Js<'a>>) -> Js<'a> {
        self.add_variable(self.b.concat_strs([variable.get_text(), suffix]), init)
    }

    /// Makes the wrapper variables of each block unique. Those that share a base name are numbered in source order.
    pub fn assign_variable_names(&mut self) {
        let mut usages = FxHashMap::<&str, NameUsage>::default();
        for block_index in 0..self.blocks.len() {
            self.current_block_id = BlockId::new(block_index);
            let variables = self.b.alloc_list(&self.blocks[block_index].wrapper_variables);
            usages.clear();
            for variable in variables {
                usages.entry(variable.get_text()).or_default().total_count += 1;
            }
            for variable in variables.iter().rev() {
                let mut base_name = variable.get_text();
                if !base_name.is_empty()
                    && let JsNodeKind::Identifier(identifier) = &variable.kind
                    && let Some(usage) = usages.get_mut(base_name)
                {
                    if usage.total_count > 1 {
                        base_name = self.b.format_numbered_name(base_name, usage.assigned_count);
                    }
                    usage.assigned_count += 1;
                    identifier.name.set(self.generate_local_name(base_name));
                }
            }
        }
        self.current_block_id = BlockId::ROOT;
    }
}
