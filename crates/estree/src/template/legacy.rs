//! Converts a component to the AST of Svelte 4, or to Svelte 5's legacy AST, which `parse` returns by default.
//!
//! Upstream: `legacy.js`.
//!
//! Upstream (Svelte 4): `parse/index.js`, `parse/state/tag.js`, `parse/state/mustache.js`.

use sv_base::js_value::is_whitespace;
use sv_base::{Span, ignore};
use sv_syntax::ast::{self, ElementKind, Fragment, Root};
use sv_syntax::js::JsNodeKind;
use sv_syntax::template::TRIMMED_WHITESPACE;

use super::{ConstDeclarator, TemplateConverter, convert_html_comment, convert_text};
use crate::value::{Node, Value};

impl<'a> TemplateConverter<'a> {
    pub(super) fn convert_legacy_root(&self, root: &Root<'a>) -> Node<'a> {
        let mut nodes = root.fragment.nodes.to_vec();
        if let Some(options) = &root.options {
            let index = nodes.partition_point(|node| node.get_span().start < options.element.span.start);
            nodes.insert(index, ast::Node::Element(options.element));
        }
        let span = nodes.first().zip(nodes.last()).map(|(first, last)| {
            let suffix = self.source[first.get_span().start as usize..].trim_start_matches(is_whitespace);
            let start = (self.source.len() - suffix.len()) as u32;
            let end = last.get_span().end;
            match self.source.get(..end as usize) {
                Some(prefix) => Span::new(start, prefix.trim_end_matches(is_whitespace).len() as u32),
                None => Span::new(start, end),
            }
        });
        let html = create_nullable_span_node("Fragment", span).with("children", self.convert_nodes(&nodes));
        let has_comments = !root.comments.is_empty() && !self.js.is_svelte4();
        self.add_scripts(Node::object().with("html", html), root)
            .with_some("css", root.css.as_ref().map(|style| self.convert_style(style)))
            .with_some("_comments", has_comments.then(|| self.js.convert_root_comments(&root.comments)))
    }

    pub(super) fn convert_legacy_node(&self, node: ast::Node<'a>) -> Node<'a> {
        let create_node = |node_type| Node::new(node_type, node.get_span());
        match node {
            ast::Node::Comment(comment) => {
                convert_html_comment(comment).with("ignores", self.convert_ignores(comment.data))
            }
            ast::Node::Element(element) => self.convert_legacy_element(element),
            ast::Node::ExpressionTag(tag) => self.convert_tag("MustacheTag", tag),
            ast::Node::HtmlTag(tag) => self.convert_tag("RawMustacheTag", tag),
            ast::Node::ConstTag(tag) => create_node("ConstTag").with("expression", self.convert_const_assignment(tag)),
            ast::Node::IfBlock(block) => self.convert_legacy_if_block(block),
            ast::Node::EachBlock(block) => {
                let node = create_node("EachBlock")
                    .with("children", self.convert_trimmed_fragment(block.body))
                    .with("expression", self.js.convert_each_expression(block.expression.node, block.context));
                let node = if self.js.is_svelte4() { node.with_field_last("children") } else { node };
                let fallback = block.fallback.map(|fallback| self.convert_else_block(block.span, fallback, fallback));
                self.add_each_bindings(node, block).with_some("else", fallback)
            }
            ast::Node::AwaitBlock(block) => self.convert_legacy_await_block(block),
            ast::Node::KeyBlock(block) => create_node("KeyBlock")
                .with("expression", self.convert_expression(block.expression))
                .with("children", self.convert_trimmed_fragment(block.fragment)),
            ast::Node::SnippetBlock(block) => {
                self.convert_snippet_header(block).with("children", self.convert_trimmed_fragment(block.body))
            }
            ast::Node::Text(_) | ast::Node::DeclarationTag(_) | ast::Node::DebugTag(_) | ast::Node::RenderTag(_) => {
                self.convert_modern_node(node)
            }
        }
    }

    fn convert_ignores(&self, comment: &'a str) -> Value<'a> {
        if self.js.is_svelte4() {
            ignore::extract_svelte4_codes(comment).collect()
        } else {
            ignore::extract_unvalidated_codes(comment, self.js.features).collect()
        }
    }

    /// Converts the nodes of `fragment` without leading and trailing whitespace. The Svelte 4 parser already trims it.
    fn convert_trimmed_fragment(&self, fragment: Fragment<'a>) -> Value<'a> {
        if self.js.is_svelte4() {
            return self.convert_nodes(fragment.nodes);
        }
        let nodes = fragment.nodes.iter().enumerate().filter_map(|(index, &node)| {
            let ast::Node::Text(text) = node else { return Some(self.convert_node(node)) };
            let is_first = index == 0;
            let is_last = index + 1 == fragment.nodes.len();
            let mut data = text.data;
            if is_first {
                data = data.trim_start_matches(TRIMMED_WHITESPACE);
            }
            if is_last {
                data = data.trim_end_matches(TRIMMED_WHITESPACE);
            }
            if (is_first || is_last) && data.is_empty() { None } else { Some(convert_text(text, data)) }
        });
        nodes.collect()
    }

    fn convert_const_assignment(&self, tag: &ast::Tag<'a>) -> Option<Node<'a>> {
        if self.js.is_svelte4() {
            // Svelte 4 parses the assignment as one expression, so the fragment of `target` contains all of it.
            return tag.expression.node.iter_declarators().next().map(|(target, _)| self.js.convert_node(target));
        }
        let ConstDeclarator { id: mut left, init: right, .. } = self.convert_const_declarator(tag)?;
        left.remove("typeAnnotation");
        let Span { start, end } = tag.expression.node.span;
        let node = Node::new("AssignmentExpression", Span::new(start + "const ".len() as u32, end));
        Some(node.with("operator", "=").with("left", left).with("right", right))
    }

    fn convert_legacy_element(&self, element: &ast::Element<'a>) -> Node<'a> {
        let node_type = match element.kind {
            ElementKind::Regular | ElementKind::SvelteElement => "Element",
            ElementKind::Component | ElementKind::SvelteComponent | ElementKind::SvelteSelf => "InlineComponent",
            ElementKind::Title => "Title",
            ElementKind::Slot => "Slot",
            ElementKind::SvelteBody => "Body",
            ElementKind::SvelteBoundary => "SvelteBoundary",
            ElementKind::SvelteDocument => "Document",
            ElementKind::SvelteFragment => "SlotTemplate",
            ElementKind::SvelteHead => "Head",
            ElementKind::SvelteOptions => "Options",
            ElementKind::SvelteWindow => "Window",
        };
        let get_this = |expected_kind| if element.kind == expected_kind { element.this } else { None };
        let is_svelte4 = self.js.is_svelte4();
        let children = match (element.kind, element.fragment.nodes) {
            (ElementKind::SvelteOptions, _) if !is_svelte4 => None,
            (ElementKind::SvelteBoundary, _) => Some(self.convert_trimmed_fragment(element.fragment)),
            (_, [ast::Node::Text(raw_text)])
                if element.is_regular_named("style") || is_svelte4 && element.is_regular_named("script") =>
            {
                Some(Value::from_iter([Node::new("Text", raw_text.span).with("data", raw_text.data)]))
            }
            (_, nodes) => Some(self.convert_nodes(nodes)),
        };
        let node = Node::new(node_type, element.span)
            .with("name", element.name)
            .with_some("expression", get_this(ElementKind::SvelteComponent).map(|this| self.convert_expression(this)))
            .with_some("tag", get_this(ElementKind::SvelteElement).and_then(|tag| self.convert_dynamic_tag(tag)))
            .with("attributes", self.convert_attributes(element.attributes))
            .with_some("children", children);
        if is_svelte4 { node.with_field_last("expression").with_field_last("tag") } else { node }
    }

    /// Converts the `this` of a `<svelte:element>`. A text value becomes a string instead of a node.
    fn convert_dynamic_tag(&self, tag: ast::Expression<'a>) -> Option<Value<'a>> {
        let is_text = if self.js.is_svelte4() {
            self.js.find_fragment(tag.node).is_none()
        } else {
            !self.source[..tag.node.span.start as usize].ends_with('{')
        };
        match tag.node.kind {
            JsNodeKind::String("") if is_text && self.js.is_svelte4() => None,
            JsNodeKind::String(name) if is_text => Some(name.into()),
            _ => Some(self.convert_expression(tag).into()),
        }
    }

    fn convert_legacy_if_block(&self, block: &ast::IfBlock<'a>) -> Node<'a> {
        let alternate = block.alternate.map(|alternate| match alternate.nodes {
            [ast::Node::IfBlock(next)] if next.is_else_if => {
                self.convert_else_block(block.span, alternate, next.consequent)
            }
            _ => self.convert_else_block(block.span, alternate, alternate),
        });
        let starts_at_consequent = block.is_else_if && !self.js.is_svelte4();
        let start = if starts_at_consequent {
            self.infer_branch_span(block.span, block.consequent).start
        } else {
            block.span.start
        };
        Node::new("IfBlock", Span::new(start, block.span.end))
            .with("expression", self.convert_expression(block.test))
            .with("children", self.convert_trimmed_fragment(block.consequent))
            .with_some("else", alternate)
            .with_flag("elseif", block.is_else_if)
    }

    /// Converts `fragment` to an `ElseBlock` that starts at the first node of `content`. For `{:else if}`, `content` is
    /// the consequent of the nested block.
    fn convert_else_block(&self, block_span: Span, fragment: Fragment<'a>, content: Fragment<'a>) -> Node<'a> {
        let span = self.get_recorded_span(fragment).unwrap_or_else(|| self.infer_branch_span(block_span, content));
        Node::new("ElseBlock", span).with("children", self.convert_trimmed_fragment(fragment))
    }

    fn get_recorded_span(&self, branch: Fragment<'a>) -> Option<Span> {
        self.branch_spans.get(branch.id.index()).copied()
    }

    /// Returns the span from the first node of `branch` to the closing tag of the block at `block_span`.
    fn infer_branch_span(&self, block_span: Span, branch: Fragment<'a>) -> Span {
        let last_offset = if block_span.end == Span::NONE.end { 0 } else { block_span.end - 1 };
        let end = self.find_last_byte(b'{', last_offset).unwrap_or(Span::NONE.end);
        Span::new(branch.nodes.first().map_or(end, |first| first.get_span().start), end)
    }

    /// Returns the offset of the last `byte` at or before `offset`.
    fn find_last_byte(&self, byte: u8, offset: u32) -> Option<u32> {
        let bytes = self.source.as_bytes();
        memchr::memrchr(byte, bytes.get(..=offset as usize).unwrap_or(bytes)).map(|index| index as u32)
    }

    /// Each branch starts at the end of the previous one, so its span includes its `{:then}` or `{:catch}` tag.
    fn convert_legacy_await_block(&self, block: &ast::AwaitBlock<'a>) -> Node<'a> {
        let mut node = self.convert_await_header(block);
        let expression_end = node.get_child("expression").map_or(0, |expression| expression.head.span.end);
        let opening_tag_end =
            self.source[expression_end as usize..].find('}').map_or(0, |index| expression_end + index as u32 + 1);
        let mut previous_end = None;
        for (key, node_type, fragment) in [
            ("pending", "PendingBlock", block.pending),
            ("then", "ThenBlock", block.then.map(|branch| branch.body)),
            ("catch", "CatchBlock", block.catch.map(|branch| branch.body)),
        ] {
            let nodes = fragment.map_or(&[][..], |fragment| fragment.nodes);
            let infer_span = || {
                let start =
                    previous_end.or(nodes.first().map(|first| first.get_span().start)).unwrap_or(opening_tag_end);
                let end = match nodes.last() {
                    Some(last) => last.get_span().end,
                    None if key == "pending" => start,
                    None => {
                        self.find_last_byte(b'}', previous_end.unwrap_or(expression_end)).map_or(0, |index| index + 1)
                    }
                };
                Span::new(start, end)
            };
            let span = fragment.map(|fragment| self.get_recorded_span(fragment).unwrap_or_else(infer_span));
            previous_end = span.map(|span| span.end).or(previous_end);
            node = node.with(
                key,
                create_nullable_span_node(node_type, span)
                    .with("children", self.convert_nodes(nodes))
                    .with("skip", span.is_none()),
            );
        }
        node
    }
}

/// Creates a node whose `start` and `end` are `null` if `span` is `None`.
fn create_nullable_span_node<'a>(node_type: &'static str, span: Option<Span>) -> Node<'a> {
    match span {
        Some(span) => Node::new(node_type, span),
        None => Node::without_span(node_type).with("start", Value::Null).with("end", Value::Null),
    }
}
