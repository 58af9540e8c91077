//! An approximate tokenizer that estimates where JavaScript ends inside a template, because oxc needs the end offset in
//! advance. The parser verifies every estimate, so a wrong one only costs time.

use memchr::{memchr, memchr2, memchr3, memmem};
use oxc_syntax::identifier::is_identifier_part;
use smallvec::SmallVec;
use sv_base::Span;
use sv_base::js_value::{count_identifier_bytes, is_identifier_byte, is_whitespace};
use sv_base::simd::{count_matching_prefix, match_any_byte};

use super::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Word(&'a [u8]),
    /// A string, a regular expression, or the end of a template.
    Literal,
    /// A bracket, or the `${` of a template.
    OpenBracket,
    CloseBracket,
    /// A closing bracket that does not match the innermost open bracket.
    UnmatchedBracket,
    Punctuation(u8),
}

pub(crate) struct Scanner<'a> {
    source: &'a str,
    bytes: &'a [u8],
    /// The offset of the most recent token.
    pub token_start: usize,
    pub token_end: usize,
    /// The stack of open brackets. `$` represents the `${` of a template literal.
    open_brackets: SmallVec<u8, 16>,
    /// Whether the most recent token can end an operand, in which case `/` is the division operator.
    pub is_after_operand: bool,
    pub has_seen_comment: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(source: &'a str, start: usize) -> Self {
        let bytes = source.as_bytes();
        Scanner {
            source,
            bytes,
            token_start: start,
            token_end: start,
            open_brackets: SmallVec::new(),
            is_after_operand: false,
            has_seen_comment: false,
        }
    }

    pub fn get_bracket_depth(&self) -> usize {
        self.open_brackets.len()
    }

    fn peek_rest(&self) -> &'a [u8] {
        self.bytes.get(self.token_end..).unwrap_or_default()
    }

    /// Advances by `length` bytes, or to the end of the source if it is `None`.
    fn skip_bytes(&mut self, length: Option<usize>) {
        self.token_end = length.map_or(self.bytes.len(), |length| self.token_end + length);
    }

    fn scan_string(&mut self, quote: u8) -> Token<'a> {
        while let Some(index) = memchr3(quote, b'\\', b'\n', self.peek_rest()) {
            self.token_end += index + 1;
            if self.bytes[self.token_end - 1] != b'\\' {
                return Token::Literal;
            }
            self.token_end += if self.peek_rest().starts_with(b"\r\n") { 2 } else { 1 };
        }
        self.skip_bytes(None);
        Token::Literal
    }

    fn scan_template(&mut self) -> Token<'a> {
        while let Some(index) = memchr3(b'`', b'\\', b'$', self.peek_rest()) {
            self.token_end += index + 1;
            match self.bytes[self.token_end - 1] {
                b'`' => return Token::Literal,
                b'\\' => self.token_end += 1,
                _ if self.peek_rest().starts_with(b"{") => {
                    self.token_end += 1;
                    self.open_brackets.push(b'$');
                    return Token::OpenBracket;
                }
                _ => {}
            }
        }
        self.skip_bytes(None);
        Token::Literal
    }

    fn scan_word(&mut self) -> Token<'a> {
        self.token_end += count_identifier_bytes(self.peek_rest());
        if let Some(0x80..) = self.bytes.get(self.token_end) {
            self.skip_bytes(self.source[self.token_end..].find(|character| !is_identifier_part(character)));
        }
        Token::Word(&self.bytes[self.token_start..self.token_end])
    }

    /// Scans a token that starts with a non-ASCII character. Returns `None` for whitespace.
    #[cold]
    fn scan_non_ascii_token(&mut self) -> Option<Token<'a>> {
        let character = self.source.get(self.token_start..)?.chars().next()?;
        self.token_end = self.token_start + character.len_utf8();
        if is_whitespace(character) { None } else { Some(self.scan_word()) }
    }

    fn scan_regex(&mut self) -> Token<'a> {
        let mut is_in_class = false;
        let mut is_escaped = false;
        for (index, byte) in self.peek_rest().iter().enumerate() {
            match byte {
                b'\n' => break,
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'[' | b']' => is_in_class = *byte == b'[',
                b'/' if !is_in_class => {
                    self.token_end += index + 1;
                    return Token::Literal;
                }
                _ => {}
            }
        }
        Token::Punctuation(b'/')
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let token = loop {
            let byte = *self.bytes.get(self.token_end)?;
            self.token_start = self.token_end;
            self.token_end += 1;
            match byte {
                b' ' | b'\t' | b'\n' | b'\r' => {}
                b'/' if self.peek_rest().starts_with(b"/") => {
                    self.has_seen_comment = true;
                    self.skip_bytes(memchr2(b'\n', b'\r', self.peek_rest()));
                }
                b'/' if self.peek_rest().starts_with(b"*") => {
                    self.has_seen_comment = true;
                    self.token_end += 1;
                    self.skip_bytes(memmem::find(self.peek_rest(), b"*/").map(|index| index + 2));
                }
                b'/' if !self.is_after_operand => break self.scan_regex(),
                b'"' | b'\'' => break self.scan_string(byte),
                b'`' => break self.scan_template(),
                b'(' | b'[' | b'{' => {
                    self.open_brackets.push(byte);
                    break Token::OpenBracket;
                }
                b')' | b']' | b'}' => match (self.open_brackets.pop(), byte) {
                    (Some(b'$'), b'}') => break self.scan_template(),
                    (Some(b'('), b')') | (Some(b'['), b']') | (Some(b'{'), b'}') => break Token::CloseBracket,
                    _ => break Token::UnmatchedBracket,
                },
                _ if is_identifier_byte(byte) => break self.scan_word(),
                0x80.. => match self.scan_non_ascii_token() {
                    Some(token) => break token,
                    None => continue,
                },
                _ => break Token::Punctuation(byte),
            }
        };
        self.is_after_operand = match token {
            Token::Word(word) => !matches!(word, b"return" | b"typeof" | b"in" | b"void" | b"await" | b"case"),
            Token::Literal | Token::CloseBracket | Token::UnmatchedBracket => true,
            // A `!` after an operand is TypeScript's non-null assertion, so the `/` of `a! / b` is a division.
            Token::Punctuation(b'!') => self.is_after_operand,
            Token::OpenBracket | Token::Punctuation(_) => false,
        };
        Some(token)
    }
}

/// The keyword that ends an expression. An unmatched closing bracket always does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExpressionTerminator {
    Bracket,
    /// In TypeScript, the last `as`: earlier ones are type assertions. In JavaScript, `as` ends every expression.
    As,
    ThenOrCatch,
}

pub(crate) struct ExpressionEnd {
    pub offset: usize,
    pub may_have_comments: bool,
}

pub(crate) fn estimate_expression_end(
    source: &str,
    start: usize,
    terminator: ExpressionTerminator,
    language: Language,
) -> ExpressionEnd {
    let mut scanner = Scanner::new(source, start);
    let is_typescript = language == Language::TypeScript;
    let mut last_as = None;
    let mut next_delimiter = start;
    let has_keywords = terminator != ExpressionTerminator::Bracket || !is_typescript;
    let end = loop {
        // Skips to the next delimiter with SIMD. Other tokens matter only as keywords outside all brackets, and to
        // distinguish division from a regular expression.
        if scanner.token_end >= next_delimiter && !(has_keywords && scanner.get_bracket_depth() == 0) {
            next_delimiter = scanner.token_end
                + count_matching_prefix(scanner.peek_rest(), |lanes| !match_any_byte(lanes, *b"()[]{}'\"`/"));
            if scanner.bytes.get(next_delimiter) != Some(&b'/') {
                scanner.token_end = next_delimiter;
            }
        }
        let follows_operand = scanner.is_after_operand && scanner.get_bracket_depth() == 0;
        match (scanner.next(), terminator) {
            (None, _) => break source.len(),
            (Some(Token::UnmatchedBracket), _) => break scanner.token_start,
            (Some(Token::Word(b"as" | b"satisfies")), _) if follows_operand && !is_typescript => {
                break scanner.token_start;
            }
            (Some(Token::Word(b"then" | b"catch")), ExpressionTerminator::ThenOrCatch) if follows_operand => {
                break scanner.token_start;
            }
            (Some(Token::Word(b"as")), ExpressionTerminator::As)
                if follows_operand
                    || scanner.get_bracket_depth() == 0 && source[..scanner.token_start].trim_end().ends_with('>') =>
            {
                last_as = Some(scanner.token_start);
                scanner.is_after_operand = false;
            }
            _ => {}
        }
    };
    ExpressionEnd { offset: last_as.unwrap_or(end), may_have_comments: scanner.has_seen_comment }
}

/// Returns the offset after the bracket that closes the one at `start`, or `source.len()`.
pub(crate) fn skip_brackets(source: &str, start: usize) -> usize {
    (estimate_expression_end(source, start + 1, ExpressionTerminator::Bracket, Language::TypeScript).offset + 1)
        .min(source.len())
}

/// Returns the offset after the `>` that closes the `<` at `start`, or `source.len()`.
pub(crate) fn skip_angle_brackets(source: &str, start: usize) -> usize {
    let mut scanner = Scanner::new(source, start);
    let mut depth = 0;
    while let Some(token) = scanner.next() {
        match token {
            Token::Punctuation(b'<') => depth += 1,
            Token::Punctuation(b'>') if !source[..scanner.token_start].ends_with('=') => depth -= 1,
            Token::UnmatchedBracket => break,
            _ => {}
        }
        if depth == 0 {
            return scanner.token_end;
        }
    }
    source.len()
}

/// Estimates the end of the statement at `start`: after a `;`, or before a line that cannot continue it. Returns `None`
/// if no token up to `limit` ends it.
pub(crate) fn estimate_statement_end(source: &str, start: usize, limit: usize) -> Option<usize> {
    let mut scanner = Scanner::new(source, start);
    loop {
        let previous_end = scanner.token_end;
        let is_outermost = scanner.get_bracket_depth() == 0;
        let follows_operand = scanner.is_after_operand;
        let token = scanner.next()?;
        if scanner.token_start > limit {
            return None;
        }
        let starts_statement = match token {
            Token::Punctuation(b';') if is_outermost => return Some(scanner.token_end),
            Token::Word(word) => !matches!(word, b"in" | b"instanceof"),
            _ => scanner.token_start == limit || source.as_bytes()[scanner.token_start] == b'{',
        };
        if starts_statement && is_outermost && follows_operand && has_newline(source, previous_end, scanner.token_start)
        {
            return Some(scanner.token_start);
        }
    }
}

/// Returns the spans of the comments between `start` and the token at `limit`.
pub(crate) fn collect_comment_spans(source: &str, start: usize, limit: usize) -> Vec<Span> {
    let mut scanner = Scanner::new(source, start);
    let mut comments = Vec::new();
    while scanner.token_end <= limit {
        let mut index = scanner.token_end;
        if scanner.next().is_none() {
            break;
        }
        while let Some(slash_index) = memchr(b'/', &source.as_bytes()[index..scanner.token_start]) {
            let rest = &source[index + slash_index..scanner.token_start];
            let length = match rest.strip_prefix("/*") {
                Some(body) => body.find("*/").map(|end| end + "/**/".len()),
                None => rest.find(['\n', '\r']),
            };
            comments.push(Span::with_length((index + slash_index) as u32, length.unwrap_or(rest.len())));
            index += slash_index + length.unwrap_or(rest.len());
        }
    }
    comments
}

/// Whether `source[start..end]` contains a line feed.
pub(crate) fn has_newline(source: &str, start: usize, end: usize) -> bool {
    memchr(b'\n', &source.as_bytes()[start..end]).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn estimate_expression(source: &str, terminator: ExpressionTerminator) -> &str {
        &source[..estimate_expression_end(source, 0, terminator, Language::TypeScript).offset]
    }

    #[test]
    fn ignores_braces_in_literals_and_comments() {
        for code in ["'}' + \"\\\"}\"", "`${{ a }}}` /* } */", "a / b + /[/]}/ // }\n", "f(() => { g() })"] {
            assert_eq!(estimate_expression(&format!("{code}}} rest}}"), ExpressionTerminator::Bracket), code);
        }
    }

    #[test]
    fn stops_at_block_keywords_only_in_operator_position() {
        assert_eq!(estimate_expression("as.as as as}", ExpressionTerminator::As), "as.as ");
        assert_eq!(estimate_expression("a as Array<B> as c (c as D)}", ExpressionTerminator::As), "a as Array<B> ");
        assert_eq!(estimate_expression("then.then() then x}", ExpressionTerminator::ThenOrCatch), "then.then() ");
    }
}
