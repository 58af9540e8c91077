//! Checks the event handlers and the `tabindex` of an element against its interactivity and its role.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::js_value::parse_number;
use sv_base::{Feature, Warnings, warnings};

use super::aria::{Interactivity, Role};
use super::element::A11yElement;
use super::events::{Events, get_handled_event};
use super::{format_list, roles};

pub fn check_interactions(element: &A11yElement, interactivity: Interactivity, warnings: &mut Warnings) {
    let node = element.node;
    let events = element.events;
    let role = roles::get_effective_role(element);
    let role_interactivity = match role {
        Some(role) if is_focusable_separator(element, interactivity, role) => Interactivity::Interactive,
        Some(role) => roles::get_role_interactivity(element, role),
        None => Interactivity::Static,
    };
    let has_unexpected_handlers = has_unexpected_handlers(element, interactivity, role);

    // This is the only check of Svelte 4 that a spread disables, so it reads the spread from `node`.
    if has_unexpected_handlers
        && events.contains(Events::CLICK)
        && !events.contains(Events::KEY)
        && !element.is_dynamic()
        && !node.has_spread()
    {
        warnings.push(warnings::a11y_click_events_have_key_events(node.span, node.name));
    }
    if element.has_checked_attribute {
        let is_widget = interactivity == Interactivity::Interactive || role_interactivity == Interactivity::Interactive;
        if !is_widget && !element.is_dynamic() && can_be_tab_stop(element) {
            warnings.push(warnings::a11y_no_noninteractive_tabindex(node.span));
        }
        roles::check_supported_attributes(element, role, warnings);
    }
    if !has_unexpected_handlers {
        return;
    }
    let effective_interactivity = if element.role_value.is_some() { role_interactivity } else { interactivity };
    match effective_interactivity {
        Interactivity::NonInteractive
            if events.contains(Events::PRESS) && !element.has_attribute("contenteditable") =>
        {
            warnings.push(warnings::a11y_no_noninteractive_element_interactions(node.span, node.name));
        }
        Interactivity::Static if interactivity == Interactivity::Static => {
            let event_names = format_interactive_events(element);
            warnings.push(warnings::a11y_no_static_element_interactions(node.span, node.name, &event_names));
        }
        _ => {}
    }
}

/// ARIA treats a `separator` that can receive the focus, such as the handle of a splitter, as a widget.
fn is_focusable_separator(element: &A11yElement, interactivity: Interactivity, role: &Role) -> bool {
    role.name == "separator"
        && interactivity == Interactivity::Static
        && element.has_feature(Feature::A11Y_FOCUSABLE_SEPARATOR_IS_INTERACTIVE)
        && element.has_attribute("tabindex")
}

/// Whether `element` has a pointer or keyboard handler, is not natively interactive, is exposed to screen readers, and
/// has a role that is known at compile time.
fn has_unexpected_handlers(element: &A11yElement, interactivity: Interactivity, role: Option<&Role>) -> bool {
    interactivity != Interactivity::Interactive
        && element.events.contains(Events::INTERACTIVE)
        && !element.has_spread
        && element.role_value.is_none_or(|value| value.as_text().is_some() || element.is_svelte4() && value.is_true())
        && !role.is_some_and(Role::is_presentational)
        && !element.can_be_hidden()
}

fn can_be_tab_stop(element: &A11yElement) -> bool {
    element.get_value("tabindex").is_some_and(|value| value.as_text().is_none_or(|text| parse_number(text) >= 0.0))
}

fn format_interactive_events(element: &A11yElement) -> String {
    let mut event_names = Vec::new();
    for attribute in element.node.attributes {
        if let Some(event_name) = get_handled_event(element, attribute)
            && Events::from_event_name(event_name).contains(Events::INTERACTIVE)
            && !event_names.contains(&event_name)
        {
            event_names.push(event_name);
        }
    }
    format_list(&event_names, "and")
}

/// Reports a `mouseover` handler without a `focus` handler, and a `mouseout` handler without a `blur` handler.
pub fn check_hover_handlers(element: &A11yElement, warnings: &mut Warnings) {
    if element.has_spread {
        return;
    }
    let span = element.node.span;
    if element.events.contains(Events::MOUSE_OVER) && !element.events.contains(Events::FOCUS) {
        warnings.push(warnings::a11y_mouse_events_have_key_events(span, "mouseover", "focus"));
    }
    if element.events.contains(Events::MOUSE_OUT) && !element.events.contains(Events::BLUR) {
        warnings.push(warnings::a11y_mouse_events_have_key_events(span, "mouseout", "blur"));
    }
}
