//! Lowers `{#each}` blocks.
//!
//! Upstream: `phases/3-transform/client/visitors/EachBlock.js`, `../constants.js`.

use rustc_hash::FxHashSet;
use sv_analysis::BindingKind;
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNode};

use super::{BlockAnchor, BlockExpression, DevStackEntry, TemplateContext};
use crate::client::binding_transform::{EachBlockState, build_get_call};
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{Backend, NodeList};

const EACH_ITEM_REACTIVE: u8 = 1;
const EACH_INDEX_REACTIVE: u8 = 2;
const EACH_IS_CONTROLLED: u8 = 4;
const EACH_IS_ANIMATED: u8 = 8;
const EACH_ITEM_IMMUTABLE: u8 = 16;

/// The `{#each}` block that is being lowered.
struct EachContext<'a> {
    block: &'a EachBlock<'a>,
    /// The index of its state in `Client::each_blocks`.
    each_index: usize,
    item_parameter: Js<'a>,
    index_parameter: Js<'a>,
    /// The getter of the collection. It is needed if a variable of the block may shadow one in its expression.
    collection_parameter: Option<Js<'a>>,
    /// The first `$store` subscription that the collection depends on.
    store_name: Option<&'a str>,
    is_item_reactive: bool,
    is_index_reactive: bool,
    is_item_immutable: bool,
}

impl<'a> Client<'a> {
    pub(super) fn visit_each_block(&mut self, block: &'a EachBlock<'a>, anchor: BlockAnchor<'a>) {
        let b = self.b;
        let value = self.build_expression(block.expression);
        let collection = BlockExpression { id: block.expression.id, value, resolved_name: "$$collection" };
        if !anchor.is_controlled() {
            self.template.push_anchor();
        }
        let context = self.create_each_context(block);
        self.push_each_state(&context, collection.value);
        let body = self.visit_each_body(&context);
        self.reset_each_transforms(block);
        let key_function = self.build_key_function(&context);
        let render = b.arrow(&self.build_each_parameters(&context), b.block(&body));
        let render_fallback = self.build_each_fallback(block);
        self.each_blocks.pop();

        let flags = b.bit_flags([
            (context.is_item_reactive, EACH_ITEM_REACTIVE),
            (context.is_index_reactive, EACH_INDEX_REACTIVE),
            (anchor.is_controlled(), EACH_IS_CONTROLLED),
            (is_animated(block), EACH_IS_ANIMATED),
            (context.is_item_immutable, EACH_ITEM_IMMUTABLE),
        ]);
        let node = anchor.get_node();
        let get_collection = b.thunk(self.build_resolved_value(collection));
        let call = call!(b, runtime::EACH, node, flags, get_collection, key_function, render, render_fallback);
        let statement = self.add_svelte_meta(call, block.span.start, DevStackEntry::Each);
        self.push_init(self.wrap_in_async(node, collection, &[statement]));
    }

    fn create_each_context(&self, block: &'a EachBlock<'a>) -> EachContext<'a> {
        let b = self.b;
        let analysis = self.analysis;
        let metadata = analysis.get_each_block_metadata(block);
        let dependencies = &analysis.get_expression_metadata(block.expression.id).dependencies;
        let mut bindings = dependencies.iter().map(|&id| &analysis.scopes[id]);
        let store_name = bindings.find(|binding| binding.kind == BindingKind::StoreSub).map(|binding| binding.name);
        let is_item_immutable = analysis.runes && store_name.is_none();
        let is_item_constant = dependencies.is_empty() || (is_item_immutable && is_keyed_by_item(block));
        EachContext {
            block,
            each_index: self.each_blocks.len(),
            item_parameter: match block.context {
                Some(item) if item.is_identifier() => item,
                _ => b.id("$$item"),
            },
            index_parameter: match block.index {
                Some(index) if !metadata.contains_group_binding => index,
                _ => b.id(metadata.index_name),
            },
            collection_parameter: if self.has_shadowing_variable(block) {
                Some(self.generate_id("$$array"))
            } else {
                None
            },
            store_name,
            is_item_reactive: !is_item_constant,
            is_index_reactive: block.is_keyed() && block.index.is_some(),
            is_item_immutable,
        }
    }

    fn has_shadowing_variable(&self, block: &EachBlock<'a>) -> bool {
        let scopes = &self.analysis.scopes;
        let scope = self.analysis.get_fragment_metadata(block.body).scope;
        scopes.iter_declarations(scope).any(|(_, binding)| scopes.find_shadowed_binding(binding).is_some())
    }

    /// Pushes the state that the transforms of the block's variables use. `collection` is the lowered expression.
    fn push_each_state(&mut self, context: &EachContext<'a>, collection: Js<'a>) {
        let b = self.b;
        let collection = context.collection_parameter.map_or(collection, |getter| call!(b, getter));
        let index = context.index_parameter;
        let index = if context.is_index_reactive { build_get_call(b, index) } else { index };
        let invalidations = self.build_invalidations(context);
        self.each_blocks.push(EachBlockState {
            block: context.block,
            item_member: b.member(collection, index),
            is_item_reactive: context.is_item_reactive,
            is_index_reactive: context.is_index_reactive,
            invalidations,
            uses_index: self.analysis.get_each_block_metadata(context.block).contains_group_binding,
            key_uses_index: false,
        });
    }

    /// Builds the expressions that invalidate the dependencies of the collection after an item has changed.
    fn build_invalidations(&mut self, context: &EachContext<'a>) -> &'a [Js<'a>] {
        let b = self.b;
        let mut invalidations = NodeList::new();
        if !self.analysis.runes {
            let reads = self.build_transitive_dependency_reads(context);
            if !reads.is_empty() {
                invalidations.push(call!(b, runtime::INVALIDATE_INNER_SIGNALS, b.thunk(b.sequence(&reads))));
            }
        }
        if let Some(store_name) = context.store_name {
            invalidations.push(call!(b, runtime::INVALIDATE_STORE, b.id("$$stores"), b.string(store_name)));
        }
        b.alloc_list(&invalidations)
    }

    /// Builds one read of each dependency of the block's collection and of the enclosing blocks' collections.
    fn build_transitive_dependency_reads(&mut self, context: &EachContext<'a>) -> Vec<Js<'a>> {
        let analysis = self.analysis;
        let mut reads = Vec::new();
        let mut visited = FxHashSet::default();
        let scope = analysis.get_fragment_metadata(context.block.body).scope;
        let mut push_reads = |client: &mut Self, block, reads: &mut Vec<Js<'a>>| {
            for &id in &analysis.get_each_block_metadata(block).transitive_dependencies {
                if visited.insert(id) {
                    reads.push(client.build_read_in_scope(scope, id));
                }
            }
        };
        match context.collection_parameter {
            Some(getter) => reads.push(call!(self.b, getter)),
            None => push_reads(self, context.block, &mut reads),
        }
        for each_index in 0..context.each_index {
            let parent_block = self.each_blocks[each_index].block;
            push_reads(self, parent_block, &mut reads);
        }
        reads
    }

    /// Returns the statements that render one item.
    fn visit_each_body(&mut self, context: &EachContext<'a>) -> Vec<Js<'a>> {
        let block = context.block;
        if let Some(index) = block.index {
            self.set_transform(index, BindingTransform::EachIndex(context.each_index));
        }
        let mut body = self.declare_item_variables(context);
        if let Some(index) = block.index
            && self.analysis.get_each_block_metadata(block).contains_group_binding
        {
            body.push(self.b.let_(index, context.index_parameter));
        }
        body.extend(self.with_template_context(
            TemplateContext { store_to_invalidate: context.store_name, ..self.template_context },
            |client| client.visit_fragment(Some(Node::EachBlock(block)), block.body),
        ));
        body
    }

    /// Sets the transforms of the item's variables, and returns their declarations if the item is destructured.
    fn declare_item_variables(&mut self, context: &EachContext<'a>) -> Vec<Js<'a>> {
        let mut declarations = Vec::new();
        let Some(pattern) = context.block.context else { return declarations };
        if pattern.is_identifier() {
            self.set_transform(pattern, BindingTransform::EachItem(context.each_index));
            return declarations;
        }
        let item = context.item_parameter;
        let item = if context.is_item_reactive { self.build_get_call(item) } else { item };
        for path in self.extract_block_paths(pattern, item) {
            let transform = BindingTransform::EachDestructured {
                each_index: context.each_index,
                is_signal: path.has_default_value,
                update_expression: path.update_expression,
            };
            self.declare_destructured_variable(path, transform, &mut declarations);
        }
        declarations
    }

    /// Removes the transforms of the variables of `block`, which apply only to its body.
    fn reset_each_transforms(&mut self, block: &EachBlock<'a>) {
        let scope = self.analysis.get_fragment_metadata(block.body).scope;
        for (id, binding) in self.analysis.scopes.iter_declarations(scope) {
            if !matches!(self.transforms[id.index()], BindingTransform::Plain) {
                self.transforms[id.index()] = BindingTransform::from_shadowed_binding(self.unit, binding);
            }
        }
        if let Some(pattern) = block.context {
            for identifier in pattern.extract_identifiers() {
                self.set_transform(identifier, BindingTransform::Plain);
            }
        }
    }

    /// Builds the function that computes the key of an item, which is `$.index` for an unkeyed block.
    fn build_key_function(&mut self, context: &EachContext<'a>) -> Js<'a> {
        let b = self.b;
        let block = context.block;
        if let Some(index) = block.index {
            self.set_transform(index, BindingTransform::KeyIndex(context.each_index));
        }
        let function = if block.is_keyed()
            && let Some(mut pattern) = block.context
            && let Some(key) = block.key
        {
            if self.analysis.features.contains(Feature::EACH_KEY_PATTERN_LOWERED) {
                pattern = self.lower_node(pattern);
            }
            let key = self.lower_node(key);
            if self.each_blocks[context.each_index].key_uses_index {
                b.arrow(&[pattern, context.index_parameter], key)
            } else {
                b.arrow(&[pattern], key)
            }
        } else {
            b.id(runtime::INDEX)
        };
        if let Some(index) = block.index {
            self.set_transform(index, BindingTransform::Plain);
        }
        function
    }

    /// Builds the parameters of the render function. The body must be lowered first, because that sets `uses_index`.
    fn build_each_parameters(&self, context: &EachContext<'a>) -> NodeList<'a> {
        let mut parameters = NodeList::new();
        parameters.extend([self.b.id("$$anchor"), context.item_parameter]);
        if self.each_blocks[context.each_index].uses_index || context.collection_parameter.is_some() {
            parameters.push(context.index_parameter);
        }
        parameters.extend(context.collection_parameter);
        parameters
    }

    /// Builds the render function of the `{:else}` branch, unless that is absent or empty.
    fn build_each_fallback(&mut self, block: &'a EachBlock<'a>) -> Option<Js<'a>> {
        let b = self.b;
        let fallback = block.fallback?;
        if !self.analysis.features.contains(Feature::EACH_FALLBACK_OUTSIDE_BLOCK_SCOPE) {
            self.alias_each_variables(block);
        }
        let body = self.visit_fragment(Some(Node::EachBlock(block)), fallback);
        if body.is_empty() && self.analysis.features.contains(Feature::EMPTY_EACH_FALLBACK_OMITTED) {
            return None;
        }
        Some(b.arrow(&[b.id("$$anchor")], b.block(&body)))
    }
}

/// Whether `block` has the form `{#each items as item (item)}`.
fn is_keyed_by_item(block: &EachBlock) -> bool {
    let key_name = block.key.and_then(JsNode::get_identifier_name);
    key_name.is_some() && key_name == block.context.and_then(JsNode::get_identifier_name)
}

/// Whether `block` has a key and a child element with `animate:`.
fn is_animated(block: &EachBlock) -> bool {
    let has_animation = |element: &Element| {
        element.is_dom_element()
            && element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Animate(_)))
    };
    block.key.is_some() && block.body.nodes.iter().filter_map(|node| node.as_element()).any(has_animation)
}
