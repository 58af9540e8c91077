//! Splits a `style` attribute into declarations, so that each property is set and updated separately.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/StyleAttribute.js`.

use std::collections::VecDeque;

use sv_base::js_value::is_whitespace;
use sv_quote::statements;
use sv_syntax::js::Js;

use crate::chunks::concatenate_chunks;
use crate::dom::Renderer;
use crate::tree::Chunk;

pub struct StyleDeclaration<'a> {
    property: &'a str,
    value: Vec<Chunk<'a>>,
    is_important: bool,
}

impl<'a> Renderer<'a, '_> {
    pub(super) fn add_style_declarations(&mut self, variable: Js<'a>, declarations: Vec<StyleDeclaration<'a>>) {
        let b = self.b;
        for StyleDeclaration { property, value, is_important } in declarations {
            let dependencies =
                self.component.get_dynamic_dependencies(value.iter().filter_map(|chunk| chunk.as_expression()));
            let value = concatenate_chunks(b, &value, &mut |expression| self.lower_expression(expression));
            let important_flag = is_important.then_some(1);
            let set_style = statements!(b, "@set_style(%variable, '%property', %value, %important_flag);");
            self.get_current_block().hydrate.push(set_style);
            if !dependencies.is_empty() {
                let is_dirty = self.build_dirty_check(&dependencies);
                let condition = self.with_current_check(is_dirty);
                emit!(self, update, "if (%condition) { %*set_style }");
            }
        }
    }
}

/// Parses `chunks`, the value of a `style` attribute. Returns `None` unless each property name is static text.
pub fn parse_style_declarations<'a>(chunks: &[Chunk<'a>]) -> Option<Vec<StyleDeclaration<'a>>> {
    let mut remaining_chunks = VecDeque::from_iter(chunks.iter().copied());
    let mut declarations = Vec::new();
    while let Some(chunk) = remaining_chunks.pop_front() {
        let Chunk::Text(text) = chunk else { return None };
        let (property, value_text) = text.trim_start_matches(is_whitespace).split_once(':')?;
        if !is_property_name(property) {
            return None;
        }
        prepend_text(&mut remaining_chunks, value_text.trim_start_matches(is_whitespace));
        let mut value = take_value(&mut remaining_chunks);
        let is_important = strip_important(&mut value);
        declarations.push(StyleDeclaration { property, value, is_important });
    }
    Some(declarations)
}

fn is_property_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'))
}

fn prepend_text<'a>(chunks: &mut VecDeque<Chunk<'a>>, text: &'a str) {
    if !text.is_empty() {
        chunks.push_front(Chunk::Text(text));
    }
}

/// Removes a trailing `!important` from `value`. Returns whether there was one.
fn strip_important(value: &mut Vec<Chunk>) -> bool {
    let Some(Chunk::Text(last_text)) = value.last_mut() else { return false };
    let Some(prefix) = last_text.trim_end_matches(is_whitespace).strip_suffix("!important") else { return false };
    *last_text = prefix.trim_end_matches(is_whitespace);
    if last_text.is_empty() {
        value.pop();
    }
    true
}

/// Removes a declaration's value and its terminating semicolon from the front of `chunks`, and returns the value.
fn take_value<'a>(chunks: &mut VecDeque<Chunk<'a>>) -> Vec<Chunk<'a>> {
    let mut value = Vec::new();
    let mut scanner = ValueScanner::default();
    while let Some(chunk) = chunks.pop_front() {
        let Chunk::Text(text) = chunk else {
            value.push(chunk);
            continue;
        };
        let terminator_offset = scanner.find_terminator(text);
        let (value_text, remaining_text) = text.split_at(terminator_offset.unwrap_or(text.len()));
        if !value_text.is_empty() {
            value.push(Chunk::Text(value_text));
        }
        if terminator_offset.is_some() {
            let is_separator = |character| character == ';' || is_whitespace(character);
            prepend_text(chunks, remaining_text.trim_start_matches(is_separator));
            break;
        }
    }
    value
}

/// The lexical state of a declaration's value, which persists across its chunks.
#[derive(Default)]
struct ValueScanner {
    open_quote: Option<u8>,
    is_in_url: bool,
    is_escaped: bool,
}

impl ValueScanner {
    /// Returns the offset of the first semicolon in `text` that is outside any string and any `url(…)`.
    fn find_terminator(&mut self, text: &str) -> Option<usize> {
        for (offset, byte) in text.bytes().enumerate() {
            if self.is_escaped {
                self.is_escaped = false;
                continue;
            }
            match byte {
                b'\\' => self.is_escaped = true,
                b'"' | b'\'' => self.open_quote = if self.open_quote == Some(byte) { None } else { Some(byte) },
                b')' => self.is_in_url = false,
                b'u' if text[offset..].starts_with("url(") => self.is_in_url = true,
                b';' if !self.is_in_url && self.open_quote.is_none() => return Some(offset),
                _ => {}
            }
        }
        None
    }
}
