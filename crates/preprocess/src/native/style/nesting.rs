//! Flattens nested rules. A top-level rule that has no exact flat equivalent stays nested.

use std::borrow::Cow;

use sv_base::{Result, Span};

use super::selector::{ComplexSelector, can_be_parents, parse_selector_list, print_selector_list};
use super::tree::{Item, ItemKind};
use crate::native::ExpansionBudget;

pub fn flatten_sheet<'a>(items: Vec<Item<'a>>, source: &str) -> Result<Vec<Item<'a>>> {
    Flattener { budget: ExpansionBudget::new(source, "selectors of the flattened rules") }.flatten_rule_list(items)
}

struct Flattener {
    budget: ExpansionBudget,
}

impl Flattener {
    /// Flattens `items`, which are not in a style rule.
    fn flatten_rule_list<'a>(&mut self, items: Vec<Item<'a>>) -> Result<Vec<Item<'a>>> {
        let mut output = Vec::with_capacity(items.len());
        // For a browser, a stray declaration or `;` is part of the next prelude, and invalidates that whole rule.
        let mut follows_stray_statement = false;
        for mut item in items {
            let has_rule_list = item.is_group_rule() || item.text == ":global";
            match &mut item.kind {
                ItemKind::Comment => {}
                ItemKind::Statement => follows_stray_statement |= !item.text.starts_with('@'),
                ItemKind::Rule(_) if follows_stray_statement => follows_stray_statement = false,
                ItemKind::Rule(children) if has_rule_list => {
                    *children = self.flatten_rule_list(std::mem::take(children))?;
                }
                ItemKind::Rule(children) => {
                    if children.iter().any(is_rule)
                        && let Some(selectors) = parse_selector_list(&item.text)
                        && !selectors.iter().any(ComplexSelector::is_relative)
                        && let Some(rules) = self.flatten_block(children, &selectors, item.offset)?
                    {
                        output.extend(rules);
                        continue;
                    }
                }
            }
            output.push(item);
        }
        Ok(output)
    }

    /// Returns the flat rules for `items`, which are in the style rule with `selectors` at `offset`.
    fn flatten_block<'a>(
        &mut self,
        items: &[Item<'a>],
        selectors: &[ComplexSelector],
        offset: u32,
    ) -> Result<Option<Vec<Item<'a>>>> {
        let mut output = Vec::new();
        // Declarations after a nested rule keep their position in the cascade.
        for chunk in items.chunk_by(|left, right| !is_rule(left) && !is_rule(right)) {
            let item = &chunk[0];
            let ItemKind::Rule(children) = &item.kind else {
                if chunk.iter().all(|item| matches!(item.kind, ItemKind::Comment)) {
                    output.extend_from_slice(chunk);
                } else {
                    let prelude = print_selector_list(selectors);
                    self.budget.consume_bytes(prelude.len(), Span::from_offset(offset))?;
                    output.push(Item { kind: ItemKind::Rule(chunk.to_vec()), text: Cow::Owned(prelude), offset });
                }
                continue;
            };
            if item.is_group_rule()
                && let Some(rules) = self.flatten_block(children, selectors, offset)?
            {
                output.push(Item { kind: ItemKind::Rule(rules), text: item.text.clone(), offset: item.offset });
            } else if can_be_parents(selectors)
                && let Some(resolved) = self.resolve_selectors(item, selectors)?
                && let Some(rules) = self.flatten_block(children, &resolved, item.offset)?
            {
                output.extend(rules);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(output))
    }

    /// Combines each selector of `rule` with each of `parents`.
    fn resolve_selectors(&mut self, rule: &Item, parents: &[ComplexSelector]) -> Result<Option<Vec<ComplexSelector>>> {
        let Some(selectors) = parse_selector_list(&rule.text) else { return Ok(None) };
        let mut resolved_selectors = Vec::new();
        for parent in parents {
            for selector in &selectors {
                self.budget
                    .consume_bytes(parent.count_bytes() + selector.count_bytes(), Span::from_offset(rule.offset))?;
                let Some(resolved) = selector.resolve_nesting(parent) else { return Ok(None) };
                resolved_selectors.push(resolved);
            }
        }
        Ok(Some(resolved_selectors))
    }
}

fn is_rule(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Rule(_))
}
