//! Parses declaration values, and the preludes of at-rules that have no specific grammar.
//!
//! Upstream (Svelte 4): `parse/read/style.js`.

use sv_base::Result;

use super::Kind;
use super::parser::Parser;
use super::token::{Token, decode_escapes, get_number_length};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValueContext {
    Declaration,
    Prelude,
}

impl<'a> Parser<'a> {
    pub fn read_component_values(&mut self, context: ValueContext) -> Result {
        let first_index = self.nodes.len();
        loop {
            let has_whitespace = self.skip_trivia();
            let next_index = self.nodes.len();
            let has_value = self.read_component_value(context)?;
            // Whitespace next to `+` and `-` is significant, so it becomes part of the operator.
            if has_whitespace && context == ValueContext::Declaration {
                for index in next_index.saturating_sub(1).max(first_index)..self.nodes.len() {
                    let node = &mut self.nodes[index];
                    if node.kind == Kind::Operator && node.text.ends_with(['+', '-']) {
                        let parts = if index < next_index { [node.text, " "] } else { [" ", node.text] };
                        node.text = self.arena.alloc_concat_strs_array(parts);
                    }
                }
            }
            if !has_value {
                return Ok(());
            }
        }
    }

    /// Returns `false` if the current token does not start a component value.
    fn read_component_value(&mut self, context: ValueContext) -> Result<bool> {
        let token = self.peek_token();
        let text = self.get_token_text();
        let mut read_group = |kind| {
            self.read_node(kind, |parser, _| parser.read_in_brackets(|parser| parser.read_component_values(context)))
        };
        match token {
            Token::Delimiter(b'(') => read_group(Kind::Parentheses)?,
            Token::Delimiter(b'[') => read_group(Kind::Brackets)?,
            Token::Hash => self.read_leaf(Kind::Hash, |text| &text[1..]),
            Token::Delimiter(b',' | b'/' | b'*' | b'+' | b'-') => self.read_leaf(Kind::Operator, |text| text),
            Token::Delimiter(b'#') => {
                return Err(self.create_expected_error_at(self.get_offset() + 1, "a hexadecimal color"));
            }
            Token::String => self.read_string(),
            Token::Number | Token::Percentage | Token::Dimension => self.read_numeric(),
            Token::Function if !text.eq_ignore_ascii_case("url(") => self.read_function(context)?,
            Token::Function | Token::Url => self.read_url()?,
            Token::Ident if matches!(self.source.as_bytes()[self.get_offset() as usize..], [b'u' | b'U', b'+', ..]) => {
                self.read_unicode_range()?;
            }
            Token::Ident => self.read_identifier()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn read_identifier(&mut self) -> Result {
        self.read_node(Kind::Identifier, |parser, node| {
            node.text = parser.expect_identifier()?;
            Ok(())
        })
    }

    pub fn read_numeric(&mut self) {
        let (number, unit) = self.get_token_text().split_at(get_number_length(self.get_token_text().as_bytes()));
        let kind = match self.peek_token() {
            Token::Number => Kind::Number,
            Token::Percentage => Kind::Percentage,
            _ => Kind::Dimension,
        };
        self.read_leaf(kind, |_| number);
        if let Some(node) = self.nodes.last_mut() {
            node.extra = Some(unit);
        }
    }

    pub fn read_string(&mut self) {
        let text = self.decode_string(self.get_token_text());
        self.read_leaf(Kind::String, |_| text);
    }

    fn decode_string(&self, string: &'a str) -> &'a str {
        let (quote, rest) = string.split_at(1);
        self.decode_escapes(rest.strip_suffix(quote).unwrap_or(rest))
    }

    fn decode_escapes(&self, text: &'a str) -> &'a str {
        if text.contains('\\') { self.arena.alloc_str(&decode_escapes(text)) } else { text }
    }

    pub fn read_url(&mut self) -> Result {
        let token_text = self.get_token_text();
        if self.peek_token() == Token::Url {
            let text = self.decode_escapes(token_text["url(".len()..].trim_end_matches(')').trim_ascii());
            self.read_leaf(Kind::Url, |_| text);
            return Ok(());
        }
        if !token_text.eq_ignore_ascii_case("url(") {
            return Err(self.create_expected_error("a string or `url(`"));
        }
        self.read_node(Kind::Url, |parser, node| {
            parser.read_in_brackets(|parser| {
                parser.skip_trivia();
                let string = parser.expect_token(Token::String, "a string")?;
                node.text = parser.decode_string(string);
                parser.skip_trivia();
                Ok(())
            })
        })
    }

    /// Reads a function as a node of `kind`. `read_arguments` receives the name of the function.
    pub fn read_function_with(
        &mut self,
        kind: Kind,
        read_arguments: impl FnOnce(&mut Self, &'a str) -> Result,
    ) -> Result {
        self.read_node(kind, |parser, node| {
            node.text = parser.get_token_text().trim_end_matches('(');
            parser.read_in_brackets(|parser| read_arguments(parser, node.text))
        })
    }

    fn read_function(&mut self, context: ValueContext) -> Result {
        self.read_function_with(Kind::Function, |parser, name| match context {
            ValueContext::Declaration if name.eq_ignore_ascii_case("expression") => parser.read_raw(b""),
            ValueContext::Declaration if name.eq_ignore_ascii_case("var") => {
                parser.skip_trivia();
                parser.read_identifier()?;
                parser.skip_trivia();
                if !parser.matches_delimiter(b',') {
                    return Ok(());
                }
                parser.read_leaf(Kind::Operator, |text| text);
                parser.read_raw(b"!;")
            }
            _ => parser.read_component_values(context),
        })
    }

    fn read_unicode_range(&mut self) -> Result {
        self.read_node(Kind::UnicodeRange, |parser, node| {
            parser.skip_token();
            while !parser.get_token_text().is_empty()
                && parser.get_token_text().bytes().all(|byte| byte.is_ascii_hexdigit() || b"+-?".contains(&byte))
            {
                parser.skip_token();
            }
            node.text = parser.get_text_from(node.span.start);
            if node.text.len() > "u+".len() {
                Ok(())
            } else {
                Err(parser.create_expected_error("a hexadecimal number"))
            }
        })
    }
}
