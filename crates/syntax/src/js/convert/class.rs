//! Converts functions and classes.

use std::cell::Cell;

use oxc_ast::ast::{self as oxc, ClassElement};
use oxc_span::GetSpan;

use super::Converter;
use super::early_errors::{DeclarationKind, ScopeKind, SyntaxContext};
use super::pattern::ParameterListKind;
use crate::js::tree::*;

/// A private member or a constructor, whose name must be unique in its class.
struct DeclaredMember<'a> {
    name: &'a str,
    method_kind: Option<oxc::MethodDefinitionKind>,
    is_static: bool,
}

impl<'a> Converter<'a, '_> {
    pub(super) fn convert_function(&mut self, function: &oxc::Function<'a>) -> JsNodeKind<'a> {
        self.convert_function_in_context(function, self.create_function_context(), ParameterListKind::Function)
    }

    fn convert_function_in_context(
        &mut self,
        function: &oxc::Function<'a>,
        context: SyntaxContext,
        parameter_list_kind: ParameterListKind,
    ) -> JsNodeKind<'a> {
        let Some(body) = &function.body else {
            self.erase_typescript_node(Some(function));
            return JsNodeKind::Empty;
        };
        let (kind, declaration) = match function.r#type {
            oxc::FunctionType::FunctionDeclaration => (FunctionKind::Declaration, DeclarationKind::Function),
            _ => (FunctionKind::Expression, DeclarationKind::Unchecked),
        };
        let id = function.id.as_ref().map(|id| self.convert_binding_identifier(id, declaration));
        self.erase_types(function.type_parameters.as_deref());
        self.erase_typescript_node(function.this_param.as_deref());
        self.with_scope(ScopeKind::Function, |this| {
            let parameter_context = SyntaxContext { forbids_await: true, ..context };
            let parameters = this.with_syntax_context(parameter_context, |this| {
                this.convert_parameters(&function.params, parameter_list_kind)
            });
            this.erase_types(function.return_type.as_deref());
            let body = this.with_syntax_context(context, |this| this.convert_function_body(body, parameters));
            JsNodeKind::Function(this.arena.alloc(Function {
                kind,
                is_async: function.r#async,
                is_generator: function.generator,
                id,
                parameters,
                body,
                scope: Cell::new(None),
            }))
        })
    }

    pub(super) fn convert_arrow_function(&mut self, arrow: &oxc::ArrowFunctionExpression<'a>) -> JsNodeKind<'a> {
        let SyntaxContext { allows_super_property, allows_super_call, forbids_arguments, .. } =
            self.early_errors.context;
        let context = SyntaxContext {
            allows_super_property,
            allows_super_call,
            forbids_arguments,
            ..self.create_function_context()
        };
        self.erase_types(arrow.type_parameters.as_deref());
        self.with_scope(ScopeKind::Function, |this| {
            let parameters = this.with_syntax_context(SyntaxContext { forbids_await: true, ..context }, |this| {
                this.convert_parameters(&arrow.params, ParameterListKind::Function)
            });
            this.erase_types(arrow.return_type.as_deref());
            let body = this.with_syntax_context(context, |this| match &arrow.body {
                oxc::ArrowFunctionBody::FunctionBody(body) => this.convert_function_body(body, parameters),
                body => this.convert_expression(body.to_expression()),
            });
            JsNodeKind::Function(this.arena.alloc(Function {
                kind: FunctionKind::Arrow,
                is_async: arrow.r#async,
                is_generator: false,
                id: None,
                parameters,
                body,
                scope: Cell::new(None),
            }))
        })
    }

    fn convert_function_body(&mut self, body: &oxc::FunctionBody<'a>, parameters: &[Js<'a>]) -> Js<'a> {
        if body.has_use_strict_directive() && !parameters.iter().all(|parameter| parameter.is_identifier()) {
            self.report_syntax_error(
                body.span,
                "`'use strict'` is not allowed in a function with default, rest or destructured parameters. Remove it",
            );
        }
        self.build_nested_node(body.span, |this| {
            JsNodeKind::block(this.convert_statements(&body.directives, &body.statements, body.span.end))
        })
    }

    pub(super) fn convert_method_value(&mut self, method: &oxc::Function<'a>, context: SyntaxContext) -> Js<'a> {
        self.build_nested_node(method.span, |this| {
            this.convert_function_in_context(method, context, ParameterListKind::Method)
        })
    }

    pub(super) fn convert_class(&mut self, class: &oxc::Class<'a>) -> JsNodeKind<'a> {
        if class.declare {
            self.erase_typescript_node(Some(class));
            return JsNodeKind::Empty;
        }
        self.reject_decorators(&class.decorators);
        if class.r#abstract || !class.implements.is_empty() {
            self.require_typescript(class.span);
        }
        let is_declaration = class.is_declaration();
        let declaration = if is_declaration { DeclarationKind::Lexical } else { DeclarationKind::Unchecked };
        let id = class.id.as_ref().map(|id| self.convert_binding_identifier(id, declaration));
        self.erase_types(class.type_parameters.as_deref());
        let super_class =
            self.convert_optional_expression(class.heritage.as_ref().map(|heritage| &heritage.expression));
        self.erase_types(class.heritage.as_ref().and_then(|heritage| heritage.type_arguments.as_deref()));

        let outer_name_count = self.early_errors.private_names.len();
        self.declare_members(&class.body.body);
        let mut members = self.alloc_list(class.body.body.len());
        for member in &class.body.body {
            self.check_modifiers(member, class);
            let member = &*self.build_nested_node(member.span(), |this| this.convert_class_member(member, class));
            if !member.is_empty_statement() {
                members.push(member);
            }
        }
        self.early_errors.private_names.truncate(outer_name_count);
        JsNodeKind::Class(self.arena.alloc(Class {
            is_declaration,
            id,
            super_class,
            members: members.into_arena_slice(),
        }))
    }

    fn check_modifiers(&mut self, member: &ClassElement<'a>, class: &oxc::Class<'a>) {
        let is_override = match member {
            ClassElement::MethodDefinition(method) => method.r#override,
            ClassElement::PropertyDefinition(field) => field.r#override,
            _ => false,
        };
        if is_override && class.heritage.is_none() {
            self.report_syntax_error(member.span(), "`override` is only allowed in a class with an `extends` clause");
        }
        if member.is_abstract() && !class.r#abstract {
            self.report_syntax_error(member.span(), "An `abstract` member is only allowed in an `abstract class`");
        }
    }

    fn declare_members(&mut self, members: &[ClassElement<'a>]) {
        use oxc::MethodDefinitionKind::{Constructor, Get, Set};
        let mut declared_members: Vec<DeclaredMember<'a>> = Vec::new();
        for member in members {
            let kind = member.method_definition_kind();
            let is_static = member.r#static();
            let name = match (member, member.property_key()) {
                (ClassElement::MethodDefinition(method), _) if method.value.body.is_none() => continue,
                (_, Some(oxc::PropertyKey::PrivateIdentifier(name))) => name.name.as_str(),
                _ if kind == Some(Constructor) => "constructor",
                _ => continue,
            };
            let is_accessor_pair = |other: &DeclaredMember| {
                other.is_static == is_static
                    && matches!((kind, other.method_kind), (Some(Get), Some(Set)) | (Some(Set), Some(Get)))
            };
            if declared_members.iter().any(|other| other.name == name && !is_accessor_pair(other)) {
                let prefix = if kind == Some(Constructor) { "" } else { "#" };
                let message =
                    format!("`{prefix}{name}` has already been declared in this class. Remove one declaration");
                self.report_syntax_error(member.span(), &message);
            }
            declared_members.push(DeclaredMember { name, method_kind: kind, is_static });
            self.early_errors.private_names.push(name);
        }
    }

    fn convert_class_member(&mut self, member: &ClassElement<'a>, class: &oxc::Class<'a>) -> JsNodeKind<'a> {
        let initializer_context = SyntaxContext {
            allows_super_property: true,
            forbids_arguments: true,
            forbids_await: true,
            ..self.create_function_context()
        };
        match member {
            ClassElement::MethodDefinition(method) if method.value.body.is_some() => {
                self.reject_decorators(&method.decorators);
                let kind = match method.kind {
                    oxc::MethodDefinitionKind::Constructor => MethodKind::Constructor,
                    oxc::MethodDefinitionKind::Method => MethodKind::Method,
                    oxc::MethodDefinitionKind::Get => MethodKind::Get,
                    oxc::MethodDefinitionKind::Set => MethodKind::Set,
                };
                if method.optional || method.r#override || method.accessibility.is_some() {
                    self.require_typescript(method.span);
                }
                let key = self.convert_property_key(&method.key);
                let allows_super_call = class.heritage.is_some() && kind == MethodKind::Constructor;
                let context = SyntaxContext { allows_super_call, ..self.create_method_context() };
                let value = self.convert_method_value(&method.value, context);
                JsNodeKind::MethodDefinition {
                    kind,
                    key,
                    value,
                    computed: method.key.is_computed(),
                    is_static: method.r#static,
                }
            }
            ClassElement::PropertyDefinition(field) if !field.declare && !field.r#type.is_abstract() => {
                self.reject_decorators(&field.decorators);
                if field.optional
                    || field.definite
                    || field.readonly
                    || field.r#override
                    || field.accessibility.is_some()
                {
                    self.require_typescript(field.span);
                }
                let key = self.convert_property_key(&field.key);
                self.erase_types(field.type_annotation.as_deref());
                let value = self.with_syntax_context(initializer_context, |this| {
                    this.convert_optional_expression(field.value.as_ref())
                });
                JsNodeKind::PropertyDefinition {
                    key,
                    value,
                    computed: field.key.is_computed(),
                    is_static: field.r#static,
                }
            }
            ClassElement::StaticBlock(block) => {
                let body = self.with_syntax_context(initializer_context, |this| {
                    this.with_scope(ScopeKind::Function, |this| {
                        this.convert_statements(&[], &block.body, block.span.end)
                    })
                });
                JsNodeKind::StaticBlock(self.alloc_node(block.span, JsNodeKind::block(body)))
            }
            ClassElement::AccessorProperty(accessor) => {
                self.report_unsupported_typescript(accessor.span, "`accessor` fields")
            }
            _ => {
                self.erase_typescript_node(Some(member));
                JsNodeKind::Empty
            }
        }
    }
}
