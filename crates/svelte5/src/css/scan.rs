//! Finds the offsets of CSS tokens that the AST does not record.

use memchr::memmem;
use sv_base::Span;
use sv_base::js_value::is_whitespace;

/// Returns the offset of the slash of each `*/` in `span`.
pub fn find_comment_terminators(source: &str, span: Span) -> impl Iterator<Item = u32> {
    memmem::find_iter(span.get_text(source).as_bytes(), "*/").map(move |index| span.start + index as u32 + 1)
}

pub fn find_whitespace_before(source: &str, end: u32) -> Span {
    Span::new(source[..end as usize].trim_end_matches(is_whitespace).len() as u32, end)
}

pub fn find_whitespace_after(source: &str, start: u32) -> Span {
    Span::new(start, (source.len() - source[start as usize..].trim_start_matches(is_whitespace).len()) as u32)
}

/// Returns the offset `count` characters after `start`.
pub fn skip_characters(source: &str, start: u32, count: usize) -> u32 {
    start + source[start as usize..].chars().take(count).map(char::len_utf8).sum::<usize>() as u32
}

/// Returns the offset of the comma after the selector that ends at `selector_end`. Only trivia lies between them.
pub fn find_comma(source: &str, selector_end: u32) -> u32 {
    let mut rest = &source[selector_end as usize..];
    loop {
        rest = rest.trim_start_matches(|character| character != ',' && character != '/');
        match rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            Some((_, after_comment)) => rest = after_comment,
            None => return (source.len() - rest.len()) as u32,
        }
    }
}
