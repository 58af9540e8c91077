//! Rewrites the range syntax of media queries to exactly equivalent `min-` and `max-` features.

use std::borrow::Cow;
use std::mem;

use super::tree::{Item, ItemKind};

const RANGE_FEATURES: [&str; 6] = ["width", "height", "aspect-ratio", "resolution", "device-width", "device-height"];

/// Each strict comparison adds a level of nesting to the output.
const MAX_CONDITION_COUNT: usize = 8;

pub fn lower_ranges(items: &mut [Item]) {
    for item in items {
        let is_media_rule = item.get_at_rule_name().is_some_and(|name| name == "media");
        let ItemKind::Rule(children) = &mut item.kind else { continue };
        lower_ranges(children);
        if is_media_rule && let Some(query_lists) = lower_query_list(&item.text["@media".len()..]) {
            for (index, query_list) in query_lists.iter().enumerate().rev() {
                item.text = Cow::Owned(format!("@media {query_list}"));
                if index > 0 {
                    let inner_rule = Item {
                        kind: ItemKind::Rule(mem::take(children)),
                        text: item.text.clone(),
                        offset: item.offset,
                    };
                    children.push(inner_rule);
                }
            }
        }
    }
}

/// Returns the query lists of nested `@media` rules, outermost first, that together equal `query_list`.
fn lower_query_list(query_list: &str) -> Option<Vec<String>> {
    if !query_list.contains(['<', '>', '=']) || query_list.contains(['\\', '"', '\'']) || query_list.contains("/*") {
        return None;
    }
    let queries = split_outside_parentheses(query_list, |character| character == ',');
    if let [query] = queries[..] {
        return lower_query(query);
    }
    let mut lowered_queries = Vec::new();
    for query in queries {
        match lower_query(query) {
            Some(mut conjunction) if conjunction.len() == 1 => lowered_queries.append(&mut conjunction),
            _ => lowered_queries.push(query.to_owned()),
        }
    }
    Some(vec![lowered_queries.join(", ")])
}

/// Returns queries whose conjunction equals `query`. A strict comparison is the negation of an inclusive one, and
/// browsers without range syntax can only negate a whole query.
fn lower_query(query: &str) -> Option<Vec<String>> {
    let mut conditions = Vec::new();
    let mut negations = Vec::new();
    let terms = split_outside_parentheses(query, |character| character.is_ascii_whitespace());
    let terms = terms.strip_prefix(&["only"]).unwrap_or(&terms);
    if terms.len().is_multiple_of(2) || terms.len() > 2 * MAX_CONDITION_COUNT {
        return None;
    }
    for (index, &term) in terms.iter().enumerate() {
        if !index.is_multiple_of(2) {
            if !term.eq_ignore_ascii_case("and") {
                return None;
            }
        } else if term.contains(['<', '>', '=']) {
            for Comparison { feature, operator, value } in parse_range(term)? {
                match operator {
                    ">=" => conditions.push(format!("(min-{feature}: {value})")),
                    "<=" => conditions.push(format!("(max-{feature}: {value})")),
                    "=" => conditions.push(format!("({feature}: {value})")),
                    ">" => negations.push(format!("not all and (max-{feature}: {value})")),
                    _ => negations.push(format!("not all and (min-{feature}: {value})")),
                }
            }
        } else {
            conditions.push(term.to_owned());
        }
    }
    if !conditions.is_empty() {
        negations.insert(0, conditions.join(" and "));
    }
    Some(negations)
}

struct Comparison<'a> {
    feature: &'a str,
    operator: &'static str,
    value: &'a str,
}

/// Parses `(width < 1px)`, `(1px < width)` or `(1px < width < 2px)`.
fn parse_range(term: &str) -> Option<Vec<Comparison<'_>>> {
    /// Each operator, with its equivalent for swapped operands.
    const OPERATORS: [(&str, &str); 5] = [("<=", ">="), (">=", "<="), ("<", ">"), (">", "<"), ("=", "=")];
    let mut rest = term.strip_prefix('(')?.strip_suffix(')')?;
    let mut comparisons = Vec::new();
    while let Some(operator_start) = rest.find(['<', '>', '=']) {
        let left = rest[..operator_start].trim_ascii();
        let (operator, swapped) =
            *OPERATORS.iter().find(|(operator, _)| rest[operator_start..].starts_with(operator))?;
        rest = &rest[operator_start + operator.len()..];
        let right = rest.split(['<', '>', '=']).next()?.trim_ascii();
        let comparison = if RANGE_FEATURES.contains(&left) {
            Comparison { feature: left, operator, value: right }
        } else {
            Comparison { feature: right, operator: swapped, value: left }
        };
        // The negation of an invalid query such as `(min-width: $a)` is true in some browsers.
        let is_numeric = comparison.value.starts_with(|character: char| character.is_ascii_digit() || character == '.');
        let is_valid =
            RANGE_FEATURES.contains(&comparison.feature) && (is_numeric || comparison.value.starts_with("calc("));
        if !is_valid || comparisons.len() == 2 {
            return None;
        }
        comparisons.push(comparison);
    }
    Some(comparisons)
}

/// Returns the non-empty, trimmed parts of `text`.
fn split_outside_parentheses(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|character| {
        match character {
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        depth == 0 && is_separator(character)
    });
    parts.map(str::trim_ascii).filter(|part| !part.is_empty()).collect()
}
