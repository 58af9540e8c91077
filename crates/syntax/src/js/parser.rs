//! Parses one JavaScript fragment of a file with oxc and converts the result to `JsNode`.
//!
//! Upstream: `phases/1-parse/acorn.js`.

use oxc_allocator::Allocator;
use oxc_ast::ast as oxc;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
use sv_base::{Error, Result, Span, errors};

use super::convert::Converter;
use super::depth::{ScanEnd, check_depth_from};
use super::oxc_fragments::{OxcFragment, OxcFragments, OxcNode};
use super::parse_error::{ParseError, create_unexpected_token_error, is_ignored_diagnostic};
use super::scan::{
    ExpressionTerminator, Scanner, Token, collect_comment_spans, estimate_expression_end, estimate_statement_end,
    has_newline, skip_angle_brackets, skip_brackets,
};
use super::tree::*;

const OPTIONS: ParseOptions = ParseOptions {
    parse_regular_expression: true,
    allow_return_outside_function: false,
    preserve_parens: false,
    allow_v8_intrinsics: false,
    enable_ident_hashes: false,
    build_module_record: false,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    JavaScript,
    TypeScript,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ProgramKind {
    /// A complete module, whose exports must be declared in it.
    Module,
    /// The content of a `<script>`, which may export a declaration of the template.
    ComponentScript,
}

/// Parses the JavaScript of one file.
pub(crate) struct JsParser<'a> {
    pub arena: &'a Allocator,
    pub source: &'a str,
    pub language: Language,
    pub comments: Vec<Comment>,
    /// See `Root::typescript_error`.
    pub typescript_error: Option<Error>,
    /// The span of the last parsed expression, or of its first operand if it is a sequence. Unlike the span of the
    /// node, it includes type assertions.
    pub first_operand_span: Span,
    /// `Some` if the caller requests oxc's ASTs.
    pub oxc_fragments: Option<OxcFragments<'a>>,
}

/// The output of oxc. Adding `base_offset` to its offsets, modulo 2³², gives source offsets.
struct ParsedProgram<'a> {
    program: &'a oxc::Program<'a>,
    base_offset: u32,
}

/// Parses a `.svelte.js` file.
pub fn parse_module<'a>(arena: &'a Allocator, source: &'a str) -> Result<(Js<'a>, Vec<Comment>)> {
    let mut parser = JsParser::new(arena, source, Language::JavaScript);
    let program = parser.parse_program(Span::with_length(0, source.len()), ProgramKind::Module)?;
    Ok((program, parser.comments))
}

impl<'a> JsParser<'a> {
    pub fn new(arena: &'a Allocator, source: &'a str, language: Language) -> Self {
        JsParser {
            arena,
            source,
            language,
            comments: Vec::new(),
            typescript_error: None,
            first_operand_span: Span::NONE,
            oxc_fragments: None,
        }
    }

    pub fn is_typescript(&self) -> bool {
        self.language == Language::TypeScript
    }

    pub fn parse_program(&mut self, span: Span, kind: ProgramKind) -> Result<Js<'a>> {
        let source = &self.source[..span.end as usize];
        check_depth_from(source, span.start as usize, ScanEnd::EndOfSource, self.language)?;
        let parsed = self.parse_wrapped("", span, "").map_err(|error| error.to_error(source))?;
        let program =
            self.convert_parsed(&parsed, |converter| converter.convert_program(parsed.program, span, kind))?;
        self.record_fragment(&parsed, span, OxcNode::Program(parsed.program));
        Ok(program)
    }

    /// Parses the longest expression at `start`. Also returns its end offset, including trailing comments.
    pub fn parse_expression_at(&mut self, start: u32, terminator: ExpressionTerminator) -> Result<(Js<'a>, u32)> {
        let estimate = estimate_expression_end(self.source, start as usize, terminator, self.language);
        let span = self.check_span_depth(start, estimate.offset)?;
        // The fast path needs no wrapper and no copy, but oxc's `parse_expression` returns neither comments nor
        // irregular whitespace.
        if !estimate.may_have_comments
            && span.get_text(self.source).is_ascii()
            && let Ok(expression) = self.create_oxc_parser(span.get_text(self.source)).parse_expression()
        {
            let mut converter = Converter::new(self, start);
            let node = converter.convert_expression(&expression);
            converter.into_result(())?;
            self.first_operand_span = get_first_operand_span(&expression, start);
            if let Some(OxcFragments(fragments)) = &mut self.oxc_fragments {
                let oxc_node = OxcNode::Expression(self.arena.alloc(expression));
                fragments.push(OxcFragment { span, base_offset: start, node: oxc_node, comments: &[] });
            }
            return Ok((node, span.end));
        }
        let (parsed, end) = match self.parse_wrapped("(", span, "\n)") {
            // The estimate is wrong if it ends at a bracket inside a line comment.
            Ok(parsed) if !parsed.is_end_in_line_comment(span, self.source) => (parsed, span.end),
            _ => self.parse_longest_expression(start)?,
        };
        let expression = parsed.get_expression().ok_or_else(|| create_unexpected_token_error(self.source, start))?;
        let node = self.convert_parsed(&parsed, |converter| converter.convert_expression(expression))?;
        self.first_operand_span = get_first_operand_span(expression, parsed.base_offset);
        self.record_fragment(&parsed, Span::new(start, end), OxcNode::Expression(expression));
        Ok((node, end))
    }

    /// Records the `{#each}` header at `span` as a TypeScript `as` expression, if it parses as one. Svelte parses it
    /// that way, which affects the public AST.
    pub fn record_each_cast(&mut self, span: Span) {
        if self.oxc_fragments.is_some()
            && let Ok(parsed) = self.parse_wrapped("(", span, "\n)")
            && let Some(expression) = parsed.get_expression()
            && let Some(OxcFragments(fragments)) = &mut self.oxc_fragments
            && let Some(fragment) = fragments.iter_mut().rfind(|fragment| fragment.span.start <= span.start)
            && fragment.span.start == span.start
        {
            let node = OxcNode::EachCast(expression);
            let comments = &parsed.program.comments;
            *fragment = OxcFragment { span: fragment.span, base_offset: parsed.base_offset, node, comments };
        }
    }

    pub fn discard_comments_from(&mut self, start: u32) {
        while self.comments.pop_if(|comment| comment.span.start >= start).is_some() {}
    }

    /// Replaces the comments at or after `start` with those between `start` and the offset of `error`.
    pub fn recover_comments(&mut self, start: u32, error: &Error) {
        self.discard_comments_from(start);
        let limit = error.span.map_or(start, |span| span.start);
        for span in collect_comment_spans(self.source, start as usize, limit as usize) {
            self.comments.push(Comment {
                span,
                is_block: span.get_text(self.source).starts_with("/*"),
                has_next_in_group: false,
            });
        }
    }

    /// Records a comment between attributes.
    pub fn add_tag_comment(&mut self, span: Span) {
        let is_block = span.get_text(self.source).starts_with("/*");
        self.comments.push(Comment { span, is_block, has_next_in_group: false });
        if let Some(OxcFragments(fragments)) = &mut self.oxc_fragments {
            fragments.push(OxcFragment { span, base_offset: 0, node: OxcNode::TagComment, comments: &[] });
        }
    }

    /// The slow path: parses the rest of the source to find the first token that cannot continue the expression.
    fn parse_longest_expression(&self, start: u32) -> Result<(ParsedProgram<'a>, u32)> {
        let rest = self.check_span_depth(start, self.source.len())?;
        let text = rest.get_text(self.source);
        let diagnostics = self.create_oxc_parser(text).parse_expression().err();
        let error = diagnostics.and_then(|diagnostics| Some(ParseError::new(diagnostics.first()?, text, start)));
        let end = match &error {
            None => rest.end,
            Some(error) if error.is_unexpected_token(self) => error.offset,
            Some(error) => return Err(self.find_first_error(start, error)),
        };
        match self.parse_wrapped("(", Span::new(start, end), "\n)") {
            Ok(parsed) => Ok((parsed, end)),
            Err(retry_error) => Err(self.find_first_error(start, &error.unwrap_or(retry_error))),
        }
    }

    /// oxc's `parse_expression` reports only `fatal_error`. Reparses from `start` to find an earlier error that caused
    /// it.
    fn find_first_error(&self, start: u32, fatal_error: &ParseError) -> Error {
        let end = self.source.ceil_char_boundary(fatal_error.offset as usize + "/>".len()) as u32;
        match self.parse_wrapped("(", Span::new(start, end), "") {
            Err(error) if error.offset < fatal_error.offset || error.is_unterminated_regex() => {
                self.convert_error(&error)
            }
            _ => self.convert_error(fatal_error),
        }
    }

    /// Parses the array or object pattern at `start`.
    pub fn parse_pattern_at(&mut self, start: u32) -> Result<Js<'a>> {
        let span = self.check_span_depth(start, skip_brackets(self.source, start as usize))?;
        let parsed = self.parse_fragment("var ", span, "=0")?;
        match parsed.program.body.first() {
            Some(oxc::Statement::VariableDeclaration(declaration)) => {
                let pattern = &declaration.declarations[0].id;
                self.record_fragment(&parsed, span, OxcNode::Pattern(pattern));
                self.convert_parsed(&parsed, |converter| converter.convert_template_pattern(pattern))
            }
            _ => Err(errors::expected_pattern(start, &super::describe_next_token(&self.source[start as usize..]))),
        }
    }

    /// Parses the type annotation whose `:` is at `colon_offset`, and returns its end offset.
    pub fn parse_type_annotation_at(&mut self, colon_offset: u32) -> Result<u32> {
        let parsed = self.parse_statement("type T=", colon_offset + 1)?;
        let Some(oxc::Statement::TSTypeAliasDeclaration(alias)) = parsed.program.body.first() else {
            return Err(errors::js_parse_error(colon_offset, "Expected a type after `:`"));
        };
        // The span of the alias may include a semicolon, and the span of the type excludes its parentheses.
        let mut end = parsed.base_offset.wrapping_add(alias.span.end);
        if self.source[..end as usize].ends_with(';') {
            end -= 1;
        }
        self.record_fragment(&parsed, Span::new(colon_offset, end), OxcNode::Type(&alias.type_annotation));
        self.convert_parsed(&parsed, |converter| converter.erase_types(Some(&alias.type_annotation)))?;
        Ok(end)
    }

    /// Parses the type parameters whose `<` is at `start`, and returns their end offset.
    pub fn parse_type_parameters_at(&mut self, start: u32) -> Result<u32> {
        let span = self.check_span_depth(start, skip_angle_brackets(self.source, start as usize))?;
        let parsed = self.parse_fragment("function f", span, "(){}")?;
        if let Some(oxc::Statement::FunctionDeclaration(function)) = parsed.program.body.first() {
            self.convert_parsed(&parsed, |converter| converter.erase_types(function.type_parameters.as_deref()))?;
        }
        Ok(span.end)
    }

    /// Parses the parameters whose `(` is at `start`. Also returns their end offset.
    pub fn parse_parameters_at(&mut self, start: u32) -> Result<(&'a [Js<'a>], u32)> {
        let span = self.check_span_depth(start, skip_brackets(self.source, start as usize))?;
        let parsed = self.parse_fragment("", span, "=>{}")?;
        if let Some(oxc::Statement::ExpressionStatement(statement)) = parsed.program.body.first()
            && let oxc::Expression::ArrowFunctionExpression(arrow) = &statement.expression
        {
            self.record_fragment(&parsed, span, OxcNode::Parameters(&arrow.params));
            return self
                .convert_parsed(&parsed, |converter| (converter.convert_snippet_parameters(&arrow.params), span.end));
        }
        Err(errors::js_parse_error(start, "Expected a parameter list, such as `(a, b)`"))
    }

    /// Parses the statement at `start`. Also returns its end offset, including trailing comments. Returns `None`
    /// without side effects for an expression statement.
    pub fn parse_declaration_at(&mut self, start: u32) -> Result<Option<(Js<'a>, u32)>> {
        // oxc parses a `let` without a binding as an identifier, and then reports an unrelated later error.
        let mut tokens = Scanner::new(self.source, start as usize);
        if tokens.next() == Some(Token::Word(b"let"))
            && !matches!(tokens.next(), Some(Token::Word(_) | Token::OpenBracket))
        {
            return Err(errors::js_parse_error(start, "Expected an identifier or a destructuring pattern after `let`"));
        }
        let parsed = self.parse_statement("", start)?;
        if let [statement] = &parsed.program.body[..] {
            // Automatic semicolon insertion applies only before `}` or a line break.
            let statement_end = (start + statement.span().end) as usize;
            let input_end = start as usize + parsed.program.source_text.len();
            let is_terminated =
                self.source[..statement_end].ends_with(';') || has_newline(self.source, statement_end, input_end);
            if !is_terminated && self.source[input_end..].starts_with([')', ']']) {
                return Err(create_unexpected_token_error(self.source, input_end as u32));
            }
        }
        match &parsed.program.body[..] {
            [] | [oxc::Statement::ExpressionStatement(_), ..] => Ok(None),
            [statement, rest @ ..] => {
                let end = start + rest.first().map_or(parsed.program.span.end, |next| next.span().start);
                let node = self.convert_parsed(&parsed, |converter| converter.convert_statement(statement))?;
                self.record_fragment(&parsed, Span::new(start, end), OxcNode::Statement(statement));
                Ok(Some((node, end)))
            }
        }
    }

    /// Parses the concatenation of `prefix`, the text of `span` and `suffix` as one expression.
    pub(super) fn parse_wrapped_expression(&mut self, prefix: &str, span: Span, suffix: &str) -> Result<Js<'a>> {
        let source = &self.source[..span.end as usize];
        check_depth_from(source, span.start as usize, ScanEnd::EndOfSource, self.language)?;
        let parsed = self.parse_wrapped(prefix, span, suffix).map_err(|error| error.to_error(source))?;
        if parsed.program.body.len() == 1
            && let Some(expression) = parsed.get_expression()
        {
            return self.convert_parsed(&parsed, |converter| converter.convert_expression(expression));
        }
        Err(errors::js_parse_error(span.start, "Unmatched closing bracket. Remove it, or add the opening bracket"))
    }

    /// Parses `prefix` and the source at `start`, up to the end of the first statement.
    fn parse_statement(&self, prefix: &str, start: u32) -> Result<ParsedProgram<'a>> {
        let estimate =
            estimate_expression_end(self.source, start as usize, ExpressionTerminator::Bracket, Language::TypeScript);
        let span = self.check_span_depth(start, estimate.offset)?;
        self.parse_wrapped(prefix, span, "").or_else(|error| {
            let error_offset = error.offset as usize;
            let end = if prefix.is_empty() {
                estimate_statement_end(self.source, start as usize, error_offset)
            } else {
                Some(error_offset)
            };
            let end = end.filter(|&end| self.source.is_char_boundary(end));
            let retried = end.and_then(|end| self.parse_wrapped(prefix, Span::new(start, end as u32), "").ok());
            retried.ok_or_else(|| self.convert_error(&error))
        })
    }

    /// Like `parse_wrapped`, for callers that do not retry after an error.
    fn parse_fragment(&self, prefix: &str, span: Span, suffix: &str) -> Result<ParsedProgram<'a>> {
        self.parse_wrapped(prefix, span, suffix).map_err(|error| self.convert_error(&error))
    }

    /// Parses the concatenation of `prefix`, the text of `span` and `suffix` as a program.
    fn parse_wrapped(
        &self,
        prefix: &str,
        span: Span,
        suffix: &str,
    ) -> std::result::Result<ParsedProgram<'a>, ParseError> {
        let text = match span.get_text(self.source) {
            text if prefix.is_empty() && suffix.is_empty() => text,
            text => self.arena.alloc_concat_strs_array([prefix, text, suffix]),
        };
        let base_offset = span.start.wrapping_sub(prefix.len() as u32);
        let result = self.create_oxc_parser(text).parse();
        if let Some(diagnostic) = result
            .diagnostics
            .iter()
            .find(|diagnostic| result.fatal_error || !(self.is_typescript() && is_ignored_diagnostic(diagnostic)))
        {
            let error = ParseError::new(diagnostic, text, base_offset);
            return Err(ParseError { offset: error.offset.clamp(span.start, span.end), ..error });
        }
        // oxc accepts U+0085 and U+200B as whitespace, but ECMAScript does not.
        let is_invalid = |whitespace: &&oxc_span::Span| matches!(whitespace.source_text(text), "\u{85}" | "\u{200B}");
        if let Some(whitespace) = result.irregular_whitespaces.iter().find(is_invalid) {
            let message = format!("Invalid character {:?}. Replace it with a space", whitespace.source_text(text));
            return Err(ParseError { offset: base_offset.wrapping_add(whitespace.start), message });
        }
        Ok(ParsedProgram { program: self.arena.alloc(result.program), base_offset })
    }

    fn create_oxc_parser(&self, text: &'a str) -> Parser<'a> {
        let source_type = if self.is_typescript() { SourceType::ts().with_module(true) } else { SourceType::mjs() };
        Parser::new(self.arena, text, source_type)
            .with_options(ParseOptions { preserve_parens: self.oxc_fragments.is_some(), ..OPTIONS })
    }

    /// Returns the span from `start` to `end`, if its nesting depth is safe for oxc.
    fn check_span_depth(&self, start: u32, end: usize) -> Result<Span> {
        check_depth_from(&self.source[..end], start as usize, ScanEnd::UnmatchedBracket, self.language)?;
        Ok(Span::new(start, end as u32))
    }

    fn convert_parsed<T>(
        &mut self,
        parsed: &ParsedProgram<'a>,
        build: impl FnOnce(&mut Converter<'a, '_>) -> T,
    ) -> Result<T> {
        let mut converter = Converter::new(self, parsed.base_offset);
        converter.add_comments(&parsed.program.comments);
        let value = build(&mut converter);
        converter.into_result(value)
    }

    fn record_fragment(&mut self, parsed: &ParsedProgram<'a>, span: Span, node: OxcNode<'a>) {
        if let Some(OxcFragments(fragments)) = &mut self.oxc_fragments {
            fragments.push(OxcFragment {
                span,
                base_offset: parsed.base_offset,
                node,
                comments: &parsed.program.comments,
            });
        }
    }

    fn convert_error(&self, error: &ParseError) -> Error {
        if error.offset as usize >= self.source.len() {
            return errors::unexpected_eof(self.source.len() as u32, "a JavaScript expression", "}");
        }
        error.to_error(self.source)
    }
}

fn get_first_operand_span(expression: &oxc::Expression, base_offset: u32) -> Span {
    let span = match expression.without_parentheses() {
        oxc::Expression::SequenceExpression(sequence) => sequence.expressions[0].without_parentheses().span(),
        expression => expression.span(),
    };
    Span::new(base_offset.wrapping_add(span.start), base_offset.wrapping_add(span.end))
}

impl<'a> ParsedProgram<'a> {
    /// Returns the expression without the parentheses that the caller of `parse_wrapped` added.
    fn get_expression(&self) -> Option<&'a oxc::Expression<'a>> {
        let oxc::Statement::ExpressionStatement(statement) = self.program.body.first()? else { return None };
        Some(match &statement.expression {
            oxc::Expression::ParenthesizedExpression(wrapper) => &wrapper.expression,
            expression => expression,
        })
    }

    fn is_end_in_line_comment(&self, span: Span, source: &str) -> bool {
        let last = self.program.comments.last().filter(|comment| comment.is_line());
        last.is_some_and(|comment| self.base_offset.wrapping_add(comment.span.end) == span.end)
            && span.end < source.len() as u32
    }
}
