//! Builds the component function from the lowered instance script and template.
//!
//! Upstream: `phases/3-transform/client/transform-client.js`.

use sv_analysis::{BindingKind, Scopes};
use sv_base::Span;
use sv_emit::{call, call_statement};
use sv_syntax::js::*;

use super::Client;
use crate::{CustomRenderer, runtime, shared};

impl<'a> Client<'a> {
    /// The braces of the function map to `script_span`, the span of the instance script.
    pub(super) fn build_component_function(
        &mut self,
        script_span: Span,
        instance_body: Vec<Js<'a>>,
        template_body: Vec<Js<'a>>,
    ) -> Js<'a> {
        let b = self.b;
        let analysis = self.analysis;
        let exports = self.build_exported_properties();
        let store_setup = self.build_store_setup();
        let needs_context = self.options.dev
            || analysis.usage.needs_context
            || !analysis.reactive_statements.is_empty()
            || !exports.is_empty();

        let mut body = self.build_prologue();
        body.reserve(instance_body.len() + analysis.reactive_statements.len() + template_body.len() + 8);
        if needs_context {
            let component = self.options.dev.then(|| b.id(analysis.name));
            body.push(call_statement!(b, runtime::PUSH, b.id("$$props"), b.boolean(analysis.runes), component));
        }
        if self.options.injected_css.is_some() {
            body.push(call_statement!(b, runtime::APPEND_STYLES, b.id("$$anchor"), b.id("$$css")));
        }
        if self.needs_mutation_validation {
            body.push(b.var("$$ownership_validator", call!(b, runtime::CREATE_OWNERSHIP_VALIDATOR, b.id("$$props"))));
        }
        body.extend(&store_setup);
        self.push_implicit_declarations(&mut body);
        body.append(&mut self.instance_level_snippets);
        body.extend(instance_body);
        self.push_legacy_pre_effects(&mut body);
        if !exports.is_empty() {
            body.push(b.var("$$exports", b.object(&exports)));
        }
        if !analysis.runes && analysis.usage.needs_context {
            body.push(call_statement!(b, runtime::INIT, b.optional_true(self.options.immutable)));
        }
        body.extend(template_body);
        if !analysis.runes {
            self.push_export_bindings(&mut body);
        }
        let cleanup = (!store_setup.is_empty()).then(|| call_statement!(b, "$$cleanup"));
        if exports.is_empty() {
            if needs_context {
                body.push(call_statement!(b, runtime::POP));
            }
            body.extend(cleanup);
        } else {
            self.push_exports_return(&mut body, cleanup);
        }

        let needs_props = needs_context || self.forwards_events || analysis.needs_props_parameter();
        let anchor = b.id("$$anchor");
        let parameters: &[Js<'a>] = if needs_props { &[anchor, b.id("$$props")] } else { &[anchor] };
        b.function_declaration(
            analysis.name,
            parameters,
            self.wrap_in_renderer(parameters, b.block_at(script_span, &body)),
        )
    }

    /// Builds the statements that precede `$.push`.
    fn build_prologue(&self) -> Vec<Js<'a>> {
        let b = self.b;
        let usage = &self.analysis.usage;
        let mut body = Vec::with_capacity(32);
        if let Some(props_id) = self.analysis.props_id {
            body.push(b.const_(props_id, call!(b, runtime::PROPS_ID)));
        }
        if self.options.legacy_component_api {
            let options = b.object(&[b.property("component", self.analysis.name), b.spread("$$anchor")]);
            let instance = call!(b, "$$_createClassComponent", options);
            body.push(b.if_statement(b.id("new.target"), b.return_statement(instance), None));
        } else if self.options.dev {
            body.push(call_statement!(b, runtime::CHECK_TARGET, b.id("new.target")));
        }
        if usage.uses_slots {
            body.push(b.const_("$$slots", call!(b, runtime::SANITIZE_SLOTS, b.id("$$props"))));
        }
        if usage.uses_props || usage.uses_rest_props {
            let excluded = b.string_array(["children"].into_iter().chain(self.iter_internal_prop_names()));
            body.push(b.const_("$$sanitized_props", call!(b, runtime::LEGACY_REST_PROPS, b.id("$$props"), excluded)));
        }
        if usage.uses_rest_props {
            let excluded = shared::build_named_props_array(self.unit);
            let rest_props = call!(b, runtime::LEGACY_REST_PROPS, b.id("$$sanitized_props"), excluded);
            body.push(b.const_("$$restProps", rest_props));
        }
        body
    }

    /// Returns the keys of `$$props` that belong to the runtime, and that rest props therefore exclude.
    pub(super) fn iter_internal_prop_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let host = self.options.custom_element.is_some().then_some("$$host");
        ["$$slots", "$$events", "$$legacy"].into_iter().chain(host)
    }

    /// Builds a getter for each `$store` subscription, followed by `$.setup_stores` if there is any.
    fn build_store_setup(&mut self) -> Vec<Js<'a>> {
        let b = self.b;
        let mut statements = Vec::new();
        for (_, binding) in self.analysis.scopes.iter_declarations(Scopes::INSTANCE) {
            if binding.kind != BindingKind::StoreSub {
                continue;
            }
            let store = self.build_store_read(binding);
            let mut value = call!(b, runtime::STORE_GET, store, b.string(binding.name), b.id("$$stores"));
            if self.options.dev {
                value = b.sequence(&[call!(b, runtime::VALIDATE_STORE, store, b.string(&binding.name[1..])), value]);
            }
            statements.push(b.const_(binding.node, b.thunk(value)));
        }
        if !statements.is_empty() {
            let pattern = b.node(JsNodeKind::ArrayPattern(b.alloc_list(&[b.id("$$stores"), b.id("$$cleanup")])));
            statements.push(b.const_(pattern, call!(b, runtime::SETUP_STORES)));
        }
        statements
    }

    /// Declares the variables that `$:` assignments introduce, and the arrays of `bind:group`.
    fn push_implicit_declarations(&self, body: &mut Vec<Js<'a>>) {
        let b = self.b;
        for (_, binding) in self.analysis.scopes.iter_declarations(Scopes::INSTANCE) {
            if binding.kind == BindingKind::LegacyReactive {
                body.push(b.const_(binding.name, self.build_mutable_source(None)));
            }
        }
        body.extend(self.analysis.binding_groups.iter().map(|&group| b.const_(group, b.array(&[]))));
    }

    /// Pops the context and returns `$$exports`. `cleanup` is the statement that unsubscribes from stores.
    fn push_exports_return(&self, body: &mut Vec<Js<'a>>, cleanup: Option<Js<'a>>) {
        let b = self.b;
        let pop = call!(b, runtime::POP, b.id("$$exports"));
        match cleanup {
            Some(cleanup) => body.extend([b.var("$$pop", pop), cleanup, b.return_statement("$$pop")]),
            None => body.push(b.return_statement(pop)),
        }
    }

    /// Builds the renderer of this file, which is `null` for the DOM. Returns `None` if custom renderers are disabled.
    pub(super) fn build_custom_renderer(&self) -> Option<Js<'a>> {
        match self.options.custom_renderer {
            CustomRenderer::Disabled => None,
            CustomRenderer::Dom => Some(self.b.null()),
            CustomRenderer::Module(_) => Some(self.b.id("$renderer")),
        }
    }

    /// Makes `body` run with the renderer of this file. `parameters` are those of the component function.
    fn wrap_in_renderer(&self, parameters: &[Js<'a>], body: Js<'a>) -> Js<'a> {
        let Some(renderer) = self.build_custom_renderer() else { return body };
        let b = self.b;
        let mut is_crossing = call!(b, runtime::IS_CROSSING, renderer);
        if self.options.legacy_component_api {
            is_crossing = b.logical(b.not("new.target"), LogicalOperator::And, is_crossing);
        }
        let mut component = b.id(self.analysis.name);
        if self.options.hmr {
            let unwrapped = b.node(JsNodeKind::Chain(b.optional_static_member(self.build_hmr_member(), "fn")));
            component = b.coalesce(unwrapped, component);
        }
        let anchor = parameters[0];
        let cross = call!(b, runtime::CROSS, renderer, anchor, b.arrow(&[anchor], b.call(component, parameters)));
        b.block(&[
            b.if_statement(is_crossing, b.return_statement(cross), None),
            b.var("$$previous_renderer", call!(b, runtime::PUSH_RENDERER, renderer)),
            b.try_finally(body, call!(b, runtime::POP_RENDERER, b.id("$$previous_renderer"))),
        ])
    }
}
