//! Compiles on the caller's thread.

use std::cell::Cell;

use napi::Result;
use napi::bindgen_prelude::{FnArgs, Function};
use napi_derive::napi;
use sv_compiler::{CompileFailure, CssHashInput, CssHasher};

use crate::job::{CssHashArguments, ExtendedOptions, Job, to_css_hash_arguments};
use crate::result::{PackedResult, pack_result};
use crate::text::Text;

#[napi]
#[allow(clippy::too_many_arguments, reason = "arguments are cheaper to read than the fields of an object")]
pub fn compile(
    source: Text,
    version_index: u32,
    flags: u32,
    filename: Option<Text>,
    root_dir: Text,
    name: Option<Text>,
    extended_options: Option<ExtendedOptions>,
    css_hash: Option<Function<FnArgs<CssHashArguments>, Text>>,
) -> Result<Option<PackedResult<Text>>> {
    let callback_error = &Cell::new(None);
    let css_hash = css_hash.map(|function| {
        move |input: CssHashInput| match function.call(to_css_hash_arguments(&input).into()) {
            Ok(Text(class_name)) => Ok(class_name),
            Err(error) => {
                callback_error.set(Some(error));
                Err(CompileFailure::CssHashUnavailable)
            }
        }
    });
    let extended_options = extended_options.unwrap_or_default();
    let job = Job { source, version_index, flags, filename, root_dir, name, extended_options };
    let result = job.compile_source(css_hash.as_ref().map(|css_hash| css_hash as CssHasher))?;
    match callback_error.take() {
        Some(error) => Err(error),
        None => Ok(pack_result(result)),
    }
}
