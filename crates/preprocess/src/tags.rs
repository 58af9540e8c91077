//! Finds the `<script>` and `<style>` tags of markup that is not necessarily valid Svelte yet, and so cannot be parsed.
//!
//! A tag matches at any depth, but not inside a comment or inside a tag of the other kind.
//!
//! Upstream: `preprocess/index.js`.

use memchr::memmem;
use rustc_hash::FxHashSet;
use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Features, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TagKind {
    Script,
    Style,
}

impl TagKind {
    pub fn as_str(self) -> &'static str {
        match self {
            TagKind::Script => "script",
            TagKind::Style => "style",
        }
    }

    pub(crate) fn get_closing_tag_prefix(self) -> &'static str {
        match self {
            TagKind::Script => "</script",
            TagKind::Style => "</style",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub kind: TagKind,
    pub span: Span,
    /// The text between the tag name and the `>` or `/>`, including whitespace.
    pub attributes: Span,
    pub content: Span,
}

/// Returns the tags of `kind` that have attributes or content, in source order.
pub fn find_tags(markup: &str, kind: TagKind, features: Features) -> Vec<Tag> {
    let bytes = markup.as_bytes();
    let scanned_kinds: &[TagKind] = if features.contains(Feature::PREPROCESS_SKIPS_OTHER_TAG_KIND) {
        &[TagKind::Script, TagKind::Style]
    } else {
        &[kind]
    };
    let mut scanner = TagScanner { markup, features, unclosed_offsets: [usize::MAX; 2] };
    let last_comment_end = memmem::rfind(bytes, b"-->").unwrap_or(0);
    let mut tags = Vec::new();
    let mut offset = 0;
    while let Some(distance) = memchr::memchr(b'<', &bytes[offset..]) {
        let start = offset + distance;
        let comment_body_start = start + "<!--".len();
        offset = start + 1;
        if markup[start..].starts_with("<!--") && comment_body_start <= last_comment_end {
            offset = comment_body_start + memmem::find(&bytes[comment_body_start..], b"-->").unwrap_or(0);
        } else if let Some(tag) = scanner.scan_tag(start, scanned_kinds) {
            offset = tag.span.end as usize;
            let is_empty = tag.attributes.get_text(markup).is_empty() && tag.content.get_text(markup).is_empty();
            if tag.kind == kind && !is_empty {
                tags.push(tag);
            }
        }
    }
    tags
}

struct TagScanner<'a> {
    markup: &'a str,
    features: Features,
    /// For each `TagKind`, an offset after which there is no closing tag. It prevents repeated searches to the end.
    unclosed_offsets: [usize; 2],
}

/// The part of a tag after its attributes.
struct TagBody {
    content: Span,
    tag_end: usize,
}

impl TagScanner<'_> {
    /// Returns the tag whose `<` is at `start`, if it is of one of `kinds`.
    fn scan_tag(&mut self, start: usize, kinds: &[TagKind]) -> Option<Tag> {
        let rest = &self.markup[start + 1..];
        let kind = *kinds.iter().find(|kind| rest.starts_with(kind.as_str()))?;
        let name_end = start + 1 + kind.as_str().len();
        // The end of an attribute is ambiguous in `a="b"c` and `a=b/>`, so this backtracks until a whole tag matches.
        let mut candidate_ends = vec![name_end];
        let mut visited_starts = FxHashSet::default();
        while let Some(attribute_end) = candidate_ends.pop() {
            let next_start = self.skip_while(attribute_end, is_whitespace);
            if let Some(TagBody { content, tag_end }) = self.scan_tag_body(next_start, kind) {
                return Some(Tag {
                    kind,
                    span: to_span(start, tag_end),
                    attributes: to_span(name_end, next_start),
                    content,
                });
            }
            if next_start > attribute_end && visited_starts.insert(next_start) {
                candidate_ends.extend(self.find_attribute_ends(next_start).rev());
            }
        }
        None
    }

    /// Returns the offsets at which the attribute at `start` can end, in order of precedence.
    fn find_attribute_ends(&self, start: usize) -> impl DoubleEndedIterator<Item = usize> {
        let is_name_character =
            |character| !is_whitespace(character) && !matches!(character, '=' | '>' | '\'' | '"' | '/');
        let name_end = self.skip_while(start, is_name_character);
        let candidates = if name_end == start {
            [None; 3]
        } else if self.markup[name_end..].starts_with('=') {
            self.find_value_ends(name_end + 1)
        } else {
            [Some(name_end), None, None]
        };
        candidates.into_iter().flatten()
    }

    /// Returns the offsets at which the non-empty attribute value at `start` can end, in order of precedence.
    fn find_value_ends(&self, start: usize) -> [Option<usize>; 3] {
        let value = &self.markup[start..];
        let quoted_end = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].find(quote).map(|length| start + length + 2),
            _ => None,
        };
        let unquoted_end = self.skip_while(start, |character| !is_whitespace(character) && character != '>');
        let self_closing_end = self.markup[start..unquoted_end].strip_suffix('/').map(|text| start + text.len());
        [quoted_end, Some(unquoted_end), self_closing_end].map(|end| end.filter(|&end| end > start))
    }

    /// Scans `/>`, or `>` with the content and the closing tag, at `start`.
    fn scan_tag_body(&mut self, start: usize, kind: TagKind) -> Option<TagBody> {
        if self.markup[start..].starts_with("/>") {
            return Some(TagBody { content: to_span(start, start), tag_end: start + "/>".len() });
        }
        if !self.markup[start..].starts_with('>') || start >= self.unclosed_offsets[kind as usize] {
            return None;
        }
        let prefix = kind.get_closing_tag_prefix();
        for content_end in memmem::find_iter(&self.markup.as_bytes()[start..], prefix).map(|distance| start + distance)
        {
            let mut bracket = content_end + prefix.len();
            if self.features.contains(Feature::PREPROCESS_CLOSING_TAG_WHITESPACE) {
                bracket = self.skip_while(bracket, is_whitespace);
            }
            if self.markup[bracket..].starts_with('>') {
                return Some(TagBody { content: to_span(start + 1, content_end), tag_end: bracket + 1 });
            }
        }
        self.unclosed_offsets[kind as usize] = start;
        None
    }

    /// Returns the offset of the first character from `start` on for which `predicate` is false.
    fn skip_while(&self, start: usize, predicate: impl Fn(char) -> bool) -> usize {
        self.markup.len() - self.markup[start..].trim_start_matches(predicate).len()
    }
}

fn to_span(start: usize, end: usize) -> Span {
    Span::new(start as u32, end as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the attributes and the content of each `<script>`.
    fn find_scripts(markup: &str) -> Vec<[&str; 2]> {
        let tags = find_tags(markup, TagKind::Script, Features::default());
        tags.iter().map(|tag| [tag.attributes.get_text(markup), tag.content.get_text(markup)]).collect()
    }

    #[test]
    fn skips_scripts_in_comments_and_styles() {
        let markup = "<!--> <script>a</script> --><style><script>b</script></style><script>c</script\n><!--";
        assert_eq!(find_scripts(markup), [["", "c"]]);
    }

    #[test]
    fn includes_slash_in_unquoted_value_if_closing_tag_follows() {
        assert_eq!(find_scripts("<script src=a/>b</script>"), [[" src=a/", "b"]]);
        assert_eq!(find_scripts("<script src=a/>b"), [[" src=a", ""]]);
        assert_eq!(find_scripts("<script generics='A<B>' >b</script>"), [[" generics='A<B>' ", "b"]]);
    }
}
