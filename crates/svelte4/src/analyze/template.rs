//! Builds the analyzed tree from the parser's nodes, and dispatches on the type of each node.
//!
//! Upstream (Svelte 4): `compile/nodes/Fragment.js`, `compile/nodes/shared/map_children.js`,
//! `compile/nodes/shared/Node.js`, `compile/nodes/shared/Tag.js`, `compile/nodes/MustacheTag.js`,
//! `compile/nodes/RawMustacheTag.js`, `compile/nodes/DebugTag.js`, `compile/nodes/Comment.js`.

use std::cell::Cell;

use oxc_allocator::ArenaVec;
use sv_base::ignore::extract_svelte4_codes;
use sv_base::svelte4::errors;
use sv_base::{Result, Span};
use sv_syntax::ast::{self, ElementKind};

use crate::Component;
use crate::tree::{Ancestry, Element, Expression, Node, NodeKind, TemplateScope};

pub(super) struct TemplateAnalyzer<'a, 'c> {
    pub component: &'c mut Component<'a>,
    pub scope: &'a TemplateScope<'a>,
    /// The elements and `<slot>`s, in post-order.
    pub elements: Vec<(&'a Node<'a>, &'a Element<'a>)>,
    pub mustache_tags: Vec<(&'a Node<'a>, &'a Expression<'a>)>,
}

impl<'a, 'c> TemplateAnalyzer<'a, 'c> {
    pub fn new(component: &'c mut Component<'a>) -> Self {
        TemplateAnalyzer {
            scope: component.create_scope(None),
            elements: Vec::with_capacity(component.root.id_counts.elements),
            mustache_tags: Vec::new(),
            component,
        }
    }

    pub fn alloc_value<T>(&self, value: T) -> &'a T {
        self.component.b.arena.alloc(value)
    }

    pub fn visit_expression(&mut self, expression: ast::Expression<'a>) -> Result<&'a Expression<'a>> {
        self.component.build_expression(expression, self.scope)
    }

    pub fn with_scope<T>(&mut self, scope: &'a TemplateScope<'a>, visit: impl FnOnce(&mut Self) -> T) -> T {
        let parent_scope = std::mem::replace(&mut self.scope, scope);
        let result = visit(self);
        self.scope = parent_scope;
        result
    }

    pub fn with_child_scope<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.component.create_scope(Some(self.scope));
        self.with_scope(scope, visit)
    }

    pub fn create_node(&self, span: Span, parent: Option<&'a Node<'a>>) -> &'a Node<'a> {
        self.alloc_value(Node {
            span,
            parent,
            previous: Cell::new(None),
            next: Cell::new(None),
            kind: Cell::new(NodeKind::Empty),
            children: Cell::new(&[]),
            const_tags: Cell::new(&[]),
            can_use_innerhtml: Cell::new(true),
            is_static_content: Cell::new(true),
            ancestry: parent.map(get_child_ancestry).unwrap_or_default(),
        })
    }

    /// Builds a linked list of siblings. A `svelte-ignore` comment applies to the next sibling that is neither text
    /// nor a comment.
    pub fn visit_children(
        &mut self,
        ast_nodes: impl Iterator<Item = ast::Node<'a>>,
        parent: Option<&'a Node<'a>>,
    ) -> Result<&'a [&'a Node<'a>]> {
        let capacity = ast_nodes.size_hint().1.unwrap_or(0);
        let mut children = ArenaVec::<&Node>::with_capacity_in(capacity, &self.component.b.arena);
        let inherited_code_count = self.component.ignored_codes.len();
        for ast_node in ast_nodes {
            let node = self.create_node(ast_node.get_span(), parent);
            match ast_node {
                ast::Node::Text(text) => node.kind.set(NodeKind::Text(text.data)),
                ast::Node::Comment(comment) => {
                    self.component.ignored_codes.extend(extract_svelte4_codes(comment.data));
                    node.kind.set(NodeKind::Comment(comment));
                }
                _ => {
                    self.visit_node(node, ast_node)?;
                    self.component.ignored_codes.truncate(inherited_code_count);
                }
            }
            if let Some(&previous) = children.last() {
                node.previous.set(Some(previous));
                previous.next.set(Some(node));
            }
            children.push(node);
        }
        self.component.ignored_codes.truncate(inherited_code_count);
        Ok(children.into_arena_slice())
    }

    fn visit_node(&mut self, node: &'a Node<'a>, ast_node: ast::Node<'a>) -> Result {
        if ast_node.is_control_flow() || matches!(ast_node, ast::Node::HtmlTag(_)) {
            node.mark_dynamic();
        }
        match ast_node {
            ast::Node::ExpressionTag(tag) => {
                node.clear_flag(|node| &node.can_use_innerhtml);
                let expression = self.visit_expression(tag.expression)?;
                self.mustache_tags.push((node, expression));
                node.kind.set(NodeKind::MustacheTag(expression));
            }
            ast::Node::HtmlTag(tag) => node.kind.set(NodeKind::RawMustacheTag(self.visit_expression(tag.expression)?)),
            ast::Node::DebugTag(tag) => {
                let mut expressions = Vec::with_capacity(tag.identifiers.len());
                for &identifier in tag.identifiers {
                    expressions.push(self.component.build_expression(identifier, self.scope)?);
                }
                node.kind.set(NodeKind::DebugTag(self.component.b.collect_slice(expressions)));
            }
            ast::Node::ConstTag(tag) => self.component.report_error(errors::invalid_const_placement(tag.span))?,
            ast::Node::IfBlock(block) => self.visit_if_block(node, block)?,
            ast::Node::EachBlock(block) => self.visit_each_block(node, block)?,
            ast::Node::AwaitBlock(block) => self.visit_await_block(node, block)?,
            ast::Node::KeyBlock(block) => self.visit_key_block(node, block)?,
            ast::Node::Element(element) => self.visit_element_like(node, element)?,
            _ => unreachable!("the Svelte 4 parser produced a node type of Svelte 5"),
        }
        Ok(())
    }

    fn visit_element_like(&mut self, node: &'a Node<'a>, ast_element: &'a ast::Element<'a>) -> Result {
        use ElementKind::*;
        match ast_element.kind {
            Regular | SvelteElement => self.visit_element(node, ast_element).map(drop),
            Slot => self.visit_slot(node, ast_element),
            Component | SvelteComponent | SvelteSelf => self.visit_inline_component(node, ast_element),
            SvelteFragment => self.visit_slot_template(node, ast_element),
            SvelteBody | SvelteDocument | SvelteWindow => self.visit_special_element(node, ast_element),
            SvelteHead => self.visit_head(node, ast_element),
            Title => self.visit_title(node, ast_element),
            SvelteOptions | SvelteBoundary => Ok(()),
        }
    }
}

fn get_child_ancestry<'a>(parent: &'a Node<'a>) -> Ancestry<'a> {
    match parent.kind.get() {
        NodeKind::Element(element) => Ancestry {
            element: Some(parent),
            is_slotted: false,
            is_in_pre: parent.ancestry.is_in_pre || element.name == "pre",
            ..parent.ancestry
        },
        NodeKind::EachBlock(_) => Ancestry { each_block: Some(parent), ..parent.ancestry },
        NodeKind::SlotTemplate(_) => Ancestry { is_slotted: true, ..parent.ancestry },
        _ => parent.ancestry,
    }
}
