//! Passes the attributes of an element to the runtime as one object, as a spread requires.
//!
//! Upstream: `phases/3-transform/server/visitors/shared/element.js`,
//! `phases/3-transform/server/visitors/SpreadAttribute.js`.

use sv_base::Feature;
use sv_emit::call;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::async_dependencies::AsyncDependencies;
use super::attribute::RenderedAttribute;
use super::value::Whitespace;
use crate::runtime;
use crate::server::Server;

const ELEMENT_IS_NAMESPACED: u8 = 1;
const ELEMENT_PRESERVE_ATTRIBUTE_CASE: u8 = 2;
const ELEMENT_IS_INPUT: u8 = 4;

/// The arguments that describe the attributes of an element to the runtime.
pub(super) struct SpreadArguments<'a> {
    pub object: Js<'a>,
    pub css_hash: Option<Js<'a>>,
    pub classes: Option<Js<'a>>,
    pub styles: Option<Js<'a>>,
    pub flags: Option<Js<'a>>,
}

impl<'a> Server<'a> {
    /// Appends the `$.attributes` call that renders the `attributes` of `element`.
    #[doc(alias = "build_element_spread_attributes")]
    pub(super) fn push_spread_attributes(
        &mut self,
        element: &'a Element<'a>,
        attributes: &[RenderedAttribute<'a>],
        dependencies: &mut AsyncDependencies<'a>,
    ) {
        let SpreadArguments { object, css_hash, classes, styles, flags } =
            self.prepare_element_spread(element, attributes, dependencies);
        self.template.push_expression(call!(self.b, runtime::ATTRIBUTES, object, css_hash, classes, styles, flags));
    }

    /// Builds the arguments for all attributes and bindings of `element`, a `<select>` or an `<option>`.
    pub(super) fn prepare_element_spread_object(
        &mut self,
        element: &'a Element<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> SpreadArguments<'a> {
        let b = self.b;
        let attributes = self.analysis.structure.get_element_metadata(element).attributes;
        let attributes = b.collect_slice(attributes.iter().filter_map(|attribute| match attribute.kind {
            AttributeKind::Plain(value) => {
                Some(RenderedAttribute::Plain { name: self.get_attribute_name(element, attribute.name), value })
            }
            AttributeKind::Bind(target) => {
                let value = self.lower_select_binding(target);
                Some(RenderedAttribute::Bound { name: self.get_attribute_name(element, attribute.name), value })
            }
            AttributeKind::Spread(argument) => Some(RenderedAttribute::Spread(argument)),
            _ => None,
        }));
        self.prepare_element_spread(element, attributes, dependencies)
    }

    /// Lowers a read of `target`, the expression of a binding on a `<select>` or an `<option>`.
    fn lower_select_binding(&mut self, target: Expression<'a>) -> Js<'a> {
        if let JsNodeKind::Sequence(&[getter, ..]) = target.node.kind
            && !self.analysis.features.contains(Feature::SELECT_BINDING_GETTER_LOWERED)
        {
            return call!(self.b, getter);
        }
        self.lower_bound_value(target)
    }

    fn prepare_element_spread(
        &mut self,
        element: &'a Element<'a>,
        attributes: &[RenderedAttribute<'a>],
        dependencies: &mut AsyncDependencies<'a>,
    ) -> SpreadArguments<'a> {
        let b = self.b;
        let classes = self.build_spread_class_directives(element, dependencies);
        let styles = self.build_spread_style_directives(element, dependencies);
        let object = self.build_spread_object(element, attributes, dependencies);
        let css_hash = self.get_scope_class(element).map(|scope_class| b.string(scope_class));
        let flags = self.get_element_flags(element).map(|flags| b.number(flags));
        SpreadArguments { object, css_hash, classes, styles, flags }
    }

    fn build_spread_object(
        &mut self,
        element: &Element<'a>,
        attributes: &[RenderedAttribute<'a>],
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let b = self.b;
        b.object(b.collect_slice(attributes.iter().map(|&attribute| match attribute {
            RenderedAttribute::Plain { name, value } => self.build_spread_property(element, name, value, dependencies),
            RenderedAttribute::Bound { name, value } => b.property(name, value),
            RenderedAttribute::Spread(argument) => b.spread(self.lower_async_expression(argument, dependencies)),
        })))
    }

    fn build_spread_property(
        &mut self,
        element: &Element<'a>,
        name: &'a str,
        source_value: AttributeValue<'a>,
        dependencies: &mut AsyncDependencies<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let mut value = self.build_attribute_value(source_value, Whitespace::from_attribute_name(name), dependencies);
        if name != "checked" && self.is_coerced_to_boolean(element, name, source_value) {
            value = b.not(b.not(value));
        }
        let is_select_default = name == "defaultvalue"
            && element.is_regular_named("select")
            && self.analysis.features.contains(Feature::SELECT_DEFAULT_VALUE);
        b.property(if is_select_default { "defaultValue" } else { name }, value)
    }

    fn get_element_flags(&self, element: &Element<'a>) -> Option<u8> {
        match self.analysis.structure.get_element_metadata(element).namespace {
            Namespace::Svg | Namespace::MathMl => Some(ELEMENT_IS_NAMESPACED | ELEMENT_PRESERVE_ATTRIBUTE_CASE),
            Namespace::Html if element.is_custom_element() => Some(ELEMENT_PRESERVE_ATTRIBUTE_CASE),
            Namespace::Html if element.is_regular_named("input") => Some(ELEMENT_IS_INPUT),
            Namespace::Html => None,
        }
    }
}
