//! Determines, without the template, which selectors can match outside the component and so are always used.
//!
//! Upstream: `phases/2-analyze/css/css-analyze.js`, `phases/2-analyze/css/utils.js`.

use sv_syntax::css::*;

use super::metadata::{CssMetadata, RuleMetadata};

/// Whether a selector has to match an element to be used.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    IfMatched,
    /// The selector is, at any depth, in an argument that is not matched against the template.
    Always,
}

/// Requires that `rule` is validated and that its parent is classified.
pub(super) fn classify_rule<'a>(rule: &Rule<'a>, metadata: &mut CssMetadata<'a>) {
    let parent = metadata.get_parent_metadata(rule).unwrap_or_default();
    let selectors = rule.prelude.selectors;
    let can_match_outside = Classifier { metadata, parent }.classify_list(selectors, Usage::IfMatched);
    let is_root = |complex: &ComplexSelector| matches!(complex.children, [relative] if metadata[relative.id].is_root);
    let is_root = selectors.iter().all(is_root);
    metadata[rule.id] = RuleMetadata { can_match_outside, is_root, ..metadata[rule.id] };
}

struct Classifier<'m, 'a> {
    metadata: &'m mut CssMetadata<'a>,
    /// The rule that `&` refers to. At the top level, all its flags are false.
    parent: RuleMetadata<'a>,
}

impl Classifier<'_, '_> {
    /// Returns whether one of `selectors` can match outside the component.
    fn classify_list(&mut self, selectors: &[ComplexSelector], usage: Usage) -> bool {
        let mut has_outside_match = false;
        for complex in selectors {
            for relative in complex.children {
                self.classify_relative_selector(relative, usage);
            }
            let can_match_outside = self.metadata.can_match_outside(complex);
            self.metadata[complex.id].is_used = can_match_outside || usage == Usage::Always;
            has_outside_match |= can_match_outside;
        }
        has_outside_match
    }

    fn classify_relative_selector(&mut self, relative: &RelativeSelector, usage: Usage) {
        let has_nesting = relative.has_nesting_selector();
        let mut metadata = self.metadata[relative.id];
        metadata.is_root = relative.has_pseudo_class(PseudoClassKind::Root) || has_nesting && self.parent.is_root;
        metadata.is_global_like |= is_host_or_view_transition(relative)
            || metadata.is_root && !relative.has_pseudo_class(PseudoClassKind::Has);

        // A selector that is not exempt can match outside only through a `&` or an `:is()`, if all its parts can.
        let mut has_indirection = has_nesting;
        let mut can_all_match_outside = true;
        for simple in relative.selectors {
            can_all_match_outside &= match simple.kind {
                SimpleSelectorKind::Nesting => self.parent.can_match_outside,
                SimpleSelectorKind::PseudoClass(kind, Some(arguments)) => {
                    let is_unmatched = kind == PseudoClassKind::Not
                        || metadata.is_exempt()
                        || metadata.is_root && kind != PseudoClassKind::Has;
                    let argument_usage = if is_unmatched { Usage::Always } else { usage };
                    let has_outside_match = self.classify_list(arguments.selectors, argument_usage);
                    if kind == PseudoClassKind::Is {
                        has_indirection = true;
                        has_outside_match
                    } else {
                        !self.metadata.has_scoped_arguments(simple)
                    }
                }
                // A selector with `&` gets no scope class, so `&.a` can match wherever `&` can.
                _ => has_nesting || simple.is_pseudo(),
            };
        }
        metadata.can_match_outside = metadata.is_exempt() || has_indirection && can_all_match_outside;
        self.metadata[relative.id] = metadata;
    }
}

/// Whether `relative` is `:host` or a `::view-transition` pseudo-element, followed only by pseudo-selectors.
pub(super) fn is_host_or_view_transition(relative: &RelativeSelector) -> bool {
    let first = &relative.selectors[0];
    let is_view_transition = matches!(first.kind, SimpleSelectorKind::PseudoElement(_))
        && matches!(first.name.strip_prefix("view-transition"), Some("" | "-group" | "-image-pair" | "-new" | "-old"));
    (first.is_pseudo_class(PseudoClassKind::Host) || is_view_transition)
        && relative.selectors.iter().all(SimpleSelector::is_pseudo)
}
