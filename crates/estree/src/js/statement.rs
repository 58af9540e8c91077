//! Converts programs and statements.

use oxc_ast::ast::{self as oxc, Statement};
use oxc_span::{GetSpan, Span};

use super::OxcConverter;
use crate::value::{Node, Value, list};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_program(&self, program: &oxc::Program<'a>) -> Node<'a> {
        self.create_node("Program", Span::sized(0, program.source_text.len() as u32))
            .with("body", self.convert_statements(&program.directives, &program.body))
            .with("sourceType", "module")
    }

    pub(super) fn convert_statements(&self, directives: &[oxc::Directive<'a>], body: &[Statement<'a>]) -> Value<'a> {
        let directives = directives.iter().map(|directive| {
            self.create_node("ExpressionStatement", directive.span)
                .with("expression", self.convert_string_literal(&directive.expression))
                .with("directive", directive.directive.as_str())
        });
        directives.chain(body.iter().map(|statement| self.convert_statement(statement))).collect()
    }

    pub(super) fn convert_statement(&self, statement: &Statement<'a>) -> Node<'a> {
        let create_node = |node_type| self.create_node(node_type, statement.span());
        let convert_label = |label: &oxc::LabelIdentifier<'a>| self.create_identifier(label.span, label.name.as_str());
        match statement {
            Statement::ExpressionStatement(statement) => {
                create_node("ExpressionStatement").with("expression", self.convert_expression(&statement.expression))
            }
            Statement::BlockStatement(statement) => self.convert_block(statement),
            Statement::EmptyStatement(_) => create_node("EmptyStatement"),
            Statement::DebuggerStatement(_) => create_node("DebuggerStatement"),
            Statement::ReturnStatement(statement) => create_node("ReturnStatement")
                .with("argument", self.convert_optional_expression(statement.argument.as_ref())),
            Statement::ThrowStatement(statement) => {
                create_node("ThrowStatement").with("argument", self.convert_expression(&statement.argument))
            }
            Statement::BreakStatement(statement) => {
                create_node("BreakStatement").with("label", statement.label.as_ref().map(convert_label))
            }
            Statement::ContinueStatement(statement) => {
                create_node("ContinueStatement").with("label", statement.label.as_ref().map(convert_label))
            }
            Statement::LabeledStatement(statement) => create_node("LabeledStatement")
                .with("body", self.convert_statement(&statement.body))
                .with("label", convert_label(&statement.label)),
            Statement::IfStatement(statement) => create_node("IfStatement")
                .with("test", self.convert_expression(&statement.test))
                .with("consequent", self.convert_statement(&statement.consequent))
                .with("alternate", statement.alternate.as_ref().map(|alternate| self.convert_statement(alternate))),
            Statement::WhileStatement(statement) => create_node("WhileStatement")
                .with("test", self.convert_expression(&statement.test))
                .with("body", self.convert_statement(&statement.body)),
            Statement::DoWhileStatement(statement) => create_node("DoWhileStatement")
                .with("body", self.convert_statement(&statement.body))
                .with("test", self.convert_expression(&statement.test)),
            Statement::ForStatement(statement) => create_node("ForStatement")
                .with("init", statement.init.as_ref().map(|init| self.convert_for_init(init)))
                .with("test", self.convert_optional_expression(statement.test.as_ref()))
                .with("update", self.convert_optional_expression(statement.update.as_ref()))
                .with("body", self.convert_statement(&statement.body)),
            Statement::ForInStatement(statement) => self.add_for_in_of_fields(
                create_node("ForInStatement"),
                &statement.left,
                &statement.right,
                &statement.body,
            ),
            Statement::ForOfStatement(statement) => self.add_for_in_of_fields(
                create_node("ForOfStatement").with("await", statement.r#await),
                &statement.left,
                &statement.right,
                &statement.body,
            ),
            Statement::SwitchStatement(statement) => create_node("SwitchStatement")
                .with("discriminant", self.convert_expression(&statement.discriminant))
                .with("cases", list(&statement.cases, |case| self.convert_switch_case(case))),
            Statement::TryStatement(statement) => create_node("TryStatement")
                .with("block", self.convert_block(&statement.block))
                .with("handler", statement.handler.as_ref().map(|handler| self.convert_catch_clause(handler)))
                .with("finalizer", statement.finalizer.as_ref().map(|finalizer| self.convert_block(finalizer))),
            Statement::WithStatement(statement) => self.reject_syntax(statement.span),
            _ => match statement.as_declaration() {
                Some(declaration) => self.convert_declaration(declaration),
                None => self.convert_module_declaration(statement.to_module_declaration()),
            },
        }
    }

    fn convert_block(&self, block: &oxc::BlockStatement<'a>) -> Node<'a> {
        self.create_node("BlockStatement", block.span).with("body", self.convert_statements(&[], &block.body))
    }

    fn convert_for_init(&self, init: &oxc::ForStatementInit<'a>) -> Node<'a> {
        match init {
            oxc::ForStatementInit::VariableDeclaration(declaration) => self.convert_variable_declaration(declaration),
            _ => self.convert_expression(init.to_expression()),
        }
    }

    fn add_for_in_of_fields(
        &self,
        node: Node<'a>,
        left: &oxc::ForStatementLeft<'a>,
        right: &oxc::Expression<'a>,
        body: &Statement<'a>,
    ) -> Node<'a> {
        let left = match left {
            oxc::ForStatementLeft::VariableDeclaration(declaration) => self.convert_variable_declaration(declaration),
            _ => self.convert_assignment_target(left.to_assignment_target()),
        };
        node.with("left", left).with("right", self.convert_expression(right)).with("body", self.convert_statement(body))
    }

    fn convert_switch_case(&self, case: &oxc::SwitchCase<'a>) -> Node<'a> {
        self.create_node("SwitchCase", case.span)
            .with("consequent", self.convert_statements(&[], &case.consequent))
            .with("test", self.convert_optional_expression(case.test.as_ref()))
    }

    fn convert_catch_clause(&self, handler: &oxc::CatchClause<'a>) -> Node<'a> {
        let parameter = handler.param.as_ref().map(|parameter| {
            self.add_type_annotation(self.convert_pattern(&parameter.pattern), parameter.type_annotation.as_deref())
        });
        self.create_node("CatchClause", handler.span)
            .with("param", parameter)
            .with("body", self.convert_block(&handler.body))
    }
}
