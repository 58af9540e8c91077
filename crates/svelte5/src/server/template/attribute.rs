//! Selects the attributes and bindings of an element that the server renders. `attribute_html` renders them one by one,
//! and `attribute_spread` from an object.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/element.js`.

use smallvec::SmallVec;
use sv_base::{Feature, Features, bindings, html, js_value};
use sv_emit::call;
use sv_syntax::ast::*;
use sv_syntax::js::{BinaryOperator, Js, JsNodeKind};

use super::async_dependencies::AsyncDependencies;
use super::value::Whitespace;
use crate::runtime;
use crate::server::Server;
use crate::shared::{Backend, needs_clsx};

/// An attribute or a spread that is rendered in a start tag.
#[derive(Clone, Copy)]
pub(super) enum RenderedAttribute<'a> {
    /// An attribute whose `value` is not lowered yet.
    Plain {
        name: &'a str,
        value: AttributeValue<'a>,
    },
    /// The attribute that reflects a `bind:` directive. Its `value` is lowered.
    Bound {
        name: &'a str,
        value: Js<'a>,
    },
    Spread(Expression<'a>),
}

/// The server-side meaning of the attributes and directives of one element.
#[derive(Default)]
struct ElementAttributes<'a> {
    rendered: SmallVec<RenderedAttribute<'a>, 8>,
    /// Whether the runtime must render `rendered` from an object.
    needs_spread: bool,
    /// The HTML that replaces the children, from `<textarea value>` or a binding.
    content: Option<Js<'a>>,
    /// The event attributes whose events may fire before hydration, which replays them.
    captured_events: SmallVec<&'a str, 2>,
}

impl<'a> ElementAttributes<'a> {
    fn capture_event(&mut self, element: &Element<'a>, name: &'a str) {
        if matches!(name, "onload" | "onerror")
            && html::is_load_error_element(element.name)
            && !self.captured_events.contains(&name)
        {
            self.captured_events.push(name);
        }
    }

    /// Captures the events that a spread or an action may listen to.
    fn capture_all_events(&mut self, element: &Element<'a>) {
        self.capture_event(element, "onload");
        self.capture_event(element, "onerror");
    }

    /// Whether `type="file"` is among the attributes so far.
    fn has_file_type(&self) -> bool {
        self.rendered.iter().any(|attribute| {
            matches!(*attribute, RenderedAttribute::Plain { name, value } if is_input_type(name, value, "file"))
        })
    }
}

impl<'a> Server<'a> {
    /// Appends the attributes of `element` to the template. Returns the HTML that replaces its children, if an
    /// attribute or a binding provides that.
    pub(super) fn build_element_attributes(
        &mut self,
        element: &'a Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let mut attributes = ElementAttributes::default();
        for attribute in self.analysis.structure.get_element_metadata(element).attributes {
            self.collect_attribute(element, attribute, &mut attributes, dependencies);
        }
        if attributes.needs_spread {
            self.push_spread_attributes(element, &attributes.rendered, dependencies);
        } else {
            for &attribute in &attributes.rendered {
                self.push_attribute(element, attribute, dependencies);
            }
        }
        for &name in &attributes.captured_events {
            self.template.push_texts([" ", name, "=\"this.__e=event\""]);
        }
        attributes.content
    }

    fn collect_attribute(
        &mut self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
        attributes: &mut ElementAttributes<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        match (attribute.kind, attribute.name) {
            (AttributeKind::Plain(_) | AttributeKind::Bind(_), "value") if element.name == "select" => {}
            (AttributeKind::Plain(value), "value") if element.name == "textarea" => {
                attributes.content = Some(self.build_textarea_content(value, dependencies));
            }
            (AttributeKind::Plain(_), name) if attribute.as_event_handler().is_some() => {
                attributes.capture_event(element, name);
            }
            (AttributeKind::Plain(_), "defaultValue" | "defaultChecked") if !self.has_rendered_defaults(element) => {}
            (AttributeKind::Plain(value), name) => {
                attributes.needs_spread |= matches!(name, "defaultValue" | "defaultChecked");
                let name = self.get_attribute_name(element, name);
                let value = if needs_clsx(attribute) { self.wrap_in_clsx(value) } else { value };
                attributes.rendered.push(RenderedAttribute::Plain { name, value });
            }
            (AttributeKind::Bind(target), name) => {
                self.collect_binding(element, name, target, attributes, dependencies)
            }
            (AttributeKind::Spread(argument), _) => {
                attributes.rendered.push(RenderedAttribute::Spread(argument));
                attributes.needs_spread = true;
                attributes.capture_all_events(element);
            }
            (AttributeKind::Use(_), _) => attributes.capture_all_events(element),
            _ => self.lower_and_discard_attribute(attribute),
        }
    }

    /// Whether the runtime renders `defaultValue` and `defaultChecked` of `element` as `value` and `checked`.
    fn has_rendered_defaults(&self, element: &Element<'a>) -> bool {
        element.is_regular_named("input") && self.analysis.features.contains(Feature::INPUT_DEFAULTS_RENDERED)
    }

    /// Adds `bind:name={target}` to `attributes`.
    fn collect_binding(
        &mut self,
        element: &Element<'a>,
        name: &'a str,
        target: Expression<'a>,
        attributes: &mut ElementAttributes<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        if is_client_only_binding(name, self.analysis.features) || name == "value" && attributes.has_file_type() {
            return;
        }
        let value = self.lower_bound_value(target);
        let value = dependencies.add_expression(self.unit, value, target.id);
        if name == "innerHTML" {
            attributes.content = Some(value);
        } else if html::is_content_editable_binding(name) || name == "value" && element.name == "textarea" {
            let restores_newline = (name == "value" || element.name == "pre")
                && self.analysis.features.contains(Feature::LEADING_NEWLINE_RESTORED_AT_RUNTIME);
            let escape_helper = if restores_newline { runtime::ESCAPE_LEADING_NEWLINE } else { runtime::ESCAPE };
            attributes.content = Some(call!(self.b, escape_helper, value));
        } else if name == "group" {
            if let Some(is_checked) = self.build_group_membership(element, value, dependencies) {
                attributes.rendered.push(RenderedAttribute::Bound { name: "checked", value: is_checked });
            }
        } else {
            attributes.rendered.push(RenderedAttribute::Bound { name: self.get_attribute_name(element, name), value });
        }
    }

    /// Lowers the expression of a client-only `attribute` only to reserve the names that this generates. Svelte does
    /// the same, so the numeric suffixes of later names depend on it.
    pub(super) fn lower_and_discard_attribute(&mut self, attribute: &Attribute<'a>) {
        let expression = match attribute.kind {
            AttributeKind::Plain(_) => attribute.as_event_handler(),
            AttributeKind::On(handler) => handler,
            AttributeKind::Attach(attachment) => Some(attachment),
            AttributeKind::Animate(call) | AttributeKind::Transition(call, _) => call.argument,
            _ => None,
        };
        if let Some(expression) = expression {
            self.lower_node(expression.node);
        }
    }

    /// Returns `name`, in lowercase if `element` is in the HTML namespace.
    pub(super) fn get_attribute_name(&self, element: &Element<'a>, name: &'a str) -> &'a str {
        if self.analysis.structure.get_element_metadata(element).namespace == Namespace::Html {
            self.b.alloc_str(js_value::to_lower_case(name))
        } else {
            name
        }
    }

    /// Lowers a read of the binding `target`, which may be a `getter, setter` pair.
    pub(super) fn lower_bound_value(&mut self, target: Expression<'a>) -> Js<'a> {
        let value = self.lower_node(target.node);
        match value.kind {
            JsNodeKind::Sequence(&[getter, ..]) => call!(self.b, getter),
            _ => value,
        }
    }

    /// Builds the `checked` value of `input` for `bind:group={group}`. Returns `None` if `input` has no `value`.
    fn build_group_membership(
        &mut self,
        input: &Element<'a>,
        group: Js<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let value =
            self.build_attribute_value(input.find_attribute_value("value")?, Whitespace::Preserve, dependencies);
        let is_checkbox = input.attributes.iter().any(|attribute| {
            attribute.as_plain_value().is_some_and(|value| is_input_type(attribute.name, value, "checkbox"))
        });
        if !is_checkbox {
            return Some(b.binary(group, BinaryOperator::StrictEquality, value));
        }
        let may_be_nullish = self.analysis.features.contains(Feature::CHECKBOX_GROUP_MAY_BE_NULLISH);
        let array = if may_be_nullish { b.coalesce(group, b.array(&[])) } else { group };
        Some(call!(b, b.static_member(array, "includes"), value))
    }

    /// Builds the content of `<textarea value>`. The HTML parser discards one leading newline, so that is doubled.
    fn build_textarea_content(
        &mut self,
        value: AttributeValue<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let b = self.b;
        if !self.analysis.features.contains(Feature::LEADING_NEWLINE_RESTORED_AT_RUNTIME) {
            let value = self.double_leading_newline(value);
            return call!(b, runtime::ESCAPE, self.build_attribute_value(value, Whitespace::Preserve, dependencies));
        }
        call!(b, runtime::ESCAPE_LEADING_NEWLINE, self.build_attribute_value(value, Whitespace::Preserve, dependencies))
    }

    /// Prepends a newline to `value` if its static text starts with one.
    fn double_leading_newline(&self, value: AttributeValue<'a>) -> AttributeValue<'a> {
        let b = self.b;
        let [Node::Text(text), rest @ ..] = value.get_chunks() else { return value };
        if html::strip_leading_newline(text.data).len() == text.data.len() {
            return value;
        }
        let text = Node::Text(b.arena.alloc(Text { data: b.concat_strs(["\n", text.data]), ..**text }));
        AttributeValue::Chunks(b.collect_slice([text].into_iter().chain(rest.iter().copied())))
    }

    fn wrap_in_clsx(&self, value: AttributeValue<'a>) -> AttributeValue<'a> {
        let b = self.b;
        let [Node::ExpressionTag(tag)] = value.get_chunks() else { return value };
        let expression = Expression { node: call!(b, runtime::CLSX, tag.expression.node), ..tag.expression };
        let tag = b.arena.alloc(Tag { expression, ..**tag });
        AttributeValue::Unquoted(b.arena.alloc([Node::ExpressionTag(tag)]))
    }

    /// Whether the client assigns `value` to the boolean DOM property `name`, for which `''` is false. The server
    /// runtime renders an attribute whose value is `''`, so the value must be coerced first.
    pub(super) fn is_coerced_to_boolean(&self, element: &Element<'a>, name: &str, value: AttributeValue<'a>) -> bool {
        let features = self.analysis.features;
        let is_boolean = match name {
            "multiple" => element.name != "select",
            "defaultchecked" => element.name == "input",
            _ => html::is_boolean_property(name, features),
        };
        is_boolean
            && features.contains(Feature::BOOLEAN_PROPERTIES_COERCED)
            && element.kind == ElementKind::Regular
            && !value.is_static()
            && !element.has_spread()
            && !element.is_custom_element()
    }
}

/// Whether the server renders neither an attribute nor content for `bind:name`.
fn is_client_only_binding(name: &str, features: Features) -> bool {
    if name == "focused" {
        return features.contains(Feature::FOCUSED_BINDING_NOT_RENDERED);
    }
    bindings::get_binding_property(name).is_some_and(|property| property.omit_in_ssr)
}

/// Whether the attribute `name` with `value` is `type="expected_type"`, in any letter case.
fn is_input_type(name: &str, value: AttributeValue, expected_type: &str) -> bool {
    name.eq_ignore_ascii_case("type") && value.as_text().is_some_and(|text| text.eq_ignore_ascii_case(expected_type))
}
