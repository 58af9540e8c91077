//! Converts attributes and directives.
//!
//! Upstream: `phases/1-parse/state/element.js`, `legacy.js`.

use sv_syntax::ast::{self, Attribute, AttributeKind, TransitionDirection};
use sv_syntax::js::Js;

use super::TemplateConverter;
use crate::value::{Node, Value, list};

impl<'a> TemplateConverter<'a> {
    pub(super) fn convert_attributes(&self, attributes: &[Attribute<'a>]) -> Value<'a> {
        list(attributes, |attribute| self.convert_attribute(attribute))
    }

    fn convert_attribute(&self, attribute: &Attribute<'a>) -> Node<'a> {
        let create_node = |modern_type, legacy_type| {
            Node::new(if self.is_legacy { legacy_type } else { modern_type }, attribute.span)
        };
        let create_named = |modern_type, legacy_type| {
            let name_loc = (!self.js.is_svelte4()).then_some(Value::Location(attribute.name_span));
            create_node(modern_type, legacy_type).with("name", attribute.name).with_some("name_loc", name_loc)
        };
        let convert_modifiers = || list(attribute.modifiers, |&modifier| modifier);
        let create_directive = |modern_type, legacy_type, value: Option<Js<'a>>| {
            let expression = value.map(|value| {
                let is_shorthand = value.span.start < attribute.name_span.end;
                if is_shorthand {
                    Node::new("Identifier", value.span).with("name", attribute.name)
                } else {
                    self.js.convert_node(value)
                }
            });
            create_named(modern_type, legacy_type).with("expression", expression).with("modifiers", convert_modifiers())
        };
        let get_node = |expression: Option<ast::Expression<'a>>| expression.map(|expression| expression.node);
        match attribute.kind {
            AttributeKind::Plain(value) => {
                create_named("Attribute", "Attribute").with("value", self.convert_attribute_value(attribute, value))
            }
            AttributeKind::Style(value, _) => create_named("StyleDirective", "StyleDirective")
                .with("modifiers", convert_modifiers())
                .with("value", self.convert_attribute_value(attribute, value)),
            AttributeKind::Spread(expression) => {
                create_node("SpreadAttribute", "Spread").with("expression", self.convert_expression(expression))
            }
            AttributeKind::Attach(expression) => {
                create_node("AttachTag", "AttachTag").with("expression", self.convert_expression(expression))
            }
            AttributeKind::Bind(expression) => create_directive("BindDirective", "Binding", Some(expression.node)),
            AttributeKind::Class(expression) => create_directive("ClassDirective", "Class", Some(expression.node)),
            AttributeKind::On(handler) => create_directive("OnDirective", "EventHandler", get_node(handler)),
            AttributeKind::Let(directive) => create_directive("LetDirective", "Let", directive.value),
            AttributeKind::Use(directive) => create_directive("UseDirective", "Action", get_node(directive.argument)),
            AttributeKind::Animate(directive) => {
                create_directive("AnimateDirective", "Animation", get_node(directive.argument))
            }
            AttributeKind::Transition(directive, direction) => {
                create_directive("TransitionDirective", "Transition", get_node(directive.argument))
                    .with("intro", direction != TransitionDirection::Out)
                    .with("outro", direction != TransitionDirection::In)
            }
        }
    }

    fn convert_attribute_value(&self, attribute: &Attribute<'a>, value: ast::AttributeValue<'a>) -> Value<'a> {
        let tag = match value {
            ast::AttributeValue::True => return true.into(),
            ast::AttributeValue::Chunks(chunks) => return self.convert_nodes(chunks),
            ast::AttributeValue::Unquoted([ast::Node::ExpressionTag(tag)]) if tag.span == attribute.name_span => {
                Node::new(if self.is_legacy { "AttributeShorthand" } else { "ExpressionTag" }, tag.span)
                    .with("expression", self.js.convert_template_identifier(tag.expression.node))
            }
            ast::AttributeValue::Unquoted(&[tag]) => self.convert_node(tag),
        };
        if self.is_legacy { Value::from_iter([tag]) } else { tag.into() }
    }
}
