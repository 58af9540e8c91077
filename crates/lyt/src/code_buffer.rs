//! Stores JavaScript that is not a substring of the source, because it had character references or a node transform
//! created it.
//!
//! The parser and the printer identify code by its span in one text. Such code is therefore appended to the source,
//! and offsets into it are mapped back to the source after printing.

use oxc_allocator::Allocator;
use sv_base::{Error, Span};
use sv_emit::MappedCode;

/// Unparsed JavaScript, with its `start` offset in `CodeBuffer::get_text`.
#[derive(Clone, Copy)]
pub struct CodeSlice<'a> {
    pub start: u32,
    pub text: &'a str,
}

impl<'a> CodeSlice<'a> {
    pub fn from_span(span: Span, source: &'a str) -> Self {
        CodeSlice { start: span.start, text: span.get_text(source) }
    }

    pub fn to_span(self) -> Span {
        Span::with_length(self.start, self.text.len())
    }

    pub fn is_blank(self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    pub fn slice_range(self, start: usize, end: usize) -> Self {
        CodeSlice { start: self.start + start as u32, text: &self.text[start..end] }
    }

    pub fn trim_whitespace(self) -> Self {
        let start = self.text.len() - self.text.trim_ascii_start().len();
        self.slice_range(start, start + self.text.trim_ascii().len())
    }

    /// Removes the ASCII brackets `open` and `close`. Returns `None` unless they enclose the text.
    pub fn strip_brackets(self, open: char, close: char) -> Option<Self> {
        Some(CodeSlice { start: self.start + 1, text: self.text.strip_prefix(open)?.strip_suffix(close)? })
    }
}

/// Maps all offsets of one appended slice to one offset of the source.
struct Segment {
    start: u32,
    source_offset: u32,
}

pub struct CodeBuffer<'a> {
    pub arena: &'a Allocator,
    pub source: &'a str,
    appended: String,
    segments: Vec<Segment>,
}

impl<'a> CodeBuffer<'a> {
    pub fn new(arena: &'a Allocator, source: &'a str) -> Self {
        CodeBuffer { arena, source, appended: String::new(), segments: Vec::new() }
    }

    /// Appends `text`. Errors and mappings inside it will point to `source_offset`.
    pub fn append_code(&mut self, text: &str, source_offset: u32) -> CodeSlice<'a> {
        // The separator makes the end offset of one segment differ from the start offset of the next.
        self.appended.push('\n');
        let start = (self.source.len() + self.appended.len()) as u32;
        self.appended.push_str(text);
        self.segments.push(Segment { start, source_offset });
        CodeSlice { start, text: self.arena.alloc_str(text) }
    }

    /// Returns the source followed by all appended code.
    pub fn get_text(&self) -> &'a str {
        if self.appended.is_empty() {
            return self.source;
        }
        self.arena.alloc_concat_strs_array([self.source, &self.appended])
    }

    fn to_source_offset(&self, offset: u32) -> u32 {
        match self.segments.partition_point(|segment| segment.start <= offset) {
            0 => offset,
            count => self.segments[count - 1].source_offset,
        }
    }

    /// Converts the span of `error` to source offsets.
    pub fn remap_error(&self, mut error: Error) -> Error {
        if let Some(span) = error.span {
            error.span = Some(Span::new(self.to_source_offset(span.start), self.to_source_offset(span.end)));
        }
        error
    }

    /// Converts the original offsets in the mappings of `output` to source offsets.
    pub fn remap_output(&self, output: &mut MappedCode) {
        if self.segments.is_empty() {
            return;
        }
        for mapping in &mut output.mappings {
            mapping.original = self.to_source_offset(mapping.original);
        }
    }
}
