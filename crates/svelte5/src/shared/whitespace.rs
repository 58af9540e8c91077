//! Trims and collapses the whitespace between the nodes of a fragment, for `clean_nodes`.
//!
//! Upstream: `phases/3-transform/utils.js`.

use oxc_allocator::ArenaVec;
use sv_base::Feature;
use sv_emit::Builder;
use sv_syntax::ast::{Node, Text};

use crate::CompilationUnit;

/// The treatment of a whitespace-only text node between two other nodes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankText {
    Collapse,
    Remove,
}

/// The replacements for the whitespace at the start and at the end of a text node. `None` preserves it.
#[derive(Clone, Copy)]
struct Replacements {
    leading: Option<&'static str>,
    trailing: Option<&'static str>,
}

/// The syntax that counts as whitespace.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WhitespaceSyntax {
    Literal,
    /// Also character references, such as `&#32;`.
    LiteralOrReference,
}

/// Trims the start and the end of `nodes`, and collapses the whitespace next to any other node to one space.
/// Whitespace next to an expression tag is preserved.
pub(super) fn collapse_whitespace<'a>(
    unit: &CompilationUnit<'a>,
    nodes: &mut ArenaVec<'a, Node<'a>>,
    blank_text: BlankText,
) {
    let end = nodes.iter().rposition(|node| !is_blank_text(node)).map_or(0, |last_index| last_index + 1);
    nodes.truncate(end);
    let start = nodes.iter().position(|node| !is_blank_text(node)).unwrap_or(0);
    let mut leading = Some("");
    let mut retained_count = 0;
    for index in start..end {
        let mut node = nodes[index];
        if let Node::Text(text) = node {
            let trailing = nodes.get(index + 1).map_or(Some(""), get_replacement_next_to);
            let text = trim_text(unit, text, Replacements { leading, trailing });
            let ends_with_whitespace = text.data.bytes().next_back().is_some_and(is_whitespace);
            leading = Some(if ends_with_whitespace { "" } else { " " });
            if text.data.is_empty() || blank_text == BlankText::Remove && text.data == " " {
                continue;
            }
            node = Node::Text(unit.b.arena.alloc(text));
        } else {
            leading = get_replacement_next_to(&node);
        }
        nodes[retained_count] = node;
        retained_count += 1;
    }
    nodes.truncate(retained_count);
}

pub(super) fn is_blank_text(node: &Node) -> bool {
    matches!(node, Node::Text(text) if text.data.bytes().all(is_whitespace))
}

fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

/// Returns the replacement for whitespace that is adjacent to `sibling`.
fn get_replacement_next_to(sibling: &Node) -> Option<&'static str> {
    if matches!(sibling, Node::ExpressionTag(_)) { None } else { Some(" ") }
}

/// Applies `replacements` to the decoded and the raw form of `text`.
fn trim_text<'a>(unit: &CompilationUnit<'a>, text: &Text<'a>, replacements: Replacements) -> Text<'a> {
    let data = replace_outer_whitespace(unit.b, text.data, replacements, WhitespaceSyntax::Literal);
    let raw = if std::ptr::eq(text.raw, text.data) {
        data
    } else if unit.analysis.features.contains(Feature::WHITESPACE_REFERENCES_TRIMMED) {
        replace_outer_whitespace(unit.b, text.raw, replacements, WhitespaceSyntax::LiteralOrReference)
    } else {
        replace_outer_whitespace(unit.b, text.raw, replacements, WhitespaceSyntax::Literal)
    };
    Text { span: text.span, raw, data }
}

/// Applies `replacements` to each end of `text` that has whitespace.
fn replace_outer_whitespace<'a>(
    b: Builder<'a>,
    text: &'a str,
    replacements: Replacements,
    syntax: WhitespaceSyntax,
) -> &'a str {
    let mut trimmed = text;
    let mut prefix = "";
    if let Some(replacement) = replacements.leading {
        while let Some(rest) = strip_whitespace_prefix(trimmed, syntax) {
            trimmed = rest;
            prefix = replacement;
        }
    }
    if trimmed.is_empty() {
        // In blank text, `prefix` is also the trailing whitespace.
        return if prefix.is_empty() { "" } else { replacements.trailing.unwrap_or(prefix) };
    }
    let mut suffix = "";
    if let Some(replacement) = replacements.trailing {
        while let Some(rest) = strip_whitespace_suffix(trimmed, syntax) {
            trimmed = rest;
            suffix = replacement;
        }
    }
    if prefix.is_empty() && suffix.is_empty() { trimmed } else { b.concat_strs([prefix, trimmed, suffix]) }
}

/// Returns `text` without its first character, if that is whitespace.
fn strip_whitespace_prefix(text: &str, syntax: WhitespaceSyntax) -> Option<&str> {
    match *text.as_bytes().first()? {
        b'&' if syntax == WhitespaceSyntax::LiteralOrReference => strip_whitespace_reference(text),
        byte if is_whitespace(byte) => Some(&text[1..]),
        _ => None,
    }
}

/// Returns `text` without its last character, if that is whitespace.
fn strip_whitespace_suffix(text: &str, syntax: WhitespaceSyntax) -> Option<&str> {
    if is_whitespace(*text.as_bytes().last()?) {
        return Some(&text[..text.len() - 1]);
    }
    if syntax == WhitespaceSyntax::Literal {
        return None;
    }
    let (rest, reference) = text.split_at(text.rfind('&')?);
    strip_whitespace_reference(reference)?.is_empty().then_some(rest)
}

/// Returns `text` without its leading character reference, if that decodes to whitespace.
fn strip_whitespace_reference(text: &str) -> Option<&str> {
    let Some(number) = text.strip_prefix("&#") else {
        return text.strip_prefix("&Tab;").or_else(|| text.strip_prefix("&NewLine;"));
    };
    let (digits, radix) = match number.strip_prefix(['x', 'X']) {
        Some(digits) => (digits, 16),
        None => (number, 10),
    };
    let rest = digits.trim_start_matches(|digit: char| digit.is_digit(radix));
    let byte = u8::from_str_radix(&digits[..digits.len() - rest.len()], radix).ok()?;
    is_whitespace(byte).then_some(rest.strip_prefix(';').unwrap_or(rest))
}
