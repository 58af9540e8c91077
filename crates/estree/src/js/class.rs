//! Converts classes and decorators.

use oxc_ast::ast::{self as oxc, ClassElement};
use oxc_span::{GetSpan, Span};
use sv_base::js_value::is_whitespace;

use super::OxcConverter;
use crate::value::{Node, Value, list, list_if_nonempty};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_class(&self, class: &oxc::Class<'a>) -> Node<'a> {
        let span = class.decorators.first().map_or(class.span, |first| first.span.merge(class.span));
        let node = self
            .create_node(if class.is_declaration() { "ClassDeclaration" } else { "ClassExpression" }, span)
            .with_flag("declare", class.declare)
            .with_flag("abstract", class.r#abstract)
            .with_some("decorators", self.convert_decorators(&class.decorators))
            .with("id", class.id.as_ref().map(|id| self.convert_binding_identifier(id)))
            .with_some("typeParameters", self.convert_type_parameters(class.type_parameters.as_deref()));
        let implements = list_if_nonempty(&class.implements, |interface| {
            self.convert_heritage(interface.span, &interface.expression, interface.type_arguments.as_deref())
        });
        let members = list(&class.body.body, |member| self.convert_class_member(member));
        self.add_super_class(node, class.heritage.as_ref())
            .with_some("implements", implements)
            .with("body", self.create_node("ClassBody", class.body.span).with("body", members))
    }

    fn add_super_class(&self, class: Node<'a>, heritage: Option<&oxc::ClassHeritage<'a>>) -> Node<'a> {
        let Some(heritage) = heritage else { return class.with("superClass", Value::Null) };
        let super_class = self.convert_expression(&heritage.expression);
        let Some(arguments) = self.convert_type_arguments(heritage.type_arguments.as_deref()) else {
            return class.with("superClass", super_class);
        };
        // acorn-typescript parses `Base<T>` as an instantiation expression if a line break follows it.
        let end = arguments.head.span.end;
        let mut whitespace = self.js.source[end as usize..].chars().take_while(|&next| is_whitespace(next));
        if !whitespace.any(|next| next == '\n') {
            return class.with("superClass", super_class).with("superTypeParameters", arguments);
        }
        let instantiation = Node::with_loc(
            "TSInstantiationExpression",
            sv_base::Span::new(super_class.head.span.start, end),
            self.origin,
        );
        class.with("superClass", instantiation.with("expression", super_class).with("typeArguments", arguments))
    }

    pub(super) fn convert_heritage(
        &self,
        span: Span,
        name: &oxc::TSTypeName<'a>,
        arguments: Option<&oxc::TSTypeParameterInstantiation<'a>>,
    ) -> Node<'a> {
        self.create_node("TSExpressionWithTypeArguments", span)
            .with("expression", self.convert_type_name(name))
            .with_some("typeParameters", self.convert_type_arguments(arguments))
    }

    fn convert_class_member(&self, member: &ClassElement<'a>) -> Node<'a> {
        let create_member = |node_type| {
            self.create_node(node_type, member.span())
                .with_some("accessibility", member.accessibility().map(|modifier| modifier.as_str()))
                .with_flag("abstract", member.is_abstract())
                .with("static", member.r#static())
                .with("computed", member.computed())
                .with("key", member.property_key().map(|key| self.convert_property_key(key)))
        };
        match member {
            ClassElement::MethodDefinition(method) => create_member("MethodDefinition")
                .with_flag("override", method.r#override)
                .with_flag("optional", method.optional)
                .with("kind", get_method_kind(method.kind))
                .with_some("typeParameters", self.convert_type_parameters(method.value.type_parameters.as_deref()))
                .with("value", self.convert_method_value(&method.value))
                .with_some("decorators", self.convert_decorators(&method.decorators)),
            ClassElement::PropertyDefinition(property) => create_member("PropertyDefinition")
                .with_flag("declare", property.declare)
                .with_flag("override", property.r#override)
                .with_flag("readonly", property.readonly)
                .with_flag("optional", property.optional)
                .with_flag("definite", property.definite)
                .with_some("typeAnnotation", self.convert_type_annotation(property.type_annotation.as_deref()))
                .with("value", self.convert_optional_expression(property.value.as_ref()))
                .with_some("decorators", self.convert_decorators(&property.decorators)),
            ClassElement::AccessorProperty(property) => create_member("PropertyDefinition")
                .with("accessor", true)
                .with_flag("definite", property.definite)
                .with_some("typeAnnotation", self.convert_type_annotation(property.type_annotation.as_deref()))
                .with("value", self.convert_optional_expression(property.value.as_ref()))
                .with_some("decorators", self.convert_decorators(&property.decorators)),
            ClassElement::StaticBlock(block) => {
                self.create_node("StaticBlock", block.span).with("body", self.convert_statements(&[], &block.body))
            }
            ClassElement::TSIndexSignature(signature) => self.convert_index_signature(signature),
        }
    }

    pub(super) fn convert_decorators(&self, decorators: &[oxc::Decorator<'a>]) -> Option<Value<'a>> {
        list_if_nonempty(decorators, |decorator| self.convert_decorator(decorator))
    }

    fn convert_decorator(&self, decorator: &oxc::Decorator<'a>) -> Node<'a> {
        let mut expression = self.convert_expression(&decorator.expression);
        if !matches!(decorator.expression, oxc::Expression::ParenthesizedExpression(_)) {
            remove_optional_fields(&mut expression);
        }
        self.create_node("Decorator", decorator.span).with("expression", expression)
    }
}

fn get_method_kind(kind: oxc::MethodDefinitionKind) -> &'static str {
    match kind {
        oxc::MethodDefinitionKind::Constructor => "constructor",
        oxc::MethodDefinitionKind::Method => "method",
        oxc::MethodDefinitionKind::Get => "get",
        oxc::MethodDefinitionKind::Set => "set",
    }
}

/// Removes `optional` from the member expressions and the call of a decorator such as `@a.b()`, as in acorn-typescript.
fn remove_optional_fields(node: &mut Node) {
    node.remove("optional");
    for (key, value) in &mut node.fields {
        if matches!(*key, "callee" | "object")
            && let Value::Node(operand) = value
        {
            remove_optional_fields(operand);
        }
    }
}
