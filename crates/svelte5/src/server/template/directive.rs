//! Builds the objects that pass `class:` and `style:` directives to the runtime.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/element.js`.

use sv_base::{Feature, js_value};
use sv_emit::Builder;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::async_dependencies::AsyncDependencies;
use super::value::Whitespace;
use crate::server::Server;
use crate::shared::StyleDirectivesBuilder;

impl<'a> Server<'a> {
    /// Builds the object of the `class:` directives of `element`.
    pub(super) fn build_class_directives(
        &mut self,
        element: &Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let properties = b.collect_slice(element.attributes.iter().filter_map(|attribute| {
            let AttributeKind::Class(condition) = attribute.kind else { return None };
            Some(b.keyed_property(b.string(attribute.name), self.lower_async_expression(condition, dependencies)))
        }));
        build_optional_object(b, properties)
    }

    /// Like `build_class_directives`, for an `element` whose attributes are rendered from an object.
    pub(super) fn build_spread_class_directives(
        &mut self,
        element: &Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let properties = b.collect_slice(element.attributes.iter().filter_map(|attribute| {
            let AttributeKind::Class(condition) = attribute.kind else { return None };
            let value = if condition.node.get_identifier_name() == Some(attribute.name) {
                self.lower_shorthand(condition, dependencies)
            } else {
                self.lower_async_expression(condition, dependencies)
            };
            Some(b.property(attribute.name, value))
        }));
        build_optional_object(b, properties)
    }

    /// Builds the object of the `style:` directives of `element`, or a `[normal, important]` pair of objects.
    #[doc(alias = "build_attr_style")]
    pub(super) fn build_style_directives(
        &mut self,
        element: &Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let mut styles = StyleDirectivesBuilder::default();
        for attribute in element.attributes {
            let Some(value) = self.build_style_directive_value(attribute, dependencies) else { continue };
            let is_custom_property = attribute.name.starts_with("--");
            let name =
                if is_custom_property { attribute.name } else { b.alloc_str(js_value::to_lower_case(attribute.name)) };
            styles.push_directive(attribute, b.property(name, value));
        }
        styles.build_object(b)
    }

    /// Like `build_style_directives`, for an `element` whose attributes are rendered from an object.
    pub(super) fn build_spread_style_directives(
        &mut self,
        element: &Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        if self.analysis.features.contains(Feature::SPREAD_STYLE_DIRECTIVES_KEEP_IMPORTANT) {
            return self.build_style_directives(element, dependencies);
        }
        let b = self.b;
        let properties = b.collect_slice(element.attributes.iter().filter_map(|attribute| {
            Some(b.property(attribute.name, self.build_style_directive_value(attribute, dependencies)?))
        }));
        build_optional_object(b, properties)
    }

    /// Returns `None` if `attribute` is not a `style:` directive.
    fn build_style_directive_value(
        &mut self,
        attribute: &Attribute<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Option<Js<'a>> {
        let AttributeKind::Style(value, shorthand) = attribute.kind else { return None };
        Some(match value {
            AttributeValue::True => self.lower_shorthand(shorthand, dependencies),
            _ => self.build_attribute_value(value, Whitespace::Collapse, dependencies),
        })
    }

    /// Lowers `identifier`, the value of a directive of the same name.
    fn lower_shorthand(&mut self, identifier: Expression<'a>, dependencies: &mut AsyncDependencies<'a>) -> Js<'a> {
        if !self.analysis.features.contains(Feature::SHORTHAND_DIRECTIVES_LOWERED) {
            return identifier.node;
        }
        self.lower_async_expression(identifier, dependencies)
    }
}

fn build_optional_object<'a>(b: Builder<'a>, properties: &[Js<'a>]) -> Option<Js<'a>> {
    if properties.is_empty() { None } else { Some(b.object(properties)) }
}
