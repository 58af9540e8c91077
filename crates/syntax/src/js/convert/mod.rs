//! Converts oxc's AST to `JsNode` in one pass, which also makes offsets absolute, erases types, attaches comments and
//! reports the early errors that oxc leaves to its semantic analysis.
//!
//! Upstream: `phases/1-parse/acorn.js`, `phases/1-parse/remove_typescript_nodes.js`.

mod class;
mod early_errors;
mod expression;
mod module;
mod pattern;
mod statement;
mod types;

use oxc_allocator::{Allocator, ArenaVec};
use oxc_ast::ast as oxc;
use sv_base::{Error, MAX_DEPTH, Result, Span, create_depth_error, errors};

use self::early_errors::EarlyErrorState;
pub use self::expression::decode_string;
use super::parse_error::create_unexpected_token_error;
use super::parser::JsParser;
use super::tree::*;

pub struct Converter<'a, 'p> {
    parser: &'p mut JsParser<'a>,
    arena: &'a Allocator,
    /// The value to add to oxc's offsets, modulo 2³², to get source offsets.
    base_offset: u32,
    /// The index in `parser.comments` of the first comment that is not attached to a node.
    next_comment_index: usize,
    /// The start of that comment in oxc's offsets, or `u32::MAX` if there is none.
    next_comment_start: u32,
    depth: u32,
    early_errors: EarlyErrorState<'a>,
    /// The first error. Conversion continues after it, so that the methods need not return a `Result`.
    error: Option<Error>,
}

impl<'a, 'p> Converter<'a, 'p> {
    pub fn new(parser: &'p mut JsParser<'a>, base_offset: u32) -> Self {
        Converter {
            arena: parser.arena,
            base_offset,
            next_comment_index: parser.comments.len(),
            next_comment_start: u32::MAX,
            depth: 0,
            early_errors: EarlyErrorState::new(parser.arena),
            error: None,
            parser,
        }
    }

    pub fn add_comments(&mut self, comments: &[oxc::Comment]) {
        self.parser.comments.reserve(comments.len());
        for comment in comments {
            let span = self.convert_span(comment.span);
            self.parser.comments.push(Comment { span, is_block: !comment.is_line(), has_next_in_group: false });
        }
        self.next_comment_start = comments.first().map_or(u32::MAX, |comment| comment.span.start);
    }

    pub fn into_result<T>(self, value: T) -> Result<T> {
        match self.error {
            Some(error) => Err(error),
            None => Ok(value),
        }
    }

    fn convert_span(&self, span: oxc_span::Span) -> Span {
        Span::new(span.start.wrapping_add(self.base_offset), span.end.wrapping_add(self.base_offset))
    }

    #[inline]
    fn alloc_node(&self, span: oxc_span::Span, kind: JsNodeKind<'a>) -> Js<'a> {
        self.arena.alloc(JsNode::new(self.convert_span(span), kind))
    }

    /// Allocates a node with the comments before `span`, and sets its kind to the result of `build`. Reports an error
    /// instead if the depth exceeds `MAX_DEPTH`.
    #[inline(always)]
    fn build_nested_node(
        &mut self,
        span: oxc_span::Span,
        build: impl FnOnce(&mut Self) -> JsNodeKind<'a>,
    ) -> &'a mut JsNode<'a> {
        let comments = self.take_comments(span.start);
        self.depth += 1;
        let node = self
            .arena
            .alloc(JsNode { leading_comments: comments, ..JsNode::new(self.convert_span(span), JsNodeKind::Empty) });
        if self.depth > MAX_DEPTH {
            self.report_error(create_depth_error(node.span.start));
        } else {
            node.kind = build(self);
        }
        self.depth -= 1;
        node
    }

    #[inline]
    fn convert_list<T>(&mut self, items: &[T], mut convert: impl FnMut(&mut Self, &T) -> Js<'a>) -> &'a [Js<'a>] {
        let mut list = self.alloc_list(items.len());
        for item in items {
            list.push(convert(self, item));
        }
        list.into_arena_slice()
    }

    fn alloc_list<T>(&self, capacity: usize) -> ArenaVec<'a, T> {
        ArenaVec::with_capacity_in(capacity, &self.arena)
    }

    /// Links the unattached comments that start before `offset` into a group, and returns the first one.
    #[inline]
    fn take_comments(&mut self, offset: u32) -> Option<CommentId> {
        if self.next_comment_start < offset { Some(self.link_comments(offset)) } else { None }
    }

    #[inline(never)]
    fn link_comments(&mut self, offset: u32) -> CommentId {
        let first_index = self.next_comment_index;
        while self.next_comment_start < offset {
            self.next_comment_index += 1;
            let next = self.parser.comments.get(self.next_comment_index);
            self.next_comment_start =
                next.map_or(u32::MAX, |comment| comment.span.start.wrapping_sub(self.base_offset));
            self.parser.comments[self.next_comment_index - 1].has_next_in_group = self.next_comment_start < offset;
        }
        CommentId::new(first_index)
    }

    #[cold]
    fn report_error(&mut self, error: Error) -> JsNodeKind<'a> {
        self.error.get_or_insert(error);
        JsNodeKind::Empty
    }

    #[cold]
    fn report_syntax_error(&mut self, span: oxc_span::Span, message: &str) -> JsNodeKind<'a> {
        self.report_error(errors::js_parse_error(self.convert_span(span).start, message))
    }

    #[cold]
    fn report_unexpected_token(&mut self, span: oxc_span::Span) -> JsNodeKind<'a> {
        self.report_error(create_unexpected_token_error(self.parser.source, self.convert_span(span).start))
    }

    /// Records a TypeScript `feature` that type erasure cannot compile. In JavaScript, reports a syntax error.
    #[cold]
    fn report_unsupported_typescript(&mut self, span: oxc_span::Span, feature: &str) -> JsNodeKind<'a> {
        self.require_typescript(span);
        let error = errors::typescript_invalid_feature(self.convert_span(span), feature);
        self.parser.typescript_error.get_or_insert(error);
        JsNodeKind::Empty
    }

    /// Discards a TypeScript node and its comments. In JavaScript, where oxc accepts some such nodes, reports a syntax
    /// error.
    #[inline]
    fn erase_typescript_node<T: oxc_span::GetSpan>(&mut self, node: Option<&T>) {
        if let Some(node) = node {
            self.require_typescript(node.span());
            self.take_comments(node.span().end);
        }
    }

    fn require_typescript(&mut self, span: oxc_span::Span) {
        if !self.parser.is_typescript() {
            self.report_unexpected_token(span);
        }
    }

    fn reject_decorators(&mut self, decorators: &[oxc::Decorator<'a>]) {
        if let Some(decorator) = decorators.first() {
            self.report_unsupported_typescript(decorator.span, "decorators");
        }
    }
}
