//! Parses expression tags, declaration tags and special tags (`{@…}`), and dispatches block tags.
//!
//! Upstream: `phases/1-parse/state/tag.js`.

use sv_base::{Feature, Result, Span, errors};

use super::Parser;
use crate::ast::*;
use crate::js::{ExpressionTerminator, Js, JsNodeKind, VariableDeclarationKind};

impl<'a> Parser<'a, '_> {
    pub(super) fn read_tag(&mut self) -> Result {
        let start = self.offset;
        self.tag_start = start;
        self.offset += 1;
        self.skip_whitespace();
        let node = if self.eat_token("#") {
            return self.open_block(start);
        } else if self.eat_token(":") {
            return self.continue_block(start);
        } else if (self.options.svelte4 || !self.matches_token("/*") && !self.matches_token("//"))
            && self.eat_token("/")
        {
            return self.close_block();
        } else if self.eat_token("@") {
            self.read_special_tag(start)?
        } else if let Some(declaration) = self.read_declaration()? {
            let expression = self.register_expression(declaration);
            Node::DeclarationTag(self.finish_tag(start, expression))
        } else {
            let expression = self.read_expression_and_closing_brace()?;
            Node::ExpressionTag(self.finish_tag(start, expression))
        };
        self.nodes.push(node);
        Ok(())
    }

    fn finish_tag(&self, start: u32, expression: Expression<'a>) -> &'a Tag<'a> {
        self.arena.alloc(Tag { span: self.get_span_from(start), expression })
    }

    /// Reads the declaration and the closing brace of `{let …}` or `{const …}`. Returns `None` for an expression tag.
    fn read_declaration(&mut self) -> Result<Option<Js<'a>>> {
        if self.options.svelte4 || !self.options.features.contains(Feature::DECLARATION_TAGS) {
            return Ok(None);
        }
        let is_scanned = !self.options.features.contains(Feature::DECLARATION_TAG_DELIMITED_BY_PARSER);
        if is_scanned {
            self.reject_type_keyword()?;
        }
        let start = self.offset;
        let rest = self.peek_rest();
        let length = rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
        let kind = match &rest[..length] {
            "var" | "interface" | "enum" => {
                return Err(errors::declaration_tag_invalid_type(Span::with_length(start, length)));
            }
            "const" => VariableDeclarationKind::Const,
            "let" => VariableDeclarationKind::Let,
            "type" if !is_scanned && !rest[length..].starts_with('}') => VariableDeclarationKind::Let,
            _ => return Ok(None),
        };
        let result =
            if is_scanned { self.parse_scanned_declaration() } else { self.js_parser.parse_declaration_at(start) };
        let (declaration, end) = match result {
            Ok(Some(parsed)) => parsed,
            Ok(None) => return Ok(None),
            Err(error) => {
                let end = self.skip_invalid_js(start, *b"{}", error)?;
                let id = self.create_identifier(Span::from_offset(end), "");
                (self.create_variable_declaration(Span::new(start, end), kind, id, None), end)
            }
        };
        if !matches!(declaration.kind, JsNodeKind::VariableDeclaration { .. }) {
            return Err(errors::declaration_tag_invalid_type(declaration.span));
        }
        let skips_comments = self.options.features.contains(Feature::DECLARATION_TAG_TRAILING_COMMENTS);
        self.offset = if skips_comments { end } else { declaration.span.end };
        self.expect_closing_brace()?;
        Ok(Some(declaration))
    }

    fn create_variable_declaration(
        &self,
        span: Span,
        kind: VariableDeclarationKind,
        id: Js<'a>,
        init: Option<Js<'a>>,
    ) -> Js<'a> {
        let declarator = self.create_js_node(
            Span::new(id.span.start, init.unwrap_or(id).span.end),
            JsNodeKind::VariableDeclarator { id, init },
        );
        self.create_js_node(
            span,
            JsNodeKind::VariableDeclaration { kind, declarations: self.arena.alloc([declarator]) },
        )
    }

    fn read_special_tag(&mut self, start: u32) -> Result<Node<'a>> {
        if self.eat_token("html") {
            self.expect_whitespace()?;
            let expression = self.read_expression_and_closing_brace()?;
            Ok(Node::HtmlTag(self.finish_tag(start, expression)))
        } else if self.eat_token("debug") {
            self.read_debug_tag(start)
        } else if self.eat_token("const") {
            self.read_const_tag(start)
        } else if self.options.svelte4 {
            Err(errors::js_parse_error(
                self.offset - 1,
                "Unknown special tag. Svelte 4 supports `{@html}`, `{@const}` and `{@debug}`",
            ))
        } else if self.eat_token("render") {
            self.read_render_tag(start)
        } else {
            Err(errors::expected_tag(self.offset))
        }
    }

    fn read_debug_tag(&mut self, start: u32) -> Result<Node<'a>> {
        let mut identifiers: &[Js<'a>] = &[];
        if !self.matches_closing_brace() {
            let expression = self.read_expression(ExpressionTerminator::Bracket)?;
            identifiers = if let JsNodeKind::Sequence(expressions) = expression.kind {
                expressions
            } else {
                self.arena.alloc([expression])
            };
        }
        if let Some(argument) = identifiers.iter().find(|node| !node.is_identifier()) {
            return Err(errors::debug_tag_invalid_arguments(argument.span.start));
        }
        self.expect_closing_brace()?;
        Ok(Node::DebugTag(self.arena.alloc(DebugTag { span: self.get_span_from(start), identifiers })))
    }

    /// Returns the pattern and the initializer of `{@const}`.
    fn read_const_assignment(&mut self) -> Result<(Js<'a>, Js<'a>)> {
        let id = self.read_pattern()?;
        self.skip_whitespace();
        self.expect_token("=")?;
        self.skip_whitespace();
        let init_start = self.offset;
        let init = self.read_expression(ExpressionTerminator::Bracket)?;
        if init.is_sequence() && !Span::new(init_start, init.span.start).get_text(self.source).contains('(') {
            return Err(errors::const_tag_invalid_expression(init.span));
        }
        Ok((id, init))
    }

    fn read_const_tag(&mut self, start: u32) -> Result<Node<'a>> {
        self.expect_whitespace()?;
        let (id, init) = if self.options.svelte4 {
            self.read_svelte4_const_assignment(start)
        } else {
            self.read_const_assignment()
        }?;
        self.expect_closing_brace()?;
        let declaration = self.create_variable_declaration(
            Span::new(start + 2, self.offset - 1),
            VariableDeclarationKind::Const,
            id,
            Some(init),
        );
        let expression = self.register_expression(declaration);
        Ok(Node::ConstTag(self.finish_tag(start, expression)))
    }

    fn read_render_tag(&mut self, start: u32) -> Result<Node<'a>> {
        self.expect_whitespace()?;
        let call = self.read_expression(ExpressionTerminator::Bracket)?;
        let span = if call.is_sequence() { call.span } else { self.js_parser.first_operand_span };
        let is_cast = span != call.span || span.get_text(self.source).ends_with('!');
        if is_cast {
            return Err(errors::render_tag_invalid_expression(span));
        }
        let JsNodeKind::Call { callee, arguments, .. } = call.unwrap_optional().kind else {
            return Err(errors::render_tag_invalid_expression(span));
        };
        self.expect_closing_brace()?;
        let arena = self.arena;
        let callee = self.register_expression(callee);
        let arguments = arguments.iter().map(|argument| self.register_expression(argument));
        let arguments = oxc_allocator::ArenaVec::from_iter_in(arguments, &arena).into_arena_slice();
        Ok(Node::RenderTag(arena.alloc(RenderTag { span: self.get_span_from(start), call, callee, arguments })))
    }
}
