//! Parses rules, at-rules, blocks and declarations.
//!
//! Upstream (Svelte 4): `parse/read/style.js`.

use sv_base::Result;
use sv_base::svelte4::errors;

use super::Kind;
use super::parser::Parser;
use super::token::Token;
use super::value::ValueContext;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockContent {
    Rules,
    Declarations,
}

impl Parser<'_> {
    pub fn read_rule(&mut self) -> Result {
        self.read_node(Kind::Rule, |parser, _| {
            parser.read_selector_list()?;
            parser.read_block(BlockContent::Declarations)
        })
    }

    pub fn read_at_rule(&mut self, parent_content: BlockContent) -> Result {
        self.read_node(Kind::Atrule, |parser, node| {
            node.text = &parser.get_token_text()[1..];
            let name = node.text.to_ascii_lowercase();
            parser.skip_token();
            parser.skip_trivia();
            let is_at_end = |parser: &Self| matches!(parser.peek_token(), Token::Eof | Token::Delimiter(b'{' | b';'));
            if !is_at_end(parser) {
                parser.read_list(Kind::AtrulePrelude, |parser| parser.read_prelude(&name))?;
                parser.skip_trivia();
            }
            if !is_at_end(parser) {
                return Err(parser.create_expected_error("`;` or `{`"));
            }
            if !parser.matches_delimiter(b'{') {
                parser.skip_token();
                return Ok(());
            }
            let is_structural = |token: &Token| matches!(token, Token::Delimiter(b'{' | b'}') | Token::AtKeyword);
            parser.read_block(match &*name {
                "container" | "media" | "supports" => parent_content,
                "font-face" | "nest" | "page" => BlockContent::Declarations,
                // The block of any other at-rule has declarations unless it contains a nested block or at-rule.
                _ if parser.iter_tokens().skip(1).find(is_structural) == Some(Token::Delimiter(b'}')) => {
                    BlockContent::Declarations
                }
                _ => BlockContent::Rules,
            })
        })
    }

    fn read_block(&mut self, content: BlockContent) -> Result {
        if !self.matches_delimiter(b'{') {
            return self.expect_delimiter(b'{');
        }
        self.read_node(Kind::Block, |parser, _| {
            parser.read_in_brackets(|parser| {
                loop {
                    parser.skip_trivia();
                    match parser.peek_token() {
                        Token::Eof | Token::Delimiter(b'}') => return Ok(()),
                        Token::AtKeyword => parser.read_at_rule(content)?,
                        _ if content == BlockContent::Rules || parser.matches_delimiter(b'&') => parser.read_rule()?,
                        Token::Delimiter(b';') => parser.read_leaf(Kind::Raw, |text| text),
                        _ => {
                            parser.read_declaration()?;
                            parser.eat_delimiter(b';');
                        }
                    }
                }
            })
        })
    }

    pub fn read_declaration(&mut self) -> Result {
        self.read_node(Kind::Declaration, |parser, node| {
            // A property may have a browser hack prefix, such as `*zoom`.
            if !b"*$+#&".iter().any(|&delimiter| parser.eat_delimiter(delimiter)) && parser.eat_delimiter(b'/') {
                parser.eat_delimiter(b'/');
            }
            parser.expect_token(
                if parser.peek_token() == Token::Hash { Token::Hash } else { Token::Ident },
                "a property name",
            )?;
            node.text = parser.get_text_from(node.span.start);
            parser.skip_trivia();
            parser.expect_delimiter(b':')?;
            if node.text.starts_with("--") {
                parser.read_raw(b"!;")?;
            } else {
                parser.skip_trivia();
                parser.read_node(Kind::Value, |parser, _| parser.read_component_values(ValueContext::Declaration))?;
                if parser.nodes.last().is_some_and(|value| value.children.is_empty()) {
                    parser
                        .semantic_error
                        .get_or_insert(errors::invalid_declaration(parser.source.len() as u32, node.text));
                }
            }
            if parser.eat_delimiter(b'!') {
                parser.skip_trivia();
                node.extra = Some(parser.expect_identifier()?);
                parser.skip_trivia();
            }
            let is_at_end = [Token::Eof, Token::Delimiter(b';'), parser.closing_bracket].contains(&parser.peek_token());
            if is_at_end { Ok(()) } else { Err(parser.create_expected_error("a value or `;`")) }
        })
    }
}
