//! The accessibility warnings: markup that is unusable with a keyboard or with assistive technology.
//!
//! The order of the checks is the order of the warnings.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

mod aria;
mod aria_generated;
mod attributes;
mod autocomplete;
mod content;
mod element;
mod events;
mod interactions;
mod media;
mod roles;
mod semantics;
mod svelte4;
mod tags;

use element::{A11yElement, Dialect};
use sv_base::Warnings;
use sv_syntax::ast::Element;
pub use svelte4::check_element as check_svelte4_element;

use crate::{Analysis, AncestorPath};

/// The state of the analysis that the checks of one element read.
pub struct A11yContext<'a, 'c> {
    /// The namespace of the checked element must already be recorded in it.
    pub analysis: &'c Analysis<'a>,
    pub ancestor_path: &'c AncestorPath<'a>,
    pub is_server: bool,
}

/// Reports the accessibility warnings of `node`, which is a regular element or a `<svelte:element>`.
pub fn check_element<'a>(node: &'a Element<'a>, context: &A11yContext<'a, '_>, warnings: &mut Warnings) {
    let element = A11yElement::new(node, Dialect::Svelte5(context));
    // Most elements have neither a handler nor a checked attribute, and skip the checks that need one.
    if element.has_checked_attribute || !element.events.is_empty() {
        let interactivity = semantics::get_interactivity(&element);
        attributes::check_attributes(&element, interactivity, warnings);
        interactions::check_interactions(&element, interactivity, warnings);
        interactions::check_hover_handlers(&element, warnings);
    }
    tags::check_tag(&element, warnings);
    if matches!(node.name, "audio" | "video") {
        media::check_media(&element, context, warnings);
    }
}

/// Formats `items` for a message. With `conjunction` "or" the result is "`a`, `b` or `c`".
fn format_list(items: &[&str], conjunction: &str) -> String {
    match items {
        [leading @ .., last] if !leading.is_empty() => format!("`{}` {conjunction} `{last}`", leading.join("`, `")),
        _ => format!("`{}`", items.concat()),
    }
}
