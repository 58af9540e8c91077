//! Attaches each comment to a node, in its `leadingComments` or `trailingComments`.
//!
//! Upstream: `phases/1-parse/acorn.js`.

use std::borrow::Cow;
use std::collections::VecDeque;

use sv_base::surrogates::get_utf16_length;
use sv_base::{Feature, Features, Span};

use crate::lines::Origin;
use crate::value::{Node, Value};

pub const LEADING: &str = "leadingComments";
pub const TRAILING: &str = "trailingComments";

pub fn get_comment_type(is_block: bool) -> &'static str {
    if is_block { "Block" } else { "Line" }
}

/// Returns the text of the comment at `span`, without its delimiters.
pub fn get_comment_text(source: &str, span: Span, is_block: bool) -> &str {
    let text = &span.get_text(source)[2..];
    if is_block { text.strip_suffix("*/").unwrap_or(text) } else { text }
}

/// Converts the comment at `span`. The lines of a multiline comment lose the indentation of its first line.
pub fn convert_comment(source: &str, span: Span, is_block: bool, origin: Origin) -> Node<'_> {
    let text = get_comment_text(source, span, is_block);
    let value = if text.contains('\n') {
        remove_indentation(text, &get_indentation(source, span.start, origin))
    } else {
        text.into()
    };
    Node::new(get_comment_type(is_block), span).with("value", value)
}

/// Returns the leading whitespace of the line that contains `offset`. Markup before a script counts as spaces.
fn get_indentation(source: &str, offset: u32, origin: Origin) -> String {
    let line_start = source[..offset as usize].rfind('\n').map_or(0, |newline| newline + 1);
    let code_start = match origin {
        Origin::Script(start) | Origin::Pattern(start) | Origin::Declaration(start) => line_start.max(start as usize),
        Origin::Markup | Origin::Tag(_) => line_start,
    };
    let padding = " ".repeat(get_utf16_length(&source[line_start..code_start]));
    let code = &source[code_start..];
    padding + &code[..code.len() - code.trim_start_matches([' ', '\t']).len()]
}

fn remove_indentation<'a>(text: &'a str, indentation: &str) -> Cow<'a, str> {
    let lines = text.split_inclusive(['\n', '\r', '\u{2028}', '\u{2029}']);
    Cow::Owned(lines.map(|line| line.strip_prefix(indentation).unwrap_or(line)).collect())
}

pub fn attach_comments<'a>(root: &mut Node<'a>, comments: VecDeque<Node<'a>>, source: &str) {
    let mut queue = CommentQueue::new(comments, source);
    queue.visit_node(root, None);
    if root.head.node_type == "Program" || queue.peek_start().is_some_and(|start| start >= root.head.span.end) {
        append_comments(root, TRAILING, queue.take_before(u32::MAX));
    }
}

/// The comments that are not attached yet, in source order.
pub struct CommentQueue<'a, 's> {
    pub comments: VecDeque<Node<'a>>,
    pub source: &'s str,
    /// Caches the result of `find_gap_start`: the range that ends at the start of the next comment.
    gap: Span,
}

#[derive(Clone, Copy)]
struct ParentContext {
    end: u32,
    /// Whether the child is the last of a program, block, array or object. All comments up to `end` then trail it.
    is_last_child: bool,
}

impl<'a, 's> CommentQueue<'a, 's> {
    pub fn new(comments: VecDeque<Node<'a>>, source: &'s str) -> Self {
        CommentQueue { comments, source, gap: Span::NONE }
    }

    pub fn peek_start(&self) -> Option<u32> {
        self.comments.front().map(|comment| comment.head.span.start)
    }

    fn take_before(&mut self, offset: u32) -> Vec<Value<'a>> {
        let count = self.comments.iter().take_while(|comment| comment.head.span.start < offset).count();
        self.comments.drain(..count).map(Value::from).collect()
    }

    fn visit_node(&mut self, node: &mut Node<'a>, parent: Option<ParentContext>) {
        if self.comments.is_empty() {
            return;
        }
        let span = node.head.span;
        let mut leading = self.take_before(span.start);
        let is_container =
            matches!(node.head.node_type, "Program" | "BlockStatement" | "ArrayExpression" | "ObjectExpression");
        for (_, value) in &mut node.fields {
            let last_child_span = match value {
                Value::List(items) if is_container => match (items.last(), leading.first_mut()) {
                    // The comments inside an empty container trail its first leading comment.
                    (None, Some(Value::Node(comment))) => {
                        append_comments(comment, TRAILING, self.take_before(span.end));
                        None
                    }
                    (last_child, _) => last_child.and_then(Value::as_node).map(|child| child.head.span),
                },
                _ => None,
            };
            for child in value.iter_nodes_mut() {
                self.visit_node(
                    child,
                    Some(ParentContext { end: span.end, is_last_child: last_child_span == Some(child.head.span) }),
                );
            }
        }
        append_comments(node, LEADING, leading);
        match (parent, self.peek_start()) {
            (Some(parent), _) if parent.end == span.end => {}
            (Some(ParentContext { end, is_last_child: true }), _) => {
                append_comments(node, TRAILING, self.take_before(end))
            }
            (_, Some(next)) if (self.find_gap_start(next)..=next).contains(&span.end) => {
                append_comments(node, TRAILING, Vec::from_iter(self.comments.pop_front().map(Value::from)));
            }
            _ => {}
        }
    }

    /// Returns the start of the run of commas, closing parentheses, spaces and tabs that ends at `comment_start`.
    pub fn find_gap_start(&mut self, comment_start: u32) -> u32 {
        if self.gap.end != comment_start {
            let before = self.source[..comment_start as usize].trim_end_matches([',', ')', ' ', '\t']);
            self.gap = Span::new(before.len() as u32, comment_start);
        }
        self.gap.start
    }
}

/// Appends `comments` to the list `key` of `node`. Never creates an empty list.
pub fn append_comments<'a>(node: &mut Node<'a>, key: &'static str, comments: Vec<Value<'a>>) {
    match node.get_mut(key) {
        Some(Value::List(existing)) => existing.extend(comments),
        _ if comments.is_empty() => {}
        _ => node.fields.push((key, Value::List(comments))),
    }
}

pub fn prepend_comments<'a>(node: &mut Node<'a>, key: &'static str, mut comments: Vec<Value<'a>>) {
    comments.extend(node.remove_list(key));
    append_comments(node, key, comments);
}

/// Replaces each `ParenthesizedExpression` with its `expression`, which inherits its comments.
pub fn remove_parentheses(node: &mut Node, features: Features) {
    for child in node.iter_children_mut() {
        remove_parentheses(child, features);
    }
    if node.head.node_type == "ParenthesizedExpression"
        && let Some(mut expression) = node.remove_child("expression")
    {
        if features.contains(Feature::PARENTHESES_KEEP_COMMENTS) {
            prepend_comments(&mut expression, LEADING, node.remove_list(LEADING));
            append_comments(&mut expression, TRAILING, node.remove_list(TRAILING));
        }
        *node = expression;
    }
}
