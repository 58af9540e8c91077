//! Visits the values of attributes and directives.
//!
//! Upstream: `phases/2-analyze/visitors/AnimateDirective.js`, `phases/2-analyze/visitors/AttachTag.js`,
//! `phases/2-analyze/visitors/Attribute.js`, `phases/2-analyze/visitors/ClassDirective.js`,
//! `phases/2-analyze/visitors/OnDirective.js`, `phases/2-analyze/visitors/SpreadAttribute.js`,
//! `phases/2-analyze/visitors/StyleDirective.js`, `phases/2-analyze/visitors/TransitionDirective.js`,
//! `phases/2-analyze/visitors/UseDirective.js`.

use sv_base::{Feature, Result, errors, html, warnings};
use sv_syntax::ast::*;

use crate::check::{Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_attributes(&mut self, element: &'a Element<'a>, attributes: &'a [Attribute<'a>]) -> Result {
        attributes.iter().try_for_each(|attribute| self.visit_attribute(element, attribute))
    }

    fn visit_attribute(&mut self, element: &'a Element<'a>, attribute: &'a Attribute<'a>) -> Result {
        let span = attribute.span;
        if !matches!(attribute.kind, AttributeKind::Plain(_) | AttributeKind::Let(_) | AttributeKind::Animate(_)) {
            self.mark_subtree_dynamic();
        }
        match attribute.kind {
            AttributeKind::Plain(value) => self.visit_plain_attribute(element, attribute, value),
            AttributeKind::Spread(value) | AttributeKind::Class(value) => self.visit_expression(value),
            AttributeKind::Attach(value) => self.visit_sync_expression(attribute, value),
            AttributeKind::Bind(target) => self.visit_bind_directive(element, attribute, target),
            AttributeKind::Style(value, expression) => self.visit_style_directive(attribute, value, expression),
            AttributeKind::On(handler) => self.visit_on_directive(element, attribute, handler),
            AttributeKind::Let(directive) => self.visit_let_directive(element, attribute, directive),
            AttributeKind::Use(action) => {
                self.report_superseded_syntax(span, |span| warnings::action_deprecated(span, attribute.name));
                self.visit_directive_argument(attribute, action.argument)
            }
            AttributeKind::Animate(animation) => {
                self.require_dom_renderer(span, "animate:")?;
                self.visit_directive_argument(attribute, animation.argument)
            }
            AttributeKind::Transition(transition, direction) => {
                for &modifier in attribute.modifiers {
                    ensure!(
                        matches!(modifier, "local" | "global")
                            || !self.analysis.features.contains(Feature::TRANSITION_MODIFIERS_VALIDATED),
                        errors::transition_invalid_modifier(span, modifier)
                    );
                }
                self.require_dom_renderer(span, get_directive_name(direction))?;
                self.visit_directive_argument(attribute, transition.argument)
            }
        }
    }

    fn visit_plain_attribute(
        &mut self,
        element: &Element<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) -> Result {
        let is_option_value = attribute.name == "value" && element.is_regular_named("option");
        if is_option_value || html::cannot_be_set_statically(attribute.name) {
            self.mark_subtree_dynamic();
        }
        if element.is_dom_element() && attribute.as_event_handler().is_some() {
            self.deferred_checks.uses_event_attributes = true;
        }
        self.visit_attribute_value(value)
    }

    fn visit_attribute_value(&mut self, value: AttributeValue<'a>) -> Result {
        for chunk in value.get_chunks() {
            match chunk {
                Node::Text(text) => self.check_bidirectional_controls_in_text(text, &[]),
                Node::ExpressionTag(tag) => {
                    self.mark_subtree_dynamic();
                    self.visit_expression(tag.expression)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn visit_directive_argument(&mut self, directive: &Attribute<'a>, argument: Option<Expression<'a>>) -> Result {
        if let Some(argument) = argument {
            self.visit_sync_expression(directive, argument)?;
        }
        Ok(())
    }

    /// Visits `expression`, and reports an error at `directive` if it contains `await`.
    pub(super) fn visit_sync_expression(&mut self, directive: &Attribute<'a>, expression: Expression<'a>) -> Result {
        self.visit_expression(expression)?;
        self.validate_no_await(directive, expression)
    }

    pub(super) fn validate_no_await(&self, directive: &Attribute<'a>, expression: Expression<'a>) -> Result {
        let has_await = self.analysis.get_expression_metadata(expression.id).has_await;
        if !has_await {
            return Ok(());
        }
        let name = match directive.kind {
            AttributeKind::Attach(_) => "{@attach}",
            _ => directive.name_span.get_text(self.analysis.source),
        };
        Err(errors::illegal_await_expression(directive.span, name))
    }

    /// Visits `value` and stores the merged metadata of its chunks under `expression`, which represents the whole
    /// directive. In the shorthand `style:color`, the node of `expression` is the identifier `color`.
    fn visit_style_directive(
        &mut self,
        directive: &Attribute<'a>,
        value: AttributeValue<'a>,
        expression: Expression<'a>,
    ) -> Result {
        ensure!(
            matches!(directive.modifiers, [] | ["important"]),
            errors::style_directive_invalid_modifier(directive.span)
        );
        self.visit_attribute_value(value)?;
        let mut metadata = ExpressionMetadata::default();
        if let Some(id) = expression.node.get_binding_id() {
            metadata.has_state = self.analysis.scopes[id].kind != BindingKind::Normal;
            if self.analysis.features.contains(Feature::ASYNC_BLOCKS_STYLE_SHORTHAND) {
                metadata.add_dependency(id);
            } else if self.analysis.scopes[id].blocker.is_some() {
                metadata.dependencies.push(id);
            }
        }
        for chunk in value.get_chunks() {
            if let Node::ExpressionTag(tag) = chunk {
                metadata.merge_metadata(self.analysis.get_expression_metadata(tag.expression.id));
            }
        }
        self.analysis.expressions[expression.id.index()] = metadata;
        Ok(())
    }

    fn visit_on_directive(
        &mut self,
        element: &Element<'a>,
        directive: &'a Attribute<'a>,
        handler: Option<Expression<'a>>,
    ) -> Result {
        self.require_dom_renderer(directive.span, "on:")?;
        if self.analysis.is_legacy_syntax_deprecated()
            && (element.is_dom_element()
                || self.analysis.features.contains(Feature::EVENT_DIRECTIVE_DEPRECATED_ON_ANY_TARGET))
        {
            let suffix = if directive.has_modifier("capture") { "capture" } else { "" };
            let options = get_listener_options(directive);
            self.report_warning(warnings::event_directive_deprecated(directive.span, directive.name, suffix, options));
        }
        if element.is_dom_element() {
            self.deferred_checks.event_directive_node.get_or_insert(directive);
        }
        if let Some(handler) = handler {
            self.visit_expression(handler)?;
        }
        Ok(())
    }
}

/// Returns the listener option that the modifiers of the `on:` `directive` need and an event attribute cannot set.
fn get_listener_options(directive: &Attribute) -> Option<&'static str> {
    if directive.has_modifier("passive") {
        return Some("passive: true");
    }
    let is_nonpassive = directive.has_modifier("nonpassive")
        || directive.has_modifier("preventDefault") && html::is_passive_event(directive.name);
    is_nonpassive.then_some("passive: false")
}

pub(super) fn get_directive_name(direction: TransitionDirection) -> &'static str {
    match direction {
        TransitionDirection::In => "in",
        TransitionDirection::Out => "out",
        TransitionDirection::Both => "transition",
    }
}
