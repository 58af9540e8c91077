//! Converts statements and declarations.

use std::cell::Cell;

use oxc_ast::ast::{self as oxc, Statement as S};
use oxc_span::GetSpan;
use sv_base::Span;

use super::Converter;
use super::early_errors::{DeclarationKind, JumpKind, Label, ScopeKind, SyntaxContext, TypeDeclarationKind};
use crate::js::tree::*;

impl<'a> Converter<'a, '_> {
    pub fn convert_statement(&mut self, statement: &S<'a>) -> Js<'a> {
        self.build_nested_node(statement.span(), |this| this.convert_statement_kind(statement))
    }

    /// Appends an `Empty` statement for the trailing comments before the offset `end`, if there are any.
    pub(super) fn convert_statements(
        &mut self,
        directives: &[oxc::Directive<'a>],
        body: &[S<'a>],
        end: u32,
    ) -> &'a [Js<'a>] {
        let mut list = self.alloc_list::<Js<'a>>(directives.len() + body.len());
        for directive in directives {
            let node = self.build_nested_node(directive.span, |this| {
                JsNodeKind::ExpressionStatement(this.convert_string_literal(&directive.expression))
            });
            node.is_verbatim = true;
            list.push(node);
        }
        for statement in body {
            list.push(self.convert_statement(statement));
        }
        if let comments @ Some(_) = self.take_comments(end) {
            list.push(
                self.arena.alloc(JsNode { leading_comments: comments, ..JsNode::new(Span::NONE, JsNodeKind::Empty) }),
            );
        }
        list.into_arena_slice()
    }

    fn convert_statement_kind(&mut self, statement: &S<'a>) -> JsNodeKind<'a> {
        match statement {
            S::ExpressionStatement(statement) => {
                JsNodeKind::ExpressionStatement(self.convert_expression(&statement.expression))
            }
            S::BlockStatement(block) => self.with_scope(ScopeKind::Block, |this| this.convert_block_kind(block)),
            S::ReturnStatement(statement) => {
                JsNodeKind::Return(self.convert_optional_expression(statement.argument.as_ref()))
            }
            S::IfStatement(statement) => JsNodeKind::If {
                test: self.convert_expression(&statement.test),
                consequent: self.convert_substatement(&statement.consequent),
                alternate: statement.alternate.as_ref().map(|alternate| self.convert_substatement(alternate)),
            },
            S::EmptyStatement(_) => JsNodeKind::Empty,
            S::DebuggerStatement(_) => JsNodeKind::Debugger,
            S::ThrowStatement(statement) => JsNodeKind::Throw(self.convert_expression(&statement.argument)),
            S::BreakStatement(jump) => {
                JsNodeKind::Break(self.convert_jump_label(JumpKind::Break, jump.label.as_ref(), jump.span))
            }
            S::ContinueStatement(jump) => {
                JsNodeKind::Continue(self.convert_jump_label(JumpKind::Continue, jump.label.as_ref(), jump.span))
            }
            S::LabeledStatement(statement) => self.convert_labeled_statement(statement),
            S::WhileStatement(statement) => JsNodeKind::While {
                test: self.convert_expression(&statement.test),
                body: self.convert_loop_body(&statement.body),
            },
            S::DoWhileStatement(statement) => JsNodeKind::DoWhile {
                body: self.convert_loop_body(&statement.body),
                test: self.convert_expression(&statement.test),
            },
            S::ForStatement(statement) => self.with_scope(ScopeKind::Block, |this| {
                let init = statement.init.as_ref().map(|init| match init {
                    oxc::ForStatementInit::VariableDeclaration(variables) => {
                        this.convert_variable_declaration(variables)
                    }
                    _ => this.convert_expression(init.to_expression()),
                });
                let test = this.convert_optional_expression(statement.test.as_ref());
                let update = this.convert_optional_expression(statement.update.as_ref());
                let body = this.convert_loop_body(&statement.body);
                JsNodeKind::For(this.arena.alloc(ForStatement { init, test, update, body }))
            }),
            S::ForInStatement(statement) => {
                self.convert_for_in_of(ForInOfKind::In, &statement.left, &statement.right, &statement.body)
            }
            S::ForOfStatement(statement) => {
                let kind = if statement.r#await { ForInOfKind::AwaitOf } else { ForInOfKind::Of };
                self.convert_for_in_of(kind, &statement.left, &statement.right, &statement.body)
            }
            S::SwitchStatement(switch) => self.convert_switch(switch),
            S::TryStatement(statement) => JsNodeKind::Try {
                block: self.convert_block(&statement.block),
                handler: statement.handler.as_ref().map(|handler| self.convert_catch_clause(handler)),
                finalizer: statement.finalizer.as_ref().map(|finalizer| self.convert_block(finalizer)),
            },
            S::WithStatement(statement) => {
                self.report_syntax_error(statement.span, "`with` statements are not allowed in strict mode")
            }
            _ => match statement.as_declaration() {
                Some(declaration) => self.convert_declaration(declaration),
                None => self.convert_module_declaration(statement.to_module_declaration()),
            },
        }
    }

    pub(super) fn convert_declaration(&mut self, declaration: &oxc::Declaration<'a>) -> JsNodeKind<'a> {
        use oxc::Declaration as D;
        match declaration {
            D::VariableDeclaration(variables) if !variables.declare => {
                return self.convert_variable_declaration_kind(variables);
            }
            D::FunctionDeclaration(function) => return self.convert_function(function),
            D::ClassDeclaration(class) => return self.convert_class(class),
            D::VariableDeclaration(ambient) => _ = self.convert_variable_declaration_kind(ambient),
            D::TSTypeAliasDeclaration(alias) => {
                self.declare_type(alias.id.name.as_str(), alias.id.span, TypeDeclarationKind::Alias);
                self.erase_types(alias.type_parameters.as_deref());
                self.erase_types(Some(&alias.type_annotation));
            }
            D::TSInterfaceDeclaration(interface) => {
                self.declare_type(interface.id.name.as_str(), interface.id.span, TypeDeclarationKind::Interface);
                self.erase_types(Some(&**interface));
            }
            D::TSEnumDeclaration(_) => return self.report_unsupported_typescript(declaration.span(), "enums"),
            D::TSImportEqualsDeclaration(import) if import.import_kind.is_value() => {
                return self.report_unsupported_typescript(import.span, "`import =`");
            }
            D::TSNamespaceDeclaration(namespace) => {
                let mut body = &namespace.body;
                while let oxc::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) = body {
                    body = &inner.body;
                }
                if let oxc::TSNamespaceDeclarationBody::TSModuleBlock(block) = body {
                    self.check_namespace(block, namespace.span);
                }
            }
            D::TSExternalModuleDeclaration(module) => {
                if let Some(block) = &module.body {
                    self.check_namespace(block, module.span);
                }
            }
            D::TSGlobalDeclaration(global) => self.check_namespace(&global.body, global.span),
            _ => {}
        }
        self.erase_typescript_node(Some(declaration));
        JsNodeKind::Empty
    }

    fn check_namespace(&mut self, block: &oxc::TSModuleBlock<'a>, span: oxc_span::Span) {
        let outer_depth = std::mem::replace(&mut self.early_errors.module_depth, self.depth);
        let body = self.with_scope(ScopeKind::Function, |this| this.convert_list(&block.body, Self::convert_statement));
        self.early_errors.module_depth = outer_depth;
        if !body.iter().all(|statement| statement.is_empty_statement()) {
            self.report_unsupported_typescript(span, "namespaces that hold values");
        }
    }

    fn convert_variable_declaration(&mut self, variables: &oxc::VariableDeclaration<'a>) -> Js<'a> {
        self.build_nested_node(variables.span, |this| this.convert_variable_declaration_kind(variables))
    }

    fn convert_variable_declaration_kind(&mut self, variables: &oxc::VariableDeclaration<'a>) -> JsNodeKind<'a> {
        let (kind, declaration) = match variables.kind {
            oxc::VariableDeclarationKind::Var => (VariableDeclarationKind::Var, DeclarationKind::Var),
            oxc::VariableDeclarationKind::Let => (VariableDeclarationKind::Let, DeclarationKind::Lexical),
            oxc::VariableDeclarationKind::Const => (VariableDeclarationKind::Const, DeclarationKind::Lexical),
            _ => {
                return self.report_syntax_error(
                    variables.span,
                    "`using` declarations are not supported. Use `const` with `try` and `finally`",
                );
            }
        };
        let declarations = self.convert_list(&variables.declarations, |this, declarator| {
            this.build_nested_node(declarator.span, |this| {
                let id = this.convert_binding_pattern(&declarator.id, declaration);
                let id = this.apply_type_annotation(id, declarator.type_annotation.as_deref());
                JsNodeKind::VariableDeclarator { id, init: this.convert_optional_expression(declarator.init.as_ref()) }
            })
        });
        JsNodeKind::VariableDeclaration { kind, declarations }
    }

    fn convert_block(&mut self, block: &oxc::BlockStatement<'a>) -> Js<'a> {
        self.build_nested_node(block.span, |this| {
            this.with_scope(ScopeKind::Block, |this| this.convert_block_kind(block))
        })
    }

    fn convert_block_kind(&mut self, block: &oxc::BlockStatement<'a>) -> JsNodeKind<'a> {
        JsNodeKind::block(self.convert_statements(&[], &block.body, block.span.end))
    }

    fn convert_substatement(&mut self, statement: &S<'a>) -> Js<'a> {
        if matches!(statement, S::FunctionDeclaration(_)) {
            self.report_syntax_error(
                statement.span(),
                "A function declaration cannot be the body of a statement in strict mode. Wrap it in `{ }`",
            );
        }
        self.convert_statement(statement)
    }

    fn convert_loop_body(&mut self, statement: &S<'a>) -> Js<'a> {
        let context = SyntaxContext {
            allows_unlabeled_break: true,
            allows_unlabeled_continue: true,
            ..self.early_errors.context
        };
        self.with_syntax_context(context, |this| this.convert_substatement(statement))
    }

    fn convert_for_in_of(
        &mut self,
        kind: ForInOfKind,
        left: &oxc::ForStatementLeft<'a>,
        right: &oxc::Expression<'a>,
        body: &S<'a>,
    ) -> JsNodeKind<'a> {
        self.with_scope(ScopeKind::Block, |this| {
            let target = match left {
                oxc::ForStatementLeft::VariableDeclaration(variables) => this.convert_variable_declaration(variables),
                _ => this.convert_assignment_target(left.to_assignment_target()),
            };
            if target.iter_declarators().any(|(_, init)| init.is_some()) {
                this.report_syntax_error(
                    left.span(),
                    "The variable of a `for...in` or `for...of` loop cannot have an initializer. Remove it",
                );
            }
            JsNodeKind::ForInOf {
                kind,
                left: target,
                right: this.convert_expression(right),
                body: this.convert_loop_body(body),
            }
        })
    }

    fn convert_switch(&mut self, switch: &oxc::SwitchStatement<'a>) -> JsNodeKind<'a> {
        let discriminant = self.convert_expression(&switch.discriminant);
        let convert_case = |this: &mut Self, case: &oxc::SwitchCase<'a>| -> Js<'a> {
            this.build_nested_node(case.span, |this| JsNodeKind::SwitchCase {
                test: this.convert_optional_expression(case.test.as_ref()),
                consequent: this.convert_list(&case.consequent, Self::convert_statement),
            })
        };
        let context = SyntaxContext { allows_unlabeled_break: true, ..self.early_errors.context };
        let cases = self.with_syntax_context(context, |this| {
            this.with_scope(ScopeKind::Block, |this| this.convert_list(&switch.cases, convert_case))
        });
        JsNodeKind::Switch { discriminant, cases }
    }

    fn convert_catch_clause(&mut self, handler: &oxc::CatchClause<'a>) -> Js<'a> {
        self.build_nested_node(handler.span, |this| {
            this.with_scope(ScopeKind::Block, |this| {
                let parameter = handler.param.as_ref().map(|parameter| {
                    let is_identifier = parameter.pattern.is_binding_identifier();
                    let pattern = this.convert_binding_pattern(
                        &parameter.pattern,
                        if is_identifier { DeclarationKind::CatchParameter } else { DeclarationKind::Lexical },
                    );
                    this.apply_type_annotation(pattern, parameter.type_annotation.as_deref())
                });
                JsNodeKind::CatchClause {
                    parameter,
                    body: this.build_nested_node(handler.body.span, |this| this.convert_block_kind(&handler.body)),
                }
            })
        })
    }

    fn convert_labeled_statement(&mut self, statement: &oxc::LabeledStatement<'a>) -> JsNodeKind<'a> {
        let name = statement.label.name.as_str();
        self.check_reference(name, statement.label.span);
        if self.early_errors.labels[self.early_errors.context.outer_label_count..]
            .iter()
            .any(|label| label.name == name)
        {
            self.report_syntax_error(
                statement.span,
                &format!("Label `{name}` has already been declared by an enclosing statement. Rename it"),
            );
        }
        let mut target = &statement.body;
        while let S::LabeledStatement(inner) = target {
            target = &inner.body;
        }
        self.early_errors.labels.push(Label { name, is_loop: target.is_iteration_statement() });
        let body = self.convert_substatement(&statement.body);
        self.early_errors.labels.pop();
        JsNodeKind::Labeled {
            label: self.alloc_node(statement.label.span, JsNodeKind::IdentifierName(name)),
            body,
            scope: Cell::new(None),
        }
    }

    fn convert_jump_label(
        &mut self,
        kind: JumpKind,
        label: Option<&oxc::LabelIdentifier<'a>>,
        span: oxc_span::Span,
    ) -> Option<Js<'a>> {
        self.check_jump_target(kind, label.map(|label| label.name.as_str()), span);
        label.map(|label| self.alloc_node(label.span, JsNodeKind::IdentifierName(label.name.as_str())))
    }
}
