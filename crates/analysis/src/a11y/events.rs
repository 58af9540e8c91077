//! Classifies the event handlers of an element.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/constants.js`, `phases/2-analyze/visitors/shared/a11y/index.js`.

use sv_base::Feature;
use sv_base::html::is_capture_event;
use sv_syntax::ast::{Attribute, AttributeKind};

use super::element::A11yElement;

bitflags::bitflags! {
    /// Categories of events. One event can be in several.
    #[derive(Clone, Copy)]
    pub struct Events: u8 {
        /// Any pointer or keyboard event.
        const INTERACTIVE = 1;
        /// The press or release of a mouse button or a key.
        const PRESS = 1 << 1;
        const CLICK = 1 << 2;
        const KEY = 1 << 3;
        const MOUSE_OVER = 1 << 4;
        const MOUSE_OUT = 1 << 5;
        const FOCUS = 1 << 6;
        const BLUR = 1 << 7;
    }
}

impl Events {
    #[rustfmt::skip]
    pub fn from_event_name(event_name: &str) -> Events {
        match event_name {
            "click" => Events::INTERACTIVE | Events::PRESS | Events::CLICK,
            "keydown" | "keypress" | "keyup" => Events::INTERACTIVE | Events::PRESS | Events::KEY,
            "mousedown" | "mouseup" => Events::INTERACTIVE | Events::PRESS,
            "mouseover" => Events::INTERACTIVE | Events::MOUSE_OVER,
            "mouseout" => Events::INTERACTIVE | Events::MOUSE_OUT,
            "focus" | "focusin" => Events::FOCUS,
            "blur" | "focusout" => Events::BLUR,
            "contextmenu" | "dblclick" | "mouseenter" | "mouseleave" | "mousemove"
            | "drag" | "dragend" | "dragenter" | "dragexit" | "dragleave" | "dragover" | "dragstart" | "drop"
            | "pointercancel" | "pointerdown" | "pointerenter" | "pointerleave" | "pointermove" | "pointerout"
            | "pointerover" | "pointerup" | "touchcancel" | "touchend" | "touchmove" | "touchstart" => {
                Events::INTERACTIVE
            }
            _ => Events::empty(),
        }
    }
}

/// Returns the name of the event that `attribute` handles, unless the checks of the target release ignore it.
#[inline]
pub fn get_handled_event<'a>(element: &A11yElement, attribute: &Attribute<'a>) -> Option<&'a str> {
    let event_name = match attribute.kind {
        AttributeKind::On(_) => attribute.name,
        _ if attribute.as_event_handler().is_some() && !element.is_svelte4() => {
            let name = attribute.name.strip_prefix("on")?;
            if is_capture_event(name) && element.has_feature(Feature::A11Y_CAPTURE_HANDLERS) {
                name.strip_suffix("capture")?
            } else {
                name
            }
        }
        _ => return None,
    };
    let is_ignored = match event_name {
        "focusin" | "focusout" => !element.has_feature(Feature::A11Y_BUBBLING_FOCUS_HANDLERS),
        _ => element.is_svelte4() && (event_name.starts_with("pointer") || event_name.starts_with("touch")),
    };
    if is_ignored { None } else { Some(event_name) }
}
