//! Splits the text of a quote into tokens.

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind<'t> {
    /// A word, a number, a string or a punctuator.
    Text(&'t str),
    Helper(&'t str),
    Local {
        name: &'t str,
        is_declared: bool,
    },
    /// An expression hole, with the Rust expression that fills it.
    Hole(String),
    Statements(String),
}

pub struct Token<'t> {
    pub kind: TokenKind<'t>,
    pub follows_space: bool,
}

pub fn tokenize(mut rest: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    while let Some(start) = rest.find(|character: char| !character.is_whitespace()) {
        let (kind, after_token) = split_token(&rest[start..]);
        rest = after_token;
        tokens.push(Token { kind, follows_space: start > 0 });
    }
    tokens
}

fn split_token(text: &str) -> (TokenKind<'_>, &str) {
    fn map_head<'t>(
        (name, rest): (&'t str, &'t str),
        kind: impl Fn(&'t str) -> TokenKind<'t>,
    ) -> (TokenKind<'t>, &'t str) {
        (kind(name), rest)
    }
    match text.as_bytes() {
        [b'%', b'*', ..] => map_head(split_rust_expression(&text[2..]), |value| TokenKind::Statements(value.into())),
        [b'%', ..] => map_head(split_rust_expression(&text[1..]), |value| TokenKind::Hole(value.into())),
        [b'\'', b'%', ..] => {
            let (value, rest) = split_rust_expression(&text[2..]);
            (TokenKind::Hole(format!("__builder.string({value})")), &rest[1..])
        }
        [b'@', ..] => map_head(split_word(&text[1..]), TokenKind::Helper),
        [b'#', b'#', ..] => map_head(split_word(&text[2..]), |name| TokenKind::Local { name, is_declared: true }),
        [b'#', ..] => map_head(split_word(&text[1..]), |name| TokenKind::Local { name, is_declared: false }),
        [b'\'', ..] => map_head(text.split_at(text[1..].find('\'').expect("a closing quote") + 2), TokenKind::Text),
        _ if !split_word(text).0.is_empty() => map_head(split_word(text), TokenKind::Text),
        _ => {
            let punctuator_length = text.find(|character| !"=<>!&|+-".contains(character)).unwrap_or(text.len());
            map_head(text.split_at(punctuator_length.max(1)), TokenKind::Text)
        }
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|character: char| !character.is_alphanumeric() && !"_$".contains(character)).unwrap_or(text.len()),
    )
}

/// Splits off a name, or the text between braces.
fn split_rust_expression(text: &str) -> (&str, &str) {
    match text.strip_prefix('{') {
        Some(inner) => inner.split_once('}').expect("a closing brace"),
        None => split_word(text),
    }
}
