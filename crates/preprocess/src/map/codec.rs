//! Decodes and encodes the `mappings` field.
//!
//! oxc_sourcemap only encodes it. Its decoder rejects a whole map for one negative column or out-of-range name index,
//! and such an error in a preprocessor's map must not fail a build.
//!
//! Upstream: `preprocess/decode_sourcemap.js`.

use oxc_sourcemap::Token;

use super::{LineColumn, OriginalLocation, Segment, SourceMap};

/// The bit of a Base64 VLQ digit that is set if another digit follows.
const CONTINUATION_BIT: u8 = 0b10_0000;
const DIGIT_VALUE_BITS: u32 = 5;

impl Segment {
    /// `fields` are absolute values: the generated column, then optionally the source index, the original line and
    /// column, and the name index. Returns `None` if the generated column is missing or negative.
    #[inline]
    pub fn from_fields(generated_line: u32, fields: &[i32]) -> Option<Segment> {
        let to_unsigned = |field: i32| u32::try_from(field).ok();
        let generated = LineColumn { line: generated_line, column: to_unsigned(*fields.first()?)? };
        if let [_, source_index, line, column, ..] = *fields
            && let Some(source_index) = to_unsigned(source_index)
            && let Some(line) = to_unsigned(line)
        {
            let position = LineColumn { line, column: to_unsigned(column).unwrap_or(0) };
            let name_index = fields.get(4).copied().and_then(to_unsigned);
            return Some(Segment {
                generated,
                original: Some(OriginalLocation { source_index, position, name_index }),
            });
        }
        Some(Segment { generated, original: None })
    }

    /// Decodes every segment of `mappings`. The error is the offset of the first invalid character.
    pub fn decode_mappings(mappings: &str) -> Result<Vec<Segment>, usize> {
        let mut segments = Vec::with_capacity(mappings.len() / 5);
        let mut reader = VlqReader { bytes: mappings.as_bytes(), offset: 0 };
        let mut line = 0;
        let mut fields = [0i32; 5];
        loop {
            if let Some(deltas) = reader.read_short_segment() {
                for (field, delta) in fields.iter_mut().zip(deltas) {
                    *field = field.wrapping_add(delta);
                }
                segments.extend(Segment::from_fields(line, &fields[..deltas.len()]));
                continue;
            }
            let mut field_count = 0;
            for field in &mut fields {
                let Some(delta) = reader.read_vlq()? else { break };
                *field = field.wrapping_add(delta);
                field_count += 1;
            }
            if let Some(segment) = Segment::from_fields(line, &fields[..field_count]) {
                segments.push(segment);
            }
            match reader.bytes.get(reader.offset) {
                Some(b',') => {}
                Some(b';') => {
                    line += 1;
                    fields[0] = 0;
                }
                Some(_) => return Err(reader.offset),
                None => return Ok(segments),
            }
            reader.offset += 1;
        }
    }

    fn to_token(self) -> Token {
        let Segment { generated, original } = self;
        let position = original.map(|original| original.position).unwrap_or_default();
        let source_index = original.map(|original| original.source_index);
        let name_index = original.and_then(|original| original.name_index);
        Token::new(generated.line, generated.column, position.line, position.column, source_index, name_index)
    }
}

impl SourceMap {
    pub fn encode_mappings(&self) -> String {
        let tokens = self.segments.iter().map(|segment| segment.to_token()).collect();
        oxc_sourcemap::SourceMap::new(None, Vec::new(), None, Vec::new(), Vec::new(), tokens, None).to_json().mappings
    }
}

struct VlqReader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl VlqReader<'_> {
    #[inline]
    fn read_digit(&mut self) -> Option<u8> {
        let digit = decode_base64_digit(*self.bytes.get(self.offset)?)?;
        self.offset += 1;
        Some(digit)
    }

    /// Returns `None` if no VLQ starts at the current offset. The error is the offset of a missing continuation digit.
    #[inline(always)]
    fn read_vlq(&mut self) -> Result<Option<i32>, usize> {
        let Some(mut digit) = self.read_digit() else { return Ok(None) };
        let mut bits = u32::from(digit & !CONTINUATION_BIT);
        let mut shift = 0u32;
        while digit & CONTINUATION_BIT != 0 {
            digit = self.read_digit().ok_or(self.offset)?;
            shift = shift.saturating_add(DIGIT_VALUE_BITS);
            bits |= u32::from(digit & !CONTINUATION_BIT).unbounded_shl(shift);
        }
        Ok(Some(decode_sign(bits)))
    }

    /// The fast path: reads four one-digit deltas and a comma, the form of most segments in a high-resolution map.
    #[inline(always)]
    fn read_short_segment(&mut self) -> Option<[i32; 4]> {
        let &[ref characters @ .., b','] = self.bytes[self.offset..].first_chunk::<5>()? else { return None };
        let digits = characters.map(|byte| decode_base64_digit(byte).unwrap_or(CONTINUATION_BIT));
        if digits.iter().fold(0, |union, digit| union | digit) & CONTINUATION_BIT != 0 {
            return None;
        }
        self.offset += digits.len() + 1;
        Some(digits.map(|digit| decode_sign(digit.into())))
    }
}

/// The lowest bit of `bits` is the sign, and the other bits are the magnitude.
#[inline]
fn decode_sign(bits: u32) -> i32 {
    let magnitude = (bits >> 1) as i32;
    if bits & 1 == 0 { magnitude } else { -magnitude }
}

/// Uses a lookup table, because branches on the character class of `byte` are mispredicted.
#[inline]
fn decode_base64_digit(byte: u8) -> Option<u8> {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const INVALID_DIGIT: u8 = u8::MAX;
    const DIGIT_VALUES: [u8; 256] = {
        let mut values = [INVALID_DIGIT; 256];
        let mut value = 0;
        while value < ALPHABET.len() {
            values[ALPHABET[value] as usize] = value as u8;
            value += 1;
        }
        values
    };
    let value = DIGIT_VALUES[usize::from(byte)];
    if value == INVALID_DIGIT { None } else { Some(value) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reencode_mappings(mappings: &str) -> Result<String, usize> {
        Ok(SourceMap::new(Vec::new(), Vec::new(), Segment::decode_mappings(mappings)?).encode_mappings())
    }

    #[test]
    fn preserves_mappings_in_round_trip() {
        let long_deltas = "AACoB,EADpBC,C;;ACw+BA";
        assert_eq!(reencode_mappings(long_deltas).as_deref(), Ok(long_deltas));
        let short_deltas = "AAAe,EACD,eADC,CAAgB,CAAA;CCCC,C";
        assert_eq!(reencode_mappings(short_deltas).as_deref(), Ok(short_deltas));
    }

    #[test]
    fn repairs_negative_fields_and_unsorted_segments() {
        assert_eq!(reencode_mappings("EAAD,,DAAE,EADA").as_deref(), Ok("CAAC,CAAD,C"));
    }

    #[test]
    fn reports_offset_of_invalid_character() {
        assert_eq!(["AA!A", "AAAg", "AAAAAA"].map(reencode_mappings), [Err(2), Err(4), Err(5)]);
    }
}
