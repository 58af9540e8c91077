//! The public AST as a tree of JavaScript values. Its offsets are still UTF-8 byte offsets.

use std::borrow::Cow;

use sv_base::Span;

use crate::lines::Origin;

#[derive(Clone)]
pub enum Value<'a> {
    Null,
    Boolean(bool),
    Number(f64),
    /// A source offset. An offset of `Span::NONE` becomes -1.
    Offset(u32),
    /// An offset as `{ line, column }`.
    Position(u32, Origin),
    /// Both ends of a span, each as `{ line, column, character }`.
    Location(Span),
    Text(Cow<'a, str>),
    /// The decimal digits.
    BigInt(&'a str),
    RegExp {
        pattern: &'a str,
        flags: &'a str,
    },
    List(Vec<Value<'a>>),
    Node(Box<Node<'a>>),
    /// An object whose keys come from the source.
    Dictionary(Vec<(&'a str, Value<'a>)>),
}

/// An object. Its fields keep their order, which is the order in which tools visit them.
#[derive(Clone)]
pub struct Node<'a> {
    pub head: Head,
    pub fields: Vec<(&'static str, Value<'a>)>,
}

/// The leading fields of most objects.
#[derive(Clone, Copy)]
pub struct Head {
    /// The `type`; empty for an object that has none of these fields.
    pub node_type: &'static str,
    /// The `start` and `end`.
    pub span: Span,
    /// The `loc` of a JavaScript node, which can differ from `span`.
    pub loc: Option<(Span, Origin)>,
}

impl<'a> Node<'a> {
    pub fn new(node_type: &'static str, span: Span) -> Self {
        Node { head: Head { node_type, span, loc: None }, fields: Vec::new() }
    }

    /// A JavaScript node, which also has a `loc`.
    pub fn with_loc(node_type: &'static str, span: Span, origin: Origin) -> Self {
        Node { head: Head { node_type, span, loc: Some((span, origin)) }, fields: Vec::new() }
    }

    pub fn object() -> Self {
        Node::new("", Span::NONE)
    }

    /// A node without a `start` and an `end`.
    pub fn without_span(node_type: &'static str) -> Self {
        Node::object().with("type", node_type)
    }

    /// An object with a `start` and an `end`, and no `type`.
    pub fn range(span: Span) -> Self {
        Node::object().with("start", Value::Offset(span.start)).with("end", Value::Offset(span.end))
    }

    /// Adds a field. `None` becomes `null`.
    pub fn with(mut self, key: &'static str, value: impl Into<Value<'a>>) -> Self {
        self.fields.push((key, value.into()));
        self
    }

    /// Adds a field unless `value` is `None`.
    pub fn with_some(self, key: &'static str, value: Option<impl Into<Value<'a>>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// Adds a field that is either `true` or absent.
    pub fn with_flag(self, key: &'static str, is_set: bool) -> Self {
        self.with_some(key, is_set.then_some(true))
    }

    /// Sets both the span and the `loc` to `span`.
    pub fn with_span(mut self, span: Span) -> Self {
        self.head.span = span;
        self.head.loc = self.head.loc.map(|(_, origin)| (span, origin));
        self
    }

    /// Moves the field `key`, if it exists, to the end.
    pub fn with_field_last(mut self, key: &'static str) -> Self {
        let value = self.remove(key);
        self.with_some(key, value)
    }

    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.fields.iter().find(|(field_key, _)| *field_key == key).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value<'a>> {
        self.fields.iter_mut().find(|(field_key, _)| *field_key == key).map(|(_, value)| value)
    }

    pub fn remove(&mut self, key: &str) -> Option<Value<'a>> {
        let index = self.fields.iter().position(|(field_key, _)| *field_key == key)?;
        Some(self.fields.remove(index).1)
    }

    pub fn get_child(&self, key: &str) -> Option<&Node<'a>> {
        self.get(key)?.as_node()
    }

    pub fn remove_child(&mut self, key: &str) -> Option<Node<'a>> {
        self.remove(key)?.into_node()
    }

    /// Removes the field `key` and returns its items, or none if it is not a list.
    pub fn remove_list(&mut self, key: &str) -> Vec<Value<'a>> {
        if let Some(Value::List(items)) = self.remove(key) { items } else { Vec::new() }
    }

    pub fn has_flag(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Value::Boolean(true)))
    }

    pub fn has_text(&self, key: &str, text: &str) -> bool {
        matches!(self.get(key), Some(Value::Text(value)) if value == text)
    }

    /// Iterates over the child nodes that have a `type`, in field order.
    pub fn iter_children_mut(&mut self) -> impl Iterator<Item = &mut Node<'a>> {
        self.fields.iter_mut().flat_map(|(_, value)| value.iter_nodes_mut())
    }
}

impl<'a> Value<'a> {
    pub fn as_node(&self) -> Option<&Node<'a>> {
        if let Value::Node(node) = self { Some(node) } else { None }
    }

    pub fn into_node(self) -> Option<Node<'a>> {
        if let Value::Node(node) = self { Some(*node) } else { None }
    }

    /// Iterates over this node, or over the nodes of this list. Skips objects without a `type`.
    pub fn iter_nodes_mut(&mut self) -> impl Iterator<Item = &mut Node<'a>> {
        let values = match self {
            Value::List(items) => items.as_mut_slice(),
            single => std::slice::from_mut(single),
        };
        values.iter_mut().filter_map(|value| match value {
            Value::Node(node) if !node.head.node_type.is_empty() => Some(&mut **node),
            _ => None,
        })
    }
}

/// Builds a list from the results of `convert` for each of `items`.
pub fn list<'a, T, V: Into<Value<'a>>>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> V) -> Value<'a> {
    items.into_iter().map(convert).collect()
}

/// Like `list`, but returns `None` if `items` is empty.
pub fn list_if_nonempty<'a, T>(items: &[T], convert: impl FnMut(&T) -> Node<'a>) -> Option<Value<'a>> {
    if items.is_empty() { None } else { Some(list(items, convert)) }
}

impl<'a, V: Into<Value<'a>>> FromIterator<V> for Value<'a> {
    fn from_iter<I: IntoIterator<Item = V>>(items: I) -> Self {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl<'a> From<Node<'a>> for Value<'a> {
    fn from(node: Node<'a>) -> Self {
        Value::Node(Box::new(node))
    }
}

impl From<bool> for Value<'_> {
    fn from(flag: bool) -> Self {
        Value::Boolean(flag)
    }
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Value::Text(text.into())
    }
}

impl<'a> From<Cow<'a, str>> for Value<'a> {
    fn from(text: Cow<'a, str>) -> Self {
        Value::Text(text)
    }
}

impl<'a, V: Into<Value<'a>>> From<Option<V>> for Value<'a> {
    fn from(value: Option<V>) -> Self {
        value.map_or(Value::Null, Into::into)
    }
}
