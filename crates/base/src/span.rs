//! Source ranges.

/// A range of UTF-8 byte offsets in the source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of a generated node.
    pub const NONE: Span = Span { start: u32::MAX, end: u32::MAX };

    pub const fn new(start: u32, end: u32) -> Span {
        Span { start, end }
    }

    /// An empty span.
    pub const fn from_offset(offset: u32) -> Span {
        Span { start: offset, end: offset }
    }

    pub const fn with_length(start: u32, length: usize) -> Span {
        Span { start, end: start + length as u32 }
    }

    pub const fn is_none(self) -> bool {
        self.start == u32::MAX
    }

    pub const fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }

    pub fn get_text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}
