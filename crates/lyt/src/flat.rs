//! Converts the AST to and from a flat list, the format in which it is exchanged with node transforms in JavaScript.

use std::iter::Peekable;
use std::slice::Iter;

use rustc_hash::FxHashMap;
use sv_base::{LineIndex, MAX_DEPTH, Result, Span, create_depth_error};
use sv_emit::Builder;

use crate::ast::*;
use crate::code_buffer::CodeBuffer;
use crate::errors;
use crate::parse::find_interpolation_end;

/// A node in preorder. An element is followed by its attributes, directives and children, whose `depth` is one higher.
pub struct FlatNode {
    pub depth: u32,
    pub location: Location,
    pub kind: FlatNodeKind,
}

/// Offsets are in UTF-16 code units. `line` and `column` are zero-based. `unflatten_nodes` reads only `start`.
#[derive(Clone, Copy)]
pub struct Location {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub column: u32,
}

pub enum FlatNodeKind {
    Element { tag: String, is_self_closing: bool },
    Text { content: String, is_expression: bool },
    Attribute { name: String, value: Option<String> },
    Directive { name: String, value: String, argument: String, modifiers: Vec<String> },
}

pub(crate) fn flatten_nodes(nodes: &[Node], lines: &LineIndex) -> Vec<FlatNode> {
    let mut flat_nodes = Vec::new();
    let mut push_node = |depth, span: Span, kind| {
        let start = lines.get_position(span.start);
        let end = lines.to_utf16_offset(span.end);
        let location = Location { start: start.utf16_offset, end, line: start.line, column: start.column };
        flat_nodes.push(FlatNode { depth, location, kind });
    };
    walk_nodes(nodes, 0, &mut |node, depth| match node {
        Node::Text(text) => {
            let kind = FlatNodeKind::Text { content: text.to_content(), is_expression: !node.is_static() };
            push_node(depth, text.span, kind);
        }
        Node::Element(element) => {
            let kind = FlatNodeKind::Element { tag: element.tag.into(), is_self_closing: element.is_self_closing };
            push_node(depth, element.span, kind);
            for &Attribute { span, name, value } in element.attributes {
                push_node(
                    depth + 1,
                    span,
                    FlatNodeKind::Attribute { name: name.into(), value: value.map(String::from) },
                );
            }
            for directive in element.directives {
                let kind = FlatNodeKind::Directive {
                    name: directive.kind.as_str().into(),
                    value: directive.value.text.into(),
                    argument: directive.argument.text.into(),
                    modifiers: directive.modifiers.iter().map(ToString::to_string).collect(),
                };
                push_node(depth + 1, directive.span, kind);
            }
        }
    });
    flat_nodes
}

/// A node of the parsed source. It is reused if the transforms did not change it, which preserves its exact spans.
#[derive(Clone, Copy)]
enum OriginalNode<'a> {
    Element(&'a Element<'a>),
    Text(&'a Text<'a>),
    Directive(&'a Directive<'a>),
}

impl OriginalNode<'_> {
    fn get_span(self) -> Span {
        match self {
            OriginalNode::Element(element) => element.span,
            OriginalNode::Text(text) => text.span,
            OriginalNode::Directive(directive) => directive.span,
        }
    }
}

struct TreeBuilder<'a, 's> {
    b: Builder<'a>,
    buffer: &'s mut CodeBuffer<'a>,
    flat_nodes: Peekable<Iter<'a, FlatNode>>,
    /// Keyed by start offset, in UTF-16 code units.
    originals: FxHashMap<u32, OriginalNode<'a>>,
}

/// Builds the AST of `flat_nodes`, which are the result of the node transforms for `parsed_nodes`.
pub(crate) fn unflatten_nodes<'a>(
    buffer: &mut CodeBuffer<'a>,
    parsed_nodes: &[Node<'a>],
    flat_nodes: &'a [FlatNode],
) -> Result<&'a [Node<'a>]> {
    let lines = LineIndex::new(buffer.source);
    let mut originals = FxHashMap::default();
    let mut add_original = |original: OriginalNode<'a>| {
        originals.insert(lines.to_utf16_offset(original.get_span().start), original);
    };
    walk_nodes(parsed_nodes, 0, &mut |node, _| match node {
        Node::Text(text) => add_original(OriginalNode::Text(text)),
        Node::Element(element) => {
            add_original(OriginalNode::Element(element));
            for directive in element.directives {
                add_original(OriginalNode::Directive(directive));
            }
        }
    });
    let b = Builder { arena: buffer.arena };
    let mut builder = TreeBuilder { b, buffer, flat_nodes: flat_nodes.iter().peekable(), originals };
    Ok(builder.build_element(Span::from_offset(0), "", 0)?.children)
}

impl<'a> TreeBuilder<'a, '_> {
    /// Builds an element from the following nodes at `depth`. A node that a transform created gets `element_span`.
    fn build_element(&mut self, element_span: Span, tag: &'a str, depth: u32) -> Result<Element<'a>> {
        if depth > MAX_DEPTH {
            return Err(create_depth_error(element_span.start));
        }
        let b = self.b;
        let mut attributes = Vec::new();
        let mut directives = Vec::new();
        let mut children = Vec::new();
        while let Some(flat_node) = self.flat_nodes.next_if(|flat_node| flat_node.depth == depth) {
            let original = self.originals.get(&flat_node.location.start).copied();
            let span = original.map_or(element_span, OriginalNode::get_span);
            match &flat_node.kind {
                FlatNodeKind::Element { tag, .. } => {
                    let child = self.build_element(span, tag, depth + 1)?;
                    children.push(Node::Element(b.arena.alloc(child)));
                }
                FlatNodeKind::Text { content, is_expression } => children.push(match original {
                    Some(OriginalNode::Text(text))
                        if text.to_content() == *content && text.as_literal().is_none() == *is_expression =>
                    {
                        Node::Text(text)
                    }
                    _ => self.build_text(span, content, *is_expression)?,
                }),
                FlatNodeKind::Attribute { name, value } => {
                    attributes.push(Attribute { span, name, value: value.as_deref() });
                }
                FlatNodeKind::Directive { name, value, argument, modifiers } => {
                    let kind =
                        DirectiveKind::from_name(name).ok_or_else(|| errors::directive_unknown(span.start, name))?;
                    let value = match original {
                        Some(OriginalNode::Directive(directive)) if directive.value.text == value => directive.value,
                        _ => self.buffer.append_code(value, span.start),
                    };
                    let argument = self.buffer.append_code(argument, span.start);
                    let modifiers = b.collect_slice(modifiers.iter().map(String::as_str));
                    directives.push(Directive { span, kind, argument, modifiers, value });
                }
            }
        }
        let element = Element::new(element_span, tag, b.collect_slice(attributes), b.collect_slice(directives));
        Ok(element.with_children(b.collect_slice(children)))
    }

    /// Builds a text node. `{{` in `content` starts an interpolation only if `is_expression` is set.
    fn build_text(&mut self, span: Span, content: &'a str, is_expression: bool) -> Result<Node<'a>> {
        let mut parts = Vec::new();
        let mut rest = content;
        while is_expression && let Some((literal, code)) = rest.split_once("{{") {
            let end = find_interpolation_end(code, 0).ok_or_else(|| errors::interpolation_unclosed(span.start))?;
            parts.push(TextPart::Literal(literal));
            parts.push(TextPart::Interpolation(self.buffer.append_code(&code[..end], span.start)));
            rest = &code[end + "}}".len()..];
        }
        parts.push(TextPart::Literal(rest));
        let parts = self.b.collect_slice(parts.into_iter().filter(|part| part.as_literal() != Some("")));
        Ok(Node::Text(self.b.arena.alloc(Text { span, parts })))
    }
}
