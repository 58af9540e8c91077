//! Rejects the attributes, arguments, modifiers and values that lowering would otherwise ignore.

use sv_base::Result;

use crate::ast::DirectiveKind::*;
use crate::ast::{Directive, Element};
use crate::code_buffer::CodeSlice;
use crate::errors;

pub fn validate_directives(element: &Element) -> Result {
    for directive in element.directives {
        validate_directive(directive)?;
        let first_of_group = match directive.kind {
            If | ElseIf | Else => element.find_branch_directive(),
            Each | Slot => element.find_directive(directive.kind),
            Bind | On | Ref => None,
        };
        if let Some(first) = first_of_group
            && !std::ptr::eq(first, directive)
        {
            return Err(errors::directive_conflict(directive.span.start, first.kind.as_str(), directive.kind.as_str()));
        }
    }
    Ok(())
}

/// The modifiers of `on` and of `bind:model` are validated when they are lowered.
fn validate_directive(directive: &Directive) -> Result {
    let kind = directive.kind;
    let start = directive.span.start;
    let argument = directive.argument.text;
    let is_malformed = argument.starts_with('[') && directive.get_computed_argument().is_none_or(CodeSlice::is_blank);
    let accepts_argument = matches!(kind, Bind | On | Slot);
    if is_malformed || !argument.is_empty() && !accepts_argument {
        return Err(errors::directive_invalid_argument(start, kind.as_str(), argument));
    }
    if let Some(modifier) = directive.modifiers.first()
        && kind != On
        && !directive.is_binding_of("model")
    {
        return Err(errors::directive_invalid_modifier(start, kind.as_str(), modifier));
    }
    let has_value = !directive.value.is_blank();
    if kind == Else && has_value {
        return Err(errors::directive_unexpected_value(start, kind.as_str()));
    }
    let is_value_optional = matches!(kind, Else | Slot) || kind == On && !directive.modifiers.is_empty();
    if !has_value && !is_value_optional {
        return Err(errors::directive_missing_value(start, kind.as_str()));
    }
    Ok(())
}

/// Whether a wrapper `<template>` can have a `:key`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WrapperKey {
    Allowed,
    Forbidden,
}

/// Rejects the props of a wrapper `<template>`, which renders no element that could receive them.
pub fn validate_wrapper(element: &Element, key: WrapperKey) -> Result {
    if let Some(attribute) = element.attributes.first() {
        return Err(errors::template_invalid_attribute(attribute.span.start));
    }
    let mut props = element.directives.iter().filter(|directive| !directive.kind.is_structural()).peekable();
    if key == WrapperKey::Allowed {
        props.next_if(|directive| directive.is_binding_of("key"));
    }
    match props.next() {
        Some(directive) => Err(errors::template_invalid_attribute(directive.span.start)),
        None => Ok(()),
    }
}
