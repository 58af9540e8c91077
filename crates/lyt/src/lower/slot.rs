//! Lowers slots: the slot functions that are passed to a component, and the outlets that call them.

use rustc_hash::FxHashMap;
use sv_base::{Result, Span};
use sv_emit::call;
use sv_syntax::js::{Js, JsNodeKind};

use super::Lowering;
use super::children::PatchMode;
use super::control_flow::{ChainOutput, get_chain_length};
use super::names::Helper;
use super::props::{PropKey, build_static_property};
use super::validate::{WrapperKey, validate_wrapper};
use crate::ast::*;
use crate::errors;

const DEFAULT_SLOT: &str = "default";

/// Returns the directive that assigns `child` to a slot of its parent. On a component, `slot` applies to the children
/// of that component instead.
fn find_parent_slot<'a>(child: &Element<'a>) -> Option<&'a Directive<'a>> {
    if child.is_component() { None } else { child.find_directive(DirectiveKind::Slot) }
}

fn get_slot_name<'a>(slot: &Directive<'a>) -> &'a str {
    if slot.argument.text.is_empty() { DEFAULT_SLOT } else { slot.argument.text }
}

/// Whether `element` is rendered exactly once, and for the same slot, in every render.
fn is_stable(element: &Element) -> bool {
    let has_computed_slot = find_parent_slot(element).is_some_and(|slot| slot.get_computed_argument().is_some());
    !has_computed_slot
        && element.find_branch_directive().is_none()
        && element.find_directive(DirectiveKind::Each).is_none()
}

impl<'a> Lowering<'a, '_> {
    /// Builds the `children` argument of `h` for `component`: an object of slot functions.
    pub(super) fn lower_slots(&mut self, component: &'a Element<'a>) -> Result<Option<Js<'a>>> {
        let was_inside_component = std::mem::replace(&mut self.is_inside_component, true);
        let properties = match component.find_directive(DirectiveKind::Slot) {
            Some(slot) => vec![
                self.build_slot_property(slot, |this| this.lower_to_array(component.children, PatchMode::FullDiff))?,
            ],
            None => self.lower_child_slots(component.children)?,
        };
        self.is_inside_component = was_inside_component;
        Ok(if properties.is_empty() { None } else { Some(self.b.object(&properties)) })
    }

    /// Builds the properties of a slots object. The `nodes` without a `slot` directive form the default slot.
    fn lower_child_slots(&mut self, mut nodes: &'a [Node<'a>]) -> Result<Vec<Js<'a>>> {
        let b = self.b;
        let mut properties = Vec::new();
        let mut default_nodes: Vec<Node> = Vec::new();
        let mut span_by_slot_name = FxHashMap::default();
        while let Some(first) = nodes.first() {
            let (chain, rest) = nodes.split_at(get_chain_length(nodes));
            nodes = rest;
            if let Some(child) = first.as_element()
                && let Some(slot) = find_parent_slot(child)
            {
                let name = get_slot_name(slot);
                if is_stable(child) && span_by_slot_name.insert(name, slot.span).is_some() {
                    return Err(errors::slot_duplicate(slot.span.start, name));
                }
                let object = self.lower_chain(chain, ChainOutput::Slots)?;
                properties.push(if let JsNodeKind::Object(&[property]) = object.kind {
                    property
                } else {
                    b.spread(object)
                });
            } else {
                default_nodes.extend(chain);
            }
        }
        if !default_nodes.iter().all(|node| node.is_blank()) {
            if let Some(explicit_span) = span_by_slot_name.get(DEFAULT_SLOT) {
                return Err(errors::slot_duplicate(explicit_span.start, DEFAULT_SLOT));
            }
            let content = self.lower_to_array(b.collect_slice(default_nodes), PatchMode::FullDiff)?;
            properties.insert(0, b.property(DEFAULT_SLOT, b.arrow(&[], content)));
        }
        Ok(properties)
    }

    /// Builds an object with the one slot function that `child` defines.
    pub(super) fn build_slot_object(&mut self, child: &'a Element<'a>) -> Result<Js<'a>> {
        let slot = find_parent_slot(child).ok_or_else(|| errors::slot_misplaced(child.span.start))?;
        let mode = if is_stable(child) { PatchMode::FullDiff } else { PatchMode::Conditional };
        let property = self.build_slot_property(slot, |this| this.lower_slot_content(child, mode))?;
        Ok(self.b.object(&[property]))
    }

    fn lower_slot_content(&mut self, element: &'a Element<'a>, mode: PatchMode) -> Result<Js<'a>> {
        if !element.is_wrapper() {
            return Ok(self.b.array(&[self.lower_tag(element, mode)?]));
        }
        validate_wrapper(element, WrapperKey::Forbidden)?;
        self.lower_to_array(element.children, mode)
    }

    /// `lower_content` runs with the parameters of `slot` in scope.
    fn build_slot_property(
        &mut self,
        slot: &Directive<'a>,
        lower_content: impl FnOnce(&mut Self) -> Result<Js<'a>>,
    ) -> Result<Js<'a>> {
        let key = self.lower_argument(slot)?;
        let parameters =
            if slot.value.is_blank() { &[] } else { self.js_parser.parse_parameters(slot.value.to_span())? };
        let function = self.build_scoped_function(parameters, lower_content)?;
        Ok(match key {
            PropKey::Static(_) => build_static_property(self.b, slot.span, get_slot_name(slot), function),
            PropKey::Computed(name) => self.b.computed_property(name, function),
        })
    }

    /// Lowers a `<slot>` element.
    pub(super) fn lower_slot_outlet(&mut self, element: &'a Element<'a>, mode: PatchMode) -> Result<Js<'a>> {
        let is_conditional = mode == PatchMode::Conditional || !is_stable(element);
        let fallback_mode = if is_conditional { PatchMode::Conditional } else { PatchMode::FullDiff };
        let mut props = self.lower_explicit_props(element)?;
        let name = props.remove_prop("name").unwrap_or_else(|| self.b.string(DEFAULT_SLOT));
        let fallback = match element.children {
            [] => None,
            children => Some(self.lower_to_array(children, fallback_mode)?),
        };
        Ok(self.build_render_slot_call(name, props.into_object(self.b), fallback))
    }

    /// Outside any component, a `slot` directive defines an outlet whose fallback is `element`.
    pub(super) fn lower_directive_outlet(&mut self, element: &'a Element<'a>, slot: &Directive<'a>) -> Result<Js<'a>> {
        if self.is_inside_component || !slot.value.is_blank() {
            return Err(errors::slot_misplaced(slot.span.start));
        }
        let name = match self.lower_argument(slot)? {
            PropKey::Static(_) => self.b.string(get_slot_name(slot)),
            PropKey::Computed(name) => name,
        };
        let fallback = self.lower_slot_content(element, PatchMode::Conditional)?;
        Ok(self.build_render_slot_call(name, None, Some(fallback)))
    }

    fn build_render_slot_call(&mut self, name: Js<'a>, props: Option<Js<'a>>, fallback: Option<Js<'a>>) -> Js<'a> {
        let b = self.b;
        let slots = self.build_context_member(Span::NONE, "$slots");
        let props = props.unwrap_or_else(|| b.object(&[]));
        let render_fallback = fallback.map(|nodes| b.arrow(&[], nodes));
        call!(b, self.use_helper(Helper::RenderSlot), slots, name, props, render_fallback)
    }
}
