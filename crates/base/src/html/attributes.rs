//! Classifies attribute and event names, and normalises their case.
//!
//! Upstream: `../utils.js`, `phases/3-transform/client/transform-template/fix-attribute-casing.js`.

use std::borrow::Cow;

use crate::js_value::to_lower_case;
use crate::{Feature, Features};

/// Whether `name` is a boolean attribute in every supported release.
#[rustfmt::skip]
pub fn is_boolean_attribute(name: &str) -> bool {
    matches!(
        name,
        "allowfullscreen" | "async" | "autofocus" | "autoplay" | "checked" | "controls" | "default" | "defer"
            | "disabled" | "disablepictureinpicture" | "disableremoteplayback" | "formnovalidate" | "indeterminate"
            | "inert" | "ismap" | "loop" | "multiple" | "muted" | "nomodule" | "novalidate" | "open" | "playsinline"
            | "readonly" | "required" | "reversed" | "seamless" | "selected" | "webkitdirectory"
    )
}

/// Whether `name` is a boolean attribute that a DOM property reflects.
pub fn is_boolean_property(name: &str, features: Features) -> bool {
    match name {
        "shadowrootclonable" | "shadowrootdelegatesfocus" | "shadowrootserializable" => {
            features.contains(Feature::BOOLEAN_SHADOW_ROOT_ATTRIBUTES)
        }
        _ => is_boolean_attribute(name),
    }
}

/// Whether the server renders the attribute `name` without a value, and only if its value is truthy.
pub fn is_rendered_as_boolean(name: &str, features: Features) -> bool {
    is_boolean_property(name, features) || name == "itemscope" && features.contains(Feature::BOOLEAN_ITEMSCOPE)
}

/// Whether a normalised name is set as a property of the element.
pub fn is_dom_property(name: &str, features: Features) -> bool {
    matches!(name, "value" | "volume")
        || is_boolean_property(name, features)
        || CAMEL_CASE_PROPERTIES.contains(&name)
        || get_shadow_root_properties(features).contains(&name)
}

fn get_shadow_root_properties(features: Features) -> &'static [&'static str] {
    if features.contains(Feature::BOOLEAN_SHADOW_ROOT_ATTRIBUTES) {
        &["shadowRootClonable", "shadowRootDelegatesFocus", "shadowRootSerializable"]
    } else {
        &[]
    }
}

/// Whether the attribute has no effect when it is cloned from a template.
pub fn cannot_be_set_statically(name: &str) -> bool {
    matches!(name, "autofocus" | "defaultChecked" | "defaultValue" | "muted")
}

pub fn is_content_editable_binding(name: &str) -> bool {
    matches!(name, "innerHTML" | "innerText" | "textContent")
}

/// Whether the runtime listens for the event once, at the root.
#[rustfmt::skip]
pub fn can_delegate_event(name: &str) -> bool {
    matches!(
        name,
        "beforeinput" | "change" | "click" | "contextmenu" | "dblclick" | "focusin" | "focusout" | "input" | "keydown"
            | "keyup" | "mousedown" | "mousemove" | "mouseout" | "mouseover" | "mouseup" | "pointerdown"
            | "pointermove" | "pointerout" | "pointerover" | "pointerup" | "touchend" | "touchmove" | "touchstart"
    )
}

/// Whether `name` is an event name with the `capture` suffix.
pub fn is_capture_event(name: &str) -> bool {
    name.strip_suffix("capture").is_some_and(|event| !matches!(event, "gotpointer" | "lostpointer"))
}

/// Whether listeners are passive by default, so that scrolling need not wait for them.
pub fn is_passive_event(name: &str) -> bool {
    matches!(name, "touchmove" | "touchstart")
}

/// Returns `name` in lower case, or the camel-case DOM property through which the attribute is set.
pub fn normalize_attribute(name: &str, features: Features) -> Cow<'_, str> {
    let is_shadow_root_option =
        name.get(.."shadowroot".len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case("shadowroot"));
    to_lower_case_except(
        name,
        if is_shadow_root_option { get_shadow_root_properties(features) } else { CAMEL_CASE_PROPERTIES },
    )
}

/// Returns `name` in the case that SVG defines.
pub fn fix_attribute_casing(name: &str) -> Cow<'_, str> {
    to_lower_case_except(name, CAMEL_CASE_SVG_ATTRIBUTES)
}

#[inline]
fn to_lower_case_except<'a>(name: &'a str, exceptions: &[&'static str]) -> Cow<'a, str> {
    let exception = exceptions.iter().find(|exception| exception.eq_ignore_ascii_case(name));
    match exception {
        Some(exception) => Cow::Borrowed(exception),
        None => to_lower_case(name),
    }
}

#[rustfmt::skip]
const CAMEL_CASE_PROPERTIES: &[&str] = &[
    "allowFullscreen", "defaultChecked", "defaultValue", "disablePictureInPicture", "disableRemotePlayback",
    "formNoValidate", "isMap", "noModule", "noValidate", "playsInline", "readOnly", "srcObject",
];

#[rustfmt::skip]
const CAMEL_CASE_SVG_ATTRIBUTES: &[&str] = &[
    "allowReorder", "attributeName", "attributeType", "autoReverse", "baseFrequency", "baseProfile", "calcMode",
    "clipPathUnits", "contentScriptType", "contentStyleType", "diffuseConstant", "edgeMode",
    "externalResourcesRequired", "filterRes", "filterUnits", "glyphRef", "gradientTransform", "gradientUnits",
    "kernelMatrix", "kernelUnitLength", "keyPoints", "keySplines", "keyTimes", "lengthAdjust", "limitingConeAngle",
    "markerHeight", "markerUnits", "markerWidth", "maskContentUnits", "maskUnits", "numOctaves", "pathLength",
    "patternContentUnits", "patternTransform", "patternUnits", "pointsAtX", "pointsAtY", "pointsAtZ",
    "preserveAlpha", "preserveAspectRatio", "primitiveUnits", "refX", "refY", "repeatCount", "repeatDur",
    "requiredExtensions", "requiredFeatures", "specularConstant", "specularExponent", "spreadMethod",
    "startOffset", "stdDeviation", "stitchTiles", "surfaceScale", "systemLanguage", "tableValues", "targetX",
    "targetY", "textLength", "viewBox", "viewTarget", "xChannelSelector", "yChannelSelector", "zoomAndPan",
];

/// The modifiers of an `on:` directive.
pub const EVENT_MODIFIERS: &[&str] = &[
    "capture",
    "nonpassive",
    "once",
    "passive",
    "preventDefault",
    "self",
    "stopImmediatePropagation",
    "stopPropagation",
    "trusted",
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalises_names_to_dom_case() {
        let names = ["READONLY", "tabIndex", "É", "id"].map(|name| normalize_attribute(name, Features::default()));
        assert_eq!(names, ["readOnly", "tabindex", "é", "id"]);
        assert_eq!(["viewbox", "Fill"].map(fix_attribute_casing), ["viewBox", "fill"]);
    }
}
