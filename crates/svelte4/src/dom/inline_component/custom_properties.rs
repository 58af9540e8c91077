//! Renders the wrapper element that holds the CSS custom properties (`--name="value"`) of a component.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/InlineComponent/index.js`.

use sv_base::js_value::is_identifier_byte;
use sv_syntax::js::Js;

use super::InstanceVariables;
use crate::dom::Renderer;
use crate::dom::expression::{CachedValue, should_cache_value};
use crate::dom::render::MountTarget;
use crate::names::replace_with_underscores;
use crate::tree::{Attribute, InlineComponent};

impl<'a> Renderer<'a, '_> {
    /// Declares the variable of the wrapper element, if `inline_component` has custom properties.
    pub(super) fn declare_css_wrapper(&mut self, inline_component: &InlineComponent<'a>) -> Option<Js<'a>> {
        if inline_component.custom_properties.is_empty() {
            return None;
        }
        Some(self.add_variable(if inline_component.is_in_svg { "g" } else { "div" }, None))
    }

    /// Renders `variables.css_wrapper` at `target`, if it is set. Returns the target of the component itself.
    pub(super) fn render_css_wrapper(
        &mut self,
        inline_component: &InlineComponent<'a>,
        variables: InstanceVariables<'a>,
        target: MountTarget<'a>,
    ) -> MountTarget<'a> {
        let Some(element) = variables.css_wrapper else { return target };
        if inline_component.is_in_svg {
            emit!(self, create, "%element = @svg_element('g');");
        } else {
            emit!(self, create, "%element = @element('div');");
            emit!(self, hydrate, "@set_style(%element, 'display', 'contents');");
        }
        for attribute in inline_component.custom_properties {
            self.render_custom_property(element, attribute);
        }
        if target.parent_node.is_some() {
            self.mount_node(element, target);
        } else {
            emit!(self, mount, "@insert(#target, %element, #anchor);");
            emit!(self, destroy, "if (detaching && %{variables.instance}) @detach(%element);");
        }
        let child_nodes = self.generate_suffixed_id(element, "_nodes");
        if self.is_hydratable() {
            let parent_nodes = target.parent_nodes;
            if inline_component.is_in_svg {
                emit!(self, claim, "%element = @claim_svg_element(%parent_nodes, 'G', { style: true });");
            } else {
                emit!(self, claim, "%element = @claim_element(%parent_nodes, 'DIV', { style: true });");
            }
            emit!(self, claim, "var %child_nodes = @children(%element);");
        }
        MountTarget { parent_node: Some(element), parent_nodes: child_nodes, ..target }
    }

    fn render_custom_property(&mut self, element: Js<'a>, attribute: &Attribute<'a>) {
        let b = self.b;
        let name = attribute.name;
        let mut cache = None;
        if should_cache_value(attribute) {
            let base_name =
                replace_with_underscores(b, name, |byte| is_identifier_byte(byte) && !byte.is_ascii_digit());
            cache = Some(self.add_variable(b.concat_strs([base_name, "_last"]), None));
        }
        let value = CachedValue { expression: self.lower_attribute_value(attribute), cache };
        emit!(self, hydrate, "@set_style(%element, '%name', %{value.build_initial_value(b)});");
        let dependencies = self.component.get_dynamic_dependencies(attribute.iter_expressions());
        if !dependencies.is_empty() {
            let condition = value.with_change_check(b, self.build_dirty_check(&dependencies));
            emit!(self, update, "if (%condition) { @set_style(%element, '%name', %{value.get_updated_value()}); }");
        }
    }
}
