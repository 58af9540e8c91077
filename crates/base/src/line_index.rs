//! Converts UTF-8 byte offsets to lines and UTF-16 columns.
//!
//! Upstream: `state.js`.

use crate::simd::{Lanes, match_any_byte, pad_with_zeros};
use crate::surrogates::get_utf16_width;

/// A position as JavaScript counts it: in UTF-16 code units, with zero-based lines and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub utf16_offset: u32,
}

/// Converts byte offsets to positions. Only `\n` ends a line.
///
/// A source map needs two positions for each identifier, in an unpredictable order. So the index has one bit for each
/// byte, and is built and read without branches.
pub struct LineIndex<'a> {
    text: &'a str,
    /// The last block contains the offset `text.len()`.
    blocks: Vec<Block>,
    wide_characters: Vec<WideCharacter>,
    /// For each block, the last wide character that starts before its end. Empty if `text` is ASCII.
    last_wide_by_block: Vec<WideCharacter>,
}

/// A character outside ASCII.
#[derive(Clone, Copy, Default)]
struct WideCharacter {
    end: u32,
    /// The number of bytes before `end`, minus the number of UTF-16 code units.
    surplus: u32,
}

#[derive(Clone, Copy, Default)]
struct Line {
    index: u32,
    start: u32,
}

const BLOCK_SIZE: usize = u64::BITS as usize;

#[derive(Clone, Copy, Default)]
struct Block {
    /// One bit for each byte.
    newlines: u64,
    /// The line that contains the first byte.
    first_line: Line,
}

impl Block {
    /// Returns the line after `newlines`, a prefix of the newlines of this block, which starts at `block_start`.
    #[inline]
    fn get_line_after(self, newlines: u64, block_start: u32) -> Line {
        let last_start = block_start + u64::BITS - newlines.leading_zeros();
        Line {
            index: self.first_line.index + newlines.count_ones(),
            start: std::hint::select_unpredictable(newlines == 0, self.first_line.start, last_start),
        }
    }
}

#[inline]
fn find_newlines(bytes: &[u8; BLOCK_SIZE]) -> u64 {
    let masks = bytes.as_chunks().0.iter().map(|&lanes| match_any_byte(Lanes::from_array(lanes), *b"\n").to_bitmask());
    masks.rev().fold(0, |newlines, mask| newlines << 16 | u64::from(mask))
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let (full_chunks, rest) = text.as_bytes().as_chunks();
        let last_chunk = pad_with_zeros(rest);
        let mut line = Line::default();
        let mut block_start = 0;
        let blocks = full_chunks.iter().chain([&last_chunk]).map(|bytes| {
            let block = Block { newlines: find_newlines(bytes), first_line: line };
            line = block.get_line_after(block.newlines, block_start);
            block_start += u64::BITS;
            block
        });
        let mut index =
            LineIndex { text, blocks: blocks.collect(), wide_characters: Vec::new(), last_wide_by_block: Vec::new() };
        if !text.is_ascii() {
            index.record_wide_characters();
        }
        index
    }

    fn record_wide_characters(&mut self) {
        self.last_wide_by_block.reserve(self.blocks.len());
        let mut last = WideCharacter::default();
        for block_index in 0..self.blocks.len() {
            let block_start = block_index * BLOCK_SIZE;
            let block_end = self.text.len().min(block_start + BLOCK_SIZE);
            if !self.text.as_bytes()[block_start..block_end].is_ascii() {
                let start = self.text.ceil_char_boundary(block_start);
                let end = self.text.ceil_char_boundary(block_end);
                for (offset, character) in
                    self.text[start..end].char_indices().filter(|(_, character)| !character.is_ascii())
                {
                    last.end = (start + offset + character.len_utf8()) as u32;
                    last.surplus += (character.len_utf8() - get_utf16_width(character)) as u32;
                    self.wide_characters.push(last);
                }
            }
            self.last_wide_by_block.push(last);
        }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn count_lines(&self) -> u32 {
        self.find_line(u32::MAX).index + 1
    }

    pub fn get_line_start(&self, line: u32) -> u32 {
        let Some(index) = self.blocks.partition_point(|block| block.first_line.index < line).checked_sub(1) else {
            return 0;
        };
        let block = self.blocks[index];
        let mut newlines = block.newlines;
        for _ in block.first_line.index + 1..line {
            newlines &= newlines.wrapping_sub(1);
        }
        (index * BLOCK_SIZE) as u32 + newlines.trailing_zeros() + 1
    }

    /// Returns the text of `line` and of each following line, without `\n`.
    pub fn iter_lines_from(&self, line: u32) -> impl Iterator<Item = &'a str> {
        let mut next_start = self.get_line_start(line) as usize;
        std::iter::from_fn(move || {
            let start = next_start;
            if start > self.text.len() {
                return None;
            }
            let end = self.find_line_end(start);
            next_start = end + 1;
            Some(&self.text[start..end])
        })
    }

    #[inline]
    fn find_line_end(&self, offset: usize) -> usize {
        let mut index = offset / BLOCK_SIZE;
        let mut newlines = self.blocks[index].newlines & u64::MAX << (offset % BLOCK_SIZE);
        while newlines == 0 {
            index += 1;
            let Some(block) = self.blocks.get(index) else { return self.text.len() };
            newlines = block.newlines;
        }
        index * BLOCK_SIZE + newlines.trailing_zeros() as usize
    }

    #[inline(always)]
    pub fn get_position(&self, offset: u32) -> Position {
        let line = self.find_line(offset);
        let block_index = self.text.len().min(offset as usize) / BLOCK_SIZE;
        let last_wide = self.last_wide_by_block.get(block_index).copied().unwrap_or_default();
        if last_wide.end > line.start {
            return self.get_position_on_wide_line(offset, line);
        }
        Position { line: line.index, column: offset - line.start, utf16_offset: offset - last_wide.surplus }
    }

    #[cold]
    fn get_position_on_wide_line(&self, offset: u32, line: Line) -> Position {
        let utf16_offset = self.to_utf16_offset(offset);
        Position { line: line.index, column: utf16_offset - self.to_utf16_offset(line.start), utf16_offset }
    }

    #[inline]
    pub fn to_utf16_offset(&self, offset: u32) -> u32 {
        if self.wide_characters.is_empty() {
            return offset;
        }
        match self.wide_characters.partition_point(|character| character.end <= offset) {
            0 => offset,
            preceding_count => offset - self.wide_characters[preceding_count - 1].surplus,
        }
    }

    #[inline]
    fn find_line(&self, offset: u32) -> Line {
        let offset = self.text.len().min(offset as usize);
        let block = self.blocks[offset / BLOCK_SIZE];
        let bit = offset % BLOCK_SIZE;
        block.get_line_after(block.newlines & ((1 << bit) - 1), (offset - bit) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_columns_in_utf16_units() {
        let text = "a\r\né🙂x\n\ny";
        let index = LineIndex::new(text);
        let locate = |needle| index.get_position(text.find(needle).unwrap() as u32);
        assert_eq!(locate('y'), Position { line: 3, column: 0, utf16_offset: 9 });
        assert_eq!(locate('x'), Position { line: 1, column: 3, utf16_offset: 6 });
        assert_eq!(locate('a'), Position { line: 0, column: 0, utf16_offset: 0 });
        assert!(index.iter_lines_from(2).eq(["", "y"]));
    }

    #[test]
    fn accounts_for_wide_characters_on_later_lines() {
        let text = ["é".repeat(40), "a".repeat(150), "b🙂".repeat(20), "c".repeat(63), String::new()].join("\n");
        let index = LineIndex::new(&text);
        let count_units = |text: &str| text.encode_utf16().count() as u32;
        for before in (0..=text.len()).filter_map(|end| text.get(..end)) {
            let Position { column, utf16_offset: character, .. } = index.get_position(before.len() as u32);
            assert_eq!((column, character), (count_units(before.rsplit('\n').next().unwrap()), count_units(before)));
        }
    }

    #[test]
    fn indexes_lines_that_cross_blocks() {
        for width in [0, 1, 31, 62, 63, 64, 200] {
            let text = ("a".repeat(width) + "\n").repeat(70);
            let index = LineIndex::new(&text);
            let step = width as u32 + 1;
            assert_eq!(index.count_lines(), 71);
            assert!(index.iter_lines_from(0).eq(text.split('\n')));
            for offset in 0..=text.len() as u32 {
                let expected = Position { line: offset / step, column: offset % step, utf16_offset: offset };
                assert_eq!(
                    (index.get_position(offset), index.get_line_start(expected.line)),
                    (expected, offset - expected.column)
                );
            }
        }
    }
}
