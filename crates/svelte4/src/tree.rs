//! The analyzed template, which both targets read. The children of a component are grouped by slot, and each
//! expression lists its dependencies.
//!
//! Upstream (Svelte 4): `compile/nodes/shared/Node.js`, `compile/nodes/Element.js`, `compile/nodes/Text.js`.

use std::cell::Cell;

use sv_base::Span;
use sv_base::js_value::is_blank;
use sv_syntax::ast::{ElementKind, HtmlComment};
use sv_syntax::js::Js;

use crate::names::Name;

pub struct Node<'a> {
    pub span: Span,
    /// Skips `<svelte:head>`, `<title>` and the branches of `{#await}`: their children have the next ancestor.
    pub parent: Option<&'a Node<'a>>,
    pub previous: Cell<Option<&'a Node<'a>>>,
    pub next: Cell<Option<&'a Node<'a>>>,
    /// Set before the children are built.
    pub kind: Cell<NodeKind<'a>>,
    pub children: Cell<&'a [&'a Node<'a>]>,
    pub const_tags: Cell<&'a [&'a ConstTag<'a>]>,
    /// Whether all descendants can be created from an HTML string.
    pub can_use_innerhtml: Cell<bool>,
    /// Whether no descendant needs an update.
    pub is_static_content: Cell<bool>,
    pub ancestry: Ancestry<'a>,
}

/// The nearest enclosing element and `{#each}` block of a node, and the state that it inherits.
#[derive(Clone, Copy, Default)]
pub struct Ancestry<'a> {
    pub element: Option<&'a Node<'a>>,
    pub each_block: Option<&'a Node<'a>>,
    /// Whether a slot template is between the node and `element`.
    pub is_slotted: bool,
    pub is_in_pre: bool,
}

#[derive(Clone, Copy)]
pub enum NodeKind<'a> {
    /// `<svelte:options>`, or an invalid node whose error was reported as a warning.
    Empty,
    Text(&'a str),
    Comment(&'a HtmlComment<'a>),
    MustacheTag(&'a Expression<'a>),
    RawMustacheTag(&'a Expression<'a>),
    DebugTag(&'a [&'a Expression<'a>]),
    Element(&'a Element<'a>),
    Slot(&'a Slot<'a>),
    /// Its children are `SlotTemplate`s: the named slots in reverse source order, then the default slot.
    InlineComponent(&'a InlineComponent<'a>),
    SlotTemplate(&'a SlotTemplate<'a>),
    Head,
    Title,
    /// `<svelte:window>`, `<svelte:document>` or `<svelte:body>`.
    SpecialElement(ElementKind, &'a Directives<'a>),
    IfBlock(&'a IfBlock<'a>),
    EachBlock(&'a EachBlock<'a>),
    AwaitBlock(&'a AwaitBlock<'a>),
    KeyBlock(&'a Expression<'a>),
    /// `{:else}`, or a branch of `{#await}`.
    Branch,
}

/// The scope of a block or of `let:` directives. `TemplateScopes` stores its variables under `id`.
pub struct TemplateScope<'a> {
    pub id: u32,
    pub parent: Option<&'a TemplateScope<'a>>,
}

/// A variable that a block, a `let:` directive or a `{@const}` tag declares.
pub struct TemplateVariable<'a> {
    /// The variables from which its value is derived.
    pub dependencies: &'a [Name],
    pub owner: &'a Node<'a>,
    pub kind: TemplateVariableKind<'a>,
}

#[derive(Clone, Copy)]
pub enum TemplateVariableKind<'a> {
    EachBlock(&'a EachBlock<'a>),
    AwaitBlock,
    Let,
    ConstTag(&'a Pattern<'a>),
}

pub struct Expression<'a> {
    pub node: Js<'a>,
    pub scope: &'a TemplateScope<'a>,
    pub owner: ExpressionOwner<'a>,
    /// The script variables that it reads, directly or through template variables, and its `let:` variables.
    pub dependencies: &'a [Name],
    /// The template variables that it reads.
    pub contextual_dependencies: &'a [Name],
    /// Whether it reads a template variable that is not declared by `let:`.
    pub uses_context: bool,
    /// Caches the DOM code, so that its functions are hoisted once.
    pub lowered: &'a Cell<Option<Js<'a>>>,
}

/// The node that contains an expression. It determines how the expression's functions are hoisted and named.
#[derive(Clone, Copy)]
pub enum ExpressionOwner<'a> {
    Other,
    EventHandler(&'a str),
    Action(&'a str),
    ConstTag,
    SlotProp,
}

/// The destructuring pattern of a block or a `{@const}` tag, flattened into `entries`.
pub struct Pattern<'a> {
    pub node: Js<'a>,
    pub entries: Cell<&'a [ContextEntry<'a>]>,
}

#[derive(Clone, Copy)]
pub enum ContextEntry<'a> {
    Variable(&'a DestructuredVariable<'a>),
    /// The name of a temporary variable, and the computed key that it stores.
    ComputedProperty(&'a str, Js<'a>),
    /// A function in a prop of `<slot>`, which is created again for each item.
    Function(Name, Js<'a>),
}

pub struct DestructuredVariable<'a> {
    pub name: Name,
    pub span: Span,
    /// The steps from the destructured value to this variable.
    pub path: &'a [AccessStep<'a>],
    pub default_value: Option<Js<'a>>,
    pub is_in_rest: bool,
}

#[derive(Clone, Copy)]
pub enum AccessStep<'a> {
    Member(Js<'a>),
    /// The rest element at this index.
    ArrayRest(usize),
    /// The rest element that excludes these keys.
    ObjectRest(&'a [Js<'a>]),
}

pub struct ConstTag<'a> {
    pub pattern: &'a Pattern<'a>,
    pub expression: &'a Expression<'a>,
}

pub struct IfBlock<'a> {
    pub test: &'a Expression<'a>,
    pub alternate: Cell<Option<&'a Node<'a>>>,
}

pub struct EachBlock<'a> {
    pub expression: &'a Expression<'a>,
    pub context: &'a Pattern<'a>,
    pub index: Option<Js<'a>>,
    pub is_keyed: bool,
    pub key: Cell<Option<&'a Expression<'a>>>,
    pub scope: &'a TemplateScope<'a>,
    pub else_block: Cell<Option<&'a Node<'a>>>,
    pub has_animation: Cell<bool>,
    /// Whether a binding or an assignment writes to an item, and so needs the array and the index in the context.
    pub has_binding: Cell<bool>,
    pub has_index_binding: Cell<bool>,
}

pub struct AwaitBlock<'a> {
    pub expression: &'a Expression<'a>,
    /// Pending, then and catch. A branch that the source omits has `Span::NONE`.
    pub branches: [AwaitBranch<'a>; 3],
}

#[derive(Clone, Copy)]
pub struct AwaitBranch<'a> {
    pub node: &'a Node<'a>,
    pub pattern: Option<&'a Pattern<'a>>,
    pub scope: &'a TemplateScope<'a>,
}

pub struct Element<'a> {
    /// The tag name, which is `svelte:element` if `tag_expression` is set.
    pub name: &'a str,
    /// The `this` of a `<svelte:element>`, unless it is static text.
    pub tag_expression: Option<&'a Expression<'a>>,
    /// The namespace URL, or `None` for HTML.
    pub namespace: Option<&'a str>,
    pub attributes: Cell<&'a [&'a Attribute<'a>]>,
    pub directives: Directives<'a>,
    pub is_scoped: Cell<bool>,
}

pub struct Attribute<'a> {
    pub span: Span,
    /// Empty for a spread attribute.
    pub name: &'a str,
    pub value: Cell<AttributeValue<'a>>,
    pub dependencies: &'a [Name],
}

#[derive(Clone, Copy)]
pub enum AttributeValue<'a> {
    True,
    Spread(&'a Expression<'a>),
    Chunks(&'a [Chunk<'a>]),
}

#[derive(Clone, Copy)]
pub enum Chunk<'a> {
    Text(&'a str),
    /// A space and the scope class.
    ScopeClass(&'a str),
    Expression(&'a Expression<'a>),
}

#[derive(Clone, Copy, Default)]
pub struct Directives<'a> {
    pub actions: &'a [DirectiveCall<'a>],
    pub bindings: &'a [Binding<'a>],
    pub classes: &'a [ClassDirective<'a>],
    pub handlers: &'a [EventHandler<'a>],
    pub lets: &'a [LetDirective<'a>],
    pub styles: &'a [StyleDirective<'a>],
    /// `transition:` sets both `intro` and `outro`.
    pub intro: Option<&'a DirectiveCall<'a>>,
    pub outro: Option<&'a DirectiveCall<'a>>,
    pub animation: Option<&'a DirectiveCall<'a>>,
}

/// An action, a transition or an animation.
pub struct DirectiveCall<'a> {
    pub span: Span,
    pub name: &'a str,
    pub function: Js<'a>,
    pub argument: Option<&'a Expression<'a>>,
    pub is_local: bool,
    pub scope: &'a TemplateScope<'a>,
}

pub struct Binding<'a> {
    pub span: Span,
    pub name: &'a str,
    pub expression: &'a Expression<'a>,
    /// The variable at the root of `expression`.
    pub root_name: Name,
    /// Whether the value flows only from the element to the variable.
    pub is_readonly: bool,
}

pub struct EventHandler<'a> {
    pub span: Span,
    pub event: &'a str,
    pub modifiers: &'a [&'a str],
    pub listener: Listener<'a>,
    /// Whether the listener is passive by default, without the modifier.
    pub is_passive: bool,
}

#[derive(Clone, Copy)]
pub enum Listener<'a> {
    Expression(&'a Expression<'a>),
    /// The name of the generated function that forwards the event.
    Forwarded(Name),
}

pub struct LetDirective<'a> {
    pub key: &'a str,
    pub pattern: Js<'a>,
    /// Every identifier in `pattern`, including property keys.
    pub names: &'a [Name],
}

pub struct ClassDirective<'a> {
    pub name: &'a str,
    pub expression: &'a Expression<'a>,
}

pub struct StyleDirective<'a> {
    pub name: &'a str,
    pub value: &'a Expression<'a>,
    pub is_important: bool,
    /// Whether `value` is a template literal that interpolates expressions.
    pub is_interpolated: bool,
}

pub struct Slot<'a> {
    pub name: &'a str,
    /// A `<slot>` is also analyzed as an element, which CSS selectors can match.
    pub element: &'a Element<'a>,
    pub props: &'a [&'a Attribute<'a>],
    pub scope: &'a TemplateScope<'a>,
}

pub struct InlineComponent<'a> {
    pub name: &'a str,
    pub constructor: ComponentConstructor<'a>,
    pub attributes: &'a [&'a Attribute<'a>],
    pub custom_properties: &'a [&'a Attribute<'a>],
    pub directives: Directives<'a>,
    pub is_in_svg: bool,
}

#[derive(Clone, Copy)]
pub enum ComponentConstructor<'a> {
    Named(Js<'a>),
    SvelteSelf,
    Dynamic(&'a Expression<'a>),
}

/// The content that a component receives for one slot.
pub struct SlotTemplate<'a> {
    pub slot_name: &'a str,
    pub lets: &'a [LetDirective<'a>],
    pub scope: &'a TemplateScope<'a>,
}

impl<'a> Node<'a> {
    pub fn as_element(&self) -> Option<&'a Element<'a>> {
        if let NodeKind::Element(element) = self.kind.get() { Some(element) } else { None }
    }

    pub fn as_text(&self) -> Option<&'a str> {
        if let NodeKind::Text(text) = self.kind.get() { Some(text) } else { None }
    }

    pub fn iter_ancestors(&self) -> impl Iterator<Item = &'a Node<'a>> + use<'a> {
        std::iter::successors(self.parent, |node| node.parent)
    }

    pub fn find_nearest_element(&self) -> Option<&'a Element<'a>> {
        self.ancestry.element?.as_element()
    }

    pub fn is_child_of(&self, names: &[&str]) -> bool {
        self.parent.and_then(Node::as_element).is_some_and(|parent| names.contains(&parent.name))
    }

    /// Clears a flag on this node and its ancestors. Stops at a node where it is clear, as it is on all above that.
    pub fn clear_flag(&self, get_flag: for<'n> fn(&'n Node<'a>) -> &'n Cell<bool>) {
        let mut current = Some(self);
        while let Some(node) = current
            && get_flag(node).replace(false)
        {
            current = node.parent;
        }
    }

    pub fn mark_dynamic(&self) {
        self.clear_flag(|node| &node.can_use_innerhtml);
        self.clear_flag(|node| &node.is_static_content);
    }

    fn has_only_static_children(&self, is_allowed: impl Fn(NodeKind) -> bool) -> bool {
        self.is_static_content.get() && self.children.get().iter().all(|child| is_allowed(child.kind.get()))
    }

    /// Whether one assignment to `innerHTML` or `textContent` creates the content of `element`.
    pub fn can_set_content_as_string(&self, element: &Element) -> bool {
        let is_text_only =
            self.has_only_static_children(|kind| matches!(kind, NodeKind::Text(_) | NodeKind::MustacheTag(_)));
        let is_string = if is_text_only { element.name != "template" } else { self.can_use_innerhtml.get() };
        is_string && element.namespace.is_none() && !self.children.get().is_empty()
    }

    /// Whether hydration can compare the content of `element` by its hash, `data-svelte-h`.
    pub fn can_optimise_hydration(&self, element: &Element) -> bool {
        self.can_set_content_as_string(element)
            && (self.can_use_innerhtml.get() || self.has_only_static_children(|kind| matches!(kind, NodeKind::Text(_))))
    }

    /// Whether `text`, the data of this node, is whitespace in an element that renders no text.
    pub fn is_ignorable_whitespace(&self, text: &str) -> bool {
        if self.ancestry.is_slotted || !is_blank(text) {
            return false;
        }
        let Some(element) = self.find_nearest_element() else { return false };
        let is_after_tspan =
            || self.previous.get().and_then(Node::as_element).is_some_and(|previous| previous.name == "tspan");
        match element.namespace {
            Some(namespace) => !(namespace.ends_with("svg") && is_after_tspan()),
            None => matches!(element.name, "audio" | "datalist" | "dl" | "optgroup" | "select" | "video"),
        }
    }
}

impl<'a> Element<'a> {
    pub fn get_attribute(&self, name: &str) -> Option<&'a Attribute<'a>> {
        self.attributes.get().iter().copied().find(|attribute| attribute.name == name)
    }

    /// The attribute that matches `name` case-insensitively, if its value contains no expression.
    pub fn get_static_attribute(&self, name: &str) -> Option<&'a Attribute<'a>> {
        let attribute = self.attributes.get().iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))?;
        (attribute.is_true() || attribute.as_text().is_some()).then_some(attribute)
    }

    /// The static value of the attribute `type`, which is `"true"` if it has no value.
    pub fn get_input_type(&self) -> Option<&'a str> {
        self.get_static_attribute("type").map(|attribute| attribute.as_text().unwrap_or("true"))
    }

    pub fn has_spread(&self) -> bool {
        self.attributes.get().iter().any(|attribute| attribute.as_spread().is_some())
    }

    pub fn has_binding(&self, name: &str) -> bool {
        self.directives.bindings.iter().any(|binding| binding.name == name)
    }
}

impl<'a> Attribute<'a> {
    pub fn get_chunks(&self) -> &'a [Chunk<'a>] {
        if let AttributeValue::Chunks(chunks) = self.value.get() { chunks } else { &[] }
    }

    pub fn is_true(&self) -> bool {
        matches!(self.value.get(), AttributeValue::True)
    }

    pub fn as_spread(&self) -> Option<&'a Expression<'a>> {
        if let AttributeValue::Spread(spread) = self.value.get() { Some(spread) } else { None }
    }

    /// The value, if it is only text.
    pub fn as_text(&self) -> Option<&'a str> {
        match self.value.get() {
            AttributeValue::Chunks([]) => Some(""),
            AttributeValue::Chunks([Chunk::Text(text)]) => Some(text),
            _ => None,
        }
    }

    /// The value, if it is exactly one expression.
    pub fn as_expression(&self) -> Option<&'a Expression<'a>> {
        if let [Chunk::Expression(expression)] = self.get_chunks() { Some(expression) } else { None }
    }

    pub fn iter_expressions(&self) -> impl Iterator<Item = &'a Expression<'a>> + use<'a> {
        self.get_chunks().iter().filter_map(|chunk| chunk.as_expression()).chain(self.as_spread())
    }

    pub fn is_static(&self) -> bool {
        self.iter_expressions().next().is_none()
    }
}

impl<'a> Chunk<'a> {
    pub fn as_expression(self) -> Option<&'a Expression<'a>> {
        if let Chunk::Expression(expression) = self { Some(expression) } else { None }
    }
}

impl<'a> Pattern<'a> {
    pub fn iter_variables(&self) -> impl Iterator<Item = &'a DestructuredVariable<'a>> + use<'a> {
        self.entries.get().iter().filter_map(|entry| match *entry {
            ContextEntry::Variable(variable) => Some(variable),
            _ => None,
        })
    }
}

impl<'a> EventHandler<'a> {
    pub fn has_modifier(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }

    pub fn get_expression(&self) -> Option<&'a Expression<'a>> {
        if let Listener::Expression(expression) = self.listener { Some(expression) } else { None }
    }
}
