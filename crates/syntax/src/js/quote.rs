//! Quasi-quotations: generated code that is mostly static text. The macros of `sv_quote` construct them.

#[derive(Debug)]
pub struct Quote<'a> {
    pub parts: &'a [Part],
    pub shape: Shape,
    /// A bit set of the indices of the `Part::Local` variables that this quotation declares.
    pub declares: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Statements,
    /// An expression with at least the precedence of a call.
    Operand,
    /// An operand that starts with `{` or `function`.
    LikeStatement,
    /// Any other expression except a sequence.
    Item,
}

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Text(&'static str),
    /// 0 is a newline, -1 is a dedent followed by a newline, and 1 is an indent without a newline.
    Line(i8),
    Helper(u8),
    Local(u8),
    /// The next hole of the node. `leads` is set at the start of a statement or of an arrow function body.
    Hole {
        slot: Slot,
        comma: bool,
        leads: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Operand,
    Items,
    Statements,
}
