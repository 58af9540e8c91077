//! Parses the opening (`{#…}`), continuation (`{:…}`) and closing (`{/…}`) tags of blocks.
//!
//! Upstream: `phases/1-parse/state/tag.js`.

use sv_base::{Error, Feature, Result, Span, errors, svelte4};

use super::Parser;
use super::compat::ANGLE_BRACKETS;
use super::stack::{Branch, OpenNode, create_placeholder_fragment};
use crate::ast::*;
use crate::js::{ExpressionTerminator, Js, JsNodeKind};

impl<'a> Parser<'a, '_> {
    pub(super) fn open_block(&mut self, start: u32) -> Result {
        let span = Span::from_offset(start);
        let keywords: &[&str] = if self.options.svelte4 {
            &["if", "each", "await", "key"]
        } else {
            &["if", "each", "await", "key", "snippet"]
        };
        let Some(&keyword) = keywords.iter().find(|keyword| self.eat_token(keyword)) else {
            let create_error =
                if self.options.svelte4 { svelte4::errors::expected_block_type } else { errors::expected_block_type };
            return Err(create_error(self.offset));
        };
        self.expect_whitespace()?;
        let node = match keyword {
            "if" => OpenNode::If(self.arena.alloc(self.read_if_header(span)?)),
            "each" => self.read_each_header(span)?,
            "snippet" => self.read_snippet_header(span)?,
            "await" => return self.open_await_block(span),
            _ => {
                let expression = self.read_expression_and_closing_brace()?;
                OpenNode::Key(self.arena.alloc(KeyBlock { span, expression, fragment: create_placeholder_fragment() }))
            }
        };
        self.push_open_node(node, Branch::First)
    }

    fn read_if_header(&mut self, span: Span) -> Result<IfBlock<'a>> {
        let test = self.read_expression_and_closing_brace()?;
        Ok(IfBlock { span, is_else_if: false, test, consequent: create_placeholder_fragment(), alternate: None })
    }

    fn read_each_header(&mut self, span: Span) -> Result<OpenNode<'a>> {
        let start = self.offset;
        let mut expression = if self.scans_brackets() {
            self.read_each_expression_with_retry()?
        } else {
            self.read_expression(ExpressionTerminator::As)?
        };
        self.skip_whitespace();
        let mut context = None;
        if self.eat_token("as") {
            self.expect_whitespace()?;
            context = Some(self.read_pattern()?);
            if self.js_parser.is_typescript() {
                self.js_parser.record_each_cast(self.get_span_from(start));
            }
        } else if self.options.svelte4 {
            self.expect_token("as")?;
        } else {
            // In `{#each items, i}`, the index was parsed as the second operand of a sequence.
            if let JsNodeKind::Sequence(&[first, ..]) = expression.kind {
                expression = first;
            }
            self.offset = self.js_parser.first_operand_span.end;
            self.js_parser.discard_comments_from(self.offset);
        }
        self.skip_whitespace();
        let index = if self.eat_token(",") { Some(self.read_each_index()?) } else { None };
        let key = if self.eat_token("(") {
            Some(self.read_each_key().map_err(|error| self.select_each_key_error(start, index, error))?)
        } else {
            None
        };
        if !self.expect_token_unless_loose("}")? {
            if let Some(placeholder) = self.recover_expression_before_keyword(expression, " as ") {
                expression = placeholder;
                context = Some(self.read_pattern()?);
            }
            self.expect_token("}")?;
        }
        let expression = self.register_expression(expression);
        Ok(OpenNode::Each(self.arena.alloc(EachBlock {
            span,
            expression,
            context,
            index,
            key,
            body: create_placeholder_fragment(),
            fallback: None,
        })))
    }

    fn read_each_index(&mut self) -> Result<Js<'a>> {
        self.skip_whitespace();
        let index = self.read_identifier()?;
        if index.get_text().is_empty() {
            return Err(errors::expected_identifier(self.offset, &self.describe_next_token()));
        }
        self.skip_whitespace();
        Ok(index)
    }

    fn read_each_key(&mut self) -> Result<Js<'a>> {
        self.skip_whitespace();
        let key = self.read_expression_in_brackets(*b"()", ExpressionTerminator::Bracket)?;
        self.skip_whitespace();
        self.expect_token(")")?;
        self.skip_whitespace();
        Ok(key)
    }

    /// In TypeScript, the header `a as b, i (key)` at `start` is one expression. Returns the syntax error of that
    /// expression if it is located after `index`, otherwise `key_error`.
    fn select_each_key_error(&mut self, start: u32, index: Option<Js<'a>>, key_error: Error) -> Error {
        if let Some(index) = index
            && self.js_parser.is_typescript()
            && !self.scans_brackets()
            && let Err(header_error) = self.js_parser.parse_expression_at(start, ExpressionTerminator::Bracket)
            && header_error.span.is_some_and(|span| span.start >= index.span.end)
        {
            return header_error;
        }
        key_error
    }

    /// Recovers from `{#each a. as b}`, where `keyword` was parsed as a property name of `expression`. Returns an
    /// empty identifier to replace `expression`, if `keyword` precedes the cursor.
    fn recover_expression_before_keyword(&self, expression: Js<'a>, keyword: &str) -> Option<Js<'a>> {
        let end = self.get_consumed_text().strip_suffix(keyword)?.len() as u32;
        Some(self.create_identifier(Span::new(expression.span.start, end), ""))
    }

    fn open_await_block(&mut self, span: Span) -> Result {
        let mut expression = self.read_expression(ExpressionTerminator::ThenOrCatch)?;
        self.skip_whitespace();
        let mut branch = self.eat_await_keyword().unwrap_or(Branch::First);
        let mut pattern = None;
        if branch != Branch::First && !self.matches_closing_brace() {
            self.expect_whitespace()?;
            pattern = Some(self.read_pattern()?);
        }
        self.skip_whitespace();
        if !self.expect_token_unless_loose("}")? {
            for (keyword, keyword_branch) in [(" then ", Branch::Then), (" catch ", Branch::Catch)] {
                if let Some(placeholder) = self.recover_expression_before_keyword(expression, keyword) {
                    expression = placeholder;
                    pattern = Some(self.read_pattern()?);
                    branch = keyword_branch;
                }
            }
            self.expect_token("}")?;
        }
        let first_branch = AwaitBranch { pattern, body: create_placeholder_fragment() };
        let then = (branch == Branch::Then).then_some(first_branch);
        let catch = (branch == Branch::Catch).then_some(first_branch);
        let block = AwaitBlock { span, expression: self.register_expression(expression), pending: None, then, catch };
        self.push_open_node(OpenNode::Await(self.arena.alloc(block)), branch)
    }

    fn eat_await_keyword(&mut self) -> Option<Branch> {
        if self.eat_token("then") { Some(Branch::Then) } else { self.eat_token("catch").then_some(Branch::Catch) }
    }

    fn read_snippet_header(&mut self, span: Span) -> Result<OpenNode<'a>> {
        let id = self.read_identifier()?;
        if id.get_text().is_empty() && !self.options.loose {
            return Err(errors::expected_identifier(self.offset, &self.describe_next_token()));
        }
        self.skip_whitespace();
        let mut type_parameters = None;
        if self.js_parser.is_typescript() && self.matches_token("<") {
            let start = self.offset;
            self.offset = self
                .js_parser
                .parse_type_parameters_at(start)
                .map_err(|error| self.convert_bracket_error(error, ANGLE_BRACKETS))?;
            type_parameters = Some(Span::new(start + 1, self.offset - 1).get_text(self.source));
            self.skip_whitespace();
        }
        let mut parameters: &[Js<'a>] = &[];
        if !self.eat_token("()") && self.expect_token_unless_loose("(")? {
            (parameters, self.offset) = self
                .js_parser
                .parse_parameters_at(self.offset - 1)
                .map_err(|error| self.convert_parameters_error(error))?;
        }
        self.expect_closing_brace()?;
        let block = SnippetBlock {
            span,
            name: id.get_text(),
            id,
            type_parameters,
            parameters,
            parameters_id: self.allocate_expression_id(),
            body: create_placeholder_fragment(),
        };
        Ok(OpenNode::Snippet(self.arena.alloc(block)))
    }

    pub(super) fn continue_block(&mut self, start: u32) -> Result {
        let colon_offset = self.offset - 1;
        if self.options.svelte4 {
            self.check_svelte4_branch()?;
        }
        let is_if_block = match self.get_current_node() {
            Some(OpenNode::If(_)) => true,
            Some(OpenNode::Each(_)) => false,
            Some(OpenNode::Await(_)) => return self.continue_await_block(colon_offset),
            _ => return Err(errors::block_invalid_continuation_placement(colon_offset)),
        };
        if !self.eat_token("else") {
            let expected: &[&str] = if is_if_block { &["{:else}", "{:else if}"] } else { &["{:else}"] };
            return Err(self.create_unexpected_branch_error(colon_offset, expected));
        }
        if is_if_block && self.eat_token("if") {
            return Err(errors::block_invalid_elseif(colon_offset));
        }
        if self.stack.last().is_some_and(|frame| frame.branch == Branch::Else)
            && self.options.features.contains(Feature::DUPLICATE_ELSE_REJECTED)
        {
            return Err(errors::block_duplicate_clause(colon_offset, "{:else}"));
        }
        self.start_branch(Branch::Else);
        self.skip_whitespace();
        let mut else_if_block = None;
        if is_if_block && self.eat_token("if") {
            self.expect_whitespace()?;
            else_if_block = Some(self.read_if_header(Span::from_offset(start))?);
        } else {
            self.expect_token("}")?;
        }
        if let Some(frame) = self.stack.last_mut() {
            frame.branch_start = self.offset;
        }
        let Some(block) = else_if_block else { return Ok(()) };
        let span = if self.options.svelte4 { Span::from_offset(self.offset) } else { block.span };
        self.push_open_node(OpenNode::If(self.arena.alloc(IfBlock { span, is_else_if: true, ..block })), Branch::First)
    }

    fn continue_await_block(&mut self, colon_offset: u32) -> Result {
        let Some(branch) = self.eat_await_keyword() else {
            return Err(self.create_unexpected_branch_error(colon_offset, &["{:then}", "{:catch}"]));
        };
        if self.get_await_branch_mut(branch).is_some_and(|await_branch| await_branch.is_some()) {
            return Err(errors::block_duplicate_clause(
                colon_offset,
                if branch == Branch::Then { "{:then}" } else { "{:catch}" },
            ));
        }
        let mut pattern = None;
        if !self.eat_token("}") {
            self.expect_whitespace()?;
            pattern = Some(self.read_pattern()?);
            self.expect_closing_brace()?;
        }
        self.start_branch(branch);
        if let Some(await_branch) = self.get_await_branch_mut(branch) {
            *await_branch = Some(AwaitBranch { pattern, body: create_placeholder_fragment() });
        }
        Ok(())
    }

    /// Creates the error for a `{:…}` tag, with its keyword at the cursor, that is none of the `expected` tags.
    fn create_unexpected_branch_error(&self, colon_offset: u32, expected: &[&str]) -> Error {
        errors::expected_token(colon_offset, &expected.join("` or `"), &format!("`{{:{}}}`", self.peek_identifier()))
    }

    fn get_await_branch_mut(&mut self, branch: Branch) -> Option<&mut Option<AwaitBranch<'a>>> {
        let OpenNode::Await(block) = self.get_current_node()? else { return None };
        Some(if branch == Branch::Then { &mut block.then } else { &mut block.catch })
    }

    pub(super) fn close_block(&mut self) -> Result {
        let slash_offset = self.offset - 1;
        if self.options.svelte4 {
            self.prepare_svelte4_block_close()?;
        }
        loop {
            let is_loose = self.options.loose;
            let keyword = match self.get_current_node() {
                Some(OpenNode::If(_)) => Some("if"),
                Some(OpenNode::Each(_)) => Some("each"),
                Some(OpenNode::Await(_)) => Some("await"),
                Some(OpenNode::Key(_)) => Some("key"),
                Some(OpenNode::Snippet(_)) => Some("snippet"),
                Some(OpenNode::Element(element)) if is_loose && element.kind == ElementKind::Regular => None,
                _ => return Err(errors::block_unexpected_close(slash_offset, self.peek_identifier())),
            };
            match keyword {
                Some(keyword) if self.eat_token(keyword) => break,
                Some(keyword) if !is_loose => {
                    let found = format!("`{{/{}}}`", self.peek_identifier());
                    return Err(errors::expected_token(self.offset, &format!("{{/{keyword}}}"), &found));
                }
                _ => self.close_current_node(slash_offset - 1),
            }
        }
        self.expect_closing_brace()?;
        while matches!(self.get_current_node(), Some(OpenNode::If(block)) if block.is_else_if) {
            self.close_current_node(self.offset);
        }
        self.close_current_node(self.offset);
        if self.options.svelte4 {
            self.trim_svelte4_block();
        }
        Ok(())
    }
}
