//! Attaches comments to nodes by the rules of Svelte 4. A node receives all preceding comments and at most one
//! trailing comment. Comments that remain after the last node are not part of the AST.
//!
//! Upstream (Svelte 4): `parse/acorn.js`.

use std::collections::VecDeque;

use sv_base::Span;

use super::comments::{CommentQueue, LEADING, TRAILING, append_comments};
use crate::value::{Node, Value};

pub fn attach_comments<'a>(root: &mut Node<'a>, comments: VecDeque<Node<'a>>, source: &str) {
    visit_node(root, &mut CommentQueue::new(comments, source));
}

fn visit_node<'a>(node: &mut Node<'a>, queue: &mut CommentQueue<'a, '_>) {
    if queue.comments.is_empty() {
        return;
    }
    let span = node.head.span;
    let leading = std::iter::from_fn(|| take_leading_comment(queue, span.start)).collect();
    match node.head.node_type {
        "ImportSpecifier" | "ExportSpecifier" => visit_specifier(node, queue),
        _ => node.iter_children_mut().for_each(|child| visit_node(child, queue)),
    }
    append_comments(node, LEADING, leading);
    if queue.peek_start().is_some_and(|next| queue.find_gap_start(next) <= span.end) {
        node.remove(TRAILING);
        append_comments(node, TRAILING, Vec::from_iter(queue.comments.pop_front().map(Value::from)));
    }
}

fn take_leading_comment<'a>(queue: &mut CommentQueue<'a, '_>, node_start: u32) -> Option<Value<'a>> {
    let comment = queue.comments.pop_front_if(|comment| comment.head.span.start < node_start)?;
    let gap = Span::new(comment.head.span.end, queue.peek_start().unwrap_or(node_start));
    let has_trailing_newline = comment.head.node_type == "Line" || gap.get_text(queue.source).contains('\n');
    Some(comment.with("has_trailing_newline", has_trailing_newline).into())
}

/// Without `as`, acorn uses one node for both names of `specifier`, so that node is visited twice.
fn visit_specifier<'a>(specifier: &mut Node<'a>, queue: &mut CommentQueue<'a, '_>) {
    let mut names = specifier.iter_children_mut();
    let Some(first) = names.next() else { return };
    let Some(second) = names.next() else { return };
    visit_node(first, queue);
    if first.head.span == second.head.span {
        visit_node(first, queue);
        second.clone_from(first);
    } else {
        visit_node(second, queue);
    }
}
