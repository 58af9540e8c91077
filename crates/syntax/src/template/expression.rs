//! Parses the JavaScript expressions and patterns of tags.
//!
//! Upstream: `phases/1-parse/read/expression.js`, `phases/1-parse/read/context.js`.

use sv_base::js_value::{is_ascii_identifier, is_reserved};
use sv_base::{Error, MAX_DEPTH, Result, Span, create_depth_error, errors};

use super::Parser;
use super::compat::PATTERN_BRACKETS;
use super::cursor::get_identifier_length;
use crate::ast::{Expression, ExpressionId};
use crate::js::{ExpressionTerminator, Js, JsNode, JsNodeKind};

/// The longest member chain of the fast path, which has no depth check.
const MAX_FAST_PATH_MEMBERS: usize = 8;

impl<'a> Parser<'a, '_> {
    pub(super) fn allocate_expression_id(&mut self) -> ExpressionId {
        self.id_counts.expressions += 1;
        ExpressionId::new(self.id_counts.expressions - 1)
    }

    pub(super) fn register_expression(&mut self, node: Js<'a>) -> Expression<'a> {
        Expression { id: self.allocate_expression_id(), node }
    }

    /// Reads an expression and the `}` after it.
    pub(super) fn read_expression_and_closing_brace(&mut self) -> Result<Expression<'a>> {
        let node = self.read_expression(ExpressionTerminator::Bracket)?;
        self.expect_closing_brace()?;
        Ok(self.register_expression(node))
    }

    pub(super) fn read_expression(&mut self, terminator: ExpressionTerminator) -> Result<Js<'a>> {
        self.read_expression_in_brackets(*b"{}", terminator)
    }

    /// `brackets` is the pair that encloses the expression, at which loose mode resumes after a syntax error.
    pub(super) fn read_expression_in_brackets(
        &mut self,
        brackets: [u8; 2],
        terminator: ExpressionTerminator,
    ) -> Result<Js<'a>> {
        let start = self.offset;
        if let Some(node) = self.read_simple_expression() {
            self.js_parser.first_operand_span = node.span;
            return Ok(node);
        }
        self.offset = start;
        match self.js_parser.parse_expression_at(start, terminator) {
            Ok((node, end)) => {
                self.offset = end;
                Ok(node)
            }
            Err(error) => self.recover_expression(start, brackets, error),
        }
    }

    /// Returns an empty identifier for the invalid expression at `start` in loose mode, and otherwise `error`.
    pub(super) fn recover_expression(&mut self, start: u32, brackets: [u8; 2], error: Error) -> Result<Js<'a>> {
        self.offset = self.skip_invalid_js(start, brackets, self.convert_eof_error(error))?;
        self.js_parser.first_operand_span = self.get_span_from(start);
        Ok(self.create_identifier(self.get_span_from(start), ""))
    }

    /// The fast path for `a` or `a.b.c` followed by `}`. Most expressions have that form, and need no call to oxc.
    fn read_simple_expression(&mut self) -> Option<Js<'a>> {
        self.skip_whitespace();
        let start = self.offset;
        let mut node = match self.read_bytes(get_identifier_length(self.peek_rest())) {
            "true" => self.create_js_node(self.get_span_from(start), JsNodeKind::Boolean(true)),
            "false" => self.create_js_node(self.get_span_from(start), JsNodeKind::Boolean(false)),
            name if name.is_empty() || is_reserved(name) => return None,
            name => self.create_identifier(self.get_span_from(start), name),
        };
        for _ in 0..MAX_FAST_PATH_MEMBERS {
            if !self.eat_token(".") {
                break;
            }
            let property_start = self.offset;
            let name = self.read_bytes(get_identifier_length(self.peek_rest()));
            if name.is_empty() {
                return None;
            }
            let property = self.create_js_node(self.get_span_from(property_start), JsNodeKind::IdentifierName(name));
            node = self.create_js_node(
                self.get_span_from(start),
                JsNodeKind::Member { object: node, property, computed: false, optional: false },
            );
        }
        self.skip_whitespace();
        self.matches_token("}").then_some(node)
    }

    /// Converts a `name` such as `ui.Button` or `actions?.use-focus`, at offset `start`, to an expression.
    pub(super) fn parse_dotted_name(&self, start: u32, name: &'a str) -> Result<Js<'a>> {
        let mut segments = name.split('.');
        let first_segment = segments.next().unwrap_or(name);
        let root_name = first_segment.strip_suffix('?').unwrap_or(first_segment);
        let mut node = self.create_identifier(Span::with_length(start, root_name.len()), root_name);
        let mut offset = start + first_segment.len() as u32 + 1;
        let mut optional = first_segment.ends_with('?');
        for (depth, segment) in segments.take_while(|segment| !segment.is_empty()).enumerate() {
            if depth > MAX_DEPTH as usize {
                return Err(create_depth_error(offset));
            }
            let property_name = segment.strip_suffix('?').unwrap_or(segment);
            let is_component = self.source[..start as usize].ends_with('<');
            let computed = !is_component && !is_ascii_identifier(property_name);
            let span = Span::with_length(offset, property_name.len());
            let property = self.create_js_node(
                span,
                if computed { JsNodeKind::String(property_name) } else { JsNodeKind::IdentifierName(property_name) },
            );
            node = self.create_js_node(
                Span::new(start, span.end),
                JsNodeKind::Member { object: node, property, computed, optional },
            );
            offset += segment.len() as u32 + 1;
            optional = segment.ends_with('?');
        }
        Ok(node)
    }

    /// Reads an identifier or a destructuring pattern, and its optional type annotation.
    pub(super) fn read_pattern(&mut self) -> Result<Js<'a>> {
        let identifier = self.read_identifier()?;
        if !identifier.get_text().is_empty() {
            self.skip_type_annotation()?;
            return Ok(identifier);
        }
        if !self.matches_token("{") && !self.matches_token("[") {
            return Err(errors::expected_pattern(self.offset, &self.describe_next_token()));
        }
        let pattern = self
            .js_parser
            .parse_pattern_at(self.offset)
            .map_err(|error| self.convert_bracket_error(error, PATTERN_BRACKETS))?;
        self.offset = pattern.span.end;
        self.skip_type_annotation()?;
        Ok(self.arena.alloc(JsNode { span: self.get_span_from(pattern.span.start), ..pattern.clone() }))
    }

    fn skip_type_annotation(&mut self) -> Result {
        let start = self.offset;
        self.skip_whitespace();
        self.offset = if self.js_parser.is_typescript() && self.matches_token(":") {
            self.js_parser.parse_type_annotation_at(self.offset).map_err(|error| self.convert_eof_error(error))?
        } else {
            start
        };
        Ok(())
    }

    /// Converts the value of `let:name={…}`, which is parsed as an expression, to a pattern.
    pub(super) fn convert_to_pattern(&self, node: Js<'a>) -> Js<'a> {
        let kind = match node.map_children(self.arena, |child| self.convert_child_to_pattern(node, child)).kind {
            JsNodeKind::Object(properties) => JsNodeKind::ObjectPattern(properties),
            JsNodeKind::Array(elements) => JsNodeKind::ArrayPattern(elements),
            _ => return node,
        };
        self.arena.alloc(node.with_kind(kind))
    }

    fn convert_child_to_pattern(&self, parent: Js<'a>, child: Js<'a>) -> Js<'a> {
        match (&parent.kind, &child.kind) {
            (JsNodeKind::Object(_), &JsNodeKind::Property { kind, key, value, computed }) => {
                self.arena.alloc(child.with_kind(JsNodeKind::Property {
                    kind,
                    key,
                    value: self.convert_to_pattern(value),
                    computed,
                }))
            }
            (JsNodeKind::Object(_), &JsNodeKind::Spread(argument)) => {
                self.arena.alloc(child.with_kind(JsNodeKind::Rest(argument)))
            }
            (JsNodeKind::Array(_), _) => self.convert_to_pattern(child),
            _ => child,
        }
    }
}
