//! Converts TypeScript types.

use oxc_ast::ast::{self as oxc, TSType};
use oxc_span::{GetSpan, Span};

use super::OxcConverter;
use crate::value::{Node, Value, list};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_type(&self, ts_type: &TSType<'a>) -> Node<'a> {
        let create_node = |node_type| self.create_node(node_type, ts_type.span());
        let convert_types = |types: &[TSType<'a>]| list(types, |ts_type| self.convert_type(ts_type));
        match ts_type {
            TSType::TSAnyKeyword(_) => create_node("TSAnyKeyword"),
            TSType::TSBigIntKeyword(_) => create_node("TSBigIntKeyword"),
            TSType::TSBooleanKeyword(_) => create_node("TSBooleanKeyword"),
            TSType::TSNeverKeyword(_) => create_node("TSNeverKeyword"),
            TSType::TSNullKeyword(_) => create_node("TSNullKeyword"),
            TSType::TSNumberKeyword(_) => create_node("TSNumberKeyword"),
            TSType::TSObjectKeyword(_) => create_node("TSObjectKeyword"),
            TSType::TSStringKeyword(_) => create_node("TSStringKeyword"),
            TSType::TSSymbolKeyword(_) => create_node("TSSymbolKeyword"),
            TSType::TSUndefinedKeyword(_) => create_node("TSUndefinedKeyword"),
            TSType::TSUnknownKeyword(_) => create_node("TSUnknownKeyword"),
            TSType::TSVoidKeyword(_) => create_node("TSVoidKeyword"),
            TSType::TSThisType(_) => create_node("TSThisType"),
            TSType::TSIntrinsicKeyword(keyword) => {
                create_node("TSTypeReference").with("typeName", self.create_identifier(keyword.span, "intrinsic"))
            }
            TSType::TSTypeReference(reference) => create_node("TSTypeReference")
                .with("typeName", self.convert_type_name(&reference.type_name))
                .with_some("typeArguments", self.convert_type_arguments(reference.type_arguments.as_deref())),
            TSType::TSUnionType(union_type) => {
                create_node("TSUnionType").with("types", convert_types(&union_type.types))
            }
            TSType::TSIntersectionType(intersection) => {
                create_node("TSIntersectionType").with("types", convert_types(&intersection.types))
            }
            TSType::TSParenthesizedType(parenthesized) => create_node("TSParenthesizedType")
                .with("typeAnnotation", self.convert_type(&parenthesized.type_annotation)),
            TSType::TSArrayType(array) => {
                create_node("TSArrayType").with("elementType", self.convert_type(&array.element_type))
            }
            TSType::TSIndexedAccessType(access) => create_node("TSIndexedAccessType")
                .with("objectType", self.convert_type(&access.object_type))
                .with("indexType", self.convert_type(&access.index_type)),
            TSType::TSTypeOperatorType(operation) => create_node("TSTypeOperator")
                .with("operator", operation.operator.to_str())
                .with("typeAnnotation", self.convert_type(&operation.type_annotation)),
            TSType::TSConditionalType(conditional) => create_node("TSConditionalType")
                .with("checkType", self.convert_type(&conditional.check_type))
                .with("extendsType", self.convert_type(&conditional.extends_type))
                .with("trueType", self.convert_type(&conditional.true_type))
                .with("falseType", self.convert_type(&conditional.false_type)),
            TSType::TSInferType(infer) => {
                create_node("TSInferType").with("typeParameter", self.convert_type_parameter(&infer.type_parameter))
            }
            TSType::TSLiteralType(literal) => {
                create_node("TSLiteralType").with("literal", self.convert_literal_type(&literal.literal))
            }
            TSType::TSTemplateLiteralType(template) => create_node("TSLiteralType").with(
                "literal",
                self.create_template_literal(template.span, convert_types(&template.types), &template.quasis),
            ),
            TSType::TSTypeLiteral(literal) => {
                create_node("TSTypeLiteral").with("members", self.convert_signatures(&literal.members))
            }
            TSType::TSMappedType(mapped) => self.convert_mapped_type(mapped),
            TSType::TSTupleType(tuple) => create_node("TSTupleType")
                .with("elementTypes", list(&tuple.element_types, |element| self.convert_tuple_element(element))),
            TSType::TSNamedTupleMember(member) => create_node("TSNamedTupleMember")
                .with("label", self.convert_identifier_name(&member.label))
                .with("optional", member.optional)
                .with("elementType", self.convert_tuple_element(&member.element_type)),
            TSType::TSFunctionType(function) => self.add_signature_fields(
                create_node("TSFunctionType"),
                function.type_parameters.as_deref(),
                self.convert_parameters(function.this_param.as_deref(), &function.params),
                Some(&function.return_type),
            ),
            TSType::TSConstructorType(constructor) => self.add_signature_fields(
                create_node("TSConstructorType").with("abstract", constructor.r#abstract),
                constructor.type_parameters.as_deref(),
                self.convert_parameters(None, &constructor.params),
                Some(&constructor.return_type),
            ),
            TSType::TSTypePredicate(predicate) => self.convert_type_predicate(predicate),
            TSType::TSImportType(import) => self.convert_import_type(import),
            TSType::TSTypeQuery(query) => {
                let name = match &query.expr_name {
                    oxc::TSTypeQueryExprName::TSImportType(import) => self.convert_import_type(import),
                    name => self.convert_type_name(name.to_ts_type_name()),
                };
                create_node("TSTypeQuery")
                    .with("exprName", name)
                    .with_some("typeArguments", self.convert_type_arguments(query.type_arguments.as_deref()))
            }
            TSType::JSDocNullableType(_) | TSType::JSDocNonNullableType(_) | TSType::JSDocUnknownType(_) => {
                self.reject_syntax(ts_type.span())
            }
        }
    }

    pub(super) fn convert_type_annotation(&self, annotation: Option<&oxc::TSTypeAnnotation<'a>>) -> Option<Node<'a>> {
        let annotation = annotation?;
        Some(
            self.create_node("TSTypeAnnotation", annotation.span)
                .with("typeAnnotation", self.convert_type(&annotation.type_annotation)),
        )
    }

    pub(super) fn convert_type_arguments(
        &self,
        arguments: Option<&oxc::TSTypeParameterInstantiation<'a>>,
    ) -> Option<Node<'a>> {
        let arguments = arguments?;
        let types = list(&arguments.params, |ts_type| self.convert_type(ts_type));
        Some(self.create_node("TSTypeParameterInstantiation", arguments.span).with("params", types))
    }

    pub(super) fn convert_type_parameters(
        &self,
        parameters: Option<&oxc::TSTypeParameterDeclaration<'a>>,
    ) -> Option<Node<'a>> {
        let parameters = parameters?;
        let last_end = parameters.params.last().map_or(parameters.span.end, |last| last.span.end);
        let tail = self.convert_span(Span::new(last_end, parameters.span.end));
        let comma = tail.get_text(self.js.source).find(',').map(|index| Value::Offset(tail.start + index as u32));
        let node = self
            .create_node("TSTypeParameterDeclaration", parameters.span)
            .with("params", list(&parameters.params, |parameter| self.convert_type_parameter(parameter)))
            .with_some("extra", comma.map(|comma| Node::object().with("trailingComma", comma)));
        Some(node)
    }

    fn convert_type_parameter(&self, parameter: &oxc::TSTypeParameter<'a>) -> Node<'a> {
        self.create_node("TSTypeParameter", parameter.span)
            .with_flag("const", parameter.r#const)
            .with_flag("in", parameter.r#in)
            .with_flag("out", parameter.out)
            .with("name", parameter.name.name.as_str())
            .with_some("constraint", self.convert_optional_type(parameter.constraint.as_ref()))
            .with_some("default", self.convert_optional_type(parameter.default.as_ref()))
    }

    fn convert_optional_type(&self, ts_type: Option<&TSType<'a>>) -> Option<Node<'a>> {
        ts_type.map(|ts_type| self.convert_type(ts_type))
    }

    pub(super) fn convert_type_name(&self, name: &oxc::TSTypeName<'a>) -> Node<'a> {
        match name {
            oxc::TSTypeName::IdentifierReference(identifier) => {
                self.create_identifier(identifier.span, identifier.name.as_str())
            }
            oxc::TSTypeName::ThisExpression(this) => self.create_identifier(this.span, "this"),
            oxc::TSTypeName::QualifiedName(name) => {
                self.create_qualified_name(name.span, self.convert_type_name(&name.left), &name.right)
            }
        }
    }

    pub(super) fn create_qualified_name(
        &self,
        span: Span,
        left: Node<'a>,
        right: &oxc::IdentifierName<'a>,
    ) -> Node<'a> {
        self.create_node("TSQualifiedName", span).with("left", left).with("right", self.convert_identifier_name(right))
    }

    fn convert_literal_type(&self, literal: &oxc::TSLiteral<'a>) -> Node<'a> {
        match literal {
            oxc::TSLiteral::BooleanLiteral(literal) => self.create_literal(literal.span, literal.value),
            oxc::TSLiteral::NumericLiteral(literal) => self.create_literal(literal.span, Value::Number(literal.value)),
            oxc::TSLiteral::BigIntLiteral(literal) => self.convert_bigint_literal(literal),
            oxc::TSLiteral::StringLiteral(literal) => self.convert_string_literal(literal),
            oxc::TSLiteral::TemplateLiteral(template) => self.convert_template_literal(template),
            oxc::TSLiteral::UnaryExpression(unary) => self.convert_unary_expression(unary),
        }
    }

    fn convert_mapped_type(&self, mapped: &oxc::TSMappedType<'a>) -> Node<'a> {
        let convert_modifier = |modifier| match modifier {
            oxc::TSMappedTypeModifierOperator::True => Value::from(true),
            oxc::TSMappedTypeModifierOperator::Plus => Value::from("+"),
            oxc::TSMappedTypeModifierOperator::Minus => Value::from("-"),
        };
        let parameter = self
            .create_node("TSTypeParameter", mapped.key.span.merge(mapped.constraint.span()))
            .with("name", mapped.key.name.as_str())
            .with("constraint", self.convert_type(&mapped.constraint));
        self.create_node("TSMappedType", mapped.span)
            .with_some("readonly", mapped.readonly.map(convert_modifier))
            .with("typeParameter", parameter)
            .with("nameType", self.convert_optional_type(mapped.name_type.as_ref()))
            .with_some("optional", mapped.optional.map(convert_modifier))
            .with_some("typeAnnotation", self.convert_optional_type(mapped.type_annotation.as_ref()))
    }

    fn convert_tuple_element(&self, element: &oxc::TSTupleElement<'a>) -> Node<'a> {
        let wrap_type = |node_type, ts_type| {
            self.create_node(node_type, element.span()).with("typeAnnotation", self.convert_type(ts_type))
        };
        match element {
            oxc::TSTupleElement::TSOptionalType(optional) => wrap_type("TSOptionalType", &optional.type_annotation),
            oxc::TSTupleElement::TSRestType(rest) => wrap_type("TSRestType", &rest.type_annotation),
            _ => self.convert_type(element.to_ts_type()),
        }
    }

    fn convert_type_predicate(&self, predicate: &oxc::TSTypePredicate<'a>) -> Node<'a> {
        let name = match &predicate.parameter_name {
            oxc::TSTypePredicateName::Identifier(identifier) => self.convert_identifier_name(identifier),
            oxc::TSTypePredicateName::This(this) => self.create_node("TSThisType", this.span),
        };
        self.create_node("TSTypePredicate", predicate.span)
            .with("parameterName", name)
            .with("typeAnnotation", self.convert_type_annotation(predicate.type_annotation.as_deref()))
            .with("asserts", predicate.asserts)
    }

    fn convert_import_type(&self, import: &oxc::TSImportType<'a>) -> Node<'a> {
        if let Some(options) = &import.options {
            return self.reject_syntax(options.span);
        }
        self.create_node("TSImportType", import.span)
            .with("argument", self.convert_string_literal(&import.source))
            .with_some("qualifier", import.qualifier.as_ref().map(|qualifier| self.convert_import_qualifier(qualifier)))
            .with_some("typeArguments", self.convert_type_arguments(import.type_arguments.as_deref()))
    }

    fn convert_import_qualifier(&self, qualifier: &oxc::TSImportTypeQualifier<'a>) -> Node<'a> {
        match qualifier {
            oxc::TSImportTypeQualifier::Identifier(identifier) => self.convert_identifier_name(identifier),
            oxc::TSImportTypeQualifier::QualifiedName(name) => {
                self.create_qualified_name(name.span, self.convert_import_qualifier(&name.left), &name.right)
            }
        }
    }
}
