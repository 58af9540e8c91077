//! Reports the selectors that match nothing.
//!
//! Upstream: `phases/2-analyze/css/css-warn.js`.

use sv_base::{Warnings, warnings};
use sv_syntax::css::*;

use super::metadata::CssMetadata;

pub fn report_unused_selectors(sheet: &StyleSheet, source: &str, metadata: &CssMetadata, warnings: &mut Warnings) {
    Reporter { source, metadata, warnings }.visit_items(sheet.children);
}

struct Reporter<'r, 'a> {
    source: &'r str,
    metadata: &'r CssMetadata<'a>,
    warnings: &'r mut Warnings,
}

impl Reporter<'_, '_> {
    fn visit_items(&mut self, items: &[BlockItem]) {
        for item in items {
            match item {
                BlockItem::Rule(rule) => {
                    for complex in rule.prelude.selectors {
                        self.report_if_unused(complex);
                        self.visit_arguments(complex);
                    }
                    if !self.metadata[rule.id].is_global_block {
                        self.visit_items(rule.block.children);
                    }
                }
                BlockItem::AtRule(rule) if !rule.is_keyframes() => self.visit_items(rule.get_children()),
                _ => {}
            }
        }
    }

    /// Visits the arguments of each `:is()` and `:where()`. The warning for an unused `complex` covers its arguments.
    fn visit_arguments(&mut self, complex: &ComplexSelector) {
        let is_used = self.metadata[complex.id].is_used;
        for simple in complex.iter_simple_selectors().filter(|simple| simple.is_pseudo_class(PseudoClassKind::Is)) {
            for argument in simple.get_argument_selectors() {
                if is_used {
                    self.report_if_unused(argument);
                }
                self.visit_arguments(argument);
            }
        }
    }

    fn report_if_unused(&mut self, complex: &ComplexSelector) {
        if !self.metadata[complex.id].is_used {
            self.warnings.push(warnings::css_unused_selector(complex.span, complex.span.get_text(self.source)));
        }
    }
}
