//! Finds the enum members that are constant strings, and limits their total length before oxc evaluates them.
//!
//! A string member has no reverse mapping. tsc follows `const` variables and namespaces to find those, but oxc does not.

use oxc_allocator::{Allocator, ReplaceWith};
use oxc_ast::ast::{BinaryOperator, Expression, Program, TSEnumDeclaration, VariableDeclaration};
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::{VisitMut, walk_mut};
use oxc_span::{GetSpan, SPAN, Span};
use rustc_hash::FxHashMap;
use sv_base::Result;

use super::convert_span;
use super::declarations::{Declarations, EntityId};
use crate::native::ExpansionBudget;

/// The length of the longest string that a number converts to.
const MAX_NUMBER_LENGTH: usize = 25;

/// Rewrites the initializer `a` of each string member to `"" + a`, which oxc recognizes as a string.
pub fn mark_string_members<'a>(
    program: &mut Program<'a>,
    declarations: &Declarations,
    allocator: &'a Allocator,
) -> Result {
    let mut evaluator = StringEvaluator {
        declarations,
        builder: AstBuilder::from_program(allocator, program),
        string_lengths: FxHashMap::default(),
        budget: ExpansionBudget::new(program.source_text, "string values of the enum members"),
        is_in_enum: false,
        result: Ok(()),
    };
    evaluator.visit_program(program);
    evaluator.result
}

struct StringEvaluator<'a, 's> {
    declarations: &'s Declarations<'s>,
    builder: AstBuilder<'a>,
    /// The maximum length of each constant string that has been declared so far.
    string_lengths: FxHashMap<EntityId, usize>,
    budget: ExpansionBudget,
    is_in_enum: bool,
    result: Result,
}

impl StringEvaluator<'_, '_> {
    /// Returns the maximum length of the constant parts of `expression`, if it is a string.
    fn measure_string(&self, expression: &Expression) -> Option<usize> {
        match expression {
            Expression::StringLiteral(literal) => Some(literal.span.size() as usize),
            Expression::TemplateLiteral(template) => {
                let text_length = template.quasis.iter().map(|quasi| quasi.span.size() as usize).sum();
                let lengths = template.expressions.iter().map(|part| self.measure_string(part));
                Some(lengths.map(|length| length.unwrap_or(MAX_NUMBER_LENGTH)).fold(text_length, usize::saturating_add))
            }
            Expression::BinaryExpression(binary) if binary.operator == BinaryOperator::Addition => {
                match (self.measure_string(&binary.left), self.measure_string(&binary.right)) {
                    (None, None) => None,
                    (left, right) => {
                        Some(left.unwrap_or(MAX_NUMBER_LENGTH).saturating_add(right.unwrap_or(MAX_NUMBER_LENGTH)))
                    }
                }
            }
            _ => self.string_lengths.get(&self.declarations.resolve_entity(expression)?).copied(),
        }
    }

    /// Whether oxc replaces the reference `expression` with a copy of its value.
    fn is_inlined(&self, expression: &Expression) -> bool {
        let Some(access) = expression.as_member_expression() else {
            return self.is_in_enum && expression.is_identifier_reference();
        };
        let Expression::Identifier(object) = access.object() else { return false };
        let symbol_id = self.declarations.get_lexical_symbol(object);
        self.is_in_enum
            || symbol_id.is_some_and(|symbol_id| self.declarations.scoping.symbol_flags(symbol_id).is_const_enum())
    }

    fn consume_bytes(&mut self, byte_count: usize, span: Span) {
        if self.result.is_ok() {
            self.result = self.budget.consume_bytes(byte_count, convert_span(span));
        }
    }
}

impl<'a> VisitMut<'a> for StringEvaluator<'a, '_> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        if self.is_inlined(expression)
            && let Some(length) = self.measure_string(expression)
        {
            self.consume_bytes(length, expression.span());
        }
        walk_mut::walk_expression(self, expression);
    }

    fn visit_variable_declaration(&mut self, declaration: &mut VariableDeclaration<'a>) {
        for declarator in &mut declaration.declarations {
            self.visit_variable_declarator(declarator);
            if declaration.kind.is_const()
                && declarator.type_annotation.is_none()
                && let Some(name) = declarator.id.get_binding_identifier()
                && let Some(length) = declarator.init.as_ref().and_then(|init| self.measure_string(init))
            {
                self.string_lengths.insert(self.declarations.get_entity(name.symbol_id()), length);
            }
        }
    }

    fn visit_ts_enum_declaration(&mut self, declaration: &mut TSEnumDeclaration<'a>) {
        let was_in_enum = std::mem::replace(&mut self.is_in_enum, true);
        for member in &mut declaration.body.members {
            let entity_id = self.declarations.get_enum_member_entity(declaration.id.symbol_id(), member);
            let Some(initializer) = &mut member.initializer else { continue };
            self.visit_expression(initializer);
            let Some(length) = self.measure_string(initializer) else { continue };
            if let Some(entity_id) = entity_id {
                self.string_lengths.insert(entity_id, length);
            }
            if !matches!(initializer, Expression::StringLiteral(_) | Expression::TemplateLiteral(_)) {
                let empty_string = Expression::new_string_literal(SPAN, "", None, &self.builder);
                initializer.replace_with(|value| {
                    Expression::new_binary_expression(
                        SPAN,
                        empty_string,
                        BinaryOperator::Addition,
                        value,
                        &self.builder,
                    )
                });
            }
        }
        self.is_in_enum = was_in_enum;
    }
}
