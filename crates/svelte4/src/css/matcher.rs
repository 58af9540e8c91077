//! Matches selectors against elements. A match that cannot be ruled out counts.
//!
//! Upstream (Svelte 4): `compile/css/Selector.js`.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use sv_analysis::css::is_toggled_by_browser;
use sv_syntax::css::AttributeMatcher;
use sv_syntax::css4::{Kind, Node as CssNode};

use super::Rule;
use super::attribute::{Comparison, can_attribute_match};
use super::selector::CompoundSelector;
use super::siblings::{ElementNode, SiblingSearch};
use crate::tree::{Element, Node};

#[derive(PartialEq, Eq)]
enum CompoundMatch {
    Impossible,
    Possible,
    /// The compound has a type of selector that Svelte 4 does not evaluate, so the whole selector matches.
    UnknownSelector,
}

/// Sets `is_used` and `is_scoped` on the selectors of `rules`, and `is_scoped` on `elements`.
pub(super) fn match_rules<'a>(rules: &[Rule<'a>], elements: &[ElementNode<'a>]) {
    for rule in rules {
        if rule.is_keyframes() {
            rule.mark_keyframes_used();
        } else if matches!(rule.node.text, "container" | "layer" | "media" | "supports") {
            match_rules(&rule.children, elements);
        }
        for selector in &rule.selectors {
            let mut matcher = SelectorMatcher::default();
            for &element in elements {
                matcher.has_match = false;
                matcher.match_compounds(selector.get_local_compounds(), Some(element));
                if matcher.has_match {
                    selector.is_used.set(true);
                }
            }
        }
    }
}

fn find_parent_element<'a>(node: &Node<'a>) -> Option<ElementNode<'a>> {
    node.ancestry.element.zip(node.find_nearest_element())
}

/// Matches one selector against each element in turn, and scopes every partial match.
#[derive(Default)]
struct SelectorMatcher<'a> {
    /// Whether any compound selector has matched for the current element.
    has_match: bool,
    /// By a count of leading compound selectors and a node: whether they match a preceding sibling of the node.
    sibling_results: FxHashMap<(usize, *const Node<'a>), bool>,
}

impl<'a> SelectorMatcher<'a> {
    /// `subject` is `None` for the parent of a top-level element.
    fn match_compounds(&mut self, compounds: &[CompoundSelector<'a>], subject: Option<ElementNode<'a>>) -> bool {
        let Some((last, rest)) = compounds.split_last() else { return false };
        let is_rest_global = || rest.iter().all(|compound| compound.is_global);
        let Some((node, element)) = subject else {
            return last.is_global && is_rest_global() || last.is_host() && rest.is_empty();
        };
        let is_match = match (match_compound(last, element), last.combinator) {
            (CompoundMatch::Impossible, _) => false,
            (CompoundMatch::UnknownSelector, _) => true,
            (_, " ") => self.match_ancestors(rest, node) || is_rest_global(),
            (_, ">") => is_rest_global() || self.match_compounds(rest, find_parent_element(node)),
            (_, "+" | "~") if rest.iter().any(|compound| compound.is_global) => {
                node.ancestry.element.is_none() || has_preceding_sibling(node, last.combinator)
            }
            (_, "+" | "~") => self.match_siblings(rest, node, last.combinator),
            _ => true,
        };
        if is_match {
            self.mark_scoped(last, element);
        }
        is_match
    }

    fn mark_scoped(&mut self, compound: &CompoundSelector, element: &Element) {
        compound.is_scoped.set(true);
        element.is_scoped.set(true);
        self.has_match = true;
    }

    /// Svelte 4 stops at the first of `compounds` that matches an ancestor of `node`, and ignores the others.
    fn match_ancestors(&mut self, compounds: &[CompoundSelector<'a>], node: &Node<'a>) -> bool {
        for compound in compounds.iter().filter(|compound| !compound.is_global) {
            let ancestors = std::iter::successors(find_parent_element(node), |(node, _)| find_parent_element(node));
            for (_, ancestor) in ancestors {
                if match_compound(compound, ancestor) != CompoundMatch::Impossible {
                    self.mark_scoped(compound, ancestor);
                }
            }
            if compound.is_host() || self.has_match {
                return true;
            }
        }
        false
    }

    /// Memoizes the result for each node that the search passes, which keeps `~` linear in the number of siblings.
    fn match_siblings(&mut self, compounds: &[CompoundSelector<'a>], node: &'a Node<'a>, combinator: &str) -> bool {
        let create_key = |node: &Node<'a>| (compounds.len(), std::ptr::from_ref(node));
        let is_memoized = |node: &Node<'a>| self.sibling_results.contains_key(&create_key(node));
        let SiblingSearch { mut siblings, steps, .. } = SiblingSearch::new(node, combinator, &is_memoized);
        let mut is_match = false;
        for step in steps.into_iter().rev() {
            for sibling in siblings.drain(step.sibling_count..) {
                is_match |= self.match_compounds(compounds, Some(sibling));
            }
            is_match = *self.sibling_results.entry(create_key(step.node)).or_insert(is_match);
        }
        is_match
    }
}

fn has_preceding_sibling<'a>(node: &'a Node<'a>, combinator: &str) -> bool {
    let search = SiblingSearch::new(node, combinator, &|_| false);
    search.has_slot || !search.siblings.is_empty()
}

fn match_compound(compound: &CompoundSelector, element: &Element) -> CompoundMatch {
    for simple in compound.selectors.iter().rev() {
        let name = strip_backslashes(simple.text);
        let compare_name = |matcher| Some(Comparison { matcher, expected: &name, ignores_case: false });
        let is_match = match simple.kind {
            Kind::PseudoClassSelector => match &*name {
                "host" | "root" => false,
                "global" => compound.selectors.len() > 1,
                _ => true,
            },
            Kind::PseudoElementSelector => true,
            Kind::ClassSelector => {
                can_attribute_match(element, "class", compare_name(AttributeMatcher::Includes))
                    || element.directives.classes.iter().any(|directive| directive.name == name)
            }
            Kind::IdSelector => can_attribute_match(element, "id", compare_name(AttributeMatcher::Equals)),
            Kind::AttributeSelector => match_attribute_selector(simple, element),
            Kind::TypeSelector => {
                element.name.eq_ignore_ascii_case(&name) || name == "*" || element.tag_expression.is_some()
            }
            _ => return CompoundMatch::UnknownSelector,
        };
        if !is_match {
            return CompoundMatch::Impossible;
        }
    }
    CompoundMatch::Possible
}

fn match_attribute_selector(selector: &CssNode, element: &Element) -> bool {
    let name = selector.children[0].text;
    let matcher = AttributeMatcher::ALL.into_iter().find(|matcher| matcher.as_str() == selector.text);
    let comparison = matcher.zip(selector.children.get(1)).map(|(matcher, value)| Comparison {
        matcher,
        expected: value.text,
        // Svelte 4 treats any flag as `i`.
        ignores_case: selector.extra.is_some(),
    });
    is_toggled_by_browser(element.name, name) || can_attribute_match(element, name, comparison)
}

/// Removes the backslash of each escape in `name`. Svelte 4 does not decode hexadecimal escapes.
fn strip_backslashes(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte == b'\\') {
        return name.into();
    }
    let mut stripped = String::with_capacity(name.len());
    let mut characters = name.chars();
    while let Some(character) = characters.next() {
        stripped.extend(if character == '\\' { characters.next() } else { Some(character) });
    }
    stripped.into()
}
