//! Checks TypeScript types for syntax that oxc accepts and Svelte's parser rejects.
//!
//! Upstream: `phases/1-parse/acorn.js`.

use oxc_ast::ast as oxc;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::Converter;

/// A node that contains only type syntax.
pub trait TypeNode<'a>: GetSpan {
    fn check_syntax(&self, converter: &mut Converter<'a, '_>);
}

macro_rules! impl_type_node {
    ($($node:ident => $visit:ident,)*) => {$(
        impl<'a> TypeNode<'a> for oxc::$node<'a> {
            fn check_syntax(&self, converter: &mut Converter<'a, '_>) {
                TypeSyntaxChecker(converter).$visit(self);
            }
        }
    )*};
}

impl_type_node! {
    TSType => visit_ts_type,
    TSTypeAnnotation => visit_ts_type_annotation,
    TSTypeParameterDeclaration => visit_ts_type_parameter_declaration,
    TSTypeParameterInstantiation => visit_ts_type_parameter_instantiation,
    TSInterfaceDeclaration => visit_ts_interface_declaration,
}

impl<'a> Converter<'a, '_> {
    #[inline]
    pub fn erase_types(&mut self, types: Option<&impl TypeNode<'a>>) {
        if let Some(types) = types {
            types.check_syntax(self);
        }
        self.erase_typescript_node(types);
    }
}

struct TypeSyntaxChecker<'a, 'c, 'p>(&'c mut Converter<'a, 'p>);

impl<'a> Visit<'a> for TypeSyntaxChecker<'a, '_, '_> {
    fn visit_ts_signatures(&mut self, members: &oxc_allocator::ArenaVec<'a, oxc::TSSignature<'a>>) {
        for [member, next] in members.array_windows() {
            // Starts at the last byte of `member`, which may be its separator. 0xE2 starts U+2028 and U+2029.
            let gap_span = self.0.convert_span(oxc_span::Span::new(member.span().end - 1, next.span().start));
            let gap = &self.0.parser.source.as_bytes()[gap_span.start as usize..gap_span.end as usize];
            if !matches!(gap[0], b';' | b',') && !gap.iter().any(|byte| matches!(byte, b'\n' | b'\r' | 0xE2)) {
                self.0.report_syntax_error(
                    next.span(),
                    "Expected `;`, `,` or a line break between the members of a type",
                );
            }
        }
        walk::walk_ts_signatures(self, members);
    }

    fn visit_formal_parameter(&mut self, parameter: &oxc::FormalParameter<'a>) {
        if let Some(default) = &parameter.initializer {
            self.0.report_syntax_error(
                default.span(),
                "A parameter in a type cannot have a default value. Mark it optional with `?`",
            );
        }
        if let Some(annotation) = &parameter.type_annotation {
            self.visit_ts_type_annotation(annotation);
        }
    }

    fn visit_ts_type(&mut self, ts_type: &oxc::TSType<'a>) {
        use oxc::TSType::{JSDocNonNullableType, JSDocNullableType, JSDocUnknownType, TSImportType};
        match ts_type {
            JSDocNullableType(_) | JSDocNonNullableType(_) | JSDocUnknownType(_) => {
                self.0.report_syntax_error(
                    ts_type.span(),
                    "JSDoc type syntax such as `?T` or `T!` is only allowed in comments. Use `T | null` or `T`",
                );
            }
            TSImportType(import) if import.options.is_some() => {
                self.0.report_syntax_error(
                    import.span,
                    "Import attributes are not supported in an `import()` type. Remove the second argument",
                );
            }
            _ => walk::walk_ts_type(self, ts_type),
        }
    }

    // These overrides stop the traversal, so that the visitor code for the rest of the language is not instantiated.
    fn visit_expression(&mut self, _: &oxc::Expression<'a>) {}
    fn visit_binding_pattern(&mut self, _: &oxc::BindingPattern<'a>) {}
}
