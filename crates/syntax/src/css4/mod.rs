//! The CSS parser and AST of Svelte 4. Values are parsed into tokens, and a nested rule must start with `&`.
//!
//! Svelte 4's public AST, errors and the source maps in server code all expose these tokens, whereas the parser in
//! `css` keeps values and preludes as text.
//!
//! Upstream (Svelte 4): `parse/read/style.js`.

mod parser;
mod query;
mod rule;
mod selector;
mod token;
mod value;

pub(crate) use parser::parse_stylesheet;
use sv_base::Span;

/// The variants are named after the node types of the public AST.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The children are the optional prelude and the optional block.
    Atrule,
    AtrulePrelude,
    /// The children are the selector list and the block.
    Rule,
    Block,
    /// `text` is the property, `extra` the word after `!`, and the child the value.
    Declaration,
    Comment,
    Cdo,
    Cdc,
    Raw,

    SelectorList,
    Selector,
    /// A descendant combinator has `Span::NONE`.
    Combinator,
    TypeSelector,
    IdSelector,
    ClassSelector,
    NestingSelector,
    /// `text` is the operator, `extra` the flags, and the children the name and the value.
    AttributeSelector,
    PseudoClassSelector,
    PseudoElementSelector,
    Nth,
    /// `text` is A, or empty if there is no `n`. `extra` is B.
    AnPlusB,

    Value,
    Identifier,
    Number,
    Percentage,
    /// `extra` is the unit.
    Dimension,
    Hash,
    String,
    Url,
    UnicodeRange,
    Operator,
    Function,
    Parentheses,
    Brackets,

    MediaQueryList,
    MediaQuery,
    /// `extra` is the container's name.
    ContainerQuery,
    ContainerFeatureStyle,
    QueryFeature,
    QueryFeatureRange,
    /// `extra` is the text of the arguments.
    QueryCssFunction,
    Comparison,
    /// `text` is the numerator and `extra` the denominator.
    Ratio,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub kind: Kind,
    pub span: Span,
    /// The name or the value.
    pub text: &'a str,
    /// A second string, whose meaning `Kind` documents.
    pub extra: Option<&'a str>,
    pub children: &'a [Node<'a>],
}

impl<'a> Node<'a> {
    pub fn find_child(&self, kind: Kind) -> Option<&'a Node<'a>> {
        self.children.iter().find(|child| child.kind == kind)
    }

    pub fn is_pseudo_class(&self, name: &str) -> bool {
        self.kind == Kind::PseudoClassSelector && self.text == name
    }

    pub fn is_pseudo(&self) -> bool {
        matches!(self.kind, Kind::PseudoClassSelector | Kind::PseudoElementSelector)
    }
}
