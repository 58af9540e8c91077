//! Prints rules, at-rules and declarations.
//!
//! Upstream: `phases/3-transform/css/index.js`.

use sv_base::{Feature, Span};
use sv_syntax::css::*;

use super::scan::{find_whitespace_after, skip_characters};
use super::selectors::{ScopeClass, SelectorContext};
use super::{CssPrinter, compat};

#[derive(Clone, Copy, Default)]
pub struct BlockContext {
    is_in_global_block: bool,
    /// Whether an enclosing rule has the scope class, whose specificity nested rules inherit.
    is_in_local_rule: bool,
}

impl CssPrinter<'_, '_> {
    pub(super) fn print_items(&mut self, items: &[BlockItem], context: BlockContext) {
        for item in items {
            match item {
                BlockItem::Rule(rule) => self.print_rule(rule, context),
                BlockItem::AtRule(rule) => self.print_at_rule(rule, context),
                BlockItem::Declaration(declaration) => self.print_declaration(declaration),
            }
        }
    }

    fn print_rule(&mut self, rule: &Rule, context: BlockContext) {
        self.copy_trivia_to(rule.span.start);
        // In development, an empty rule is kept so that it can be edited in the browser's developer tools.
        if !self.options.dev && self.is_rule_empty(rule, context) {
            return self.discard_to(rule.span.end, "/* (empty) ");
        }
        if !context.is_in_global_block && !self.metadata.is_rule_used(rule) {
            return self.discard_to(rule.span.end, "/* (unused) ");
        }
        let metadata = self.metadata[rule.id];
        let block_context = BlockContext {
            is_in_global_block: context.is_in_global_block || metadata.is_global_block,
            is_in_local_rule: context.is_in_local_rule || metadata.has_local_selector,
        };
        let is_lone_global = rule.is_lone_global();
        if is_lone_global {
            self.discard_to(rule.block.span.start + 1, "/* ");
        } else {
            self.print_prelude(rule, context);
        }
        self.print_items(rule.block.children, block_context);
        self.copy_trivia_to(rule.span.end - 1);
        if is_lone_global {
            self.discard_to(rule.span.end, "/*");
        }
    }

    fn print_prelude(&mut self, rule: &Rule, context: BlockContext) {
        let metadata = self.metadata[rule.id];
        let selectors = rule.prelude.selectors;
        let is_global = context.is_in_global_block || metadata.is_global_block;
        let selector_context = SelectorContext {
            scope_class: Some(if context.is_in_local_rule { ScopeClass::Where } else { ScopeClass::Plain }),
            is_nested: metadata.parent.is_some(),
            prunes_list: !is_global || metadata.is_global_block && selectors.len() > 1,
            prunes_arguments: !is_global,
        };
        if self.options.features.contains(Feature::CSS_COPIES_UNUSED_SELECTORS) {
            self.print_selector_list(selectors, selector_context);
        } else {
            compat::print_selector_list(self, selectors, selector_context);
        }
        self.editor.copy_to(rule.block.span.start);
    }

    /// Whether nothing in `rule` has an effect.
    fn is_rule_empty(&mut self, rule: &Rule, context: BlockContext) -> bool {
        if self.metadata[rule.id].is_global_block {
            return rule.block.children.is_empty();
        }
        if let Some(is_empty) = self.empty_rules[rule.id.index()] {
            return is_empty;
        }
        let is_empty = rule.block.children.iter().all(|item| match item {
            BlockItem::Rule(child) => {
                !context.is_in_global_block && !self.metadata.is_rule_used(child) || self.is_rule_empty(child, context)
            }
            BlockItem::AtRule(child) => child.block.is_some_and(|block| block.children.is_empty()),
            BlockItem::Declaration(_) => false,
        });
        self.empty_rules[rule.id.index()] = Some(is_empty);
        is_empty
    }

    fn print_at_rule(&mut self, rule: &AtRule, context: BlockContext) {
        self.editor.copy_to(rule.span.start);
        if !rule.is_keyframes() {
            return self.print_items(rule.get_children(), context);
        }
        let name_start = find_whitespace_after(self.source, rule.name_end).end;
        if rule.prelude.starts_with(AtRule::GLOBAL_PREFIX) {
            let prefix_end = skip_characters(self.source, name_start, AtRule::GLOBAL_PREFIX.len());
            self.editor.remove_span(Span::new(name_start, prefix_end));
        } else if !context.is_in_global_block {
            self.scope_keyframes_name(name_start);
        }
    }

    fn print_declaration(&mut self, declaration: &Declaration) {
        let property = Span::with_length(declaration.span.start, declaration.property.len());
        if declaration.is_animation() {
            self.editor.copy_to(property.start);
            return self.scope_animation_names(Span::new(property.end, declaration.span.end));
        }
        self.copy_trivia_to(property.start);
        // The whitespace of a custom property is part of its value.
        if self.minify && !declaration.is_custom_property() {
            let colon_end = skip_characters(self.source, property.end, 1);
            self.editor.remove_span(find_whitespace_after(self.source, colon_end));
        }
    }
}
