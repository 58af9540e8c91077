//! Splits a style sheet into rules and statements with a browser's tokenizer. Selectors and values stay text.

use std::borrow::Cow;

use cssparser::{ParseError, Parser, ParserInput, Token};
use sv_base::{Result, errors};

/// lightningcss does not limit the depth of its recursion.
const MAX_DEPTH: u32 = 100;

/// The at-rules that can move out of a style rule without a change of meaning.
const GROUP_RULE_NAMES: [&str; 5] = ["container", "layer", "media", "starting-style", "supports"];

#[derive(Clone)]
pub struct Item<'a> {
    pub kind: ItemKind<'a>,
    /// A comment, a statement without its `;`, or the prelude of a rule.
    pub text: Cow<'a, str>,
    /// The byte offset in the source that `text` maps to.
    pub offset: u32,
}

#[derive(Clone)]
pub enum ItemKind<'a> {
    Comment,
    /// A declaration, or an at-rule without a block.
    Statement,
    Rule(Vec<Item<'a>>),
}

impl Item<'_> {
    pub fn get_at_rule_name(&self) -> Option<String> {
        let rest = self.text.strip_prefix('@')?;
        Some(rest[..get_name_length(rest)].to_ascii_lowercase())
    }

    pub fn is_group_rule(&self) -> bool {
        self.get_at_rule_name().is_some_and(|name| GROUP_RULE_NAMES.contains(&name.as_str()))
    }

    /// Returns the property and the value, if this is a declaration of a property that is not custom.
    pub fn split_declaration(&self) -> Option<(&str, &str)> {
        let (property, rest) = self.text.split_at(get_name_length(&self.text));
        if !matches!(self.kind, ItemKind::Statement) || property.is_empty() || property.starts_with("--") {
            return None;
        }
        Some((property, rest.strip_prefix(':')?.trim_ascii_start()))
    }
}

fn get_name_length(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'-').count()
}

/// Returns `None` if `source` has an invalid token, from which browsers recover in a way that depends on whitespace.
pub fn parse_items(source: &str) -> Result<Option<Vec<Item<'_>>>> {
    let mut builder = TreeBuilder { source, depth: 0, has_invalid_token: false };
    let items = builder.parse_block(&mut Parser::new(&mut ParserInput::new(source)))?;
    Ok(if builder.has_invalid_token { None } else { Some(items) })
}

struct TreeBuilder<'a> {
    source: &'a str,
    depth: u32,
    has_invalid_token: bool,
}

impl<'a> TreeBuilder<'a> {
    fn parse_block(&mut self, parser: &mut Parser) -> Result<Vec<Item<'a>>> {
        let mut items = Vec::new();
        // The range of the tokens of the current item.
        let mut start = parser.position().byte_index();
        let mut end = start;
        loop {
            let token_start = parser.position().byte_index();
            let is_item_empty = start == end;
            if is_item_empty {
                start = token_start;
                end = token_start;
            }
            let is_custom_property = self.depth > 0 && self.source[start..end].starts_with("--");
            let kind = match parser.next_including_whitespace_and_comments() {
                Err(_) if is_item_empty => return Ok(items),
                Err(_) | Ok(Token::Semicolon) => ItemKind::Statement,
                // Older browsers accept `--a: ;` but not `--a:;`.
                Ok(Token::WhiteSpace(_)) if !is_custom_property => continue,
                Ok(Token::Comment(_)) if is_item_empty => {
                    end = parser.position().byte_index();
                    ItemKind::Comment
                }
                Ok(Token::CurlyBracketBlock) if !is_custom_property => ItemKind::Rule(self.parse_nested_block(parser)?),
                Ok(token) => {
                    self.has_invalid_token |= token.is_parse_error() || *token == Token::Delim('\\');
                    if is_block_start(token) {
                        self.parse_nested_block(parser)?;
                    }
                    end = parser.position().byte_index();
                    continue;
                }
            };
            items.push(Item { kind, text: Cow::Borrowed(&self.source[start..end]), offset: start as u32 });
            start = end;
        }
    }

    fn parse_nested_block(&mut self, parser: &mut Parser) -> Result<Vec<Item<'a>>> {
        if self.depth == MAX_DEPTH {
            return Err(errors::nesting_too_deep(parser.position().byte_index() as u32, &MAX_DEPTH.to_string()));
        }
        self.depth += 1;
        let mut result = Ok(Vec::new());
        // cssparser fails only if tokens of the block remain, and then `result` is an error.
        let _ = parser.parse_nested_block(|parser| {
            result = self.parse_block(parser);
            Ok::<_, ParseError<()>>(())
        });
        self.depth -= 1;
        result
    }
}

fn is_block_start(token: &Token) -> bool {
    matches!(token, Token::Function(_) | Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock)
}
