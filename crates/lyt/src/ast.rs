//! The AST of a template. Its JavaScript is unparsed, because node transforms can change it.

use sv_base::Span;

use crate::code_buffer::CodeSlice;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Element(&'a Element<'a>),
    Text(&'a Text<'a>),
}

pub struct Element<'a> {
    pub span: Span,
    pub tag: &'a str,
    pub attributes: &'a [Attribute<'a>],
    pub directives: &'a [Directive<'a>],
    pub children: &'a [Node<'a>],
    pub is_self_closing: bool,
    /// Whether the element and all its descendants are the same in every render.
    pub is_static: bool,
}

/// All the text between two tags.
pub struct Text<'a> {
    pub span: Span,
    /// Never contains two adjacent literals.
    pub parts: &'a [TextPart<'a>],
}

#[derive(Clone, Copy)]
pub enum TextPart<'a> {
    Literal(&'a str),
    Interpolation(CodeSlice<'a>),
}

#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub span: Span,
    pub name: &'a str,
    pub value: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub struct Directive<'a> {
    pub span: Span,
    pub kind: DirectiveKind,
    /// Includes the brackets of a computed argument.
    pub argument: CodeSlice<'a>,
    pub modifiers: &'a [&'a str],
    pub value: CodeSlice<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DirectiveKind {
    If,
    ElseIf,
    Else,
    Each,
    Bind,
    On,
    Slot,
    Ref,
}

impl DirectiveKind {
    const NAMES: [(Self, &'static str); 8] = [
        (Self::If, "if"),
        (Self::ElseIf, "else-if"),
        (Self::Else, "else"),
        (Self::Each, "each"),
        (Self::Bind, "bind"),
        (Self::On, "on"),
        (Self::Slot, "slot"),
        (Self::Ref, "ref"),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, candidate)| *candidate == name).map(|&(kind, _)| kind)
    }

    pub fn as_str(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn is_branch(self) -> bool {
        matches!(self, Self::If | Self::ElseIf | Self::Else)
    }

    /// Whether the directive controls the rendering of its element instead of adding a prop.
    pub fn is_structural(self) -> bool {
        !matches!(self, Self::Bind | Self::On | Self::Ref)
    }
}

impl<'a> Node<'a> {
    pub fn as_element(self) -> Option<&'a Element<'a>> {
        if let Node::Element(element) = self { Some(element) } else { None }
    }

    /// Returns the address of the node, which identifies it.
    pub fn get_address(self) -> usize {
        match self {
            Node::Element(element) => std::ptr::from_ref(element).addr(),
            Node::Text(text) => std::ptr::from_ref(text).addr(),
        }
    }

    pub fn is_static(self) -> bool {
        match self {
            Node::Element(element) => element.is_static,
            Node::Text(text) => text.as_literal().is_some(),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Node::Text(text) if text.as_literal().is_some_and(|text| text.trim_ascii().is_empty()))
    }
}

/// Calls `visit` with each node and its depth, in preorder.
pub fn walk_nodes<'a>(nodes: &[Node<'a>], depth: u32, visit: &mut impl FnMut(Node<'a>, u32)) {
    for &node in nodes {
        visit(node, depth);
        if let Node::Element(element) = node {
            walk_nodes(element.children, depth + 1, visit);
        }
    }
}

impl<'a> Element<'a> {
    /// Creates an element without children. `with_children` computes `is_static`.
    pub fn new(span: Span, tag: &'a str, attributes: &'a [Attribute<'a>], directives: &'a [Directive<'a>]) -> Self {
        Element { span, tag, attributes, directives, children: &[], is_self_closing: false, is_static: false }
    }

    pub fn with_children(self, children: &'a [Node<'a>]) -> Self {
        let is_tag_static = self.directives.is_empty() && !self.is_component() && self.tag != "slot";
        Element { children, is_static: is_tag_static && children.iter().all(|child| child.is_static()), ..self }
    }

    pub fn is_component(&self) -> bool {
        self.tag.starts_with(|first: char| first.is_ascii_uppercase())
    }

    /// Whether this is a `<template>` with a structural directive, which renders only its children.
    pub fn is_wrapper(&self) -> bool {
        self.tag == "template" && self.directives.iter().any(|directive| directive.kind.is_structural())
    }

    pub fn find_directive(&self, kind: DirectiveKind) -> Option<&'a Directive<'a>> {
        self.directives.iter().find(|directive| directive.kind == kind)
    }

    /// Returns the first `if`, `else-if` or `else` directive.
    pub fn find_branch_directive(&self) -> Option<&'a Directive<'a>> {
        self.directives.iter().find(|directive| directive.kind.is_branch())
    }

    pub fn has_bound_key(&self) -> bool {
        self.directives.iter().any(|directive| directive.is_binding_of("key"))
    }
}

impl<'a> Text<'a> {
    /// Returns the text if it has no interpolation.
    pub fn as_literal(&self) -> Option<&'a str> {
        match self.parts {
            [] => Some(""),
            [TextPart::Literal(text)] => Some(text),
            _ => None,
        }
    }

    /// Returns the decoded text, with each interpolation in `{{ }}`.
    pub fn to_content(&self) -> String {
        let chunks = self.parts.iter().flat_map(|part| match *part {
            TextPart::Literal(text) => ["", text, ""],
            TextPart::Interpolation(code) => ["{{", code.text, "}}"],
        });
        chunks.collect()
    }
}

impl<'a> TextPart<'a> {
    pub fn as_literal(self) -> Option<&'a str> {
        if let TextPart::Literal(text) = self { Some(text) } else { None }
    }
}

impl<'a> Directive<'a> {
    pub fn is_binding_of(&self, name: &str) -> bool {
        self.kind == DirectiveKind::Bind && self.argument.text == name
    }

    pub fn has_modifier(&self, name: &str) -> bool {
        self.modifiers.contains(&name)
    }

    /// Returns the `name` of `:[name]`.
    pub fn get_computed_argument(&self) -> Option<CodeSlice<'a>> {
        self.argument.strip_brackets('[', ']')
    }
}
