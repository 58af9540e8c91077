//! Parses selectors.
//!
//! Upstream: `phases/1-parse/read/style.js`.

use std::borrow::Cow;

use sv_base::js_value::{is_whitespace, to_lower_case};
use sv_base::{Feature, Result, Span, errors};

use super::nth::{strip_nth, strip_percentage};
use super::parser::{Parser, allocate_index, move_to_arena};
use super::tree::*;

impl<'a> Parser<'a> {
    /// Reads up to `terminator`, which is `{` for the prelude of a rule and `)` for the arguments of a pseudo-class.
    pub(super) fn read_selector_list(&mut self, terminator: u8) -> Result<SelectorList<'a>> {
        self.skip_trivia()?;
        let start = self.offset;
        let base_index = self.complex_selectors.len();
        let previous_nesting_count = self.nesting_selector_count;
        loop {
            let selector = self.read_complex_selector(terminator)?;
            self.complex_selectors.push(selector);
            if !self.eat_token(",") {
                return Ok(SelectorList {
                    span: Span::new(start as u32, selector.span.end),
                    selectors: move_to_arena(self.arena, &mut self.complex_selectors, base_index),
                    has_nesting: self.nesting_selector_count > previous_nesting_count,
                });
            }
            self.skip_trivia()?;
        }
    }

    /// Reads a selector and the trivia after it. The next byte is then a comma or `terminator`.
    fn read_complex_selector(&mut self, terminator: u8) -> Result<ComplexSelector<'a>> {
        let start = self.offset;
        let relative_base_index = self.relative_selectors.len();
        let simple_base_index = self.simple_selectors.len();
        let mut relative_start = start as u32;
        let mut combinator = None;
        loop {
            if let Some(selector) = self.read_simple_selector(terminator)? {
                self.simple_selectors.push(selector);
            }
            let span = self.get_span_from(start);
            let comment_count = self.comments.len();
            self.skip_trivia()?;
            let is_last = self.is_at_selector_end(terminator);
            let mut next_combinator = None;
            if !is_last {
                // A comment may follow a complex selector, but is an error inside one.
                self.offset = span.end as usize;
                self.comments.truncate(comment_count);
                next_combinator = self.read_combinator();
            }
            if (is_last || next_combinator.is_some()) && self.simple_selectors.len() > simple_base_index {
                self.relative_selectors.push(RelativeSelector {
                    id: RelativeSelectorId::new(allocate_index(&mut self.id_counts.relative_selectors)),
                    span: Span::new(relative_start, span.end),
                    combinator,
                    selectors: move_to_arena(self.arena, &mut self.simple_selectors, simple_base_index),
                });
            }
            if is_last {
                let id = ComplexSelectorId::new(allocate_index(&mut self.id_counts.complex_selectors));
                let children = move_to_arena(self.arena, &mut self.relative_selectors, relative_base_index);
                return Ok(ComplexSelector { id, span, children });
            }
            if let Some(Combinator { span, kind }) = next_combinator {
                relative_start = span.start;
                combinator = next_combinator;
                if self.is_at_selector_end(terminator) {
                    return Err(errors::css_selector_invalid(self.offset as u32, kind.as_str()));
                }
            }
        }
    }

    fn is_at_selector_end(&self, terminator: u8) -> bool {
        self.peek_byte().is_some_and(|byte| byte == b',' || byte == terminator)
    }

    fn read_combinator(&mut self) -> Option<Combinator> {
        let whitespace_start = self.offset;
        self.skip_whitespace();
        let start = self.offset;
        let Some(kind) = self.peek_combinator() else {
            let span = self.get_span_from(whitespace_start);
            return (start > whitespace_start).then_some(Combinator { span, kind: CombinatorKind::Descendant });
        };
        self.offset += kind.as_str().len();
        let span = self.get_span_from(start);
        self.skip_whitespace();
        Some(Combinator { span, kind })
    }

    fn peek_combinator(&self) -> Option<CombinatorKind> {
        match self.peek_byte()? {
            b'>' => Some(CombinatorKind::Child),
            b'+' => Some(CombinatorKind::NextSibling),
            b'~' => Some(CombinatorKind::SubsequentSibling),
            b'|' if self.matches_token("||") => Some(CombinatorKind::Column),
            _ => None,
        }
    }

    /// Returns `None` if the next token is a combinator.
    fn read_simple_selector(&mut self, terminator: u8) -> Result<Option<SimpleSelector<'a>>> {
        let start = self.offset;
        let (name, kind) = if self.peek_byte().is_none() {
            return Err(self.create_eof_error("a CSS selector", if terminator == b')' { ")" } else { "</style>" }));
        } else if self.eat_token(".") {
            (self.read_identifier()?, SimpleSelectorKind::Class)
        } else if self.eat_token("#") {
            (self.read_identifier()?, SimpleSelectorKind::Id)
        } else if self.eat_token("&") {
            self.nesting_selector_count += 1;
            ("&", SimpleSelectorKind::Nesting)
        } else if self.eat_token("::") {
            return self.read_pseudo_element(start).map(Some);
        } else if self.eat_token(":") {
            let name = self.read_pseudo_name()?;
            (name, SimpleSelectorKind::PseudoClass(PseudoClassKind::from_name(name), self.read_arguments()?))
        } else if self.eat_token("[") {
            self.read_attribute_selector()?
        } else if terminator == b')'
            && let Some(rest) = strip_nth(self.peek_rest(), self.features)
        {
            (self.read_bytes(self.peek_rest().len() - rest.len()), SimpleSelectorKind::Nth)
        } else if let Some(rest) = strip_percentage(self.peek_rest()) {
            (self.read_bytes(self.peek_rest().len() - rest.len()), SimpleSelectorKind::Percentage)
        } else if self.peek_combinator().is_some() {
            return Ok(None);
        } else {
            self.read_type_selector()?
        };
        Ok(Some(SimpleSelector { span: self.get_span_from(start), name, kind }))
    }

    fn read_type_selector(&mut self) -> Result<(&'a str, SimpleSelectorKind<'a>)> {
        let first_name = self.read_type_name()?;
        if !self.eat_token("|") {
            return Ok((first_name, SimpleSelectorKind::Type { namespace: None }));
        }
        if !self.features.contains(Feature::CSS_TYPE_SELECTOR_NAMESPACE) {
            return Ok((self.read_identifier()?, SimpleSelectorKind::Type { namespace: None }));
        }
        Ok((self.read_type_name()?, SimpleSelectorKind::Type { namespace: Some(first_name) }))
    }

    fn read_type_name(&mut self) -> Result<&'a str> {
        if self.eat_token("*") { Ok("*") } else { self.read_identifier() }
    }

    /// `start` is the offset of the `::`, which is already consumed.
    fn read_pseudo_element(&mut self, start: usize) -> Result<SimpleSelector<'a>> {
        let name = self.read_pseudo_name()?;
        let name_span = self.get_span_from(start);
        let arguments = self.read_arguments()?;
        if !self.features.contains(Feature::CSS_PSEUDO_ELEMENT_ARGUMENTS) {
            return Ok(SimpleSelector { span: name_span, name, kind: SimpleSelectorKind::PseudoElement(None) });
        }
        Ok(SimpleSelector { span: self.get_span_from(start), name, kind: SimpleSelectorKind::PseudoElement(arguments) })
    }

    fn read_pseudo_name(&mut self) -> Result<&'a str> {
        let name = self.read_identifier()?;
        if self.features.contains(Feature::CSS_LOWERCASES_PSEUDO_NAMES)
            && let Cow::Owned(lowercase_name) = to_lower_case(name)
        {
            return Ok(self.arena.alloc_str(&lowercase_name));
        }
        Ok(name)
    }

    fn read_arguments(&mut self) -> Result<Option<&'a SelectorList<'a>>> {
        if !self.eat_token("(") {
            return Ok(None);
        }
        let list = self.with_depth_limit(|parser| parser.read_selector_list(b')'))?;
        self.offset += ")".len();
        Ok(Some(self.arena.alloc(list)))
    }

    fn read_attribute_selector(&mut self) -> Result<(&'a str, SimpleSelectorKind<'a>)> {
        self.skip_whitespace();
        let name = self.read_identifier()?;
        self.skip_whitespace();
        let mut comparison = None;
        if let Some(matcher) = AttributeMatcher::ALL.into_iter().find(|matcher| self.matches_token(matcher.as_str())) {
            self.offset += matcher.as_str().len();
            self.skip_whitespace();
            comparison = Some((matcher, self.read_attribute_value()?));
            self.skip_whitespace();
        }
        let flags = self.read_bytes(self.peek_rest().bytes().take_while(u8::is_ascii_alphabetic).count());
        self.skip_whitespace();
        self.expect_token("]")?;
        let selector = AttributeSelector { comparison, flags: (!flags.is_empty()).then_some(flags) };
        Ok((name, SimpleSelectorKind::Attribute(self.arena.alloc(selector))))
    }

    /// Returns the value without its quotes, and with its escapes as written.
    fn read_attribute_value(&mut self) -> Result<&'a str> {
        let quote = self.peek_rest().chars().next().filter(|character| matches!(character, '"' | '\''));
        let quote_length = quote.map_or(0, char::len_utf8);
        self.offset += quote_length;
        let value = if self.features.contains(Feature::CSS_DECODES_ATTRIBUTE_SELECTORS) {
            self.read_verbatim_attribute_value(quote)?
        } else {
            self.read_trimmed_attribute_value(quote)?
        };
        self.offset += quote_length;
        Ok(value)
    }

    /// Reads up to `quote`, or without one up to `]` or whitespace that is not part of an escape.
    fn read_verbatim_attribute_value(&mut self, quote: Option<char>) -> Result<&'a str> {
        let start = self.offset;
        loop {
            match self.peek_rest().chars().next() {
                None => return Err(self.create_eof_error("a CSS attribute selector", "]")),
                Some('\\') => _ = self.read_escape(),
                Some(character) if quote == Some(character) => break,
                Some(character) if quote.is_none() && (character == ']' || is_whitespace(character)) => break,
                Some(character) => self.offset += character.len_utf8(),
            }
        }
        Ok(&self.source[start..self.offset])
    }
}
