//! Lowers the attributes and directives of a component to props.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/component.js`.

use sv_base::{Feature, Span};
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind, LogicalOperator};

use super::component::ComponentCall;
use super::value::LoweredValue;
use crate::client::Client;
use crate::runtime;
use crate::shared::{Backend, group_by_key};

impl<'a> Client<'a> {
    pub(super) fn visit_component_attributes(&mut self, component: &mut ComponentCall<'a>) {
        let b = self.b;
        for attribute in component.element.attributes {
            match attribute.kind {
                AttributeKind::On(handler) => self.visit_component_event(component, attribute, handler),
                AttributeKind::Spread(expression) => self.visit_component_spread(component, expression),
                AttributeKind::Plain(value) => self.visit_component_prop(component, attribute, value),
                AttributeKind::Bind(target) => self.visit_component_binding(component, attribute, target),
                AttributeKind::Attach(expression) => self.visit_component_attachment(component, expression),
                _ => {}
            }
        }
        for accessor in &component.bound_props {
            component.props.push_prop(accessor);
        }
        if !component.events.is_empty() {
            let events = group_by_key(component.events.drain(..)).into_iter().map(|(name, handlers)| {
                b.property(name, if let [handler] = handlers[..] { handler } else { b.array(&handlers) })
            });
            component.props.push_prop(b.property("$$events", b.object(b.collect_slice(events))));
        }
    }

    fn visit_component_event(
        &mut self,
        component: &mut ComponentCall<'a>,
        directive: &Attribute<'a>,
        handler: Option<Expression<'a>>,
    ) {
        if let Some(handler) = handler {
            self.skip_prop_validation(component.element, handler.node);
        }
        component.events.push((directive.name, self.build_handler_with_modifiers(directive, handler)));
    }

    fn visit_component_spread(&mut self, component: &mut ComponentCall<'a>, expression: Expression<'a>) {
        let b = self.b;
        let metadata = self.analysis.get_expression_metadata(expression.id);
        let value = self.lower_node(expression.node);
        let value = component.memoizer.add_derived(self.unit, value, expression.id);
        let is_reactive = metadata.has_state || metadata.has_call || metadata.has_await;
        component.props.push_spread(b, if is_reactive { b.thunk(value) } else { value });
    }

    fn visit_component_prop(
        &mut self,
        component: &mut ComponentCall<'a>,
        attribute: &Attribute<'a>,
        value: AttributeValue<'a>,
    ) {
        let unit = self.unit;
        let is_css_property = attribute.name.starts_with("--");
        let mut is_computed = false;
        for chunk in value.get_chunks() {
            if let Node::ExpressionTag(tag) = chunk {
                let node = tag.expression.node;
                self.skip_prop_validation(component.element, node);
                is_computed |= !node.is_identifier() && !node.is_member();
            }
        }
        let lowered = self.build_attribute_value(value, |_, value, id| {
            // With a derived, the effects of the child run again only if the computed result has changed.
            if is_computed && !is_css_property && unit.analysis.get_expression_metadata(id).has_state {
                component.memoizer.force_derived(unit, value, id)
            } else {
                component.memoizer.add_derived(unit, value, id)
            }
        });
        if is_css_property {
            component.custom_css_props.push(self.b.property(attribute.name, lowered.value));
        } else {
            component.props.push_prop(self.build_prop(attribute.name, lowered));
        }
    }

    fn visit_component_attachment(&mut self, component: &mut ComponentCall<'a>, expression: Expression<'a>) {
        let b = self.b;
        self.skip_prop_validation(component.element, expression.node);
        let mut function = self.lower_node(expression.node);
        if self.analysis.get_expression_metadata(expression.id).has_state {
            if !self.analysis.evaluate_expression(expression.node).is_function {
                function = b.logical(function, LogicalOperator::Or, b.id(runtime::NOOP));
            }
            function = b.arrow(&[b.id("$$node")], call!(b, function, b.id("$$node")));
        }
        component.memoizer.add_blockers(self.unit, expression.id);
        component.props.push_prop(b.computed_property(call!(b, runtime::ATTACHMENT), function));
    }

    /// Builds the property `name`, which is a getter if `lowered` has state.
    pub(super) fn build_prop(&self, name: &'a str, lowered: LoweredValue<'a>) -> Js<'a> {
        let b = self.b;
        if lowered.has_state {
            b.getter(name, &[b.return_statement(lowered.value)])
        } else {
            b.property(name, lowered.value)
        }
    }

    /// Exempts from `$.assign` the assignments in `node`, an attribute value of `element`, that Svelte exempts.
    fn skip_prop_validation(&mut self, element: &Element<'a>, node: Js<'a>) {
        if element.kind != ElementKind::SvelteSelf {
            self.skip_assignment_validation(node);
            self.skip_accessor_validation(node);
        }
        if element.kind == ElementKind::Component && self.template_context.in_fragment {
            self.skip_arrow_body_validation(node);
        }
    }

    fn visit_component_binding(
        &mut self,
        component: &mut ComponentCall<'a>,
        directive: &Attribute<'a>,
        target: Expression<'a>,
    ) {
        self.skip_prop_validation(component.element, target.node);
        let value = self.lower_node(target.node);
        component.memoizer.add_blockers(self.unit, target.id);
        if !self.is_ignored(component.element.span, "binding_property_non_reactive") {
            self.statements.init.extend(self.validate_binding(directive, target, value));
        }
        if directive.name == "this" {
            component.bind_this_target = Some(target.node);
        } else if let JsNodeKind::Sequence(&[getter, setter]) = value.kind {
            self.push_function_binding(component, directive.name, getter, setter);
        } else {
            self.push_ownership_check(component, target.node, value);
            self.push_bound_prop(component, directive, target.node, value);
        }
    }

    /// Adds the accessors of `bind:name={getter, setter}`. Each of the two expressions is evaluated once.
    fn push_function_binding(
        &mut self,
        component: &mut ComponentCall<'a>,
        name: &'a str,
        getter: Js<'a>,
        setter: Js<'a>,
    ) {
        let b = self.b;
        let getter_id = self.generate_id("bind_get");
        let setter_id = self.generate_id("bind_set");
        self.statements.init.extend([b.var(getter_id, getter), b.var(setter_id, setter)]);
        component.props.push_prop(b.getter(name, &[b.return_statement(call!(b, getter_id))]));
        component.props.push_prop(b.setter(name, &[call_statement!(b, setter_id, b.id("$$value"))]));
    }

    /// In development, adds the check that the parent has bound the prop in `target`. `value` is the lowered `target`.
    fn push_ownership_check(&mut self, component: &mut ComponentCall<'a>, target: Js<'a>, value: Js<'a>) {
        let b = self.b;
        let element = component.element;
        if self.options.dev
            && let Some(binding) = self.analysis.scopes.get_binding(target.get_root_object())
            && binding.is_prop()
            && !self.is_ignored(element.span, "ownership_invalid_binding")
        {
            self.needs_mutation_validation = true;
            let child_name = if element.this.is_some() { element.name } else { self.analysis.name };
            let child = component.dynamic_callee.unwrap_or_else(|| b.id(child_name));
            let uses_prop_name = self.analysis.features.contains(Feature::OWNERSHIP_BINDING_USES_PROP_NAME);
            let prop_name = b.string(if uses_prop_name { binding.get_prop_name() } else { binding.name });
            let check = call_statement!(b, "$$ownership_validator.binding", prop_name, child, b.thunk(value));
            component.ownership_checks.push(check);
        }
    }

    /// Adds the getter and setter that bind `target`. `value` is the lowered `target`.
    fn push_bound_prop(
        &mut self,
        component: &mut ComponentCall<'a>,
        directive: &Attribute<'a>,
        target: Js<'a>,
        value: Js<'a>,
    ) {
        let b = self.b;
        let read = b.return_statement(value);
        let is_store_binding = self.is_store_reference(target)
            && (target.is_identifier() || self.analysis.features.contains(Feature::STORE_MEMBER_BINDING_MARKED));
        let getter = if is_store_binding {
            b.getter(directive.name, &[call_statement!(b, runtime::MARK_STORE_BINDING), read])
        } else {
            b.getter(directive.name, &[read])
        };
        let assignment = self.build_bind_assignment(component.get_assignment_origin(), Span::NONE, target);
        let setter = b.setter(directive.name, &[b.expression_statement(assignment)]);
        // The key of each accessor maps to the name of the directive.
        for accessor in [getter, setter] {
            component.bound_props.push(accessor.map_children(b.arena, |child| {
                if child.as_function().is_some() { child } else { b.copy_with_span(directive.name_span, child) }
            }));
        }
    }
}
