//! Determines, without the template, which selectors are global.

use sv_syntax::css::*;

use crate::css::classify::{Usage, is_host_or_view_transition};
use crate::css::metadata::CssMetadata;

/// Requires that `rule` is validated and that its parent is classified.
pub fn classify_rule<'a>(rule: &Rule<'a>, metadata: &mut CssMetadata<'a>) {
    let selectors = rule.prelude.selectors;
    let parent = metadata[rule.id].parent;
    Classifier { metadata, parent }.classify_list(selectors, Usage::IfMatched);
    metadata[rule.id].can_match_outside = selectors.iter().any(|complex| metadata.can_match_outside(complex));
}

struct Classifier<'m, 'a> {
    metadata: &'m mut CssMetadata<'a>,
    parent: Option<&'a Rule<'a>>,
}

impl Classifier<'_, '_> {
    fn classify_list(&mut self, selectors: &[ComplexSelector], usage: Usage) {
        for complex in selectors {
            for relative in complex.children {
                self.classify_relative_selector(relative, usage);
            }
            self.metadata[complex.id].is_used =
                usage == Usage::Always || self.metadata.is_exempt(complex) || self.is_extending_global(complex);
        }
    }

    fn classify_relative_selector(&mut self, relative: &RelativeSelector, usage: Usage) {
        self.metadata[relative.id].is_global_like |= is_host_or_view_transition(relative)
            || relative.has_pseudo_class(PseudoClassKind::Root) && !relative.has_pseudo_class(PseudoClassKind::Has);
        let is_exempt = self.metadata[relative.id].is_exempt();
        for simple in relative.selectors {
            if let SimpleSelectorKind::PseudoClass(_, Some(arguments)) = simple.kind {
                self.classify_list(arguments.selectors, if is_exempt { Usage::Always } else { usage });
            }
        }
        self.metadata[relative.id].can_match_outside = is_exempt || self.is_indirectly_global(relative);
    }

    /// Whether `complex` starts with `&` and the parent rule has a global selector, as in `:global(a) { &:hover {} }`.
    fn is_extending_global(&self, complex: &ComplexSelector) -> bool {
        let is_single_global =
            |parent: &ComplexSelector| matches!(parent.children, [relative] if self.metadata[relative.id].is_global);
        let selectors = complex.children[0].selectors;
        selectors[0].is_nesting()
            && selectors.get(1).is_none_or(|next| !self.metadata.has_scoped_arguments(next))
            && self.parent.is_some_and(|parent| parent.prelude.selectors.iter().any(is_single_global))
    }

    /// Whether `relative` has a `&` or an `:is()` that can match outside the component, and otherwise only unscoped
    /// pseudo-classes.
    fn is_indirectly_global(&self, relative: &RelativeSelector) -> bool {
        let mut has_global_part = false;
        for simple in relative.selectors {
            let is_global = match simple.kind {
                SimpleSelectorKind::Nesting => {
                    self.parent.is_some_and(|parent| self.metadata[parent.id].can_match_outside)
                }
                SimpleSelectorKind::PseudoClass(PseudoClassKind::Is, Some(arguments)) => {
                    arguments.selectors.iter().any(|complex| self.metadata.can_match_outside(complex))
                }
                SimpleSelectorKind::PseudoClass(..) if !self.metadata.has_scoped_arguments(simple) => continue,
                _ => false,
            };
            if !is_global {
                return false;
            }
            has_global_part = true;
        }
        has_global_part
    }
}

/// Whether a selector of `rule` gets no scope class, assuming that its parent rule gets none.
pub fn has_unscoped_selector(rule: &Rule, metadata: &CssMetadata) -> bool {
    let is_unscoped = |relative: &RelativeSelector| {
        metadata[relative.id].is_exempt()
            || relative.has_nesting_selector()
                && !relative.selectors.iter().any(|simple| metadata.has_scoped_arguments(simple))
    };
    rule.prelude.selectors.iter().any(|complex| complex.children.iter().all(is_unscoped))
}

/// Computes `has_global` for the releases without `CSS_HAS_GLOBAL_FOR_UNSCOPED_CONTENT`: whether `items` contain
/// `-global-` keyframes or a global rule with a declaration, inside global rules only.
pub fn has_global_rule(items: &[BlockItem], metadata: &CssMetadata) -> bool {
    items.iter().any(|item| match item {
        BlockItem::Rule(rule) => {
            rule.prelude.selectors.iter().any(|complex| metadata.is_exempt(complex))
                && (rule.block.find_first_declaration().is_some() || has_global_rule(rule.block.children, metadata))
        }
        BlockItem::AtRule(rule) => {
            rule.is_keyframes() && rule.prelude.starts_with(AtRule::GLOBAL_PREFIX)
                || has_global_rule(rule.get_children(), metadata)
        }
        BlockItem::Declaration(_) => false,
    })
}
