//! Computes the line breaks of a quote, and the precedence that each hole accepts without parentheses.

use crate::token::{Token, TokenKind};

#[derive(Debug, PartialEq)]
pub enum Part<'t> {
    Text(String),
    Line(i8),
    Helper(&'t str),
    Local(&'t str),
    Hole { value: String, slot: &'static str, comma: bool, leads: bool },
}

/// What the text of a quote is parsed as.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Expression,
    Statements,
}

#[derive(Default)]
pub struct Layout<'t> {
    pub parts: Vec<Part<'t>>,
    pub shape: &'static str,
    pub declared: Vec<&'t str>,
    /// For each open bracket, whether it holds statements.
    open_brackets: Vec<bool>,
    starts_statement: bool,
}

impl<'t> Layout<'t> {
    pub fn new(tokens: &[Token<'t>], syntax: Syntax) -> Self {
        let is_statements = syntax == Syntax::Statements;
        let shape = match tokens[0].kind {
            _ if is_statements => "Statements",
            TokenKind::Text("{" | "function") => "LikeStatement",
            _ => "Operand",
        };
        let mut layout = Layout { shape, starts_statement: is_statements, ..Layout::default() };
        let get_text = |index: Option<usize>| match index.and_then(|index| tokens.get(index)) {
            Some(Token { kind: TokenKind::Text(text), .. }) => *text,
            Some(_) => "value",
            None => "",
        };
        for (index, token) in tokens.iter().enumerate() {
            layout.add_token(token, get_text(index.checked_sub(1)), get_text(Some(index + 1)));
        }
        layout
    }

    fn add_token(&mut self, token: &Token<'t>, previous: &str, next: &str) {
        let closes_block = token.kind == TokenKind::Text("}") && self.open_brackets.last() == Some(&true);
        let starts_statement = std::mem::take(&mut self.starts_statement);
        match &token.kind {
            TokenKind::Statements(value) => {
                self.parts.push(Part::Hole { value: value.clone(), slot: "Statements", comma: false, leads: false });
                self.starts_statement = true;
                return;
            }
            _ if closes_block => self.parts.push(Part::Line(-1)),
            _ if starts_statement => self.parts.push(Part::Line(0)),
            _ if token.follows_space => self.push_text(" "),
            _ => {}
        }
        match token.kind {
            TokenKind::Text(text) => self.add_text_token(
                text,
                starts_statement || matches!(previous, ")" | "else" | "=>" | "do" | "value"),
                next,
            ),
            TokenKind::Helper(name) => self.parts.push(Part::Helper(name)),
            TokenKind::Local { name, is_declared } => {
                if is_declared {
                    self.declared.push(name);
                }
                self.parts.push(Part::Local(name));
            }
            TokenKind::Hole(ref value) | TokenKind::Statements(ref value) => {
                self.add_hole(value, previous, next, starts_statement)
            }
        }
    }

    fn add_text_token(&mut self, text: &str, may_open_block: bool, next: &str) {
        self.push_text(text);
        match text {
            "{" if may_open_block => {
                self.open_brackets.push(true);
                self.parts.push(Part::Line(1));
                self.starts_statement = true;
            }
            "(" | "[" | "{" => self.open_brackets.push(false),
            ")" | "]" | "}" => {
                let was_block = self.open_brackets.pop().expect("an open bracket");
                self.starts_statement = was_block && !matches!(next, "else" | "while" | "(" | ")" | "," | ";");
            }
            ";" => self.starts_statement = self.open_brackets.last() != Some(&false),
            _ if self.open_brackets.is_empty() && self.shape != "Statements" && is_operator(text) => {
                self.shape = "Item"
            }
            _ => {}
        }
    }

    fn add_hole(&mut self, value: &str, previous: &str, next: &str, starts_statement: bool) {
        let is_item = (starts_statement
            || matches!(previous, "(" | "[" | "{" | "," | "=" | ":" | "?" | "=>" | ")" | "return"))
            && matches!(next, "" | ")" | "]" | "}" | "," | ";" | ":");
        // The hole writes the comma before it, unless it is empty.
        let comma = is_item && previous == ",";
        if comma && let Some(Part::Text(text)) = self.parts.last_mut() {
            text.truncate(text.len() - ", ".len());
        }
        self.parts.pop_if(|last| *last == Part::Text(String::new()));
        let leads = starts_statement || matches!(previous, ")" | "=>");
        self.parts.push(Part::Hole {
            value: value.into(),
            slot: if is_item { "Items" } else { "Operand" },
            comma,
            leads,
        });
    }

    fn push_text(&mut self, text: &str) {
        match self.parts.last_mut() {
            Some(Part::Text(last)) => last.push_str(text),
            _ => self.parts.push(Part::Text(text.into())),
        }
    }
}

fn is_operator(text: &str) -> bool {
    matches!(text, "in" | "void") || text.starts_with(|first| "=<>!&|+-?~".contains(first))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::tokenize;

    fn list_slots(text: &str) -> Vec<(&'static str, bool)> {
        let parts = Layout::new(&tokenize(text), Syntax::Expression).parts.into_iter();
        parts
            .filter_map(|part| if let Part::Hole { slot, comma, .. } = part { Some((slot, comma)) } else { None })
            .collect()
    }

    #[test]
    fn accepts_any_expression_only_between_delimiters() {
        assert_eq!(list_slots("f(%a, %b)"), [("Items", false), ("Items", true)]);
        assert_eq!(list_slots("f(1, %a + %b)"), [("Operand", false), ("Operand", false)]);
        assert_eq!(list_slots("%a ? %b : %c"), [("Operand", false), ("Items", false), ("Items", false)]);
    }

    #[test]
    fn lowers_precedence_for_top_level_operator() {
        let shapes =
            ["f(a + b).c", "f(a) + b", "{ a: 1 }"].map(|text| Layout::new(&tokenize(text), Syntax::Expression).shape);
        assert_eq!(shapes, ["Operand", "Item", "LikeStatement"]);
    }
}
