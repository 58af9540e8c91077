//! Converts expressions and literals.

use std::borrow::Cow;

use oxc_ast::ast::{self as oxc, Expression as E};
use oxc_span::GetSpan;
use oxc_str::JSStr;
use sv_base::surrogates;

use super::Converter;
use super::types::TypeNode;
use crate::js::tree::*;

impl<'a> Converter<'a, '_> {
    /// Handles the most frequent kinds directly, so that they are written straight into their arena node. A kind that
    /// the large `match` of `convert_expression_kind` returns is copied, which stalls the CPU.
    pub fn convert_expression(&mut self, expression: &E<'a>) -> Js<'a> {
        match expression {
            E::Identifier(identifier) => {
                self.check_reference(&identifier.name, identifier.span);
                self.build_nested_node(identifier.span, |_| JsNodeKind::identifier(identifier.name.as_str(), None))
            }
            E::StaticMemberExpression(member) => self.build_nested_node(member.span, |this| {
                this.convert_member_expression(expression.to_member_expression())
            }),
            E::CallExpression(call) => self.build_nested_node(call.span, |this| this.convert_call(call)),
            E::StringLiteral(literal) => self.convert_string_literal(literal),
            _ => self.convert_uncommon_expression(expression),
        }
    }

    /// Unwraps type assertions and parentheses. Not inlined, to keep `convert_expression` small.
    #[inline(never)]
    fn convert_uncommon_expression(&mut self, mut expression: &E<'a>) -> Js<'a> {
        let original = expression;
        let outer_span = expression.span();
        loop {
            expression = match expression {
                E::TSAsExpression(cast) => {
                    cast.type_annotation.check_syntax(self);
                    &cast.expression
                }
                E::TSSatisfiesExpression(cast) => {
                    cast.type_annotation.check_syntax(self);
                    &cast.expression
                }
                E::TSTypeAssertion(cast) => &cast.expression,
                E::TSNonNullExpression(cast) => &cast.expression,
                E::TSInstantiationExpression(cast) => &cast.expression,
                E::ParenthesizedExpression(inner) => {
                    expression = &inner.expression;
                    continue;
                }
                _ => break,
            };
            self.require_typescript(outer_span);
        }
        if !std::ptr::eq(expression, original) {
            return self.convert_expression(expression);
        }
        match expression {
            E::NumericLiteral(literal) => self.convert_number(literal),
            E::BigIntLiteral(literal) => self.convert_bigint(literal),
            _ => self.build_nested_node(outer_span, |this| this.convert_expression_kind(expression)),
        }
    }

    pub(super) fn convert_optional_expression(&mut self, expression: Option<&E<'a>>) -> Option<Js<'a>> {
        expression.map(|expression| self.convert_expression(expression))
    }

    fn convert_expression_kind(&mut self, expression: &E<'a>) -> JsNodeKind<'a> {
        match expression {
            E::ComputedMemberExpression(_) | E::PrivateFieldExpression(_) => {
                self.convert_member_expression(expression.to_member_expression())
            }
            E::BooleanLiteral(literal) => JsNodeKind::Boolean(literal.value),
            E::NullLiteral(_) => JsNodeKind::Null,
            E::RegExpLiteral(literal) => {
                JsNodeKind::RegExp(self.convert_span(literal.span).get_text(self.parser.source))
            }
            E::TemplateLiteral(template) => self.convert_template_literal(template),
            E::TaggedTemplateExpression(tagged) => {
                let tag = self.convert_expression(&tagged.tag);
                self.erase_types(tagged.type_arguments.as_deref());
                let template = self.convert_template_literal(&tagged.quasi);
                JsNodeKind::TaggedTemplate { tag, quasi: self.alloc_node(tagged.quasi.span, template) }
            }
            E::ThisExpression(_) => JsNodeKind::This,
            E::Super(keyword) if !self.early_errors.context.allows_super_property => self.report_syntax_error(
                keyword.span,
                "`super` is only allowed in a method, a class field initializer or a static block",
            ),
            E::Super(_) => JsNodeKind::Super,
            E::ImportMeta(_) => JsNodeKind::MetaProperty("import.meta"),
            E::NewTarget(_) => JsNodeKind::MetaProperty("new.target"),
            E::ArrayExpression(array) => {
                JsNodeKind::Array(self.convert_list(&array.elements, |this, element| match element {
                    oxc::ArrayExpressionElement::SpreadElement(spread) => this.convert_spread(spread),
                    oxc::ArrayExpressionElement::Elision(elision) => this.alloc_node(elision.span, JsNodeKind::Elision),
                    _ => this.convert_expression(element.to_expression()),
                }))
            }
            E::ObjectExpression(object) => self.convert_object(object),
            E::ArrowFunctionExpression(arrow) => self.convert_arrow_function(arrow),
            E::FunctionExpression(function) => self.convert_function(function),
            E::ClassExpression(class) => self.convert_class(class),
            E::AssignmentExpression(assignment) => JsNodeKind::Assignment {
                operator: assignment.operator,
                left: self.convert_assignment_target(&assignment.left),
                right: self.convert_expression(&assignment.right),
            },
            E::UpdateExpression(update) => JsNodeKind::Update {
                operator: update.operator,
                prefix: update.prefix,
                argument: self.convert_simple_assignment_target(&update.argument),
            },
            E::UnaryExpression(unary) => self.convert_unary(unary),
            E::BinaryExpression(binary) => JsNodeKind::Binary {
                operator: binary.operator,
                left: self.convert_expression(&binary.left),
                right: self.convert_expression(&binary.right),
            },
            E::PrivateInExpression(test) => JsNodeKind::Binary {
                operator: BinaryOperator::In,
                left: self.convert_private_reference(&test.left),
                right: self.convert_expression(&test.right),
            },
            E::LogicalExpression(logical) => JsNodeKind::Logical {
                operator: logical.operator,
                left: self.convert_expression(&logical.left),
                right: self.convert_expression(&logical.right),
            },
            E::ConditionalExpression(conditional) => JsNodeKind::Conditional {
                test: self.convert_expression(&conditional.test),
                consequent: self.convert_expression(&conditional.consequent),
                alternate: self.convert_expression(&conditional.alternate),
            },
            E::SequenceExpression(sequence) => {
                JsNodeKind::Sequence(self.convert_list(&sequence.expressions, Self::convert_expression))
            }
            E::NewExpression(new) => {
                let callee = self.convert_expression(&new.callee);
                self.erase_types(new.type_arguments.as_deref());
                JsNodeKind::New { callee, arguments: self.convert_list(&new.arguments, Self::convert_argument) }
            }
            E::ChainExpression(chain) => JsNodeKind::Chain(match &chain.expression {
                oxc::ChainElement::CallExpression(call) => {
                    self.build_nested_node(call.span, |this| this.convert_call(call))
                }
                oxc::ChainElement::TSNonNullExpression(cast) => self.convert_expression(&cast.expression),
                member => self.build_nested_node(member.span(), |this| {
                    this.convert_member_expression(member.to_member_expression())
                }),
            }),
            E::AwaitExpression(await_expression) if self.early_errors.context.forbids_await => self
                .report_syntax_error(
                    await_expression.span,
                    "`await` is not allowed in parameters, a class field initializer or a static block",
                ),
            E::AwaitExpression(await_expression) => {
                JsNodeKind::Await(self.convert_expression(&await_expression.argument))
            }
            E::YieldExpression(yield_expression) if self.early_errors.context.forbids_await => self
                .report_syntax_error(
                    yield_expression.span,
                    "`yield` is not allowed in parameters, a class field initializer or a static block",
                ),
            E::YieldExpression(yield_expression) => JsNodeKind::Yield {
                argument: self.convert_optional_expression(yield_expression.argument.as_ref()),
                delegate: yield_expression.delegate,
            },
            E::ImportExpression(import) if import.phase.is_none() => self.convert_import_expression(import),
            _ => self.report_unexpected_token(expression.span()),
        }
    }

    #[inline(always)]
    pub(super) fn convert_member_expression(&mut self, member: &oxc::MemberExpression<'a>) -> JsNodeKind<'a> {
        let object = self.convert_expression(member.object());
        let property = match member {
            oxc::MemberExpression::StaticMemberExpression(member) => self.convert_identifier_name(&member.property),
            oxc::MemberExpression::ComputedMemberExpression(member) => self.convert_expression(&member.expression),
            oxc::MemberExpression::PrivateFieldExpression(member) => self.convert_private_reference(&member.field),
        };
        JsNodeKind::Member { object, property, computed: member.is_computed(), optional: member.optional() }
    }

    #[inline(always)]
    fn convert_call(&mut self, call: &oxc::CallExpression<'a>) -> JsNodeKind<'a> {
        if matches!(call.callee, E::Super(_)) && !self.early_errors.context.allows_super_call {
            self.report_syntax_error(
                call.span,
                "`super()` is only allowed in the constructor of a class with an `extends` clause",
            );
        }
        let mut callee = self.convert_expression(&call.callee);
        self.erase_types(call.type_arguments.as_deref());
        // Svelte's parser treats `a.b?.<T>()` as `a?.b?.()`.
        if call.optional
            && call.type_arguments.is_some()
            && let JsNodeKind::Member { object, property, computed, .. } = callee.kind
        {
            callee =
                self.arena.alloc(callee.with_kind(JsNodeKind::Member { object, property, computed, optional: true }));
        }
        JsNodeKind::Call {
            callee,
            arguments: self.convert_list(&call.arguments, Self::convert_argument),
            optional: call.optional,
        }
    }

    fn convert_import_expression(&mut self, import: &oxc::ImportExpression<'a>) -> JsNodeKind<'a> {
        // Preserves all comments between the parentheses, because bundlers read annotations such as `@vite-ignore`
        // there.
        let comments = self.take_comments(import.span.end);
        let mut arguments = self.alloc_list(2);
        let source = self.convert_expression(&import.source);
        arguments.push(&*self.arena.alloc(JsNode { leading_comments: comments, ..source.clone() }));
        arguments.extend(self.convert_optional_expression(import.options.as_ref()));
        JsNodeKind::ImportExpression(arguments.into_arena_slice())
    }

    fn convert_unary(&mut self, unary: &oxc::UnaryExpression<'a>) -> JsNodeKind<'a> {
        let argument = self.convert_expression(&unary.argument);
        let is_private = match argument.unwrap_optional().kind {
            JsNodeKind::Member { property, .. } => property.is_private_identifier(),
            _ => false,
        };
        if unary.operator.is_delete()
            && (is_private || matches!(unary.argument.without_parentheses(), E::Identifier(_)))
        {
            self.report_syntax_error(
                unary.span,
                "`delete` cannot be applied to a variable or a private field in strict mode",
            );
        }
        JsNodeKind::Unary { operator: unary.operator, argument }
    }

    fn convert_argument(&mut self, argument: &oxc::Argument<'a>) -> Js<'a> {
        match argument {
            oxc::Argument::SpreadElement(spread) => self.convert_spread(spread),
            _ => self.convert_expression(argument.to_expression()),
        }
    }

    fn convert_spread(&mut self, spread: &oxc::SpreadElement<'a>) -> Js<'a> {
        self.build_nested_node(spread.span, |this| JsNodeKind::Spread(this.convert_expression(&spread.argument)))
    }

    fn convert_object(&mut self, object: &oxc::ObjectExpression<'a>) -> JsNodeKind<'a> {
        let mut has_prototype = false;
        JsNodeKind::Object(self.convert_list(&object.properties, |this, property| match property {
            oxc::ObjectPropertyKind::SpreadProperty(spread) => this.convert_spread(spread),
            oxc::ObjectPropertyKind::ObjectProperty(property) => this.build_nested_node(property.span, |this| {
                let key = this.convert_property_key(&property.key);
                let computed = property.key.is_computed();
                let sets_prototype = !computed && !property.shorthand && key.get_text() == "__proto__";
                if sets_prototype && std::mem::replace(&mut has_prototype, true) {
                    this.report_syntax_error(
                        property.span,
                        "Duplicate `__proto__` property in an object literal. Remove one",
                    );
                }
                JsNodeKind::Property {
                    kind: PropertyKind::Init,
                    key,
                    value: this.convert_expression(&property.value),
                    computed,
                }
            }),
            oxc::ObjectPropertyKind::MethodProperty(method) => this.build_nested_node(method.span, |this| {
                let kind = match method.kind {
                    oxc::ObjectMethodKind::Method => PropertyKind::Method,
                    oxc::ObjectMethodKind::Get => PropertyKind::Get,
                    oxc::ObjectMethodKind::Set => PropertyKind::Set,
                };
                let key = this.convert_property_key(&method.key);
                let value = this.convert_method_value(&method.value, this.create_method_context());
                JsNodeKind::Property { kind, key, value, computed: method.key.is_computed() }
            }),
        }))
    }

    pub(super) fn convert_property_key(&mut self, key: &oxc::PropertyKey<'a>) -> Js<'a> {
        match key {
            oxc::PropertyKey::StaticIdentifier(name) => self.convert_identifier_name(name),
            oxc::PropertyKey::StaticStringLiteral(literal) => self.convert_string_literal(literal),
            oxc::PropertyKey::StaticNumericLiteral(literal) => self.convert_number(literal),
            oxc::PropertyKey::StaticBigIntLiteral(literal) => self.convert_bigint(literal),
            oxc::PropertyKey::PrivateIdentifier(name) => {
                self.alloc_node(name.span, JsNodeKind::PrivateIdentifier(name.name.as_str()))
            }
            _ => self.convert_expression(key.to_expression()),
        }
    }

    fn convert_number(&mut self, literal: &oxc::NumericLiteral<'a>) -> Js<'a> {
        let node = self.build_nested_node(literal.span, |this| match literal.raw.map(|raw| raw.as_str().as_bytes()) {
            Some([b'0', b'0'..=b'9', ..]) => this.report_syntax_error(
                literal.span,
                "A number with a leading zero is not allowed in strict mode. Remove the zero, or use `0o` for octal",
            ),
            _ => JsNodeKind::Number(literal.value),
        });
        node.is_verbatim = true;
        node
    }

    fn convert_bigint(&mut self, literal: &oxc::BigIntLiteral<'a>) -> Js<'a> {
        let node = self.build_nested_node(literal.span, |_| JsNodeKind::BigInt(literal.value.as_str()));
        node.is_verbatim = true;
        node
    }

    pub(super) fn convert_identifier_name(&self, name: &oxc::IdentifierName<'a>) -> Js<'a> {
        self.alloc_node(name.span, JsNodeKind::IdentifierName(name.name.as_str()))
    }

    fn convert_private_reference(&mut self, name: &oxc::PrivateIdentifier<'a>) -> Js<'a> {
        self.check_private_name(&name.name, name.span);
        self.alloc_node(name.span, JsNodeKind::PrivateIdentifier(name.name.as_str()))
    }

    pub(super) fn convert_string_literal(&mut self, literal: &oxc::StringLiteral<'a>) -> Js<'a> {
        let node = self.build_nested_node(literal.span, |this| this.convert_string_kind(literal));
        node.is_verbatim = true;
        node
    }

    #[inline(always)]
    fn convert_string_kind(&mut self, literal: &oxc::StringLiteral<'a>) -> JsNodeKind<'a> {
        // An escape sequence makes the value shorter than the raw text, so equal lengths need no check.
        if literal.value.len() + 2 != literal.span.size() as usize || literal.value.has_lone_surrogate() {
            self.check_octal_escapes(literal.raw.map_or("", |raw| raw.as_str()), literal.span);
        }
        JsNodeKind::String(self.decode_string(literal.value))
    }

    fn convert_template_literal(&mut self, template: &oxc::TemplateLiteral<'a>) -> JsNodeKind<'a> {
        let mut quasis = self.alloc_list(template.quasis.len());
        quasis.extend(template.quasis.iter().map(|quasi| TemplateElement {
            span: self.convert_span(quasi.span),
            cooked: quasi.value.cooked.map_or("", |cooked| self.decode_string(cooked)),
        }));
        let expressions = self.convert_list(&template.expressions, Self::convert_expression);
        JsNodeKind::TemplateLiteral(
            self.arena.alloc(TemplateLiteral { quasis: quasis.into_arena_slice(), expressions }),
        )
    }

    #[inline]
    fn decode_string(&self, value: JSStr<'a>) -> &'a str {
        match decode_string(value) {
            Cow::Borrowed(text) => text,
            Cow::Owned(text) => self.arena.alloc_str(&text),
        }
    }
}

/// Converts the value of a literal to a Rust string, with a placeholder for each lone surrogate.
#[inline]
pub fn decode_string(value: JSStr<'_>) -> Cow<'_, str> {
    if let Some(text) = value.as_str() {
        return Cow::Borrowed(text);
    }
    let mut code_units = Vec::new();
    for character in value.chars() {
        match character.to_char() {
            // The source may already hold placeholders.
            Some(character) => code_units.extend(surrogates::to_utf16(character.encode_utf8(&mut [0; 4]))),
            None => code_units.push(character.to_u32() as u16),
        }
    }
    Cow::Owned(surrogates::from_utf16(code_units))
}
