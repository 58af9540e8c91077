//! The element that is being checked, with the queries that several checks share.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use std::borrow::Cow;

use sv_base::Feature;
use sv_syntax::ast::{Attribute, AttributeValue, Element, ElementKind, Expression, Namespace, Node};

use super::A11yContext;
use super::events::{Events, get_handled_event};
use crate::Constant;

const HTML_NAMESPACE_URL: &str = "http://www.w3.org/1999/xhtml";

/// The attributes that are checked on every element. Their names are case-insensitive in all releases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CheckedAttribute {
    Aria,
    AccessKey,
    Autofocus,
    Role,
    Scope,
    TabIndex,
}

impl CheckedAttribute {
    #[inline]
    pub fn from_attribute(attribute: &Attribute) -> Option<Self> {
        attribute.as_plain_value()?;
        let name = attribute.name.as_bytes();
        match name.first()?.to_ascii_lowercase() {
            b'a' if name.get(..5)?.eq_ignore_ascii_case(b"aria-") => Some(Self::Aria),
            b'a' if name.eq_ignore_ascii_case(b"accesskey") => Some(Self::AccessKey),
            b'a' if name.eq_ignore_ascii_case(b"autofocus") => Some(Self::Autofocus),
            b'r' if name.eq_ignore_ascii_case(b"role") => Some(Self::Role),
            b's' if name.eq_ignore_ascii_case(b"scope") => Some(Self::Scope),
            b't' if name.eq_ignore_ascii_case(b"tabindex") => Some(Self::TabIndex),
            _ => None,
        }
    }
}

/// The major version whose checks apply, with its view of the element's ancestors.
#[derive(Clone, Copy)]
pub enum Dialect<'a, 'c> {
    Svelte5(&'c A11yContext<'a, 'c>),
    /// `has_parent(names)` is true if the name of the nearest ancestor element is in `names`.
    Svelte4 {
        has_parent: &'c dyn Fn(&[&str]) -> bool,
    },
}

pub struct A11yElement<'a, 'c> {
    pub node: &'a Element<'a>,
    dialect: Dialect<'a, 'c>,
    /// The categories of the events that have a handler on the element.
    pub events: Events,
    /// A spread can supply any attribute, so none is reported as missing. Always false for Svelte 4.
    pub has_spread: bool,
    pub has_checked_attribute: bool,
    /// The value of the `role` attribute.
    pub role_value: Option<AttributeValue<'a>>,
}

impl<'a, 'c> A11yElement<'a, 'c> {
    pub fn new(node: &'a Element<'a>, dialect: Dialect<'a, 'c>) -> Self {
        let mut element = A11yElement {
            node,
            dialect,
            events: Events::empty(),
            has_spread: false,
            has_checked_attribute: false,
            role_value: None,
        };
        for attribute in node.attributes {
            if let Some(kind) = CheckedAttribute::from_attribute(attribute) {
                element.has_checked_attribute = true;
                if kind == CheckedAttribute::Role
                    && (attribute.name == "role" || element.has_feature(Feature::A11Y_ROLE_CHECKS_IGNORE_NAME_CASE))
                {
                    element.role_value = attribute.as_plain_value();
                }
            } else if let Some(event_name) = get_handled_event(&element, attribute) {
                element.events |= Events::from_event_name(event_name);
            } else if attribute.is_spread() && !element.is_svelte4() {
                element.has_spread = true;
            }
        }
        element
    }

    pub fn is_svelte4(&self) -> bool {
        matches!(self.dialect, Dialect::Svelte4 { .. })
    }

    /// Svelte 4 has no feature, so it shares the branches of the oldest releases of Svelte 5.
    #[inline]
    pub fn has_feature(&self, feature: Feature) -> bool {
        match self.dialect {
            Dialect::Svelte5(context) => context.analysis.features.contains(feature),
            Dialect::Svelte4 { .. } => false,
        }
    }

    /// Whether the tag name is known only at run time.
    pub fn is_dynamic(&self) -> bool {
        self.node.kind == ElementKind::SvelteElement
    }

    /// Returns the last plain attribute that matches `name`.
    #[inline]
    pub fn get_attribute(&self, name: &str) -> Option<&'a Attribute<'a>> {
        self.node.attributes.iter().rfind(|attribute| {
            attribute.name.eq_ignore_ascii_case(name)
                && attribute.as_plain_value().is_some()
                && (attribute.name == name || self.has_case_insensitive_names())
        })
    }

    #[inline]
    pub fn get_value(&self, name: &str) -> Option<AttributeValue<'a>> {
        self.get_attribute(name)?.as_plain_value()
    }

    /// Returns the value of the attribute `name` if it contains no expression.
    #[inline]
    pub fn get_text(&self, name: &str) -> Option<&'a str> {
        self.get_value(name)?.as_text()
    }

    /// Returns the static value of `type`, normalized for a comparison with lowercase keywords.
    pub fn get_type_keyword(&self) -> Option<Cow<'a, str>> {
        let text = self.get_text("type")?;
        if text.bytes().any(|byte| byte.is_ascii_uppercase()) && self.has_feature(Feature::A11Y_IGNORES_ATTRIBUTE_CASE)
        {
            return Some(Cow::Owned(text.to_ascii_lowercase()));
        }
        Some(Cow::Borrowed(text))
    }

    #[inline]
    pub fn has_attribute(&self, name: &str) -> bool {
        self.get_attribute(name).is_some()
    }

    /// Whether the element has no attribute in `names`, and no spread that could supply one.
    #[inline]
    pub fn is_missing_attributes(&self, names: &[&str]) -> bool {
        !self.has_spread && !names.iter().any(|name| self.has_attribute(name))
    }

    #[inline]
    pub fn has_attribute_value(&self, name: &str, expected_text: &str) -> bool {
        self.get_text(name) == Some(expected_text)
    }

    /// Whether the attribute `name` is present and its value is anything but the static text `""`.
    pub fn has_nonempty_attribute(&self, name: &str) -> bool {
        self.get_value(name).is_some_and(|value| value.as_text() != Some(""))
    }

    /// Whether the attribute `name` is present, and has either no value or static text other than `""`.
    pub fn has_truthy_static_attribute(&self, name: &str) -> bool {
        self.get_value(name).is_some_and(|value| value.is_static() && value.as_text() != Some(""))
    }

    /// Whether screen readers can skip the element. A dynamic `aria-hidden` counts as true.
    pub fn can_be_hidden(&self) -> bool {
        if self.node.name == "input" && self.get_type_keyword().as_deref() == Some("hidden") {
            return true;
        }
        self.get_value("aria-hidden").is_some_and(|value| value.as_text().is_none_or(|text| text == "true"))
    }

    /// Whether the name of the nearest ancestor element is in `names`, or is known only at run time.
    pub fn can_have_parent(&self, names: &[&str]) -> bool {
        match self.dialect {
            Dialect::Svelte5(context) => {
                context.get_dom_ancestors().next().is_some_and(|parent| can_match(parent, names))
            }
            Dialect::Svelte4 { has_parent } => has_parent(names),
        }
    }

    /// As `can_have_parent`, for every ancestor element. No check of Svelte 4 calls it.
    pub fn can_have_ancestor(&self, names: &[&str]) -> bool {
        let Dialect::Svelte5(context) = self.dialect else { return false };
        context.get_dom_ancestors().any(|ancestor| can_match(ancestor, names))
    }

    /// Returns the value of `expression` if constant folding determines it. Svelte 4 has no constant folding.
    pub fn evaluate_expression(&self, expression: Expression<'a>) -> Option<Constant<'a>> {
        let Dialect::Svelte5(context) = self.dialect else { return None };
        context.analysis.evaluate_expression(expression.node).constant
    }

    /// Attribute names are case-insensitive only in the HTML namespace.
    #[cold]
    fn has_case_insensitive_names(&self) -> bool {
        let Dialect::Svelte5(context) = self.dialect else { return false };
        if !self.has_feature(Feature::A11Y_IGNORES_ATTRIBUTE_CASE) {
            return false;
        }
        if self.is_dynamic()
            && let Some(xmlns) = self.node.find_attribute_value("xmlns")
            && xmlns.as_text().is_none()
        {
            let url = xmlns.as_expression().and_then(|expression| self.evaluate_expression(expression));
            return url.is_some_and(|url| url.is_nullish() || url == Constant::String(HTML_NAMESPACE_URL));
        }
        let dynamic_tag = self.node.this.and_then(|expression| self.evaluate_expression(expression));
        context.analysis.structure.get_element_metadata(self.node).namespace == Namespace::Html
            && dynamic_tag != Some(Constant::String("svg"))
    }

    /// Returns the values of the plain attributes `name` of `descendant`. The match does not depend on its namespace.
    pub fn get_descendant_values(
        &self,
        descendant: &Element<'a>,
        name: &str,
    ) -> impl Iterator<Item = AttributeValue<'a>> {
        let ignores_case = self.has_feature(Feature::A11Y_IGNORES_ATTRIBUTE_CASE);
        let has_name = move |attribute: &&Attribute| {
            if ignores_case { attribute.name.eq_ignore_ascii_case(name) } else { attribute.name == name }
        };
        descendant.attributes.iter().filter(has_name).filter_map(Attribute::as_plain_value)
    }
}

impl<'a> A11yContext<'a, '_> {
    /// Returns the regular elements and `<svelte:element>`s that contain the checked element, innermost first.
    fn get_dom_ancestors(&self) -> impl Iterator<Item = &'a Element<'a>> {
        self.ancestor_path.iter_ancestors().filter_map(Node::as_element).filter(|ancestor| ancestor.is_dom_element())
    }
}

fn can_match(node: &Element, names: &[&str]) -> bool {
    node.kind == ElementKind::SvelteElement || names.contains(&node.name)
}
