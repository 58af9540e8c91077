//! Renders `<slot>` elements.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Slot.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::Renderer;
use super::block::{BlockId, TransitionScope};
use super::render::MountTarget;
use super::wrapper::{BlockFragment, WrapperKind};
use crate::chunks::build_slot_props;
use crate::names::{NameSet, sanitize_name};
use crate::runtime::{build_key, build_property};
use crate::tree::{Node, Slot};

/// References to the module-level functions that compute the props of a slot.
struct SlotPropFunctions<'a> {
    /// Maps `dirty` to an object that flags each changed prop. `null` if the slot has no props.
    get_changes: Js<'a>,
    /// Maps `ctx` to the props. `null` if the slot has no props.
    get_context: Js<'a>,
    /// Maps `dirty` to whether a spread has changed. `None` if no spread is dynamic.
    get_spread_changes: Option<&'a str>,
}

impl<'a> Renderer<'a, '_> {
    pub fn wrap_slot(
        &mut self,
        node: &'a Node<'a>,
        slot: &Slot<'a>,
        next_sibling: Option<&'a Node<'a>>,
    ) -> WrapperKind<'a> {
        let mut fallback = None;
        if let Some(first_child) = node.children.get().first() {
            let block_id = self.create_block("fallback_block", "fallback", first_child);
            self.add_block_to_module(block_id);
            fallback = Some(self.wrap_block_fragment(block_id, node, next_sibling));
        }
        for prop in slot.props {
            self.add_dependencies(prop.dependencies);
        }
        let scope_name = self.component.names.intern_name("$$scope");
        self.add_dependencies(&[scope_name]);
        // The slotted content may have transitions.
        self.add_intro(TransitionScope::Global);
        self.add_outro(TransitionScope::Global);
        WrapperKind::Slot { fallback }
    }

    /// Adds the functions for the props of `slot` to the module. Their names contain `base_name`.
    fn add_slot_prop_functions(&mut self, slot: &Slot<'a>, base_name: &'a str) -> SlotPropFunctions<'a> {
        let b = self.b;
        if slot.props.is_empty() {
            return SlotPropFunctions { get_changes: b.null(), get_context: b.null(), get_spread_changes: None };
        }
        let get_changes = self.component.get_unique_name(b.concat_strs(["get_", base_name, "_slot_changes"]));
        let get_context = self.component.get_unique_name(b.concat_strs(["get_", base_name, "_slot_context"]));
        let mut changes = Vec::new();
        let mut spread_dependencies = NameSet::default();
        for prop in slot.props {
            let dependencies = self.component.get_dynamic_names(prop.dependencies, slot.scope);
            if prop.as_spread().is_some() {
                spread_dependencies.insert_names(&dependencies);
            } else if !dependencies.is_empty() {
                changes.push(build_property(b, prop.name, self.build_dirty_check(&dependencies)));
            }
        }
        let changes = b.object(&changes);
        let props = build_slot_props(b, slot, &mut |expression| self.lower_expression(expression));
        self.add_module_statement(statements!(b, "const %get_context = ##ctx => %props;"));
        self.add_module_statement(statements!(b, "const %get_changes = ##dirty => %changes;"));
        let mut get_spread_changes = None;
        if !spread_dependencies.is_empty() {
            let name = self.component.get_unique_name(b.concat_strs(["get_", base_name, "_slot_spread_changes"]));
            let is_dirty = self.build_dirty_check(&spread_dependencies);
            self.add_module_statement(statements!(b, "const %name = ##dirty => %is_dirty;"));
            get_spread_changes = Some(name);
        }
        SlotPropFunctions { get_changes: b.id(get_changes), get_context: b.id(get_context), get_spread_changes }
    }

    pub fn render_slot(&mut self, slot: &Slot<'a>, fallback: Option<BlockFragment<'a>>, target: MountTarget<'a>) {
        let b = self.b;
        let base_name = sanitize_name(b, slot.name);
        let SlotPropFunctions { get_changes, get_context, get_spread_changes } =
            self.add_slot_prop_functions(slot, base_name);
        let mut fallback_id = None;
        if let Some(fallback) = fallback {
            self.render_block_fragment(fallback);
            if self.retain_nonempty_block(fallback.block_id) {
                fallback_id = Some(fallback.block_id);
            }
        }
        let slot_block = self.generate_local_name(b.concat_strs([base_name, "_slot"]));
        let template = self.generate_local_name(b.concat_strs([base_name, "_slot_template"]));
        let scope_name = self.component.names.intern_name("$$scope");
        let slots_name = self.component.names.intern_name("#slots");
        let scope = self.build_reference(scope_name);
        let definition = b.member(self.build_reference(slots_name), build_key(b, slot.name));
        emit!(
            self,
            init,
            "const %template = %definition; const %slot_block = @create_slot(%template, #ctx, %scope, %get_context);"
        );
        let mut active_block = slot_block;
        if let Some(fallback_id) = fallback_id {
            active_block = self.generate_local_name(b.concat_strs([base_name, "_slot_or_fallback"]));
            let create_fallback = self.get_block(fallback_id).name;
            emit!(self, init, "const %active_block = %slot_block || %create_fallback(#ctx);");
        }
        emit!(self, create, "if (%active_block) %active_block.c();");
        if self.is_hydratable() {
            emit!(self, claim, "if (%active_block) %active_block.l(%{target.parent_nodes});");
        }
        emit!(self, mount, "if (%active_block) { %active_block.m(%{self.build_mount_arguments(target)}); }");
        emit!(self, intro, "@transition_in(%active_block, #local);");
        emit!(self, outro, "@transition_out(%active_block, #local);");
        emit!(self, destroy, "if (%active_block) %active_block.d(detaching);");

        let mut dependencies =
            self.component.get_dynamic_dependencies(slot.props.iter().flat_map(|prop| prop.iter_expressions()));
        dependencies.insert_name(scope_name);
        let is_dirty = self.build_dirty_check(&dependencies);
        let is_all_dirty = match get_spread_changes {
            Some(get_spread_changes) => js!(b, "%get_spread_changes(#dirty) || !#current"),
            None => js!(b, "!#current"),
        };
        let update = statements!(
            b,
            "if (%slot_block.p && (!#current || %is_dirty)) {
                @update_slot_base(%slot_block, %template, #ctx, %scope,
                    %is_all_dirty ? @get_all_dirty_from_scope(%scope) : @get_slot_changes(%template, %scope, #dirty, %get_changes),
                    %get_context);
            }"
        );
        match fallback_id.and_then(|block_id| self.build_fallback_update(slot, block_id, active_block)) {
            Some(fallback_update) => emit!(self, update, "if (%slot_block) { %*update } else { %*fallback_update }"),
            None => emit!(self, update, "if (%slot_block) { %*update }"),
        }
    }

    /// Builds the update of `variable`, an instance of the fallback block `block_id`. `None` if that block is static.
    fn build_fallback_update(&mut self, slot: &Slot<'a>, block_id: BlockId, variable: &'a str) -> Option<Js<'a>> {
        let scope_name = self.component.names.intern_name("$$scope");
        let block_dependencies = &self.get_block(block_id).dependencies;
        let mut dependencies = self.component.get_dynamic_names(block_dependencies, slot.scope);
        if block_dependencies.contains_name(scope_name) {
            dependencies.insert_name(scope_name);
        }
        if dependencies.is_empty() {
            return None;
        }
        let is_dirty = self.build_dirty_check(&dependencies);
        let initial_dirty = self.component.build_initial_dirty();
        Some(statements!(
            self.b,
            "if (%variable && %variable.p && (!#current || %is_dirty)) {
                %variable.p(#ctx, !#current ? %initial_dirty : #dirty);
            }"
        ))
    }
}
