//! Fuzzes the Lyt compiler, for templates and `.lyt` files.

#![no_main]

use oxc_allocator::Allocator;
use sv_base::{Result, with_large_stack};
use sv_fuzz::assert_valid_span;
use sv_lyt::{FileOptions, TemplateInput};
use sv_syntax::js::parse_module;

/// Asserts that `code` is valid JavaScript, or an error with a valid span in `source`.
fn assert_valid_result(source: &str, code: Result<String>) {
    match code {
        Ok(code) => {
            let error = with_large_stack(code.len(), || parse_module(&Allocator::default(), &code).err());
            assert!(error.is_none(), "{error:?} in {code}");
        }
        Err(error) => assert_valid_span(source, &error),
    }
}

libfuzzer_sys::fuzz_target!(|source: &str| {
    let flat_nodes = sv_lyt::parse_template(source).ok();
    for (transformed, optimize) in [(None, false), (flat_nodes.as_deref(), true)] {
        let compiled = sv_lyt::compile_template(TemplateInput { source, transformed, custom_helpers: &[] }, optimize);
        assert_valid_result(source, compiled.map(|compiled| format!("({})", compiled.expression.code)));
    }
    let options = FileOptions { filename: "A.lyt", runtime_module: "runtime", optimize: true };
    let module = sv_lyt::parse_file(source).and_then(|blocks| {
        sv_lyt::generate_type_declarations(source, &blocks)?;
        Ok(sv_lyt::compile_file(source, &blocks, &options)?.module.code)
    });
    assert_valid_result(source, module);
});
