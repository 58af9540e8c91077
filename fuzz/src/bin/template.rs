//! Fuzzes the template parser, in strict and loose mode.

#![no_main]

use oxc_allocator::Allocator;
use sv_base::{Warnings, with_large_stack};
use sv_fuzz::assert_valid_span;
use sv_syntax::template::{ParserOptions, parse_component};

libfuzzer_sys::fuzz_target!(|source: &str| {
    for loose in [false, true] {
        let arena = Allocator::default();
        let mut warnings = Warnings::default();
        let error = with_large_stack(source.len(), || {
            parse_component(&arena, source, ParserOptions { loose, ..ParserOptions::default() }, &mut warnings).err()
        });
        for diagnostic in warnings.take_reported().iter().chain(error.as_deref()) {
            assert_valid_span(source, diagnostic);
        }
    }
});
