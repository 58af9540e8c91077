//! Generated code with its mappings to the source, and their encoding as the `mappings` of a source map.

use std::hint::select_unpredictable;

use sv_base::{LineIndex, Position};

/// A byte offset in the generated code and its byte offset in the source.
#[derive(Clone, Copy, Debug)]
pub struct Mapping {
    pub generated: u32,
    pub original: u32,
}

#[derive(Default)]
pub struct MappedCode {
    pub code: String,
    /// In ascending order of `generated`.
    pub mappings: Vec<Mapping>,
}

impl MappedCode {
    /// Maps the end of `code` to the source offset `original`.
    #[inline]
    pub fn add_mapping(&mut self, original: u32) {
        let mapping = Mapping { generated: self.code.len() as u32, original };
        match self.mappings.last_mut() {
            Some(last) if last.generated == mapping.generated => *last = mapping,
            _ => self.mappings.push(mapping),
        }
    }

    /// Inserts unmapped `text` at the start of `code`.
    pub fn prepend_text(&mut self, text: &str) {
        self.code.insert_str(0, text);
        for mapping in &mut self.mappings {
            mapping.generated += text.len() as u32;
        }
    }

    pub fn encode_mappings(&self, source_lines: &LineIndex) -> String {
        let generated_lines = LineIndex::new(&self.code);
        let line_count = generated_lines.count_lines();
        let mut encoded = Vec::with_capacity(self.mappings.len() * 8 + line_count as usize);
        let mut previous_generated = Position::default();
        let mut previous_original = Position::default();
        for (index, mapping) in self.mappings.iter().enumerate() {
            let generated = generated_lines.get_position(mapping.generated);
            let original = source_lines.get_position(mapping.original);
            if generated.line > previous_generated.line + 1 {
                push_empty_lines(&mut encoded, generated.line - previous_generated.line - 1);
            }
            let starts_line = generated.line > previous_generated.line;
            let base_column = select_unpredictable(starts_line, 0, previous_generated.column);
            let segment = Segment {
                column: generated.column.wrapping_sub(base_column) as i32,
                original_line: original.line.wrapping_sub(previous_original.line) as i32,
                original_column: original.column.wrapping_sub(previous_original.column) as i32,
            };
            if index > 0 || starts_line {
                push_segment(&mut encoded, select_unpredictable(starts_line, b';', b','), segment);
            } else {
                push_long_segment(&mut encoded, None, segment);
            }
            previous_generated = generated;
            previous_original = original;
        }
        push_empty_lines(&mut encoded, line_count - previous_generated.line - 1);
        String::from_utf8(encoded).unwrap_or_default()
    }
}

fn push_empty_lines(encoded: &mut Vec<u8>, count: u32) {
    encoded.extend(std::iter::repeat_n(b';', count as usize));
}

/// The deltas from the previous segment. The source index is always 0.
#[derive(Clone, Copy)]
struct Segment {
    column: i32,
    original_line: i32,
    original_column: i32,
}

/// Returns the lowest digit of a base-64 VLQ, and the remaining bits.
const fn split_digit(bits: u32) -> (u8, u32) {
    const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    (DIGITS[(bits & 31 | ((bits >= 32) as u32) << 5) as usize], bits >> 5)
}

/// Moves the sign of `delta` to the lowest bit, as VLQ requires.
const fn encode_sign(delta: i32) -> u32 {
    delta.unsigned_abs() << 1 | (delta < 0) as u32
}

/// A delta of smaller magnitude has at most two digits.
const SHORT_DELTA_LIMIT: i32 = 512;

/// The digits of each short delta in ascending order, little-endian. A missing second digit is 0.
static SHORT_DELTA_DIGITS: [u16; 2 * SHORT_DELTA_LIMIT as usize - 1] = {
    let mut table = [0; _];
    let mut index = 0;
    while index < table.len() {
        let (first, rest) = split_digit(encode_sign(index as i32 + 1 - SHORT_DELTA_LIMIT));
        table[index] = u16::from_le_bytes([first, if rest == 0 { 0 } else { split_digit(rest).0 }]);
        index += 1;
    }
    table
};

#[inline(always)]
fn push_segment(encoded: &mut Vec<u8>, separator: u8, segment: Segment) {
    const SAME_SOURCE: u16 = b'A' as u16;
    let deltas = [segment.column, segment.original_line, segment.original_column];
    let short_digits = deltas.map(|delta| SHORT_DELTA_DIGITS.get(delta.wrapping_add(SHORT_DELTA_LIMIT - 1) as usize));
    let [Some(&column), Some(&original_line), Some(&original_column)] = short_digits else {
        return push_long_segment(encoded, Some(separator), segment);
    };
    // One digit is as likely as two, so the segment is assembled in a machine word without branches.
    let mut word = u64::from(separator);
    let mut length = 1;
    for digits in [column, SAME_SOURCE, original_line, original_column] {
        word |= u64::from(digits) << (8 * length);
        length += 1 + usize::from(digits > 0xFF);
    }
    let end = encoded.len() + length;
    encoded.extend_from_slice(&word.to_le_bytes());
    encoded.truncate(end);
}

#[cold]
fn push_long_segment(encoded: &mut Vec<u8>, separator: Option<u8>, segment: Segment) {
    encoded.extend(separator);
    for delta in [segment.column, 0, segment.original_line, segment.original_column] {
        let mut bits = encode_sign(delta);
        loop {
            let (digit, rest) = split_digit(bits);
            encoded.push(digit);
            if rest == 0 {
                break;
            }
            bits = rest;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodes_deltas_in_utf16_units() {
        let mut output = MappedCode::default();
        for (text, original) in [("🙂", 22), ("a\n\n", 0), ("b", 2)] {
            output.add_mapping(original);
            output.code.push_str(text);
        }
        assert_eq!(output.encode_mappings(&LineIndex::new("a\nb...................c")), "AACoB,EADpB;;AACA");
    }

    #[test]
    fn encodes_short_and_long_segments_identically() {
        for delta in -SHORT_DELTA_LIMIT - 2..SHORT_DELTA_LIMIT + 2 {
            let segment = Segment { column: delta.abs(), original_line: delta, original_column: -delta };
            let mut actual = Vec::new();
            let mut expected = Vec::new();
            push_segment(&mut actual, b',', segment);
            push_long_segment(&mut expected, Some(b','), segment);
            assert_eq!(actual, expected);
        }
    }
}
