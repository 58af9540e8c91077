//! Renders the attributes of an element as one object, which a spread or a dynamic tag requires.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`,
//! `compile/render_dom/wrappers/Element/SpreadAttribute.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::ElementWrapper;
use crate::dom::Renderer;
use crate::html;
use crate::names::NameSet;
use crate::runtime::build_property;
use crate::tree::{Attribute, Element};

/// The object that one attribute contributes to the merged attributes.
struct SpreadLevel<'a> {
    initial: Js<'a>,
    updated: Js<'a>,
    /// The test of whether the attribute has changed. `None` if it is static.
    update_condition: Option<Js<'a>>,
}

impl<'a> Renderer<'a, '_> {
    /// Builds a reference to the function that applies an object of attributes to `element`.
    fn build_attributes_setter(&mut self, element: &Element<'a>) -> Js<'a> {
        let b = self.b;
        if element.namespace == Some(html::SVG_NAMESPACE) {
            js!(b, "@set_svg_attributes")
        } else if let Some(tag) = element.tag_expression {
            let tag = self.lower_expression(tag);
            js!(b, "@set_dynamic_element_data(%tag)")
        } else {
            js!(b, "@set_attributes")
        }
    }

    /// Sets the attributes of `element`, a `<svelte:element>` without dynamic attributes, from an object literal.
    pub(super) fn add_static_attribute_object(&mut self, variable: Js<'a>, element: &Element<'a>) {
        let b = self.b;
        let properties = b.collect_slice(element.attributes.get().iter().map(|attribute| {
            let metadata = self.get_attribute_metadata(element, attribute);
            let value = self.lower_element_attribute_value(metadata, attribute);
            if attribute.as_spread().is_some() { b.spread(value) } else { build_property(b, metadata.get_key(), value) }
        }));
        let setter = self.build_attributes_setter(element);
        emit!(self, hydrate, "%setter(%variable, { %properties });");
    }

    fn build_spread_level(
        &mut self,
        variable: Js<'a>,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
    ) -> SpreadLevel<'a> {
        let b = self.b;
        let dependencies = self.component.get_dynamic_dependencies(attribute.iter_expressions());
        let mut update_condition = None;
        if let Some(spread) = attribute.as_spread() {
            let object = self.lower_expression(spread);
            if !dependencies.is_empty() {
                update_condition = Some(self.build_dirty_check(&dependencies));
            }
            return SpreadLevel { initial: object, updated: object, update_condition };
        }
        let lowered = self.lower_attribute(variable, element, attribute);
        if !dependencies.is_empty() {
            update_condition = Some(self.build_attribute_update_condition(variable, element, lowered, &dependencies));
        }
        let build_object = |value| b.object(&[build_property(b, lowered.metadata.get_key(), value)]);
        SpreadLevel {
            initial: build_object(lowered.value.build_initial_value(b)),
            updated: build_object(lowered.value.get_updated_value()),
            update_condition,
        }
    }

    pub(super) fn add_spread_attributes(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>) {
        let b = self.b;
        let element = wrapper.element;
        let data = wrapper.data_variable;
        let levels = self.generate_suffixed_id(variable, "_levels");
        let mut initial_levels = Vec::new();
        let mut updated_levels = Vec::new();
        for attribute in element.attributes.get() {
            let SpreadLevel { initial, updated, update_condition } =
                self.build_spread_level(variable, element, attribute);
            initial_levels.push(initial);
            updated_levels.push(match update_condition {
                Some(condition) => js!(b, "%condition && %updated"),
                None => updated,
            });
        }
        emit!(self, init, "let %levels = [%initial_levels]; let %data = {};");
        emit!(self, init, "for (let ##i = 0; #i < %levels.length; #i += 1) { %data = @assign(%data, %levels[#i]); }");
        let setter = self.build_attributes_setter(element);
        emit!(self, hydrate, "%setter(%variable, %data);");
        if wrapper.has_dynamic_attribute {
            emit!(self, update, "%setter(%variable, %data = @get_spread_update(%levels, [%updated_levels]));");
        }
        self.add_spread_value(variable, wrapper);
        if html::get_dom_property("autofocus", element.name).is_some() {
            emit!(self, mount, "if (%variable.autofocus) %variable.focus();");
        }
    }

    /// Applies the merged `value` of a `<select>` or a text `<input>` after mounting and on updates.
    fn add_spread_value(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>) {
        let b = self.b;
        let element = wrapper.element;
        let data = wrapper.data_variable;
        if element.name == "select" {
            let dependencies: NameSet =
                element.attributes.get().iter().flat_map(|attribute| attribute.dependencies).copied().collect();
            let is_dirty = self.build_dirty_check(&dependencies);
            let select = js!(b, "(%data.multiple ? @select_options : @select_option)(%variable, %data.value)");
            emit!(self, mount, "'value' in %data && %select;");
            emit!(self, update, "if (%is_dirty && 'value' in %data) %select;");
        } else if element.name == "input"
            && matches!(element.get_input_type(), None | Some("" | "email" | "password" | "text"))
            && element.get_attribute("value").is_some()
        {
            let assignment = statements!(b, "if ('value' in %data) { %variable.value = %data.value; }");
            let block = self.get_current_block();
            block.mount.push(assignment);
            block.update.push(assignment);
        }
    }
}
