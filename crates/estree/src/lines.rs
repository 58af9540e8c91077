//! Computes lines and columns. In markup only `\n` ends a line. In JavaScript a lone `\r`, U+2028 and U+2029 also do.
//!
//! Upstream: `state.js`, `phases/1-parse/acorn.js`.

use sv_base::{LineIndex, Position};

/// Selects the line terminators that count for a `loc`. Each payload is the offset at which the JavaScript starts.
#[derive(Clone, Copy)]
pub enum Origin {
    /// Only `\n` counts.
    Markup,
    /// A script. JavaScript's line terminators count only inside it.
    Script(u32),
    /// An expression in a tag. JavaScript's line terminators also count in the preceding lines.
    Tag(u32),
    /// A pattern without `Feature::PATTERN_COLUMNS_EXACT`, or in Svelte 4. Like `Script`, but the columns of its first line are one too high, unless that is the
    /// first non-empty line of the file.
    Pattern(u32),
    /// A declaration tag without `Feature::DECLARATION_TAG_DELIMITED_BY_PARSER`. The source before it counts as one line.
    Declaration(u32),
}

pub struct Locator<'a> {
    pub index: LineIndex<'a>,
    /// The end offset of each lone `\r`, U+2028 and U+2029.
    js_line_breaks: Vec<u32>,
    leading_empty_line_count: u32,
}

impl<'a> Locator<'a> {
    pub fn new(source: &'a str) -> Self {
        let bytes = source.as_bytes();
        let js_line_breaks = memchr::memchr2_iter(b'\r', 0xE2, bytes).filter_map(|index| match bytes[index..] {
            [b'\r', b'\n', ..] => None,
            [b'\r', ..] => Some(index as u32 + 1),
            [0xE2, 0x80, 0xA8 | 0xA9, ..] => Some(index as u32 + 3),
            _ => None,
        });
        let leading_empty_line_count = bytes.iter().take_while(|&&byte| byte == b'\n').count() as u32;
        Locator { index: LineIndex::new(source), js_line_breaks: js_line_breaks.collect(), leading_empty_line_count }
    }

    #[inline]
    pub fn get_position(&self, offset: u32, origin: Origin) -> Position {
        let mut position = self.index.get_position(offset);
        if !self.js_line_breaks.is_empty() {
            position = self.apply_js_line_breaks(position, offset, origin);
        }
        if let Origin::Pattern(start) = origin {
            let is_shifted =
                position.line > self.leading_empty_line_count && position.line == self.index.get_position(start).line;
            if is_shifted {
                position.column += 1;
            }
        }
        if let Origin::Declaration(start) = origin {
            position.line -= self.index.get_position(start).line;
            if position.line == 0 {
                position.column = position.utf16_offset;
            }
        }
        position
    }

    #[cold]
    fn apply_js_line_breaks(&self, mut position: Position, offset: u32, origin: Origin) -> Position {
        let count_breaks_up_to = |limit: u32| self.js_line_breaks.partition_point(|&break_end| break_end <= limit);
        let (start, preceding_break_count) = match origin {
            Origin::Markup => return position,
            Origin::Script(start) | Origin::Pattern(start) | Origin::Declaration(start) => (start, 0),
            Origin::Tag(start) => {
                let line = self.index.get_position(start).line;
                (
                    start,
                    self.js_line_breaks.partition_point(|&break_end| self.index.get_position(break_end).line < line),
                )
            }
        };
        let inner_breaks = &self.js_line_breaks[count_breaks_up_to(start)..count_breaks_up_to(offset.max(start))];
        position.line += (preceding_break_count + inner_breaks.len()) as u32;
        if let Some(&last) = inner_breaks.last() {
            position.column = position.column.min(position.utf16_offset - self.index.to_utf16_offset(last));
        }
        position
    }
}
