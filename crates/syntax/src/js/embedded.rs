//! Parses JavaScript in a host language whose syntax delimits each fragment, as the quotes of an attribute do.

use oxc_allocator::Allocator;
use sv_base::{Result, Span, errors};

use super::parse_error::create_unexpected_token_error;
use super::parser::{JsParser, Language, ProgramKind};
use super::scan::{ExpressionTerminator, estimate_expression_end};
use super::tree::*;

/// Parses the fragments of one file. Each fragment must extend to the end of its `span`.
pub struct EmbeddedParser<'a>(JsParser<'a>);

/// Returns the offset of the first unmatched closing bracket at or after `start`, or `source.len()`.
pub fn find_unmatched_bracket(source: &str, start: usize) -> usize {
    estimate_expression_end(source, start, ExpressionTerminator::Bracket, Language::TypeScript).offset
}

impl<'a> EmbeddedParser<'a> {
    pub fn new(arena: &'a Allocator, source: &'a str, is_typescript: bool) -> Self {
        let language = if is_typescript { Language::TypeScript } else { Language::JavaScript };
        EmbeddedParser(JsParser::new(arena, source, language))
    }

    pub fn parse_module(&mut self, span: Span) -> Result<Js<'a>> {
        self.0.parse_program(span, ProgramKind::Module)
    }

    pub fn parse_expression(&mut self, span: Span) -> Result<Js<'a>> {
        let source = self.0.source;
        self.0.source = &source[..span.end as usize];
        let result = self.0.parse_expression_at(span.start, ExpressionTerminator::Bracket);
        self.0.source = source;
        match result {
            Ok((node, end)) if end == span.end => Ok(node),
            Ok((_, end)) => Err(create_unexpected_token_error(source, end)),
            Err(error) if error.code == "unexpected_eof" => {
                Err(errors::js_parse_error(span.end, "Unexpected end of input. Complete the expression"))
            }
            Err(error) => Err(error),
        }
    }

    /// Parses a parameter list without its parentheses.
    pub fn parse_parameters(&mut self, span: Span) -> Result<&'a [Js<'a>]> {
        let arrow = self
            .0
            .parse_wrapped_expression("(", span, "\n)=>{}")?
            .as_arrow_function()
            .filter(|arrow| arrow.body.span.start > span.end);
        arrow
            .map(|arrow| arrow.parameters)
            .ok_or_else(|| errors::js_parse_error(span.start, "Expected a list of parameters, such as `a, b`"))
    }

    /// Parses `span` as the body of an arrow function that starts with `prefix`, such as `(a) => {`.
    pub fn parse_statements(&mut self, prefix: &str, span: Span) -> Result<&'a [Js<'a>]> {
        let arrow = self.0.parse_wrapped_expression(prefix, span, "\n}")?.as_arrow_function();
        arrow
            .map(|arrow| arrow.body.get_statements())
            .ok_or_else(|| errors::js_parse_error(span.start, "Expected a list of statements with balanced braces"))
    }

    /// Returns the comments of all fragments, or the first TypeScript construct that cannot be erased as an error.
    pub fn into_comments(self) -> Result<Vec<Comment>> {
        match self.0.typescript_error {
            Some(error) => Err(error),
            None => Ok(self.0.comments),
        }
    }
}
