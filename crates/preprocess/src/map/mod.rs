//! Decoded source maps.
//!
//! Upstream: `utils/mapped_code.js`.

mod codec;
mod compose;
mod url;

pub use compose::compose_maps;
use sv_base::Position;

/// Distinct values, indexed in the order of their first insertion.
pub(crate) type FxIndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// A zero-based line and a zero-based column in UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineColumn {
    pub line: u32,
    pub column: u32,
}

impl LineColumn {
    /// Returns a key that orders positions with one integer comparison.
    #[inline]
    pub(crate) fn to_sort_key(self) -> u64 {
        u64::from(self.line) << 32 | u64::from(self.column)
    }

    /// Converts this position in a text to a position in a file that contains the text at `text_start`.
    pub(crate) fn offset_by(self, text_start: LineColumn) -> LineColumn {
        let column_offset = if self.line == 0 { text_start.column } else { 0 };
        LineColumn {
            line: self.line.saturating_add(text_start.line),
            column: self.column.saturating_add(column_offset),
        }
    }

    pub(crate) fn to_next_line_start(self) -> LineColumn {
        LineColumn { line: self.line + 1, column: 0 }
    }
}

impl From<Position> for LineColumn {
    #[inline]
    fn from(Position { line, column, .. }: Position) -> Self {
        LineColumn { line, column }
    }
}

/// The original side of a segment. The indexes come from another tool unvalidated, and can be out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OriginalLocation {
    pub source_index: u32,
    pub position: LineColumn,
    pub name_index: Option<u32>,
}

/// Maps the generated code from `generated` up to the next segment or the end of the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub generated: LineColumn,
    /// `None` marks code that has no source.
    pub original: Option<OriginalLocation>,
}

impl Segment {
    /// Maps `generated` to `position` in the first source, without a name.
    #[inline]
    pub fn new(generated: LineColumn, position: LineColumn) -> Self {
        Segment { generated, original: Some(OriginalLocation { source_index: 0, position, name_index: None }) }
    }

    #[inline]
    fn is_before(&self, generated: LineColumn) -> bool {
        self.generated.to_sort_key() < generated.to_sort_key()
    }
}

#[derive(Debug, Default)]
pub struct SourceMap {
    /// `""` is an unnamed source. Composition treats a segment that points to it as unmapped.
    pub sources: Vec<String>,
    /// The indexes of the sources that debuggers should hide.
    pub ignore_list: Vec<u32>,
    pub names: Vec<String>,
    /// Sorted by generated position.
    pub(crate) segments: Vec<Segment>,
}

impl SourceMap {
    pub fn new(sources: Vec<String>, names: Vec<String>, mut segments: Vec<Segment>) -> Self {
        if !segments.is_sorted_by_key(|segment| segment.generated.to_sort_key()) {
            segments.sort_by_key(|segment| segment.generated.to_sort_key());
        }
        SourceMap { sources, ignore_list: Vec::new(), names, segments }
    }

    /// Returns the original position of the segment that contains `generated`.
    pub fn find_original_position(&self, generated: LineColumn) -> Option<LineColumn> {
        let preceding_count = self.segments.partition_point(|segment| segment.is_before(generated));
        Some(self.get_containing_segment(generated, preceding_count)?.original?.position)
    }

    /// Returns the first segment at `generated`, or else the last one before it on the same line. `preceding_count` is
    /// the number of segments before `generated`.
    #[inline]
    fn get_containing_segment(&self, generated: LineColumn, preceding_count: usize) -> Option<&Segment> {
        if let Some(segment) = self.segments.get(preceding_count)
            && segment.generated == generated
        {
            return Some(segment);
        }
        self.segments[..preceding_count].last().filter(|segment| segment.generated.line == generated.line)
    }
}
