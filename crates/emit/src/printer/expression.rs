//! Prints expressions and patterns.

use sv_base::{Feature, Span};
use sv_syntax::js::*;

use super::Printer;
use super::precedence::{
    Precedence, get_binary_operand_precedences, get_logical_operand_precedences, get_precedence, has_call,
};

impl Printer<'_, '_> {
    /// Prints an expression or a pattern, in parentheses unless it binds tighter than `context_precedence`.
    #[inline]
    pub(super) fn print_expression(&mut self, node: Js, context_precedence: Precedence) {
        self.print_inline_comments(node);
        self.add_node_mapping(node);
        match &node.kind {
            JsNodeKind::Identifier(identifier) => self.write_identifier(identifier.name.get()),
            _ => self.print_non_identifier(node, context_precedence),
        }
    }

    /// Prints an item of a comma-separated list.
    pub(super) fn print_assignment_expression(&mut self, node: Js) {
        self.print_expression(node, Precedence::Comma);
    }

    /// Prints the kinds that never need parentheses, and delegates the others.
    #[inline(never)]
    fn print_non_identifier(&mut self, node: Js, context_precedence: Precedence) {
        match node.kind {
            JsNodeKind::String(_) | JsNodeKind::BigInt(_) if node.is_verbatim => {
                self.write_str(node.span.get_text(self.source))
            }
            JsNodeKind::IdentifierName(text) | JsNodeKind::RegExp(text) => self.write_str(text),
            JsNodeKind::MetaProperty(text) => {
                let (keyword, property) = text.split_at(text.find('.').map_or(0, |dot| dot + 1));
                self.write_str(keyword);
                self.output.add_mapping(node.span.end - property.len() as u32);
                self.write_str(property);
            }
            JsNodeKind::PrivateIdentifier(name) => self.output.code.extend(["#", name]),
            JsNodeKind::This => self.write_str("this"),
            JsNodeKind::Super => self.write_str("super"),
            JsNodeKind::Null => self.write_str("null"),
            JsNodeKind::Boolean(value) => self.write_str(if value { "true" } else { "false" }),
            JsNodeKind::String(text) => self.print_string_literal(text),
            JsNodeKind::BigInt(digits) => self.output.code.extend([digits, "n"]),
            JsNodeKind::TemplateLiteral(template) => self.print_template_literal(template, node.span),
            JsNodeKind::TaggedTemplate { tag, quasi } => {
                self.print_expression(tag, Precedence::Postfix);
                self.print_assignment_expression(quasi);
            }
            JsNodeKind::Elision => {}
            JsNodeKind::Array(elements) | JsNodeKind::ArrayPattern(elements) => {
                self.write_str("[");
                self.print_comma_separated(elements, |printer, element| printer.print_assignment_expression(element));
                if let [.., JsNode { kind: JsNodeKind::Elision, .. }] = elements {
                    self.write_str(",");
                }
                self.write_str("]");
            }
            JsNodeKind::Property { kind, key, value, computed } => {
                self.print_property(node, kind, key, value, computed)
            }
            JsNodeKind::Spread(argument) | JsNodeKind::Rest(argument) => {
                self.write_str("...");
                self.print_assignment_expression(argument);
            }
            JsNodeKind::AssignmentPattern { left, right } => {
                self.print_infix(left, "=", right, (Precedence::Comma, Precedence::Comma))
            }
            JsNodeKind::Call { callee, arguments, optional } => {
                self.print_chain_operand(callee);
                if optional {
                    self.write_str("?.");
                }
                self.print_arguments(arguments);
            }
            JsNodeKind::New { callee, arguments } => {
                self.write_str("new ");
                self.print_parenthesized_if(has_call(callee), |printer| {
                    printer.print_expression(callee, Precedence::Postfix)
                });
                self.print_arguments(arguments);
            }
            JsNodeKind::ImportExpression(arguments) => {
                self.write_str("import");
                self.print_arguments(arguments);
            }
            JsNodeKind::Member { object, property, computed, optional } => {
                self.print_chain_operand(object);
                if optional {
                    self.write_str("?.");
                } else if !computed {
                    self.write_str(".");
                }
                self.print_property_key(property, computed);
            }
            _ => self.print_with_optional_parentheses(node, context_precedence),
        }
    }

    /// Prints the object of a member expression or the callee of a call.
    #[inline(always)]
    fn print_chain_operand(&mut self, node: Js) {
        let extends_chain = matches!(node.kind, JsNodeKind::Chain(_))
            && !self.features.contains(Feature::OPTIONAL_CHAIN_KEEPS_PARENTHESES);
        self.print_expression(node, if extends_chain { Precedence::Comma } else { Precedence::Postfix });
    }

    fn print_with_optional_parentheses(&mut self, node: Js, context_precedence: Precedence) {
        let is_svelte4_chain = || self.quote_names.is_some() && matches!(node.kind, JsNodeKind::Chain(_));
        let needs_parentheses = get_precedence(node) <= context_precedence && !is_svelte4_chain()
            || self.is_ambiguous_without_parentheses(node);
        self.print_parenthesized_if(needs_parentheses, |printer| printer.print_unparenthesized(node));
    }

    #[inline(always)]
    fn is_ambiguous_without_parentheses(&self, node: Js) -> bool {
        let starts_statement = || self.get_output_offset() == self.statement_start;
        match node.kind {
            JsNodeKind::Object(_)
            | JsNodeKind::Assignment { left: JsNode { kind: JsNodeKind::ObjectPattern(_), .. }, .. } => {
                starts_statement() || self.get_output_offset() == self.arrow_body_start
            }
            JsNodeKind::Function(function) => function.kind != FunctionKind::Arrow && starts_statement(),
            JsNodeKind::Class(_) | JsNodeKind::Quote(Quote { shape: Shape::LikeStatement, .. }, _) => {
                starts_statement()
            }
            JsNodeKind::Binary { operator: BinaryOperator::In, .. } => self.in_for_head,
            _ => false,
        }
    }

    fn print_unparenthesized(&mut self, node: Js) {
        match node.kind {
            JsNodeKind::Number(_) if node.is_verbatim => self.write_str(node.span.get_text(self.source)),
            JsNodeKind::Number(number) => self.print_number(number),
            JsNodeKind::Object(properties) | JsNodeKind::ObjectPattern(properties) => {
                self.print_object(properties, node.span)
            }
            JsNodeKind::Function(function) => self.print_function(function),
            JsNodeKind::Class(class) => self.print_class(class, node.span),
            JsNodeKind::Unary { operator, argument } => {
                self.write_str(operator.as_str());
                // `- -a` is not `--a`.
                if operator.is_keyword()
                    || operator.is_arithmetic()
                        && get_precedence(argument) < Precedence::Member
                        && !argument.is_verbatim
                {
                    self.write_str(" ");
                }
                if argument.span.is_none() && !operator.is_keyword() {
                    self.add_operand_mapping(node);
                }
                self.print_expression(argument, Precedence::Exponentiation);
            }
            JsNodeKind::Update { operator, prefix, argument } => {
                if prefix {
                    self.write_str(operator.as_str());
                }
                self.print_expression(argument, Precedence::Postfix);
                if !prefix {
                    self.write_str(operator.as_str());
                }
            }
            JsNodeKind::Binary { operator, left, right } => {
                self.print_infix(left, operator.as_str(), right, get_binary_operand_precedences(operator))
            }
            JsNodeKind::Logical { operator, left, right } => {
                self.print_infix(left, operator.as_str(), right, get_logical_operand_precedences(operator, left))
            }
            JsNodeKind::Assignment { operator, left, right } => {
                self.print_infix(left, operator.as_str(), right, (Precedence::Comma, Precedence::Comma))
            }
            JsNodeKind::Conditional { test, consequent, alternate } => {
                self.print_infix(test, "?", consequent, (Precedence::Conditional, Precedence::Comma));
                self.write_str(" : ");
                self.print_assignment_expression(alternate);
            }
            JsNodeKind::Sequence(expressions) => self.print_comma_separated(expressions, |printer, expression| {
                printer.print_assignment_expression(expression)
            }),
            JsNodeKind::Chain(inner) => self.print_assignment_expression(inner),
            JsNodeKind::Quote(quote, holes) => self.print_quote(quote, holes),
            JsNodeKind::Deferred(value) => self.print_expression(value.get(), Precedence::Lowest),
            JsNodeKind::Await(argument) => {
                self.write_str("await ");
                self.print_expression(argument, Precedence::Exponentiation);
            }
            JsNodeKind::Yield { argument, delegate } => {
                self.write_str(if delegate { "yield*" } else { "yield" });
                self.print_keyword_operand(argument, Precedence::Comma);
            }
            _ => unreachable!("expected an expression but found a statement"),
        }
    }

    /// Maps a rewritten operand, as in `!$$props.a`, to the offset after the one-character operator of `unary`.
    fn add_operand_mapping(&mut self, unary: Js) {
        if !unary.span.is_none() && self.source.is_char_boundary(unary.span.start as usize + 1) {
            self.output.add_mapping(unary.span.start + 1);
        }
    }

    pub(super) fn print_keyword_operand(&mut self, operand: Option<Js>, context_precedence: Precedence) {
        if let Some(operand) = operand {
            self.write_str(" ");
            self.print_expression(operand, context_precedence);
        }
    }

    fn print_infix(&mut self, left: Js, operator: &str, right: Js, operand_precedences: (Precedence, Precedence)) {
        let (left_precedence, right_precedence) = operand_precedences;
        self.print_expression(left, left_precedence);
        self.write_str(" ");
        self.write_str(operator);
        self.write_str(" ");
        self.print_expression(right, right_precedence);
    }

    pub(super) fn print_arguments(&mut self, arguments: &[Js]) {
        self.write_str("(");
        self.print_comma_separated(arguments, |printer, argument| printer.print_assignment_expression(argument));
        self.write_str(")");
    }

    pub(super) fn print_property_key(&mut self, key: Js, computed: bool) {
        if computed {
            self.write_str("[");
            self.print_assignment_expression(key);
            self.write_str("]");
        } else if let JsNodeKind::IdentifierName(name) = key.kind {
            self.add_node_mapping(key);
            self.write_identifier(name);
        } else {
            self.print_assignment_expression(key);
        }
    }

    pub(super) fn print_object(&mut self, properties: &[Js], span: Span) {
        let needs_own_line = |property: &Js| {
            property.leading_comments.is_some()
                || matches!(property.kind, JsNodeKind::Quote(..))
                || matches!(property.kind, JsNodeKind::Property { value, .. } if value.as_function().is_some())
        };
        if properties.is_empty() || properties.len() > 4 || properties.iter().any(needs_own_line) {
            return self.print_in_braces(span, |printer| {
                for (index, property) in properties.iter().enumerate() {
                    if index > 0 {
                        printer.write_str(",");
                    }
                    printer.print_comment_lines(property);
                    printer.write_newline();
                    printer.print_assignment_expression(property);
                }
            });
        }
        self.write_str("{ ");
        self.print_comma_separated(properties, |printer, property| printer.print_assignment_expression(property));
        self.write_str(" }");
    }

    fn print_property(&mut self, node: Js, kind: PropertyKind, key: Js, value: Js, computed: bool) {
        match (kind, value.as_function()) {
            (PropertyKind::Method, Some(function)) => return self.print_method("", key, computed, function),
            (PropertyKind::Init, Some(function @ Function { kind: FunctionKind::Expression, id, .. }))
                if !self.features.contains(Feature::FUNCTION_PROPERTY_STAYS_FUNCTION)
                    && !is_self_referential(function)
                    || id.is_none() && self.quote_names.is_some() =>
            {
                return self.print_method("", key, computed, function);
            }
            (PropertyKind::Get, Some(function)) => return self.print_method("get ", key, computed, function),
            (PropertyKind::Set, Some(function)) => return self.print_method("set ", key, computed, function),
            _ => {}
        }
        if let JsNodeKind::IdentifierName(name) = key.kind {
            // `{ __proto__ }` defines a property, and `{ __proto__: x }` sets the prototype.
            let local = if let JsNodeKind::AssignmentPattern { left, .. } = value.kind { left } else { value };
            let was_shorthand = !key.span.is_none() && key.span == node.span;
            if local.get_identifier_name() == Some(name) && (was_shorthand || name != "__proto__") {
                return self.print_assignment_expression(value);
            }
            if was_shorthand && name == "__proto__" {
                self.write_str("['__proto__']: ");
                return self.print_assignment_expression(value);
            }
        }
        self.print_property_key(key, computed);
        self.write_str(": ");
        self.print_assignment_expression(value);
    }
}

/// Whether `function` has a name that occurs in its parameters or its body. A method cannot bind that name.
fn is_self_referential(function: &Function) -> bool {
    let Some(id) = function.id else { return false };
    let mut is_referenced = false;
    for node in function.parameters.iter().chain([&function.body]) {
        node.for_each_identifier(&mut |identifier| is_referenced |= identifier.get_text() == id.get_text());
    }
    is_referenced
}
