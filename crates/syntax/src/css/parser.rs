//! Parses rules, at-rules, blocks and declarations.
//!
//! Upstream: `phases/1-parse/read/style.js`.

use oxc_allocator::Allocator;
use sv_base::js_value::{is_whitespace, trim_whitespace};
use sv_base::{Feature, Features, MAX_DEPTH, Result, Span, create_depth_error, errors};

use super::token::count_ascii_name_bytes;
use super::tree::*;

pub(super) struct Parser<'a> {
    pub arena: &'a Allocator,
    pub source: &'a str,
    pub features: Features,
    pub offset: usize,
    pub id_counts: IdCounts,
    /// The number of `&` selectors before `offset`.
    pub nesting_selector_count: usize,
    pub comments: Vec<Comment<'a>>,
    depth: u32,
    // Stacks of the parsed children of every open node, outermost first.
    block_items: Vec<BlockItem<'a>>,
    pub complex_selectors: Vec<ComplexSelector<'a>>,
    pub relative_selectors: Vec<RelativeSelector<'a>>,
    pub simple_selectors: Vec<SimpleSelector<'a>>,
}

/// Parses the content of a `<style>` element, from `start` to `</style` or the end of `source`.
pub fn parse_style_content<'a>(
    arena: &'a Allocator,
    source: &'a str,
    start: u32,
    features: Features,
) -> Result<StyleSheet<'a>> {
    Parser::new(arena, source, start as usize, features).read_stylesheet(Some("</style"))
}

/// Parses a CSS file.
pub fn parse_stylesheet<'a>(arena: &'a Allocator, source: &'a str, features: Features) -> Result<StyleSheet<'a>> {
    Parser::new(arena, source, 0, features).read_stylesheet(None)
}

/// Moves the entries of `stack` from `base_index` on to `arena`.
pub(super) fn move_to_arena<'a, T: Copy>(arena: &'a Allocator, stack: &mut Vec<T>, base_index: usize) -> &'a [T] {
    let children = arena.alloc_slice_copy(&stack[base_index..]);
    stack.truncate(base_index);
    children
}

/// Increments `count` and returns its previous value.
pub(super) fn allocate_index(count: &mut usize) -> usize {
    std::mem::replace(count, *count + 1)
}

impl<'a> Parser<'a> {
    fn new(arena: &'a Allocator, source: &'a str, offset: usize, features: Features) -> Self {
        Parser {
            arena,
            source,
            features,
            offset,
            id_counts: IdCounts::default(),
            nesting_selector_count: 0,
            comments: Vec::new(),
            depth: 0,
            block_items: Vec::with_capacity(32),
            complex_selectors: Vec::new(),
            relative_selectors: Vec::new(),
            simple_selectors: Vec::new(),
        }
    }

    fn read_stylesheet(mut self, end_tag: Option<&str>) -> Result<StyleSheet<'a>> {
        let start = self.offset;
        loop {
            self.skip_trivia()?;
            // At the top level, CSS ignores the delimiters of an HTML comment, but not the text between them.
            if self.features.contains(Feature::CSS_IGNORES_HTML_COMMENT_DELIMITERS)
                && (self.eat_token("<!--") || self.eat_token("-->"))
            {
                continue;
            }
            let item = match self.peek_byte() {
                None => break,
                Some(_) if end_tag.is_some_and(|end_tag| self.matches_token(end_tag)) => break,
                Some(b'@') => self.read_at_rule()?,
                Some(_) => self.read_rule()?,
            };
            self.block_items.push(item);
        }
        Ok(StyleSheet {
            span: self.get_span_from(start),
            text: &self.source[start..self.offset],
            children: self.arena.alloc_slice_copy(&self.block_items),
            comments: self.arena.alloc_slice_copy(&self.comments),
            id_counts: self.id_counts,
        })
    }

    /// Runs `read` one nesting level deeper, or fails at `MAX_DEPTH`.
    pub(super) fn with_depth_limit<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(create_depth_error(self.offset as u32));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn read_at_rule(&mut self) -> Result<BlockItem<'a>> {
        let start = self.offset;
        self.offset += "@".len();
        let name = self.read_identifier()?;
        let name_end = self.offset as u32;
        let prelude = self.read_value()?;
        let block = if self.matches_token("{") {
            Some(self.with_depth_limit(Self::read_block)?)
        } else {
            self.expect_token(";")?;
            None
        };
        let span = self.get_span_from(start);
        Ok(BlockItem::AtRule(self.arena.alloc(AtRule { span, name, name_end, prelude, block })))
    }

    fn read_rule(&mut self) -> Result<BlockItem<'a>> {
        let start = self.offset;
        let id = RuleId::new(allocate_index(&mut self.id_counts.rules));
        let prelude = self.read_selector_list(b'{')?;
        let block = self.with_depth_limit(Self::read_block)?;
        Ok(BlockItem::Rule(self.arena.alloc(Rule { id, span: self.get_span_from(start), prelude, block })))
    }

    fn read_block(&mut self) -> Result<Block<'a>> {
        let start = self.offset;
        let base_index = self.block_items.len();
        self.offset += "{".len();
        while self.peek_byte().is_some() {
            self.skip_trivia()?;
            let item = match self.peek_byte() {
                Some(b'}') => break,
                Some(b'@') => self.read_at_rule()?,
                _ => self.read_rule_or_declaration()?,
            };
            self.block_items.push(item);
        }
        self.expect_token("}")?;
        let children = move_to_arena(self.arena, &mut self.block_items, base_index);
        Ok(Block { span: self.get_span_from(start), children })
    }

    /// Looks ahead to the next delimiter, which distinguishes the rule `a:hover {` from the declaration `a:hover;`.
    fn read_rule_or_declaration(&mut self) -> Result<BlockItem<'a>> {
        let start = self.offset;
        let comment_count = self.comments.len();
        self.read_value()?;
        let is_rule = self.matches_token("{");
        let value_end = (self.comments.len() == comment_count).then_some(self.offset);
        self.offset = start;
        self.comments.truncate(comment_count);
        if is_rule { self.read_rule() } else { self.read_declaration(value_end).map(BlockItem::Declaration) }
    }

    /// `value_end` is the offset at which the lookahead stopped, or `None` if the lookahead found a comment.
    fn read_declaration(&mut self, value_end: Option<usize>) -> Result<Declaration<'a>> {
        let start = self.offset;
        let rest = self.peek_rest();
        let ascii_name_length = count_ascii_name_bytes(rest);
        let property_length = rest[ascii_name_length..]
            .find(|character| character == ':' || is_whitespace(character))
            .map_or(rest.len(), |index| ascii_name_length + index);
        let property = self.read_bytes(property_length);
        self.skip_whitespace();
        self.eat_token(":");
        let property_span = self.get_span_from(start);
        self.skip_whitespace();
        let value = match value_end {
            Some(end) if property_length == ascii_name_length => trim_whitespace(self.read_bytes(end - self.offset)),
            _ => self.read_value()?,
        };
        let declaration = Declaration { span: self.get_span_from(start), property, value };
        if value.is_empty() && !declaration.is_custom_property() {
            return Err(errors::css_empty_declaration(property_span, property));
        }
        if !self.matches_token("}") {
            self.expect_token(";")?;
        }
        Ok(declaration)
    }

    pub(super) fn get_span_from(&self, start: usize) -> Span {
        Span::new(start as u32, self.offset as u32)
    }
}
