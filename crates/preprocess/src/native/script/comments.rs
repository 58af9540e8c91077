//! Keeps the comments that tools act on. oxc attaches a comment to a node, and drops it if that node is replaced.

use std::mem;

use oxc_ast::ast::{ClassElement, Expression, Program, Statement};
use oxc_ast::{AstKind, CommentPlacement};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

const SVELTE_IGNORE: &str = "svelte-ignore";
const DIRECTIVE_PREFIXES: [&str; 8] =
    [SVELTE_IGNORE, "istanbul ", "c8 ", "v8 ", "node:coverage ", "@vite-ignore", "webpack", "turbopack"];

pub struct DirectiveComments {
    comments: Vec<DirectiveComment>,
}

struct DirectiveComment {
    /// The index in `Program::comments`.
    index: usize,
    /// The range that the comment must stay in, because it would suppress the warnings of other code outside it.
    scope: Option<Span>,
}

impl DirectiveComments {
    /// Call before the transform. It walks `program` only if that has a `svelte-ignore` comment.
    pub fn collect_comments(program: &Program) -> Self {
        let mut nodes = None;
        let mut comments = Vec::new();
        for (index, comment) in program.comments.iter().enumerate() {
            let content = comment.content_span().source_text(program.source_text);
            let content = content.trim_start_matches(['*', '!']).trim_ascii_start();
            if !DIRECTIVE_PREFIXES.iter().any(|prefix| content.starts_with(prefix)) {
                continue;
            }
            let mut scope = None;
            if content.starts_with(SVELTE_IGNORE)
                && let Some(node_id) = comment.node_id.get()
            {
                scope = nodes.get_or_insert_with(|| NodeIndex::from_program(program)).spans.get(&node_id).copied();
            }
            comments.push(DirectiveComment { index, scope });
        }
        DirectiveComments { comments }
    }

    /// Attaches each comment whose node the transform removed to the next node of `program`.
    pub fn reattach_orphans(self, program: &mut Program) {
        if self.comments.is_empty() {
            return;
        }
        let NodeIndex { spans, mut anchors, .. } = NodeIndex::from_program(program);
        anchors.sort_by_key(|anchor| anchor.node.span().start);
        for DirectiveComment { index, scope } in self.comments {
            let comment = &mut program.comments[index];
            if comment.node_id.get().is_some_and(|node_id| spans.contains_key(&node_id)) {
                continue;
            }
            let anchor = find_anchor(&anchors, comment.span.end);
            if scope.is_some_and(|scope| anchor.is_none_or(|node| node.span().start >= scope.end)) {
                continue;
            }
            if let Some(node) = anchor {
                comment.node_id.set(Some(node.node_id()));
                comment.placement = CommentPlacement::Leading;
            } else {
                comment.node_id.set(Some(NodeId::ROOT));
                comment.placement = CommentPlacement::Trailing;
            }
        }
    }
}

/// Returns the outermost of the first nodes from `offset` on. If a declaration became several statements, it returns
/// the last, which has the body.
fn find_anchor<'a>(anchors: &[Anchor<'a>], offset: u32) -> Option<AstKind<'a>> {
    let following = &anchors[anchors.partition_point(|anchor| anchor.node.span().start < offset)..];
    let first = following.first()?;
    let candidates = following.iter().take_while(|anchor| anchor.node.span().start == first.node.span().start);
    Some(candidates.filter(|anchor| anchor.kind == AnchorKind::Statement).last().unwrap_or(first).node)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum AnchorKind {
    Statement,
    ClassElement,
    Expression,
}

/// A node whose leading comments oxc prints.
struct Anchor<'a> {
    node: AstKind<'a>,
    kind: AnchorKind,
}

#[derive(Default)]
struct NodeIndex<'a> {
    spans: FxHashMap<NodeId, Span>,
    anchors: Vec<Anchor<'a>>,
    /// Set if the next node to be entered is an anchor.
    pending_kind: Option<AnchorKind>,
}

impl<'a> NodeIndex<'a> {
    fn from_program(program: &Program<'a>) -> Self {
        let mut index = NodeIndex::default();
        index.visit_program(program);
        index
    }
}

impl<'a> Visit<'a> for NodeIndex<'a> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        self.spans.insert(node.node_id(), node.span());
        if let Some(kind) = mem::take(&mut self.pending_kind)
            && !node.span().is_empty()
        {
            self.anchors.push(Anchor { node, kind });
        }
    }

    fn visit_statement(&mut self, statement: &Statement<'a>) {
        self.pending_kind = Some(AnchorKind::Statement);
        walk::walk_statement(self, statement);
    }

    fn visit_class_element(&mut self, element: &ClassElement<'a>) {
        self.pending_kind = Some(AnchorKind::ClassElement);
        walk::walk_class_element(self, element);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.pending_kind = Some(AnchorKind::Expression);
        walk::walk_expression(self, expression);
    }
}
