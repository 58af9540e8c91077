//! SIMD scans and fixed-size copies for short strings.
//!
//! The length of the next name is unpredictable, so a loop over its bytes costs a branch misprediction, and a copy of
//! variable length also costs a call.

use wide::u8x16;

/// 16 bytes of text, or a mask with one lane for each byte.
pub type Lanes = u8x16;

const LANES: usize = size_of::<Lanes>();

#[inline(always)]
pub fn match_any_byte<const N: usize>(lanes: Lanes, bytes: [u8; N]) -> Lanes {
    bytes.iter().fold(Lanes::ZERO, |found, &byte| found | lanes.simd_eq(Lanes::splat(byte)))
}

#[inline(always)]
pub fn match_byte_range(lanes: Lanes, first: u8, last: u8) -> Lanes {
    let offsets = lanes - Lanes::splat(first);
    offsets.min(Lanes::splat(last - first)).simd_eq(offsets)
}

/// Returns the length of the prefix of `text` whose bytes match the mask that `test` computes.
#[inline(always)]
pub fn count_matching_prefix(text: &[u8], test: impl Fn(Lanes) -> Lanes) -> usize {
    let mut length = 0;
    loop {
        let rest = &text[length..];
        let lanes = rest.first_chunk().copied().unwrap_or_else(|| pad_with_zeros(rest));
        let run = test(Lanes::from_array(lanes)).to_bitmask().trailing_ones() as usize;
        length += run;
        if run < LANES || length >= text.len() {
            return length.min(text.len());
        }
    }
}

/// Returns `bytes`, padded with zeros to `SIZE`.
#[inline(never)]
pub fn pad_with_zeros<const SIZE: usize>(bytes: &[u8]) -> [u8; SIZE] {
    let mut padded = [0; SIZE];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

/// Returns the `SIZE` bytes of `source` that start at `word`, if `word` is a subslice of at most `SIZE` bytes.
#[inline(always)]
pub fn get_source_window<'a, const SIZE: usize>(word: &str, source: &'a str) -> Option<&'a str> {
    let start = word.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
    let window = source.get(start..)?.get(..SIZE)?;
    if word.len() <= SIZE { Some(window) } else { None }
}

/// Appends the first `length` bytes of `window`, whose size should be a constant so that the copy is inlined.
#[inline(always)]
pub fn push_prefix(text: &mut String, window: &str, length: usize) {
    let end = text.len() + length;
    text.push_str(window);
    text.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stops_at_first_mismatch_or_end_of_text() {
        for length in 0..=3 * LANES {
            for after in ["", "!", "{é and some more letters"] {
                let text = "az".repeat(length)[..length].to_owned() + after;
                assert_eq!(count_matching_prefix(text.as_bytes(), |lanes| match_byte_range(lanes, b'a', b'z')), length);
                assert_eq!(count_matching_prefix(text.as_bytes(), |lanes| !match_any_byte(lanes, *b"!{")), length);
            }
        }
    }

    #[test]
    fn returns_window_only_for_short_subslice_in_bounds() {
        let source = "abcdéfg".to_owned();
        let window = |word| get_source_window::<4>(word, &source);
        assert_eq!(window(&source[..2]), Some("abcd"));
        assert_eq!([&source[1..2], &source[..6], &source[6..], "ab"].map(window), [None; 4]);
    }
}
