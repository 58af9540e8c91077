//! Parses selectors.
//!
//! Upstream (Svelte 4): `parse/read/style.js`.

use sv_base::svelte4::errors;
use sv_base::{Result, Span};

use super::parser::Parser;
use super::token::Token;
use super::{Kind, Node};

impl<'a> Parser<'a> {
    pub fn read_selector_list(&mut self) -> Result {
        self.read_list(Kind::SelectorList, |parser| {
            parser.read_selector()?;
            while parser.eat_delimiter(b',') {
                parser.read_selector()?;
            }
            Ok(())
        })
    }

    fn read_selector(&mut self) -> Result {
        self.read_list(Kind::Selector, |parser| {
            let first_index = parser.nodes.len();
            loop {
                let has_whitespace = parser.skip_trivia();
                if !parser.read_simple_selector()? {
                    return if parser.nodes.len() > first_index {
                        Ok(())
                    } else {
                        Err(parser.create_expected_error("a selector"))
                    };
                }
                let [.., previous, next] = parser.nodes[first_index..] else { continue };
                if has_whitespace && previous.kind != Kind::Combinator && next.kind != Kind::Combinator {
                    let descendant_combinator =
                        Node { kind: Kind::Combinator, span: Span::NONE, text: " ", extra: None, children: &[] };
                    parser.nodes.insert(parser.nodes.len() - 1, descendant_combinator);
                } else if previous.kind == Kind::TypeSelector
                    && previous.text == "ref"
                    && next.kind == Kind::PseudoClassSelector
                {
                    parser.semantic_error.get_or_insert(errors::invalid_ref_selector(previous.span.start));
                }
            }
        })
    }

    /// Reads a simple selector or a combinator. Returns `false` if there is neither.
    fn read_simple_selector(&mut self) -> Result<bool> {
        match self.peek_token() {
            Token::Delimiter(b'[') => self.read_attribute_selector()?,
            Token::Delimiter(b':') => self.read_pseudo_selector()?,
            Token::Delimiter(b'&') => self.read_leaf(Kind::NestingSelector, |_| ""),
            Token::Delimiter(b'>' | b'+' | b'~') => self.read_leaf(Kind::Combinator, |text| text),
            Token::Delimiter(b'/') => self.read_node(Kind::Combinator, |parser, node| {
                parser.skip_token();
                if !parser.get_token_text().eq_ignore_ascii_case("deep") {
                    return Err(parser.create_expected_error("`deep/`"));
                }
                parser.skip_token();
                parser.expect_delimiter(b'/')?;
                node.text = parser.get_text_from(node.span.start);
                Ok(())
            })?,
            Token::Delimiter(b'.') => self.read_node(Kind::ClassSelector, |parser, node| {
                parser.skip_token();
                node.text = parser.expect_identifier()?;
                Ok(())
            })?,
            Token::Hash | Token::Delimiter(b'#') => self.read_node(Kind::IdSelector, |parser, node| {
                node.text = &parser.expect_token(Token::Hash, "an identifier")?[1..];
                Ok(())
            })?,
            Token::Ident | Token::Delimiter(b'*' | b'|') => self.read_qualified_name(Kind::TypeSelector)?,
            Token::Percentage => self.read_numeric(),
            Token::Number => _ = self.expect_token(Token::Percentage, "`%`")?,
            Token::Dimension if self.get_token_text().starts_with('.') => {
                return Err(self.create_expected_error_at(self.get_offset() + 1, "an identifier"));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a name with an optional namespace prefix.
    fn read_qualified_name(&mut self, kind: Kind) -> Result {
        self.read_node(kind, |parser, node| {
            if !parser.matches_delimiter(b'|') && !parser.eat_delimiter(b'*') {
                parser.expect_identifier()?;
            }
            let may_be_operator = kind == Kind::Identifier && parser.peek_non_whitespace(1) == Token::Delimiter(b'=');
            if !may_be_operator && parser.eat_delimiter(b'|') && !parser.eat_delimiter(b'*') {
                parser.expect_identifier()?;
            }
            node.text = parser.get_text_from(node.span.start);
            Ok(())
        })
    }

    fn read_attribute_selector(&mut self) -> Result {
        self.read_node(Kind::AttributeSelector, |parser, node| {
            parser.skip_token();
            parser.skip_trivia();
            parser.read_qualified_name(Kind::Identifier)?;
            parser.skip_trivia();
            if !matches!(parser.peek_token(), Token::Ident | Token::Delimiter(b']')) {
                let start = parser.get_offset();
                if let Token::Delimiter(b'~' | b'^' | b'$' | b'*' | b'|') = parser.peek_token() {
                    parser.skip_token();
                }
                parser.expect_delimiter(b'=')?;
                node.text = parser.get_text_from(start);
                parser.skip_trivia();
                if parser.peek_token() == Token::String {
                    parser.read_string()
                } else {
                    parser.read_identifier()?
                }
                parser.skip_trivia();
            }
            if parser.peek_token() == Token::Ident {
                node.extra = Some(parser.expect_identifier()?);
                parser.skip_trivia();
            }
            parser.expect_delimiter(b']')
        })
    }

    fn read_pseudo_selector(&mut self) -> Result {
        let is_element = self.iter_tokens().nth(1) == Some(Token::Delimiter(b':'));
        let kind = if is_element { Kind::PseudoElementSelector } else { Kind::PseudoClassSelector };
        self.read_node(kind, |parser, node| {
            parser.skip_token();
            parser.eat_delimiter(b':');
            if parser.peek_token() == Token::Function {
                node.text = parser.get_token_text().trim_end_matches('(');
                return parser.read_in_brackets(|parser| parser.read_pseudo_arguments(&node.text.to_ascii_lowercase()));
            }
            node.text = parser.expect_identifier()?;
            if node.is_pseudo_class("global") {
                parser.semantic_error.get_or_insert(errors::css_empty_global(node.span.start));
            }
            Ok(())
        })
    }

    fn read_pseudo_arguments(&mut self, name: &str) -> Result {
        let read = match name {
            "has" | "is" | "matches" | "not" | "where" | "-moz-any" | "-webkit-any" => Self::read_selector_list,
            "host" | "host-context" | "slotted" => Self::read_selector,
            "dir" | "lang" => Self::read_identifier,
            "nth-child" | "nth-last-child" | "nth-last-of-type" | "nth-of-type" => Self::read_nth,
            _ => return self.read_raw(b""),
        };
        self.skip_trivia();
        read(self)?;
        self.skip_trivia();
        Ok(())
    }

    fn read_nth(&mut self) -> Result {
        self.read_node(Kind::Nth, |parser, _| {
            let matches_keyword = |parser: &Self, keyword| parser.get_token_text().eq_ignore_ascii_case(keyword);
            if matches_keyword(parser, "odd") || matches_keyword(parser, "even") {
                parser.read_identifier()?
            } else {
                parser.read_an_plus_b()?
            }
            if parser.peek_non_whitespace(0) != Token::Ident {
                return Ok(());
            }
            parser.skip_trivia();
            if !matches_keyword(parser, "of") {
                return Err(parser.create_expected_error("`of` or `)`"));
            }
            parser.skip_token();
            parser.read_selector_list()
        })
    }

    /// Reads `An+B`. Its token boundaries vary, so the tokens are concatenated before parsing.
    fn read_an_plus_b(&mut self) -> Result {
        self.read_node(Kind::AnPlusB, |parser, node| {
            let mut formula = String::new();
            while matches!(
                parser.peek_non_whitespace(0),
                Token::Number | Token::Dimension | Token::Delimiter(b'+' | b'-')
            ) || parser.peek_token() == Token::Ident && !formula.contains(['n', 'N'])
            {
                parser.skip_trivia();
                formula.push_str(parser.get_token_text());
                parser.skip_token();
            }
            let formula = parser.arena.alloc_str(&formula);
            let (a, b) = formula.split_once(['n', 'N']).map_or((None, formula), |(a, b)| (Some(a), b));
            let is_integer = |text: &str| text.parse::<i64>().is_ok();
            node.text = match a {
                None => "",
                Some("" | "+") => "1",
                Some("-") => "-1",
                Some(a) => a.trim_start_matches('+'),
            };
            node.extra = if a.is_some() && b.is_empty() { None } else { Some(b.trim_start_matches('+')) };
            let is_valid = (a.is_none() || is_integer(node.text)) && node.extra.is_none_or(is_integer);
            if is_valid {
                Ok(())
            } else {
                Err(parser.create_expected_error_at(node.span.start, "an `An+B` expression such as `2n + 1`"))
            }
        })
    }
}
