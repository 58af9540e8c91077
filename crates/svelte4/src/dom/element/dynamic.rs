//! Renders `<svelte:element>`: a block that contains the element and is recreated when the tag changes.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use crate::dom::Renderer;
use crate::dom::render::MountTarget;
use crate::dom::wrapper::{BlockFragment, Wrapper, WrapperKind};
use crate::tree::{Element, Node};

const BLOCK_KIND: &str = "child_dynamic_element";

impl<'a> Renderer<'a, '_> {
    pub(super) fn is_in_dynamic_element_block(&self) -> bool {
        self.get_block(self.current_block_id).kind == BLOCK_KIND
    }

    pub(super) fn wrap_dynamic_element(
        &mut self,
        node: &'a Node<'a>,
        element: &'a Element<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> WrapperKind<'a> {
        let block_id = self.create_block("create_dynamic_element", BLOCK_KIND, node);
        self.add_block_to_module(block_id);
        let wrapper = self.with_block(block_id, |renderer| renderer.wrap_element(node, element, next_sibling));
        WrapperKind::DynamicElement(BlockFragment { block_id, wrappers: self.b.arena.alloc([wrapper]) })
    }

    pub fn render_dynamic_element(
        &mut self,
        wrapper: &Wrapper<'a>,
        element: &'a Element<'a>,
        fragment: BlockFragment<'a>,
        target: MountTarget<'a>,
    ) {
        let b = self.b;
        let variable = wrapper.variable;
        self.render_block_fragment(fragment);
        let create_block = self.get_block(fragment.block_id).name;
        let tag = self.build_tag_name(element);
        let mut validation = None;
        if self.is_dev() {
            let has_children = !wrapper.node.children.get().is_empty();
            let void_check = has_children.then(|| statements!(b, "@validate_void_dynamic_element(%tag);"));
            validation = Some(statements!(b, "@validate_dynamic_element(%tag); %*void_check"));
        }
        emit!(self, init, "%*validation let %variable = %tag && %create_block(#ctx);");
        emit!(self, create, "if (%variable) %variable.c();");
        if self.is_hydratable() {
            emit!(self, claim, "if (%variable) %variable.l(%{target.parent_nodes});");
        }
        emit!(self, mount, "if (%variable) %variable.m(%{self.build_mount_arguments(target)});");
        if self.component.get_dynamic_dependencies(element.tag_expression).is_empty() {
            emit!(self, update, "if (%tag) { %variable.p(#ctx, #dirty); }");
        } else {
            self.add_tag_change_update(variable, element, create_block, validation, target);
        }
        if self.get_block(fragment.block_id).has_intros {
            emit!(self, intro, "@transition_in(%variable, #local);");
        }
        if self.get_block(fragment.block_id).has_outros {
            emit!(self, outro, "@transition_out(%variable, #local);");
        }
        emit!(self, destroy, "if (%variable) %variable.d(detaching);");
        if element.directives.animation.is_some() {
            let measurements = self.add_variable("measurements", None);
            emit!(self, measure, "%measurements = %variable.r();");
            emit!(self, fix, "%variable.f();");
            emit!(self, animate, "%variable.s(%measurements); %variable.a();");
        }
    }

    /// Adds the update that creates, replaces or removes the block instance in `variable` when the tag changes.
    /// `validation` checks a tag that replaces another.
    fn add_tag_change_update(
        &mut self,
        variable: Js<'a>,
        element: &'a Element<'a>,
        create_block: &'a str,
        validation: Option<Js<'a>>,
        target: MountTarget<'a>,
    ) {
        let b = self.b;
        let tag = self.build_tag_name(element);
        let previous_tag = self.add_variable("previous_tag", Some(tag));
        let anchor = self.get_or_create_anchor(variable, target);
        let is_in_outro = self.generate_local_id("tag_will_be_removed");
        let mut intro = None;
        let mut cancel_outro = None;
        let removal = if element.directives.intro.is_some() || element.directives.outro.is_some() {
            self.declare_variable(is_in_outro, Some(b.boolean(false)));
            intro = Some(statements!(b, "@transition_in(%variable);"));
            cancel_outro = Some(statements!(b, "if (%is_in_outro) { %is_in_outro = false; %*intro }"));
            statements!(
                b,
                "%is_in_outro = true;
                @group_outros();
                @transition_out(%variable, 1, 1, () => { %variable = null; %previous_tag = %tag; %is_in_outro = false; });
                @check_outros();"
            )
        } else {
            statements!(b, "%variable.d(1); %variable = null; %previous_tag = %tag;")
        };
        let create = statements!(b, "%variable = %create_block(#ctx); %previous_tag = %tag; %variable.c();");
        let mount = js!(b, "%variable.m(%{anchor.parent_node}, %{anchor.node})");
        let not_equal = self.build_not_equal();
        emit!(
            self,
            update,
            "if (%tag) {
                if (!%previous_tag) { %*create %*intro %mount; }
                else if (%not_equal(%previous_tag, %tag)) { %variable.d(1); %*validation %*create %*cancel_outro %mount; }
                else { %*cancel_outro %variable.p(#ctx, #dirty); }
            } else if (%previous_tag) { %*removal }"
        );
    }
}
