//! Renders text, tags and blocks.
//!
//! Upstream (Svelte 4): `compile/render_ssr/handlers/Text.js`, `compile/render_ssr/handlers/Comment.js`,
//! `compile/render_ssr/handlers/Tag.js`, `compile/render_ssr/handlers/HtmlTag.js`,
//! `compile/render_ssr/handlers/DebugTag.js`, `compile/render_ssr/handlers/Head.js`,
//! `compile/render_ssr/handlers/Title.js`, `compile/render_ssr/handlers/IfBlock.js`,
//! `compile/render_ssr/handlers/EachBlock.js`, `compile/render_ssr/handlers/AwaitBlock.js`,
//! `compile/render_ssr/handlers/KeyBlock.js`, `compile/render_ssr/handlers/shared/get_const_tags.js`,
//! `compile/render_ssr/handlers/utils/remove_whitespace_children.js`.

use oxc_allocator::ArenaVec;
use sv_base::js_value::is_whitespace;
use sv_quote::js;
use sv_syntax::js::{Js, VariableDeclarationKind};

use super::ServerRenderer;
use crate::html::escape_html;
use crate::tree::{AwaitBlock, EachBlock, Expression, IfBlock, Node, NodeKind};

impl<'a> ServerRenderer<'a, '_> {
    /// Builds the literal of the whole template, without leading and trailing whitespace.
    pub(super) fn build_root_literal(&mut self) -> Js<'a> {
        let mut nodes = self.component.nodes;
        while let [first, rest @ ..] = nodes
            && let Some(text) = first.as_text()
        {
            let text = text.trim_start_matches(is_whitespace);
            first.kind.set(NodeKind::Text(text));
            if !text.is_empty() {
                break;
            }
            nodes = rest;
        }
        while let [rest @ .., last] = nodes
            && let Some(text) = last.as_text()
        {
            let text = text.trim_end_matches(is_whitespace);
            last.kind.set(NodeKind::Text(text));
            if !text.is_empty() {
                break;
            }
            nodes = rest;
        }
        self.build_literal(|renderer| renderer.render_nodes(nodes))
    }

    pub(super) fn render_nodes(&mut self, nodes: &[&'a Node<'a>]) {
        for node in nodes {
            self.render_node(node);
        }
    }

    pub(super) fn build_children_literal(&mut self, node: &'a Node<'a>) -> Js<'a> {
        self.build_literal(|renderer| renderer.render_nodes(node.children.get()))
    }

    /// Returns the children of `parent` without leading, trailing and ignorable whitespace. Merges adjacent text
    /// nodes, and updates the `next` links.
    pub(super) fn trim_children(&self, parent: &Node<'a>) -> &'a [&'a Node<'a>] {
        // In reverse order until the end of the function.
        let mut children = ArenaVec::<&Node>::with_capacity_in(parent.children.get().len(), &self.b.arena);
        for &child in parent.children.get().iter().rev() {
            let next = children.last().copied();
            if let Some(mut text) = child.as_text() {
                if child.is_ignorable_whitespace(text) {
                    continue;
                }
                if next.is_none() {
                    let Some(trimmed) = self.component.trim_last_text(child, text, parent.next.get()) else { continue };
                    text = trimmed;
                }
                if let Some(next) = next
                    && let Some(next_text) = next.as_text()
                {
                    next.kind.set(NodeKind::Text(self.b.concat_strs([text, next_text])));
                    continue;
                }
                child.kind.set(NodeKind::Text(text));
            }
            child.next.set(next);
            children.push(child);
        }
        if let Some(&first) = children.last()
            && let Some(text) = first.as_text()
            && let Some(trimmed) = self.component.trim_first_text(first, text)
        {
            first.kind.set(NodeKind::Text(trimmed));
            if trimmed.is_empty() {
                children.pop();
            }
        }
        children.reverse();
        children.into_arena_slice()
    }

    fn render_node(&mut self, node: &'a Node<'a>) {
        let options = &self.component.compile_options;
        match node.kind.get() {
            NodeKind::Text(text) => self.render_text(node, text),
            NodeKind::Comment(comment) if options.preserve_comments => {
                self.writer.write_texts(["<!--", comment.data, "-->"])
            }
            NodeKind::MustacheTag(expression) if node.is_child_of(&["style"]) => {
                self.writer.write_value(expression.node)
            }
            NodeKind::MustacheTag(expression) => {
                self.writer.write_expression(js!(self.b, "@escape(%{expression.node})"))
            }
            NodeKind::RawMustacheTag(expression) if options.hydratable => {
                self.writer.write_text("<!-- HTML_TAG_START -->");
                self.writer.write_value(expression.node);
                self.writer.write_text("<!-- HTML_TAG_END -->");
            }
            NodeKind::RawMustacheTag(expression) => self.writer.write_value(expression.node),
            NodeKind::DebugTag(expressions) if options.dev => self.render_debug_tag(node, expressions),
            NodeKind::Element(element) => self.render_element(node, element),
            NodeKind::Slot(slot) => self.render_slot(node, slot),
            NodeKind::InlineComponent(child) => self.render_inline_component(node, child),
            NodeKind::SlotTemplate(slot_template) => self.render_slot_template(node, slot_template),
            NodeKind::Head => self.render_head(node),
            NodeKind::Title => self.render_title(node),
            NodeKind::IfBlock(block) => self.render_if_block(node, block),
            NodeKind::EachBlock(block) => self.render_each_block(node, block),
            NodeKind::AwaitBlock(block) => self.render_await_block(block),
            NodeKind::KeyBlock(_) => self.render_nodes(node.children.get()),
            NodeKind::Empty
            | NodeKind::Comment(_)
            | NodeKind::DebugTag(_)
            | NodeKind::SpecialElement(..)
            | NodeKind::Branch => {}
        }
    }

    fn render_text(&mut self, node: &Node<'a>, text: &str) {
        if self.component.is_collapsible_whitespace(node) {
            self.writer.write_text(" ");
        } else if node.is_child_of(&["script", "style"]) {
            self.writer.write_text(text);
        } else {
            self.writer.write_text(&escape_html(text));
        }
    }

    fn render_debug_tag(&mut self, node: &Node<'a>, expressions: &[&'a Expression<'a>]) {
        let b = self.b;
        let position = self.component.lines.get_position(node.span.start + 1);
        let filename = self.component.compile_options.filename.map_or(b.null(), |filename| b.string(filename));
        let identifiers: Vec<_> = expressions.iter().map(|expression| expression.node).collect();
        let values = b.shorthand_object(&identifiers);
        self.writer.write_expression(js!(b, "@debug(%filename, %{position.line}, %{position.column}, %values)"));
    }

    fn render_head(&mut self, node: &'a Node<'a>) {
        let b = self.b;
        let mut content = self.build_children_literal(node);
        if self.component.compile_options.hydratable {
            let id = if node.children.get().is_empty() { "undefined" } else { self.component.get_hydration_hash(node) };
            let start_marker = b.concat_strs(["<!-- HEAD_", id, "_START -->"]);
            let end_marker = b.concat_strs(["<!-- HEAD_", id, "_END -->"]);
            content = js!(b, "'%start_marker' + %content + '%end_marker'");
        }
        self.writer.write_expression(js!(b, "($$result.head += %content, '')"));
    }

    fn render_title(&mut self, node: &'a Node<'a>) {
        let title = self.build_literal(|renderer| {
            renderer.writer.write_text("<title>");
            renderer.render_nodes(node.children.get());
            renderer.writer.write_text("</title>");
        });
        self.writer.write_expression(js!(self.b, "($$result.title = %title, '')"));
    }

    /// Builds one `let` declaration for `node.const_tags`, or `None` if there are none.
    pub(super) fn declare_const_tags(&self, node: &Node<'a>) -> Option<Js<'a>> {
        let b = self.b;
        let declarators: Vec<_> =
            node.const_tags.get().iter().map(|tag| b.declarator(tag.pattern.node, tag.expression.node)).collect();
        (!declarators.is_empty()).then(|| b.variable_declaration(VariableDeclarationKind::Let, &declarators))
    }

    fn build_branch(&mut self, branch: &'a Node<'a>) -> Js<'a> {
        let content = self.build_children_literal(branch);
        match self.declare_const_tags(branch) {
            Some(declaration) => js!(self.b, "(() => { %*declaration return %content; })()"),
            None => content,
        }
    }

    fn render_if_block(&mut self, node: &'a Node<'a>, block: &IfBlock<'a>) {
        let consequent = self.build_branch(node);
        let alternate = match block.alternate.get() {
            Some(branch) => self.build_branch(branch),
            None => self.build_literal(|_| {}),
        };
        self.writer.write_expression(js!(self.b, "%{block.test.node} ? %consequent : %alternate"));
    }

    fn render_each_block(&mut self, node: &'a Node<'a>, block: &EachBlock<'a>) {
        let b = self.b;
        let collection = block.expression.node;
        let context = block.context.node;
        let content = self.build_children_literal(node);
        let const_tags = self.declare_const_tags(node);
        let mut output = js!(b, "@each(%collection, (%context, %{block.index}) => { %*const_tags return %content; })");
        if let Some(else_block) = block.else_block.get() {
            let fallback = self.build_branch(else_block);
            output = js!(b, "%collection.length ? %output : %fallback");
        }
        self.writer.write_expression(output);
    }

    fn render_await_block(&mut self, block: &AwaitBlock<'a>) {
        let [pending, then, _] = block.branches;
        let pending_content = self.build_children_literal(pending.node);
        let then_content = self.build_children_literal(then.node);
        let parameter = then.pattern.map(|pattern| pattern.node);
        let const_tags = self.declare_const_tags(then.node);
        let promise = block.expression.node;
        self.writer.write_expression(js!(
            self.b,
            "(function (__value) {
                if (@is_promise(__value)) { __value.then(null, @noop); return %pending_content; }
                return (function (%parameter) { %*const_tags return %then_content; })(__value);
            })(%promise)"
        ));
    }
}
