//! Lone surrogates, which a JavaScript string can hold and a Rust string cannot.
//!
//! Inside the compiler each one is a placeholder from the last 2,048 private-use code points. A real
//! character of that range is carried as the placeholders of its two halves, so nothing is lost.

const FIRST_SURROGATE: u32 = 0xD800;
const FIRST_PLACEHOLDER: u32 = 0x10_F800;

/// The first UTF-8 byte of every placeholder.
pub const PLACEHOLDER_LEAD_BYTE: u8 = 0xF4;

/// Returns the surrogate that `character` represents, if it is a placeholder.
pub fn decode_placeholder(character: char) -> Option<u16> {
    u32::from(character).checked_sub(FIRST_PLACEHOLDER).map(|offset| (FIRST_SURROGATE + offset) as u16)
}

fn encode_placeholder(surrogate: u16) -> char {
    char::from_u32(u32::from(surrogate) - FIRST_SURROGATE + FIRST_PLACEHOLDER).unwrap_or(char::REPLACEMENT_CHARACTER)
}

pub fn from_utf16(units: impl IntoIterator<Item = u16>) -> String {
    let mut text = String::new();
    for decoded in char::decode_utf16(units) {
        match decoded {
            Ok(character) if decode_placeholder(character).is_none() => text.push(character),
            Ok(character) => text.extend(character.encode_utf16(&mut [0; 2]).iter().copied().map(encode_placeholder)),
            Err(error) => text.push(encode_placeholder(error.unpaired_surrogate())),
        }
    }
    text
}

pub fn to_utf16(text: &str) -> impl DoubleEndedIterator<Item = u16> {
    text.chars().flat_map(|character| {
        let mut units = [0; 2];
        match decode_placeholder(character) {
            Some(surrogate) => units[0] = surrogate,
            None => _ = character.encode_utf16(&mut units),
        }
        units.into_iter().take(get_utf16_width(character))
    })
}

/// Returns the number of UTF-16 code units of `character`. A placeholder has one.
pub fn get_utf16_width(character: char) -> usize {
    if decode_placeholder(character).is_some() { 1 } else { character.len_utf16() }
}

/// Returns the `length` of `text` as a JavaScript string.
pub fn get_utf16_length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(get_utf16_width).sum() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_trips_lone_surrogates() {
        for units in [&[0xD800, 0x61, 0xDFFF][..], &[0xDBFF, 0xDFFF], &[0xD83D, 0xDE42], &[0xDC00, 0xD800]] {
            assert_eq!(to_utf16(&from_utf16(units.iter().copied())).collect::<Vec<_>>(), units);
        }
    }
}
