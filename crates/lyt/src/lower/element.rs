//! Lowers elements and components to calls of `h` or to blocks.

use sv_base::Result;
use sv_emit::call;
use sv_syntax::js::Js;

use super::Lowering;
use super::children::PatchMode;
use super::flags::{self, PatchFlags};
use super::names::Helper;
use super::validate::{WrapperKey, validate_wrapper};
use crate::ast::*;

impl<'a> Lowering<'a, '_> {
    /// Lowers one instance of `element`. The caller handles its `if` and `each` directives.
    pub(super) fn lower_element(&mut self, element: &'a Element<'a>, mode: PatchMode) -> Result<Js<'a>> {
        match element.find_directive(DirectiveKind::Slot) {
            Some(slot) if !element.is_component() => self.lower_directive_outlet(element, slot),
            _ => self.lower_tag(element, mode),
        }
    }

    /// Like `lower_element`, but a `slot` directive does not make `element` an outlet.
    pub(super) fn lower_tag(&mut self, element: &'a Element<'a>, mode: PatchMode) -> Result<Js<'a>> {
        let node = match element.tag {
            "slot" => self.lower_slot_outlet(element, mode)?,
            _ if element.is_wrapper() => return self.lower_wrapper(element),
            _ => self.build_vnode(element, mode)?,
        };
        Ok(self.b.copy_with_span(element.span, node))
    }

    fn build_vnode(&mut self, element: &'a Element<'a>, mode: PatchMode) -> Result<Js<'a>> {
        let b = self.b;
        let props = self.lower_props(element)?;
        let mut flags = props.get_patch_flags();
        let props = props.into_object(b).unwrap_or_else(|| b.null());
        let (tag, children) = if element.is_component() {
            if has_dynamic_slots(element) {
                flags |= flags::SLOTS;
            }
            // The enclosing block must track every component, to unmount it.
            if flags == 0 {
                flags = flags::NEED_PATCH;
            }
            (self.resolve_component(element)?, self.lower_slots(element)?)
        } else {
            flags |= flags::compute_children_flags(element.children);
            let children_mode = if flags & flags::FRAGMENT == 0 { PatchMode::Tracked } else { PatchMode::FullDiff };
            (b.string(element.tag), self.lower_children(element.children, children_mode)?)
        };

        if self.options.optimize && is_block(element, flags, mode) {
            self.block_count += 1;
            let arguments =
                [tag, props, children.unwrap_or_else(|| b.null()), b.number(flags), b.number(self.block_count)];
            let enter_block = b.call(self.use_helper(Helper::EnterBlock), &[]);
            let create_block = b.call(self.use_helper(Helper::CreateBlock), &arguments);
            return Ok(b.sequence(&[enter_block, create_block]));
        }
        let h = self.use_helper(Helper::H);
        if self.options.optimize && flags != 0 {
            return Ok(b.call(h, &[tag, props, children.unwrap_or_else(|| b.null()), b.number(flags)]));
        }
        Ok(call!(b, h, tag, props, children))
    }

    /// Lowers a wrapper `<template>` to its children, or to a `Fragment` if it has a `:key`.
    fn lower_wrapper(&mut self, element: &'a Element<'a>) -> Result<Js<'a>> {
        validate_wrapper(element, WrapperKey::Allowed)?;
        let Some(key) = element.directives.iter().find(|directive| directive.is_binding_of("key")) else {
            return self.lower_to_node_or_array(element.children, PatchMode::Conditional);
        };
        let b = self.b;
        let props = b.object(&[b.property("key", self.lower_expression(key.value)?)]);
        let children = self.lower_to_array(element.children, PatchMode::Conditional)?;
        Ok(b.call(self.use_helper(Helper::H), &[self.use_helper(Helper::Fragment), props, children]))
    }
}

fn has_dynamic_slots(component: &Element) -> bool {
    !component.children.is_empty()
        && (component.find_directive(DirectiveKind::Slot).is_some()
            || !component.children.iter().all(|child| child.is_static()))
}

/// A block has the same dynamic descendants in every render. A new block therefore starts wherever nodes can be added
/// or removed, and at a namespace change, which an update that skips the parent element would not apply.
fn is_block(element: &Element, flags: PatchFlags, mode: PatchMode) -> bool {
    let is_block_boundary = || {
        flags & flags::FRAGMENT != 0
            || element.has_bound_key()
            || matches!(element.tag, "svg" | "math" | "foreignObject")
    };
    match mode {
        PatchMode::Conditional => true,
        PatchMode::FullDiff => !element.is_static,
        PatchMode::Tracked => !element.is_static && is_block_boundary(),
    }
}
