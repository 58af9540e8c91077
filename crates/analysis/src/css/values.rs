//! Enumerates the possible values of a dynamic attribute from the literals in its expressions.
//!
//! Upstream: `phases/2-analyze/css/utils.js`.

use std::borrow::Cow;

use sv_base::js_value::is_whitespace;
use sv_base::{Feature, Features};
use sv_syntax::ast::Node;
use sv_syntax::js::{Js, JsNodeKind, LogicalOperator};

/// With more possible prefixes of a word than this, the value is unknown.
const MAX_PREFIX_COUNT: usize = 20;

/// The same limit for a word that is concatenated from several chunks, where the counts multiply.
const MAX_CONCATENATION_COUNT: usize = 1 << 16;

pub type PossibleValues<'a> = Vec<Cow<'a, str>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValueContext {
    Text,
    /// The `class` attribute, where arrays and objects list class names.
    Class,
    /// An element of an array in `class`, where falsy values are dropped.
    ClassArrayElement,
}

/// Returns every sequence of words that the attribute value `chunks` can contain, or `None` if that is unknown.
pub(super) fn get_possible_values<'a>(
    chunks: &[Node<'a>],
    context: ValueContext,
    features: Features,
) -> Option<PossibleValues<'a>> {
    combine_chunk_values(chunks.iter().map(|&chunk| match chunk {
        Node::Text(text) => Some(vec![text.data.into()]),
        Node::ExpressionTag(tag) => {
            let mut literals = Vec::new();
            collect_literals(tag.expression.node, context, features, &mut literals)?;
            literals.sort_unstable();
            literals.dedup();
            // As the whole value, `null` removes the attribute.
            literals.retain(|literal| chunks.len() > 1 || literal.kind != LiteralKind::Null);
            Some(literals.into_iter().map(|literal| literal.text).collect())
        }
        _ => None,
    }))
}

/// Concatenates the possible values of consecutive chunks. An item or a result of `None` is an unknown value.
///
/// Values are concatenated only where no whitespace separates them: `a{b ? 1 : 2} {c ? 3 : 4}` gives four strings, and
/// further words add to that count instead of multiplying it.
pub fn combine_chunk_values<'a>(
    chunks: impl Iterator<Item = Option<PossibleValues<'a>>>,
) -> Option<PossibleValues<'a>> {
    let mut complete = PossibleValues::new();
    // These end inside a word, which the next chunk can continue.
    let mut prefixes = PossibleValues::new();
    for values in chunks {
        let mut values = values?;
        let mut suffixes = PossibleValues::new();
        if !prefixes.is_empty() {
            suffixes.extend(values.extract_if(.., |value| !value.starts_with(is_whitespace)));
        }
        if prefixes.len() * suffixes.len() > MAX_CONCATENATION_COUNT {
            return None;
        }
        let concatenated = prefixes
            .iter()
            .flat_map(|prefix| suffixes.iter().map(|suffix| [&**prefix, suffix].concat().into()))
            .collect();
        let previous_prefixes = std::mem::replace(&mut prefixes, concatenated);
        if suffixes.is_empty() || !values.is_empty() {
            complete.extend(previous_prefixes);
        }
        let value_count = values.len();
        for value in values {
            if value.ends_with(is_whitespace) { complete.push(value) } else { prefixes.push(value) }
        }
        if suffixes.is_empty() {
            if prefixes.len() < value_count {
                prefixes.push(" ".into());
            }
            if prefixes.len() > MAX_PREFIX_COUNT {
                return None;
            }
        }
    }
    complete.append(&mut prefixes);
    Some(complete)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Literal<'a> {
    kind: LiteralKind,
    text: Cow<'a, str>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum LiteralKind {
    Null,
    String,
    Other,
}

impl<'a> Literal<'a> {
    fn new(kind: LiteralKind, text: impl Into<Cow<'a, str>>) -> Self {
        Literal { kind, text: text.into() }
    }

    fn is_falsy(&self) -> bool {
        self.text.is_empty() || self.kind == LiteralKind::Other && matches!(&*self.text, "false" | "0" | "NaN")
    }
}

/// Appends the values that `node` can evaluate to. Returns `None` if one of them is not a literal.
fn collect_literals<'a>(
    node: Js<'a>,
    context: ValueContext,
    features: Features,
    literals: &mut Vec<Literal<'a>>,
) -> Option<()> {
    match node.kind {
        _ if node.is_literal() => literals.push(match node.kind {
            JsNodeKind::String(text) => Literal::new(LiteralKind::String, text),
            _ if !features.contains(Feature::CSS_EVALUATES_FALSY_LITERALS) => {
                Literal::new(LiteralKind::String, node.to_literal_string()?)
            }
            JsNodeKind::Null => Literal::new(LiteralKind::Null, ""),
            _ => Literal::new(LiteralKind::Other, node.to_literal_string()?),
        }),
        JsNodeKind::Logical { operator: LogicalOperator::And, left, right } => {
            if context != ValueContext::ClassArrayElement {
                collect_falsy_literals(left, context, features, literals);
            }
            collect_literals(right, context, features, literals)?;
        }
        JsNodeKind::Logical { left: first, right: second, .. }
        | JsNodeKind::Conditional { consequent: first, alternate: second, .. } => {
            collect_literals(first, context, features, literals)?;
            collect_literals(second, context, features, literals)?;
        }
        JsNodeKind::Array(elements) if context != ValueContext::Text => {
            for element in elements.iter().filter(|element| !matches!(element.kind, JsNodeKind::Elision)) {
                collect_literals(element, ValueContext::ClassArrayElement, features, literals)?;
            }
        }
        JsNodeKind::Object(properties) if context != ValueContext::Text => {
            for property in properties {
                let JsNodeKind::Property { key, computed: false, .. } = property.kind else { return None };
                literals.push(Literal::new(LiteralKind::String, key.to_literal_string()?));
            }
        }
        _ => return None,
    }
    Some(())
}

/// Appends the values of `left && …` when it short-circuits. They are few even if `left` is unknown.
fn collect_falsy_literals<'a>(
    left: Js<'a>,
    context: ValueContext,
    features: Features,
    literals: &mut Vec<Literal<'a>>,
) {
    let mut left_literals = Vec::new();
    if collect_literals(left, context, features, &mut left_literals).is_some() {
        literals.extend(left_literals.into_iter().filter(Literal::is_falsy));
    } else {
        literals.push(Literal::new(LiteralKind::String, ""));
        literals.extend(["false", "0", "NaN"].map(|text| Literal::new(LiteralKind::Other, text)));
    }
}
