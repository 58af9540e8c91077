//! Fuzzes the Svelte 4 compiler.

#![no_main]

use sv_compiler::Generate;
use sv_compiler::svelte4::{Options, compile};
use sv_fuzz::get_option_bit;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let shared = sv_compiler::Options {
        dev: get_option_bit(source, 0),
        inject_css: true,
        custom_element: get_option_bit(source, 3),
        ..Default::default()
    };
    let options = Options {
        shared,
        hydratable: get_option_bit(source, 1),
        errors_as_warnings: get_option_bit(source, 2),
        ..Options::default()
    };
    if compile(source, &options).is_ok() {
        let shared = sv_compiler::Options { generate: Generate::Server, ..shared };
        drop(compile(source, &Options { shared, ..options }));
    }
});
