//! Walks the rules: rejects invalid uses of `:global`, `&` and combinators, and computes `has_global` and `keyframes`.
//!
//! Upstream: `phases/2-analyze/css/css-analyze.js`.

use sv_base::{Feature, Features, Result, errors};
use sv_syntax::css::*;

use super::metadata::CssMetadata;
use super::{classify, compat};

pub fn validate_stylesheet<'a>(sheet: &StyleSheet<'a>, features: Features) -> Result<CssMetadata<'a>> {
    let mut validator = Validator { metadata: CssMetadata::new(sheet.id_counts), features };
    validator.visit_items(sheet.children, BlockContext { rule: None, is_unscoped: true, is_in_global_block: false })?;
    let mut metadata = validator.metadata;
    if !features.contains(Feature::CSS_HAS_GLOBAL_FOR_UNSCOPED_CONTENT) {
        metadata.has_global = compat::has_global_rule(sheet.children, &metadata);
    }
    Ok(metadata)
}

struct Validator<'a> {
    metadata: CssMetadata<'a>,
    features: Features,
}

#[derive(Clone, Copy)]
struct BlockContext<'a> {
    /// The innermost enclosing rule.
    rule: Option<&'a Rule<'a>>,
    /// Whether every enclosing rule can match outside the component.
    is_unscoped: bool,
    is_in_global_block: bool,
}

/// The parent node of a selector list.
#[derive(Clone, Copy, PartialEq)]
enum ListParent {
    Rule,
    PseudoClass,
}

impl<'a> Validator<'a> {
    fn visit_items(&mut self, items: &[BlockItem<'a>], context: BlockContext<'a>) -> Result {
        for item in items {
            match item {
                BlockItem::Rule(rule) => self.visit_rule(rule, context)?,
                BlockItem::AtRule(rule) => self.visit_at_rule(rule, context)?,
                BlockItem::Declaration(_) => self.metadata.has_global |= context.is_unscoped,
            }
        }
        Ok(())
    }

    fn visit_at_rule(&mut self, rule: &AtRule<'a>, context: BlockContext<'a>) -> Result {
        if rule.is_keyframes() {
            if context.is_in_global_block || rule.prelude.starts_with(AtRule::GLOBAL_PREFIX) {
                self.metadata.has_global |= context.is_unscoped;
            } else {
                self.metadata.keyframes.insert(rule.prelude);
            }
        } else if rule.block.is_none() {
            // These statements, and nested ones such as `@apply`, have an effect without any declaration.
            let has_effect = context.rule.is_some()
                || rule.name.eq_ignore_ascii_case("import")
                || rule.name.eq_ignore_ascii_case("layer");
            self.metadata.has_global |= has_effect && context.is_unscoped;
        }
        self.visit_items(rule.get_children(), context)
    }

    fn visit_rule(&mut self, rule: &'a Rule<'a>, context: BlockContext<'a>) -> Result {
        let selectors = rule.prelude.selectors;
        self.metadata[rule.id].parent = context.rule;
        for complex in selectors {
            self.validate_global_block(complex, rule)?;
        }
        for complex in selectors {
            self.validate_complex_selector(complex, rule, ListParent::Rule)?;
        }
        let is_rule_unscoped = if self.features.contains(Feature::CSS_MATCHES_UNKNOWN_CONTENT) {
            classify::classify_rule(rule, &mut self.metadata);
            self.metadata[rule.id].can_match_outside
        } else {
            compat::classify_rule(rule, &mut self.metadata);
            compat::has_unscoped_selector(rule, &self.metadata)
        };
        self.metadata[rule.id].has_local_selector = selectors.iter().any(|complex| !self.metadata.is_exempt(complex));
        let block_context = BlockContext {
            rule: Some(rule),
            is_unscoped: context.is_unscoped && (context.is_in_global_block || is_rule_unscoped),
            is_in_global_block: context.is_in_global_block || self.metadata[rule.id].is_global_block,
        };
        self.visit_items(rule.block.children, block_context)
    }

    /// Validates each `:global` without parentheses in `complex`, and sets `is_global_block` on `rule`.
    fn validate_global_block(&mut self, complex: &ComplexSelector, rule: &Rule) -> Result {
        let is_top_level = self.metadata[rule.id].parent.is_none();
        let mut is_after_global = false;
        for (index, relative) in complex.children.iter().enumerate() {
            self.metadata[relative.id].is_global_like = is_after_global;
            let Some(global_index) = relative.selectors.iter().position(SimpleSelector::is_global_block_selector)
            else {
                continue;
            };
            if global_index > 0 {
                return Err(errors::css_global_block_invalid_modifier(relative.selectors[global_index].span));
            }
            if index == 0
                && is_top_level
                && let Some(modifier) = relative.selectors.get(1)
            {
                return Err(errors::css_global_block_invalid_modifier_start(modifier.span));
            }
            if let Some(kind) = relative.get_combinator_kind()
                && kind != CombinatorKind::Descendant
            {
                return Err(errors::css_global_block_invalid_combinator(relative.span, kind.as_str()));
            }
            is_after_global = true;
        }
        if is_after_global && complex.is_single_simple_selector() {
            if rule.prelude.selectors.len() > 1 {
                return Err(errors::css_global_block_invalid_list(rule.prelude.span));
            }
            if let Some(declaration) = rule.block.find_first_declaration() {
                return Err(errors::css_global_block_invalid_declaration(declaration.span, declaration.property));
            }
        }
        if self.metadata[rule.id].is_global_block && !is_after_global {
            return Err(errors::css_global_block_invalid_list(rule.prelude.span));
        }
        self.metadata[rule.id].is_global_block = is_after_global;
        Ok(())
    }

    fn validate_complex_selector(&mut self, complex: &ComplexSelector, rule: &Rule, list_parent: ListParent) -> Result {
        if list_parent == ListParent::Rule
            && self.metadata[rule.id].parent.is_none()
            && let Some(combinator) = complex.children[0].combinator
        {
            return Err(errors::css_selector_invalid(combinator.span, combinator.kind.as_str()));
        }
        for relative in complex.children {
            self.validate_relative_selector(relative, rule)?;
        }
        self.validate_global_position(complex, list_parent)?;
        for relative in complex.children {
            validate_global_arguments(relative, complex)?;
        }
        Ok(())
    }

    /// Validates the `&` selectors and the arguments in `relative`, and sets its `is_global`.
    fn validate_relative_selector(&mut self, relative: &RelativeSelector, rule: &Rule) -> Result {
        for simple in relative.selectors {
            match simple.kind {
                SimpleSelectorKind::Nesting => self.validate_nesting_selector(simple, rule)?,
                SimpleSelectorKind::PseudoClass(_, Some(arguments)) => {
                    for argument in arguments.selectors {
                        self.validate_complex_selector(argument, rule, ListParent::PseudoClass)?;
                    }
                }
                _ => {}
            }
        }
        let first = &relative.selectors[0];
        let is_unscoped = |simple: &SimpleSelector| simple.is_pseudo() && !self.metadata.has_scoped_arguments(simple);
        let is_global = first.is_global_block_selector()
            || first.is_global_with_arguments() && relative.selectors.iter().all(is_unscoped);
        self.metadata[relative.id].is_global = is_global;
        Ok(())
    }

    fn validate_nesting_selector(&self, nesting: &SimpleSelector, rule: &Rule) -> Result {
        let Some(parent) = self.metadata[rule.id].parent else {
            // Only the start of `:global(&…)` is valid at the top level.
            if let [complex] = rule.prelude.selectors
                && let [global] = complex.children[0].selectors
                && global.is_global_with_arguments()
                && global.get_argument_selectors()[0].get_first_simple_selector().span == nesting.span
            {
                return Ok(());
            }
            return Err(errors::css_nesting_selector_invalid_placement(nesting.span));
        };
        let parent_metadata = self.metadata[parent.id];
        if parent_metadata.is_global_block
            && parent_metadata.parent.is_none()
            && parent.prelude.selectors[0].is_single_simple_selector()
        {
            return Err(errors::css_global_block_invalid_modifier_start(nesting.span));
        }
        Ok(())
    }

    /// Rejects `:global` without parentheses in arguments, and `:global(…)` between two scoped selectors.
    fn validate_global_position(&self, complex: &ComplexSelector, list_parent: ListParent) -> Result {
        let is_global = |relative: &RelativeSelector| self.metadata[relative.id].is_global;
        let Some(index) = complex.children.iter().position(is_global) else { return Ok(()) };
        let global = &complex.children[index].selectors[0];
        if global.is_global_block_selector() && list_parent == ListParent::PseudoClass {
            return Err(errors::css_global_block_invalid_placement(global.span));
        }
        if global.is_global_with_arguments() && index > 0 && !complex.children[index..].iter().all(is_global) {
            return Err(errors::css_global_invalid_placement(global.span));
        }
        Ok(())
    }
}

/// Checks that `relative` is still valid CSS after each `:global(…)` is replaced by its arguments.
fn validate_global_arguments(relative: &RelativeSelector, complex: &ComplexSelector) -> Result {
    for (index, simple) in relative.selectors.iter().enumerate() {
        if !simple.is_pseudo_class(PseudoClassKind::Global) {
            continue;
        }
        let arguments = simple.get_argument_selectors();
        if index > 0
            && let Some(first) = arguments.first().map(ComplexSelector::get_first_simple_selector)
            && first.is_type()
        {
            return Err(errors::css_global_invalid_selector_list(simple.span, first.name));
        }
        if let Some(next) = relative.selectors.get(index + 1)
            && next.is_type()
        {
            return Err(errors::css_type_selector_invalid_placement(next.span, next.name));
        }
        if arguments.len() > 1 && !complex.is_single_simple_selector() {
            return Err(errors::css_global_invalid_selector(simple.span));
        }
    }
    Ok(())
}
