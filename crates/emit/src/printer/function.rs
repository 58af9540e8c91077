//! Prints functions and classes.

use sv_base::Span;
use sv_syntax::js::*;

use super::Printer;
use super::precedence::Precedence;

impl Printer<'_, '_> {
    pub(super) fn print_function(&mut self, function: &Function) {
        if function.is_async {
            self.write_str("async ");
        }
        if function.kind != FunctionKind::Arrow {
            self.write_str(if function.is_generator { "function* " } else { "function " });
            if let Some(id) = function.id {
                self.print_assignment_expression(id);
            }
            return self.print_parameters_and_body(function);
        }
        self.print_arguments(function.parameters);
        self.write_str(" => ");
        if let JsNodeKind::Block { .. } = function.body.kind {
            return self.print_block(function.body);
        }
        self.arrow_body_start = self.get_output_offset();
        self.print_assignment_expression(function.body);
    }

    fn print_parameters_and_body(&mut self, function: &Function) {
        self.print_arguments(function.parameters);
        self.write_str(" ");
        self.print_block(function.body);
    }

    pub(super) fn print_method(&mut self, prefix: &str, key: Js, computed: bool, function: &Function) {
        self.write_str(prefix);
        if function.is_async {
            self.write_str("async ");
        }
        if function.is_generator {
            self.write_str("*");
        }
        self.print_property_key(key, computed);
        self.print_parameters_and_body(function);
    }

    pub(super) fn print_class(&mut self, class: &Class, span: Span) {
        self.write_str("class");
        self.print_keyword_operand(class.id, Precedence::Comma);
        if class.super_class.is_some() {
            self.write_str(" extends");
            self.print_keyword_operand(class.super_class, Precedence::Postfix);
        }
        self.write_str(" ");
        self.print_in_braces(span, |printer| {
            for member in class.members {
                printer.print_class_member(member);
            }
        });
    }

    fn print_class_member(&mut self, member: Js) {
        self.print_comment_lines(member);
        self.write_newline();
        self.add_node_mapping(member);
        if let JsNodeKind::MethodDefinition { is_static: true, .. }
        | JsNodeKind::PropertyDefinition { is_static: true, .. }
        | JsNodeKind::StaticBlock(_) = member.kind
        {
            self.write_str("static ");
        }
        match member.kind {
            JsNodeKind::MethodDefinition {
                kind,
                key,
                value: JsNode { kind: JsNodeKind::Function(function), .. },
                computed,
                ..
            } => {
                let prefix = match kind {
                    MethodKind::Get => "get ",
                    MethodKind::Set => "set ",
                    MethodKind::Method | MethodKind::Constructor => "",
                };
                self.print_method(prefix, key, computed, function);
            }
            JsNodeKind::PropertyDefinition { key, value, computed, .. } => {
                self.print_property_key(key, computed);
                self.print_initializer(value);
                self.write_str(";");
            }
            JsNodeKind::StaticBlock(block) => self.print_block(block),
            _ => unreachable!("expected a class member"),
        }
    }

    pub(super) fn print_initializer(&mut self, value: Option<Js>) {
        if let Some(value) = value {
            self.write_str(" = ");
            self.print_assignment_expression(value);
        }
    }
}
