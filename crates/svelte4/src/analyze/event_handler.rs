//! Analyzes `on:` directives and validates their modifiers.
//!
//! Upstream (Svelte 4): `compile/nodes/EventHandler.js`, `compile/nodes/Element.js`.

use sv_analysis::Scopes;
use sv_base::Result;
use sv_base::html::EVENT_MODIFIERS;
use sv_base::svelte4::{errors, warnings};
use sv_syntax::ast;
use sv_syntax::js::Js;

use super::expression::ExpressionInput;
use super::template::TemplateAnalyzer;
use crate::names::sanitize_name;
use crate::tree::{EventHandler, ExpressionOwner, Listener};

impl<'a> TemplateAnalyzer<'a, '_> {
    /// `expression` is `None` if the directive forwards the event.
    pub fn visit_event_handler(
        &mut self,
        attribute: &ast::Attribute<'a>,
        expression: Option<ast::Expression<'a>>,
    ) -> Result<EventHandler<'a>> {
        let b = self.component.b;
        let event = attribute.name;
        let listener = match expression {
            Some(expression) => {
                let input = ExpressionInput { owner: ExpressionOwner::EventHandler(event), ..expression.into() };
                Listener::Expression(self.component.build_expression(input, self.scope)?)
            }
            None => Listener::Forwarded(
                self.component.names.generate_unique_name(b.concat_strs([sanitize_name(b, event), "_handler"])),
            ),
        };
        Ok(EventHandler { span: attribute.span, event, modifiers: attribute.modifiers, listener, is_passive: false })
    }

    /// Whether `handler` listens to an event that blocks scrolling, and cannot call `preventDefault` on it.
    pub fn can_make_passive(&self, handler: &EventHandler<'a>) -> bool {
        is_scroll_blocking_event(handler.event)
            && handler.get_expression().is_some_and(|listener| self.is_parameterless_function(listener.node))
    }

    /// Resolves an identifier to its initial value in the instance script.
    fn is_parameterless_function(&self, listener: Js<'a>) -> bool {
        let scopes = self.component.code_scopes.scopes();
        let initial_value = listener
            .get_identifier_name()
            .and_then(|name| scopes[scopes.find_declaration(Scopes::INSTANCE, name)?].get_initial_value());
        initial_value.unwrap_or(listener).as_function().is_some_and(|function| function.parameters.is_empty())
    }

    /// Returns the first error in the modifiers of an element's `handler`.
    pub fn validate_event_modifiers(&mut self, handler: &EventHandler<'a>) -> Result {
        let span = handler.span;
        for modifier in ["preventDefault", "nonpassive"] {
            if handler.has_modifier("passive") && handler.has_modifier(modifier) {
                return Err(errors::invalid_event_modifier(
                    span,
                    modifier,
                    "conflicts with `passive`. Remove one of them",
                ));
            }
        }
        for &modifier in handler.modifiers {
            if !EVENT_MODIFIERS.contains(&modifier) {
                let reason = format!("does not exist. Use one of {}", EVENT_MODIFIERS.join(", "));
                return Err(errors::invalid_event_modifier(span, modifier, &reason));
            }
            if self.component.compile_options.legacy && matches!(modifier, "once" | "passive") {
                let reason = "is not supported with the compiler option `legacy`. Remove one of them";
                return Err(errors::invalid_event_modifier(span, modifier, reason));
            }
            if modifier != "passive" {
                continue;
            }
            if !is_scroll_blocking_event(handler.event) {
                self.component
                    .report_warning(warnings::redundant_passive(span, "only wheel and touch events block scrolling"));
            } else if self.can_make_passive(handler) {
                let reason = "a handler without an event parameter is passive by default";
                self.component.report_warning(warnings::redundant_passive(span, reason));
            }
        }
        Ok(())
    }
}

fn is_scroll_blocking_event(event: &str) -> bool {
    matches!(event, "touchcancel" | "touchend" | "touchmove" | "touchstart" | "wheel")
}
