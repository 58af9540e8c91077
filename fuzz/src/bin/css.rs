//! Fuzzes the CSS parser.

#![no_main]

use oxc_allocator::Allocator;
use sv_base::{Features, with_large_stack};
use sv_fuzz::assert_valid_span;
use sv_syntax::css::parse_stylesheet;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let arena = Allocator::default();
    if let Some(error) = with_large_stack(source.len(), || parse_stylesheet(&arena, source, Features::default()).err())
    {
        assert_valid_span(source, &error);
    }
});
