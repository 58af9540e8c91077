//! Constructors of expressions.
//!
//! Upstream: `utils/builders.js`.

use sv_base::Span;
use sv_base::js_value::is_ascii_identifier;
use sv_syntax::js::*;

use super::{Builder, IntoNode};

impl<'a> Builder<'a> {
    #[inline]
    pub fn id(self, name: &'a str) -> Js<'a> {
        self.id_at(Span::NONE, name)
    }

    #[inline]
    pub fn id_at(self, span: Span, name: &'a str) -> Js<'a> {
        self.node_at(span, JsNodeKind::identifier(name, None))
    }

    pub fn identifier_name(self, name: &'a str) -> Js<'a> {
        self.node(JsNodeKind::IdentifierName(name))
    }

    pub fn string(self, text: &'a str) -> Js<'a> {
        self.node(JsNodeKind::String(text))
    }

    pub fn string_array(self, texts: impl IntoIterator<Item = &'a str>) -> Js<'a> {
        self.array_from_iter(texts.into_iter().map(|text| self.string(text)))
    }

    pub fn number(self, number: impl Into<f64>) -> Js<'a> {
        self.node(JsNodeKind::Number(number.into()))
    }

    pub fn boolean(self, value: bool) -> Js<'a> {
        self.node(JsNodeKind::Boolean(value))
    }

    /// `true` if `is_set`, and otherwise an omitted argument.
    pub fn optional_true(self, is_set: bool) -> Option<Js<'a>> {
        is_set.then(|| self.boolean(true))
    }

    /// The bitwise OR of each bit whose condition is true.
    pub fn bit_flags(self, bits: impl IntoIterator<Item = (bool, u8)>) -> Js<'a> {
        self.number(bits.into_iter().filter(|&(is_set, _)| is_set).fold(0, |flags, (_, bit)| flags | bit))
    }

    pub fn null(self) -> Js<'a> {
        self.node(JsNodeKind::Null)
    }

    pub fn void_zero(self) -> Js<'a> {
        self.unary(UnaryOperator::Void, self.number(0))
    }

    pub fn this(self) -> Js<'a> {
        self.node(JsNodeKind::This)
    }

    /// `texts` has one more element than `expressions`.
    pub fn template_literal(self, texts: &[&'a str], expressions: &[Js<'a>]) -> Js<'a> {
        let quasis = self.collect_slice(texts.iter().map(|&cooked| TemplateElement { span: Span::NONE, cooked }));
        self.node(JsNodeKind::TemplateLiteral(
            self.arena.alloc(TemplateLiteral { quasis, expressions: self.alloc_list(expressions) }),
        ))
    }

    pub fn array(self, elements: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Array(self.alloc_list(elements)))
    }

    pub fn array_from_iter(self, elements: impl IntoIterator<Item = Js<'a>>) -> Js<'a> {
        self.node(JsNodeKind::Array(self.collect_slice(elements)))
    }

    pub fn object(self, properties: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Object(self.alloc_list(properties)))
    }

    /// `{ a, b }` for the identifiers `variables`.
    pub fn shorthand_object(self, variables: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Object(
            self.collect_slice(variables.iter().map(|&variable| self.property(variable.get_text(), variable))),
        ))
    }

    pub fn property_key(self, name: &'a str) -> Js<'a> {
        if is_ascii_identifier(name) { self.identifier_name(name) } else { self.string(name) }
    }

    pub fn property(self, name: &'a str, value: impl IntoNode<'a>) -> Js<'a> {
        self.keyed_property(self.property_key(name), value.into_node(self))
    }

    pub fn keyed_property(self, key: Js<'a>, value: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Property { kind: PropertyKind::Init, key, value, computed: false })
    }

    pub fn computed_property(self, key: Js<'a>, value: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Property { kind: PropertyKind::Init, key, value, computed: true })
    }

    pub fn getter(self, name: &'a str, body: &[Js<'a>]) -> Js<'a> {
        let value = self.function(None, &[], self.block(body));
        self.node(JsNodeKind::Property {
            kind: PropertyKind::Get,
            key: self.property_key(name),
            value,
            computed: false,
        })
    }

    /// A setter whose parameter is `$$value`.
    pub fn setter(self, name: &'a str, body: &[Js<'a>]) -> Js<'a> {
        self.setter_with_parameter(name, self.id("$$value"), body)
    }

    pub fn setter_with_parameter(self, name: &'a str, parameter: Js<'a>, body: &[Js<'a>]) -> Js<'a> {
        let value = self.function(None, &[parameter], self.block(body));
        self.node(JsNodeKind::Property {
            kind: PropertyKind::Set,
            key: self.property_key(name),
            value,
            computed: false,
        })
    }

    pub fn spread(self, argument: impl IntoNode<'a>) -> Js<'a> {
        self.node(JsNodeKind::Spread(argument.into_node(self)))
    }

    pub fn rest(self, argument: impl IntoNode<'a>) -> Js<'a> {
        self.node(JsNodeKind::Rest(argument.into_node(self)))
    }

    pub fn unary(self, operator: UnaryOperator, argument: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Unary { operator, argument })
    }

    pub fn not(self, argument: impl IntoNode<'a>) -> Js<'a> {
        self.unary(UnaryOperator::LogicalNot, argument.into_node(self))
    }

    pub fn binary(self, left: Js<'a>, operator: BinaryOperator, right: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Binary { operator, left, right })
    }

    pub fn logical(self, left: Js<'a>, operator: LogicalOperator, right: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Logical { operator, left, right })
    }

    pub fn coalesce(self, left: Js<'a>, right: Js<'a>) -> Js<'a> {
        self.logical(left, LogicalOperator::Coalesce, right)
    }

    pub fn assign(self, left: impl IntoNode<'a>, right: impl IntoNode<'a>) -> Js<'a> {
        self.assignment(left.into_node(self), AssignmentOperator::Assign, right.into_node(self))
    }

    pub fn assignment(self, left: Js<'a>, operator: AssignmentOperator, right: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Assignment { operator, left, right })
    }

    pub fn sequence(self, expressions: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Sequence(self.alloc_list(expressions)))
    }

    pub fn await_expression(self, argument: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::Await(argument))
    }

    /// `object.name`
    pub fn static_member(self, object: impl IntoNode<'a>, name: &'a str) -> Js<'a> {
        self.member(object, self.identifier_name(name))
    }

    /// `object.property` for an identifier name or a private identifier, and otherwise `object[property]`.
    pub fn member(self, object: impl IntoNode<'a>, property: Js<'a>) -> Js<'a> {
        let computed = !matches!(property.kind, JsNodeKind::IdentifierName(_) | JsNodeKind::PrivateIdentifier(_));
        self.node(JsNodeKind::Member { object: object.into_node(self), property, computed, optional: false })
    }

    /// `this.#name`
    pub fn this_private_member(self, name: &'a str) -> Js<'a> {
        self.member(self.this(), self.node(JsNodeKind::PrivateIdentifier(name)))
    }

    /// The class field `#name = value`.
    pub fn private_field(self, name: &'a str, value: Option<Js<'a>>) -> Js<'a> {
        self.node(JsNodeKind::PropertyDefinition {
            key: self.node(JsNodeKind::PrivateIdentifier(name)),
            value,
            computed: false,
            is_static: false,
        })
    }

    /// `object?.name`
    pub fn optional_static_member(self, object: impl IntoNode<'a>, name: &'a str) -> Js<'a> {
        self.node(JsNodeKind::Member {
            object: object.into_node(self),
            property: self.identifier_name(name),
            computed: false,
            optional: true,
        })
    }

    pub fn call(self, callee: impl IntoNode<'a>, arguments: &[Js<'a>]) -> Js<'a> {
        self.node(JsNodeKind::Call {
            callee: callee.into_node(self),
            arguments: self.alloc_list(arguments),
            optional: false,
        })
    }

    /// See `call!`.
    #[inline]
    pub fn call_with_optional_arguments(self, callee: impl IntoNode<'a>, arguments: &[Option<Js<'a>>]) -> Js<'a> {
        self.build_padded_call(callee.into_node(self), arguments)
    }

    fn build_padded_call(self, callee: Js<'a>, optional_arguments: &[Option<Js<'a>>]) -> Js<'a> {
        let length = optional_arguments.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let arguments = self.collect_slice(
            optional_arguments[..length].iter().map(|argument| argument.unwrap_or_else(|| self.void_zero())),
        );
        self.node(JsNodeKind::Call { callee, arguments, optional: false })
    }

    /// `callee?.(arguments)`
    pub fn optional_call(self, callee: impl IntoNode<'a>, arguments: &[Js<'a>]) -> Js<'a> {
        let call = self.node(JsNodeKind::Call {
            callee: callee.into_node(self),
            arguments: self.alloc_list(arguments),
            optional: true,
        });
        self.node(JsNodeKind::Chain(call))
    }

    pub fn new_expression(self, class: &'a str, argument: Js<'a>) -> Js<'a> {
        self.node(JsNodeKind::New { callee: self.id(class), arguments: self.alloc_list(&[argument]) })
    }
}
