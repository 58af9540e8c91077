//! The AST of a component. Later phases do not mutate it: they store metadata in side tables, indexed by the ids that
//! the parser allocates.
//!
//! Upstream: `utils/slot.js`.

use sv_base::{Error, Result, Span, define_id, errors};

use crate::css::StyleSheet;
use crate::css4;
use crate::js::{Comment, Js};

define_id!(ElementId);
define_id!(FragmentId);
define_id!(
    /// Identifies an expression of the template.
    ExpressionId
);

pub struct Root<'a> {
    pub fragment: Fragment<'a>,
    pub module: Option<Script<'a>>,
    pub instance: Option<Script<'a>>,
    pub css: Option<Style<'a>>,
    pub options: Option<SvelteOptions<'a>>,
    /// The JavaScript comments of scripts, expressions and tags, in source order.
    pub comments: Vec<Comment>,
    pub is_typescript: bool,
    /// The first TypeScript construct that type erasure cannot compile, such as an `enum`. Parsing still succeeds.
    pub typescript_error: Option<Error>,
    pub id_counts: IdCounts,
    /// Svelte 4 only: the span of each block branch in Svelte 4's AST, indexed by `FragmentId`.
    pub branch_spans: Vec<Span>,
}

impl Root<'_> {
    /// Returns the span of the instance script with its tags, or `Span::NONE` if there is no such script.
    pub fn get_instance_span(&self) -> Span {
        self.instance.map_or(Span::NONE, |script| script.span)
    }
}

/// The number of ids of each kind that the parser allocated.
#[derive(Clone, Copy, Default)]
pub struct IdCounts {
    pub elements: usize,
    pub fragments: usize,
    pub expressions: usize,
}

#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub span: Span,
    pub attributes: &'a [Attribute<'a>],
    /// A `Program` that spans the text between the tags.
    pub program: Js<'a>,
    /// The HTML comments that immediately precede the opening tag.
    pub leading_comments: &'a [&'a HtmlComment<'a>],
}

pub struct Style<'a> {
    pub span: Span,
    pub attributes: &'a [Attribute<'a>],
    pub stylesheet: StyleSheet<'a>,
    /// Svelte 4 only: the top-level CSS nodes. `stylesheet` then has only its `span` and `text`.
    pub svelte4_nodes: &'a [css4::Node<'a>],
    /// The HTML comment that immediately precedes the opening tag.
    pub leading_comment: Option<&'a HtmlComment<'a>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Namespace {
    #[default]
    Html,
    Svg,
    MathMl,
}

impl Namespace {
    pub const SVG_URL: &'static str = "http://www.w3.org/2000/svg";
    pub const MATHML_URL: &'static str = "http://www.w3.org/1998/Math/MathML";
}

/// The options of `<svelte:options>`. `element` is removed from the root fragment.
#[derive(Clone, Copy)]
pub struct SvelteOptions<'a> {
    pub element: &'a Element<'a>,
    pub runes: Option<bool>,
    pub immutable: Option<bool>,
    pub accessors: Option<bool>,
    pub preserve_whitespace: Option<bool>,
    pub namespace: Option<Namespace>,
    pub inject_css: bool,
    pub custom_element: Option<CustomElement<'a>>,
    /// The inner `None` is an explicit `null`.
    pub custom_renderer: Option<Option<&'a str>>,
}

#[derive(Clone, Copy, Default)]
pub struct CustomElement<'a> {
    pub tag: Option<&'a str>,
    pub props: Option<&'a [CustomElementProp<'a>]>,
    /// The string `open` or `none`, or an object.
    pub shadow: Option<Js<'a>>,
    pub extend: Option<Js<'a>>,
}

#[derive(Clone, Copy, Default)]
pub struct CustomElementProp<'a> {
    pub name: &'a str,
    pub attribute: Option<&'a str>,
    pub reflect: Option<bool>,
    pub type_name: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    pub id: FragmentId,
    pub nodes: &'a [Node<'a>],
}

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Text(&'a Text<'a>),
    Comment(&'a HtmlComment<'a>),
    Element(&'a Element<'a>),
    /// `{expression}`
    ExpressionTag(&'a Tag<'a>),
    /// `{@html expression}`
    HtmlTag(&'a Tag<'a>),
    /// `{@const a = b}`. The expression is a `VariableDeclaration` with one declarator.
    ConstTag(&'a Tag<'a>),
    /// `{let a = b}` or `{const a = b}`. The expression is a `VariableDeclaration`.
    DeclarationTag(&'a Tag<'a>),
    DebugTag(&'a DebugTag<'a>),
    RenderTag(&'a RenderTag<'a>),
    IfBlock(&'a IfBlock<'a>),
    EachBlock(&'a EachBlock<'a>),
    AwaitBlock(&'a AwaitBlock<'a>),
    KeyBlock(&'a KeyBlock<'a>),
    SnippetBlock(&'a SnippetBlock<'a>),
}

#[derive(Clone, Copy)]
pub struct Expression<'a> {
    pub id: ExpressionId,
    pub node: Js<'a>,
}

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub span: Span,
    pub raw: &'a str,
    /// The text with character references decoded.
    pub data: &'a str,
}

pub struct HtmlComment<'a> {
    pub span: Span,
    pub data: &'a str,
}

#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub span: Span,
    pub expression: Expression<'a>,
}

pub struct DebugTag<'a> {
    pub span: Span,
    pub identifiers: &'a [Js<'a>],
}

pub struct RenderTag<'a> {
    pub span: Span,
    /// The `Call`, wrapped in a `Chain` if it is optional.
    pub call: Js<'a>,
    pub callee: Expression<'a>,
    pub arguments: &'a [Expression<'a>],
}

pub struct IfBlock<'a> {
    pub span: Span,
    /// Whether this is an `{:else if}`, which is the only node of its parent's `alternate`.
    pub is_else_if: bool,
    pub test: Expression<'a>,
    pub consequent: Fragment<'a>,
    pub alternate: Option<Fragment<'a>>,
}

pub struct EachBlock<'a> {
    pub span: Span,
    pub expression: Expression<'a>,
    pub context: Option<Js<'a>>,
    /// An `Identifier`.
    pub index: Option<Js<'a>>,
    pub key: Option<Js<'a>>,
    pub body: Fragment<'a>,
    pub fallback: Option<Fragment<'a>>,
}

pub struct AwaitBlock<'a> {
    pub span: Span,
    pub expression: Expression<'a>,
    pub pending: Option<Fragment<'a>>,
    pub then: Option<AwaitBranch<'a>>,
    pub catch: Option<AwaitBranch<'a>>,
}

#[derive(Clone, Copy)]
pub struct AwaitBranch<'a> {
    pub pattern: Option<Js<'a>>,
    pub body: Fragment<'a>,
}

pub struct KeyBlock<'a> {
    pub span: Span,
    pub expression: Expression<'a>,
    pub fragment: Fragment<'a>,
}

pub struct SnippetBlock<'a> {
    pub span: Span,
    pub name: &'a str,
    /// The name as an `Identifier`.
    pub id: Js<'a>,
    /// The text between `<` and `>`.
    pub type_parameters: Option<&'a str>,
    pub parameters: &'a [Js<'a>],
    /// The id of the expression metadata that all `parameters` share.
    pub parameters_id: ExpressionId,
    pub body: Fragment<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    Regular,
    Component,
    /// `<title>` inside `<svelte:head>`.
    Title,
    Slot,
    SvelteBody,
    SvelteBoundary,
    SvelteComponent,
    SvelteDocument,
    SvelteElement,
    SvelteFragment,
    SvelteHead,
    SvelteOptions,
    SvelteSelf,
    SvelteWindow,
}

pub struct Element<'a> {
    pub id: ElementId,
    pub kind: ElementKind,
    pub span: Span,
    pub name: &'a str,
    /// The value of `this` on `<svelte:element>` and `<svelte:component>`, which is removed from `attributes`, or the
    /// name of a component as an expression.
    pub this: Option<Expression<'a>>,
    pub attributes: &'a [Attribute<'a>],
    pub fragment: Fragment<'a>,
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub span: Span,
    /// For a directive, the part between the colon and the modifiers. Empty for spreads and attachments.
    pub name: &'a str,
    /// The span of the full name, including the prefix and the modifiers of a directive.
    pub name_span: Span,
    pub modifiers: &'a [&'a str],
    pub kind: AttributeKind<'a>,
}

#[derive(Clone, Copy)]
pub enum AttributeKind<'a> {
    Plain(AttributeValue<'a>),
    Spread(Expression<'a>),
    Attach(Expression<'a>),
    Bind(Expression<'a>),
    Class(Expression<'a>),
    /// The id of the expression identifies the whole value. Its node is the identifier of a shorthand, otherwise
    /// `Empty`.
    Style(AttributeValue<'a>, Expression<'a>),
    On(Option<Expression<'a>>),
    Let(&'a LetDirective<'a>),
    Use(DirectiveCall<'a>),
    Animate(DirectiveCall<'a>),
    Transition(DirectiveCall<'a>, TransitionDirection),
}

pub struct LetDirective<'a> {
    /// The value, parsed as an expression.
    pub value: Option<Js<'a>>,
    /// The declared pattern: `value` converted to a pattern, or the name of the directive if `value` is `None`.
    pub pattern: Js<'a>,
}

/// The function and the argument of a `use:`, `animate:`, `in:`, `out:` or `transition:` directive.
#[derive(Clone, Copy)]
pub struct DirectiveCall<'a> {
    /// The directive's name as an expression.
    pub callee: Js<'a>,
    pub argument: Option<Expression<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransitionDirection {
    In,
    Out,
    Both,
}

#[derive(Clone, Copy)]
pub enum AttributeValue<'a> {
    /// The attribute has no value.
    True,
    /// `name={expression}` or `{name}`. The array contains the `Node::ExpressionTag`.
    Unquoted(&'a [Node<'a>; 1]),
    /// Any other value, as `Node::Text` and `Node::ExpressionTag` chunks. The slice is never empty.
    Chunks(&'a [Node<'a>]),
}

impl<'a> AttributeValue<'a> {
    pub fn get_chunks(self) -> &'a [Node<'a>] {
        match self {
            AttributeValue::True => &[],
            AttributeValue::Unquoted(chunk) => chunk,
            AttributeValue::Chunks(chunks) => chunks,
        }
    }

    pub fn is_true(self) -> bool {
        matches!(self, AttributeValue::True)
    }

    /// The decoded text, if the value is a single text chunk.
    pub fn as_text(self) -> Option<&'a str> {
        if let [Node::Text(text)] = self.get_chunks() { Some(text.data) } else { None }
    }

    /// The expression, if the value is a single expression tag, quoted or unquoted.
    pub fn as_expression(self) -> Option<Expression<'a>> {
        if let [Node::ExpressionTag(tag)] = self.get_chunks() { Some(tag.expression) } else { None }
    }

    /// Whether the value contains no expression.
    pub fn is_static(self) -> bool {
        matches!(self.get_chunks(), [] | [Node::Text(_)])
    }
}

impl<'a> Attribute<'a> {
    /// The value, if this is neither a directive, a spread nor an attachment.
    pub fn as_plain_value(&self) -> Option<AttributeValue<'a>> {
        if let AttributeKind::Plain(value) = self.kind { Some(value) } else { None }
    }

    /// The handler, if this is an attribute such as `onclick={handler}`.
    pub fn as_event_handler(&self) -> Option<Expression<'a>> {
        let value = self.as_plain_value()?;
        if self.name.starts_with("on") { value.as_expression() } else { None }
    }

    pub fn is_spread(&self) -> bool {
        matches!(self.kind, AttributeKind::Spread(_))
    }

    pub fn is_let(&self) -> bool {
        matches!(self.kind, AttributeKind::Let(_))
    }

    pub fn has_modifier(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }
}

impl<'a> Element<'a> {
    pub fn get_name_span(&self) -> Span {
        Span::with_length(self.span.start + 1, self.name.len())
    }

    /// Finds the plain attribute named `name`. The comparison is case-sensitive.
    pub fn find_attribute(&self, name: &str) -> Option<&'a Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.name == name && attribute.as_plain_value().is_some())
    }

    /// Finds the value of the plain attribute named `name`.
    pub fn find_attribute_value(&self, name: &str) -> Option<AttributeValue<'a>> {
        self.find_attribute(name)?.as_plain_value()
    }

    pub fn has_spread(&self) -> bool {
        self.attributes.iter().any(Attribute::is_spread)
    }

    /// Whether this is a regular element named `name`.
    pub fn is_regular_named(&self, name: &str) -> bool {
        self.kind == ElementKind::Regular && self.name == name
    }

    pub fn is_component(&self) -> bool {
        matches!(self.kind, ElementKind::Component | ElementKind::SvelteComponent | ElementKind::SvelteSelf)
    }

    /// Whether this renders one DOM element.
    pub fn is_dom_element(&self) -> bool {
        matches!(self.kind, ElementKind::Regular | ElementKind::SvelteElement)
    }

    pub fn is_custom_element(&self) -> bool {
        self.kind == ElementKind::Regular && (self.name.contains('-') || self.find_attribute("is").is_some())
    }

    /// Whether a `slot` attribute can assign this to a slot of a component.
    pub fn is_slottable(&self) -> bool {
        self.is_dom_element()
            || self.is_component()
            || matches!(self.kind, ElementKind::SvelteFragment | ElementKind::Slot)
    }

    /// Returns `svelte_meta_invalid_content` if the element has children.
    pub fn disallow_children(&self) -> Result {
        let Some(first) = self.fragment.nodes.first() else { return Ok(()) };
        let last = self.fragment.nodes.last().unwrap_or(first);
        Err(errors::svelte_meta_invalid_content(Span::new(first.get_span().start, last.get_span().end), self.name))
    }

    /// Returns the value of a static `slot` attribute, if the element is slottable.
    pub fn determine_slot(&self) -> Option<&'a str> {
        let value = self.find_attribute_value("slot")?;
        if self.is_slottable() { value.as_text() } else { None }
    }
}

impl<'a> Node<'a> {
    pub fn get_span(self) -> Span {
        match self {
            Node::Text(text) => text.span,
            Node::Comment(comment) => comment.span,
            Node::Element(element) => element.span,
            Node::ExpressionTag(tag) | Node::HtmlTag(tag) | Node::ConstTag(tag) | Node::DeclarationTag(tag) => tag.span,
            Node::DebugTag(tag) => tag.span,
            Node::RenderTag(tag) => tag.span,
            Node::IfBlock(block) => block.span,
            Node::EachBlock(block) => block.span,
            Node::AwaitBlock(block) => block.span,
            Node::KeyBlock(block) => block.span,
            Node::SnippetBlock(block) => block.span,
        }
    }

    pub fn as_element(self) -> Option<&'a Element<'a>> {
        if let Node::Element(element) = self { Some(element) } else { None }
    }

    /// Whether this is `{#if}`, `{#each}`, `{#await}` or `{#key}`.
    pub fn is_control_flow(self) -> bool {
        matches!(self, Node::IfBlock(_) | Node::EachBlock(_) | Node::AwaitBlock(_) | Node::KeyBlock(_))
    }

    /// Iterates over the child fragments in source order.
    pub fn iter_fragments(self) -> impl Iterator<Item = Fragment<'a>> {
        let get_body = |branch: Option<AwaitBranch<'a>>| branch.map(|branch| branch.body);
        let fragments = match self {
            Node::Element(element) => [Some(element.fragment), None, None],
            Node::IfBlock(block) => [Some(block.consequent), block.alternate, None],
            Node::EachBlock(block) => [Some(block.body), block.fallback, None],
            Node::AwaitBlock(block) => [block.pending, get_body(block.then), get_body(block.catch)],
            Node::KeyBlock(block) => [Some(block.fragment), None, None],
            Node::SnippetBlock(block) => [Some(block.body), None, None],
            _ => [None; 3],
        };
        fragments.into_iter().flatten()
    }
}

impl Fragment<'_> {
    /// Whether a direct child is a `{let}` or `{const}` tag.
    pub fn has_declarations(&self) -> bool {
        self.nodes.iter().any(|node| matches!(node, Node::DeclarationTag(_)))
    }
}

impl EachBlock<'_> {
    /// Whether the block has a `key` other than its `index`.
    pub fn is_keyed(&self) -> bool {
        self.key.is_some_and(|key| {
            !key.is_identifier()
                || key.get_identifier_name() != self.index.and_then(|index| index.get_identifier_name())
        })
    }
}
