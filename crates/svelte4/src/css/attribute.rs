//! Tests whether an attribute of an element can satisfy an attribute, class or id selector.
//!
//! Upstream (Svelte 4): `compile/css/Selector.js`, `compile/css/gather_possible_values.js`.

use sv_analysis::css::{PossibleValues, combine_chunk_values, compare_attribute_value};
use sv_syntax::css::AttributeMatcher;
use sv_syntax::js::{Js, JsNodeKind};

use crate::tree::{Chunk, Element};

#[derive(Clone, Copy)]
pub(super) struct Comparison<'s> {
    pub matcher: AttributeMatcher,
    pub expected: &'s str,
    pub ignores_case: bool,
}

impl Comparison<'_> {
    fn matches_value(self, value: &str) -> bool {
        if self.ignores_case {
            return compare_attribute_value(&value.to_lowercase(), self.matcher, &self.expected.to_lowercase());
        }
        compare_attribute_value(value, self.matcher, self.expected)
    }
}

/// Whether `element` can have the attribute `name`, with a value that satisfies `comparison` if there is one.
pub(super) fn can_attribute_match(element: &Element, name: &str, comparison: Option<Comparison>) -> bool {
    if element.has_spread() || element.has_binding(name) {
        return true;
    }
    let Some(attribute) = element.get_attribute(name) else { return false };
    let Some(comparison) = comparison else { return true };
    match attribute.get_chunks() {
        [Chunk::Text(text)] => comparison.matches_value(text),
        chunks => combine_chunk_values(chunks.iter().map(get_possible_values))
            .is_none_or(|values| values.iter().any(|value| comparison.matches_value(value))),
    }
}

/// Returns `None` if the value of `chunk` is unknown.
fn get_possible_values<'a>(chunk: &Chunk<'a>) -> Option<PossibleValues<'a>> {
    let mut values = Vec::new();
    match *chunk {
        Chunk::Text(text) | Chunk::ScopeClass(text) => values.push(text.into()),
        Chunk::Expression(expression) => collect_literals(expression.node, &mut values)?,
    }
    Some(values)
}

/// Svelte 4 evaluates only literals and conditional expressions. Returns `None` for any other `node`.
fn collect_literals<'a>(node: Js<'a>, values: &mut PossibleValues<'a>) -> Option<()> {
    if let JsNodeKind::Conditional { consequent, alternate, .. } = node.kind {
        collect_literals(consequent, values)?;
        return collect_literals(alternate, values);
    }
    let value = node.to_literal_string()?;
    if !values.contains(&value) {
        values.push(value);
    }
    Some(())
}
