//! Converts declarations other than functions, classes, imports and exports.

use oxc_ast::ast::{self as oxc, Declaration};
use oxc_span::GetSpan;

use super::OxcConverter;
use crate::value::{Node, list, list_if_nonempty};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_declaration(&self, declaration: &Declaration<'a>) -> Node<'a> {
        let create_node =
            |node_type| self.create_node(node_type, declaration.span()).with_flag("declare", declaration.declare());
        match declaration {
            Declaration::VariableDeclaration(variable) => self.convert_variable_declaration(variable),
            Declaration::FunctionDeclaration(function) => self.convert_function(function),
            Declaration::ClassDeclaration(class) => self.convert_class(class),
            Declaration::TSInterfaceDeclaration(interface) => self.convert_interface(interface),
            Declaration::TSTypeAliasDeclaration(alias) => create_node("TSTypeAliasDeclaration")
                .with("id", self.convert_binding_identifier(&alias.id))
                .with_some("typeParameters", self.convert_type_parameters(alias.type_parameters.as_deref()))
                .with("typeAnnotation", self.convert_type(&alias.type_annotation)),
            Declaration::TSEnumDeclaration(declaration) => create_node("TSEnumDeclaration")
                .with_flag("const", declaration.r#const)
                .with("id", self.convert_binding_identifier(&declaration.id))
                .with("members", list(&declaration.body.members, |member| self.convert_enum_member(member))),
            Declaration::TSNamespaceDeclaration(namespace) => self.convert_namespace(namespace),
            Declaration::TSExternalModuleDeclaration(module) => create_node("TSModuleDeclaration")
                .with("id", self.convert_string_literal(&module.id))
                .with_some("body", module.body.as_ref().map(|body| self.convert_module_block(body))),
            Declaration::TSGlobalDeclaration(global) => create_node("TSModuleDeclaration")
                .with("global", true)
                .with("id", self.create_identifier(global.global_span, "global"))
                .with("body", self.convert_module_block(&global.body)),
            Declaration::TSImportEqualsDeclaration(import) => self.convert_import_equals(import, None),
        }
    }

    pub(super) fn convert_variable_declaration(&self, declaration: &oxc::VariableDeclaration<'a>) -> Node<'a> {
        let declarators = list(&declaration.declarations, |declarator| {
            self.create_node("VariableDeclarator", declarator.span)
                .with(
                    "id",
                    self.add_type_annotation(
                        self.convert_pattern(&declarator.id),
                        declarator.type_annotation.as_deref(),
                    ),
                )
                .with_flag("definite", declarator.definite)
                .with("init", self.convert_optional_expression(declarator.init.as_ref()))
        });
        self.create_node("VariableDeclaration", declaration.span)
            .with_flag("declare", declaration.declare)
            .with("declarations", declarators)
            .with("kind", declaration.kind.as_str())
    }

    pub(super) fn convert_interface(&self, interface: &oxc::TSInterfaceDeclaration<'a>) -> Node<'a> {
        let extends = list_if_nonempty(&interface.extends, |base| {
            self.convert_heritage(base.span, &base.type_name, base.type_arguments.as_deref())
        });
        let body = self
            .create_node("TSInterfaceBody", interface.body.span)
            .with("body", self.convert_signatures(&interface.body.body));
        self.create_node("TSInterfaceDeclaration", interface.span)
            .with_flag("declare", interface.declare)
            .with("id", self.convert_binding_identifier(&interface.id))
            .with_some("typeParameters", self.convert_type_parameters(interface.type_parameters.as_deref()))
            .with_some("extends", extends)
            .with("body", body)
    }

    fn convert_enum_member(&self, member: &oxc::TSEnumMember<'a>) -> Node<'a> {
        let id = match &member.id {
            oxc::TSEnumMemberName::Identifier(identifier) => self.convert_identifier_name(identifier),
            oxc::TSEnumMemberName::String(literal) => self.convert_string_literal(literal),
            computed => self.reject_syntax(computed.span()),
        };
        self.create_node("TSEnumMember", member.span)
            .with("id", id)
            .with_some("initializer", self.convert_optional_expression(member.initializer.as_ref()))
    }

    fn convert_namespace(&self, namespace: &oxc::TSNamespaceDeclaration<'a>) -> Node<'a> {
        let body = match &namespace.body {
            oxc::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => self.convert_namespace(inner),
            oxc::TSNamespaceDeclarationBody::TSModuleBlock(block) => self.convert_module_block(block),
        };
        self.create_node("TSModuleDeclaration", namespace.span)
            .with_flag("declare", namespace.declare)
            .with("id", self.convert_binding_identifier(&namespace.id))
            .with("body", body)
    }

    fn convert_module_block(&self, block: &oxc::TSModuleBlock<'a>) -> Node<'a> {
        self.create_node("TSModuleBlock", block.span)
            .with("body", self.convert_statements(&block.directives, &block.body))
    }
}
