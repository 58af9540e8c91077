//! The helpers and assertions of the fuzz targets, which also detect panics and timeouts. `fuzz/run` starts a target.

use sv_base::Diagnostic;

/// Returns the bit `bit_index` of the length of `source`. Options are derived from the length, so that every input is
/// also an ordinary source file.
pub fn get_option_bit(source: &str, bit_index: u32) -> bool {
    source.len() >> bit_index & 1 == 1
}

/// Asserts that the span of `diagnostic` is on character boundaries of `source`. Its end can exceed the source.
pub fn assert_valid_span(source: &str, diagnostic: &Diagnostic) {
    let Some(span) = diagnostic.span else { return };
    let end = span.end as usize;
    assert!(source.is_char_boundary(span.start as usize), "{diagnostic:?}");
    assert!(end > source.len() || source.is_char_boundary(end), "{diagnostic:?}");
}
