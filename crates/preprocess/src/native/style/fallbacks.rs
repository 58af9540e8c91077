//! Generates the prefixed and lowered forms of one declaration.
//!
//! They are inserted before the declaration and set only what it sets, so they have no effect where it is supported.

use std::panic;

use lightningcss::stylesheet::{MinifyOptions, ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::targets::{Browsers, Features, Targets};

use super::tree::{Item, ItemKind, parse_items};

const VENDOR_PREFIXES: [&str; 4] = ["-webkit-", "-moz-", "-ms-", "-o-"];

/// lightningcss backtracks in nested math functions, in time exponential in their depth.
const MAX_VALUE_DEPTH: usize = 6;

pub struct Fallback {
    pub property: String,
    pub value: String,
}

/// Returns the fallbacks of the declaration of `property`, which is in lowercase, with `value`.
pub fn build_fallbacks(property: &str, value: &str, browsers: Browsers) -> Option<Vec<Fallback>> {
    if measure_depth(value) > MAX_VALUE_DEPTH {
        return None;
    }
    // Lowered `light-dark()` needs variables from the rule that sets `color-scheme`, which can be in another file.
    let mut exclude = Features::LightDark | Features::FontFamilySystemUi;
    // Physical properties equal logical ones only in one writing mode. `inset` is physical, but has the same flag.
    if property != "inset" {
        exclude |= Features::LogicalProperties;
    }
    let rule = format!("a{{{property}:{value}}}");
    let lowered = transform_rule(&rule, Targets { browsers: Some(browsers), exclude, ..Targets::default() })?;
    let baseline = transform_rule(&rule, Targets::default())?;
    // lightningcss reads a number as a length in `px`, which would make an invalid declaration valid. It also unescapes
    // strings, in which `</style` would close the element.
    if lowered == baseline || baseline.contains("px") && !value.contains("px") || lowered.contains("</") {
        return None;
    }
    let baseline_value = baseline.split_once(':')?.1.strip_suffix('}')?;
    // Any further rules are `@supports` rules with the original value.
    let ItemKind::Rule(lowered_items) = parse_items(&lowered).ok()??.into_iter().next()?.kind else { return None };
    let mut fallbacks = Vec::new();
    for (lowered_property, lowered_value) in lowered_items.iter().filter_map(Item::split_declaration) {
        let is_same_value = lowered_value == baseline_value;
        if is_same_value && lowered_property == property || !is_overridden_by(lowered_property, property) {
            continue;
        }
        // The source text is exact, whereas lightningcss rounds numbers.
        let value = if is_same_value && property != "inset" { value } else { lowered_value };
        fallbacks.push(Fallback { property: lowered_property.to_owned(), value: value.to_owned() });
    }
    Some(fallbacks)
}

/// Whether `fallback_property` is `property`, its prefixed alias or its longhand.
fn is_overridden_by(fallback_property: &str, property: &str) -> bool {
    let unprefixed = VENDOR_PREFIXES.iter().find_map(|prefix| fallback_property.strip_prefix(prefix));
    fallback_property == property
        || unprefixed == Some(property)
        || property == "inset" && matches!(fallback_property, "top" | "right" | "bottom" | "left")
}

/// Returns the CSS that lightningcss generates from `rule` for `targets`.
fn transform_rule(rule: &str, targets: Targets) -> Option<String> {
    // lightningcss panics on some valid `calc()` values, which then have no fallback.
    let printed = panic::catch_unwind(|| {
        let mut sheet = StyleSheet::parse(rule, ParserOptions::default()).ok()?;
        sheet.minify(MinifyOptions { targets, ..MinifyOptions::default() }).ok()?;
        sheet.to_css(PrinterOptions { minify: true, targets, ..PrinterOptions::default() }).ok()
    });
    Some(printed.ok()??.code)
}

/// Returns the maximum depth of the parentheses in `value`.
fn measure_depth(value: &str) -> usize {
    let mut depth = 0_usize;
    let mut max_depth = 0;
    for byte in value.bytes() {
        match byte {
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        max_depth = max_depth.max(depth);
    }
    max_depth
}
