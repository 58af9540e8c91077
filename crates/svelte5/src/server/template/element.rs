//! Lowers regular elements.
//!
//! Upstream: `phases/3-transform/server/visitors/RegularElement.js`,
//! `phases/3-transform/server/visitors/shared/utils.js`.

use sv_analysis::is_customizable_select_element;
use sv_base::{Feature, html, js_value};
use sv_emit::call_statement;
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::EMPTY_COMMENT;
use super::async_dependencies::{AsyncDependencies, ChunkKind};
use super::select::is_rendered_by_runtime;
use super::template_buffer::build_renderer_push;
use crate::runtime;
use crate::server::Server;
use crate::shared::{CleanedNodes, NodeList};

impl<'a> Server<'a> {
    pub(super) fn visit_regular_element(&mut self, element: &'a Element<'a>) {
        let b = self.b;
        let name = self.get_tag_name(element);
        let context = self.fragment_context.enter_element(self.unit, element, element.name);
        if is_rendered_by_runtime(element, name, self.analysis.features) {
            return self.visit_select_or_option(element, name, context);
        }

        let checkpoint = self.template.get_checkpoint();
        let mut dependencies = AsyncDependencies::default();
        let is_void = html::is_void(name);
        self.template.push_texts(["<", name]);
        let content = self.build_element_attributes(element, &mut dependencies);
        self.template.push_text(if is_void { "/>" } else { ">" });

        let nodes = self.analysis.structure.get_element_metadata(element).children;
        if let ("script" | "style", [child]) = (name, nodes) {
            let raw_text = if let Node::Text(text) = child { text.data } else { "" };
            self.template.push_texts([raw_text, "</", name, ">"]);
            let mut statements = NodeList::new();
            self.template.build_template(b, checkpoint, &mut statements);
            return self.push_child_block(&dependencies, ChunkKind::Inline, statements);
        }

        let parent = Some(Node::Element(element));
        let fragment = Fragment { nodes, ..element.fragment };
        let children = CleanedNodes::clean_nodes(self.unit, parent, fragment, context, &mut self.shared.error);
        let mut statements = self.collect_declarations(context, |server| {
            server.process_children(&children.hoisted_nodes);
            server.template.push_statements(server.build_push_element(element, b.string(name)));
            match content {
                Some(content) => server.push_content_or_children(name, content, &children.rendered_nodes),
                None => server.visit_element_children(name, &children.rendered_nodes),
            }
        });
        if content.is_none() && is_customizable_select_element(element) {
            let is_comment = self.analysis.features.contains(Feature::CUSTOMIZABLE_SELECT_MARKER_IS_COMMENT);
            self.template.push_text(if is_comment { EMPTY_COMMENT } else { "<!>" });
        }
        if !is_void {
            self.template.push_texts(["</", name, ">"]);
        }
        self.template.push_statements(self.build_pop_element());

        let needs_block = !self.try_hoist_declarations(&children.hoisted_nodes, &dependencies);
        if !needs_block && !dependencies.is_async() {
            return self.declarations.append(&mut statements);
        }
        self.template.build_template(b, checkpoint, &mut statements);
        if needs_block {
            statements = NodeList::from([b.block(&statements)]);
        }
        self.push_child_block(&dependencies, ChunkKind::Inline, statements);
    }

    /// Returns the name of `element`, in lowercase in the HTML namespace.
    fn get_tag_name(&self, element: &Element<'a>) -> &'a str {
        if self.fragment_context.namespace == Namespace::Html {
            self.b.alloc_str(js_value::to_lower_case(element.name))
        } else {
            element.name
        }
    }

    /// Returns whether the `hoisted_nodes` of an element can be declared without a block statement. The callback for
    /// async `dependencies` already scopes its snippets.
    fn try_hoist_declarations(&mut self, hoisted_nodes: &[Node<'a>], dependencies: &AsyncDependencies<'a>) -> bool {
        hoisted_nodes.iter().all(|&node| match node {
            Node::SnippetBlock(snippet) => dependencies.is_async() || self.try_hoist_snippet(snippet),
            Node::DeclarationTag(_) => false,
            _ => true,
        })
    }

    /// Renders the `children` of the element `name`.
    fn visit_element_children(&mut self, name: &str, children: &[Node<'a>]) {
        if name == "pre" && self.analysis.features.contains(Feature::LEADING_NEWLINE_RESTORED_AT_RUNTIME) {
            self.visit_pre_children(children);
        } else {
            self.process_children(children);
        }
    }

    /// The HTML parser discards a newline after `<pre>`, so one at the start of an expression's value is doubled.
    fn visit_pre_children(&mut self, children: &[Node<'a>]) {
        let [Node::ExpressionTag(first_tag), rest @ ..] = children else { return self.process_children(children) };
        if self.analysis.is_async(first_tag.expression.id) {
            self.visit_expression_tag(first_tag.expression, runtime::ESCAPE_LEADING_NEWLINE);
            return self.process_children(rest);
        }
        let is_synchronous_text = |node: &&Node| match node {
            Node::ExpressionTag(tag) => !self.analysis.is_async(tag.expression.id),
            _ => matches!(node, Node::Text(_) | Node::Comment(_)),
        };
        let (leading_text, rest) = children.split_at(children.iter().take_while(is_synchronous_text).count());
        let checkpoint = self.template.get_checkpoint();
        self.process_children(leading_text);
        self.template.restore_leading_newline(self.b, checkpoint);
        self.process_children(rest);
    }

    /// Renders `content` in the element `name`, or its `children` if `content` is falsy at runtime.
    fn push_content_or_children(&mut self, name: &str, mut content: Js<'a>, children: &[Node<'a>]) {
        let b = self.b;
        let checkpoint = self.template.get_checkpoint();
        let mut fallback =
            self.collect_declarations(self.fragment_context, |server| server.visit_element_children(name, children));
        self.template.build_template(b, checkpoint, &mut fallback);
        if !content.is_identifier() {
            let variable = self.generate_id("$$body");
            self.template.push_statement(b.const_(variable, content));
            content = variable;
        }
        let consequent = b.block(&[build_renderer_push(b, b.template_literal(&["", ""], &[content]))]);
        self.template.push_statement(b.if_statement(content, consequent, Some(b.block(&fallback))));
    }

    /// Builds the development call that pushes `element` on the stack with which the runtime detects invalid nesting.
    pub(super) fn build_push_element(&self, element: &Element<'a>, tag_name: Js<'a>) -> Option<Js<'a>> {
        if !self.options.dev {
            return None;
        }
        let [line, column] = self.build_line_and_column(element.span.start);
        Some(call_statement!(self.b, runtime::PUSH_ELEMENT, self.build_renderer_id(), tag_name, line, column))
    }

    pub(super) fn build_pop_element(&self) -> Option<Js<'a>> {
        if self.options.dev { Some(call_statement!(self.b, runtime::POP_ELEMENT)) } else { None }
    }
}
