//! The AST of a style sheet. Names and values borrow from the source unless they contain an escape or a comment.
//!
//! Upstream: `phases/css.js`.

use sv_base::{Span, define_id};

define_id!(RuleId);
define_id!(ComplexSelectorId);
define_id!(RelativeSelectorId);

pub struct StyleSheet<'a> {
    /// The span of the text between the `<style>` tags.
    pub span: Span,
    pub text: &'a str,
    /// Rules and at-rules.
    pub children: &'a [BlockItem<'a>],
    /// In source order.
    pub comments: &'a [Comment<'a>],
    pub id_counts: IdCounts,
}

/// The number of ids of each kind that the parser allocated.
#[derive(Clone, Copy, Default)]
pub struct IdCounts {
    pub rules: usize,
    pub complex_selectors: usize,
    pub relative_selectors: usize,
}

#[derive(Clone, Copy)]
pub struct Comment<'a> {
    pub span: Span,
    /// The text between the delimiters.
    pub value: &'a str,
    /// For a comment removed from a declaration's value or an at-rule's prelude, its UTF-16 offset in that text.
    pub position: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum BlockItem<'a> {
    Rule(&'a Rule<'a>),
    AtRule(&'a AtRule<'a>),
    Declaration(Declaration<'a>),
}

#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// Includes the braces.
    pub span: Span,
    pub children: &'a [BlockItem<'a>],
}

pub struct Rule<'a> {
    pub id: RuleId,
    pub span: Span,
    pub prelude: SelectorList<'a>,
    pub block: Block<'a>,
}

pub struct AtRule<'a> {
    pub span: Span,
    pub name: &'a str,
    /// The end offset of the name in the source, where it may contain escapes.
    pub name_end: u32,
    /// Trimmed, and without comments.
    pub prelude: &'a str,
    pub block: Option<Block<'a>>,
}

#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    /// Ends before the terminating `;` or `}`.
    pub span: Span,
    pub property: &'a str,
    /// Trimmed, and without comments.
    pub value: &'a str,
}

#[derive(Clone, Copy)]
pub struct SelectorList<'a> {
    pub span: Span,
    /// Never empty.
    pub selectors: &'a [ComplexSelector<'a>],
    /// Whether the list contains a `&` at any depth.
    pub has_nesting: bool,
}

/// One entry of a selector list, such as `ul > li.done`.
#[derive(Clone, Copy)]
pub struct ComplexSelector<'a> {
    pub id: ComplexSelectorId,
    pub span: Span,
    /// Never empty.
    pub children: &'a [RelativeSelector<'a>],
}

/// A compound selector with the combinator before it, such as `> li.done`.
#[derive(Clone, Copy)]
pub struct RelativeSelector<'a> {
    pub id: RelativeSelectorId,
    pub span: Span,
    pub combinator: Option<Combinator>,
    /// Never empty.
    pub selectors: &'a [SimpleSelector<'a>],
}

#[derive(Clone, Copy)]
pub struct Combinator {
    pub span: Span,
    pub kind: CombinatorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CombinatorKind {
    Descendant,
    Child,
    NextSibling,
    SubsequentSibling,
    Column,
}

#[derive(Clone, Copy)]
pub struct SimpleSelector<'a> {
    pub span: Span,
    /// Hexadecimal escapes are decoded, and other escapes keep their backslash. For `Nth` and `Percentage`, the
    /// source text.
    pub name: &'a str,
    pub kind: SimpleSelectorKind<'a>,
}

#[derive(Clone, Copy)]
pub enum SimpleSelectorKind<'a> {
    Nesting,
    Type { namespace: Option<&'a str> },
    Id,
    Class,
    Attribute(&'a AttributeSelector<'a>),
    PseudoClass(PseudoClassKind, Option<&'a SelectorList<'a>>),
    PseudoElement(Option<&'a SelectorList<'a>>),
    Nth,
    Percentage,
}

/// The pseudo-classes that affect scoping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PseudoClassKind {
    Global,
    Has,
    Host,
    /// `:is` or `:where`.
    Is,
    Not,
    Root,
    Other,
}

pub struct AttributeSelector<'a> {
    /// The operator, and the value without its quotes.
    pub comparison: Option<(AttributeMatcher, &'a str)>,
    pub flags: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeMatcher {
    Equals,
    Includes,
    DashMatch,
    Prefix,
    Suffix,
    Substring,
}

impl<'a> Block<'a> {
    pub fn find_first_declaration(&self) -> Option<&'a Declaration<'a>> {
        self.children.iter().find_map(|item| match item {
            BlockItem::Declaration(declaration) => Some(declaration),
            _ => None,
        })
    }
}

impl Rule<'_> {
    /// Whether this is `:global { … }`.
    pub fn is_lone_global(&self) -> bool {
        matches!(self.prelude.selectors, [selector]
            if selector.is_single_simple_selector() && selector.get_first_simple_selector().is_global_block_selector())
    }
}

impl<'a> AtRule<'a> {
    /// The prefix that exempts the name of a `@keyframes` rule from scoping.
    pub const GLOBAL_PREFIX: &'static str = "-global-";

    /// Returns the items of the block, or an empty slice for a statement at-rule.
    pub fn get_children(&self) -> &'a [BlockItem<'a>] {
        self.block.map_or(&[], |block| block.children)
    }

    pub fn is_keyframes(&self) -> bool {
        strip_vendor_prefix(self.name).eq_ignore_ascii_case("keyframes")
    }
}

impl Declaration<'_> {
    pub fn is_custom_property(&self) -> bool {
        self.property.starts_with("--")
    }

    /// Whether the value can contain the names of `@keyframes` rules.
    pub fn is_animation(&self) -> bool {
        let property = strip_vendor_prefix(self.property);
        property.eq_ignore_ascii_case("animation") || property.eq_ignore_ascii_case("animation-name")
    }
}

fn strip_vendor_prefix(name: &str) -> &str {
    if let Some((prefix, rest)) = name.strip_prefix('-').and_then(|rest| rest.split_once('-'))
        && ["webkit", "moz", "o", "ms"].iter().any(|vendor| prefix.eq_ignore_ascii_case(vendor))
    {
        return rest;
    }
    name
}

impl<'a> ComplexSelector<'a> {
    pub fn get_first_simple_selector(&self) -> &'a SimpleSelector<'a> {
        &self.children[0].selectors[0]
    }

    pub fn iter_simple_selectors(&self) -> impl Iterator<Item = &'a SimpleSelector<'a>> + use<'a> {
        self.children.iter().flat_map(|relative| relative.selectors)
    }

    pub fn is_single_simple_selector(&self) -> bool {
        matches!(self.children, [RelativeSelector { selectors: [_], .. }])
    }
}

impl RelativeSelector<'_> {
    pub fn get_combinator_kind(&self) -> Option<CombinatorKind> {
        self.combinator.map(|combinator| combinator.kind)
    }

    pub fn has_pseudo_class(&self, kind: PseudoClassKind) -> bool {
        self.selectors.iter().any(|simple| simple.is_pseudo_class(kind))
    }

    /// Whether one of `selectors` is `&`. Arguments of pseudo-classes are not searched.
    pub fn has_nesting_selector(&self) -> bool {
        self.selectors.iter().any(SimpleSelector::is_nesting)
    }
}

impl<'a> SimpleSelector<'a> {
    pub fn is_pseudo_class(&self, expected_kind: PseudoClassKind) -> bool {
        matches!(self.kind, SimpleSelectorKind::PseudoClass(kind, _) if kind == expected_kind)
    }

    /// Whether this is `:global` without parentheses.
    pub fn is_global_block_selector(&self) -> bool {
        matches!(self.kind, SimpleSelectorKind::PseudoClass(PseudoClassKind::Global, None))
    }

    /// Whether this is `:global(…)`.
    pub fn is_global_with_arguments(&self) -> bool {
        matches!(self.kind, SimpleSelectorKind::PseudoClass(PseudoClassKind::Global, Some(_)))
    }

    /// Whether this is a `&`, or a pseudo-class with one in its arguments.
    pub fn has_nesting(&self) -> bool {
        match self.kind {
            SimpleSelectorKind::PseudoClass(_, Some(arguments)) => arguments.has_nesting,
            _ => self.is_nesting(),
        }
    }

    pub fn is_nesting(&self) -> bool {
        matches!(self.kind, SimpleSelectorKind::Nesting)
    }

    pub fn is_type(&self) -> bool {
        matches!(self.kind, SimpleSelectorKind::Type { .. })
    }

    /// Whether this is a pseudo-class or a pseudo-element.
    pub fn is_pseudo(&self) -> bool {
        matches!(self.kind, SimpleSelectorKind::PseudoClass(..) | SimpleSelectorKind::PseudoElement(_))
    }

    pub fn get_arguments(&self) -> Option<&'a SelectorList<'a>> {
        match self.kind {
            SimpleSelectorKind::PseudoClass(_, arguments) | SimpleSelectorKind::PseudoElement(arguments) => arguments,
            _ => None,
        }
    }

    pub fn get_argument_selectors(&self) -> &'a [ComplexSelector<'a>] {
        self.get_arguments().map_or(&[], |list| list.selectors)
    }
}

impl PseudoClassKind {
    pub(super) fn from_name(name: &str) -> Self {
        match name {
            "global" => Self::Global,
            "has" => Self::Has,
            "host" => Self::Host,
            "is" | "where" => Self::Is,
            "not" => Self::Not,
            "root" => Self::Root,
            _ => Self::Other,
        }
    }
}

impl CombinatorKind {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Descendant => " ",
            Self::Child => ">",
            Self::NextSibling => "+",
            Self::SubsequentSibling => "~",
            Self::Column => "||",
        }
    }
}

impl AttributeMatcher {
    pub const ALL: [Self; 6] =
        [Self::Equals, Self::Includes, Self::DashMatch, Self::Prefix, Self::Suffix, Self::Substring];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Equals => "=",
            Self::Includes => "~=",
            Self::DashMatch => "|=",
            Self::Prefix => "^=",
            Self::Suffix => "$=",
            Self::Substring => "*=",
        }
    }
}
