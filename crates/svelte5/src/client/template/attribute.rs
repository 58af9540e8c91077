//! Lowers the attributes of an element: into the template if they are static, and otherwise into code.
//!
//! Upstream: `phases/3-transform/client/visitors/RegularElement.js`, `phases/3-transform/client/visitors/Attribute.js`,
//! `phases/3-transform/client/visitors/SpreadAttribute.js`, `phases/3-transform/client/visitors/shared/element.js`.

use std::borrow::Cow;

use sv_base::{Feature, Features, html, js_value};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::Memoizer;
use super::styling::append_scope_class;
use super::value::LoweredValue;
use crate::CompilationUnit;
use crate::client::Client;
use crate::runtime;
use crate::shared::Backend;

/// The element whose attributes and children are being lowered.
pub(super) struct ElementContext<'a> {
    pub element: &'a Element<'a>,
    /// Includes the attributes that the analysis added.
    pub attributes: &'a [Attribute<'a>],
    /// The variable that holds the DOM node.
    pub node: Js<'a>,
    /// The tag name, in lower case if `is_html`. Empty for `<svelte:element>`.
    pub name: &'a str,
    pub is_html: bool,
    pub has_spread: bool,
    /// Whether `multiple` is set asynchronously, so that the value of the `<select>` must be set after it.
    pub has_async_multiple: bool,
    pub is_custom_element: bool,
    preserves_attribute_case: bool,
    pub features: Features,
}

impl<'a> ElementContext<'a> {
    pub fn from_svelte_element(unit: &CompilationUnit<'a>, element: &'a Element<'a>, node: Js<'a>) -> Self {
        let metadata = unit.analysis.structure.get_element_metadata(element);
        ElementContext {
            element,
            attributes: metadata.attributes,
            node,
            name: "",
            is_html: false,
            has_spread: element.has_spread(),
            has_async_multiple: false,
            is_custom_element: unit.targets_dom() && element.is_custom_element(),
            preserves_attribute_case: metadata.namespace != Namespace::Html || !unit.targets_dom(),
            features: unit.analysis.features,
        }
    }

    pub fn from_regular_element(
        unit: &CompilationUnit<'a>,
        element: &'a Element<'a>,
        node: Js<'a>,
        parent_namespace: Namespace,
    ) -> Self {
        let is_html = parent_namespace == Namespace::Html && element.name != "svg" && unit.targets_dom();
        let name = if is_html { unit.b.alloc_str(js_value::to_lower_case(element.name)) } else { element.name };
        ElementContext { name, is_html, ..Self::from_svelte_element(unit, element, node) }
    }

    pub fn iter_plain_attributes(&self) -> impl Iterator<Item = (&'a Attribute<'a>, AttributeValue<'a>)> + use<'a> {
        self.attributes.iter().filter_map(|attribute| Some((attribute, attribute.as_plain_value()?)))
    }

    pub fn find_attribute_value(&self, name: &str) -> Option<AttributeValue<'a>> {
        self.iter_plain_attributes().find(|(attribute, _)| attribute.name == name).map(|(_, value)| value)
    }

    pub fn get_attribute_name(&self, attribute: &Attribute<'a>) -> Cow<'a, str> {
        if self.preserves_attribute_case {
            attribute.name.into()
        } else {
            html::normalize_attribute(attribute.name, self.features)
        }
    }

    pub fn has_binding(&self, name: &str) -> bool {
        self.attributes
            .iter()
            .any(|attribute| matches!(attribute.kind, AttributeKind::Bind(_)) && attribute.name == name)
    }

    fn has_attribute(&self, name: &str) -> bool {
        self.find_attribute_value(name).is_some()
    }

    /// Whether the attribute `name` is present with a value other than plain text.
    fn has_non_text_attribute(&self, name: &str) -> bool {
        self.find_attribute_value(name).is_some_and(|value| value.as_text().is_none())
    }

    fn has_attribute_kind(&self, predicate: fn(&AttributeKind) -> bool) -> bool {
        self.attributes.iter().any(|attribute| predicate(&attribute.kind))
    }

    /// Whether `name` is `class` or `style`, and the element has a directive of that kind.
    fn has_directives_for(&self, name: &str) -> bool {
        match name {
            "class" => self.has_attribute_kind(|kind| matches!(kind, AttributeKind::Class(_))),
            "style" => self.has_attribute_kind(|kind| matches!(kind, AttributeKind::Style(..))),
            _ => false,
        }
    }

    /// Whether `value` may be of any type, so that the runtime stores it in `__value`.
    pub fn needs_special_value_handling(&self) -> bool {
        matches!(self.name, "option" | "select") || self.has_binding("group") || self.has_binding("checked")
    }

    /// Whether this is a `<select>` whose `multiple` attribute is in the template until code sets its actual value.
    fn is_parsed_as_multiple(&self) -> bool {
        self.is_html && self.name == "select" && self.features.contains(Feature::SELECT_PARSED_AS_MULTIPLE)
    }

    /// Whether this is a `<select>` whose `defaultValue` selects an option.
    fn supports_default_selection(&self) -> bool {
        self.element.is_regular_named("select") && self.features.contains(Feature::SELECT_DEFAULT_VALUE)
    }

    /// Whether this is an `<input>` whose server-rendered value must not become the default of a form reset.
    fn should_remove_input_defaults(&self) -> bool {
        let is_dynamic = |name| self.has_binding(name) || self.has_non_text_attribute(name);
        self.name == "input"
            && !self.has_attribute("defaultValue")
            && !self.has_attribute("defaultChecked")
            && (self.has_spread || self.has_binding("group") || is_dynamic("value") || is_dynamic("checked"))
    }

    /// Whether this is a `<textarea>` whose server-rendered text must not become the default of a form reset.
    fn should_remove_textarea_child(&self) -> bool {
        self.name == "textarea"
            && (self.has_spread
                || self.has_binding("value")
                || self.has_non_text_attribute(if self.has_attribute("value") { "value" } else { "checked" }))
    }

    /// Whether a listener may miss a `load` or `error` event that fires before hydration.
    fn should_replay_events(&self) -> bool {
        html::is_load_error_element(self.name)
            && (self.has_spread
                || self.has_attribute_kind(|kind| matches!(kind, AttributeKind::Use(_)))
                || self.has_attribute("onload")
                || self.has_attribute("onerror"))
    }

    /// Whether `attribute`, whose normalized name is `name`, can be part of the template if its value is static.
    fn can_inline_attribute(&self, attribute: &Attribute<'a>, name: &str) -> bool {
        !(self.is_custom_element
            || html::cannot_be_set_statically(attribute.name)
            || (name == "value"
                && self.element.name == "textarea"
                && self.features.contains(Feature::TEXTAREA_VALUE_SET_FROM_CODE))
            || self.has_directives_for(name))
    }
}

impl<'a> Client<'a> {
    /// Moves a constant `is` attribute into the template. A customized built-in element needs it at creation.
    pub(super) fn inline_is_attribute(&mut self, context: &mut ElementContext<'a>) {
        if self.get_namespace() == Namespace::Html
            && let Some(value) = context.find_attribute_value("is")
            && let JsNodeKind::String(name) = self.build_unmemoized_value(value).kind
        {
            self.template.set_prop("is", name);
            let is_retained = |attribute: &Attribute| attribute.name != "is" || attribute.as_plain_value().is_none();
            context.attributes = self.b.collect_slice(context.attributes.iter().copied().filter(is_retained));
        }
    }

    /// Removes the server-rendered value of an `<input>` or a `<textarea>`, which a form reset would restore.
    pub(super) fn remove_form_defaults(&mut self, context: &ElementContext<'a>) {
        let b = self.b;
        // With a spread, `$.attribute_effect` removes the defaults.
        if !context.has_spread && context.should_remove_input_defaults() {
            self.push_init(call_statement!(b, runtime::REMOVE_INPUT_DEFAULTS, context.node));
        }
        if context.should_remove_textarea_child() {
            self.push_init(call_statement!(b, runtime::REMOVE_TEXTAREA_CHILD, context.node));
        }
    }

    pub(super) fn visit_element_attributes(&mut self, context: &mut ElementContext<'a>) {
        let b = self.b;
        if context.has_spread {
            if context.is_parsed_as_multiple() {
                self.template.set_prop("multiple", "");
            }
            self.build_attribute_effect(context);
        } else {
            for (attribute, value) in context.iter_plain_attributes() {
                self.visit_attribute(context, attribute, value);
            }
        }
        if context.should_replay_events() {
            self.statements.after_update.push(call_statement!(b, runtime::REPLAY_EVENTS, context.node));
        }
    }

    pub(super) fn visit_svelte_element_attributes(&mut self, context: &ElementContext<'a>) {
        let mut attributes = context.iter_plain_attributes();
        match (attributes.next(), attributes.next()) {
            _ if context.has_spread => self.build_attribute_effect(context),
            (None, _) => {}
            (Some((attribute, value)), None)
                if attribute.name.eq_ignore_ascii_case("class") && value.as_text().is_some() =>
            {
                self.build_set_class(context, attribute, value)
            }
            _ => self.build_attribute_effect(context),
        }
    }

    fn visit_attribute(
        &mut self,
        context: &mut ElementContext<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) {
        let b = self.b;
        let element = context.element;
        if let Some(handler) = attribute.as_event_handler() {
            let statement = self.visit_event_attribute(element, attribute, handler, context.node);
            self.statements.after_update.push(statement);
            return;
        }
        let name = b.alloc_str(context.get_attribute_name(attribute));
        let is_special_value = (attribute.name == "value" && context.needs_special_value_handling())
            || (name == "defaultValue" && context.supports_default_selection());
        match name {
            // `visit_special_value_attributes` sets these after the children.
            _ if is_special_value && self.targets_dom() => {}
            _ if value.is_static() && context.can_inline_attribute(attribute, name) => {
                let text = value.as_text().unwrap_or("");
                match name {
                    "class" if let Some(scope_class) = self.get_scope_class(element) => {
                        self.template.set_prop(attribute.name, append_scope_class(b, text, scope_class))
                    }
                    "class" if value.as_text() == Some("") => {}
                    _ => self.template.set_prop(attribute.name, text),
                }
            }
            "autofocus" if self.targets_dom() => {
                let value = self.build_unmemoized_value(value);
                self.push_init(call_statement!(b, runtime::AUTOFOCUS, context.node, value));
            }
            "class" => self.build_set_class(context, attribute, value),
            "style" => self.build_set_style(context, value),
            _ if context.is_custom_element => self.build_isolated_attribute_update(value, |value| {
                Some(call!(b, runtime::SET_CUSTOM_ELEMENT_DATA, context.node, b.string(attribute.name), value))
            }),
            "multiple" if element.name == "select" && context.is_parsed_as_multiple() => {
                self.visit_multiple_attribute(context, value)
            }
            _ => {
                let LoweredValue { value, has_state } = self.build_attribute_value(value, Self::memoize_expression);
                self.push_update_or_init(has_state, self.build_element_attribute_update(context, name, value));
            }
        }
    }

    /// Sets `value` in a separate effect, for an attribute whose update is not idempotent. `build_update` receives the
    /// lowered value, and returns `None` if no update is needed.
    pub(super) fn build_isolated_attribute_update(
        &mut self,
        value: AttributeValue<'a>,
        build_update: impl FnOnce(Js<'a>) -> Option<Js<'a>>,
    ) {
        let mut memoizer = Memoizer::default();
        let is_memoized = self.analysis.features.contains(Feature::CUSTOM_ELEMENT_ATTRIBUTES_MEMOIZED);
        let LoweredValue { value, has_state } = self.build_attribute_value(value, |client, value, id| {
            // An `await` is valid only in a memo.
            if is_memoized || client.analysis.get_expression_metadata(id).has_await {
                memoizer.add_expression(client.unit, value, id)
            } else {
                value
            }
        });
        let Some(update) = build_update(value) else { return };
        if has_state {
            self.push_init(memoizer.build_effect(self.unit, runtime::TEMPLATE_EFFECT, update));
        } else {
            self.push_init_expression(update);
        }
    }

    /// Builds the call that sets the attribute or property `name` to the lowered `value`.
    fn build_element_attribute_update(&self, context: &ElementContext<'a>, name: &'a str, value: Js<'a>) -> Js<'a> {
        let b = self.b;
        let node = context.node;
        let always_uses_helper = context.features.contains(Feature::DEFAULT_VALUE_ALWAYS_SET_BY_HELPER);
        match name {
            "value" => call!(b, runtime::SET_VALUE, node, value),
            "checked" => call!(b, runtime::SET_CHECKED, node, value),
            "selected" => call!(b, runtime::SET_SELECTED, node, value),
            "defaultValue" if always_uses_helper && self.targets_dom() => {
                // A static value is also the default, so it must be preserved when the default is replaced.
                let preserves_value = if self.has_static_value(context) { None } else { Some(b.boolean(false)) };
                call!(b, runtime::SET_DEFAULT_VALUE, node, value, preserves_value)
            }
            "defaultValue" if !always_uses_helper && self.has_static_value(context) => {
                call!(b, runtime::SET_DEFAULT_VALUE, node, value)
            }
            "defaultChecked" if context.find_attribute_value("checked").is_some_and(AttributeValue::is_true) => {
                call!(b, runtime::SET_DEFAULT_CHECKED, node, value)
            }
            _ if html::is_dom_property(name, context.features) && self.targets_dom() => {
                if context.features.contains(Feature::SET_PROPERTY_HELPER) {
                    call!(b, runtime::SET_PROPERTY, node, b.string(name), value)
                } else {
                    b.assign(b.static_member(node, name), value)
                }
            }
            _ => {
                let needs_xlink_helper = !context.features.contains(Feature::SET_ATTRIBUTE_HANDLES_XLINK)
                    && name.starts_with("xlink")
                    && self.targets_dom();
                let callee = if needs_xlink_helper { runtime::SET_XLINK_ATTRIBUTE } else { runtime::SET_ATTRIBUTE };
                call!(b, callee, node, b.string(name), value, self.build_skip_warning_flag(context))
            }
        }
    }

    /// Whether the element has a text `value` attribute, or is a `<textarea>` with children.
    fn has_static_value(&self, context: &ElementContext<'a>) -> bool {
        let element = context.element;
        context.find_attribute_value("value").and_then(AttributeValue::as_text).is_some()
            || (element.name == "textarea"
                && !self.analysis.structure.get_element_metadata(element).children.is_empty())
    }

    /// Builds `true` if a `svelte-ignore` comment disables `hydration_attribute_changed` for the element.
    fn build_skip_warning_flag(&self, context: &ElementContext<'a>) -> Option<Js<'a>> {
        self.b.optional_true(self.is_ignored(context.element.span, "hydration_attribute_changed"))
    }

    /// Sets all attributes from one object, because a spread can override any of them.
    fn build_attribute_effect(&mut self, context: &ElementContext<'a>) {
        let b = self.b;
        let unit = self.unit;
        let fragment_memoizer = std::mem::take(&mut self.statements.memoizer);
        let properties = self.build_attribute_properties(context);
        let memoizer = std::mem::replace(&mut self.statements.memoizer, fragment_memoizer);
        let sync_values = memoizer.build_sync_values(b);
        let async_values = memoizer.build_async_values(unit);
        self.push_init(call_statement!(
            b,
            runtime::ATTRIBUTE_EFFECT,
            context.node,
            b.arrow(memoizer.assign_ids(b), b.object(&properties)),
            sync_values,
            async_values,
            memoizer.build_blockers(unit),
            unit.get_scope_class(context.element).map(|scope_class| b.string(scope_class)),
            b.optional_true(context.should_remove_input_defaults()),
            self.build_skip_warning_flag(context)
        ));
    }

    /// Builds the properties of the object that `$.attribute_effect` applies.
    fn build_attribute_properties(&mut self, context: &ElementContext<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let mut properties = Vec::new();
        for attribute in context.attributes {
            match attribute.kind {
                AttributeKind::Spread(expression) => {
                    let value = self.lower_node(expression.node);
                    properties.push(b.spread(self.memoize_expression(value, expression.id)));
                }
                AttributeKind::Plain(value) => {
                    properties.push(self.build_attribute_property(context, attribute, value));
                }
                _ => {}
            }
        }
        if let Some(classes) = self.build_class_directives_object(context) {
            properties.push(b.computed_property(b.id(runtime::CLASS_SYMBOL), classes.value));
        }
        if let Some(styles) = self.build_style_directives_object(context) {
            properties.push(b.computed_property(b.id(runtime::STYLE_SYMBOL), styles.value));
        }
        properties
    }

    fn build_attribute_property(
        &mut self,
        context: &ElementContext<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let handler = attribute.as_event_handler();
        if let Some(handler) = handler {
            self.skip_arrow_body_validation(handler.node);
        }
        let mut value = self.build_attribute_value(value, Self::memoize_expression).value;
        // A handler with a stable identity is not attached again on each update.
        if handler.is_some() && value.as_function().is_some() {
            let identifier = self.generate_id("event_handler");
            self.push_init(b.var(identifier, value));
            value = identifier;
        }
        let is_select_default = self.targets_dom()
            && context.supports_default_selection()
            && attribute.name.eq_ignore_ascii_case("defaultValue");
        b.property(if is_select_default { "defaultValue" } else { attribute.name }, value)
    }
}
