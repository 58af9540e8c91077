//! Converts a component to the public AST. This module has the conversions that all dialects share.
//!
//! Upstream: `phases/1-parse/read/script.js`, `phases/1-parse/read/style.js`, `phases/1-parse/state/tag.js`.

mod attribute;
mod legacy;
mod modern;
mod options;

use sv_base::{Feature, Span};
use sv_syntax::ast::{self, Root};

use crate::css::{CssConverter, CssFormat};
use crate::js::JsConverter;
use crate::lines::Origin;
use crate::value::{Node, Value, list, list_if_nonempty};
use crate::{Dialect, css4};

pub fn convert_root<'a>(js: &'a JsConverter<'a>, root: &'a Root<'a>) -> Value<'a> {
    let is_legacy = js.dialect != Dialect::Modern;
    let converter = TemplateConverter { js, source: js.source, is_legacy, branch_spans: &root.branch_spans };
    let node = if is_legacy { converter.convert_legacy_root(root) } else { converter.convert_modern_root(root) };
    node.into()
}

/// The converted declarator of a `{@const}` tag.
struct ConstDeclarator<'a> {
    id: Node<'a>,
    init: Node<'a>,
    span: Span,
}

struct TemplateConverter<'a> {
    js: &'a JsConverter<'a>,
    source: &'a str,
    /// Whether the dialect is `Legacy` or `Svelte4`.
    is_legacy: bool,
    /// `Root::branch_spans`, which is empty except for Svelte 4.
    branch_spans: &'a [Span],
}

impl<'a> TemplateConverter<'a> {
    fn convert_node(&self, node: ast::Node<'a>) -> Node<'a> {
        if self.is_legacy { self.convert_legacy_node(node) } else { self.convert_modern_node(node) }
    }

    fn convert_nodes(&self, nodes: &[ast::Node<'a>]) -> Value<'a> {
        list(nodes, |&node| self.convert_node(node))
    }

    fn convert_expression(&self, expression: ast::Expression<'a>) -> Node<'a> {
        self.js.convert_node(expression.node)
    }

    fn convert_tag(&self, node_type: &'static str, tag: &ast::Tag<'a>) -> Node<'a> {
        Node::new(node_type, tag.span).with("expression", self.convert_expression(tag.expression))
    }

    fn convert_script(&self, script: &ast::Script<'a>, context: &'a str, root: &Root<'a>) -> Node<'a> {
        let mut program = self.js.convert_script_program(script.program, &root.comments);
        let Span { start, end } = program.head.span;
        program.head.loc = Some(match self.js.dialect {
            Dialect::Svelte4 => (Span::new(0, end), Origin::Script(start)),
            _ => (script.span, Origin::Markup),
        });
        if !self.js.is_svelte4() {
            let comments = list_if_nonempty(script.leading_comments, |comment| {
                let has_span = self.js.features.contains(Feature::SCRIPT_HAS_ALL_LEADING_COMMENTS);
                let node = if has_span { Node::new("Line", comment.span) } else { Node::without_span("Line") };
                node.with("value", comment.data)
            });
            program = program.with_some("leadingComments", comments);
        }
        Node::new("Script", script.span)
            .with("context", context)
            .with("content", program)
            .with_some("attributes", (!self.is_legacy).then(|| self.convert_attributes(script.attributes)))
    }

    /// Adds `instance` and `module` to `node`, in source order.
    fn add_scripts(&self, mut node: Node<'a>, root: &Root<'a>) -> Node<'a> {
        let mut scripts = [("instance", "default", root.instance), ("module", "module", root.module)];
        scripts.sort_by_key(|(.., script)| script.map(|script| script.span.start));
        for (key, context, script) in scripts {
            if let Some(script) = script {
                node = node.with(key, self.convert_script(&script, context, root));
            }
        }
        node
    }

    fn convert_style(&self, style: &ast::Style<'a>) -> Node<'a> {
        let node = Node::new(if self.is_legacy { "Style" } else { "StyleSheet" }, style.span)
            .with("attributes", self.convert_attributes(style.attributes));
        let content = Node::range(style.stylesheet.span).with("styles", style.stylesheet.text);
        if self.js.is_svelte4() {
            return node.with("children", css4::convert_nodes(style.svelte4_nodes)).with("content", content);
        }
        let content = content.with("comment", style.leading_comment.map(convert_html_comment));
        let format = if self.is_legacy { CssFormat::Legacy } else { CssFormat::Modern };
        let converter = CssConverter { format, features: self.js.features };
        converter.add_stylesheet_fields(node, &style.stylesheet).with("content", content)
    }

    /// Converts a snippet without its body, whose key depends on the dialect.
    fn convert_snippet_header(&self, block: &ast::SnippetBlock<'a>) -> Node<'a> {
        Node::new("SnippetBlock", block.span)
            .with("expression", self.js.convert_template_identifier(block.id))
            .with_some("typeParams", block.type_parameters)
            .with("parameters", self.js.convert_snippet_parameters(block.parameters))
    }

    /// Converts an `{#await}` block without its branches.
    fn convert_await_header(&self, block: &ast::AwaitBlock<'a>) -> Node<'a> {
        let convert_pattern = |branch: Option<ast::AwaitBranch<'a>>| Some(self.js.convert_pattern(branch?.pattern?));
        Node::new("AwaitBlock", block.span)
            .with("expression", self.convert_expression(block.expression))
            .with("value", convert_pattern(block.then))
            .with("error", convert_pattern(block.catch))
    }

    fn add_each_bindings(&self, node: Node<'a>, block: &ast::EachBlock<'a>) -> Node<'a> {
        node.with("context", block.context.map(|context| self.js.convert_pattern(context)))
            .with_some("index", block.index.map(|index| index.get_text()))
            .with_some("key", block.key.map(|key| self.js.convert_node(key)))
    }

    fn convert_const_declarator(&self, tag: &ast::Tag<'a>) -> Option<ConstDeclarator<'a>> {
        let (id, init) = tag.expression.node.iter_declarators().find_map(|(id, init)| Some((id, init?)))?;
        let init_node = self.js.convert_node(init);
        let span = Span::new(id.span.start, self.js.get_declarator_end(init, &init_node));
        Some(ConstDeclarator { id: self.js.convert_pattern(id), init: init_node, span })
    }
}

fn convert_text<'a>(text: &ast::Text<'a>, data: &'a str) -> Node<'a> {
    Node::new("Text", text.span).with("raw", text.raw).with("data", data)
}

fn convert_html_comment<'a>(comment: &ast::HtmlComment<'a>) -> Node<'a> {
    Node::new("Comment", comment.span).with("data", comment.data)
}
