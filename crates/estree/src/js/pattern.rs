//! Converts binding patterns and assignment targets.

use oxc_ast::ast::{self as oxc, AssignmentTarget, SimpleAssignmentTarget};
use oxc_span::Span;
use sv_base::Feature;

use super::{OxcConverter, compat};
use crate::value::{Node, Value};

#[derive(Clone, Copy)]
struct PropertyForm {
    is_shorthand: bool,
    is_computed: bool,
}

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_binding_identifier(&self, identifier: &oxc::BindingIdentifier<'a>) -> Node<'a> {
        self.create_identifier(identifier.span, identifier.name.as_str())
    }

    pub(super) fn convert_pattern(&self, pattern: &oxc::BindingPattern<'a>) -> Node<'a> {
        match pattern {
            oxc::BindingPattern::BindingIdentifier(identifier) => self.convert_binding_identifier(identifier),
            oxc::BindingPattern::AssignmentPattern(pattern) => {
                self.create_assignment_pattern(pattern.span, self.convert_pattern(&pattern.left), &pattern.right)
            }
            oxc::BindingPattern::ObjectPattern(pattern) => {
                let properties = pattern.properties.iter().map(|property| {
                    self.convert_property(
                        property.span,
                        &property.key,
                        property.shorthand,
                        self.convert_pattern(&property.value),
                    )
                });
                let rest = pattern
                    .rest
                    .as_ref()
                    .map(|rest| self.create_rest_element(rest.span, self.convert_pattern(&rest.argument)));
                self.create_node("ObjectPattern", pattern.span)
                    .with("properties", Value::from_iter(properties.chain(rest)))
            }
            oxc::BindingPattern::ArrayPattern(pattern) => {
                let elements = pattern
                    .elements
                    .iter()
                    .map(|element| element.as_binding_pattern().map(|pattern| self.convert_pattern(pattern)));
                let rest = pattern
                    .rest
                    .as_ref()
                    .map(|rest| Some(self.create_rest_element(rest.span, self.convert_pattern(&rest.argument))));
                self.create_node("ArrayPattern", pattern.span).with("elements", Value::from_iter(elements.chain(rest)))
            }
        }
    }

    /// Adds `annotation` to `node` and extends the span of `node` to include it.
    pub(super) fn add_type_annotation(
        &self,
        node: Node<'a>,
        annotation: Option<&oxc::TSTypeAnnotation<'a>>,
    ) -> Node<'a> {
        let Some(annotation) = self.convert_type_annotation(annotation) else { return node };
        let span = sv_base::Span::new(node.head.span.start, annotation.head.span.end);
        node.with_span(span).with("typeAnnotation", annotation)
    }

    pub(super) fn create_assignment_pattern(
        &self,
        span: Span,
        left: Node<'a>,
        right: &oxc::Expression<'a>,
    ) -> Node<'a> {
        self.create_node("AssignmentPattern", span).with("left", left).with("right", self.convert_expression(right))
    }

    pub(super) fn create_rest_element(&self, span: Span, argument: Node<'a>) -> Node<'a> {
        self.create_node("RestElement", span).with("argument", argument)
    }

    /// Converts a property of an object expression or pattern that is not a method or an accessor.
    pub(super) fn convert_property(
        &self,
        span: Span,
        key: &oxc::PropertyKey<'a>,
        is_shorthand: bool,
        value: Node<'a>,
    ) -> Node<'a> {
        let form = PropertyForm { is_shorthand, is_computed: key.is_computed() };
        self.create_property(span, form, self.convert_property_key(key), value)
    }

    fn create_property(&self, span: Span, form: PropertyForm, key: Node<'a>, value: Node<'a>) -> Node<'a> {
        self.create_node("Property", span)
            .with("method", false)
            .with("shorthand", form.is_shorthand)
            .with("computed", form.is_computed)
            .with("key", key)
            .with("value", value)
            .with("kind", "init")
    }

    pub(super) fn convert_assignment_left(&self, assignment: &oxc::AssignmentExpression<'a>) -> Node<'a> {
        let left = self.convert_assignment_target(&assignment.left);
        let keeps_casts =
            self.js.features.contains(Feature::ASSIGNMENT_TARGET_KEEPS_CASTS) || !assignment.operator.is_assign();
        if keeps_casts { left } else { compat::unwrap_casts(left) }
    }

    pub(super) fn convert_assignment_target(&self, target: &AssignmentTarget<'a>) -> Node<'a> {
        match target {
            AssignmentTarget::ObjectAssignmentTarget(target) => {
                let properties = target.properties.iter().map(|property| self.convert_assignment_property(property));
                let rest = target
                    .rest
                    .as_ref()
                    .map(|rest| self.create_rest_element(rest.span, self.convert_assignment_target(&rest.target)));
                self.create_node("ObjectPattern", target.span)
                    .with("properties", Value::from_iter(properties.chain(rest)))
            }
            AssignmentTarget::ArrayAssignmentTarget(target) => {
                let elements = target.elements.iter().map(|element| {
                    element.as_assignment_target_maybe_default().map(|target| self.convert_target_with_default(target))
                });
                let rest = target.rest.as_ref().map(|rest| {
                    Some(self.create_rest_element(rest.span, self.convert_assignment_target(&rest.target)))
                });
                self.create_node("ArrayPattern", target.span).with("elements", Value::from_iter(elements.chain(rest)))
            }
            _ => self.convert_simple_target(target.to_simple_assignment_target()),
        }
    }

    fn convert_assignment_property(&self, property: &oxc::AssignmentTargetProperty<'a>) -> Node<'a> {
        match property {
            oxc::AssignmentTargetProperty::AssignmentTargetPropertyProperty(property) => {
                let form = PropertyForm { is_shorthand: false, is_computed: property.name.is_computed() };
                self.create_property(
                    property.span,
                    form,
                    self.convert_property_key(&property.name),
                    self.convert_target_with_default(&property.binding),
                )
            }
            oxc::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(property) => {
                let create_name = || self.create_identifier(property.binding.span, property.binding.name.as_str());
                let value = match &property.init {
                    Some(default) => self.create_assignment_pattern(property.span, create_name(), default),
                    None => create_name(),
                };
                let form = PropertyForm { is_shorthand: true, is_computed: false };
                self.create_property(property.span, form, create_name(), value)
            }
        }
    }

    fn convert_target_with_default(&self, target: &oxc::AssignmentTargetMaybeDefault<'a>) -> Node<'a> {
        match target {
            oxc::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(target) => self.create_assignment_pattern(
                target.span,
                self.convert_assignment_target(&target.binding),
                &target.init,
            ),
            _ => self.convert_assignment_target(target.to_assignment_target()),
        }
    }

    pub(super) fn convert_simple_target(&self, target: &SimpleAssignmentTarget<'a>) -> Node<'a> {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) => {
                self.create_identifier(identifier.span, identifier.name.as_str())
            }
            SimpleAssignmentTarget::TSAsExpression(cast) => {
                self.convert_cast("TSAsExpression", cast.span, &cast.expression, &cast.type_annotation)
            }
            SimpleAssignmentTarget::TSSatisfiesExpression(cast) => {
                self.convert_cast("TSSatisfiesExpression", cast.span, &cast.expression, &cast.type_annotation)
            }
            SimpleAssignmentTarget::TSNonNullExpression(assertion) => self.convert_non_null_expression(assertion),
            SimpleAssignmentTarget::TSTypeAssertion(assertion) => self.convert_type_assertion(assertion),
            _ => self.convert_member_expression(target.to_member_expression()),
        }
    }
}
