//! Guards oxc's parser, which has no recursion limit, against stack overflow and exponential backtracking.

use sv_base::simd::{count_matching_prefix, match_any_byte};
use sv_base::{MAX_EXTERNAL_PARSER_DEPTH, Result, create_depth_error, errors};

use super::Language;
use super::scan::{Scanner, Token, has_newline};

/// In `a<{[b<{[…`, oxc parses the code after each `<` as a type and then again as an expression. Each such level at
/// least doubles the time.
const MAX_BACKTRACK_LEVELS: usize = 10;

/// The offset at which `check_depth_from` stops.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ScanEnd {
    EndOfSource,
    /// The first unmatched closing bracket, if there is one.
    UnmatchedBracket,
}

/// Rejects `source` if its nesting may overflow the stack. The estimate is conservative: the documented depth limit is
/// much lower, and is checked on the AST.
pub fn check_depth(source: &str) -> Result {
    check_depth_from(source, 0, ScanEnd::EndOfSource, Language::TypeScript)
}

/// Like `check_depth`, for the range of `source` from `start` to `end`.
pub(crate) fn check_depth_from(source: &str, start: usize, end: ScanEnd, language: Language) -> Result {
    let has_types = language == Language::TypeScript;
    // Each level of nesting takes at least a byte.
    if source.len() - start <= MAX_EXTERNAL_PARSER_DEPTH
        && !(has_types && has_many_open_angles(&source.as_bytes()[start..]))
    {
        return Ok(());
    }
    let mut scanner = Scanner::new(source, start);
    let mut outer_levels = Vec::new();
    let mut level = BracketLevel::new(0, BacktrackCount { certain: 1, possible: 1 });
    let mut previous = Token::OpenBracket;
    loop {
        let previous_end = scanner.token_end;
        let is_after_operand = scanner.is_after_operand;
        let Some(token) = scanner.next() else { return Ok(()) };
        let starts_statement = match token {
            Token::Word(b"else" | b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends") => false,
            _ if previous == Token::Punctuation(b';') => true,
            Token::Word(_)
                if is_after_operand
                    && !is_statement_incomplete(previous, &source[..previous_end], level.is_in_header) =>
            {
                previous == Token::CloseBracket || has_newline(source, previous_end, scanner.token_start)
            }
            _ => false,
        };
        if starts_statement {
            level = BracketLevel { open_angle_count: 0, pending_depth: 0, is_in_header: false, ..level };
        }
        match token {
            Token::UnmatchedBracket if end == ScanEnd::UnmatchedBracket => return Ok(()),
            Token::Punctuation(b',') => level.pending_depth = level.open_angle_count,
            Token::Punctuation(b'<') if has_types && level.backtracks.certain > 1 << MAX_BACKTRACK_LEVELS => {
                return Err(errors::nesting_too_deep(scanner.token_start as u32, &MAX_BACKTRACK_LEVELS.to_string()));
            }
            Token::Punctuation(b'<') => {
                level.open_angle_count += 1;
                level.pending_depth += 1;
            }
            Token::Punctuation(b'>') => {
                level.open_angle_count = level.open_angle_count.saturating_sub(1);
                level.pending_depth += 1;
            }
            Token::Word(b"if" | b"for" | b"while" | b"with") => {
                level.is_in_header = true;
                level.pending_depth += 1;
            }
            _ => level.pending_depth += 1,
        }
        while outer_levels.len() > scanner.get_bracket_depth() {
            level = outer_levels.pop().unwrap_or_default();
        }
        if outer_levels.len() < scanner.get_bracket_depth() {
            outer_levels.push(level);
            let possible = level.backtracks.possible.saturating_mul(level.open_angle_count + 1);
            level = BracketLevel::new(
                level.base_depth + level.pending_depth,
                BacktrackCount { possible, ..level.backtracks },
            );
        }
        if can_start_expression(source, scanner.token_start, token, previous) {
            level.backtracks.certain = level.backtracks.possible;
        }
        if level.base_depth + level.pending_depth > MAX_EXTERNAL_PARSER_DEPTH {
            return Err(create_depth_error(scanner.token_start as u32));
        }
        previous = token;
    }
}

/// A prefilter that lets most code skip the scan. A `<` causes no backtracking if `>`, `)` or `;` follows it before any
/// opening bracket or literal.
fn has_many_open_angles(code: &[u8]) -> bool {
    let is_open = |offset: &usize| {
        let rest = &code[offset + 1..];
        let delimiter = rest.get(count_matching_prefix(rest, |lanes| !match_any_byte(lanes, *b">);<([{'\"`/")));
        !matches!(delimiter, Some(b'>' | b')' | b';'))
    };
    let iter_angle_brackets = || memchr::memchr_iter(b'<', code);
    iter_angle_brackets().count() > MAX_BACKTRACK_LEVELS
        && iter_angle_brackets().filter(is_open).nth(MAX_BACKTRACK_LEVELS).is_some()
}

/// The state for the content of one pair of brackets.
#[derive(Clone, Copy, Default)]
struct BracketLevel {
    /// The estimated depth at the opening bracket.
    base_depth: usize,
    /// The number of tokens since the parser's recursion last certainly returned to this level.
    pending_depth: usize,
    /// The number of unclosed `<`. A comma does not unwind the recursion past them.
    open_angle_count: usize,
    /// Whether a `)` may end the header of a statement such as `if`, so that its body follows.
    is_in_header: bool,
    backtracks: BacktrackCount,
}

impl BracketLevel {
    fn new(base_depth: usize, backtracks: BacktrackCount) -> Self {
        BracketLevel { base_depth, backtracks, ..BracketLevel::default() }
    }
}

/// The number of times that the parser may visit the current token.
#[derive(Clone, Copy, Default)]
struct BacktrackCount {
    /// The estimate from all enclosing `<`.
    possible: usize,
    /// The estimate from the enclosing `<` that have an expression between them and the token.
    certain: usize,
}

/// Whether an expression may follow `token` inside a type: a computed key, or the default value of a parameter.
fn can_start_expression(source: &str, offset: usize, token: Token, previous: Token) -> bool {
    match token {
        Token::OpenBracket => {
            let follows_type_operator = matches!(previous, Token::Punctuation(b'<' | b':' | b'|' | b'&'));
            source[offset..].starts_with('[') && !follows_type_operator
        }
        Token::Punctuation(b'=') => !source[offset..].starts_with("=>"),
        _ => false,
    }
}

/// Whether the statement continues after `previous`, the last token of `before`.
fn is_statement_incomplete(previous: Token, before: &str, is_in_header: bool) -> bool {
    match previous {
        Token::CloseBracket => is_in_header && before.ends_with(')'),
        Token::Word(word) => {
            matches!(word, b"else" | b"do" | b"new" | b"delete" | b"yield" | b"keyof" | b"readonly" | b"extends")
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rejects_every_kind_of_deep_recursion() {
        for fragment in ["[", "`${", "!", "a ? b : ", "() => ", "if (a) b; else ", "if (a)\n", "A<b, ", "new\n", "a: "]
        {
            assert!(check_depth(&fragment.repeat(MAX_EXTERNAL_PARSER_DEPTH + 1)).is_err(), "{fragment}");
        }
    }

    #[test]
    fn rejects_backtracking_and_accepts_nested_types() {
        for fragment in ["a<{[", "a<(b=", "new a<b<{x;[", "a<{m(b = "] {
            assert!(check_depth(&fragment.repeat(20)).is_err(), "{fragment}");
        }
        for fragment in
            ["A<[", "A<{ a: b[], c: ", "A<{ [k: string]: ", "A<(a: B) => ", "if (a < b) { c = d[", "a < 1 ? b[0] : "]
        {
            assert!(check_depth(&fragment.repeat(2000)).is_ok(), "{fragment}");
        }
    }

    #[test]
    fn accepts_long_flat_code() {
        for fragment in ["a = [1, 2];", "let a = b()\n", "function f() { if (a) b }", "if (a) {}\n", "{ a: 1 }, "] {
            assert!(check_depth(&fragment.repeat(MAX_EXTERNAL_PARSER_DEPTH)).is_ok(), "{fragment}");
        }
    }
}
