//! Lowers the template to statements that write HTML to `$$renderer`.
//!
//! Upstream: `phases/3-transform/server/visitors/Fragment.js`, `phases/3-transform/server/visitors/SvelteFragment.js`,
//! `phases/3-transform/server/visitors/shared/utils.js`, `../internal/server/hydration.js`.

mod async_dependencies;
mod attribute;
mod attribute_html;
mod attribute_spread;
mod block;
mod boundary;
mod component;
mod directive;
mod element;
mod select;
mod snippet;
mod snippet_hoisting;
mod special;
mod svelte_element;
mod tag;
mod template_buffer;
mod value;

use std::mem;

use sv_base::{Feature, html};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

pub(super) use self::snippet_hoisting::EnclosingBlock;
pub(super) use self::template_buffer::TemplateBuffer;
use super::{STEP_RUNNER, Server};
use crate::runtime;
use crate::shared::{CleanedNodes, FragmentContext, NodeList, infer_namespace};

// The hydration markers.
const BLOCK_OPEN: &str = "<!--[-->";
const BLOCK_OPEN_ELSE: &str = "<!--[!-->";
const BLOCK_CLOSE: &str = "<!--]-->";
const EMPTY_COMMENT: &str = "<!---->";

impl<'a> Server<'a> {
    /// Returns the statements that render `fragment`, a child of `parent`, which is `None` for the root.
    pub(super) fn visit_fragment(&mut self, parent: Option<Node<'a>>, fragment: Fragment<'a>) -> NodeList<'a> {
        let mut context = self.fragment_context;
        context.namespace = infer_namespace(self.analysis, parent, fragment.nodes, context.namespace);
        let children = CleanedNodes::clean_nodes(self.unit, parent, fragment, context, &mut self.shared.error);
        context.is_standalone = children.is_standalone;

        let block = EnclosingBlock::new(parent, self.analysis.get_fragment_metadata(fragment).scope);
        let outer_block = mem::replace(&mut self.enclosing_block, block);
        let checkpoint = self.template.get_checkpoint();
        let mut statements = self.collect_declarations(context, |server| server.visit_fragment_children(&children));
        self.enclosing_block = outer_block;
        self.template.build_template(self.b, checkpoint, &mut statements);
        statements
    }

    /// Visits the hoisted nodes, then the rendered nodes, then the `<title>` elements.
    fn visit_fragment_children(&mut self, children: &CleanedNodes<'a>) {
        let defers_titles = self.analysis.features.contains(Feature::TITLE_RENDERED_LAST);
        let is_deferred =
            |node: &&Node| matches!(node, Node::Element(Element { kind: ElementKind::Title, .. })) && defers_titles;
        for &node in children.hoisted_nodes.iter().filter(|node| !is_deferred(node)) {
            self.visit_node(node);
        }
        if children.is_text_first {
            self.template.push_text(EMPTY_COMMENT);
        }
        self.process_children(&children.rendered_nodes);
        for &node in children.hoisted_nodes.iter().filter(is_deferred) {
            self.visit_node(node);
        }
    }

    fn build_fragment_block(&mut self, parent: Node<'a>, fragment: Fragment<'a>) -> Js<'a> {
        let statements = self.visit_fragment(Some(parent), fragment);
        self.b.block(&statements)
    }

    /// Calls `visit` in `context`, and returns the declarations that it adds. Its output stays in `template`.
    fn collect_declarations(&mut self, context: FragmentContext, visit: impl FnOnce(&mut Self)) -> NodeList<'a> {
        let outer_context = mem::replace(&mut self.fragment_context, context);
        let outer_declarations = mem::take(&mut self.declarations);
        let outer_async_consts = mem::take(&mut self.async_consts);
        visit(self);
        self.fragment_context = outer_context;
        let async_consts = mem::replace(&mut self.async_consts, outer_async_consts);
        self.declarations.extend(async_consts.build_run_statement(self.unit, STEP_RUNNER));
        mem::replace(&mut self.declarations, outer_declarations)
    }

    /// Calls `visit`, and returns the output that it adds to `template`, as statements.
    fn collect_render_statements(&mut self, visit: impl FnOnce(&mut Self)) -> NodeList<'a> {
        let checkpoint = self.template.get_checkpoint();
        visit(self);
        let mut statements = NodeList::new();
        self.template.build_template(self.b, checkpoint, &mut statements);
        statements
    }

    fn process_children(&mut self, nodes: &[Node<'a>]) {
        for &node in nodes {
            self.visit_node(node);
        }
    }

    fn visit_node(&mut self, node: Node<'a>) {
        match node {
            Node::Text(text) => self.template.push_text(self.b.alloc_str(html::escape_text(text.data))),
            Node::Comment(comment) => self.template.push_text(self.b.concat_strs(["<!--", comment.data, "-->"])),
            Node::ExpressionTag(tag) if self.is_inspect_tag(node) => self.visit_inspect_tag(tag.expression),
            Node::ExpressionTag(tag) => self.visit_expression_tag(tag.expression, runtime::ESCAPE),
            Node::HtmlTag(tag) => self.visit_html_tag(tag.expression),
            Node::ConstTag(tag) => self.visit_const_tag(tag.expression),
            Node::DeclarationTag(tag) => self.visit_declaration_tag(tag.expression),
            Node::DebugTag(tag) => self.visit_debug_tag(tag),
            Node::RenderTag(tag) => self.visit_render_tag(tag),
            Node::IfBlock(block) => self.visit_if_block(block),
            Node::EachBlock(block) => self.visit_each_block(block),
            Node::AwaitBlock(block) => self.visit_await_block(block),
            Node::KeyBlock(block) => self.visit_key_block(block),
            Node::SnippetBlock(block) => self.visit_snippet_block(block),
            Node::Element(element) => self.visit_element(element),
        }
    }

    fn visit_element(&mut self, element: &'a Element<'a>) {
        match element.kind {
            ElementKind::Regular => self.visit_regular_element(element),
            ElementKind::Component | ElementKind::SvelteComponent | ElementKind::SvelteSelf => {
                self.build_inline_component(element);
            }
            ElementKind::SvelteElement => self.visit_svelte_element(element),
            ElementKind::Slot => self.visit_slot_element(element),
            ElementKind::SvelteBoundary => self.visit_svelte_boundary(element),
            ElementKind::SvelteHead => self.visit_svelte_head(element),
            ElementKind::Title => self.visit_title_element(element),
            ElementKind::SvelteFragment => {
                let block = self.build_fragment_block(Node::Element(element), element.fragment);
                self.template.push_statement(block);
            }
            ElementKind::SvelteBody | ElementKind::SvelteDocument | ElementKind::SvelteWindow => {
                self.visit_global_element(element);
            }
            ElementKind::SvelteOptions => {}
        }
    }
}
