//! The second pass: dispatches on each wrapper, and builds the mounting code that all kinds of wrappers share.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Fragment.js`, `compile/render_dom/wrappers/shared/Wrapper.js`,
//! `compile/render_dom/wrappers/shared/is_head.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::Renderer;
use super::block::BlockId;
use super::element::ElementWrapper;
use super::wrapper::{BlockFragment, Wrapper, WrapperKind};
use crate::tree::NodeKind;

/// The position in the DOM at which a wrapper is mounted.
#[derive(Clone, Copy)]
pub struct MountTarget<'a> {
    /// The DOM node to append to. `None` at the top level of a block, which is mounted at `target` and `anchor`.
    pub parent_node: Option<Js<'a>>,
    /// The array from which hydration claims DOM nodes.
    pub parent_nodes: Js<'a>,
    /// Whether `parent_node` is `document.head`.
    pub is_head: bool,
    /// Set if the wrapper is a direct child of an element.
    pub parent_element: Option<ParentElement<'a>>,
    pub is_first_child: bool,
    pub next_sibling: Option<&'a Wrapper<'a>>,
}

#[derive(Clone, Copy)]
pub struct ParentElement<'a> {
    pub variable: Js<'a>,
    pub wrapper: &'a ElementWrapper<'a>,
}

/// The DOM node before which an update mounts a block.
#[derive(Clone, Copy)]
pub struct Anchor<'a> {
    pub node: Js<'a>,
    pub parent_node: Js<'a>,
    /// Whether `node` is an empty text node that exists only as an anchor.
    pub is_generated: bool,
}

impl MountTarget<'_> {
    /// Returns the argument of a block's `d` method. A child of an element is detached with it and needs none.
    pub fn get_detaching_argument(&self) -> Option<&'static str> {
        self.parent_node.is_none().then_some("detaching")
    }
}

impl<'a> Renderer<'a, '_> {
    /// Renders `wrappers` at the top level of `block_id`.
    pub fn render_block(&mut self, block_id: BlockId, wrappers: &'a [Wrapper<'a>]) {
        let target = MountTarget {
            parent_node: None,
            parent_nodes: js!(self.b, "#nodes"),
            is_head: false,
            parent_element: None,
            is_first_child: true,
            next_sibling: None,
        };
        self.with_block(block_id, |renderer| renderer.render_fragment(wrappers, target));
    }

    pub fn render_block_fragment(&mut self, fragment: BlockFragment<'a>) {
        self.render_block(fragment.block_id, fragment.wrappers);
    }

    pub fn render_fragment(&mut self, wrappers: &'a [Wrapper<'a>], target: MountTarget<'a>) {
        for (index, wrapper) in wrappers.iter().enumerate() {
            let target = MountTarget { is_first_child: index == 0, next_sibling: wrappers.get(index + 1), ..target };
            self.render_wrapper(wrapper, target);
        }
    }

    fn render_wrapper(&mut self, wrapper: &Wrapper<'a>, target: MountTarget<'a>) {
        let Wrapper { node, variable, kind } = *wrapper;
        match (kind, node.kind.get()) {
            (WrapperKind::Text(text), _) => self.render_text(wrapper, text, target),
            (WrapperKind::Element(element), _) => self.render_element(wrapper, element, target),
            (WrapperKind::DynamicElement(fragment), NodeKind::Element(element)) => {
                self.render_dynamic_element(wrapper, element, fragment, target);
            }
            (WrapperKind::InlineFragment(children), NodeKind::Head) => self.render_head(node, children, target),
            (WrapperKind::InlineFragment(children), _) => {
                self.render_fragment(children, MountTarget { parent_element: None, ..target });
            }
            (WrapperKind::IfBlock(branches), _) => self.render_if_block(variable, branches, target),
            (WrapperKind::EachBlock(each_block), _) => self.render_each_block(wrapper, each_block, target),
            (WrapperKind::AwaitBlock(await_block), _) => self.render_await_block(variable, await_block, target),
            (WrapperKind::KeyBlock(fragment), NodeKind::KeyBlock(key)) => {
                self.render_key_block(variable, key, fragment, target)
            }
            (WrapperKind::Slot { fallback }, NodeKind::Slot(slot)) => self.render_slot(slot, fallback, target),
            (WrapperKind::InlineComponent(slot_templates), NodeKind::InlineComponent(inline_component)) => {
                self.render_inline_component(wrapper, inline_component, slot_templates, target);
            }
            (_, NodeKind::Comment(comment)) => self.render_comment(variable, comment.data, target),
            (_, NodeKind::MustacheTag(expression)) => self.render_mustache_tag(variable, expression, target),
            (_, NodeKind::RawMustacheTag(expression)) => self.render_html_tag(wrapper, expression, target),
            (_, NodeKind::DebugTag(identifiers)) => self.render_debug_tag(node, identifiers),
            (_, NodeKind::Title) => self.render_title(node),
            (_, NodeKind::SpecialElement(element_kind, directives)) => {
                self.render_special_element(element_kind, directives)
            }
            _ => unreachable!("`wrapper.kind` does not match the kind of `wrapper.node`"),
        }
    }

    /// Builds the `target` and `anchor` arguments of the initial mount.
    pub fn build_mount_arguments(&self, target: MountTarget<'a>) -> Js<'a> {
        let b = self.b;
        match target.parent_node {
            Some(parent_node) => b.node_list(&[parent_node, b.null()]),
            None => b.node_list(&[js!(b, "#target"), js!(b, "#anchor")]),
        }
    }

    /// Declares, creates, claims, mounts and detaches a DOM node that has no children.
    pub fn add_leaf_node(
        &mut self,
        variable: Js<'a>,
        create_call: Js<'a>,
        build_claim_call: impl FnOnce() -> Js<'a>,
        target: MountTarget<'a>,
    ) {
        self.declare_variable(variable, None);
        emit!(self, create, "%variable = %create_call;");
        if self.is_hydratable() {
            emit!(self, claim, "%variable = %{build_claim_call()};");
        }
        self.mount_node(variable, target);
    }

    /// Adds the statements that mount and detach the DOM node in `variable`.
    pub fn mount_node(&mut self, variable: Js<'a>, target: MountTarget<'a>) {
        match target.parent_node {
            Some(parent_node) => emit!(self, mount, "@append(%parent_node, %variable);"),
            None => emit!(self, mount, "@insert(#target, %variable, #anchor);"),
        }
        if target.is_head {
            emit!(self, destroy, "@detach(%variable);");
        } else if target.parent_node.is_none() {
            emit!(self, detach, "@detach(%variable);");
        }
    }

    /// Selects the anchor of the wrapper `variable`, and names it if it is generated. `render_anchor` creates it.
    pub fn resolve_anchor(&mut self, variable: Js<'a>, target: MountTarget<'a>) -> Anchor<'a> {
        let existing_node = match target.next_sibling {
            Some(sibling) if sibling.is_dom_node() => Some(sibling.variable),
            None if target.parent_element.is_some() => Some(self.b.null()),
            _ => None,
        };
        let node = existing_node.unwrap_or_else(|| self.generate_suffixed_id(variable, "_anchor"));
        let parent_node = match target.parent_element {
            Some(parent) => parent.variable,
            None => js!(self.b, "%node.parentNode"),
        };
        Anchor { node, parent_node, is_generated: existing_node.is_none() }
    }

    pub fn render_anchor(&mut self, anchor: Anchor<'a>, target: MountTarget<'a>) {
        if anchor.is_generated {
            self.add_empty_text(anchor.node, target);
        }
    }

    pub fn add_empty_text(&mut self, variable: Js<'a>, target: MountTarget<'a>) {
        let create_call = js!(self.b, "@empty()");
        self.add_leaf_node(variable, create_call, || create_call, target);
    }

    /// Calls `resolve_anchor` and then `render_anchor`.
    pub fn get_or_create_anchor(&mut self, variable: Js<'a>, target: MountTarget<'a>) -> Anchor<'a> {
        let anchor = self.resolve_anchor(variable, target);
        self.render_anchor(anchor, target);
        anchor
    }

    /// Builds the statements with which an update creates and mounts `instance`, a new instance of `block_id`.
    pub fn build_block_mount(&self, instance: Js<'a>, block_id: BlockId, anchor: Anchor<'a>) -> Js<'a> {
        let has_transitions = self.get_block(block_id).has_transitions();
        let intro = has_transitions.then(|| statements!(self.b, "@transition_in(%instance, 1);"));
        statements!(self.b, "%instance.c(); %*intro %instance.m(%{anchor.parent_node}, %{anchor.node});")
    }

    /// Builds the statements that destroy `instance`, an instance of `block_id`, after its outro and set it to `null`.
    pub fn build_block_removal(&self, instance: Js<'a>, block_id: BlockId) -> Js<'a> {
        if self.get_block(block_id).has_outro_method {
            statements!(
                self.b,
                "@group_outros(); @transition_out(%instance, 1, 1, () => { %instance = null; }); @check_outros();"
            )
        } else {
            statements!(self.b, "%instance.d(1); %instance = null;")
        }
    }
}
