//! Renders the attributes of an element individually.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/Attribute.js`,
//! `compile/render_dom/wrappers/Element/fix_attribute_casing.js`.

use sv_base::html::fix_attribute_casing;
use sv_base::js_value::{is_identifier_byte, to_lower_case};
use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::ElementWrapper;
use super::style_attribute::parse_style_declarations;
use crate::chunks::build_concatenation;
use crate::dom::Renderer;
use crate::dom::expression::{CachedValue, should_cache_value};
use crate::html;
use crate::names::{Name, replace_with_underscores};
use crate::tree::{Attribute, Chunk, Element};

/// How an attribute is set on its element.
#[derive(Clone, Copy)]
pub struct AttributeMetadata<'a> {
    /// The attribute name, with its case normalized if `is_native_element` is set.
    pub name: &'a str,
    /// The DOM property that is assigned instead of the attribute.
    pub property_name: Option<&'a str>,
    /// Whether the attribute without a value means `true` rather than an empty string.
    is_boolean: bool,
    /// Whether the attribute is `src` or `srcset`, which the runtime compares as URLs.
    is_url: bool,
    /// Whether the element is neither a custom element nor in the `foreign` namespace.
    is_native_element: bool,
}

impl<'a> AttributeMetadata<'a> {
    /// Returns `property_name`, or else `name`.
    pub fn get_key(self) -> &'a str {
        self.property_name.unwrap_or(self.name)
    }
}

#[derive(Clone, Copy)]
pub struct LoweredAttribute<'a> {
    pub metadata: AttributeMetadata<'a>,
    pub value: CachedValue<'a>,
}

fn is_custom_element(element: &Element) -> bool {
    element.name.contains('-')
}

/// Whether the user can type text into `input`, or its `type` is unknown at compile time.
fn is_text_input(input: &Element) -> bool {
    const NON_TEXT_TYPES: [&str; 12] = [
        "button",
        "checkbox",
        "color",
        "date",
        "datetime-local",
        "file",
        "hidden",
        "image",
        "radio",
        "range",
        "reset",
        "submit",
    ];
    let Some(attribute) = input.get_static_attribute("type") else { return true };
    attribute.as_text().is_some_and(|input_type| !NON_TEXT_TYPES.contains(&input_type))
}

impl<'a> Renderer<'a, '_> {
    pub(super) fn add_attribute_dependencies(&mut self, element: &Element<'a>, attribute: &Attribute<'a>) {
        if attribute.dependencies.is_empty() {
            return;
        }
        self.add_dependencies(attribute.dependencies);
        match (element.name, attribute.name) {
            ("select", "value") => self.set_select_dependencies(attribute.dependencies),
            ("option", "value") => self.add_option_dependencies(attribute),
            _ => {}
        }
    }

    pub(super) fn get_attribute_metadata(
        &self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
    ) -> AttributeMetadata<'a> {
        let is_native_element = element.namespace != Some(html::FOREIGN_NAMESPACE) && !is_custom_element(element);
        let name =
            if is_native_element { self.b.alloc_str(fix_attribute_casing(attribute.name)) } else { attribute.name };
        let dom_property = if element.namespace.is_none() { html::get_dom_property(name, element.name) } else { None };
        // `__value` keeps a value that is not a string for the binding that reads it.
        let is_indirectly_bound_value = name == "value"
            && (element.name == "option"
                || (element.name == "input" && (element.has_binding("checked") || element.has_binding("group"))));
        let property_name = if !is_native_element {
            None
        } else if is_indirectly_bound_value {
            Some("__value")
        } else {
            dom_property
        };
        AttributeMetadata {
            name,
            property_name,
            is_boolean: dom_property.is_some_and(|property| html::is_boolean_attribute(&to_lower_case(property))),
            is_url: matches!(name, "src" | "srcset") && matches!(element.namespace, None | Some(html::HTML_NAMESPACE)),
            is_native_element,
        }
    }

    pub(super) fn lower_element_attribute_value(
        &mut self,
        metadata: AttributeMetadata<'a>,
        attribute: &Attribute<'a>,
    ) -> Js<'a> {
        let b = self.b;
        if attribute.is_true() && !metadata.is_boolean {
            return b.string("");
        }
        if let [Chunk::Expression(expression), Chunk::ScopeClass(scope_class)] = *attribute.get_chunks() {
            let class = self.lower_expression(expression);
            return build_concatenation(
                b,
                [b.string(""), js!(b, "@null_to_empty(%class) + '%scope_class'")].into_iter(),
            );
        }
        self.lower_attribute_value(attribute)
    }

    /// Lowers `attribute` of the element in `variable`, and declares its cache variable if it needs one.
    pub(super) fn lower_attribute(
        &mut self,
        variable: Js<'a>,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
    ) -> LoweredAttribute<'a> {
        let b = self.b;
        let metadata = self.get_attribute_metadata(element, attribute);
        let expression = self.lower_element_attribute_value(metadata, attribute);
        let mut cache = None;
        if metadata.is_url || should_cache_value(attribute) {
            let base_name =
                replace_with_underscores(b, metadata.name, |byte| is_identifier_byte(byte) && !byte.is_ascii_digit());
            cache = Some(self.add_variable(b.concat_strs([variable.get_text(), "_", base_name, "_value"]), None));
        }
        LoweredAttribute { metadata, value: CachedValue { expression, cache } }
    }

    /// Builds the test of whether an attribute with `dependencies` has to be set again.
    pub(super) fn build_attribute_update_condition(
        &mut self,
        variable: Js<'a>,
        element: &Element<'a>,
        LoweredAttribute { metadata, value }: LoweredAttribute<'a>,
        dependencies: &[Name],
    ) -> Js<'a> {
        let b = self.b;
        let is_dirty = self.build_dirty_check(dependencies);
        let mut condition = match value.cache {
            Some(cache) if metadata.is_url && metadata.name == "src" => {
                js!(b, "%is_dirty && !@src_url_equal(%variable.src, %cache = %{value.expression})")
            }
            _ => value.with_change_check(b, is_dirty),
        };
        // Assigning the current text of an input would move the caret.
        if metadata.is_native_element && element.name == "input" && metadata.name == "value" && is_text_input(element) {
            let dom_value = b.static_member(variable, metadata.get_key());
            condition = js!(b, "%condition && %dom_value !== %{value.get_updated_value()}");
        }
        self.with_current_check(condition)
    }

    pub(super) fn add_attributes(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>) {
        let element = wrapper.element;
        let attributes = element.attributes.get();
        if attributes.is_empty() {
            return;
        }
        if element.tag_expression.is_some() && !wrapper.has_dynamic_attribute {
            self.add_static_attribute_object(variable, element);
        } else if element.tag_expression.is_some() || element.has_spread() {
            self.add_spread_attributes(variable, wrapper);
        } else {
            for attribute in attributes {
                if attribute.name == "style"
                    && let Some(declarations) = parse_style_declarations(attribute.get_chunks())
                {
                    self.add_style_declarations(variable, declarations);
                } else {
                    self.add_attribute(variable, wrapper, attribute);
                }
            }
        }
    }

    fn add_attribute(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>, attribute: &Attribute<'a>) {
        let b = self.b;
        let element = wrapper.element;
        let lowered = self.lower_attribute(variable, element, attribute);
        let LoweredAttribute { metadata, value } = lowered;
        let mut select_statement = None;
        if metadata.is_native_element && element.name == "select" && metadata.name == "value" {
            let is_multiple =
                element.get_static_attribute("multiple").is_some_and(|multiple| multiple.as_text() != Some(""));
            let select = if is_multiple { js!(b, "@select_options") } else { js!(b, "@select_option") };
            let statement = statements!(b, "%select(%variable, %{value.expression});");
            self.get_current_block().mount.push(statement);
            select_statement = Some(statement);
        } else if metadata.is_url {
            self.add_initial_url(variable, element, lowered);
        } else {
            let statement = self.build_attribute_setter(variable, element, metadata, value.build_initial_value(b));
            self.get_current_block().hydrate.push(statement);
        }
        let mut value_sync = None;
        if metadata.property_name == Some("__value") {
            let statement = statements!(b, "@set_input_value(%variable, %variable.__value);");
            self.get_current_block().hydrate.push(statement);
            value_sync = Some(statement);
        }

        let dependencies =
            self.with_indirect_dependencies(self.component.get_dynamic_dependencies(attribute.iter_expressions()));
        if !dependencies.is_empty() {
            let mut flag_assignment = None;
            if attribute.name == "value" && element.has_binding("group") {
                let flag = self.add_variable("value_has_changed", Some(b.boolean(false)));
                wrapper.value_changed_flag.set(Some(flag));
                flag_assignment = Some(statements!(b, "%flag = true;"));
            }
            let update = select_statement.unwrap_or_else(|| self.build_attribute_update(variable, element, lowered));
            let condition = self.build_attribute_update_condition(variable, element, lowered, &dependencies);
            emit!(self, update, "if (%condition) { %*update %*value_sync %*flag_assignment }");
        }
        if metadata.name == "autofocus" {
            let focus = js!(b, "%variable.focus()");
            let statement = if attribute.is_true() {
                b.expression_statement(focus)
            } else {
                statements!(b, "if (%{value.expression}) %focus;")
            };
            self.get_current_block().autofocus = Some(statement);
        }
    }

    /// Sets `src` or `srcset` unless the element already has that URL, which would load the resource again.
    fn add_initial_url(&mut self, variable: Js<'a>, element: &Element<'a>, attribute: LoweredAttribute<'a>) {
        let b = self.b;
        let name = attribute.metadata.name;
        let url = attribute.value.build_initial_value(b);
        let is_equal = if name == "src" {
            js!(b, "@src_url_equal(%variable.src, %url)")
        } else {
            js!(b, "@srcset_url_equal(%variable, %url)")
        };
        let setter = if is_custom_element(element) { js!(b, "@set_custom_element_data") } else { js!(b, "@attr") };
        emit!(self, hydrate, "if (!%is_equal) %setter(%variable, '%name', %{attribute.value.get_updated_value()});");
    }

    /// Builds the statement that sets an attribute in the `update` method. With `dev`, a property is set by `prop_dev`.
    fn build_attribute_update(
        &self,
        variable: Js<'a>,
        element: &Element<'a>,
        attribute: LoweredAttribute<'a>,
    ) -> Js<'a> {
        let value = attribute.value.get_updated_value();
        match attribute.metadata.property_name {
            Some(property) if self.is_dev() => statements!(self.b, "@prop_dev(%variable, '%property', %value);"),
            _ => self.build_attribute_setter(variable, element, attribute.metadata, value),
        }
    }

    /// Builds the statement that sets an attribute of the element in `variable` to `value`.
    fn build_attribute_setter(
        &self,
        variable: Js<'a>,
        element: &Element<'a>,
        metadata: AttributeMetadata<'a>,
        value: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let name = metadata.name;
        if self.component.compile_options.legacy && element.name == "input" && name == "type" {
            statements!(b, "@set_input_type(%variable, %value);")
        } else if let Some(property_name) = metadata.property_name {
            let property = b.identifier_name(property_name);
            statements!(b, "%variable.%property = %value;")
        } else if is_custom_element(element) {
            statements!(b, "@set_custom_element_data(%variable, '%name', %value);")
        } else if name.starts_with("xlink:") {
            statements!(b, "@xlink_attr(%variable, '%name', %value);")
        } else {
            statements!(b, "@attr(%variable, '%name', %value);")
        }
    }
}
