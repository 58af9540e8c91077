//! Converts binding patterns, parameters and assignment targets.

use oxc_ast::ast::{self as oxc, AssignmentTarget, SimpleAssignmentTarget};
use oxc_span::GetSpan;
use sv_base::Span;

use super::Converter;
use super::early_errors::{DeclarationKind, SyntaxContext};
use crate::js::tree::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ParameterListKind {
    Function,
    /// The parameters of a method, which are checked for TypeScript's parameter properties.
    Method,
}

impl<'a> Converter<'a, '_> {
    pub fn convert_template_pattern(&mut self, pattern: &oxc::BindingPattern<'a>) -> Js<'a> {
        self.convert_binding_pattern(pattern, DeclarationKind::Unchecked)
    }

    pub fn convert_snippet_parameters(&mut self, parameters: &oxc::FormalParameters<'a>) -> &'a [Js<'a>] {
        self.with_syntax_context(SyntaxContext { forbids_await: true, ..SyntaxContext::default() }, |this| {
            this.convert_parameters(parameters, ParameterListKind::Function)
        })
    }

    pub(super) fn convert_binding_identifier(
        &mut self,
        identifier: &oxc::BindingIdentifier<'a>,
        declaration: DeclarationKind,
    ) -> Js<'a> {
        self.declare_name(identifier.name.as_str(), identifier.span, declaration);
        self.build_nested_node(identifier.span, |_| JsNodeKind::identifier(identifier.name.as_str(), None))
    }

    pub(super) fn convert_binding_pattern(
        &mut self,
        pattern: &oxc::BindingPattern<'a>,
        declaration: DeclarationKind,
    ) -> Js<'a> {
        match pattern {
            oxc::BindingPattern::BindingIdentifier(identifier) => {
                self.convert_binding_identifier(identifier, declaration)
            }
            oxc::BindingPattern::AssignmentPattern(assignment) => {
                self.build_nested_node(assignment.span, |this| JsNodeKind::AssignmentPattern {
                    left: this.convert_binding_pattern(&assignment.left, declaration),
                    right: this.convert_expression(&assignment.right),
                })
            }
            oxc::BindingPattern::ObjectPattern(object) => self.build_nested_node(object.span, |this| {
                let mut children = this.alloc_list(object.properties.len() + 1);
                for property in &object.properties {
                    children.push(this.build_pattern_property(property.span, &property.key, |this| {
                        this.convert_binding_pattern(&property.value, declaration)
                    }));
                }
                children.extend(object.rest.as_ref().map(|rest| this.convert_binding_rest(rest, declaration)));
                JsNodeKind::ObjectPattern(children.into_arena_slice())
            }),
            oxc::BindingPattern::ArrayPattern(array) => self.build_nested_node(array.span, |this| {
                let mut children = this.alloc_list(array.elements.len() + 1);
                for element in &array.elements {
                    children.push(match element.as_binding_pattern() {
                        Some(element) => this.convert_binding_pattern(element, declaration),
                        None => this.alloc_node(array.span, JsNodeKind::Elision),
                    });
                }
                children.extend(array.rest.as_ref().map(|rest| this.convert_binding_rest(rest, declaration)));
                JsNodeKind::ArrayPattern(children.into_arena_slice())
            }),
        }
    }

    /// Erases `annotation` and extends the span of `pattern` over it, because diagnostics include the type.
    #[inline]
    pub(super) fn apply_type_annotation(
        &mut self,
        pattern: Js<'a>,
        annotation: Option<&oxc::TSTypeAnnotation<'a>>,
    ) -> Js<'a> {
        let Some(annotation) = annotation else { return pattern };
        self.erase_types(Some(annotation));
        let span = Span::new(pattern.span.start, self.convert_span(annotation.span).end);
        self.arena.alloc(JsNode { span, ..pattern.clone() })
    }

    fn build_pattern_property(
        &mut self,
        span: oxc_span::Span,
        key: &oxc::PropertyKey<'a>,
        convert_value: impl FnOnce(&mut Self) -> Js<'a>,
    ) -> Js<'a> {
        self.build_nested_node(span, |this| JsNodeKind::Property {
            kind: PropertyKind::Init,
            key: this.convert_property_key(key),
            value: convert_value(this),
            computed: key.is_computed(),
        })
    }

    fn convert_binding_rest(&mut self, rest: &oxc::BindingRestElement<'a>, declaration: DeclarationKind) -> Js<'a> {
        self.build_nested_node(rest.span, |this| {
            JsNodeKind::Rest(this.convert_binding_pattern(&rest.argument, declaration))
        })
    }

    pub(super) fn convert_parameters(
        &mut self,
        parameters: &oxc::FormalParameters<'a>,
        kind: ParameterListKind,
    ) -> &'a [Js<'a>] {
        let mut list = self.alloc_list(parameters.items.len() + usize::from(parameters.rest.is_some()));
        for parameter in &parameters.items {
            self.reject_decorators(&parameter.decorators);
            if kind == ParameterListKind::Method && (parameter.readonly || parameter.accessibility.is_some()) {
                self.report_unsupported_typescript(parameter.span, "parameter properties");
            }
            if parameter.optional {
                self.require_typescript(parameter.span);
                if !parameter.pattern.is_binding_identifier() {
                    self.report_syntax_error(
                        parameter.span,
                        "A destructured parameter cannot be optional. Replace `?` with a default value",
                    );
                }
            }
            let target = self.convert_binding_pattern(&parameter.pattern, DeclarationKind::Parameter);
            let target = self.apply_type_annotation(target, parameter.type_annotation.as_deref());
            list.push(match &parameter.initializer {
                Some(default) => self.build_nested_node(parameter.span, |this| JsNodeKind::AssignmentPattern {
                    left: target,
                    right: this.convert_expression(default),
                }),
                None => target,
            });
        }
        if let Some(parameter) = &parameters.rest {
            let argument = self.convert_binding_pattern(&parameter.rest.argument, DeclarationKind::Parameter);
            self.erase_types(parameter.type_annotation.as_deref());
            list.push(self.alloc_node(parameter.span, JsNodeKind::Rest(argument)));
        }
        list.into_arena_slice()
    }

    pub(super) fn convert_assignment_target(&mut self, target: &AssignmentTarget<'a>) -> Js<'a> {
        match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => self.build_nested_node(array.span, |this| {
                let mut children = this.alloc_list(array.elements.len() + 1);
                for element in &array.elements {
                    children.push(match element.as_assignment_target_maybe_default() {
                        Some(element) => this.convert_target_with_default(element),
                        None => this.alloc_node(array.span, JsNodeKind::Elision),
                    });
                }
                children.extend(array.rest.as_ref().map(|rest| this.convert_rest_target(rest)));
                JsNodeKind::ArrayPattern(children.into_arena_slice())
            }),
            AssignmentTarget::ObjectAssignmentTarget(object) => self.build_nested_node(object.span, |this| {
                let mut children = this.alloc_list(object.properties.len() + 1);
                for property in &object.properties {
                    children.push(this.convert_property_target(property));
                }
                children.extend(object.rest.as_ref().map(|rest| this.convert_rest_target(rest)));
                JsNodeKind::ObjectPattern(children.into_arena_slice())
            }),
            _ => self.convert_simple_assignment_target(target.to_simple_assignment_target()),
        }
    }

    fn convert_property_target(&mut self, property: &oxc::AssignmentTargetProperty<'a>) -> Js<'a> {
        match property {
            oxc::AssignmentTargetProperty::AssignmentTargetPropertyProperty(property) => {
                self.build_pattern_property(property.span, &property.name, |this| {
                    this.convert_target_with_default(&property.binding)
                })
            }
            oxc::AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(shorthand) => {
                self.build_nested_node(shorthand.span, |this| {
                    let key = this.alloc_node(
                        shorthand.binding.span,
                        JsNodeKind::IdentifierName(shorthand.binding.name.as_str()),
                    );
                    let target = this.convert_identifier_target(&shorthand.binding);
                    let value = match this.convert_optional_expression(shorthand.init.as_ref()) {
                        Some(default) => this
                            .alloc_node(shorthand.span, JsNodeKind::AssignmentPattern { left: target, right: default }),
                        None => target,
                    };
                    JsNodeKind::Property { kind: PropertyKind::Init, key, value, computed: false }
                })
            }
        }
    }

    fn convert_target_with_default(&mut self, target: &oxc::AssignmentTargetMaybeDefault<'a>) -> Js<'a> {
        match target {
            oxc::AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(assignment) => {
                self.build_nested_node(assignment.span, |this| JsNodeKind::AssignmentPattern {
                    left: this.convert_assignment_target(&assignment.binding),
                    right: this.convert_expression(&assignment.init),
                })
            }
            _ => self.convert_assignment_target(target.to_assignment_target()),
        }
    }

    fn convert_rest_target(&mut self, rest: &oxc::AssignmentTargetRest<'a>) -> Js<'a> {
        self.build_nested_node(rest.span, |this| JsNodeKind::Rest(this.convert_assignment_target(&rest.target)))
    }

    pub(super) fn convert_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) -> Js<'a> {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) = target {
            return self.convert_identifier_target(identifier);
        }
        match target.get_expression() {
            Some(cast) => {
                self.require_typescript(target.span());
                self.convert_expression(cast)
            }
            None => self
                .build_nested_node(target.span(), |this| this.convert_member_expression(target.to_member_expression())),
        }
    }

    fn convert_identifier_target(&mut self, identifier: &oxc::IdentifierReference<'a>) -> Js<'a> {
        self.check_target_name(&identifier.name, identifier.span);
        self.build_nested_node(identifier.span, |_| JsNodeKind::identifier(identifier.name.as_str(), None))
    }
}
