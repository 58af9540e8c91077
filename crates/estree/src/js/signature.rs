//! Converts the members of interfaces and object types.

use oxc_ast::ast::{self as oxc, TSSignature};
use oxc_span::GetSpan;

use super::OxcConverter;
use crate::value::{Node, Value, list};

impl<'a> OxcConverter<'a> {
    pub(super) fn convert_signatures(&self, members: &[TSSignature<'a>]) -> Value<'a> {
        list(members, |member| self.convert_signature(member))
    }

    fn convert_signature(&self, member: &TSSignature<'a>) -> Node<'a> {
        let create_node = |node_type| self.create_node(node_type, member.span());
        let create_member = |node_type, key: &oxc::PropertyKey<'a>, optional| {
            // acorn-typescript first parses a leading `new` as a construct signature, and then omits `computed`.
            let starts_with_new = key.is_specific_id("new") && key.span().start == member.span().start;
            create_node(node_type)
                .with_some("computed", (!starts_with_new).then_some(key.is_computed()))
                .with("key", self.convert_property_key(key))
                .with_flag("optional", optional)
        };
        match member {
            TSSignature::TSPropertySignature(signature) => {
                create_member("TSPropertySignature", &signature.key, signature.optional)
                    .with_flag("readonly", signature.readonly)
                    .with_some("typeAnnotation", self.convert_type_annotation(signature.type_annotation.as_deref()))
            }
            TSSignature::TSMethodSignature(signature) => self.add_signature_fields(
                create_member("TSMethodSignature", &signature.key, signature.optional)
                    .with("kind", get_method_kind(signature.kind)),
                signature.type_parameters.as_deref(),
                self.convert_parameters(signature.this_param.as_deref(), &signature.params),
                signature.return_type.as_deref(),
            ),
            TSSignature::TSCallSignatureDeclaration(signature) => self.add_signature_fields(
                create_node("TSCallSignatureDeclaration"),
                signature.type_parameters.as_deref(),
                self.convert_parameters(signature.this_param.as_deref(), &signature.params),
                signature.return_type.as_deref(),
            ),
            TSSignature::TSConstructSignatureDeclaration(signature) => self.add_signature_fields(
                create_node("TSConstructSignatureDeclaration"),
                signature.type_parameters.as_deref(),
                self.convert_parameters(None, &signature.params),
                signature.return_type.as_deref(),
            ),
            TSSignature::TSIndexSignature(signature) => self.convert_index_signature(signature),
        }
    }

    pub(super) fn add_signature_fields(
        &self,
        node: Node<'a>,
        type_parameters: Option<&oxc::TSTypeParameterDeclaration<'a>>,
        parameters: Value<'a>,
        return_type: Option<&oxc::TSTypeAnnotation<'a>>,
    ) -> Node<'a> {
        node.with_some("typeParameters", self.convert_type_parameters(type_parameters))
            .with("parameters", parameters)
            .with_some("typeAnnotation", self.convert_type_annotation(return_type))
    }

    pub(super) fn convert_index_signature(&self, signature: &oxc::TSIndexSignature<'a>) -> Node<'a> {
        let key = &signature.parameter;
        let key =
            self.add_type_annotation(self.create_identifier(key.span, key.name.as_str()), Some(&key.type_annotation));
        self.create_node("TSIndexSignature", signature.span)
            .with_flag("static", signature.r#static)
            .with_flag("readonly", signature.readonly)
            .with("parameters", Value::from_iter([key]))
            .with("typeAnnotation", self.convert_type_annotation(Some(&signature.type_annotation)))
    }
}

fn get_method_kind(kind: oxc::TSMethodSignatureKind) -> &'static str {
    match kind {
        oxc::TSMethodSignatureKind::Method => "method",
        oxc::TSMethodSignatureKind::Get => "get",
        oxc::TSMethodSignatureKind::Set => "set",
    }
}
