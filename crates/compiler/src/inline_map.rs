//! Inline source maps for injected CSS, which has no file of its own.
//!
//! Upstream: `phases/3-transform/css/index.js`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::GeneratedCode;
use crate::filename::get_basename;

/// Returns the map of `css`. Its keys are in the order in which Svelte 4 writes them into server code.
pub(crate) fn format_json(css: &GeneratedCode, filename: Option<&str>, source: &str) -> String {
    let name = json!(get_basename(filename.unwrap_or_default()));
    let file = if filename.is_some() { format!(r#""file":{name},"#) } else { String::new() };
    let content = serde_json::to_string(source).unwrap_or_default();
    let mappings = &css.mappings;
    format!(
        r#"{{"version":3,{file}"sources":[{name}],"sourcesContent":[{content}],"names":[],"mappings":"{mappings}"}}"#
    )
}

/// Returns the `sourceMappingURL` line to append to a style sheet.
pub(crate) fn format_comment(map: &str) -> String {
    format!("\n/*# sourceMappingURL=data:application/json;charset=utf-8;base64,{} */", BASE64_STANDARD.encode(map))
}
