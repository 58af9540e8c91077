//! The table of element bindings that `bind:` accepts.
//!
//! Upstream: `phases/bindings.js`, `../binding-events.js`.

use crate::{Feature, Features};

pub struct BindingProperty {
    /// The releases that have the binding.
    pub releases: Feature,
    /// The elements that have the binding. If empty, all but `invalid_elements` do.
    pub valid_elements: &'static [&'static str],
    pub invalid_elements: &'static [&'static str],
    /// The event after which the property of the same name is read, if that is all the binding does.
    event: Option<&'static str>,
    /// The feature that gives the binding a runtime helper of its own, and so replaces `event`.
    helper_feature: Option<Feature>,
    /// The non-delegated events to which the binding's own runtime helper listens.
    helper_events: &'static [&'static str],
    /// Whether changes of the variable are written to the element.
    pub bidirectional: bool,
    /// Whether the server renders no attribute or content for the binding.
    pub omit_in_ssr: bool,
}

/// Returns a read-only, client-only binding on `elements`.
const fn define_binding(elements: &'static [&'static str]) -> BindingProperty {
    BindingProperty {
        releases: Feature::ALWAYS,
        valid_elements: elements,
        invalid_elements: &[],
        event: None,
        helper_feature: None,
        helper_events: &[],
        bidirectional: false,
        omit_in_ssr: true,
    }
}

impl BindingProperty {
    /// Returns the event to pass to `$.bind_property`, or `None` if the binding has a runtime helper of its own.
    pub fn get_event(&self, features: Features) -> Option<&'static str> {
        if self.helper_feature.is_some_and(|feature| features.contains(feature)) { None } else { self.event }
    }

    const fn with_helper_feature(self, feature: Feature) -> Self {
        Self { helper_feature: Some(feature), ..self }
    }

    const fn with_helper_events(self, helper_events: &'static [&'static str]) -> Self {
        Self { helper_events, ..self }
    }

    const fn with_event(self, event: &'static str) -> Self {
        Self { event: Some(event), ..self }
    }

    const fn into_bidirectional(self) -> Self {
        Self { bidirectional: true, ..self }
    }

    const fn into_server_rendered(self) -> Self {
        Self { omit_in_ssr: false, ..self.into_bidirectional() }
    }
}

const MEDIA: BindingProperty = define_binding(&["audio", "video"]);
const INPUT: BindingProperty = define_binding(&["input"]);
const DOCUMENT: BindingProperty = define_binding(&["svelte:document"]);
const WINDOW: BindingProperty = define_binding(&["svelte:window"]);
const ANY_ELEMENT: BindingProperty =
    BindingProperty { invalid_elements: &["svelte:window", "svelte:document"], ..define_binding(&[]) };
const SCROLL_CONTAINER: BindingProperty = BindingProperty {
    releases: Feature::ELEMENT_SCROLL_BINDINGS,
    invalid_elements: &["svelte:window", "svelte:document", "svelte:body"],
    ..define_binding(&[])
};

/// Whether the runtime adds a listener for `event` to an element with `bind:{name}`.
pub fn has_runtime_listener(name: &str, event: &str, features: Features) -> bool {
    let Some(property) = get_binding_property(name) else { return false };
    match property.get_event(features) {
        Some(property_event) => property_event == event,
        None => property.helper_events.contains(&event),
    }
}

crate::lookup_table! {
    BINDING_NAMES, get_binding_property -> BindingProperty;
    "this" => define_binding(&[]),
    "focused" => define_binding(&[]).with_helper_events(&["focus", "blur"]),
    "scrollTop" | "scrollLeft" => SCROLL_CONTAINER.into_bidirectional().with_helper_events(&["scroll"]),
    "value" => define_binding(&["input", "textarea", "select"]).into_server_rendered(),
    "checked" | "group" => INPUT.into_server_rendered(),
    "files" => INPUT.into_bidirectional(),
    "indeterminate" => INPUT.into_bidirectional().with_event("change"),
    "open" => define_binding(&["details"]).into_server_rendered().with_event("toggle"),
    "innerHTML" | "innerText" | "textContent" => ANY_ELEMENT.into_server_rendered(),
    "clientWidth" | "clientHeight" | "offsetWidth" | "offsetHeight" => ANY_ELEMENT,
    "contentRect" | "contentBoxSize" | "borderBoxSize" | "devicePixelContentBoxSize" => ANY_ELEMENT,
    "currentTime" => MEDIA.into_bidirectional().with_helper_events(&["timeupdate"]),
    "muted" | "volume" => MEDIA.into_bidirectional().with_helper_events(&["volumechange"]),
    "paused" => MEDIA.into_bidirectional().with_helper_events(&["play", "pause", "canplay", "emptied"]),
    "playbackRate" => MEDIA.into_bidirectional().with_helper_events(&["ratechange"]),
    "buffered" => MEDIA.with_helper_events(&["loadedmetadata", "progress", "timeupdate", "seeking", "emptied"]),
    "ended" => MEDIA.with_helper_events(&["timeupdate", "ended"]),
    "played" => MEDIA.with_helper_events(&["timeupdate", "emptied"]),
    "readyState" => MEDIA.with_helper_events(&[
        "loadedmetadata", "loadeddata", "canplay", "canplaythrough", "playing", "waiting", "emptied",
    ]),
    "seekable" => MEDIA.with_helper_events(&["loadedmetadata", "durationchange", "emptied"]),
    "seeking" => MEDIA.with_helper_events(&["seeking", "seeked", "emptied"]),
    "duration" => MEDIA
        .with_event("durationchange")
        .with_helper_feature(Feature::MEDIA_METADATA_BINDING_HELPERS)
        .with_helper_events(&["durationchange", "emptied"]),
    "videoWidth" | "videoHeight" => define_binding(&["video"])
        .with_event("resize")
        .with_helper_feature(Feature::MEDIA_METADATA_BINDING_HELPERS)
        .with_helper_events(&["resize", "emptied"]),
    "naturalWidth" | "naturalHeight" => define_binding(&["img"])
        .with_event("load")
        .with_helper_feature(Feature::IMAGE_SIZE_BINDING_HELPER)
        .with_helper_events(&["load", "error"]),
    "activeElement" => DOCUMENT,
    "fullscreenElement" => DOCUMENT.with_event("fullscreenchange"),
    "pointerLockElement" => DOCUMENT.with_event("pointerlockchange"),
    "visibilityState" => DOCUMENT.with_event("visibilitychange"),
    "innerWidth" | "innerHeight" | "outerWidth" | "outerHeight" | "online" => WINDOW,
    "scrollX" | "scrollY" => WINDOW.into_bidirectional(),
    "devicePixelRatio" => WINDOW.with_event("resize"),
}
