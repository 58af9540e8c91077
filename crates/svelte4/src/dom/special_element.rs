//! Renders the directives of `<svelte:window>`, `<svelte:document>` and `<svelte:body>`.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Window.js`, `compile/render_dom/wrappers/Document.js`,
//! `compile/render_dom/wrappers/Body.js`.

use sv_quote::{js, statements};
use sv_syntax::ast::ElementKind;
use sv_syntax::js::Js;

use super::Renderer;
use crate::invalidate::ExecutionPhase;
use crate::tree::{Binding, Directives};

/// The variables with which `bind:scrollX` and `bind:scrollY` detect a scroll in progress.
#[derive(Clone, Copy)]
struct ScrollVariables<'a> {
    is_scrolling: Js<'a>,
    /// The function that resets `is_scrolling`.
    clear_scrolling: Js<'a>,
    timeout: Js<'a>,
}

/// Returns the event that updates the binding `binding_name`.
fn get_binding_event(binding_name: &str) -> &'static str {
    match binding_name {
        "fullscreenElement" => "fullscreenchange",
        "visibilityState" => "visibilitychange",
        "scrollX" | "scrollY" => "scroll",
        "online" => "online",
        _ => "resize",
    }
}

/// Returns the DOM property that the binding `binding_name` reads.
fn get_binding_property(binding_name: &str) -> &str {
    match binding_name {
        "scrollX" => "pageXOffset",
        "scrollY" => "pageYOffset",
        "online" => "onLine",
        _ => binding_name,
    }
}

impl<'a> Renderer<'a, '_> {
    pub fn render_special_element(&mut self, kind: ElementKind, directives: &Directives<'a>) {
        let b = self.b;
        match kind {
            ElementKind::SvelteWindow => {
                let window = js!(b, "@_window");
                self.add_actions(window, directives.actions);
                self.add_event_handlers(window, directives.handlers);
                // The names are reserved even if there is no scroll binding.
                let scroll_variables = ScrollVariables {
                    is_scrolling: self.generate_local_id("scrolling"),
                    clear_scrolling: self.generate_local_id("clear_scrolling"),
                    timeout: self.generate_local_id("scrolling_timeout"),
                };
                self.add_global_bindings(window, "onwindow", directives.bindings, Some(scroll_variables));
            }
            ElementKind::SvelteDocument => {
                let document = js!(b, "@_document");
                self.add_event_handlers(document, directives.handlers);
                self.add_actions(document, directives.actions);
                self.add_global_bindings(document, "ondocument", directives.bindings, None);
            }
            _ => {
                let body = js!(b, "@_document.body");
                self.add_event_handlers(body, directives.handlers);
                self.add_actions(body, directives.actions);
                self.add_global_bindings(body, "", directives.bindings, None);
            }
        }
    }

    /// Adds one handler to `event_target` for each event of `bindings`, named `handler_prefix` followed by the event.
    fn add_global_bindings(
        &mut self,
        event_target: Js<'a>,
        handler_prefix: &str,
        bindings: &[Binding<'a>],
        scroll_variables: Option<ScrollVariables<'a>>,
    ) {
        let b = self.b;
        let mut events = Vec::new();
        for binding in bindings {
            let event = get_binding_event(binding.name);
            if !events.contains(&event) {
                events.push(event);
            }
        }
        // Moves `online` to the end.
        events.sort_by_key(|&event| event == "online");
        for event in events {
            let event_bindings: Vec<_> =
                bindings.iter().filter(|binding| get_binding_event(binding.name) == event).collect();
            let handler = if event == "online" {
                self.add_global_binding_handler("onlinestatuschanged", js!(b, "@_navigator"), &event_bindings)
            } else {
                self.add_global_binding_handler(b.concat_strs([handler_prefix, event]), event_target, &event_bindings)
            };
            if event == "scroll"
                && let Some(scroll_variables) = scroll_variables
            {
                self.bind_scroll(scroll_variables, handler, &event_bindings);
                continue;
            }
            for binding in event_bindings {
                self.readonly_variables.insert_name(binding.root_name);
            }
            let listeners = &mut self.get_current_block().event_listeners;
            listeners.push(js!(b, "@listen(%event_target, '%event', %handler)"));
            if event == "online" {
                listeners.push(js!(b, "@listen(%event_target, 'offline', %handler)"));
            }
        }
    }

    /// Adds the instance function that assigns properties of `object` to the variables of `bindings`, and schedules
    /// its first call. Returns a reference to it.
    fn add_global_binding_handler(&mut self, base_name: &'a str, object: Js<'a>, bindings: &[&Binding<'a>]) -> Js<'a> {
        let b = self.b;
        let function_name = self.generate_local_name(base_name);
        let name = self.component.names.intern_name(function_name);
        let handler = self.add_function_to_context(name);
        let body = b.collect_slice(bindings.iter().filter_map(|binding| {
            let assignment =
                b.assign(binding.expression.node, b.static_member(object, get_binding_property(binding.name)));
            let invalidation =
                self.component.invalidate_variable(binding.root_name, Some(assignment), ExecutionPhase::Update)?;
            Some(b.expression_statement(invalidation))
        }));
        self.component.scripts.partly_hoisted.push(statements!(b, "function %function_name() { %*body }"));
        self.component.has_reactive_assignments = true;
        emit!(self, init, "@add_render_callback(%handler);");
        handler
    }

    /// Adds both directions of the scroll `bindings`. `variables.is_scrolling` stays set for 100 ms after a scroll, so
    /// that the update that the `scroll` event causes does not call `scrollTo`.
    fn bind_scroll(&mut self, variables: ScrollVariables<'a>, handler: Js<'a>, bindings: &[&Binding<'a>]) {
        let b = self.b;
        let ScrollVariables { is_scrolling, clear_scrolling, timeout } = variables;
        self.declare_variable(is_scrolling, Some(b.boolean(false)));
        self.declare_variable(clear_scrolling, Some(js!(b, "() => { %is_scrolling = false; }")));
        self.declare_variable(timeout, None);
        let start_scroll = statements!(b, "%is_scrolling = true; @_clearTimeout(%timeout);");
        let schedule_clear = statements!(b, "%timeout = @_setTimeout(%clear_scrolling, 100);");
        let listener = js!(b, "@listen(@_window, 'scroll', () => { %*start_scroll %*schedule_clear %handler(); })");
        self.get_current_block().event_listeners.push(listener);
        let scroll_x = self.build_scroll_position("scrollX", bindings);
        let scroll_y = self.build_scroll_position("scrollY", bindings);
        let dependencies: Vec<_> = bindings.iter().map(|binding| binding.root_name).collect();
        let is_dirty = self.build_dirty_check(&dependencies);
        emit!(
            self,
            update,
            "if (%is_dirty && !%is_scrolling) { %*start_scroll @_scrollTo(%scroll_x, %scroll_y); %*schedule_clear }"
        );
    }

    /// Builds a read of the variable that is bound to `binding_name`, or of the current position if there is none.
    fn build_scroll_position(&mut self, binding_name: &'static str, bindings: &[&Binding<'a>]) -> Js<'a> {
        match bindings.iter().find(|binding| binding.name == binding_name) {
            Some(binding) => self.build_reference(binding.root_name),
            None => self.b.static_member(js!(self.b, "@_window"), get_binding_property(binding_name)),
        }
    }
}
