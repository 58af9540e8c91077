//! Parses the preludes of at-rules.
//!
//! Upstream (Svelte 4): `parse/read/css-tree-cq/css_tree_parse.js`, `parse/read/css-tree-cq/node/media_query.js`,
//! `parse/read/css-tree-cq/node/container_query.js`, `parse/read/css-tree-cq/node/container_feature_style.js`,
//! `parse/read/css-tree-cq/node/query_feature.js`, `parse/read/css-tree-cq/node/query_feature_range.js`,
//! `parse/read/css-tree-cq/node/query_css_function.js`, `parse/read/css-tree-cq/node/comparison.js`,
//! `parse/read/css-tree-cq/node/lookahead_is_range.js`, `parse/read/css-tree-cq/node/index.js`.

use sv_base::Result;

use super::Kind;
use super::parser::Parser;
use super::token::Token;
use super::value::ValueContext;

/// The number of tokens that `matches_feature_range` examines.
const RANGE_LOOKAHEAD: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum QueryKind {
    Media,
    Container,
}

impl Parser<'_> {
    pub fn read_prelude(&mut self, name: &str) -> Result {
        match name {
            "media" => self.read_media_query_list(),
            "container" => self.read_container_query(),
            "nest" | "page" => self.read_selector_list(),
            "supports" => self.expect_conditions(Self::read_supports_conditions),
            "import" => {
                if self.peek_token() == Token::String {
                    self.read_string()
                } else {
                    self.read_url()?
                }
                if let Token::Ident | Token::Delimiter(b'(') = self.peek_non_whitespace(0) {
                    self.read_media_query_list()
                } else {
                    Ok(())
                }
            }
            _ => self.read_component_values(ValueContext::Prelude),
        }
    }

    /// Calls `read`, and returns an error if it appends no node.
    fn expect_conditions(&mut self, read: impl FnOnce(&mut Self) -> Result) -> Result {
        let node_count = self.nodes.len();
        read(self)?;
        if self.nodes.len() > node_count { Ok(()) } else { Err(self.create_expected_error("a condition")) }
    }

    fn read_supports_conditions(&mut self) -> Result {
        let read_content = |parser: &mut Self| {
            parser.skip_trivia();
            let is_declaration =
                parser.peek_token() == Token::Ident && parser.peek_non_whitespace(1) == Token::Delimiter(b':');
            if is_declaration { parser.read_declaration() } else { parser.read_supports_conditions() }
        };
        loop {
            self.skip_trivia();
            match self.peek_token() {
                Token::Ident => self.read_identifier()?,
                Token::Function => self.read_function_with(Kind::Function, |parser, _| parser.read_raw(b""))?,
                Token::Delimiter(b'(') => {
                    self.read_node(Kind::Parentheses, |parser, _| parser.read_in_brackets(read_content))?
                }
                _ => return Ok(()),
            }
        }
    }

    fn read_media_query_list(&mut self) -> Result {
        self.read_list(Kind::MediaQueryList, |parser| {
            loop {
                parser.read_list(Kind::MediaQuery, |parser| {
                    parser.expect_conditions(|parser| parser.read_conditions(QueryKind::Media))
                })?;
                if !parser.eat_delimiter(b',') {
                    return Ok(());
                }
            }
        })
    }

    fn read_container_query(&mut self) -> Result {
        self.read_node(Kind::ContainerQuery, |parser, node| {
            let is_keyword =
                ["none", "and", "not", "or"].iter().any(|word| parser.get_token_text().eq_ignore_ascii_case(word));
            if parser.peek_token() == Token::Ident && !is_keyword {
                node.extra = Some(parser.expect_identifier()?);
            }
            parser.expect_conditions(|parser| parser.read_conditions(QueryKind::Container))
        })?;
        // Svelte 4 always excludes the last character, assuming whitespace before the block. A `)` must be kept.
        if let Some(query) = self.nodes.last_mut()
            && self.source.as_bytes()[query.span.end as usize - 1].is_ascii_whitespace()
        {
            query.span.end -= 1;
        }
        Ok(())
    }

    fn read_conditions(&mut self, kind: QueryKind) -> Result {
        loop {
            self.skip_trivia();
            match self.peek_token() {
                Token::Ident => self.read_identifier()?,
                Token::Function if kind == QueryKind::Container && self.get_token_text() == "style(" => {
                    self.read_feature(Kind::ContainerFeatureStyle)?
                }
                Token::Delimiter(b'(') if self.matches_feature_range() => self.read_feature_range()?,
                Token::Delimiter(b'(') => self.read_feature(Kind::QueryFeature)?,
                _ => return Ok(()),
            }
        }
    }

    fn matches_feature_range(&self) -> bool {
        let mut tokens = (0..RANGE_LOOKAHEAD)
            .map(|skip_count| self.peek_non_whitespace(skip_count))
            .take_while(|token| !matches!(token, Token::Delimiter(b'{' | b')')));
        tokens.clone().any(Token::is_delim_token) && !tokens.any(|token| token == Token::Delimiter(b':'))
    }

    fn read_feature(&mut self, kind: Kind) -> Result {
        self.read_node(kind, |parser, node| {
            parser.read_in_brackets(|parser| {
                parser.skip_trivia();
                node.text = parser.expect_identifier()?;
                parser.skip_trivia();
                if parser.matches_delimiter(b')') {
                    return Ok(());
                }
                parser.expect_delimiter(b':')?;
                parser.skip_trivia();
                parser.read_feature_value()
            })
        })
    }

    fn read_feature_range(&mut self) -> Result {
        let read = |parser: &mut Self| {
            parser.skip_trivia();
            while !matches!(parser.peek_token(), Token::Eof | Token::Delimiter(b')')) {
                if !matches!(parser.peek_token(), Token::Delimiter(b'<' | b'>' | b'=')) {
                    parser.read_feature_value()?;
                    continue;
                }
                parser.read_node(Kind::Comparison, |parser, node| {
                    parser.skip_token();
                    parser.eat_delimiter(b'=');
                    node.text = parser.get_text_from(node.span.start);
                    Ok(())
                })?;
                parser.skip_trivia();
            }
            Ok(())
        };
        self.read_node(Kind::QueryFeatureRange, |parser, _| parser.read_in_brackets(read))
    }

    /// Reads an operand of a feature test and the trivia after it.
    fn read_feature_value(&mut self) -> Result {
        match self.peek_token() {
            Token::Number if self.peek_non_whitespace(1) == Token::Delimiter(b'/') => {
                self.read_node(Kind::Ratio, |parser, node| {
                    node.text = parser.expect_token(Token::Number, "a number")?;
                    parser.skip_trivia();
                    parser.skip_token();
                    parser.skip_trivia();
                    node.extra = Some(parser.expect_token(Token::Number, "a number")?);
                    Ok(())
                })?
            }
            Token::Number | Token::Dimension => self.read_numeric(),
            Token::Ident => self.read_identifier()?,
            Token::Function => self.read_node(Kind::QueryCssFunction, |parser, node| {
                node.text = parser.get_token_text().trim_end_matches('(');
                if !matches!(node.text, "calc" | "clamp" | "max" | "min") {
                    parser.skip_token();
                    return Err(parser.create_expected_error("an argument of `calc`, `clamp`, `max` or `min`"));
                }
                parser.read_in_brackets(|parser| {
                    node.extra = Some(parser.skip_raw(b""));
                    Ok(())
                })
            })?,
            _ => return Err(self.create_expected_error("a number, a length or a keyword")),
        }
        self.skip_trivia();
        Ok(())
    }
}
