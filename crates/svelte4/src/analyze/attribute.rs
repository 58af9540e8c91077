//! Analyzes plain attributes and spread attributes.
//!
//! Upstream (Svelte 4): `compile/nodes/Attribute.js`.

use std::cell::Cell;

use oxc_allocator::ArenaVec;
use sv_base::Result;
use sv_base::svelte4::warnings;
use sv_syntax::ast::{self, AttributeKind};

use super::expression::ExpressionInput;
use super::template::TemplateAnalyzer;
use crate::names::NameSet;
use crate::tree::{Attribute, AttributeValue, Chunk, ExpressionOwner, Node};

impl<'a> TemplateAnalyzer<'a, '_> {
    pub fn visit_attribute(
        &mut self,
        node: &'a Node<'a>,
        ast_attribute: &ast::Attribute<'a>,
        owner: ExpressionOwner<'a>,
    ) -> Result<&'a Attribute<'a>> {
        let arena = self.component.b.arena;
        let ast::Attribute { span, name, .. } = *ast_attribute;
        let mut dependencies = NameSet::default();
        let mut visit_expression = |expression: ast::Expression<'a>| -> Result<_> {
            let expression =
                self.component.build_expression(ExpressionInput { owner, ..expression.into() }, self.scope)?;
            dependencies.insert_names(expression.dependencies);
            Ok(expression)
        };
        let value = match ast_attribute.kind {
            AttributeKind::Spread(argument) => AttributeValue::Spread(visit_expression(argument)?),
            AttributeKind::Plain(ast::AttributeValue::True) => AttributeValue::True,
            _ => {
                let parts = ast_attribute.as_plain_value().map_or(&[][..], ast::AttributeValue::get_chunks);
                let mut chunks = ArenaVec::with_capacity_in(parts.len(), &arena);
                for part in parts {
                    if let ast::Node::Text(text) = part {
                        chunks.push(Chunk::Text(text.data));
                    } else if let Some(expression) = get_chunk_expression(part) {
                        chunks.push(Chunk::Expression(visit_expression(expression)?));
                    }
                }
                AttributeValue::Chunks(chunks.into_arena_slice())
            }
        };
        if !dependencies.is_empty() {
            node.mark_dynamic();
        }
        if name.split_once(':').is_some_and(|(prefix, _)| !matches!(prefix, "xlink" | "xml" | "xmlns")) {
            self.component.report_warning(warnings::illegal_attribute_character(span, name));
        }
        let dependencies = arena.alloc_slice_copy(&dependencies);
        Ok(self.alloc_value(Attribute { span, name, value: Cell::new(value), dependencies }))
    }
}

/// The implicit `value` of an `<option>` can contain blocks, for which Svelte 4 uses the opening tag's expression.
fn get_chunk_expression<'a>(part: &ast::Node<'a>) -> Option<ast::Expression<'a>> {
    match part {
        ast::Node::ExpressionTag(tag) | ast::Node::HtmlTag(tag) => Some(tag.expression),
        ast::Node::IfBlock(block) => Some(block.test),
        ast::Node::EachBlock(block) => Some(block.expression),
        ast::Node::AwaitBlock(block) => Some(block.expression),
        ast::Node::KeyBlock(block) => Some(block.expression),
        _ => None,
    }
}
