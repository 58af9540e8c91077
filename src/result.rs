//! The result of a compilation, as the flat array that `lib/result.js` reads.

use napi::bindgen_prelude::ToNapiValue;
use napi::{Either, Result, sys};
use sv_compiler::{CompileFailure, CompileOutput, CompileResult, Metadata};

use crate::packing::{pack_diagnostics, pack_variables};
use crate::text::Text;

/// Whether the source uses runes, or for Svelte 4 its packed variables.
type PackedMetadata = Either<bool, Text>;

/// A packed error, or a prefix of `[metadata, warnings, code, mappings, css, cssMappings, hasGlobal]`.
/// `T` decides how the long strings are converted.
pub enum PackedResult<T> {
    Error(Text),
    WarningsOnly((PackedMetadata, Text)),
    Js((PackedMetadata, Text, T, T)),
    JsAndCss((PackedMetadata, Text, T, T, T, T, bool)),
}

/// Returns `None` if the compilation ended because the result of `cssHash` was unavailable.
pub fn pack_result<T: From<String>>(result: CompileResult) -> Option<PackedResult<T>> {
    let CompileOutput { js, css, warnings, metadata } = match result {
        Ok(output) => output,
        Err(CompileFailure::Diagnostic(error)) => return Some(PackedResult::Error(pack_diagnostics(&[*error]))),
        Err(CompileFailure::CssHashUnavailable) => return None,
    };
    let warnings = pack_diagnostics(&warnings);
    let metadata = match metadata {
        Metadata::Svelte5 { runes } => Either::A(runes),
        Metadata::Svelte4 { variables } => Either::B(pack_variables(&variables)),
    };
    Some(match (js, css) {
        (None, _) => PackedResult::WarningsOnly((metadata, warnings)),
        (Some(js), None) => PackedResult::Js((metadata, warnings, js.code.into(), js.mappings.into())),
        (Some(js), Some(css)) => {
            let css_code = css.generated.code.into();
            let css_mappings = css.generated.mappings.into();
            PackedResult::JsAndCss((
                metadata,
                warnings,
                js.code.into(),
                js.mappings.into(),
                css_code,
                css_mappings,
                css.has_global,
            ))
        }
    })
}

impl<T: ToNapiValue> ToNapiValue for PackedResult<T> {
    unsafe fn to_napi_value(env: sys::napi_env, result: Self) -> Result<sys::napi_value> {
        // SAFETY: the caller passes a live `env`.
        unsafe {
            match result {
                PackedResult::Error(error) => ToNapiValue::to_napi_value(env, error),
                PackedResult::WarningsOnly(fields) => ToNapiValue::to_napi_value(env, fields),
                PackedResult::Js(fields) => ToNapiValue::to_napi_value(env, fields),
                PackedResult::JsAndCss(fields) => ToNapiValue::to_napi_value(env, fields),
            }
        }
    }
}
