//! The first pass: builds a wrapper for each template node that is rendered, and trims and merges text.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Fragment.js`, `compile/render_dom/wrappers/shared/Wrapper.js`.

use oxc_allocator::ArenaVec;
use sv_syntax::ast::ElementKind;
use sv_syntax::js::{Js, JsNodeKind};

use super::Renderer;
use super::await_block::AwaitBlockWrapper;
use super::block::BlockId;
use super::each_block::EachBlockWrapper;
use super::element::ElementWrapper;
use super::if_block::IfBlockBranch;
use super::inline_component::SlotTemplateWrapper;
use crate::tree::{Node, NodeKind};

/// A template node with the data that rendering it requires.
#[derive(Clone, Copy)]
pub struct Wrapper<'a> {
    pub node: &'a Node<'a>,
    /// An identifier. Its name is a base name until `assign_variable_names` runs, and is empty if it is unused.
    pub variable: Js<'a>,
    pub kind: WrapperKind<'a>,
}

/// Wrappers that are rendered into a separate block.
#[derive(Clone, Copy)]
pub struct BlockFragment<'a> {
    pub block_id: BlockId,
    pub wrappers: &'a [Wrapper<'a>],
}

#[derive(Clone, Copy)]
pub enum WrapperKind<'a> {
    /// A node that needs no additional data.
    Leaf,
    Text(&'a str),
    Element(&'a ElementWrapper<'a>),
    /// A `<svelte:element>`. The fragment contains the element itself.
    DynamicElement(BlockFragment<'a>),
    /// The children of `<svelte:head>` or of a `{#key}` block with a static key, which belong to the current block.
    InlineFragment(&'a [Wrapper<'a>]),
    IfBlock(&'a [IfBlockBranch<'a>]),
    EachBlock(&'a EachBlockWrapper<'a>),
    AwaitBlock(&'a AwaitBlockWrapper<'a>),
    KeyBlock(BlockFragment<'a>),
    Slot {
        fallback: Option<BlockFragment<'a>>,
    },
    InlineComponent(&'a [SlotTemplateWrapper<'a>]),
}

impl Wrapper<'_> {
    /// Whether `variable` holds a single DOM node.
    pub fn is_dom_node(&self) -> bool {
        matches!(self.kind, WrapperKind::Text(_) | WrapperKind::Element(_))
            || matches!(self.node.kind.get(), NodeKind::MustacheTag(_))
    }
}

impl<'a> Renderer<'a, '_> {
    /// Creates the identifier of a new wrapper in the current block.
    pub fn create_wrapper_variable(&mut self, base_name: &'a str) -> Js<'a> {
        let variable = self.b.id(base_name);
        self.get_current_block().wrapper_variables.push(variable);
        variable
    }

    /// Wraps `nodes`. `next_sibling` is the node of this component that follows them in the DOM, if there is one.
    pub fn wrap_fragment(
        &mut self,
        nodes: &'a [&'a Node<'a>],
        next_sibling: Option<&'a Node<'a>>,
    ) -> &'a [Wrapper<'a>] {
        let mut wrappers = ArenaVec::<Wrapper>::with_capacity_in(nodes.len(), &self.b.arena);
        let mut window_wrapper = None;
        for &node in nodes.iter().rev() {
            match node.kind.get() {
                NodeKind::Text(text) => self.wrap_text(node, text, next_sibling, &mut wrappers),
                NodeKind::Comment(_) if !self.component.compile_options.preserve_comments => {}
                NodeKind::Empty => {}
                NodeKind::SpecialElement(ElementKind::SvelteWindow, _) => {
                    window_wrapper = Some(self.wrap_node(node, None))
                }
                _ => {
                    let next_sibling = wrappers.last().map(|wrapper| wrapper.node).or(next_sibling);
                    wrappers.push(self.wrap_node(node, next_sibling));
                }
            }
        }
        self.trim_leading_text(&mut wrappers);
        // `<svelte:window>` is rendered first, whatever its position.
        wrappers.extend(window_wrapper);
        wrappers.reverse();
        wrappers.into_arena_slice()
    }

    /// Wraps the children of `node` with `block_id` as the current block.
    pub fn wrap_block_fragment(
        &mut self,
        block_id: BlockId,
        node: &'a Node<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> BlockFragment<'a> {
        let wrappers = self.with_block(block_id, |renderer| renderer.wrap_fragment(node.children.get(), next_sibling));
        BlockFragment { block_id, wrappers }
    }

    /// Trims the text at the start of a fragment, and removes it if it is then empty.
    fn trim_leading_text(&self, reversed_wrappers: &mut ArenaVec<'a, Wrapper<'a>>) {
        if let Some(Wrapper { node, variable, kind: WrapperKind::Text(text) }) = reversed_wrappers.last_mut()
            && let Some(trimmed_text) = self.component.trim_first_text(node, text)
        {
            *text = trimmed_text;
            node.kind.set(NodeKind::Text(trimmed_text));
            if trimmed_text.is_empty()
                && let JsNodeKind::Identifier(identifier) = &variable.kind
            {
                identifier.name.set("");
                reversed_wrappers.pop();
            }
        }
    }

    /// Pushes a wrapper for `text`, or merges `text` into the text that follows it.
    fn wrap_text(
        &mut self,
        node: &'a Node<'a>,
        text: &'a str,
        next_sibling: Option<&'a Node<'a>>,
        reversed_wrappers: &mut ArenaVec<'a, Wrapper<'a>>,
    ) {
        let is_last = reversed_wrappers.is_empty();
        let trimmed_text = if is_last { self.component.trim_last_text(node, text, next_sibling) } else { Some(text) };
        let Some(trimmed_text) = trimmed_text else { return };
        if let Some(Wrapper { node: next_node, kind: WrapperKind::Text(next_text), .. }) = reversed_wrappers.last_mut()
        {
            *next_text = self.b.concat_strs([trimmed_text, next_text]);
            next_node.kind.set(NodeKind::Text(next_text));
        } else if !node.is_ignorable_whitespace(text) {
            let variable = self.create_wrapper_variable("t");
            reversed_wrappers.push(Wrapper { node, variable, kind: WrapperKind::Text(trimmed_text) });
        }
    }

    fn wrap_node(&mut self, node: &'a Node<'a>, next_sibling: Option<&'a Node<'a>>) -> Wrapper<'a> {
        let node_kind = node.kind.get();
        let variable = match node_kind {
            NodeKind::Element(element) => return self.wrap_element(node, element, next_sibling),
            NodeKind::InlineComponent(inline_component) => {
                self.create_wrapper_variable(self.get_instance_base_name(inline_component))
            }
            NodeKind::Comment(_) => self.create_wrapper_variable("c"),
            NodeKind::MustacheTag(_) => self.create_wrapper_variable("t"),
            NodeKind::RawMustacheTag(_) => self.create_wrapper_variable("raw"),
            NodeKind::Slot(_) => self.create_wrapper_variable("slot"),
            NodeKind::IfBlock(_) => self.create_wrapper_variable("if_block"),
            NodeKind::EachBlock(_) => self.create_wrapper_variable("each"),
            NodeKind::AwaitBlock(_) => self.create_wrapper_variable("await_block"),
            NodeKind::KeyBlock(_) => self.create_wrapper_variable("key_block"),
            _ => self.b.id(""),
        };
        let kind = match node_kind {
            NodeKind::MustacheTag(expression) | NodeKind::RawMustacheTag(expression) => {
                self.add_dependencies(expression.dependencies);
                WrapperKind::Leaf
            }
            NodeKind::SpecialElement(_, directives) => {
                for handler in directives.handlers {
                    self.add_event_forwarder(handler);
                }
                WrapperKind::Leaf
            }
            NodeKind::Head => WrapperKind::InlineFragment(self.wrap_fragment(node.children.get(), next_sibling)),
            NodeKind::InlineComponent(inline_component) => {
                self.wrap_inline_component(node, inline_component, next_sibling)
            }
            NodeKind::Slot(slot) => self.wrap_slot(node, slot, next_sibling),
            NodeKind::IfBlock(_) => self.wrap_if_block(node, next_sibling),
            NodeKind::EachBlock(each_block) => self.wrap_each_block(node, each_block, next_sibling),
            NodeKind::AwaitBlock(await_block) => self.wrap_await_block(await_block, next_sibling),
            NodeKind::KeyBlock(key) => self.wrap_key_block(node, key, next_sibling),
            _ => WrapperKind::Leaf,
        };
        Wrapper { node, variable, kind }
    }
}
