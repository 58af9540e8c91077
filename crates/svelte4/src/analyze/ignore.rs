//! Finds the `svelte-ignore` comments that apply to a script, a style or a statement.
//!
//! Upstream (Svelte 4): `utils/extract_svelte_ignore.js`.

use sv_analysis::get_leading_comment_spans;
use sv_base::Span;
use sv_base::ignore::extract_svelte4_codes;
use sv_syntax::ast::Node;
use sv_syntax::js::Js;

use crate::Component;

impl<'a> Component<'a> {
    /// The codes of the nearest `svelte-ignore` comment before the `<script>` or `<style>` at `tag_span`. Only text
    /// and other comments can be between them.
    pub(crate) fn get_ignored_codes_above(&self, tag_span: Span) -> Vec<&'a str> {
        let nodes = self.root.fragment.nodes;
        let preceding_nodes = &nodes[..nodes.partition_point(|node| node.get_span().end <= tag_span.start)];
        if preceding_nodes.last().is_none_or(|node| node.get_span().end != tag_span.start) {
            return Vec::new();
        }
        for node in preceding_nodes.iter().rev() {
            match node {
                Node::Comment(comment) => {
                    let codes: Vec<_> = extract_svelte4_codes(comment.data).collect();
                    if !codes.is_empty() {
                        return codes;
                    }
                }
                Node::Text(_) => {}
                _ => break,
            }
        }
        Vec::new()
    }

    /// The codes of the `svelte-ignore` comments that precede `statement`.
    pub(super) fn get_statement_ignored_codes(&self, statement: Js<'a>) -> Vec<&'a str> {
        let Some(first_comment) = statement.leading_comments else { return Vec::new() };
        get_leading_comment_spans(self.source, &self.root.comments, first_comment)
            .flat_map(|comment_span| extract_svelte4_codes(comment_span.get_text(self.source)))
            .collect()
    }
}
