//! Prints statements.

use sv_base::{Feature, Span};
use sv_syntax::js::*;

use super::Printer;
use super::precedence::Precedence;

impl Printer<'_, '_> {
    pub(super) fn print_statements(&mut self, statements: &[Js]) {
        for statement in statements {
            self.print_comment_lines(statement);
            match statement.kind {
                JsNodeKind::Empty => {}
                JsNodeKind::Quote(quote, holes) => self.print_quote(quote, holes),
                JsNodeKind::List(list) => self.print_statements(list),
                _ => {
                    self.write_newline();
                    self.print_statement(statement);
                }
            }
        }
    }

    pub(super) fn print_block(&mut self, block: Js) {
        self.print_inline_comments(block);
        self.add_node_mapping(block);
        self.print_in_braces(block.span, |printer| printer.print_statements(block.get_statements()));
    }

    pub(super) fn print_statement(&mut self, node: Js) {
        self.print_inline_comments(node);
        self.add_node_mapping(node);
        match node.kind {
            JsNodeKind::Block { .. } => return self.print_block(node),
            JsNodeKind::Quote(..) | JsNodeKind::List(_) => {
                return self.print_in_braces(Span::NONE, |printer| printer.print_statements(&[node]));
            }
            JsNodeKind::Function(function) => return self.print_function(function),
            JsNodeKind::Class(class) => return self.print_class(class, node.span),
            JsNodeKind::If { test, consequent, alternate } => {
                return self.print_if_statement(test, consequent, alternate);
            }
            JsNodeKind::For(statement) => return self.print_for_statement(statement),
            JsNodeKind::ForInOf { kind, left, right, body } => {
                return self.print_for_in_of_statement(kind, left, right, body);
            }
            JsNodeKind::While { test, body } => {
                self.print_condition("while (", test);
                return self.print_body(body);
            }
            JsNodeKind::Labeled { label, body, .. } => {
                self.print_assignment_expression(label);
                self.write_str(":");
                return self.print_body(body);
            }
            JsNodeKind::Switch { discriminant, cases } => {
                return self.print_switch_statement(discriminant, cases, node.span);
            }
            JsNodeKind::Try { block, handler, finalizer } => {
                return self.print_try_statement(block, handler, finalizer);
            }
            JsNodeKind::ExportDeclaration(declaration) => {
                self.write_str("export");
                return self.print_body(declaration);
            }
            JsNodeKind::ExportDefault(value) => return self.print_export_default(value),

            JsNodeKind::ExpressionStatement(expression) => {
                self.statement_start = self.get_output_offset();
                // Without parentheses, a string that was no directive in the source would become one.
                let is_plain_string = matches!(expression.kind, JsNodeKind::String(_))
                    && !node.is_verbatim
                    && self.features.contains(Feature::STRING_STATEMENT_PARENTHESIZED);
                self.print_parenthesized_if(is_plain_string, |printer| {
                    printer.print_expression(expression, Precedence::Lowest)
                });
            }
            JsNodeKind::VariableDeclaration { kind, declarations } => {
                self.print_variable_declaration(kind, declarations)
            }
            JsNodeKind::Empty => {}
            JsNodeKind::Debugger => self.write_str("debugger"),
            JsNodeKind::Return(argument) => self.print_keyword_with_operand("return", argument),
            JsNodeKind::Throw(argument) => self.print_keyword_with_operand("throw", Some(argument)),
            JsNodeKind::Break(label) => self.print_keyword_with_operand("break", label),
            JsNodeKind::Continue(label) => self.print_keyword_with_operand("continue", label),
            JsNodeKind::DoWhile { body, test } => {
                self.write_str("do");
                self.print_body(body);
                self.print_condition(" while (", test);
            }
            JsNodeKind::ImportDeclaration(declaration) => self.print_import_declaration(declaration),
            JsNodeKind::ExportNamed(declaration) => self.print_export_named(declaration),
            JsNodeKind::ExportAll(declaration) => self.print_export_all(declaration),
            _ => unreachable!("expected a statement but found an expression"),
        }
        self.write_str(";");
    }

    fn print_keyword_with_operand(&mut self, keyword: &str, operand: Option<Js>) {
        self.write_str(keyword);
        self.print_keyword_operand(operand, Precedence::Lowest);
    }

    fn print_condition(&mut self, opening: &str, test: Js) {
        self.write_str(opening);
        self.print_expression(test, Precedence::Lowest);
        self.write_str(")");
    }

    fn print_body(&mut self, statement: Js) {
        self.write_str(" ");
        self.print_statement(statement);
    }

    fn print_variable_declaration(&mut self, kind: VariableDeclarationKind, declarations: &[Js]) {
        self.write_str(match kind {
            VariableDeclarationKind::Var => "var ",
            VariableDeclarationKind::Let => "let ",
            VariableDeclarationKind::Const => "const ",
        });
        for (index, declarator) in declarations.iter().enumerate() {
            if index > 0 {
                self.write_str(",");
                self.write_newline();
                self.write_str("\t");
            }
            self.print_inline_comments(declarator);
            if let Some((id, init)) = declarator.as_declarator() {
                self.print_assignment_expression(id);
                self.print_initializer(init);
            }
        }
    }

    fn print_if_statement(&mut self, test: Js, consequent: Js, alternate: Option<Js>) {
        self.print_condition("if (", test);
        if alternate.is_some() && has_dangling_if(consequent) {
            self.write_str(" ");
            self.print_in_braces(Span::NONE, |printer| printer.print_statements(&[consequent]));
        } else {
            self.print_body(consequent);
        }
        if let Some(alternate) = alternate {
            self.write_str(" else");
            self.print_body(alternate);
        }
    }

    fn print_loop_variable(&mut self, node: Js) {
        let was_in_for_head = std::mem::replace(&mut self.in_for_head, true);
        match node.kind {
            JsNodeKind::VariableDeclaration { kind, declarations } => {
                self.print_variable_declaration(kind, declarations)
            }
            _ => self.print_parenthesized_if(node.get_identifier_name() == Some("async"), |printer| {
                printer.print_expression(node, Precedence::Lowest)
            }),
        }
        self.in_for_head = was_in_for_head;
    }

    fn print_for_statement(&mut self, statement: &ForStatement) {
        self.write_str("for (");
        if let Some(init) = statement.init {
            self.print_loop_variable(init);
        }
        self.print_keyword_with_operand(";", statement.test);
        self.print_keyword_with_operand(";", statement.update);
        self.write_str(")");
        self.print_body(statement.body);
    }

    fn print_for_in_of_statement(&mut self, kind: ForInOfKind, left: Js, right: Js, body: Js) {
        self.write_str(if kind == ForInOfKind::AwaitOf { "for await (" } else { "for (" });
        self.print_loop_variable(left);
        self.write_str(if kind == ForInOfKind::In { " in " } else { " of " });
        self.print_assignment_expression(right);
        self.write_str(")");
        self.print_body(body);
    }

    fn print_switch_statement(&mut self, discriminant: Js, cases: &[Js], span: Span) {
        self.print_condition("switch (", discriminant);
        self.write_str(" ");
        self.print_in_braces(span, |printer| {
            for case in cases {
                let JsNodeKind::SwitchCase { test, consequent: body } = case.kind else {
                    unreachable!("expected a switch case")
                };
                printer.print_comment_lines(case);
                printer.write_newline();
                printer.add_node_mapping(case);
                printer.print_keyword_with_operand(if test.is_some() { "case" } else { "default" }, test);
                printer.write_str(":");
                printer.indent_level += 1;
                printer.print_statements(body);
                printer.indent_level -= 1;
            }
        });
    }

    fn print_try_statement(&mut self, block: Js, handler: Option<Js>, finalizer: Option<Js>) {
        self.write_str("try");
        self.print_body(block);
        if let Some(handler) = handler
            && let JsNodeKind::CatchClause { parameter, body } = handler.kind
        {
            self.write_str(" ");
            if self.keeps_hints {
                self.print_inline_comments(handler);
            }
            self.add_node_mapping(handler);
            self.write_str("catch");
            if let Some(parameter) = parameter {
                self.print_condition(" (", parameter);
            }
            self.print_body(body);
        }
        if let Some(finalizer) = finalizer {
            self.write_str(" finally");
            self.print_body(finalizer);
        }
    }
}

/// Whether the statement ends in an `if` without an `else`.
fn has_dangling_if(statement: Js) -> bool {
    match statement.kind {
        JsNodeKind::If { alternate, .. } => alternate.is_none_or(has_dangling_if),
        JsNodeKind::While { body, .. }
        | JsNodeKind::ForInOf { body, .. }
        | JsNodeKind::Labeled { body, .. }
        | JsNodeKind::For(&ForStatement { body, .. }) => has_dangling_if(body),
        _ => false,
    }
}
