//! The differences of Svelte 4's template grammar from Svelte 5's. Each function has one call site in the parser.
//!
//! Upstream (Svelte 4): `parse/index.js`, `parse/state/tag.js`, `parse/state/mustache.js`, `parse/read/script.js`,
//! `parse/read/style.js`, `parse/read/context.js`, `parse/read/expression.js`, `parse/state/fragment.js`,
//! `parse/state/text.js`, `parse/utils/bracket.js`, `parse/utils/node.js`.

use oxc_allocator::ArenaVec;
use sv_base::js_value::is_whitespace;
use sv_base::svelte4::errors::{self as svelte4_errors, SpecialElementError};
use sv_base::{Diagnostic, Error, Result, Span, errors, html};

use super::Parser;
use super::element::SPECIAL_ELEMENTS;
use super::stack::{Branch, OpenNode};
use crate::ast::*;
use crate::js::{AssignmentOperator, ExpressionTerminator, Js, JsNodeKind};
use crate::{css, css4};

/// The characters that are trimmed from the start and the end of blocks and elements.
pub const TRIMMED_WHITESPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The sides of a block from which whitespace is trimmed.
#[derive(Clone, Copy)]
struct TrimSides {
    start: bool,
    end: bool,
}

impl<'a> Parser<'a, '_> {
    /// Collapses the span of `error` to the single offset that Svelte 4 reports.
    pub(super) fn convert_to_svelte4_error(&self, mut error: Diagnostic) -> Error {
        let offset = error.span.map(|span| if error.code == "directive_missing_name" { span.end } else { span.start });
        if error.code == "expected_token" && offset == Some(self.get_end_offset()) {
            error.code = "unexpected_eof";
        }
        error.span = offset.map(Span::from_offset);
        Box::new(error)
    }

    pub(super) fn check_svelte4_unclosed_nodes(&self) -> Result {
        let Some(frame) = self.stack.last() else { return Ok(()) };
        Err(match &frame.node {
            OpenNode::Element(element) if element.is_dom_element() => {
                errors::element_unclosed(element.span.start, element.name)
            }
            OpenNode::Await(_) => frame.node.create_unclosed_error(frame.branch_start),
            _ if frame.branch == Branch::Else => frame.node.create_unclosed_error(frame.branch_start),
            node => node.create_unclosed_error(node.get_start_offset()),
        })
    }

    pub(super) fn determine_svelte4_element_kind(&mut self, start: u32, name: &str) -> Result<ElementKind> {
        use ElementKind::*;
        let mut ancestors = self.stack.iter().rev().map(|frame| &frame.node);
        let special = SPECIAL_ELEMENTS.iter().find(|&&(special, kind)| special == name && kind != SvelteBoundary);
        Ok(match special {
            Some(&(_, kind @ (SvelteHead | SvelteOptions | SvelteWindow | SvelteDocument | SvelteBody))) => {
                if self.root_only_meta_tags.contains(&kind) {
                    return Err(svelte4_errors::create_special_element_error(
                        start,
                        name,
                        SpecialElementError::Duplicate,
                    ));
                }
                if !self.stack.is_empty() {
                    return Err(svelte4_errors::create_special_element_error(
                        start,
                        name,
                        SpecialElementError::NotAtRoot,
                    ));
                }
                self.root_only_meta_tags.push(kind);
                kind
            }
            Some((_, SvelteSelf)) => {
                let can_end_recursion = |node: &OpenNode| {
                    matches!(node, OpenNode::If(_) | OpenNode::Each(_))
                        || node.as_element().is_some_and(Element::is_component)
                };
                if !ancestors.any(can_end_recursion) {
                    return Err(svelte4_errors::invalid_self_placement(start + 1));
                }
                SvelteSelf
            }
            Some(&(_, kind)) => kind,
            None if name.starts_with("svelte:") => {
                let names = SPECIAL_ELEMENTS.iter().filter(|(_, kind)| *kind != SvelteBoundary).map(|(name, _)| *name);
                return Err(errors::svelte_meta_invalid_tag(start + 1, name, &names.collect::<Vec<_>>().join(", ")));
            }
            None => match name.as_bytes() {
                [b'A'..=b'Z', ..] => Component,
                b"slot" => Slot,
                b"title" => {
                    let mut parents = ancestors.filter_map(OpenNode::as_element);
                    let nearest = parents
                        .find(|parent| parent.kind == SvelteHead || parent.is_dom_element() || parent.is_component());
                    if nearest.is_some_and(|parent| parent.kind == SvelteHead) { Title } else { Regular }
                }
                [b'!', first, ..] | [first, ..] if first.is_ascii_alphabetic() => Regular,
                _ => return Err(errors::tag_invalid_name(start + 1, name)),
            },
        })
    }

    pub(super) fn check_svelte4_closing_tag(&mut self, start: u32, name: &str) -> Result {
        if let Some(frame) = self.stack.last()
            && let Some(child) = self.nodes.get(frame.first_child_index)
            && matches!(name, "svelte:window" | "svelte:body")
        {
            return Err(svelte4_errors::create_special_element_error(
                child.get_span().start,
                name,
                SpecialElementError::HasChildren,
            ));
        }
        let is_valid_name = name.trim_start_matches('!').starts_with(|first: char| first.is_ascii_alphabetic());
        if is_valid_name { Ok(()) } else { Err(errors::tag_invalid_name(start + 2, name)) }
    }

    /// Checks that the innermost block accepts the `{:…}` clause at the cursor, which is after the colon.
    pub(super) fn check_svelte4_branch(&mut self) -> Result {
        let start = self.offset;
        let (node, branch) = self.stack.last().map(|frame| (&frame.node, frame.branch)).unzip();
        let is_first = branch == Some(Branch::First);
        let is_if = matches!(node, Some(OpenNode::If(_)));
        let is_each = matches!(node, Some(OpenNode::Each(_)));
        let is_await = matches!(node, Some(OpenNode::Await(_)));
        if self.eat_token("elseif") {
            return Err(errors::block_invalid_elseif(self.offset));
        }
        let (is_allowed, create_error): (bool, fn(u32) -> Error) = if self.eat_token("else") {
            self.skip_whitespace();
            if self.eat_token("if") {
                (is_if && is_first, svelte4_errors::invalid_elseif_placement)
            } else {
                ((is_if || is_each) && is_first, svelte4_errors::invalid_else_placement)
            }
        } else if self.eat_token("then") {
            (is_await && is_first, svelte4_errors::invalid_then_placement)
        } else if self.eat_token("catch") {
            (is_await && branch != Some(Branch::Catch), svelte4_errors::invalid_catch_placement)
        } else {
            return Err(errors::js_parse_error(
                start - 1,
                "Unexpected token `:`. Expected `{:else}`, `{:else if}`, `{:then}` or `{:catch}`",
            ));
        };
        let end = std::mem::replace(&mut self.offset, start);
        if is_allowed { Ok(()) } else { Err(create_error(end)) }
    }

    /// Closes an element with an optional end tag before `{/…}`, then checks that the innermost node is a block.
    pub(super) fn prepare_svelte4_block_close(&mut self) -> Result {
        if self.get_current_element().is_some_and(|element| html::has_optional_end_tag(element.name)) {
            self.close_current_node(self.tag_start);
        }
        if self.stack.is_empty() || self.get_current_element().is_some() {
            return Err(errors::block_unexpected_close(self.offset, self.peek_identifier()));
        }
        Ok(())
    }

    /// Trims the inner whitespace of the last node, a block, on each side where whitespace is adjacent outside it.
    pub(super) fn trim_svelte4_block(&mut self) {
        let Some(block) = self.nodes.pop() else { return };
        let start = self.source[..block.get_span().start as usize].chars().next_back().is_none_or(is_whitespace);
        let end = self.peek_rest().chars().next().is_none_or(is_whitespace);
        self.nodes.push(self.trim_block(block, TrimSides { start, end }));
    }

    fn trim_block(&self, block: Node<'a>, sides: TrimSides) -> Node<'a> {
        let trim = |fragment| self.trim_fragment(fragment, sides);
        match block {
            Node::IfBlock(block) if !block.consequent.nodes.is_empty() => {
                let consequent = trim(block.consequent);
                let alternate = block.alternate.map(trim);
                Node::IfBlock(self.arena.alloc(IfBlock { consequent, alternate, ..*block }))
            }
            Node::EachBlock(block) if !block.body.nodes.is_empty() => {
                let body = trim(block.body);
                let fallback = block.fallback.map(trim);
                Node::EachBlock(self.arena.alloc(EachBlock { body, fallback, ..*block }))
            }
            Node::KeyBlock(block) => {
                Node::KeyBlock(self.arena.alloc(KeyBlock { fragment: trim(block.fragment), ..*block }))
            }
            _ => block,
        }
    }

    fn trim_fragment(&self, fragment: Fragment<'a>, sides: TrimSides) -> Fragment<'a> {
        let nodes = fragment.nodes.iter().enumerate().filter_map(|(index, &node)| match node {
            Node::IfBlock(block) if block.is_else_if => Some(self.trim_block(node, sides)),
            Node::Text(text) => {
                let mut data = text.data;
                if sides.start && index == 0 {
                    data = data.trim_start_matches(TRIMMED_WHITESPACE);
                }
                if sides.end && index + 1 == fragment.nodes.len() {
                    data = data.trim_end_matches(TRIMMED_WHITESPACE);
                }
                if data.is_empty() { None } else { Some(Node::Text(self.arena.alloc(Text { data, ..*text }))) }
            }
            _ => Some(node),
        });
        Fragment { nodes: ArenaVec::from_iter_in(nodes, &self.arena).into_arena_slice(), ..fragment }
    }

    /// Returns the pattern and the initializer of `{@const}`, which Svelte 4 parses as an assignment expression.
    pub(super) fn read_svelte4_const_assignment(&mut self, start: u32) -> Result<(Js<'a>, Js<'a>)> {
        match self.read_expression(ExpressionTerminator::Bracket)?.kind {
            JsNodeKind::Assignment { operator: AssignmentOperator::Assign, left, right } => Ok((left, right)),
            _ => Err(svelte4_errors::invalid_const_args(start)),
        }
    }

    pub(super) fn is_svelte4_module_script(start: u32, attributes: &[Attribute<'a>]) -> Result<bool> {
        let Some(context) = attributes.iter().find(|attribute| attribute.name == "context") else { return Ok(false) };
        match context.as_plain_value().and_then(AttributeValue::as_text) {
            Some("module") => Ok(true),
            Some(_) => Err(svelte4_errors::invalid_script_context(context.span.start)),
            None => Err(svelte4_errors::invalid_script_context(start)),
        }
    }

    pub(super) fn read_svelte4_style(&mut self, start: u32, attributes: &'a [Attribute<'a>]) -> Result {
        let closing_tag =
            self.find_closing_tag("</style").ok_or_else(|| svelte4_errors::unclosed_style(self.get_end_offset()))?;
        let span = Span::new(self.offset, closing_tag.start);
        let text = span.get_text(self.source);
        self.offset = closing_tag.end;
        if self.options.skip_style {
            return Ok(());
        }
        let stylesheet =
            css::StyleSheet { span, text, children: &[], comments: &[], id_counts: css::IdCounts::default() };
        let svelte4_nodes = css4::parse_stylesheet(self.arena, self.source, span)?;
        let style =
            Style { span: self.get_span_from(start), attributes, stylesheet, svelte4_nodes, leading_comment: None };
        if self.style.replace(style).is_some() { Err(errors::style_duplicate(start)) } else { Ok(()) }
    }
}
