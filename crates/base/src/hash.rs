//! The string hash of scope classes and hydration markers.
//!
//! Upstream: `../utils.js`.
//!
//! Upstream (Svelte 4): `compile/utils/hash.js`.

use crate::surrogates::to_utf16;

/// Returns the base-36 digest of `text`. Svelte's runtime computes the same digest.
pub fn compute_hash(text: &str) -> String {
    let mut digest =
        if text.is_ascii() { hash_code_units(text.bytes().map(u16::from)) } else { hash_code_units(to_utf16(text)) };
    let mut digits = Vec::with_capacity(7);
    while digest > 0 || digits.is_empty() {
        digits.extend(char::from_digit(digest % 36, 36));
        digest /= 36;
    }
    digits.iter().rev().collect()
}

fn hash_code_units(units: impl DoubleEndedIterator<Item = u16>) -> u32 {
    let units = units.rev().filter(|&unit| unit != u16::from(b'\r'));
    units.fold(5381, |digest: u32, unit| digest.wrapping_mul(31) ^ u32::from(unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_utf16_units_without_carriage_returns() {
        assert_eq!(["", "App.svelte", "é🙂\n"].map(compute_hash), ["45h", "n50uah", "af5ovv"]);
        assert_eq!(compute_hash("a\r\nb"), compute_hash("a\nb"));
    }
}
