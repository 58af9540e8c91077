//! Prints the comments that are attached to nodes. Legal comments and hints, which coverage tools and bundlers act on,
//! are printed even if their node was removed.

use memchr::memchr;
use sv_syntax::js::{Comment, CommentId, Js};

use super::Printer;

impl Printer<'_, '_> {
    /// Prints a node's comments on lines of their own.
    #[inline]
    pub(super) fn print_comment_lines(&mut self, node: Js) {
        if let Some(first) = node.leading_comments {
            self.print_comment_group(node, first, |printer, comment| {
                printer.write_newline();
                printer.write_str(comment.span.get_text(printer.source));
            });
        }
    }

    /// Prints a node's comments without a line break, which after `return` would end the statement.
    #[inline]
    pub(super) fn print_inline_comments(&mut self, node: Js) {
        if let Some(first) = node.leading_comments {
            self.print_comment_group(node, first, Self::print_inline_comment);
        }
    }

    fn print_inline_comment(&mut self, comment: Comment) {
        let start = self.get_output_offset();
        let text = comment.span.get_text(self.source);
        let body = if comment.is_block { text.get(2..text.len() - 2).unwrap_or_default() } else { &text[2..] };
        self.write_str("/*");
        self.write_str(&body.replace(['\n', '\r', '\u{2028}', '\u{2029}'], " ").replace("*/", "* /"));
        self.write_str(if comment.is_block { "*/ " } else { " */ " });
        let end = self.get_output_offset();
        for marker in [&mut self.statement_start, &mut self.arrow_body_start] {
            if *marker == start {
                *marker = end;
            }
        }
    }

    /// Prints the group of `node`, which starts at `first`. A transform may duplicate a node, so each comment is printed
    /// once.
    #[inline(never)]
    fn print_comment_group(&mut self, node: Js, first: CommentId, print: fn(&mut Self, Comment)) {
        // An empty statement without a span holds the trailing comments of a block.
        let is_removed = node.is_empty_statement() && !node.span.is_none();
        for (index, &comment) in self.comments.iter().enumerate().skip(first.index()) {
            if (!is_removed || self.is_kept_hint(comment))
                && !std::mem::replace(&mut self.is_comment_printed[index], true)
            {
                print(self, comment);
            }
            if !comment.has_next_in_group {
                break;
            }
        }
    }

    fn is_kept_hint(&self, comment: Comment) -> bool {
        self.keeps_hints && is_hint_comment(comment.span.get_text(self.source))
    }

    /// Prints the legal comments and hints that no printed node holds.
    pub(super) fn print_remaining_comments(&mut self) {
        for (index, &comment) in self.comments.iter().enumerate() {
            let text = comment.span.get_text(self.source);
            if !self.is_comment_printed[index] && (is_legal_comment(text) || self.is_kept_hint(comment)) {
                self.write_newline();
                self.write_str(text);
            }
        }
    }
}

/// Excludes `@__PURE__`, which would apply to the code after its removed node.
fn is_hint_comment(comment: &str) -> bool {
    const PREFIXES: [&str; 5] = ["istanbul ", "c8 ", "v8 ", "node:coverage ", "@vite-ignore"];
    let content = comment.trim_start_matches(['/', '*']).trim_ascii_start();
    match content.strip_prefix("webpack") {
        Some(option) => option.starts_with(|first: char| first.is_ascii_uppercase()),
        None => PREFIXES.iter().any(|prefix| content.starts_with(prefix)),
    }
}

fn is_legal_comment(comment: &str) -> bool {
    let mut rest = comment.as_bytes();
    while let Some(offset) = memchr(b'@', rest) {
        rest = &rest[offset + 1..];
        if rest.starts_with(b"license") || rest.starts_with(b"preserve") {
            return true;
        }
    }
    comment[2..].starts_with('!')
}
