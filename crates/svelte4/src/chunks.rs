//! Builds the attribute values and slot props that are the same in DOM and server code.
//!
//! Upstream (Svelte 4): `compile/utils/get_slot_data.js`, `compile/nodes/Attribute.js`.

use sv_emit::Builder;
use sv_syntax::js::{BinaryOperator, Js, JsNodeKind};

use crate::runtime::build_property;
use crate::tree::{AttributeValue, Chunk, Expression, LetDirective, Slot};

/// Lowers a template expression for one target.
pub type LowerExpression<'a, 'l> = &'l mut dyn FnMut(&'a Expression<'a>) -> Js<'a>;

/// Builds `a + b + …`, or `""` if `operands` is empty.
pub fn build_concatenation<'a>(b: Builder<'a>, operands: impl Iterator<Item = Js<'a>>) -> Js<'a> {
    operands.reduce(|left, right| b.binary(left, BinaryOperator::Addition, right)).unwrap_or_else(|| b.string(""))
}

pub fn concatenate_chunks<'a>(
    b: Builder<'a>,
    chunks: &[Chunk<'a>],
    lower_expression: LowerExpression<'a, '_>,
) -> Js<'a> {
    let operands = chunks.iter().map(|&chunk| match chunk {
        Chunk::Text(text) | Chunk::ScopeClass(text) => b.string(text),
        Chunk::Expression(expression) => lower_expression(expression),
    });
    build_concatenation(b, operands)
}

/// Unlike `concatenate_chunks`, a `value` with several chunks always evaluates to a string.
pub fn build_attribute_value<'a>(
    b: Builder<'a>,
    value: AttributeValue<'a>,
    lower_expression: LowerExpression<'a, '_>,
) -> Js<'a> {
    match value {
        AttributeValue::True => b.boolean(true),
        AttributeValue::Spread(argument) => lower_expression(argument),
        AttributeValue::Chunks(chunks @ [Chunk::Expression(_), _, ..]) => {
            b.binary(b.string(""), BinaryOperator::Addition, concatenate_chunks(b, chunks, lower_expression))
        }
        AttributeValue::Chunks(chunks) => concatenate_chunks(b, chunks, lower_expression),
    }
}

/// Builds the object that `slot` passes to its content.
pub fn build_slot_props<'a>(b: Builder<'a>, slot: &Slot<'a>, lower_expression: LowerExpression<'a, '_>) -> Js<'a> {
    let properties = slot.props.iter().filter(|prop| prop.name != "name").map(|prop| {
        let value = build_attribute_value(b, prop.value.get(), lower_expression);
        if prop.as_spread().is_some() { b.spread(value) } else { build_property(b, prop.name, value) }
    });
    b.node(JsNodeKind::Object(b.collect_slice(properties)))
}

/// Builds the object pattern that destructures slot props, with one property for each of `lets`.
pub fn build_lets_pattern<'a>(
    b: Builder<'a>,
    lets: &'a [LetDirective<'a>],
    mut build_target: impl FnMut(&'a LetDirective<'a>) -> Js<'a>,
) -> Js<'a> {
    let properties = lets.iter().map(|directive| build_property(b, directive.key, build_target(directive)));
    b.node(JsNodeKind::ObjectPattern(b.collect_slice(properties)))
}
