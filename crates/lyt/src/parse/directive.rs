//! Parses the name of a directive attribute, in its long and shorthand forms.

use crate::ast::DirectiveKind::{self, *};
use crate::code_buffer::CodeSlice;

pub struct DirectiveName<'a> {
    pub kind: DirectiveKind,
    pub argument: CodeSlice<'a>,
    /// All modifiers, each with its leading dot.
    pub modifiers: &'a str,
}

/// Parses the attribute name `name`. Returns `None` if it is not a directive.
pub fn parse_directive_name(name: CodeSlice<'_>) -> Option<DirectiveName<'_>> {
    let (kind, argument_start) = match name.text.as_bytes().first()? {
        b':' => (Bind, 1),
        b'@' => (On, 1),
        b'#' => (Slot, 1),
        _ => {
            let keyword_start = if name.text.starts_with("v-") { "v-".len() } else { 0 };
            let keyword_end = name.text.find([':', '.']).unwrap_or(name.text.len());
            let has_argument = name.text[keyword_end..].starts_with(':');
            let kind = match &name.text[keyword_start..keyword_end] {
                // `v-model` is `v-bind:model`.
                "model" if keyword_start > 0 => return Some(split_argument(Bind, name, keyword_start)),
                // Without a prefix or an argument these are attributes, such as HTML's `slot`.
                "bind" | "on" | "slot" if keyword_start == 0 && !has_argument => return None,
                keyword => DirectiveKind::from_name(keyword)?,
            };
            (kind, if has_argument { keyword_end + ":".len() } else { keyword_end })
        }
    };
    Some(split_argument(kind, name, argument_start))
}

/// Splits the text of `name` from `start` into the argument and the modifiers.
fn split_argument(kind: DirectiveKind, name: CodeSlice<'_>, start: usize) -> DirectiveName<'_> {
    let rest = &name.text[start..];
    // A computed argument can contain dots.
    let bracket_end = if rest.starts_with('[') { rest.rfind(']').unwrap_or(0) } else { 0 };
    let length = rest[bracket_end..].find('.').map_or(rest.len(), |dot| bracket_end + dot);
    DirectiveName { kind, argument: name.slice_range(start, start + length), modifiers: &rest[length..] }
}
