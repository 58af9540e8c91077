//! The diagnostics of Svelte 4. Their codes contain hyphens, and their messages have no documentation link.

pub mod errors;
pub mod warnings;

use crate::Diagnostic;

/// Defines a constructor for each entry. Several entries may share a code.
///
/// `name(a, b) => "code", "text";` defines `name(location: impl IntoSpan, a: &str, b: &str)`.
macro_rules! diagnostics {
    ($result:ty; $($name:ident($($argument:ident),*) => $code:literal, $text:literal;)*) => {
        $(#[cold]
        pub fn $name(location: impl $crate::IntoSpan $(, $argument: &str)*) -> $result {
            $crate::Diagnostic { code: $code, message: format!($text), span: location.into_span() }.into()
        })*
    };
}
use diagnostics;

/// Converts a `diagnostic` from a module that Svelte 4 shares with Svelte 5. Returns any other one unchanged.
pub fn translate_diagnostic(diagnostic: Diagnostic) -> Diagnostic {
    match errors::get_svelte4_code(diagnostic.code).or_else(|| warnings::get_svelte4_code(diagnostic.code)) {
        Some(code) => replace_code(diagnostic, code),
        None => diagnostic,
    }
}

/// Sets the Svelte 4 `code` on a Svelte 5 `diagnostic`, and removes the link on the last line of its message.
fn replace_code(mut diagnostic: Diagnostic, code: &'static str) -> Diagnostic {
    if let Some(link_start) = diagnostic.message.rfind('\n') {
        diagnostic.message.truncate(link_start);
    }
    Diagnostic { code, ..diagnostic }
}
