//! Converts a component to the modern AST, which `parse` returns for `modern: true`.
//!
//! Upstream: `phases/1-parse/index.js`, `phases/1-parse/state/element.js`, `phases/1-parse/state/tag.js`.

use sv_base::Span;
use sv_syntax::ast::{self, ElementKind, Fragment, Root};

use super::{ConstDeclarator, TemplateConverter, convert_html_comment, convert_text};
use crate::value::{Node, Value};

impl<'a> TemplateConverter<'a> {
    pub(super) fn convert_modern_root(&self, root: &Root<'a>) -> Node<'a> {
        let node = Node::new("Root", Span::with_length(0, self.source.len()))
            .with("css", root.css.as_ref().map(|style| self.convert_style(style)))
            .with("js", Value::List(Vec::new()))
            .with("fragment", self.convert_fragment(root.fragment))
            .with("options", root.options.as_ref().map(|options| self.convert_options(options)))
            .with("comments", self.js.convert_root_comments(&root.comments));
        self.add_scripts(node, root)
    }

    fn convert_fragment(&self, fragment: Fragment<'a>) -> Node<'a> {
        Node::without_span("Fragment").with("nodes", self.convert_nodes(fragment.nodes))
    }

    pub(super) fn convert_modern_node(&self, node: ast::Node<'a>) -> Node<'a> {
        let create_node = |node_type| Node::new(node_type, node.get_span());
        let convert_optional =
            |fragment: Option<Fragment<'a>>| fragment.map(|fragment| self.convert_fragment(fragment));
        match node {
            ast::Node::Text(text) => convert_text(text, text.data),
            ast::Node::Comment(comment) => convert_html_comment(comment),
            ast::Node::Element(element) => self.convert_modern_element(element),
            ast::Node::ExpressionTag(tag) => self.convert_tag("ExpressionTag", tag),
            ast::Node::HtmlTag(tag) => self.convert_tag("HtmlTag", tag),
            ast::Node::ConstTag(tag) => {
                let declarator = self.convert_const_declarator(tag).map(|ConstDeclarator { id, init, span }| {
                    Node::new("VariableDeclarator", span).with("id", id).with("init", init)
                });
                let declaration = Node::new("VariableDeclaration", tag.expression.node.span)
                    .with("kind", "const")
                    .with("declarations", Value::from_iter(declarator));
                create_node("ConstTag").with("declaration", declaration)
            }
            ast::Node::DeclarationTag(tag) => {
                create_node("DeclarationTag").with("declaration", self.js.convert_tag_declaration(tag.expression.node))
            }
            ast::Node::DebugTag(tag) => {
                create_node("DebugTag").with("identifiers", self.js.convert_debug_identifiers(tag.identifiers))
            }
            ast::Node::RenderTag(tag) => create_node("RenderTag").with("expression", self.js.convert_node(tag.call)),
            ast::Node::IfBlock(block) => create_node("IfBlock")
                .with("elseif", block.is_else_if)
                .with("test", self.convert_expression(block.test))
                .with("consequent", self.convert_fragment(block.consequent))
                .with("alternate", convert_optional(block.alternate)),
            ast::Node::EachBlock(block) => {
                let node = create_node("EachBlock")
                    .with("expression", self.js.convert_each_expression(block.expression.node, block.context))
                    .with("body", self.convert_fragment(block.body));
                self.add_each_bindings(node, block).with_some("fallback", convert_optional(block.fallback))
            }
            ast::Node::AwaitBlock(block) => self
                .convert_await_header(block)
                .with("pending", convert_optional(block.pending))
                .with("then", convert_optional(block.then.map(|branch| branch.body)))
                .with("catch", convert_optional(block.catch.map(|branch| branch.body))),
            ast::Node::KeyBlock(block) => create_node("KeyBlock")
                .with("expression", self.convert_expression(block.expression))
                .with("fragment", self.convert_fragment(block.fragment)),
            ast::Node::SnippetBlock(block) => {
                self.convert_snippet_header(block).with("body", self.convert_fragment(block.body))
            }
        }
    }

    fn convert_modern_element(&self, element: &ast::Element<'a>) -> Node<'a> {
        let node_type = match element.kind {
            ElementKind::Regular => "RegularElement",
            ElementKind::Component => "Component",
            ElementKind::Title => "TitleElement",
            ElementKind::Slot => "SlotElement",
            ElementKind::SvelteBody => "SvelteBody",
            ElementKind::SvelteBoundary => "SvelteBoundary",
            ElementKind::SvelteComponent => "SvelteComponent",
            ElementKind::SvelteDocument => "SvelteDocument",
            ElementKind::SvelteElement => "SvelteElement",
            ElementKind::SvelteFragment => "SvelteFragment",
            ElementKind::SvelteHead => "SvelteHead",
            ElementKind::SvelteOptions => "SvelteOptions",
            ElementKind::SvelteSelf => "SvelteSelf",
            ElementKind::SvelteWindow => "SvelteWindow",
        };
        let node = Node::new(node_type, element.span)
            .with("name", element.name)
            .with("name_loc", Value::Location(element.get_name_span()))
            .with("attributes", self.convert_attributes(element.attributes))
            .with("fragment", self.convert_fragment(element.fragment));
        match (element.kind, element.this) {
            (ElementKind::SvelteComponent, Some(this)) => node.with("expression", self.convert_expression(this)),
            (ElementKind::SvelteElement, Some(this)) => node.with("tag", self.convert_expression(this)),
            _ => node,
        }
    }
}
