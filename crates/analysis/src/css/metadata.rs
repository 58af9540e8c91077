//! The analysis results for each rule and selector, in tables indexed by id.
//!
//! Upstream: `phases/2-analyze/css/utils.js`.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;
use sv_syntax::css::*;

pub struct CssMetadata<'a> {
    /// Whether the style sheet has an effect outside the component, and so is needed even if that is never rendered.
    pub has_global: bool,
    /// The names of the scoped `@keyframes` rules, as written.
    pub keyframes: FxHashSet<&'a str>,
    rules: Vec<RuleMetadata<'a>>,
    complex_selectors: Vec<ComplexSelectorMetadata>,
    relative_selectors: Vec<RelativeSelectorMetadata>,
}

#[derive(Clone, Copy, Default)]
pub struct RuleMetadata<'a> {
    pub parent: Option<&'a Rule<'a>>,
    /// Whether its selectors contain `:global` without parentheses, which leaves all nested rules unscoped.
    pub is_global_block: bool,
    /// Whether one of its selectors has a part that is not exempt from scoping.
    pub has_local_selector: bool,
    /// Whether one of its selectors can match without any element of this component.
    pub(super) can_match_outside: bool,
    /// Whether each of its selectors is one relative selector with `is_root`.
    pub(super) is_root: bool,
}

#[derive(Clone, Copy, Default)]
pub struct ComplexSelectorMetadata {
    pub is_used: bool,
}

#[derive(Clone, Copy, Default)]
pub struct RelativeSelectorMetadata {
    /// Whether it starts with `:global`, and has no simple selector that needs scoping.
    pub is_global: bool,
    /// Whether it contains `:root`, or a `&` whose parent rule has `is_root`.
    pub is_root: bool,
    /// Whether it takes part in a match, and so gets the scope class.
    pub is_scoped: bool,
    /// Whether it follows `:global` without parentheses, or selects a node that cannot have the class, as `:host` does.
    pub(super) is_global_like: bool,
    /// Whether it is exempt from scoping, directly or through `:is()` or `&`. Svelte calls this `is_unscoped`.
    pub(super) can_match_outside: bool,
}

impl RelativeSelectorMetadata {
    /// Whether it is exempt from scoping.
    pub(super) fn is_exempt(self) -> bool {
        self.is_global || self.is_global_like
    }
}

impl<'a> CssMetadata<'a> {
    pub(super) fn new(id_counts: IdCounts) -> Self {
        CssMetadata {
            has_global: false,
            keyframes: FxHashSet::default(),
            rules: vec![RuleMetadata::default(); id_counts.rules],
            complex_selectors: vec![ComplexSelectorMetadata::default(); id_counts.complex_selectors],
            relative_selectors: vec![RelativeSelectorMetadata::default(); id_counts.relative_selectors],
        }
    }

    /// Whether any selector of `rule` is used.
    pub fn is_rule_used(&self, rule: &Rule) -> bool {
        rule.prelude.selectors.iter().any(|complex| self[complex.id].is_used)
    }

    pub(super) fn get_parent_metadata(&self, rule: &Rule) -> Option<RuleMetadata<'a>> {
        self[rule.id].parent.map(|parent| self[parent.id])
    }

    pub(super) fn is_exempt(&self, complex: &ComplexSelector) -> bool {
        complex.children.iter().all(|relative| self[relative.id].is_exempt())
    }

    pub(super) fn can_match_outside(&self, complex: &ComplexSelector) -> bool {
        complex.children.iter().all(|relative| self[relative.id].can_match_outside)
    }

    /// Returns the children of `complex` without the exempt ones at its end, which do not constrain a match.
    pub(super) fn truncate_globals(&self, complex: &ComplexSelector<'a>) -> &'a [RelativeSelector<'a>] {
        let last_index = complex.children.iter().rposition(|relative| !self[relative.id].is_exempt());
        &complex.children[..last_index.map_or(0, |index| index + 1)]
    }

    /// Whether `simple` is a pseudo-class whose arguments contain a selector that can get the scope class.
    pub(super) fn has_scoped_arguments(&self, simple: &SimpleSelector) -> bool {
        let arguments = simple.get_argument_selectors();
        let is_matched = match simple.kind {
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Has | PseudoClassKind::Is, _) => true,
            // Scoping the `a` of `:not(a)` would make the selector match more elements.
            SimpleSelectorKind::PseudoClass(PseudoClassKind::Not, _) => {
                arguments.iter().any(|complex| complex.children.len() > 1)
            }
            _ => false,
        };
        is_matched && arguments.iter().flat_map(|complex| complex.children).any(|relative| !self[relative.id].is_global)
    }

    pub(super) fn mark_scoped(&mut self, selectors: &[RelativeSelector]) {
        for relative in selectors {
            self[relative.id].is_scoped = true;
        }
    }
}

/// Whether `relative` starts with `:global` and cannot get the scope class, even if the `b` of `:global(a):has(b)` can.
pub(super) fn is_outer_global(relative: &RelativeSelector) -> bool {
    let first = &relative.selectors[0];
    first.is_global_block_selector()
        || first.is_global_with_arguments() && relative.selectors.iter().all(SimpleSelector::is_pseudo)
}

macro_rules! impl_index {
    ($($id:ty => $table:ident: $metadata:ty;)+) => {$(
        impl<'a> Index<$id> for CssMetadata<'a> {
            type Output = $metadata;

            fn index(&self, id: $id) -> &$metadata {
                &self.$table[id.index()]
            }
        }

        impl<'a> IndexMut<$id> for CssMetadata<'a> {
            fn index_mut(&mut self, id: $id) -> &mut $metadata {
                &mut self.$table[id.index()]
            }
        }
    )+};
}

impl_index! {
    RuleId => rules: RuleMetadata<'a>;
    ComplexSelectorId => complex_selectors: ComplexSelectorMetadata;
    RelativeSelectorId => relative_selectors: RelativeSelectorMetadata;
}
