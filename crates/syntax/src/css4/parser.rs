//! The entry point of the parser, its token cursor and the helpers that build nodes.
//!
//! Upstream (Svelte 4): `parse/read/style.js`, `parse/read/css-tree-cq/css_tree_parse.js`.

use oxc_allocator::Allocator;
use sv_base::svelte4::errors;
use sv_base::{Error, MAX_DEPTH, Result, Span, create_depth_error};

use super::rule::BlockContent;
use super::token::{Token, tokenize};
use super::{Kind, Node};

pub(super) struct Parser<'a> {
    pub arena: &'a Allocator,
    pub source: &'a str,
    /// Each token and its offset.
    tokens: Vec<(Token, u32)>,
    index: usize,
    /// The completed children of every open node, outermost first.
    pub nodes: Vec<Node<'a>>,
    /// The token that closes the innermost open bracket, or `Token::Eof` at the top level.
    pub closing_bracket: Token,
    depth: u32,
    /// The first error in syntactically valid CSS. It is reported only if there is no syntax error.
    pub semantic_error: Option<Error>,
}

pub(crate) fn parse_stylesheet<'a>(arena: &'a Allocator, source: &'a str, span: Span) -> Result<&'a [Node<'a>]> {
    let source = &source[..span.end as usize];
    let tokens = tokenize(source, span.start as usize);
    let mut parser = Parser {
        arena,
        source,
        tokens,
        index: 0,
        nodes: Vec::new(),
        closing_bracket: Token::Eof,
        depth: 0,
        semantic_error: None,
    };
    loop {
        match parser.peek_token() {
            Token::Eof => break,
            Token::Comment if parser.get_token_text().starts_with("/*!") => {
                parser.read_leaf(Kind::Comment, |text| text[2..].strip_suffix("*/").unwrap_or(&text[2..]));
            }
            Token::Whitespace | Token::Comment => parser.skip_token(),
            Token::Cdo => parser.read_leaf(Kind::Cdo, |_| ""),
            Token::Cdc => parser.read_leaf(Kind::Cdc, |_| ""),
            Token::AtKeyword => parser.read_at_rule(BlockContent::Rules)?,
            _ => parser.read_rule()?,
        }
    }
    match parser.semantic_error {
        Some(error) => Err(error),
        None => Ok(arena.alloc_slice_copy(&parser.nodes)),
    }
}

impl<'a> Parser<'a> {
    pub fn peek_token(&self) -> Token {
        self.tokens[self.index].0
    }

    /// Iterates over the current token and those after it.
    pub fn iter_tokens(&self) -> impl Iterator<Item = Token> + Clone {
        self.tokens[self.index..].iter().map(|&(token, _)| token)
    }

    /// Returns the first token that is not whitespace, after skipping `skip_count` tokens.
    pub fn peek_non_whitespace(&self, skip_count: usize) -> Token {
        self.iter_tokens().skip(skip_count).find(|&token| token != Token::Whitespace).unwrap_or(Token::Eof)
    }

    pub fn get_offset(&self) -> u32 {
        self.tokens[self.index].1
    }

    pub fn get_token_text(&self) -> &'a str {
        self.tokens.get(self.index + 1).map_or("", |&(_, end)| Span::new(self.get_offset(), end).get_text(self.source))
    }

    pub fn get_text_from(&self, start: u32) -> &'a str {
        Span::new(start, self.get_offset()).get_text(self.source)
    }

    pub fn skip_token(&mut self) {
        if self.peek_token() != Token::Eof {
            self.index += 1;
        }
    }

    /// Skips whitespace and comments. Returns whether there was whitespace.
    pub fn skip_trivia(&mut self) -> bool {
        let mut has_whitespace = false;
        while let token @ (Token::Whitespace | Token::Comment) = self.peek_token() {
            has_whitespace |= token == Token::Whitespace;
            self.skip_token();
        }
        has_whitespace
    }

    pub fn matches_delimiter(&self, delimiter: u8) -> bool {
        self.peek_token() == Token::Delimiter(delimiter)
    }

    pub fn eat_delimiter(&mut self, delimiter: u8) -> bool {
        let is_match = self.matches_delimiter(delimiter);
        if is_match {
            self.skip_token();
        }
        is_match
    }

    /// Consumes `token` and returns its text. `description` names it in the error message.
    pub fn expect_token(&mut self, token: Token, description: &str) -> Result<&'a str> {
        let start = self.get_offset();
        let text = self.get_token_text();
        if self.peek_token() == token {
            self.skip_token();
            return Ok(text);
        }
        // Svelte 4 reports a partial match at the first character that differs.
        let matched_length = match (token, self.peek_token()) {
            (Token::Ident, Token::Function | Token::Url) => text.floor_char_boundary(text.len() - 1),
            (Token::Hash, Token::Delimiter(b'#')) | (Token::Percentage, Token::Number) => text.len(),
            _ => 0,
        };
        Err(self.create_expected_error_at(start + matched_length as u32, description))
    }

    pub fn expect_delimiter(&mut self, delimiter: u8) -> Result {
        if self.eat_delimiter(delimiter) {
            Ok(())
        } else {
            Err(self.create_expected_error(&format!("`{}`", char::from(delimiter))))
        }
    }

    pub fn expect_identifier(&mut self) -> Result<&'a str> {
        self.expect_token(Token::Ident, "an identifier")
    }

    pub fn create_expected_error(&self, description: &str) -> Error {
        self.create_expected_error_at(self.get_offset(), description)
    }

    pub fn create_expected_error_at(&self, offset: u32, description: &str) -> Error {
        let content_end = self.source.trim_ascii_end().len() as u32;
        errors::css_syntax_error(if offset as usize >= self.source.len() { content_end } else { offset }, description)
    }

    /// Appends the current token as a node of `kind`. `extract_text` maps the text of the token to `Node::text`.
    pub fn read_leaf(&mut self, kind: Kind, extract_text: impl FnOnce(&'a str) -> &'a str) {
        let span = Span::with_length(self.get_offset(), self.get_token_text().len());
        let text = extract_text(self.get_token_text());
        self.skip_token();
        self.nodes.push(Node { kind, span, text, extra: None, children: &[] });
    }

    /// Appends a node of `kind` that spans the tokens that `read` consumes. The nodes that `read` appends become its
    /// children.
    pub fn read_node(&mut self, kind: Kind, read: impl FnOnce(&mut Self, &mut Node<'a>) -> Result) -> Result {
        let mut node = Node { kind, span: Span::from_offset(self.get_offset()), text: "", extra: None, children: &[] };
        let first_child_index = self.nodes.len();
        self.depth += 1;
        // One level of nesting takes up to three nodes.
        if self.depth > 3 * MAX_DEPTH {
            return Err(create_depth_error(self.get_offset()));
        }
        read(self, &mut node)?;
        self.depth -= 1;
        node.span.end = self.get_offset();
        node.children = self.arena.alloc_slice_copy(&self.nodes[first_child_index..]);
        self.nodes.truncate(first_child_index);
        self.nodes.push(node);
        Ok(())
    }

    /// Like `read_node`, but the span runs from the first child to the last.
    pub fn read_list(&mut self, kind: Kind, read: impl FnOnce(&mut Self) -> Result) -> Result {
        self.read_node(kind, |parser, _| read(parser))?;
        if let Some(node) = self.nodes.last_mut() {
            node.span = match (node.children.first(), node.children.last()) {
                (Some(first), Some(last)) => Span::new(first.span.start, last.span.end),
                _ => Span::from_offset(node.span.end),
            };
        }
        Ok(())
    }

    /// Consumes an opening bracket, calls `read`, and expects the closing bracket or the end of the stylesheet.
    pub fn read_in_brackets(&mut self, read: impl FnOnce(&mut Self) -> Result) -> Result {
        let closing_bracket = self.peek_token().get_closing_bracket().unwrap_or(Token::Eof);
        let outer_bracket = std::mem::replace(&mut self.closing_bracket, closing_bracket);
        self.skip_token();
        read(self)?;
        self.closing_bracket = outer_bracket;
        match closing_bracket {
            Token::Delimiter(delimiter) if self.peek_token() != Token::Eof => self.expect_delimiter(delimiter),
            _ => Ok(()),
        }
    }

    /// Skips to `closing_bracket` or a byte of `terminators`, outside nested brackets. Returns the skipped text.
    pub fn skip_raw(&mut self, terminators: &[u8]) -> &'a str {
        let start = self.get_offset();
        let mut closing_brackets = Vec::new();
        loop {
            match self.peek_token() {
                Token::Eof => break,
                token @ Token::Delimiter(delimiter)
                    if closing_brackets.is_empty()
                        && (token == self.closing_bracket || terminators.contains(&delimiter)) =>
                {
                    break;
                }
                token if closing_brackets.last() == Some(&token) => _ = closing_brackets.pop(),
                token => closing_brackets.extend(token.get_closing_bracket()),
            }
            self.skip_token();
        }
        self.get_text_from(start)
    }

    pub fn read_raw(&mut self, terminators: &[u8]) -> Result {
        self.read_node(Kind::Raw, |parser, node| {
            node.text = parser.skip_raw(terminators);
            Ok(())
        })
    }
}
