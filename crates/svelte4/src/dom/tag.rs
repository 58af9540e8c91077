//! Renders text, comments, `{expression}`, `{@html}` and `{@debug}`.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Text.js`, `compile/render_dom/wrappers/Comment.js`,
//! `compile/render_dom/wrappers/MustacheTag.js`, `compile/render_dom/wrappers/RawMustacheTag.js`,
//! `compile/render_dom/wrappers/DebugTag.js`, `compile/render_dom/wrappers/shared/Tag.js`.

use sv_base::Span;
use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind};

use super::Renderer;
use super::element::ElementWrapper;
use super::render::MountTarget;
use super::wrapper::Wrapper;
use crate::names::NameSet;
use crate::tree::{Expression, Node};
use crate::{VariableFlags, html};

/// The `contenteditable` attribute of the parent of a text node.
#[derive(Clone, Copy)]
enum ContentEditable<'a> {
    Absent,
    True,
    /// The runtime tests this value.
    Unknown(Js<'a>),
}

impl<'a> Renderer<'a, '_> {
    pub fn render_text(&mut self, wrapper: &Wrapper<'a>, text: &'a str, target: MountTarget<'a>) {
        let b = self.b;
        let nodes = target.parent_nodes;
        if self.component.is_collapsible_whitespace(wrapper.node) {
            self.add_leaf_node(wrapper.variable, js!(b, "@space()"), || js!(b, "@claim_space(%nodes)"), target);
        } else {
            let text = b.node_at(wrapper.node.span, JsNodeKind::String(text));
            self.add_text_node(wrapper.variable, text, target);
        }
    }

    fn add_text_node(&mut self, variable: Js<'a>, text: Js<'a>, target: MountTarget<'a>) {
        let b = self.b;
        let nodes = target.parent_nodes;
        self.add_leaf_node(variable, js!(b, "@text(%text)"), || js!(b, "@claim_text(%nodes, %text)"), target);
    }

    pub fn render_comment(&mut self, variable: Js<'a>, text: &'a str, target: MountTarget<'a>) {
        let b = self.b;
        let nodes = target.parent_nodes;
        self.add_leaf_node(variable, js!(b, "@comment('%text')"), || js!(b, "@claim_comment(%nodes, '%text')"), target);
    }

    /// Adds the update of the tag `variable` and returns its initial value. `build_update` receives the new value and
    /// builds the expression that writes it to the DOM.
    fn add_tag_update(
        &mut self,
        variable: Js<'a>,
        expression: &'a Expression<'a>,
        build_update: impl FnOnce(Js<'a>) -> Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let dependencies = self.component.get_dynamic_dependencies([expression]);
        let mut value = self.lower_expression(expression);
        let should_cache = !expression.node.is_identifier()
            || (!expression.dependencies.is_empty() && !expression.contextual_dependencies.is_empty());
        let mut cached_string = None;
        if should_cache {
            let string = js!(b, "%value + ''");
            value = self.add_suffixed_variable(variable, "_value", Some(string));
            cached_string = Some(string);
        }
        if !dependencies.is_empty() {
            let is_dirty = self.build_dirty_check(&dependencies);
            let mut condition = self.with_current_check(is_dirty);
            if let Some(string) = cached_string {
                condition = js!(b, "%condition && %value !== (%value = %string)");
            }
            emit!(self, update, "if (%condition) %{build_update(value)};");
        }
        value
    }

    pub fn render_mustache_tag(&mut self, variable: Js<'a>, expression: &'a Expression<'a>, target: MountTarget<'a>) {
        let b = self.b;
        let content_editable = match target.parent_element {
            Some(parent) => self.resolve_content_editable(parent.wrapper),
            None => ContentEditable::Absent,
        };
        let initial_text = self.add_tag_update(variable, expression, |text| match content_editable {
            ContentEditable::Absent => js!(b, "@set_data(%variable, %text)"),
            ContentEditable::True => js!(b, "@set_data_contenteditable(%variable, %text)"),
            ContentEditable::Unknown(value) => js!(b, "@set_data_maybe_contenteditable(%variable, %text, %value)"),
        });
        self.add_text_node(variable, initial_text, target);
    }

    fn resolve_content_editable(&mut self, parent: &ElementWrapper<'a>) -> ContentEditable<'a> {
        match parent.element.get_attribute("contenteditable") {
            Some(attribute) if attribute.is_true() || matches!(attribute.as_text(), Some("" | "true")) => {
                ContentEditable::True
            }
            Some(attribute) => ContentEditable::Unknown(self.lower_attribute_value(attribute)),
            None if parent.element.has_spread() => {
                ContentEditable::Unknown(js!(self.b, "%{parent.data_variable}['contenteditable']"))
            }
            None => ContentEditable::Absent,
        }
    }

    pub fn render_html_tag(&mut self, wrapper: &Wrapper<'a>, expression: &'a Expression<'a>, target: MountTarget<'a>) {
        let b = self.b;
        let is_only_child = target.is_first_child && target.next_sibling.is_none();
        let can_use_inner_html = is_only_child && !target.is_head && !self.is_hydratable();
        if can_use_inner_html && let Some(parent_node) = target.parent_node {
            let initial_html =
                self.add_tag_update(wrapper.variable, expression, |html| js!(b, "%parent_node.innerHTML = %html"));
            emit!(self, mount, "%parent_node.innerHTML = %initial_html;");
            return;
        }
        let html_tag = self.add_variable("html_tag", None);
        let anchor_target = if target.is_head { MountTarget { next_sibling: None, ..target } } else { target };
        let anchor = self.resolve_anchor(b.id("html"), anchor_target);
        let initial_html = self.add_tag_update(wrapper.variable, expression, |html| js!(b, "%html_tag.p(%html)"));
        let is_svg =
            wrapper.node.find_nearest_element().is_some_and(|element| element.namespace == Some(html::SVG_NAMESPACE));
        emit!(self, create, "%html_tag = new @HtmlTag(%is_svg);");
        if self.is_hydratable() {
            emit!(self, claim, "%html_tag = @claim_html_tag(%{target.parent_nodes}, %is_svg);");
        }
        emit!(self, hydrate, "%html_tag.a = %{anchor.node};");
        match target.parent_node {
            Some(parent_node) => emit!(self, mount, "%html_tag.m(%initial_html, %parent_node);"),
            None => emit!(self, mount, "%html_tag.m(%initial_html, #target, #anchor);"),
        }
        self.render_anchor(anchor, target);
        if target.parent_node.is_none() || target.is_head {
            emit!(self, detach, "%html_tag.d();");
        }
    }

    pub fn render_debug_tag(&mut self, node: &Node<'a>, expressions: &[&'a Expression<'a>]) {
        if !self.is_dev() {
            return;
        }
        let b = self.b;
        let keyword_span = Span::from_offset(node.span.start + 1);
        let debugger = b.node_at(keyword_span, JsNodeKind::Debugger);
        if expressions.is_empty() {
            let block = self.get_current_block();
            block.create.push(debugger);
            block.update.push(debugger);
            return;
        }
        let identifiers: Vec<_> = expressions.iter().map(|expression| expression.node).collect();
        let mut declarations = Vec::new();
        for identifier in &identifiers {
            let name = self.component.names.intern_name(identifier.get_text());
            if !self.component.get_flags(name).contains(VariableFlags::HOISTABLE) {
                declarations.push(b.const_(identifier.get_text(), self.build_reference(name)));
            }
        }
        let log = b.node_at(keyword_span, JsNodeKind::IdentifierName("log"));
        let values = b.shorthand_object(&identifiers);
        let body = statements!(b, "%*declarations @_console.%log(%values); %*debugger");
        let dependencies: NameSet =
            expressions.iter().flat_map(|expression| expression.dependencies).copied().collect();
        if !dependencies.is_empty() {
            let is_dirty = self.build_dirty_check(&dependencies);
            emit!(self, update, "if (%is_dirty) { %*body }");
        }
        emit!(self, create, "{ %*body }");
    }
}
