//! Packs any number of errors, warnings or variables into one string, which `lib/packed.js` reads.
//!
//! A number is written as ASCII characters of six bits each, lowest first, with bit 6 set if more follow.
//! A string is its UTF-16 length, followed by its characters.

use sv_base::surrogates::get_utf16_length;
use sv_compiler::{CodeFrame, DiagnosticLocation, LocatedDiagnostic, Phase, Svelte4Variable};

use crate::text::Text;

pub fn pack_diagnostics(diagnostics: &[LocatedDiagnostic]) -> Text {
    let mut packed = String::with_capacity(diagnostics.len() * 512);
    for diagnostic in diagnostics {
        push_text(&mut packed, diagnostic.code);
        push_text(&mut packed, &diagnostic.message);
        push_number(&mut packed, (diagnostic.phase == Phase::Analyze).into());
        push_number(&mut packed, diagnostic.location.is_some().into());
        if let Some(location) = &diagnostic.location {
            push_location(&mut packed, location);
        }
    }
    Text(packed)
}

fn push_location(packed: &mut String, DiagnosticLocation { start, end, caret_column, frame }: &DiagnosticLocation) {
    for number in [start.line, start.column, start.utf16_offset, end.line, end.column, end.utf16_offset, *caret_column]
    {
        push_number(packed, number);
    }
    if let Some(CodeFrame { text, caret_line_offset }) = frame {
        let (before_caret, after_caret) = text.split_at(*caret_line_offset);
        push_text(packed, before_caret);
        push_text(packed, after_caret);
    }
}

/// Packs the name, the export name (or an empty string) and the flags of each variable.
pub fn pack_variables(variables: &[Svelte4Variable]) -> Text {
    let mut packed = String::with_capacity(variables.len() * 24);
    for variable in variables {
        push_text(&mut packed, &variable.name);
        push_text(&mut packed, variable.export_name.as_deref().unwrap_or_default());
        push_number(&mut packed, variable.flags);
    }
    Text(packed)
}

fn push_number(packed: &mut String, mut number: u32) {
    while number >= 0x40 {
        packed.push(char::from((number & 0x3F) as u8 | 0x40));
        number >>= 6;
    }
    packed.push(char::from(number as u8));
}

fn push_text(packed: &mut String, text: &str) {
    push_number(packed, get_utf16_length(text) as u32);
    packed.push_str(text);
}
