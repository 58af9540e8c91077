//! Reads `<svelte:options>`.
//!
//! Upstream (Svelte 4): `compile/Component.js`, `compile/nodes/Options.js`.

use sv_base::svelte4::{errors, warnings};
use sv_base::{Error, Result, Span};
use sv_syntax::ast::{Attribute, ElementKind, Node};
use sv_syntax::js::{Js, JsNodeKind};

use crate::html::get_namespace_url;
use crate::{CompileOptions, Component};

/// The compile options that `<svelte:options>` can override.
pub struct ComponentOptions<'a> {
    pub accessors: bool,
    pub immutable: bool,
    pub preserve_whitespace: bool,
    pub namespace: Option<&'a str>,
    pub custom_element: CustomElementOptions<'a>,
}

#[derive(Default)]
pub struct CustomElementOptions<'a> {
    pub tag: Option<&'a str>,
    /// For each entry of `customElement.props`, the prop's name and the properties of its definition.
    pub props: Vec<(&'a str, &'a [Js<'a>])>,
    /// Whether `customElement.shadow` is `"none"`.
    pub is_shadow_disabled: bool,
    pub extend: Option<Js<'a>>,
}

impl<'a> From<&CompileOptions<'a>> for ComponentOptions<'a> {
    fn from(compile_options: &CompileOptions<'a>) -> Self {
        ComponentOptions {
            accessors: compile_options.accessors,
            immutable: compile_options.immutable,
            preserve_whitespace: compile_options.preserve_whitespace,
            namespace: compile_options.namespace.and_then(get_namespace_url),
            custom_element: CustomElementOptions::default(),
        }
    }
}

impl<'a> Component<'a> {
    pub(super) fn read_component_options(&mut self) -> Result {
        let mut elements = self.root.fragment.nodes.iter().filter_map(|node| node.as_element());
        let Some(element) = elements.find(|element| element.kind == ElementKind::SvelteOptions) else { return Ok(()) };
        for attribute in element.attributes {
            if let Err(error) = self.read_option(attribute) {
                self.report_error(error)?;
            }
        }
        Ok(())
    }

    fn read_option(&mut self, attribute: &Attribute<'a>) -> Result {
        let span = attribute.span;
        let parts = attribute
            .as_plain_value()
            .ok_or_else(|| errors::invalid_options_attribute(span, span.get_text(self.source)))?
            .get_chunks();
        let value = match parts {
            [] => &JsNodeKind::Boolean(true),
            [Node::Text(text)] => &JsNodeKind::String(text.data),
            [Node::ExpressionTag(tag)] => &tag.expression.node.kind,
            _ => &JsNodeKind::Empty,
        };
        let read_boolean = |create_error: fn(Span) -> Error| match *value {
            JsNodeKind::Boolean(boolean) => Ok(boolean),
            _ => Err(create_error(span)),
        };
        match attribute.name {
            "accessors" => self.component_options.accessors = read_boolean(errors::invalid_accessors_value)?,
            "immutable" => self.component_options.immutable = read_boolean(errors::invalid_immutable_value)?,
            "preserveWhitespace" => {
                self.component_options.preserve_whitespace = read_boolean(errors::invalid_preserve_whitespace_value)?;
            }
            "namespace" => {
                let JsNodeKind::String(name) = value else { return Err(errors::invalid_namespace_attribute(span)) };
                let url = get_namespace_url(name).ok_or_else(|| errors::invalid_namespace_property(span, name))?;
                self.component_options.namespace = Some(url);
            }
            "tag" => {
                self.report_warning(warnings::tag_option_deprecated(span));
                self.read_tag(span, value)?;
            }
            "customElement" => match value {
                JsNodeKind::Object(properties) => self.read_custom_element(span, properties)?,
                JsNodeKind::Null => {}
                _ if matches!(parts, [Node::Text(_), ..]) => self.read_tag(span, value)?,
                _ => return Err(errors::invalid_custom_element(span)),
            },
            _ => return Err(errors::invalid_options_attribute(span, attribute.name)),
        }
        Ok(())
    }

    fn read_tag(&mut self, span: Span, value: &JsNodeKind<'a>) -> Result {
        let tag = match *value {
            JsNodeKind::Null | JsNodeKind::String("") => return Ok(()),
            JsNodeKind::String(tag) => tag,
            _ => return Err(errors::invalid_tag_attribute(span)),
        };
        let is_valid = tag.starts_with(|character: char| character.is_ascii_alphabetic())
            && tag.split_once('-').is_some_and(|(_, suffix)| !suffix.is_empty())
            && tag.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if !is_valid {
            return Err(errors::invalid_tag_property(span));
        }
        if !self.compile_options.custom_element {
            self.report_warning(warnings::missing_custom_element_option(span));
        }
        self.component_options.custom_element.tag = Some(tag);
        Ok(())
    }

    fn read_custom_element(&mut self, span: Span, properties: &'a [Js<'a>]) -> Result {
        let find_property = |name| {
            properties.iter().find_map(|property| {
                let (key, value) = get_named_property(property)?;
                (key == name).then_some((property.span, value))
            })
        };
        let (tag_span, tag) = find_property("tag").ok_or_else(|| errors::invalid_custom_element(span))?;
        self.read_tag(tag_span, &tag.kind)?;
        let custom_element = &mut self.component_options.custom_element;
        if let Some((_, props)) = find_property("props") {
            let JsNodeKind::Object(props) = props.kind else { return Err(errors::invalid_props_attribute(span)) };
            let definitions: Option<_> = props.iter().copied().map(read_prop_definition).collect();
            custom_element.props = definitions.ok_or_else(|| errors::invalid_props_attribute(span))?;
        }
        custom_element.is_shadow_disabled = match find_property("shadow") {
            None => false,
            Some((shadow_span, shadow)) => match shadow.kind {
                JsNodeKind::String("open") => false,
                JsNodeKind::String("none") => true,
                _ => return Err(errors::invalid_shadow_attribute(shadow_span)),
            },
        };
        custom_element.extend = find_property("extend").map(|(_, extend)| extend);
        Ok(())
    }
}

/// The key and the value of `property`, if its key is an identifier.
pub fn get_named_property<'a>(property: Js<'a>) -> Option<(&'a str, Js<'a>)> {
    match property.kind {
        JsNodeKind::Property { key, value, .. } if matches!(key.kind, JsNodeKind::IdentifierName(_)) => {
            Some((key.get_text(), value))
        }
        _ => None,
    }
}

/// Returns `None` if `property` is not a valid entry of `customElement.props`.
fn read_prop_definition<'a>(property: Js<'a>) -> Option<(&'a str, &'a [Js<'a>])> {
    let (name, definition) = get_named_property(property)?;
    let JsNodeKind::Object(fields) = definition.kind else { return None };
    let is_valid_field = |(key, value): (&str, Js)| {
        matches!(
            (key, &value.kind),
            ("type", JsNodeKind::String("Array" | "Boolean" | "Number" | "Object" | "String"))
                | ("reflect", JsNodeKind::Boolean(_))
                | ("attribute", JsNodeKind::String(_))
        )
    };
    fields.iter().all(|field| get_named_property(field).is_some_and(is_valid_field)).then_some((name, fields))
}
