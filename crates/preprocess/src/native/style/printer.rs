//! Prints a style sheet with the fallbacks of its declarations. Minification removes only whitespace and comments.

use rustc_hash::FxHashSet;
use sv_base::LineIndex;

use super::StyleOptions;
use super::fallbacks::{Fallback, build_fallbacks};
use super::tree::{Item, ItemKind};
use crate::map::{LineColumn, Segment};
use crate::splice::Splicer;

pub fn print_sheet(items: &[Item], source: &str, options: StyleOptions, output: &mut Splicer) {
    let mut printer = Printer { lines: LineIndex::new(source), options, output, depth: 0 };
    printer.print_items(items, BlockKind::Other);
    printer.print_line_break();
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    /// The block of a style rule or a keyframe, whose declarations are properties.
    Style,
    /// A list of rules or of descriptors.
    Other,
}

struct Printer<'a> {
    lines: LineIndex<'a>,
    options: StyleOptions,
    output: &'a mut Splicer,
    depth: usize,
}

impl Printer<'_> {
    fn print_items(&mut self, items: &[Item], block_kind: BlockKind) {
        let get_property = |item: &Item| Some(item.split_declaration()?.0.to_ascii_lowercase());
        let declared_properties: FxHashSet<_> = items.iter().filter_map(get_property).collect();
        let mut printed_properties = FxHashSet::default();
        for (index, item) in items.iter().enumerate() {
            match &item.kind {
                ItemKind::Comment if self.options.minify && !is_preserved_comment(&item.text) => {}
                ItemKind::Comment => self.print_line(&item.text, item.offset),
                ItemKind::Rule(children) => self.print_rule(item, children, block_kind),
                ItemKind::Statement => {
                    if block_kind == BlockKind::Style
                        && let Some((property, value)) = item.split_declaration()
                    {
                        let property = property.to_ascii_lowercase();
                        let is_repeated = !printed_properties.insert(property.clone());
                        // A generated fallback must not override one that the source has.
                        let is_declared = |fallback: &Fallback| {
                            if fallback.property == property {
                                is_repeated
                            } else {
                                fallback.property.starts_with('-') && declared_properties.contains(&fallback.property)
                            }
                        };
                        let fallbacks =
                            self.options.browsers.and_then(|browsers| build_fallbacks(&property, value, browsers));
                        for fallback in fallbacks.iter().flatten().filter(|fallback| !is_declared(fallback)) {
                            self.print_declaration(&fallback.property, &fallback.value, item.offset);
                            self.print_punctuation(";");
                        }
                        self.print_declaration(&item.text[..property.len()], value, item.offset);
                    } else {
                        self.print_line(&item.text, item.offset);
                    }
                    if !self.options.minify || self.depth == 0 || index + 1 < items.len() {
                        self.print_punctuation(";");
                    }
                }
            }
        }
    }

    fn print_rule(&mut self, rule: &Item, children: &[Item], parent_kind: BlockKind) {
        let is_at_rule = rule.text.starts_with('@');
        if self.options.minify && !is_at_rule {
            self.print_line(&collapse_whitespace(&rule.text, &[',', '>']), rule.offset);
        } else {
            self.print_line(&rule.text, rule.offset);
        }
        self.print_punctuation(if self.options.minify { "{" } else { " {" });
        let block_kind = if !is_at_rule {
            BlockKind::Style
        } else if rule.is_group_rule() {
            parent_kind
        } else {
            BlockKind::Other
        };
        self.depth += 1;
        self.print_items(children, block_kind);
        self.depth -= 1;
        self.print_line_break();
        self.print_punctuation("}");
    }

    fn print_declaration(&mut self, property: &str, value: &str, offset: u32) {
        if self.options.minify {
            self.print_line(&format!("{property}:{}", collapse_whitespace(value, &[','])), offset);
        } else {
            self.print_line(&format!("{property}: {value}"), offset);
        }
    }

    /// Prints `text` on a new line, mapped to `offset`.
    fn print_line(&mut self, text: &str, offset: u32) {
        self.print_line_break();
        let segment = Segment::new(LineColumn::default(), self.lines.get_position(offset).into());
        self.output.append_with_segments(text, &[segment]);
    }

    fn print_line_break(&mut self) {
        if !self.options.minify {
            self.print_punctuation(&format!("\n{}", "\t".repeat(self.depth)));
        }
    }

    fn print_punctuation(&mut self, text: &str) {
        self.output.append_with_segments(text, &[]);
    }
}

fn is_preserved_comment(comment: &str) -> bool {
    comment.starts_with("/*!") || ["@license", "@preserve", "svelte-ignore"].iter().any(|word| comment.contains(word))
}

/// Replaces each run of whitespace outside strings with one space, or removes it next to one of `separators`.
fn collapse_whitespace(text: &str, separators: &[char]) -> String {
    // Whitespace is significant in escapes, comments and URLs, and where a value is compared as text.
    let lowercase = text.to_ascii_lowercase();
    if ["\\", "/*", "url(", "style(", "progid:"].iter().any(|pattern| lowercase.contains(pattern)) {
        return text.to_owned();
    }
    let mut output = String::with_capacity(text.len());
    let mut open_quote = None;
    let mut has_pending_space = false;
    for character in text.chars() {
        if open_quote.is_none() && character.is_ascii_whitespace() {
            has_pending_space = true;
            continue;
        }
        if has_pending_space && !separators.contains(&character) && !output.ends_with(separators) {
            output.push(' ');
        }
        has_pending_space = false;
        if open_quote == Some(character) {
            open_quote = None;
        } else if open_quote.is_none() && matches!(character, '"' | '\'') {
            open_quote = Some(character);
        }
        output.push(character);
    }
    output
}
