//! Splits a `.lyt` file into its `<template>`, `<script>` and `<style>` blocks.

use sv_base::{Result, Span, errors as base_errors};
use sv_emit::Builder;

use crate::errors;
use crate::parse::{Token, Tokenizer, decode_attribute};

pub struct Block {
    /// `template`, `script` or `style`.
    pub kind: String,
    /// The span between the tags.
    pub content: Span,
    pub attributes: Vec<(String, String)>,
}

impl Block {
    pub(crate) fn get_attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(attribute_name, _)| attribute_name == name).map(|(_, value)| value.as_str())
    }

    pub(crate) fn is_typescript(&self) -> bool {
        matches!(self.get_attribute("lang"), Some("ts" | "typescript"))
    }

    pub(crate) fn is_scoped(&self) -> bool {
        self.get_attribute("scoped").is_some()
    }

    /// Rejects `src`, and a `lang` that requires a preprocessor.
    pub(crate) fn validate_attributes(&self) -> Result {
        match (self.kind.as_str(), self.get_attribute("lang")) {
            _ if self.get_attribute("src").is_some() => {
                Err(errors::block_unsupported(self.content.start, "src", &self.kind))
            }
            ("script", _) if self.is_typescript() => Ok(()),
            ("template", Some("html")) | ("script", Some("js" | "javascript")) | ("style", Some("css")) | (_, None) => {
                Ok(())
            }
            (_, Some(language)) => {
                Err(errors::block_unsupported(self.content.start, &format!("lang=\"{language}\""), &self.kind))
            }
        }
    }
}

pub fn parse_blocks<'a>(b: Builder<'a>, source: &'a str) -> Result<Vec<Block>> {
    let mut tokens = Tokenizer::new(source, Span::with_length(0, source.len()));
    let mut blocks: Vec<Block> = Vec::new();
    while let Some(token) = tokens.read_token()? {
        match token {
            Token::StartTag { span, name: kind @ ("template" | "script" | "style"), is_self_closing } => {
                if kind != "style" && blocks.iter().any(|block| block.kind == kind) {
                    return Err(errors::block_duplicate(span.start, kind));
                }
                let attributes = tokens.attributes.iter().map(|&raw| decode_attribute(b, source, raw));
                let attributes =
                    attributes.map(|attribute| (attribute.name.into(), attribute.value.unwrap_or("").into())).collect();
                let end = if is_self_closing { span.end } else { find_content_end(&mut tokens, kind, span.start)? };
                blocks.push(Block { kind: kind.into(), content: Span::new(span.end, end), attributes });
            }
            Token::Text(span) => {
                let text = span.get_text(source).trim_ascii_start();
                if !text.is_empty() {
                    return Err(errors::block_invalid(span.end - text.len() as u32));
                }
            }
            Token::Interpolation(span) | Token::StartTag { span, .. } | Token::EndTag { span, .. } => {
                return Err(errors::block_invalid(span.start));
            }
        }
    }
    Ok(blocks)
}

/// Reads through the end tag of the block `kind` that begins at `start`, and returns the offset of that end tag.
fn find_content_end(tokens: &mut Tokenizer, kind: &str, start: u32) -> Result<u32> {
    let mut depth = 0;
    loop {
        match tokens.read_token()?.ok_or_else(|| base_errors::element_unclosed(start, kind))? {
            Token::StartTag { name, is_self_closing: false, .. } if name == kind => depth += 1,
            Token::EndTag { span, name } if name == kind && depth == 0 => return Ok(span.start),
            Token::EndTag { name, .. } if name == kind => depth -= 1,
            _ => {}
        }
    }
}
