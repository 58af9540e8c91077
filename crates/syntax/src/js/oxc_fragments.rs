//! oxc's AST of each JavaScript fragment, with the types and parentheses that `JsNode` omits. Only the public `parse`
//! API needs it.

use oxc_ast::ast as oxc;
use sv_base::Span;

/// One contiguous range of JavaScript in a component.
#[derive(Clone, Copy)]
pub struct OxcFragment<'a> {
    pub span: Span,
    /// The value to add to the offsets in `node` and `comments`, modulo 2³², to get source offsets.
    pub base_offset: u32,
    pub node: OxcNode<'a>,
    pub comments: &'a [oxc::Comment],
}

#[derive(Clone, Copy)]
pub enum OxcNode<'a> {
    Program(&'a oxc::Program<'a>),
    Statement(&'a oxc::Statement<'a>),
    Expression(&'a oxc::Expression<'a>),
    /// The `items as item` of an `{#each}`, if it also parses as a TypeScript `as` expression.
    EachCast(&'a oxc::Expression<'a>),
    Pattern(&'a oxc::BindingPattern<'a>),
    Parameters(&'a oxc::FormalParameters<'a>),
    /// The type annotation of a pattern. The span of the fragment starts at the colon.
    Type(&'a oxc::TSType<'a>),
    /// A comment between attributes.
    TagComment,
}

/// The fragments of a file, sorted by start offset.
#[derive(Default)]
pub struct OxcFragments<'a>(pub(crate) Vec<OxcFragment<'a>>);

impl<'a> OxcFragments<'a> {
    pub fn iter(&self) -> impl Iterator<Item = &OxcFragment<'a>> {
        self.0.iter()
    }

    /// Returns the last fragment that starts at or before `offset`, if it contains `offset` or starts there.
    pub fn find_at_offset(&self, offset: u32) -> Option<&OxcFragment<'a>> {
        let count = self.0.partition_point(|fragment| fragment.span.start <= offset);
        self.0[..count].last().filter(|fragment| offset < fragment.span.end || offset == fragment.span.start)
    }
}
