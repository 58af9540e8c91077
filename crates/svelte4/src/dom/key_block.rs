//! Renders `{#key}` blocks.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/KeyBlock.js`.

use sv_quote::statements;
use sv_syntax::js::Js;

use super::Renderer;
use super::render::MountTarget;
use super::wrapper::{BlockFragment, WrapperKind};
use crate::tree::{Expression, Node};

impl<'a> Renderer<'a, '_> {
    pub fn wrap_key_block(
        &mut self,
        node: &'a Node<'a>,
        key: &'a Expression<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> WrapperKind<'a> {
        if self.component.get_dynamic_dependencies([key]).is_empty() {
            return WrapperKind::InlineFragment(self.wrap_fragment(node.children.get(), next_sibling));
        }
        let block_id = self.create_block("create_key_block", "key", node);
        self.with_block(block_id, |renderer| renderer.add_dependencies(key.dependencies));
        self.add_block_to_module(block_id);
        WrapperKind::KeyBlock(self.wrap_block_fragment(block_id, node, next_sibling))
    }

    pub fn render_key_block(
        &mut self,
        variable: Js<'a>,
        key: &'a Expression<'a>,
        fragment: BlockFragment<'a>,
        target: MountTarget<'a>,
    ) {
        let b = self.b;
        self.render_block_fragment(fragment);
        let create_block = self.get_block(fragment.block_id).name;
        let has_transitions = self.get_block(fragment.block_id).has_transitions();
        let key_value = self.lower_expression(key);
        let is_dirty = self.build_dirty_check(&self.component.get_dynamic_dependencies([key]));
        let previous_key = self.add_variable("previous_key", Some(key_value));
        emit!(self, init, "let %variable = %create_block(#ctx);");
        emit!(self, create, "%variable.c();");
        if self.is_hydratable() {
            emit!(self, claim, "%variable.l(%{target.parent_nodes});");
        }
        emit!(self, mount, "%variable.m(%{self.build_mount_arguments(target)});");

        let anchor = self.get_or_create_anchor(variable, target);
        let removal = if has_transitions {
            statements!(b, "@group_outros(); @transition_out(%variable, 1, 1, @noop); @check_outros();")
        } else {
            statements!(b, "%variable.d(1);")
        };
        let mount = self.build_block_mount(variable, fragment.block_id, anchor);
        let not_equal = self.build_not_equal();
        emit!(
            self,
            update,
            "if (%is_dirty && %not_equal(%previous_key, %previous_key = %key_value)) {
                %*removal %variable = %create_block(#ctx); %*mount
            } else { %variable.p(#ctx, #dirty); }"
        );
        if has_transitions {
            emit!(self, intro, "@transition_in(%variable);");
            emit!(self, outro, "@transition_out(%variable);");
        }
        emit!(self, destroy, "%variable.d(detaching);");
    }
}
