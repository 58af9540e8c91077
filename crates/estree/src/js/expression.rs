//! Converts expressions.

use std::borrow::Cow;

use oxc_ast::ast::{self as oxc, Expression};
use oxc_span::{GetSpan, Span};
use sv_syntax::js::decode_string;

use super::OxcConverter;
use crate::value::{Node, Value, list};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_expression(&self, expression: &Expression<'a>) -> Node<'a> {
        let create_node = |node_type| self.create_node(node_type, expression.span());
        match expression {
            Expression::Identifier(identifier) => self.create_identifier(identifier.span, identifier.name.as_str()),
            Expression::StaticMemberExpression(_)
            | Expression::ComputedMemberExpression(_)
            | Expression::PrivateFieldExpression(_) => {
                self.convert_member_expression(expression.to_member_expression())
            }
            Expression::CallExpression(call) => self.convert_call_expression(call),
            Expression::BooleanLiteral(literal) => self.create_literal(literal.span, literal.value),
            Expression::NullLiteral(literal) => self.create_literal(literal.span, Value::Null),
            Expression::NumericLiteral(literal) => self.create_literal(literal.span, Value::Number(literal.value)),
            Expression::BigIntLiteral(literal) => self.convert_bigint_literal(literal),
            Expression::RegExpLiteral(literal) => self.convert_regexp_literal(literal.span),
            Expression::StringLiteral(literal) => self.convert_string_literal(literal),
            Expression::TemplateLiteral(template) => self.convert_template_literal(template),
            Expression::TaggedTemplateExpression(tagged) => create_node("TaggedTemplateExpression")
                .with("tag", self.convert_expression(&tagged.tag))
                .with("quasi", self.convert_template_literal(&tagged.quasi))
                .with_some("typeArguments", self.convert_type_arguments(tagged.type_arguments.as_deref())),
            Expression::ThisExpression(_) => create_node("ThisExpression"),
            Expression::Super(_) => create_node("Super"),
            Expression::ImportMeta(meta_property) => self.create_meta_property(meta_property.span, "import", "meta"),
            Expression::NewTarget(meta_property) => self.create_meta_property(meta_property.span, "new", "target"),
            Expression::ArrayExpression(array) => create_node("ArrayExpression")
                .with("elements", list(&array.elements, |element| self.convert_array_element(element))),
            Expression::ObjectExpression(object) => create_node("ObjectExpression")
                .with("properties", list(&object.properties, |property| self.convert_object_member(property))),
            Expression::ArrowFunctionExpression(arrow) => self.convert_arrow_function(arrow),
            Expression::FunctionExpression(function) => self.convert_function(function),
            Expression::ClassExpression(class) => self.convert_class(class),
            Expression::AssignmentExpression(assignment) => create_node("AssignmentExpression")
                .with("operator", assignment.operator.as_str())
                .with("left", self.convert_assignment_left(assignment))
                .with("right", self.convert_expression(&assignment.right)),
            Expression::UpdateExpression(update) => create_node("UpdateExpression")
                .with("operator", update.operator.as_str())
                .with("prefix", update.prefix)
                .with("argument", self.convert_simple_target(&update.argument)),
            Expression::UnaryExpression(unary) => self.convert_unary_expression(unary),
            Expression::BinaryExpression(binary) => self.add_binary_fields(
                create_node("BinaryExpression"),
                self.convert_expression(&binary.left),
                binary.operator.as_str(),
                &binary.right,
            ),
            Expression::LogicalExpression(logical) => self.add_binary_fields(
                create_node("LogicalExpression"),
                self.convert_expression(&logical.left),
                logical.operator.as_str(),
                &logical.right,
            ),
            Expression::PrivateInExpression(binary) => self.add_binary_fields(
                create_node("BinaryExpression"),
                self.convert_private_identifier(&binary.left),
                "in",
                &binary.right,
            ),
            Expression::ConditionalExpression(conditional) => create_node("ConditionalExpression")
                .with("test", self.convert_expression(&conditional.test))
                .with("consequent", self.convert_expression(&conditional.consequent))
                .with("alternate", self.convert_expression(&conditional.alternate)),
            Expression::SequenceExpression(sequence) => create_node("SequenceExpression")
                .with("expressions", list(&sequence.expressions, |item| self.convert_expression(item))),
            Expression::NewExpression(call) => create_node("NewExpression")
                .with("callee", self.convert_expression(&call.callee))
                .with_some("typeArguments", self.convert_type_arguments(call.type_arguments.as_deref()))
                .with("arguments", self.convert_arguments(&call.arguments)),
            Expression::ChainExpression(chain) => {
                create_node("ChainExpression").with("expression", self.convert_chain_element(&chain.expression))
            }
            Expression::AwaitExpression(expression) => {
                create_node("AwaitExpression").with("argument", self.convert_expression(&expression.argument))
            }
            Expression::YieldExpression(expression) => create_node("YieldExpression")
                .with("delegate", expression.delegate)
                .with("argument", self.convert_optional_expression(expression.argument.as_ref())),
            Expression::ImportExpression(import) => self.convert_import_expression(import),
            Expression::ParenthesizedExpression(parenthesized) if self.keeps_parentheses => {
                create_node("ParenthesizedExpression")
                    .with("expression", self.convert_expression(&parenthesized.expression))
            }
            Expression::ParenthesizedExpression(parenthesized) => self.convert_expression(&parenthesized.expression),
            Expression::TSAsExpression(cast) => {
                self.convert_cast("TSAsExpression", cast.span, &cast.expression, &cast.type_annotation)
            }
            Expression::TSSatisfiesExpression(cast) => {
                self.convert_cast("TSSatisfiesExpression", cast.span, &cast.expression, &cast.type_annotation)
            }
            Expression::TSTypeAssertion(assertion) => self.convert_type_assertion(assertion),
            Expression::TSNonNullExpression(assertion) => self.convert_non_null_expression(assertion),
            Expression::TSInstantiationExpression(instantiation) => create_node("TSInstantiationExpression")
                .with("expression", self.convert_expression(&instantiation.expression))
                .with("typeArguments", self.convert_type_arguments(Some(&instantiation.type_arguments))),
            Expression::JSXElement(_) | Expression::JSXFragment(_) | Expression::V8IntrinsicExpression(_) => {
                self.reject_syntax(expression.span())
            }
        }
    }

    pub(super) fn convert_optional_expression(&self, expression: Option<&Expression<'a>>) -> Option<Node<'a>> {
        expression.map(|expression| self.convert_expression(expression))
    }

    pub(super) fn create_literal(&self, span: Span, value: impl Into<Value<'a>>) -> Node<'a> {
        self.create_node("Literal", span).with("value", value).with("raw", self.get_source_text(span))
    }

    pub(super) fn convert_string_literal(&self, literal: &oxc::StringLiteral<'a>) -> Node<'a> {
        self.create_literal(literal.span, decode_string(literal.value))
    }

    pub(super) fn convert_bigint_literal(&self, literal: &oxc::BigIntLiteral<'a>) -> Node<'a> {
        let digits = literal.value.as_str();
        // In Svelte 4, `bigint` keeps the radix of the source.
        let text: Cow<str> = if self.js.is_svelte4() {
            self.get_source_text(literal.span).replace(['_', 'n'], "").into()
        } else {
            digits.into()
        };
        self.create_literal(literal.span, Value::BigInt(digits)).with("bigint", text)
    }

    fn convert_regexp_literal(&self, span: Span) -> Node<'a> {
        let (pattern, flags) = self.get_source_text(span)[1..].rsplit_once('/').unwrap_or_default();
        let regex = Node::object().with("pattern", pattern).with("flags", flags);
        self.create_literal(span, Value::RegExp { pattern, flags }).with("regex", regex)
    }

    pub(super) fn convert_template_literal(&self, template: &oxc::TemplateLiteral<'a>) -> Node<'a> {
        self.create_template_literal(
            template.span,
            list(&template.expressions, |expression| self.convert_expression(expression)),
            &template.quasis,
        )
    }

    pub(super) fn create_template_literal(
        &self,
        span: Span,
        expressions: Value<'a>,
        quasis: &[oxc::TemplateElement<'a>],
    ) -> Node<'a> {
        let quasis = list(quasis, |quasi| {
            let cooked = quasi.value.cooked.map(decode_string);
            let value = Node::object().with("raw", quasi.value.raw.as_str()).with("cooked", cooked);
            self.create_node("TemplateElement", quasi.span).with("value", value).with("tail", quasi.tail)
        });
        self.create_node("TemplateLiteral", span).with("expressions", expressions).with("quasis", quasis)
    }

    fn create_meta_property(&self, span: Span, meta: &'a str, property: &'a str) -> Node<'a> {
        self.create_node("MetaProperty", span)
            .with("meta", self.create_identifier(Span::sized(span.start, meta.len() as u32), meta))
            .with("property", self.create_identifier(Span::new(span.end - property.len() as u32, span.end), property))
    }

    pub(super) fn convert_unary_expression(&self, unary: &oxc::UnaryExpression<'a>) -> Node<'a> {
        self.create_node("UnaryExpression", unary.span)
            .with("operator", unary.operator.as_str())
            .with("prefix", true)
            .with("argument", self.convert_expression(&unary.argument))
    }

    fn add_binary_fields(&self, node: Node<'a>, left: Node<'a>, operator: &'a str, right: &Expression<'a>) -> Node<'a> {
        node.with("left", left).with("operator", operator).with("right", self.convert_expression(right))
    }

    pub(super) fn convert_member_expression(&self, member: &oxc::MemberExpression<'a>) -> Node<'a> {
        let property = match member {
            oxc::MemberExpression::StaticMemberExpression(member) => self.convert_identifier_name(&member.property),
            oxc::MemberExpression::ComputedMemberExpression(member) => self.convert_expression(&member.expression),
            oxc::MemberExpression::PrivateFieldExpression(member) => self.convert_private_identifier(&member.field),
        };
        self.create_node("MemberExpression", member.span())
            .with("object", self.convert_expression(member.object()))
            .with("property", property)
            .with("computed", member.is_computed())
            .with("optional", member.optional())
    }

    fn convert_call_expression(&self, call: &oxc::CallExpression<'a>) -> Node<'a> {
        let mut callee = self.convert_expression(&call.callee);
        let type_arguments = self.convert_type_arguments(call.type_arguments.as_deref());
        // With type arguments, only a call in an optional chain has `optional`. `?.<` also sets it on the callee.
        let has_optional = type_arguments.is_none() || call.optional || is_in_optional_chain(&call.callee);
        if type_arguments.is_some() && call.optional {
            callee.remove("optional");
            callee = callee.with("optional", true);
        }
        self.create_node("CallExpression", call.span)
            .with("callee", callee)
            .with("arguments", self.convert_arguments(&call.arguments))
            .with_some("typeArguments", type_arguments)
            .with_some("optional", has_optional.then_some(call.optional))
    }

    fn convert_chain_element(&self, element: &oxc::ChainElement<'a>) -> Node<'a> {
        match element {
            oxc::ChainElement::CallExpression(call) => self.convert_call_expression(call),
            oxc::ChainElement::TSNonNullExpression(assertion) => self.convert_non_null_expression(assertion),
            _ => self.convert_member_expression(element.to_member_expression()),
        }
    }

    fn convert_import_expression(&self, import: &oxc::ImportExpression<'a>) -> Node<'a> {
        let node =
            self.create_node("ImportExpression", import.span).with("source", self.convert_expression(&import.source));
        let options = self.convert_optional_expression(import.options.as_ref());
        if self.js.is_typescript {
            node.with_some("arguments", options.map(|options| Value::from_iter([options])))
        } else if options.is_some() || self.js.has_default_import_attributes() {
            node.with("options", options)
        } else {
            node
        }
    }

    fn convert_arguments(&self, arguments: &[oxc::Argument<'a>]) -> Value<'a> {
        list(arguments, |argument| match argument {
            oxc::Argument::SpreadElement(spread) => self.convert_spread_element(spread),
            _ => self.convert_expression(argument.to_expression()),
        })
    }

    fn convert_array_element(&self, element: &oxc::ArrayExpressionElement<'a>) -> Option<Node<'a>> {
        match element {
            oxc::ArrayExpressionElement::SpreadElement(spread) => Some(self.convert_spread_element(spread)),
            _ => self.convert_optional_expression(element.as_expression()),
        }
    }

    fn convert_spread_element(&self, spread: &oxc::SpreadElement<'a>) -> Node<'a> {
        self.create_node("SpreadElement", spread.span).with("argument", self.convert_expression(&spread.argument))
    }

    fn convert_object_member(&self, property: &oxc::ObjectPropertyKind<'a>) -> Node<'a> {
        match property {
            oxc::ObjectPropertyKind::SpreadProperty(spread) => self.convert_spread_element(spread),
            oxc::ObjectPropertyKind::ObjectProperty(property) => self.convert_property(
                property.span,
                &property.key,
                property.shorthand,
                self.convert_expression(&property.value),
            ),
            oxc::ObjectPropertyKind::MethodProperty(method) => self.convert_method_property(method),
        }
    }

    fn convert_method_property(&self, method: &oxc::ObjectMethodProperty<'a>) -> Node<'a> {
        let kind = match method.kind {
            oxc::ObjectMethodKind::Method => "init",
            oxc::ObjectMethodKind::Get => "get",
            oxc::ObjectMethodKind::Set => "set",
        };
        let type_parameters = self.convert_type_parameters(method.value.type_parameters.as_deref());
        let value = self.convert_method_value(&method.value).with_some("typeParameters", type_parameters);
        self.create_node("Property", method.span)
            .with("method", method.kind == oxc::ObjectMethodKind::Method)
            .with("shorthand", false)
            .with("computed", method.key.is_computed())
            .with("key", self.convert_property_key(&method.key))
            .with("value", value)
            .with("kind", kind)
    }

    pub(super) fn convert_property_key(&self, key: &oxc::PropertyKey<'a>) -> Node<'a> {
        match key {
            oxc::PropertyKey::StaticIdentifier(identifier) => self.convert_identifier_name(identifier),
            oxc::PropertyKey::StaticStringLiteral(literal) => self.convert_string_literal(literal),
            oxc::PropertyKey::StaticNumericLiteral(literal) => {
                self.create_literal(literal.span, Value::Number(literal.value))
            }
            oxc::PropertyKey::StaticBigIntLiteral(literal) => self.convert_bigint_literal(literal),
            oxc::PropertyKey::PrivateIdentifier(identifier) => self.convert_private_identifier(identifier),
            _ => self.convert_expression(key.to_expression()),
        }
    }

    pub(super) fn convert_identifier_name(&self, name: &oxc::IdentifierName<'a>) -> Node<'a> {
        self.create_identifier(name.span, name.name.as_str())
    }

    fn convert_private_identifier(&self, name: &oxc::PrivateIdentifier<'a>) -> Node<'a> {
        self.create_node("PrivateIdentifier", name.span).with("name", name.name.as_str())
    }

    pub(super) fn convert_cast(
        &self,
        node_type: &'static str,
        span: Span,
        operand: &Expression<'a>,
        target_type: &oxc::TSType<'a>,
    ) -> Node<'a> {
        self.create_node(node_type, span)
            .with("expression", self.convert_expression(operand))
            .with("typeAnnotation", self.convert_type(target_type))
    }

    pub(super) fn convert_type_assertion(&self, assertion: &oxc::TSTypeAssertion<'a>) -> Node<'a> {
        self.create_node("TSTypeAssertion", assertion.span)
            .with("typeAnnotation", self.convert_type(&assertion.type_annotation))
            .with("expression", self.convert_expression(&assertion.expression))
    }

    pub(super) fn convert_non_null_expression(&self, assertion: &oxc::TSNonNullExpression<'a>) -> Node<'a> {
        self.create_node("TSNonNullExpression", assertion.span)
            .with("expression", self.convert_expression(&assertion.expression))
    }
}

/// Whether `expression`, or any object or callee to its left, uses `?.`.
fn is_in_optional_chain(expression: &Expression) -> bool {
    match expression {
        Expression::CallExpression(call) => call.optional || is_in_optional_chain(&call.callee),
        Expression::TSNonNullExpression(assertion) => is_in_optional_chain(&assertion.expression),
        _ => expression
            .as_member_expression()
            .is_some_and(|member| member.optional() || is_in_optional_chain(member.object())),
    }
}
