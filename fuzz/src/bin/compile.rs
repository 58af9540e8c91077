//! Fuzzes the Svelte 5 compiler, for components and modules.

#![no_main]

use sv_compiler::{Generate, Options, compile, compile_module};
use sv_fuzz::get_option_bit;

libfuzzer_sys::fuzz_target!(|source: &str| {
    let options = Options {
        dev: get_option_bit(source, 0),
        hmr: get_option_bit(source, 0),
        experimental_async: get_option_bit(source, 1),
        inject_css: get_option_bit(source, 2),
        ..Options::default()
    };
    let client = compile(source, &options);
    if client.is_ok() {
        drop(compile(source, &Options { generate: Generate::Server, ..options }));
    }
    drop(compile_module(source, &options));
});
