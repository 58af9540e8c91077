//! Renders `<svelte:head>` and its `<title>`.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Head.js`, `compile/render_dom/wrappers/Title.js`.

use sv_quote::js;

use super::Renderer;
use super::render::MountTarget;
use super::wrapper::Wrapper;
use crate::chunks::build_attribute_value;
use crate::names::NameSet;
use crate::tree::{AttributeValue, Chunk, Node, NodeKind};

impl<'a> Renderer<'a, '_> {
    pub fn render_head(&mut self, node: &Node<'a>, children: &'a [Wrapper<'a>], target: MountTarget<'a>) {
        let parent_node = Some(js!(self.b, "@_document.head"));
        let target = MountTarget { parent_node, is_head: true, parent_element: None, ..target };
        if !self.is_hydratable() || children.is_empty() {
            self.render_fragment(children, target);
            return;
        }
        let head_nodes = self.generate_local_id("head_nodes");
        let head_id = self.component.get_hydration_hash(node);
        emit!(self, claim, "const %head_nodes = @head_selector('%head_id', @_document.head);");
        self.render_fragment(children, MountTarget { parent_nodes: head_nodes, ..target });
        emit!(self, claim, "%head_nodes.forEach(@detach);");
    }

    pub fn render_title(&mut self, node: &Node<'a>) {
        let b = self.b;
        let chunks = b.collect_slice(node.children.get().iter().filter_map(|child| match child.kind.get() {
            NodeKind::MustacheTag(expression) => Some(Chunk::Expression(expression)),
            _ => child.as_text().map(Chunk::Text),
        }));
        let value = build_attribute_value(b, AttributeValue::Chunks(chunks), &mut |expression| {
            self.lower_expression(expression)
        });
        let mut expressions = chunks.iter().filter_map(|chunk| chunk.as_expression()).peekable();
        if expressions.peek().is_none() {
            emit!(self, hydrate, "@_document.title = %value;");
            return;
        }
        let cache = self.add_variable("title_value", None);
        emit!(self, init, "@_document.title = %cache = %value;");
        let dependencies: NameSet = expressions.flat_map(|expression| expression.dependencies).copied().collect();
        if !dependencies.is_empty() {
            let is_dirty = self.build_dirty_check(&dependencies);
            let condition = self.with_current_check(is_dirty);
            emit!(self, update, "if (%condition && %cache !== (%cache = %value)) { @_document.title = %cache; }");
        }
    }
}
