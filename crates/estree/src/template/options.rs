//! Converts the values of `<svelte:options>`.
//!
//! Upstream: `phases/1-parse/read/options.js`.

use sv_syntax::ast::{CustomElement, Namespace, SvelteOptions};
use sv_syntax::js::JsNodeKind;

use super::TemplateConverter;
use crate::value::{Node, Value};

impl<'a> TemplateConverter<'a> {
    pub(super) fn convert_options(&self, options: &SvelteOptions<'a>) -> Node<'a> {
        let namespace = options.namespace.map(|namespace| match namespace {
            Namespace::Html => "html",
            Namespace::Svg => "svg",
            Namespace::MathMl => "mathml",
        });
        Node::range(options.element.span)
            .with("attributes", self.convert_attributes(options.element.attributes))
            .with_some("runes", options.runes)
            .with_some("immutable", options.immutable)
            .with_some("accessors", options.accessors)
            .with_some("preserveWhitespace", options.preserve_whitespace)
            .with_some("namespace", namespace)
            .with_some("css", options.inject_css.then_some("injected"))
            .with_some("customRenderer", options.custom_renderer)
            .with_some("customElement", options.custom_element.map(|element| self.convert_custom_element(element)))
    }

    fn convert_custom_element(&self, element: CustomElement<'a>) -> Node<'a> {
        let props = element.props.map(|props| {
            let entries = props.iter().map(|prop| {
                let definition = Node::object()
                    .with_some("attribute", prop.attribute)
                    .with_some("reflect", prop.reflect)
                    .with_some("type", prop.type_name);
                (prop.name, definition.into())
            });
            Value::Dictionary(entries.collect())
        });
        let shadow = element.shadow.map(|shadow| match shadow.kind {
            JsNodeKind::String(mode) => Value::from(mode),
            _ => self.js.convert_property_value(shadow).into(),
        });
        Node::object()
            .with_some("tag", element.tag)
            .with_some("props", props)
            .with_some("shadow", shadow)
            .with_some("extend", element.extend.map(|extend| self.js.convert_property_value(extend)))
    }
}
