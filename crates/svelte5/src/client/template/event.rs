//! Lowers event attributes and `on:` directives.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/events.js`,
//! `phases/3-transform/client/visitors/OnDirective.js`.

use sv_base::{Feature, bindings, html};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::*;

use super::directive::has_use_directive;
use crate::client::Client;
use crate::runtime;
use crate::shared::Backend;

/// The runtime helpers that wrap a handler, innermost first. Each has the name of its modifier.
const MODIFIER_HELPERS: [&str; 6] = [
    runtime::STOP_PROPAGATION,
    runtime::STOP_IMMEDIATE_PROPAGATION,
    runtime::PREVENT_DEFAULT,
    runtime::SELF,
    runtime::TRUSTED,
    runtime::ONCE,
];

impl<'a> Client<'a> {
    /// Returns the statement that attaches `handler`, the value of `attribute`, to `node` (`build_event`).
    pub(super) fn visit_event_attribute(
        &mut self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
        handler: Expression<'a>,
        node: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let full_name = &attribute.name["on".len()..];
        let is_capture = html::is_capture_event(full_name);
        let event_name = if is_capture { full_name.strip_suffix("capture").unwrap_or(full_name) } else { full_name };
        if element.is_dom_element() {
            self.skip_arrow_body_validation(handler.node);
        }
        let handler = self.build_event_handler(handler);
        let handler = self.name_arrow_handler(handler, event_name);
        let is_delegated =
            element.kind == ElementKind::Regular && self.targets_dom() && html::can_delegate_event(full_name);
        if is_delegated && !self.delegated_events.contains(&event_name) {
            self.delegated_events.push(event_name);
        }
        let callee = if is_delegated {
            runtime::DELEGATED
        } else if self.is_bound_event(element, full_name) {
            runtime::BOUND_EVENT
        } else {
            runtime::EVENT
        };
        let passive = b.optional_true(html::is_passive_event(event_name));
        call_statement!(b, callee, b.string(event_name), node, handler, b.optional_true(is_capture), passive)
    }

    /// Whether a binding on `element` listens to `event_name` too, so that the handler must run after it.
    fn is_bound_event(&self, element: &Element<'a>, event_name: &str) -> bool {
        let features = self.analysis.features;
        let listens_to_event = |attribute: &Attribute| {
            matches!(attribute.kind, AttributeKind::Bind(_))
                && bindings::has_runtime_listener(attribute.name, event_name, features)
        };
        features.contains(Feature::EVENT_HANDLER_AFTER_BINDING)
            && element.kind == ElementKind::Regular
            && element.attributes.iter().any(listens_to_event)
            && !has_use_directive(element)
    }

    /// Returns the `$.event` call that attaches `handler`, the value of `directive`, to `node`.
    pub(super) fn visit_on_directive(
        &mut self,
        directive: &Attribute<'a>,
        handler: Option<Expression<'a>>,
        node: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let handler = self.build_handler_with_modifiers(directive, handler);
        let handler = self.name_arrow_handler(handler, directive.name);
        let capture = b.optional_true(directive.has_modifier("capture"));
        let is_passive = directive.has_modifier("passive");
        let passive = (is_passive || directive.has_modifier("nonpassive")).then(|| b.boolean(is_passive));
        call!(b, runtime::EVENT, b.string(directive.name), node, handler, capture, passive)
    }

    /// Builds the handler of the `on:` `directive`. If `handler` is `None`, it forwards the event to the parent.
    pub(super) fn build_handler_with_modifiers(
        &mut self,
        directive: &Attribute<'a>,
        handler: Option<Expression<'a>>,
    ) -> Js<'a> {
        let mut function = match handler {
            Some(handler) => self.build_event_handler(handler),
            None => self.build_forwarding_handler(),
        };
        for helper in MODIFIER_HELPERS {
            if directive.has_modifier(runtime::get_export_name(helper)) {
                function = call!(self.b, helper, function);
            }
        }
        function
    }

    /// In development, converts an arrow `handler` to a function that is named after `event_name`, for stack traces.
    fn name_arrow_handler(&self, handler: Js<'a>, event_name: &'a str) -> Js<'a> {
        if !self.options.dev {
            return handler;
        }
        let Some(arrow) = handler.as_arrow_function() else { return handler };
        let b = self.b;
        let has_block_body = matches!(arrow.body.kind, JsNodeKind::Block { .. });
        let body = if has_block_body { arrow.body } else { b.block(&[b.return_statement(arrow.body)]) };
        let name = self.generate_id(event_name);
        b.function_with_kind(FunctionKind::Expression, arrow.is_async, Some(name), arrow.parameters, body)
            .inherit_comments(b.arena, handler)
    }

    fn build_forwarding_handler(&mut self) -> Js<'a> {
        let b = self.b;
        self.forwards_events = true;
        let event = b.id("$$arg");
        let callee = b.static_member(b.id(runtime::BUBBLE_EVENT), "call");
        b.function(None, &[event], b.block(&[call_statement!(b, callee, b.this(), b.id("$$props"), event)]))
    }

    /// Builds a function that calls the value that `expression` has when the event fires.
    fn build_event_handler(&mut self, expression: Expression<'a>) -> Js<'a> {
        let b = self.b;
        let mut handler = self.lower_node(expression.node);
        if self.can_attach_directly(handler) {
            return handler;
        }
        if self.analysis.get_expression_metadata(expression.id).has_call {
            let signal = self.generate_id("event_handler");
            self.push_init(b.var(signal, call!(b, runtime::DERIVED, b.thunk(handler))));
            handler = self.build_get_call(signal);
        }
        let call = if self.options.dev {
            self.build_validated_handler_call(expression.node, handler)
        } else {
            call!(b, b.optional_static_member(handler, "apply"), b.this(), b.id("$$args"))
        };
        b.function(None, &[b.rest("$$args")], b.block(&[b.expression_statement(call)]))
    }

    /// Whether the lowered `handler` needs no wrapper function.
    fn can_attach_directly(&self, handler: Js<'a>) -> bool {
        let is_production = !self.options.dev;
        match self.analysis.scopes.get_binding(handler) {
            Some(binding) => {
                let is_blocked =
                    binding.blocker.is_some() && self.analysis.features.contains(Feature::ASYNC_WRAPS_BLOCKED_HANDLERS);
                binding.is_function() || (is_production && !binding.is_import() && !is_blocked)
            }
            None => handler.as_function().is_some() || (is_production && handler.is_identifier()),
        }
    }

    /// Builds the `$.apply` call, which warns if `handler`, the lowered `expression`, is not a function.
    fn build_validated_handler_call(&self, expression: Js<'a>, handler: Js<'a>) -> Js<'a> {
        let b = self.b;
        let should_remove_parentheses =
            expression.get_callee().is_some_and(JsNode::is_identifier) && expression.get_arguments().is_empty();
        call!(
            b,
            runtime::APPLY,
            b.thunk(handler),
            b.this(),
            b.id("$$args"),
            b.id(self.analysis.name),
            b.array(&self.build_line_and_column(expression.span.start)),
            b.optional_true(has_side_effects(expression)),
            b.optional_true(should_remove_parentheses)
        )
    }
}

fn has_side_effects(node: Js) -> bool {
    match node.kind {
        JsNodeKind::Sequence(expressions) => expressions.iter().any(|expression| has_side_effects(expression)),
        JsNodeKind::Call { .. }
        | JsNodeKind::New { .. }
        | JsNodeKind::Assignment { .. }
        | JsNodeKind::Update { .. } => true,
        _ => false,
    }
}
