//! Groups the bindings of an element by the events that update them, and adds one handler for each group.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`.

use sv_base::html::is_content_editable_binding;
use sv_quote::{js, statements};
use sv_syntax::js::{Js, LogicalOperator};

use super::{BindingWrapper, ElementWrapper};
use crate::dom::Renderer;
use crate::html;
use crate::names::{Name, NameSet};
use crate::tree::Element;

/// What causes a binding to read its value from the DOM.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trigger {
    Events(&'static [&'static str]),
    Resize(ResizeSource),
}

/// The mechanism that detects a resize: an `<iframe>`, or a `ResizeObserver` for one box.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ResizeSource {
    Iframe,
    ContentBox,
    BorderBox,
    DevicePixelContentBox,
}

impl Trigger {
    /// Returns the part of a handler's name that identifies the trigger.
    fn format_name(self) -> String {
        match self {
            Self::Events(events) => events.join("_"),
            Self::Resize(ResizeSource::Iframe) => "elementresize".into(),
            Self::Resize(ResizeSource::ContentBox) => "elementresizecontentbox".into(),
            Self::Resize(ResizeSource::BorderBox) => "elementresizeborderbox".into(),
            Self::Resize(ResizeSource::DevicePixelContentBox) => "elementresizedevicepixelcontentbox".into(),
        }
    }
}

/// The bindings of an element that share a trigger. Never empty.
pub struct EventBindings<'a> {
    trigger: Trigger,
    pub bindings: Vec<&'a BindingWrapper<'a>>,
}

/// Whether a trigger applies to the binding `name` of `element`.
type BindingFilter = fn(element: &Element, name: &str) -> bool;

const TRIGGERS: &[(Trigger, BindingFilter)] = {
    use Trigger::{Events, Resize};
    &[
        (Events(&["input"]), |element, _| {
            element.name == "textarea"
                || (element.name == "input" && !has_input_type(element, &["checkbox", "file", "radio", "range"]))
        }),
        (Events(&["input"]), |element, name| {
            is_content_editable_binding(name) && element.get_attribute("contenteditable").is_some()
        }),
        (Events(&["change"]), |element, _| {
            element.name == "select"
                || (element.name == "input" && has_input_type(element, &["checkbox", "file", "radio"]))
        }),
        (Events(&["change", "input"]), |element, _| {
            element.name == "input" && element.get_input_type() == Some("range")
        }),
        (Resize(ResizeSource::Iframe), |_, name| html::is_dimension_binding(name)),
        (Resize(ResizeSource::ContentBox), |_, name| name == "contentRect"),
        (Resize(ResizeSource::BorderBox), |_, name| name == "borderBoxSize"),
        (Resize(ResizeSource::DevicePixelContentBox), |_, name| name == "devicePixelContentBoxSize"),
        (Events(&["timeupdate"]), |_, name| matches!(name, "currentTime" | "ended" | "played")),
        (Events(&["durationchange"]), |_, name| name == "duration"),
        (Events(&["play", "pause"]), |_, name| name == "paused"),
        (Events(&["progress"]), |_, name| name == "buffered"),
        (Events(&["loadedmetadata"]), |_, name| matches!(name, "buffered" | "seekable")),
        (Events(&["volumechange"]), |_, name| matches!(name, "muted" | "volume")),
        (Events(&["ratechange"]), |_, name| name == "playbackRate"),
        (Events(&["seeking", "seeked"]), |_, name| name == "seeking"),
        (Events(&["ended"]), |_, name| name == "ended"),
        (Events(&["resize"]), |_, name| matches!(name, "videoHeight" | "videoWidth")),
        (
            Events(&["loadedmetadata", "loadeddata", "canplay", "canplaythrough", "playing", "waiting", "emptied"]),
            |_, name| name == "readyState",
        ),
        (Events(&["toggle"]), |element, _| element.name == "details"),
        (Events(&["load"]), |_, name| matches!(name, "naturalHeight" | "naturalWidth")),
    ]
};

/// Whether the static `type` of `element` contains one of `substrings`.
fn has_input_type(element: &Element, substrings: &[&str]) -> bool {
    element.get_input_type().is_some_and(|input_type| substrings.iter().any(|substring| input_type.contains(substring)))
}

/// Whether the binding `name` takes its initial value from the DOM if the bound expression is `undefined`.
fn is_initialized_from_dom(name: &str) -> bool {
    name == "indeterminate" || is_content_editable_binding(name) || html::is_readonly_media_binding(name)
}

/// Groups the bindings of `wrapper` other than `bind:this`. A binding can be in several groups.
pub fn group_bindings_by_event<'a>(wrapper: &ElementWrapper<'a>) -> impl Iterator<Item = EventBindings<'a>> {
    TRIGGERS.iter().filter_map(|&(trigger, filter)| {
        let bindings: Vec<_> = wrapper
            .bindings
            .iter()
            .filter(|BindingWrapper { binding, .. }| binding.name != "this" && filter(wrapper.element, binding.name))
            .collect();
        if bindings.is_empty() { None } else { Some(EventBindings { trigger, bindings }) }
    })
}

/// The block-level function that calls the instance's binding handler of the same name.
struct LocalHandler<'a, 'n> {
    name: &'a str,
    /// A reference to the function of the instance.
    callee: Js<'a>,
    /// The context members that are passed to `callee`.
    contextual_dependencies: &'n [Name],
    /// The variable that suppresses the DOM update of `currentTime`.
    lock: Option<Js<'a>>,
    /// The variable for the animation frame request with which the handler repeats during playback.
    animation_frame: Option<Js<'a>>,
}

impl<'a> Renderer<'a, '_> {
    /// Adds the handler and the DOM updates of `group` for the element in `variable`.
    pub(super) fn add_event_bindings(
        &mut self,
        variable: Js<'a>,
        element_wrapper: &ElementWrapper<'a>,
        group: &EventBindings<'a>,
    ) {
        let b = self.b;
        let bindings = &group.bindings;
        // A `currentTime` that the element reports must not be written back to it.
        let mut lock = None;
        if bindings.iter().any(|wrapper| wrapper.binding.name == "currentTime") {
            lock = Some(self.add_suffixed_variable(variable, "_updating", Some(b.boolean(false))));
        }
        let trigger_name = group.trigger.format_name();
        let name = self.component.names.generate_unique_name(b.concat_strs([
            variable.get_text(),
            "_",
            &trigger_name,
            "_handler",
        ]));
        let handler_name = self.component.get_text(name);
        let mut callee = self.add_function_to_context(name);
        let contextual_dependencies: NameSet =
            bindings.iter().flat_map(|wrapper| wrapper.contextual_dependencies).copied().collect();
        for wrapper in bindings {
            if !wrapper.binding.is_readonly {
                self.add_dom_update(variable, element_wrapper, wrapper, lock);
            }
        }

        let mut animation_frame = None;
        if group.trigger == Trigger::Events(&["timeupdate"]) {
            animation_frame = Some(self.add_suffixed_variable(variable, "_animationframe", None));
        }
        let has_local_handler = !contextual_dependencies.is_empty() || animation_frame.is_some();
        if has_local_handler {
            let contextual_dependencies = &contextual_dependencies;
            let handler = LocalHandler { name: handler_name, callee, contextual_dependencies, lock, animation_frame };
            self.declare_local_handler(variable, handler);
            callee = b.id(handler_name);
        }
        let parameters = self.build_parameters(&contextual_dependencies);
        let body = self.build_binding_mutations(bindings, &contextual_dependencies);
        self.component.scripts.partly_hoisted.push(statements!(b, "function %handler_name(%parameters) { %*body }"));
        match group.trigger {
            Trigger::Events(events) => {
                for event in events {
                    self.get_current_block().event_listeners.push(js!(b, "@listen(%variable, '%event', %callee)"));
                }
            }
            Trigger::Resize(source) => self.add_resize_listener(variable, source, callee),
        }

        let bound_handler = js!(b, "() => %callee.call(%variable)");
        if element_wrapper.element.name == "select"
            || bindings.iter().any(|wrapper| is_initialized_from_dom(wrapper.binding.name))
        {
            let is_any_undefined = bindings
                .iter()
                .map(|wrapper| js!(b, "%{wrapper.value} === void 0"))
                .reduce(|left, right| b.logical(left, LogicalOperator::Or, right));
            let callback = if has_local_handler { callee } else { bound_handler };
            emit!(self, hydrate, "if (%is_any_undefined) @add_render_callback(%callback);");
        }
        if group.trigger == Trigger::Resize(ResizeSource::Iframe) {
            emit!(self, hydrate, "@add_render_callback(%bound_handler);");
        }
        if let Some(lock) = lock {
            emit!(self, update, "%lock = false;");
        }
    }

    fn declare_local_handler(&mut self, element: Js<'a>, handler: LocalHandler<'a, '_>) {
        let b = self.b;
        let LocalHandler { name, callee, contextual_dependencies, lock, animation_frame } = handler;
        let arguments: Vec<_> = contextual_dependencies.iter().map(|&member| self.build_reference(member)).collect();
        let mut prologue = lock.map(|lock| statements!(b, "%lock = true;"));
        if let Some(frame) = animation_frame {
            prologue = Some(statements!(
                b,
                "@_cancelAnimationFrame(%frame); if (!%element.paused) { %frame = @raf(%name); %*prologue }"
            ));
        }
        emit!(self, init, "function %name() { %*prologue %callee.call(%element, %arguments); }");
    }

    fn add_resize_listener(&mut self, element: Js<'a>, source: ResizeSource, handler: Js<'a>) {
        let b = self.b;
        let dispose = self.add_suffixed_variable(element, "_resize_listener", None);
        let observe = match source {
            ResizeSource::Iframe => js!(b, "@add_iframe_resize_listener"),
            ResizeSource::ContentBox => js!(b, "@resize_observer_content_box.observe"),
            ResizeSource::BorderBox => js!(b, "@resize_observer_border_box.observe"),
            ResizeSource::DevicePixelContentBox => js!(b, "@resize_observer_device_pixel_content_box.observe"),
        };
        emit!(self, mount, "%dispose = %observe(%element, %handler.bind(%element));");
        emit!(self, destroy, "%dispose();");
    }
}
