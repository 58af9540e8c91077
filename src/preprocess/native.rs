//! The hooks of `nativePreprocess`.

use std::collections::HashMap;

use napi::{Either, Result};
use napi_derive::napi;
use sv_base::{Diagnostic, LineIndex, Span};
use sv_compiler::{LocatedDiagnostic, Phase};
use sv_preprocess::TagKind;
use sv_preprocess::native::{self, Browsers, ContentLocation, LoweredCode, ScriptKind, StyleOptions};

use crate::packing::pack_diagnostics;
use crate::panics;
use crate::text::Text;

/// The `code`, `mappings` and `names` of a `LoweredCode` as a JavaScript array, or a packed error. `None` leaves
/// the tag unchanged.
type HookResult = Option<Either<(Text, String, Vec<String>), Text>>;

#[napi]
pub fn lower_script(content: Text, markup: Text, filename: Option<Text>, is_module: bool) -> Result<HookResult> {
    run_hook(TagKind::Script, &content, &markup, filename, |markup| {
        let kind = if is_module || markup.is_none() { ScriptKind::Module } else { ScriptKind::Instance };
        native::lower_script(&content, kind)
    })
}

/// `targets` maps the name of a browser to its minimum version, packed as `major << 16 | minor << 8 | patch`.
#[napi]
pub fn lower_style(
    content: Text,
    markup: Text,
    filename: Option<Text>,
    targets: Option<HashMap<String, u32>>,
    minify: bool,
) -> Result<HookResult> {
    let browsers = targets.map(|versions| {
        let get_version = |name| versions.get(name).copied();
        Browsers {
            android: get_version("android"),
            chrome: get_version("chrome"),
            edge: get_version("edge"),
            firefox: get_version("firefox"),
            ie: get_version("ie"),
            ios_saf: get_version("ios_saf"),
            opera: get_version("opera"),
            safari: get_version("safari"),
            samsung: get_version("samsung"),
        }
    });
    run_hook(TagKind::Style, &content, &markup, filename, |markup| {
        native::lower_style(&content, markup, StyleOptions { browsers, minify })
    })
}

/// Calls `lower_content` unless `content` only resembles the content of an element. Its argument is `markup`, or `None`
/// if that does not contain the element, as when the hook is called directly.
fn run_hook(
    kind: TagKind,
    content: &str,
    markup: &str,
    filename: Option<Text>,
    lower_content: impl FnOnce(Option<&str>) -> sv_base::Result<LoweredCode>,
) -> Result<HookResult> {
    let markup = markup.strip_prefix('\u{FEFF}').unwrap_or(markup);
    panics::catch_panic(filename.as_deref(), || {
        let (component, content_start) = match native::locate_content(markup, kind, content) {
            ContentLocation::Element(offset) => (Some(markup), offset),
            ContentLocation::Absent => (None, 0),
            ContentLocation::Embedded => return None,
        };
        Some(match lower_content(component) {
            Ok(LoweredCode { code, mappings, names }) => Either::A((Text(code), mappings, names)),
            Err(error) => {
                let span = error.span.map(|span| Span::new(content_start + span.start, content_start + span.end));
                let lines = LineIndex::new(component.unwrap_or(content));
                let located = LocatedDiagnostic::new(Diagnostic { span, ..*error }, &lines, Phase::Parse);
                Either::B(pack_diagnostics(&[located]))
            }
        })
    })
}
