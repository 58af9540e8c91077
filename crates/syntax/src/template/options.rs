//! Parses and validates `<svelte:options>`.
//!
//! Upstream: `phases/1-parse/read/options.js`.

use oxc_allocator::ArenaVec;
use sv_base::{Feature, Result, Span, errors};

use super::Parser;
use super::element::is_custom_element_character;
use crate::ast::*;
use crate::js::{Js, JsNodeKind};

const RESERVED_TAG_NAMES: [&str; 8] = [
    "annotation-xml",
    "color-profile",
    "font-face",
    "font-face-src",
    "font-face-uri",
    "font-face-format",
    "font-face-name",
    "missing-glyph",
];

impl<'a> Parser<'a, '_> {
    /// Removes `<svelte:options>` from the root nodes and parses its attributes.
    pub(super) fn extract_svelte_options(&mut self) -> Result<Option<SvelteOptions<'a>>> {
        let mut elements = self.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.as_element()?)));
        let Some((index, element)) = elements.find(|(_, element)| element.kind == ElementKind::SvelteOptions) else {
            return Ok(None);
        };
        self.nodes.remove(index);
        let mut options = SvelteOptions {
            element,
            runes: None,
            immutable: None,
            accessors: None,
            preserve_whitespace: None,
            namespace: None,
            inject_css: false,
            custom_element: None,
            custom_renderer: None,
        };
        for attribute in element.attributes {
            self.read_option(attribute, &mut options)?;
        }
        element.disallow_children()?;
        Ok(Some(options))
    }

    fn read_option(&self, attribute: &Attribute<'a>, options: &mut SvelteOptions<'a>) -> Result {
        let span = attribute.span;
        let value = attribute.as_plain_value().ok_or_else(|| errors::svelte_options_invalid_attribute(span))?;
        let static_value = match value.get_chunks() {
            [] => JsNodeKind::Boolean(true),
            [Node::Text(text)] => JsNodeKind::String(text.data),
            [Node::ExpressionTag(tag)] => tag.expression.node.kind.clone(),
            _ => JsNodeKind::Empty,
        };
        let reject_value =
            |expected| Err(errors::svelte_options_invalid_attribute_value(span, attribute.name, expected));
        match (attribute.name, static_value) {
            ("runes", JsNodeKind::Boolean(is_enabled)) => options.runes = Some(is_enabled),
            ("immutable", JsNodeKind::Boolean(is_enabled)) => options.immutable = Some(is_enabled),
            ("accessors", JsNodeKind::Boolean(is_enabled)) => options.accessors = Some(is_enabled),
            ("preserveWhitespace", JsNodeKind::Boolean(is_enabled)) => options.preserve_whitespace = Some(is_enabled),
            ("runes" | "immutable" | "accessors" | "preserveWhitespace", _) => return reject_value("true or false"),
            ("namespace", JsNodeKind::String("html")) => options.namespace = Some(Namespace::Html),
            ("namespace", JsNodeKind::String("svg" | Namespace::SVG_URL)) => options.namespace = Some(Namespace::Svg),
            ("namespace", JsNodeKind::String("mathml" | Namespace::MATHML_URL)) => {
                options.namespace = Some(Namespace::MathMl)
            }
            ("namespace", _) => return reject_value(r#""html", "mathml" or "svg""#),
            ("css", JsNodeKind::String("injected")) => options.inject_css = true,
            ("css", _) => return reject_value(r#""injected""#),
            (name @ "customRenderer", _) if !self.options.features.contains(Feature::CUSTOM_RENDERER) => {
                return Err(errors::svelte_options_unknown_attribute(span, name));
            }
            ("customRenderer", JsNodeKind::String(module)) => options.custom_renderer = Some(Some(module)),
            ("customRenderer", JsNodeKind::Null) => options.custom_renderer = Some(None),
            ("customRenderer", _) => return reject_value("a string or null"),
            ("customElement", _) => options.custom_element = self.read_custom_element(span, value)?,
            ("tag", _) => return Err(errors::svelte_options_deprecated_tag(span)),
            (name, _) => return Err(errors::svelte_options_unknown_attribute(span, name)),
        }
        Ok(())
    }

    fn read_custom_element(&self, span: Span, value: AttributeValue<'a>) -> Result<Option<CustomElement<'a>>> {
        let properties = match value.get_chunks().first() {
            Some(Node::Text(_)) => {
                return Ok(Some(CustomElement {
                    tag: Some(validate_tag_name(span, value.as_text())?),
                    ..Default::default()
                }));
            }
            Some(Node::ExpressionTag(tag)) if matches!(tag.expression.node.kind, JsNodeKind::Null) => return Ok(None),
            Some(Node::ExpressionTag(tag)) => get_object_entries(tag.expression.node),
            _ => None,
        };
        let properties = properties.ok_or_else(|| errors::svelte_options_invalid_customelement(span))?;
        let get_property = |name| properties.iter().find(|(key, _)| *key == name).map(|(_, value)| *value);
        let mut element =
            CustomElement { shadow: get_property("shadow"), extend: get_property("extend"), ..Default::default() };
        if let Some(tag) = get_property("tag") {
            let name = if let JsNodeKind::String(name) = tag.kind { Some(name) } else { None };
            element.tag = Some(validate_tag_name(Span::NONE, name)?);
        }
        if let Some(props) = get_property("props") {
            let props: Option<Vec<_>> = get_object_entries(props).and_then(|props| {
                props.into_iter().map(|(name, definition)| read_prop_definition(name, definition)).collect()
            });
            let props = props.ok_or_else(|| errors::svelte_options_invalid_customelement_props(span))?;
            element.props = Some(ArenaVec::from_iter_in(props, &self.arena).into_arena_slice());
        }
        if let Some(shadow) = element.shadow
            && !matches!(shadow.kind, JsNodeKind::String("open" | "none") | JsNodeKind::Object(_))
        {
            return Err(errors::svelte_options_invalid_customelement_shadow(span));
        }
        Ok(Some(element))
    }
}

/// Returns the key and the value of each property, if `object` is an object literal whose keys are all identifiers.
fn get_object_entries(object: Js<'_>) -> Option<Vec<(&str, Js<'_>)>> {
    let JsNodeKind::Object(properties) = object.kind else { return None };
    let entries = properties.iter().map(|property| match property.kind {
        JsNodeKind::Property { key, value, .. } if matches!(key.kind, JsNodeKind::IdentifierName(_)) => {
            Some((key.get_text(), value))
        }
        _ => None,
    });
    entries.collect()
}

fn read_prop_definition<'a>(name: &'a str, definition: Js<'a>) -> Option<CustomElementProp<'a>> {
    let mut prop = CustomElementProp { name, ..Default::default() };
    for (key, value) in get_object_entries(definition)? {
        match (key, &value.kind) {
            ("type", JsNodeKind::String(name @ ("String" | "Number" | "Boolean" | "Array" | "Object"))) => {
                prop.type_name = Some(name)
            }
            ("reflect", JsNodeKind::Boolean(is_enabled)) => prop.reflect = Some(*is_enabled),
            ("attribute", JsNodeKind::String(name)) => prop.attribute = Some(name),
            _ => return None,
        }
    }
    Some(prop)
}

fn validate_tag_name(span: Span, name: Option<&str>) -> Result<&str> {
    let is_valid = |name: &&str| {
        let is_allowed = |character: char| is_custom_element_character(character) && !character.is_ascii_uppercase();
        name.is_empty()
            || name.starts_with(|first: char| first.is_ascii_lowercase())
                && name.contains('-')
                && name.chars().all(is_allowed)
    };
    match name.filter(is_valid) {
        None => Err(errors::svelte_options_invalid_tagname(span)),
        Some(name) if RESERVED_TAG_NAMES.contains(&name) => Err(errors::svelte_options_reserved_tagname(span, name)),
        Some(name) => Ok(name),
    }
}
