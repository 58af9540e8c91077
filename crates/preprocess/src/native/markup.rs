//! Distinguishes a `<script>` or `<style>` element from the same text in an expression, an attribute or raw text.
//!
//! `preprocess` calls a hook for both. The markup is not necessarily valid Svelte yet, so it is scanned, not parsed.

use std::ops::Range;

use memchr::{memchr2, memmem};

use crate::TagKind;

const RAW_TEXT_ELEMENTS: [&str; 3] = ["script", "style", "textarea"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentLocation {
    /// The content of an element, at this byte offset.
    Element(u32),
    /// Text that only resembles an element.
    Embedded,
    /// Not in the markup, as when a hook is called directly.
    Absent,
}

/// Locates the tag of `kind` with `content`. A hook cannot tell equal contents apart, so one embedded occurrence makes
/// the result `Embedded`.
pub fn locate_content(markup: &str, kind: TagKind, content: &str) -> ContentLocation {
    let mut regions = RegionScanner { markup, offset: 0, has_unclosed_expression: false }.peekable();
    let mut location = ContentLocation::Absent;
    for content_end in memmem::find_iter(markup.as_bytes(), kind.get_closing_tag_prefix()) {
        let Some(prefix) = markup[..content_end].strip_suffix(content) else { continue };
        if !prefix.ends_with('>') {
            continue;
        }
        while regions.next_if(|region| region.range.end < prefix.len()).is_some() {}
        match regions.peek().map(|region| region.kind) {
            Some(RegionKind::Comment) => {}
            Some(RegionKind::RawTextElement { content_start }) if content_start == prefix.len() => {
                if location == ContentLocation::Absent {
                    location = ContentLocation::Element(content_start as u32);
                }
            }
            _ => return ContentLocation::Embedded,
        }
    }
    location
}

#[derive(Clone, Copy)]
enum RegionKind {
    Comment,
    Expression,
    OpeningTag,
    RawTextElement { content_start: usize },
}

/// A range of the markup in which `<` does not start an element.
struct Region {
    kind: RegionKind,
    range: Range<usize>,
}

struct RegionScanner<'a> {
    markup: &'a str,
    offset: usize,
    /// Once set, `{` is text. It prevents repeated scans to the end.
    has_unclosed_expression: bool,
}

impl Iterator for RegionScanner<'_> {
    type Item = Region;

    fn next(&mut self) -> Option<Region> {
        loop {
            let start = self.offset + memchr2(b'<', b'{', self.markup.as_bytes().get(self.offset..)?)?;
            self.offset = start + 1;
            let kind = match self.markup.as_bytes()[start..] {
                [b'{', ..] => {
                    self.skip_expression();
                    RegionKind::Expression
                }
                [b'<', b'!', b'-', b'-', ..] => {
                    self.offset = find_text(self.markup, start + "<!--".len(), "-->");
                    RegionKind::Comment
                }
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => self.scan_element(),
                _ => continue,
            };
            return Some(Region { kind, range: start..self.offset });
        }
    }
}

impl RegionScanner<'_> {
    /// Advances from a tag name past the opening tag, and past the content of a raw text element.
    fn scan_element(&mut self) -> RegionKind {
        let mut words = self.markup[self.offset..].split(|character: char| matches!(character, '>' | '/' | '\0'..=' '));
        let name = words.next().unwrap_or_default();
        let allows_expressions = !matches!(name, "script" | "style");
        let mut open_quote = None;
        while let Some(&byte) = self.markup.as_bytes().get(self.offset) {
            self.offset += 1;
            match byte {
                b'{' if allows_expressions => self.skip_expression(),
                b'>' if open_quote.is_none() => break,
                b'"' | b'\'' if open_quote.is_none() => open_quote = Some(byte),
                _ if open_quote == Some(byte) => open_quote = None,
                _ => {}
            }
        }
        let content_start = self.offset;
        if !RAW_TEXT_ELEMENTS.contains(&name) || self.markup[..content_start].ends_with("/>") {
            return RegionKind::OpeningTag;
        }
        self.offset = find_text(self.markup, content_start, &format!("</{name}"));
        RegionKind::RawTextElement { content_start }
    }

    /// Advances from after a `{` past the matching `}`, if there is one.
    fn skip_expression(&mut self) {
        if self.has_unclosed_expression {
            return;
        }
        match find_expression_end(self.markup, self.offset) {
            Some(end) => self.offset = end,
            None => self.has_unclosed_expression = true,
        }
    }
}

/// Returns the offset of the first `needle` from `start` on, or the length of `markup`.
fn find_text(markup: &str, start: usize, needle: &str) -> usize {
    memmem::find(&markup.as_bytes()[start..], needle.as_bytes()).map_or(markup.len(), |distance| start + distance)
}

/// Returns the offset after the `}` that closes the JavaScript at `start`.
fn find_expression_end(markup: &str, start: usize) -> Option<usize> {
    let bytes = markup.as_bytes();
    let mut open_delimiters = vec![b'{'];
    // The last byte that is not whitespace. The initial value keeps the `/` of `{/if}` from starting a literal.
    let mut previous_byte = b')';
    let mut offset = start;
    while let Some(&delimiter) = open_delimiters.last() {
        let byte = *bytes.get(offset)?;
        offset += 1;
        match (delimiter, byte, bytes.get(offset)) {
            (b'`', b'\\', _) => offset += 1,
            (b'`', b'$', Some(b'{')) => {
                open_delimiters.push(b'{');
                previous_byte = b'{';
                offset += 1;
                continue;
            }
            (b'`', b'`', _) | (b'{', b'}', _) => drop(open_delimiters.pop()),
            (b'`', ..) => {}
            (_, b'{' | b'`', _) => open_delimiters.push(byte),
            (_, b'/', Some(b'/')) => offset = find_text(markup, offset, "\n"),
            (_, b'/', Some(b'*')) => offset = find_text(markup, offset + 1, "*/") + "*/".len(),
            (_, b'/', _) if !b"(,=:[!&|?{;>".contains(&previous_byte) => {}
            (_, b'"' | b'\'' | b'/', _) => offset = find_literal_end(bytes, offset, byte).unwrap_or(offset),
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            previous_byte = byte;
        }
    }
    Some(offset)
}

/// Returns the offset after the `delimiter` that ends the string or regular expression at `offset` on the same line.
fn find_literal_end(bytes: &[u8], mut offset: usize, delimiter: u8) -> Option<usize> {
    let mut is_in_character_class = false;
    loop {
        match *bytes.get(offset)? {
            b'\n' => return None,
            b'\\' => offset += 1,
            b'[' if delimiter == b'/' => is_in_character_class = true,
            b']' => is_in_character_class = false,
            byte if byte == delimiter && !is_in_character_class => return Some(offset + 1),
            _ => {}
        }
        offset += 1;
    }
}
