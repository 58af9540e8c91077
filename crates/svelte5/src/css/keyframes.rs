//! Scopes the names of keyframes, in `@keyframes` rules and in animation declarations.
//!
//! Upstream: `phases/3-transform/css/index.js`, `phases/css.js`.

use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Span};

use super::{CssPrinter, compat};

impl CssPrinter<'_, '_> {
    /// `value` starts after the property of an `animation` or `animation-name` declaration.
    pub(super) fn scope_animation_names(&mut self, value: Span) {
        if self.metadata.keyframes.is_empty() {
            return;
        }
        let mut rest = value.get_text(self.source).trim_start_matches(is_whitespace);
        rest = rest.strip_prefix(':').unwrap_or(rest);
        loop {
            let name_length = if self.options.features.contains(Feature::CSS_TOKENIZES_ANIMATION_VALUES) {
                find_name_end(rest)
            } else {
                compat::find_name_end(rest)
            };
            let (name, after_name) = rest.split_at(name_length);
            if self.metadata.keyframes.contains(name) {
                self.scope_keyframes_name(value.end - rest.len() as u32);
            }
            let mut characters = after_name.chars();
            rest = match characters.next() {
                None | Some(';' | '}' | '!') => break,
                Some('/') => after_name["/*".len()..].split_once("*/").map_or("", |(_, after_comment)| after_comment),
                Some(_) => characters.as_str(),
            };
        }
    }

    /// Prefixes the name at `start` with the scope class, inside the quotes if the name is a string.
    pub(super) fn scope_keyframes_name(&mut self, start: u32) {
        let is_quoted = self.source[start as usize..].starts_with(['"', '\'']);
        self.editor.insert_text(if is_quoted { start + 1 } else { start }, self.options.hash);
        self.editor.append_text("-");
    }
}

/// Returns the index of the first separator or comment in `text` that is neither escaped nor in a string.
fn find_name_end(text: &str) -> usize {
    let mut characters = text.char_indices();
    let mut quote = None;
    while let Some((index, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            _ if quote == Some(character) => quote = None,
            _ if quote.is_some() => {}
            '"' | '\'' => quote = Some(character),
            ',' | ';' | '}' | '!' => return index,
            _ if is_whitespace(character) || text[index..].starts_with("/*") => return index,
            _ => {}
        }
    }
    text.len()
}
