//! Converts oxc's diagnostics to `js_parse_error`, with the conditions and offsets of Svelte's JavaScript parser.
//!
//! Upstream: `phases/1-parse/acorn.js`.

use oxc_diagnostics::OxcDiagnostic;
use oxc_syntax::identifier::is_identifier_part;
use sv_base::js_value::is_reserved;
use sv_base::{Error, errors};

use super::JsParser;

/// TypeScript's codes for grammar rules that oxc checks and Svelte's parser does not.
const UNCHECKED_RULES: &[&str] = &[
    "1009", "1015", "1016", "1021", "1035", "1036", "1038", "1040", "1047", "1051", "1063", "1093", "1094", "1095",
    "1147", "1194", "1221", "1222", "1249", "1255", "1263", "1264", "1265", "1266", "1268", "1316", "1319", "1337",
    "2368", "2398", "2414", "2427", "2431", "2457", "2528", "2681", "2730", "2784",
];

/// The message prefixes of such rules that have no code.
const UNCHECKED_MESSAGES: [&str; 2] = ["A 'set' accessor cannot have an initializer", "Duplicated export"];

const UNTERMINATED_REGEX: &str = "Unterminated regular";

pub(super) fn is_ignored_diagnostic(error: &OxcDiagnostic) -> bool {
    error.code.number.as_deref().is_some_and(|code| UNCHECKED_RULES.contains(&code))
        || UNCHECKED_MESSAGES.iter().any(|message| error.message.starts_with(message))
}

/// A syntax error from oxc.
pub(super) struct ParseError {
    pub offset: u32,
    /// oxc's text. `format_message` rewrites it, which is deferred because the parser retries after many errors.
    pub message: String,
}

impl ParseError {
    /// `text` is the input of oxc. `base_offset` converts an offset in `text` to a source offset.
    pub fn new(error: &OxcDiagnostic, text: &str, base_offset: u32) -> Self {
        let label = error.labels.iter().find(|label| label.primary()).or(error.labels.first());
        // These two offsets determine the error code: after the slash of `a="{b/>`, and possibly at the end of the
        // file.
        let shift = match label {
            _ if error.message.starts_with(UNTERMINATED_REGEX) => 1,
            Some(declarator) if error.message.starts_with("Missing initializer") => declarator.len(),
            // Svelte 4 reports acorn's offsets for these two: the comma, and the token after the missing semicolon.
            Some(element) if error.message.starts_with("A rest") => element.len(),
            Some(gap) if error.message.starts_with("Expected a semicolon") => {
                let rest = text.get(gap.offset() as usize..).unwrap_or_default();
                (rest.len() - rest.trim_start().len()) as u32
            }
            _ => 0,
        };
        let offset = base_offset.wrapping_add(label.map_or(0, |label| label.offset())).wrapping_add(shift);
        ParseError { offset, message: error.message.to_string() }
    }

    /// Whether the error is at a valid token that cannot continue the expression, which may therefore end before it.
    pub fn is_unexpected_token(&self, parser: &JsParser) -> bool {
        let rest = parser.source.get(self.offset as usize..).unwrap_or_default();
        let is_invalid_character = rest.starts_with('\\') || rest.starts_with('@') && !parser.is_typescript();
        self.message == "Unexpected token" && !is_invalid_character
    }

    pub fn is_unterminated_regex(&self) -> bool {
        self.message.starts_with(UNTERMINATED_REGEX)
    }

    /// `source` is the file, truncated to the end of the code that the message may quote.
    pub fn to_error(&self, source: &str) -> Error {
        errors::js_parse_error(self.offset, &self.format_message(source))
    }

    /// Names the token from `source`, because oxc names only its kind, or a token of the wrapper code.
    fn format_message(&self, source: &str) -> String {
        let message = self.message.trim_end_matches('.');
        let (before, rest) = source.split_at_checked(self.offset as usize).unwrap_or((source, ""));
        let found = describe_token(rest);
        if let Some((expected, _)) = message.split_once(" but found `") {
            if expected == "Expected `:`"
                && let Some(word) = find_reserved_shorthand(before, rest)
            {
                return format!(
                    "`{word}` is a reserved word and cannot be used as a variable name. Write `{word}: name`"
                );
            }
            let expected = expected
                .replace("`Identifier`", "an identifier")
                .replace("`EOF`", "end of input")
                .replace("`string`", "a string literal");
            return format!("{expected} but found {found}");
        }
        if let Some(detail) = message.strip_prefix("Identifier expected. '")
            && let Some((word, _)) = detail.split_once('\'')
        {
            return format_reserved_word_message(word);
        }
        match message {
            "Unexpected token" => format!("Unexpected {found}"),
            "Identifier expected" => format!("Expected an identifier but found {found}"),
            "Identifier expected after '?.'" => format!("Expected a property name after `?.` but found {found}"),
            "Unterminated string" => "Unterminated string literal. Add the closing quote".into(),
            "Unterminated multiline comment" => "Unterminated comment. Add the closing `*/`".into(),
            "Unterminated regular expression" => "Unterminated regular expression. Add the closing `/`".into(),
            _ if message.starts_with("Expected a semicolon") => {
                format!("Expected `;` or a line break but found {found}")
            }
            _ => message.replace("Invalid Character", "Invalid character").replace("Invalid Number", "Invalid number"),
        }
    }
}

#[cold]
pub(super) fn create_unexpected_token_error(source: &str, offset: u32) -> Error {
    let rest = source.get(offset as usize..).unwrap_or_default();
    errors::js_parse_error(offset, &format!("Unexpected {}", describe_token(rest)))
}

#[cold]
pub(super) fn format_reserved_word_message(word: &str) -> String {
    format!("`{word}` is a reserved word and cannot be used as an identifier. Use another name")
}

/// Like `describe_token`, for markup and CSS, where leading whitespace in `text` can be the cause of the error.
#[cold]
pub(crate) fn describe_next_token(text: &str) -> String {
    if text.starts_with(char::is_whitespace) { "whitespace".into() } else { describe_token(text) }
}

/// Describes the first token of `text` for an error message.
fn describe_token(text: &str) -> String {
    let is_operator_part = |character| "=<>!&|?.+-*".contains(character);
    let text = text.trim_start();
    let length = match text.chars().next() {
        None => return "end of input".into(),
        Some('"' | '\'') => return "string literal".into(),
        Some('`') => return "template literal".into(),
        Some(first) if is_identifier_part(first) => text.find(|next| !is_identifier_part(next)),
        Some(first) if is_operator_part(first) => text.find(|next| !is_operator_part(next)),
        Some(first) => Some(first.len_utf8()),
    };
    format!("token `{}`", &text[..length.unwrap_or(text.len())])
}

/// Returns the reserved word at the end of `before`, if it is a shorthand property such as `{ class }`. `rest` is the
/// source after `before`.
fn find_reserved_shorthand<'a>(before: &'a str, rest: &str) -> Option<&'a str> {
    let before = before.trim_end();
    let (context, word) = before.split_at(before.trim_end_matches(is_identifier_part).len());
    let context = context.trim_end();
    // A `:` is also expected after the consequent of a conditional expression, which these can end.
    let is_operand =
        context.ends_with('.') || matches!(word, "this" | "true" | "false" | "null" | "arguments" | "eval");
    let is_property_key = context.ends_with(['{', ',']) || !is_operand;
    (is_reserved(word) && is_property_key && rest.starts_with(['}', ',', '='])).then_some(word)
}

#[cfg(test)]
mod tests {
    use oxc_allocator::Allocator;

    use crate::js::parse_module;

    #[test]
    fn names_token_in_message() {
        let reserved_class = "`class` is a reserved word and cannot be used as a variable name. Write `class: name`";
        for (source, expected) in [
            ("let { class } = props", reserved_class),
            ("let { a, // b\n class = '' } = props", reserved_class),
            ("let class = 1", "`class` is a reserved word and cannot be used as an identifier. Use another name"),
            ("f(a ? b.class, c)", "Expected `:` but found token `,`"),
            ("f(a name)", "Expected `,` or `)` but found token `name`"),
            ("if (a) {", "Expected `}` but found end of input"),
            ("a = ;", "Unexpected token `;`"),
            ("a = => b", "Unexpected token `=>`"),
            ("a 'b'", "Expected `;` or a line break but found string literal"),
        ] {
            let error = parse_module(&Allocator::default(), source).map(|_| ()).unwrap_err();
            assert_eq!(error.message.lines().next(), Some(expected), "{source}");
        }
    }
}
