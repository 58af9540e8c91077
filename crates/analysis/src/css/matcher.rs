//! Matches selectors against the template. A match that cannot be ruled out counts.
//!
//! Each simple selector and combinator is evaluated at most twice, on a whole set of candidates, so the time is at
//! most the size of the style sheet times the size of the template.
//!
//! Upstream: `phases/2-analyze/css/css-match.js`.

use smallvec::SmallVec;
use sv_syntax::css::*;

use super::candidates::{CandidateSet, Candidates};
use super::graph::Graph;
use super::metadata::{CssMetadata, is_outer_global};
use super::relations::Relations;

/// Sets `is_used` and `is_scoped` on the selectors of `sheet`. Returns the candidates that take part in a match.
pub(super) fn match_stylesheet<'a>(
    sheet: &StyleSheet<'a>,
    candidates: &Candidates<'_, 'a>,
    metadata: &mut CssMetadata<'a>,
) -> CandidateSet {
    let mut matcher = Matcher {
        metadata,
        candidates,
        relations: Relations::new(candidates),
        parent_rule: None,
        scoped: candidates.create_empty_set(),
        scoped_with_ancestors: candidates.create_empty_set(),
    };
    matcher.visit_items(sheet.children);
    matcher.scoped.union_with(&matcher.scoped_with_ancestors);
    matcher.scoped
}

struct Matcher<'m, 'a> {
    metadata: &'m mut CssMetadata<'a>,
    candidates: &'m Candidates<'m, 'a>,
    relations: Relations<'m, 'a>,
    parent_rule: Option<ParentRule>,
    scoped: CandidateSet,
    /// The elements that a `:not()` scopes. It is closed under the parent relation of the source.
    scoped_with_ancestors: CandidateSet,
}

/// The meaning of `&`.
struct ParentRule {
    matches: CandidateSet,
    /// Whether `&` can be an element of another file, which can have any type, class or attribute.
    can_be_unknown: bool,
}

/// The relative selectors that the backward search has passed, last first, with the candidates that each can match.
type SearchStack<'a> = SmallVec<(&'a RelativeSelector<'a>, CandidateSet), 4>;

impl<'a> Matcher<'_, 'a> {
    fn visit_items(&mut self, items: &[BlockItem<'a>]) {
        for item in items {
            match item {
                BlockItem::Rule(rule) => self.visit_rule(rule),
                BlockItem::AtRule(rule) => self.visit_items(rule.get_children()),
                BlockItem::Declaration(_) => {}
            }
        }
    }

    fn visit_rule(&mut self, rule: &Rule<'a>) {
        // It does not allocate unless the rule has nested rules.
        let mut rule_matches = CandidateSet::new();
        let has_nested_rules = !self.metadata[rule.id].is_global_block
            && rule.block.children.iter().any(|item| !matches!(item, BlockItem::Declaration(_)));
        for complex in rule.prelude.selectors {
            let matches = self.match_prelude_selector(complex);
            self.metadata[complex.id].is_used |= !matches.is_clear();
            if has_nested_rules {
                let can_match_outside = self.metadata.can_match_outside(complex);
                rule_matches.union_with(if can_match_outside { &self.candidates.subjects } else { &matches });
            }
        }
        if has_nested_rules {
            let can_be_unknown =
                rule.prelude.selectors.iter().filter_map(|complex| complex.children.last()).any(|last| {
                    self.metadata[last.id].is_root || self.metadata[last.id].can_match_outside || is_outer_global(last)
                });
            let outer_rule = self.parent_rule.replace(ParentRule { matches: rule_matches, can_be_unknown });
            self.visit_items(rule.block.children);
            self.parent_rule = outer_rule;
        }
    }

    /// Returns the subjects that `complex` can match. In a nested rule, a selector without `&` implies a leading one.
    fn match_prelude_selector(&mut self, complex: &ComplexSelector<'a>) -> CandidateSet {
        let selectors = self.metadata.truncate_globals(complex);
        let subjects = self.candidates.subjects.clone();
        let has_implicit_nesting = self.parent_rule.is_some()
            && !selectors.is_empty()
            && !selectors.iter().flat_map(|relative| relative.selectors).any(SimpleSelector::has_nesting);
        if !has_implicit_nesting {
            return self.match_complex_selector(selectors, subjects);
        }
        let mut stack = SearchStack::new();
        let mut parents = self.search_backward(selectors, subjects, &mut stack);
        self.filter_by_nesting(&mut parents);
        self.scoped.union_with(&parents);
        self.confirm_forward(stack, parents)
    }

    /// Returns the members of `subjects` that can match `selectors`, whose leading combinator is ignored.
    fn match_complex_selector(
        &mut self,
        selectors: &'a [RelativeSelector<'a>],
        subjects: CandidateSet,
    ) -> CandidateSet {
        let Some((first, rest)) = selectors.split_first() else { return subjects };
        let mut stack = SearchStack::new();
        let mut matches = self.search_backward(rest, subjects, &mut stack);
        self.filter_by_compound(first, &mut matches);
        self.mark_matches(first, &matches);
        self.confirm_forward(stack, matches)
    }

    /// Applies `selectors` and their combinators to `set` from right to left, and records each step on `stack`.
    /// Returns the candidates that can be to the left of the first combinator.
    fn search_backward(
        &mut self,
        selectors: &'a [RelativeSelector<'a>],
        mut set: CandidateSet,
        stack: &mut SearchStack<'a>,
    ) -> CandidateSet {
        for relative in selectors.iter().rev() {
            self.filter_by_compound(relative, &mut set);
            if set.is_clear() {
                break;
            }
            let previous = self.get_combinator_graph(relative).find_targets(&set);
            stack.push((relative, std::mem::replace(&mut set, previous)));
        }
        set
    }

    /// Unwinds `stack` from left to right, and marks the candidates that are connected to `previous`. Returns those of
    /// the rightmost selector.
    fn confirm_forward(&mut self, mut stack: SearchStack<'a>, mut previous: CandidateSet) -> CandidateSet {
        while !previous.is_clear()
            && let Some((relative, mut matches)) = stack.pop()
        {
            matches.intersect_with(&self.get_combinator_graph(relative).find_sources(&previous));
            self.mark_matches(relative, &matches);
            previous = matches;
        }
        previous
    }

    fn get_combinator_graph(&self, relative: &RelativeSelector) -> &Graph {
        self.relations.get_graph(relative.get_combinator_kind().unwrap_or(CombinatorKind::Descendant))
    }

    fn mark_matches(&mut self, relative: &RelativeSelector, matches: &CandidateSet) {
        if !matches.is_clear() {
            self.scoped.union_with(matches);
            let metadata = &mut self.metadata[relative.id];
            metadata.is_scoped |= !metadata.can_match_outside && !is_outer_global(relative);
        }
    }

    /// Removes the candidates that cannot match the simple selectors of `relative` from `set`.
    fn filter_by_compound(&mut self, relative: &RelativeSelector<'a>, set: &mut CandidateSet) {
        let elements = &self.candidates.elements;
        let metadata = self.metadata[relative.id];
        // Everything after `:global` without parentheses matches.
        let selectors = relative.selectors.iter().take_while(|simple| !simple.is_global_block_selector());

        let mut unknown_matches = None;
        if metadata.can_match_outside {
            unknown_matches.insert(set.clone()).difference_with(elements);
            set.intersect_with(elements);
        } else if !metadata.is_root && !selectors.clone().any(|simple| self.has_selector_list(simple, relative)) {
            // The selector gets the scope class, which unknown content does not have.
            set.intersect_with(elements);
        }
        if metadata.is_root {
            set.difference_with(elements);
        }
        for simple in selectors {
            if set.is_clear() {
                break;
            }
            if self.has_selector_list(simple, relative) {
                self.filter_by_selector_list(simple, set);
            } else {
                self.filter_by_simple_selector(simple, relative, set);
            }
        }
        if let Some(unknown_matches) = unknown_matches {
            set.union_with(&unknown_matches);
        }
    }

    /// Whether `simple`, a part of `relative`, is evaluated by matching other selectors.
    fn has_selector_list(&self, simple: &SimpleSelector, relative: &RelativeSelector) -> bool {
        match simple.kind {
            SimpleSelectorKind::Nesting | SimpleSelectorKind::PseudoClass(PseudoClassKind::Has, Some(_)) => true,
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Global, Some(_)) => relative.selectors.len() == 1,
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Is, Some(_)) => !self.metadata[relative.id].is_root,
            _ => false,
        }
    }

    fn filter_by_simple_selector(
        &mut self,
        simple: &SimpleSelector<'a>,
        relative: &RelativeSelector,
        set: &mut CandidateSet,
    ) {
        let candidates = self.candidates;
        match simple.kind {
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Host, _) => set.difference_with(&candidates.elements),
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Not, Some(arguments)) => {
                self.scope_negation(arguments, set)
            }
            _ => candidates.filter_elements(simple, set),
        }
        let can_match_unknown = if self.metadata[relative.id].is_root {
            true
        } else if simple.is_pseudo() {
            !self.metadata.has_scoped_arguments(simple)
        } else {
            self.parent_rule.as_ref().is_some_and(|parent| parent.can_be_unknown) && relative.has_nesting_selector()
        };
        if !can_match_unknown {
            set.intersect_with(&candidates.elements);
        }
    }

    /// `:not()` rules nothing out. An argument with combinators is scoped, and so are all elements it can refer to.
    fn scope_negation(&mut self, arguments: &SelectorList<'a>, set: &CandidateSet) {
        if set.is_disjoint(&self.candidates.elements) {
            return;
        }
        for argument in arguments.selectors.iter().filter(|argument| argument.children.len() > 1) {
            self.metadata.mark_scoped(self.metadata.truncate_globals(argument));
            self.candidates.insert_with_ancestors(set, &mut self.scoped_with_ancestors);
        }
    }

    fn filter_by_selector_list(&mut self, simple: &SimpleSelector<'a>, set: &mut CandidateSet) {
        let SimpleSelectorKind::PseudoClass(kind, Some(arguments)) = simple.kind else {
            return self.filter_by_nesting(set);
        };
        if kind == PseudoClassKind::Global {
            *set = self.match_complex_selector(arguments.selectors[0].children, std::mem::take(set));
            return;
        }
        let mut list_matches = self.candidates.create_empty_set();
        for argument in arguments.selectors {
            let matches = match kind {
                PseudoClassKind::Has => self.match_has_argument(argument, set),
                _ => self.match_is_argument(argument, set),
            };
            self.metadata[argument.id].is_used |= !matches.is_clear();
            list_matches.union_with(&matches);
        }
        *set = list_matches;
    }

    fn filter_by_nesting(&self, set: &mut CandidateSet) {
        match &self.parent_rule {
            Some(parent) => set.intersect_with(&parent.matches),
            None => set.clear(),
        }
    }

    /// Returns the members of `anchors` from which the relative selector `argument` can match.
    fn match_has_argument(&mut self, argument: &ComplexSelector<'a>, anchors: &CandidateSet) -> CandidateSet {
        let selectors = self.metadata.truncate_globals(argument);
        if selectors.is_empty() {
            return anchors.clone();
        }
        let mut stack = SearchStack::new();
        let mut matches = self.search_backward(selectors, self.candidates.subjects.clone(), &mut stack);
        matches.intersect_with(anchors);
        self.confirm_forward(stack, matches.clone());
        matches
    }

    fn match_is_argument(&mut self, argument: &ComplexSelector<'a>, set: &CandidateSet) -> CandidateSet {
        let selectors = self.metadata.truncate_globals(argument);
        let mut matches = self.match_complex_selector(selectors, set.clone());
        // In `a :is(b c)`, either of `a` and `b` can be the outer one. Such an argument matches every element.
        if argument.children.len() > 1 {
            let elements = set & &self.candidates.elements;
            if !elements.is_subset(&matches) {
                self.metadata.mark_scoped(selectors);
                matches.union_with(&elements);
            }
        }
        matches
    }
}
