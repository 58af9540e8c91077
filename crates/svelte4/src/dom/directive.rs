//! Renders `on:` and `use:` directives.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/EventHandler.js`,
//! `compile/render_dom/wrappers/shared/add_event_handlers.js`, `compile/render_dom/wrappers/shared/add_actions.js`.

use sv_base::js_value::is_identifier_byte;
use sv_emit::Builder;
use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::Renderer;
use crate::names::replace_with_underscores;
use crate::tree::{DirectiveCall, EventHandler, Listener};

/// Wraps `listener` in the runtime helper of each modifier of `handler` that has one.
fn apply_event_modifiers<'a>(b: Builder<'a>, handler: &EventHandler<'a>, mut listener: Js<'a>) -> Js<'a> {
    if handler.modifiers.is_empty() {
        return listener;
    }
    let helpers = [
        ("preventDefault", js!(b, "@prevent_default")),
        ("stopPropagation", js!(b, "@stop_propagation")),
        ("stopImmediatePropagation", js!(b, "@stop_immediate_propagation")),
        ("self", js!(b, "@self_")),
        ("trusted", js!(b, "@trusted")),
    ];
    for (modifier, helper) in helpers {
        if handler.has_modifier(modifier) {
            listener = b.call(helper, &[listener]);
        }
    }
    listener
}

/// Builds the `options` argument of `addEventListener`, if `handler` needs one.
fn build_listener_options<'a>(b: Builder<'a>, handler: &EventHandler<'a>) -> Option<Js<'a>> {
    let mut properties = Vec::new();
    if handler.has_modifier("nonpassive") {
        properties.push(b.property("passive", b.boolean(false)));
    }
    if handler.has_modifier("passive") || handler.is_passive {
        properties.push(b.property("passive", b.boolean(true)));
    }
    if handler.has_modifier("once") {
        properties.push(b.property("once", b.boolean(true)));
    }
    if handler.has_modifier("capture") {
        if properties.is_empty() {
            return Some(b.boolean(true));
        }
        properties.push(b.property("capture", b.boolean(true)));
    }
    if properties.is_empty() { None } else { Some(b.object(&properties)) }
}

impl<'a> Renderer<'a, '_> {
    /// Adds the instance function that forwards the event, if `handler` has no expression.
    pub fn add_event_forwarder(&mut self, handler: &EventHandler<'a>) {
        if let Listener::Forwarded(name) = handler.listener {
            self.component.add_instance_member(name);
            let function_name = self.component.get_text(name);
            let function = statements!(self.b, "function %function_name(event) { @bubble.call(this, $$self, event); }");
            self.component.scripts.partly_hoisted.push(function);
        }
    }

    /// Builds the listener of `handler`. An expression that can change is evaluated on each event.
    pub fn build_event_listener(&mut self, handler: &EventHandler<'a>) -> Js<'a> {
        let expression = match handler.listener {
            Listener::Forwarded(name) => return self.build_reference(name),
            Listener::Expression(expression) => expression,
        };
        let listener = self.lower_expression(expression);
        if expression.node.as_function().is_some() || self.component.get_dynamic_dependencies([expression]).is_empty() {
            return listener;
        }
        self.get_current_block().maintains_context = true;
        js!(self.b, "function () { if (@is_function(%listener)) %listener.apply(this, arguments); }")
    }

    pub fn add_event_handlers(&mut self, event_target: Js<'a>, handlers: &[EventHandler<'a>]) {
        for handler in handlers {
            self.add_event_handler(event_target, handler);
        }
    }

    pub fn add_event_handler(&mut self, event_target: Js<'a>, handler: &EventHandler<'a>) {
        let b = self.b;
        let event = handler.event;
        let listener = apply_event_modifiers(b, handler, self.build_event_listener(handler));
        let mut options = build_listener_options(b, handler);
        let mut modifier_flags = None;
        if self.is_dev() {
            options.get_or_insert_with(|| b.boolean(false));
            let modifiers = ["preventDefault", "stopPropagation", "stopImmediatePropagation"];
            modifier_flags = Some(b.node_list(&modifiers.map(|modifier| b.boolean(handler.has_modifier(modifier)))));
        }
        let call = js!(b, "@listen(%event_target, '%event', %listener, %options, %modifier_flags)");
        self.get_current_block().event_listeners.push(call);
    }

    pub fn add_actions(&mut self, element: Js<'a>, actions: &[DirectiveCall<'a>]) {
        for action in actions {
            self.add_action(element, action);
        }
    }

    pub fn add_action(&mut self, element: Js<'a>, action: &DirectiveCall<'a>) {
        let b = self.b;
        let argument = action.argument.map(|argument| self.lower_expression(argument));
        let handle = self.add_variable(
            b.concat_strs([replace_with_underscores(b, action.name, is_identifier_byte), "_action"]),
            None,
        );
        let mut function = action.function;
        let root_name = self.component.names.intern_name(function.get_root_object().get_text());
        if self.is_contextual(root_name, action.scope) {
            function = self.lower_member_path(function);
        }
        let call = if action.function.is_member() {
            js!(b, "%function(%element, %argument)")
        } else {
            js!(b, "%function.call(null, %element, %argument)")
        };
        self.get_current_block().event_listeners.push(js!(b, "@action_destroyer(%handle = %call)"));
        let dependencies = self.component.get_dynamic_dependencies(action.argument);
        if !dependencies.is_empty() {
            let is_dirty = self.build_dirty_check(&dependencies);
            emit!(
                self,
                update,
                "if (%handle && @is_function(%handle.update) && %is_dirty) %handle.update.call(null, %argument);"
            );
        }
    }
}
