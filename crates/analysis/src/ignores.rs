//! Applies `svelte-ignore` comments to the spans of the nodes that they precede.
//!
//! Upstream: `phases/2-analyze/index.js`.

use sv_base::{Span, ignore};
use sv_syntax::ast::{HtmlComment, Node};
use sv_syntax::js::{Comment, CommentId, Js};

use crate::Analysis;

impl Analysis<'_> {
    /// Applies the comments at the end of `preceding_nodes` to `span`. Text between the comments is skipped.
    pub(crate) fn apply_markup_ignores(&mut self, preceding_nodes: &[Node], span: Span) {
        for node in preceding_nodes.iter().rev() {
            match node {
                Node::Comment(comment) => self.apply_html_comment_ignores(comment, span),
                Node::Text(_) => {}
                _ => break,
            }
        }
    }

    /// Like `apply_markup_ignores`, for the root fragment. A gap between its nodes is a `<script>` or `<style>` that
    /// the parser extracted, and comments before the gap do not apply.
    pub(crate) fn apply_root_markup_ignores(&mut self, preceding_nodes: &[Node], span: Span) {
        let mut first_index = preceding_nodes.len();
        let mut start = span.start;
        while let [.., node @ (Node::Comment(_) | Node::Text(_))] = &preceding_nodes[..first_index]
            && node.get_span().end == start
        {
            start = node.get_span().start;
            first_index -= 1;
        }
        self.apply_markup_ignores(&preceding_nodes[first_index..], span);
    }

    pub(crate) fn apply_html_comment_ignores(&mut self, comment: &HtmlComment, span: Span) {
        self.apply_comment_ignores(comment.span.start + "<!--".len() as u32, comment.data, span);
    }

    /// Applies the group of leading comments that starts at `first_comment` to `span`.
    pub(crate) fn apply_script_ignores(&mut self, comments: &[Comment], first_comment: CommentId, span: Span) {
        for content in get_leading_comment_spans(self.source, comments, first_comment) {
            self.apply_comment_ignores(content.start, content.get_text(self.source), span);
        }
    }

    /// Applies each of `comments` that precedes the script `program` to its first statement, unless that is type-only.
    pub(crate) fn apply_ignores_before_script(&mut self, comments: &[Comment], program: Js) {
        let Some(statement) = program.get_statements().first() else { return };
        if statement.is_empty_statement() {
            return;
        }
        let preceding = comments.iter().take_while(|comment| comment.span.start < program.span.start);
        for content in preceding.map(get_comment_content_span) {
            self.apply_comment_ignores(content.start, content.get_text(self.source), statement.span);
        }
    }

    fn apply_comment_ignores(&mut self, offset: u32, text: &str, span: Span) {
        for code in ignore::extract_svelte_ignore(offset, text, self.runes, self.features, &mut self.warnings) {
            self.warnings.ignore_code_in_span(span, code);
        }
    }

    /// Whether the comment `text`, which starts at `offset`, ignores `code`. Warns about the invalid codes in `text`.
    pub(crate) fn has_ignore_code(&mut self, offset: u32, text: &str, code: &str) -> bool {
        ignore::extract_svelte_ignore(offset, text, self.runes, self.features, &mut self.warnings).contains(&code)
    }

    /// Whether a comment disables the runtime warning `code` at `span`.
    pub fn is_ignored(&self, span: Span, code: &str) -> bool {
        !span.is_none() && self.warnings.is_ignored(span, code)
    }
}

/// Returns the span between the delimiters of each comment in the group that starts at `first_comment`. The first
/// comment is omitted if it is a trailing comment of the preceding code.
pub fn get_leading_comment_spans(
    source: &str,
    comments: &[Comment],
    first_comment: CommentId,
) -> impl Iterator<Item = Span> {
    let comments = &comments[first_comment.index()..];
    let last_index = comments.iter().take_while(|comment| comment.has_next_in_group).count();
    let mut group = &comments[..=last_index];
    if is_trailing_comment(source, &group[0]) {
        group = &group[1..];
    }
    group.iter().map(get_comment_content_span)
}

fn get_comment_content_span(comment: &Comment) -> Span {
    let end = if comment.is_block { comment.span.end - 2 } else { comment.span.end };
    Span::new(comment.span.start + 2, end)
}

/// Whether `comment` belongs to the code that precedes it on the same line.
fn is_trailing_comment(source: &str, comment: &Comment) -> bool {
    let preceding_text = source[..comment.span.start as usize].trim_end_matches([',', ')', ' ', '\t']);
    preceding_text.chars().next_back().is_some_and(|last| !"\r\n({[=:<>?&|+-*/!".contains(last))
}
