//! The diagnostics and the hash function that `lib/options.js` needs to validate options and to call `cssHash`.

use napi::{Error, Result};
use napi_derive::napi;
use sv_base::{Diagnostic, Span, errors, warnings};
use sv_compiler::{LocatedDiagnostic, Phase};

use crate::packing::pack_diagnostics;
use crate::text::Text;

/// Returns the packed error or warning for `code`.
#[napi(js_name = "optionsDiagnostic")]
pub fn create_options_diagnostic(code: String, details: Text) -> Result<Text> {
    let span = Span::NONE;
    let diagnostic = match code.as_str() {
        "options_invalid_value" => *errors::options_invalid_value(span, &details),
        "options_removed" => *errors::options_removed(span, &details),
        "options_unrecognised" => *errors::options_unrecognised(span, &details),
        "options_deprecated_accessors" => warnings::options_deprecated_accessors(span),
        "options_deprecated_component_api" => warnings::options_deprecated_component_api(span),
        "options_deprecated_immutable" => warnings::options_deprecated_immutable(span),
        "options_removed_enable_sourcemap" => warnings::options_removed_enable_sourcemap(span),
        "options_removed_hydratable" => warnings::options_removed_hydratable(span),
        "options_removed_loop_guard_timeout" => warnings::options_removed_loop_guard_timeout(span),
        "options_renamed_ssr_dom" => warnings::options_renamed_ssr_dom(span),
        _ => return Err(Error::from_reason(format!("`{code}` is not the code of a diagnostic about options"))),
    };
    let Diagnostic { code, message, .. } = diagnostic;
    Ok(pack_diagnostics(&[LocatedDiagnostic { code, message, phase: Phase::Parse, location: None }]))
}

/// The `hash` argument of a `cssHash` function.
#[napi(js_name = "hash")]
pub fn compute_hash(text: Text) -> String {
    sv_base::compute_hash(&text)
}
