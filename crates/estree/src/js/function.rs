//! Converts functions and their parameters.

use oxc_ast::ast as oxc;
use oxc_span::{GetSpan, Span};
use sv_base::Feature;

use super::{OxcConverter, compat};
use crate::value::{Node, Value};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_function(&self, function: &oxc::Function<'a>) -> Node<'a> {
        let node_type = match function.r#type {
            oxc::FunctionType::FunctionDeclaration => "FunctionDeclaration",
            oxc::FunctionType::TSDeclareFunction => "TSDeclareFunction",
            _ => "FunctionExpression",
        };
        let node = self.create_node(node_type, function.span).with_flag("declare", function.declare);
        self.add_function_fields(node, function, self.convert_type_parameters(function.type_parameters.as_deref()))
    }

    /// Converts the `value` of a method. Its span starts at the parameter list.
    pub(super) fn convert_method_value(&self, function: &oxc::Function<'a>) -> Node<'a> {
        let node_type = if function.body.is_some() { "FunctionExpression" } else { "TSDeclareMethod" };
        self.add_function_fields(
            self.create_node(node_type, Span::new(function.params.span.start, function.span.end)),
            function,
            None,
        )
    }

    fn add_function_fields(
        &self,
        node: Node<'a>,
        function: &oxc::Function<'a>,
        type_parameters: Option<Node<'a>>,
    ) -> Node<'a> {
        let mut parameters = self.convert_parameters(function.this_param.as_deref(), &function.params);
        if !self.js.features.contains(Feature::TYPED_PARAMETER_DEFAULT_LOC) {
            for parameter in parameters.iter_nodes_mut() {
                compat::nest_parameter_loc(parameter);
            }
        }
        node.with("id", function.id.as_ref().map(|id| self.convert_binding_identifier(id)))
            .with("expression", false)
            .with("generator", function.generator)
            .with("async", function.r#async)
            .with_some("typeParameters", type_parameters)
            .with("params", parameters)
            .with_some("returnType", self.convert_type_annotation(function.return_type.as_deref()))
            .with_some("body", function.body.as_ref().map(|body| self.convert_function_body(body)))
    }

    pub(super) fn convert_arrow_function(&self, arrow: &oxc::ArrowFunctionExpression<'a>) -> Node<'a> {
        let is_expression = !matches!(arrow.body, oxc::ArrowFunctionBody::FunctionBody(_));
        let body = match &arrow.body {
            oxc::ArrowFunctionBody::FunctionBody(body) => self.convert_function_body(body),
            body => self.convert_expression(body.to_expression()),
        };
        let mut parameters = self.convert_parameters(None, &arrow.params);
        // acorn first parses `async (…)` as a call, so the span of a rest parameter excludes its type annotation.
        if arrow.r#async
            && arrow.type_parameters.is_none()
            && let Some(rest) = &arrow.params.rest
            && let Some(node) = parameters.iter_nodes_mut().last()
        {
            node.head = self.create_node("RestElement", rest.rest.span).head;
        }
        self.create_node("ArrowFunctionExpression", arrow.span)
            .with_some("returnType", self.convert_type_annotation(arrow.return_type.as_deref()))
            .with("id", Value::Null)
            .with("expression", is_expression)
            .with("generator", false)
            .with("async", arrow.r#async)
            .with("params", parameters)
            .with("body", body)
            .with_some("typeParameters", self.convert_type_parameters(arrow.type_parameters.as_deref()))
    }

    fn convert_function_body(&self, body: &oxc::FunctionBody<'a>) -> Node<'a> {
        self.create_node("BlockStatement", body.span)
            .with("body", self.convert_statements(&body.directives, &body.statements))
    }

    pub(super) fn convert_parameters(
        &self,
        this: Option<&oxc::TSThisParameter<'a>>,
        parameters: &oxc::FormalParameters<'a>,
    ) -> Value<'a> {
        let this = this.map(|this| {
            self.add_type_annotation(self.create_identifier(this.this_span, "this"), this.type_annotation.as_deref())
        });
        let rest = parameters.rest.as_ref().map(|parameter| {
            self.add_type_annotation(
                self.create_rest_element(parameter.rest.span, self.convert_pattern(&parameter.rest.argument)),
                parameter.type_annotation.as_deref(),
            )
        });
        this.into_iter().chain(parameters.items.iter().map(|item| self.convert_parameter(item))).chain(rest).collect()
    }

    fn convert_parameter(&self, parameter: &oxc::FormalParameter<'a>) -> Node<'a> {
        let span = Span::new(parameter.pattern.span().start, parameter.span.end);
        let mut node = self.convert_pattern(&parameter.pattern);
        if parameter.optional {
            let tail = Span::new(parameter.pattern.span().end, span.end);
            let end = tail.start + self.get_source_text(tail).find('?').map_or(0, |index| index as u32 + 1);
            node = node.with_span(self.convert_span(Span::new(span.start, end))).with("optional", true);
        }
        node = self.add_type_annotation(node, parameter.type_annotation.as_deref());
        if let Some(default) = &parameter.initializer {
            node = self.create_assignment_pattern(span, node, default);
        }
        node = node.with_some("decorators", self.convert_decorators(&parameter.decorators));
        if !parameter.has_modifier() {
            return node;
        }
        self.create_node("TSParameterProperty", parameter.span)
            .with_some("accessibility", parameter.accessibility.map(|modifier| modifier.as_str()))
            .with_flag("readonly", parameter.readonly)
            .with_flag("override", parameter.r#override)
            .with("parameter", node)
    }
}
