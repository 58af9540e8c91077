//! Matches selectors against the DOM elements of the template. A match that cannot be ruled out counts.
//!
//! Each part of a selector is evaluated on a whole set of elements, and the results for `&` are memoized, so the time
//! is polynomial where a search for each element would backtrack.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use sv_base::Feature;
use sv_syntax::css::*;

use super::relations::{Direction, Relations};
use crate::css::candidates::{CandidateSet, Candidates};
use crate::css::metadata::{CssMetadata, is_outer_global};

/// Sets `is_used` and `is_scoped` on the selectors of `sheet`. Returns the elements that take part in a match.
pub fn match_stylesheet<'a>(
    sheet: &StyleSheet<'a>,
    candidates: &Candidates<'_, 'a>,
    metadata: &mut CssMetadata<'a>,
) -> CandidateSet {
    let mut subjects = candidates.elements.clone();
    if candidates.features.contains(Feature::CSS_SKIPS_HEAD_ELEMENTS) {
        subjects.intersect_with(&candidates.subjects);
    }
    let mut matcher = Matcher {
        metadata,
        candidates,
        subjects,
        relations: Relations::new(candidates),
        can_anchor_outside: vec![false; sheet.id_counts.rules],
        parent_results: FxHashMap::default(),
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
    subjects: CandidateSet,
    relations: Relations<'m, 'a>,
    /// By `RuleId`: whether the anchor of a `:has()` in the rule can be outside the component.
    can_anchor_outside: Vec<bool>,
    /// The results for the rules that a `&` refers to. Without them, each level of nesting would double the work.
    parent_results: FxHashMap<(RuleId, Direction), ParentResult>,
    scoped: CandidateSet,
    /// The elements that a `:not()` scopes. It is closed under the parent relation of the source.
    scoped_with_ancestors: CandidateSet,
}

struct ParentResult {
    tested: CandidateSet,
    matches: CandidateSet,
}

/// A relative selector, prepared for matching.
#[derive(Clone, Copy)]
struct Step<'a> {
    combinator: Option<CombinatorKind>,
    /// `None` for the `&` that a nested selector implies.
    relative: Option<&'a RelativeSelector<'a>>,
    /// Set for `:root.a:has(b)`, of which only the `:has()` is matched.
    is_root_with_has: bool,
    can_match_outside: bool,
}

type Steps<'a> = SmallVec<Step<'a>, 4>;

impl<'a> Step<'a> {
    fn iter_simple_selectors(self) -> impl Iterator<Item = &'a SimpleSelector<'a>> {
        let selectors = self.relative.into_iter().flat_map(|relative| relative.selectors);
        selectors.filter(move |simple| !self.is_root_with_has || simple.is_pseudo_class(PseudoClassKind::Has))
    }
}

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

    fn visit_rule(&mut self, rule: &'a Rule<'a>) {
        self.can_anchor_outside[rule.id.index()] = self.has_global_anchor(rule);
        let keeps_global = self.candidates.features.contains(Feature::CSS_KEEPS_INDIRECTLY_GLOBAL_SELECTORS);
        for complex in rule.prelude.selectors {
            let steps = self.build_prelude_steps(complex, rule);
            let matches = self.match_steps(&steps, rule, Direction::Backward, self.subjects.clone());
            self.metadata[complex.id].is_used |=
                !matches.is_clear() || keeps_global && steps.iter().all(|step| step.can_match_outside);
        }
        if !self.metadata[rule.id].is_global_block {
            self.visit_items(rule.block.children);
        }
    }

    /// Whether `rule` or an enclosing rule has a global part, or the outermost rule has a `:root` or a `:global(…)`.
    fn has_global_anchor(&self, rule: &Rule) -> bool {
        let mut relative_selectors = rule.prelude.selectors.iter().flat_map(|complex| complex.children);
        let is_inherited = match self.metadata[rule.id].parent {
            Some(parent) => self.can_anchor_outside[parent.id.index()],
            None => relative_selectors
                .clone()
                .flat_map(|relative| relative.selectors)
                .any(|simple| simple.is_pseudo_class(PseudoClassKind::Root) || simple.is_global_with_arguments()),
        };
        is_inherited || relative_selectors.any(|relative| self.metadata[relative.id].can_match_outside)
    }

    fn build_step(&self, relative: &'a RelativeSelector<'a>) -> Step<'a> {
        Step {
            combinator: relative.get_combinator_kind(),
            relative: Some(relative),
            is_root_with_has: false,
            can_match_outside: self.metadata[relative.id].can_match_outside,
        }
    }

    /// Returns the steps of `complex`, without the global ones at its end.
    fn build_steps(&self, complex: &ComplexSelector<'a>) -> Steps<'a> {
        let build_step = |relative: &'a RelativeSelector<'a>| {
            let metadata = self.metadata[relative.id];
            let step = self.build_step(relative);
            if relative.has_pseudo_class(PseudoClassKind::Root) && !metadata.is_global_like {
                return Step { is_root_with_has: true, can_match_outside: metadata.is_global, ..step };
            }
            step
        };
        self.metadata.truncate_globals(complex).iter().map(build_step).collect()
    }

    /// Like `build_steps`. In a nested rule, a selector without `&` implies a leading one.
    fn build_prelude_steps(&self, complex: &ComplexSelector<'a>, rule: &Rule) -> Steps<'a> {
        let mut steps = self.build_steps(complex);
        if let Some(parent) = self.metadata.get_parent_metadata(rule)
            && !steps.iter().flat_map(|step| step.iter_simple_selectors()).any(SimpleSelector::has_nesting)
            && let Some(first) = steps.first_mut()
        {
            first.combinator.get_or_insert(CombinatorKind::Descendant);
            let can_match_outside = parent.can_match_outside;
            steps.insert(0, Step { combinator: None, relative: None, is_root_with_has: false, can_match_outside });
        }
        steps
    }

    /// Returns the members of `set` from which `steps` match in `direction`.
    ///
    /// It follows the combinators while any element matches, then returns and keeps the elements on a complete path.
    fn match_steps(
        &mut self,
        steps: &[Step<'a>],
        rule: &Rule<'a>,
        direction: Direction,
        mut set: CandidateSet,
    ) -> CandidateSet {
        if steps.is_empty() {
            set.clear();
        }
        let mut stack = SmallVec::<(usize, CandidateSet), 4>::new();
        for count in 0..steps.len() {
            let index = if direction == Direction::Forward { count } else { steps.len() - 1 - count };
            self.filter_by_step(steps[index], rule, direction, &mut set);
            if set.is_clear() {
                break;
            }
            let combinator = get_next_combinator(steps, index, direction);
            let Some(graph) = combinator.and_then(|kind| self.relations.get_graph(kind, direction)) else {
                self.mark_matches(steps[index], &set);
                break;
            };
            // No selector is to the left of a leading combinator.
            let is_leading = count + 1 == steps.len();
            let mut next = if is_leading { self.candidates.create_empty_set() } else { graph.find_targets(&set) };
            next.intersect_with(&self.candidates.elements);
            stack.push((index, std::mem::replace(&mut set, next)));
        }
        let outside_step_count = steps.iter().take_while(|step| step.can_match_outside).count();
        while let Some((index, mut matches)) = stack.pop() {
            let Some(combinator) = get_next_combinator(steps, index, direction) else { continue };
            let Some(graph) = self.relations.get_graph(combinator, direction) else { continue };
            let is_rest_outside = direction == Direction::Backward && index <= outside_step_count;
            // A foreign parent can match any global selectors, but a foreign sibling only a single `:global(…)`.
            let can_rest_be_foreign = is_rest_outside
                && (combinator == CombinatorKind::Child
                    || matches!(steps[..index], [Step { relative: Some(relative), .. }]
                        if self.metadata[relative.id].is_global));
            set.set(self.candidates.get_page_index(), can_rest_be_foreign);
            let mut connected = graph.find_sources(&set);
            if is_rest_outside {
                connected.union_with(&self.find_boundary_elements(combinator));
            }
            matches.intersect_with(&connected);
            self.mark_matches(steps[index], &matches);
            set = matches;
        }
        set
    }

    /// Returns the elements from which `combinator` can lead out of the component.
    fn find_boundary_elements(&self, combinator: CombinatorKind) -> CandidateSet {
        let elements = &self.candidates.elements;
        match combinator {
            CombinatorKind::Descendant => elements.clone(),
            CombinatorKind::Child if let Some(parents) = self.relations.get_graph(combinator, Direction::Backward) => {
                elements ^ &parents.find_sources(elements)
            }
            _ => self.candidates.top_level.clone(),
        }
    }

    fn mark_matches(&mut self, step: Step, matches: &CandidateSet) {
        self.scoped.union_with(matches);
        if let Some(relative) = step.relative
            && !matches.is_clear()
        {
            self.metadata[relative.id].is_scoped |= step.is_root_with_has || !is_outer_global(relative);
        }
    }

    fn filter_by_step(&mut self, step: Step<'a>, rule: &Rule<'a>, direction: Direction, set: &mut CandidateSet) {
        let Some(relative) = step.relative else { return self.filter_by_nesting(rule, direction, set) };
        for simple in step.iter_simple_selectors() {
            if set.is_clear() || simple.is_global_block_selector() {
                break;
            }
            match simple.kind {
                SimpleSelectorKind::Nesting => self.filter_by_nesting(rule, direction, set),
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Host | PseudoClassKind::Root, _) => set.clear(),
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Global, Some(list))
                    if relative.selectors.len() == 1 =>
                {
                    let steps: Steps = list.selectors[0].children.iter().map(|inner| self.build_step(inner)).collect();
                    *set = self.match_steps(&steps, rule, Direction::Backward, std::mem::take(set));
                }
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Has, Some(list)) => {
                    *set = self.match_list(list, |matcher, argument| matcher.match_has_argument(argument, rule, set));
                }
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Is, Some(list)) => {
                    *set = self.match_list(list, |matcher, argument| matcher.match_is_argument(argument, rule, set));
                }
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Not, Some(_)) => self.scope_negation(simple, set),
                _ => self.candidates.filter_elements(simple, set),
            }
        }
    }

    /// Returns the union of `match_selector` over `list`, and marks each selector with a match as used.
    fn match_list(
        &mut self,
        list: &SelectorList<'a>,
        mut match_selector: impl FnMut(&mut Self, &ComplexSelector<'a>) -> CandidateSet,
    ) -> CandidateSet {
        let mut list_matches = self.candidates.create_empty_set();
        for complex in list.selectors {
            let matches = match_selector(self, complex);
            self.metadata[complex.id].is_used |= !matches.is_clear();
            list_matches.union_with(&matches);
        }
        list_matches
    }

    fn filter_by_nesting(&mut self, rule: &Rule<'a>, direction: Direction, set: &mut CandidateSet) {
        let Some(parent) = self.metadata[rule.id].parent else { return set.clear() };
        let key = (parent.id, direction);
        let mut result = self.parent_results.remove(&key).unwrap_or_else(|| ParentResult {
            tested: self.candidates.create_empty_set(),
            matches: self.candidates.create_empty_set(),
        });
        if !set.is_subset(&result.tested) {
            let mut untested = set.clone();
            untested.difference_with(&result.tested);
            result.tested.union_with(&untested);
            result.matches.union_with(&self.match_list(&parent.prelude, |matcher, complex| {
                let steps = matcher.build_prelude_steps(complex, parent);
                let matches = matcher.match_steps(&steps, parent, direction, untested.clone());
                if matcher.metadata.can_match_outside(complex) { untested.clone() } else { matches }
            }));
        }
        set.intersect_with(&result.matches);
        self.parent_results.insert(key, result);
    }

    fn match_has_argument(
        &mut self,
        argument: &ComplexSelector<'a>,
        rule: &Rule<'a>,
        set: &CandidateSet,
    ) -> CandidateSet {
        let steps = self.build_steps(argument);
        let Some(first) = steps.first() else { return set.clone() };
        let combinator = first.combinator.unwrap_or(CombinatorKind::Descendant);
        // If the anchor is outside the component, as in `:root:has(a)`, a member of `set` can match `argument` itself.
        let includes_self = self.can_anchor_outside[rule.id.index()];
        let mut starts = if includes_self { set.clone() } else { self.candidates.create_empty_set() };
        if let Some(graph) = self.relations.get_graph(combinator, Direction::Forward) {
            starts.union_with(&graph.find_targets(set));
            starts.intersect_with(&self.candidates.elements);
        }
        let matches = self.match_steps(&steps, rule, Direction::Forward, starts);
        let mut anchors = set.clone();
        if let Some(graph) = self.relations.get_graph(combinator, Direction::Forward) {
            anchors.intersect_with(&graph.find_sources(&matches));
        }
        self.scoped.union_with(&anchors);
        if includes_self {
            anchors.union_with(&(&matches & set));
        }
        anchors
    }

    fn match_is_argument(
        &mut self,
        argument: &ComplexSelector<'a>,
        rule: &Rule<'a>,
        set: &CandidateSet,
    ) -> CandidateSet {
        let steps = self.build_steps(argument);
        let matches = self.match_steps(&steps, rule, Direction::Backward, set.clone());
        if argument.children.len() == 1 && !steps.is_empty() {
            return matches;
        }
        // In `a :is(b c)`, either of `a` and `b` can be the outer one. Such an argument matches every element.
        if !set.is_subset(&matches) {
            self.metadata.mark_scoped(self.metadata.truncate_globals(argument));
        }
        set.clone()
    }

    /// `:not()` rules nothing out. An argument with combinators is scoped, and so are all elements it can refer to.
    fn scope_negation(&mut self, negation: &SimpleSelector<'a>, set: &CandidateSet) {
        self.mark_arguments_used(negation);
        for argument in negation.get_argument_selectors().iter().filter(|argument| argument.children.len() > 1) {
            self.metadata.mark_scoped(self.metadata.truncate_globals(argument));
            self.candidates.insert_with_ancestors(set, &mut self.scoped_with_ancestors);
        }
    }

    fn mark_arguments_used(&mut self, simple: &SimpleSelector) {
        for argument in simple.get_argument_selectors() {
            self.metadata[argument.id].is_used = true;
            for inner in argument.iter_simple_selectors() {
                self.mark_arguments_used(inner);
            }
        }
    }
}

/// Returns the combinator between `steps[index]` and the next step in `direction`.
fn get_next_combinator(steps: &[Step], index: usize, direction: Direction) -> Option<CombinatorKind> {
    match direction {
        Direction::Backward => steps[index].combinator,
        Direction::Forward => steps.get(index + 1)?.combinator,
    }
}
