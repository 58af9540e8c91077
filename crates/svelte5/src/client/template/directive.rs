//! Lowers the directives of DOM elements, `{@attach}` and `let:`.
//!
//! Upstream: `phases/3-transform/client/visitors/UseDirective.js`,
//! `phases/3-transform/client/visitors/AnimateDirective.js`,
//! `phases/3-transform/client/visitors/TransitionDirective.js`, `phases/3-transform/client/visitors/AttachTag.js`,
//! `phases/3-transform/client/visitors/LetDirective.js`.

use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::Js;

use super::FragmentStatements;
use super::memoizer::create_derived;
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::Backend;

const TRANSITION_IN: u8 = 1;
const TRANSITION_OUT: u8 = 2;
const TRANSITION_GLOBAL: u8 = 4;

/// The statements of an element's directives, which follow those of its children.
#[derive(Default)]
pub(super) struct DirectiveStatements<'a> {
    pub init: Vec<Js<'a>>,
    pub after_update: Vec<Js<'a>>,
    /// The variable that records whether the element was hydrated, once a deferred scroll binding has declared it.
    pub hydrating: Option<Js<'a>>,
}

impl<'a> DirectiveStatements<'a> {
    pub fn append_to_statements(&mut self, statements: &mut FragmentStatements<'a>) {
        statements.init.append(&mut self.init);
        statements.after_update.append(&mut self.after_update);
    }
}

/// Whether `element` has an action. Its listeners and bindings are then deferred to effects, to run in source order.
pub(super) fn has_use_directive(element: &Element) -> bool {
    element.kind == ElementKind::Regular
        && element.attributes.iter().any(|attribute| matches!(attribute.kind, AttributeKind::Use(_)))
}

impl<'a> Client<'a> {
    /// Adds the statements of `attribute` to `output` if it is a directive. `node` is the DOM node of `element`.
    pub(super) fn visit_directive(
        &mut self,
        element: &'a Element<'a>,
        attribute: &Attribute<'a>,
        node: Js<'a>,
        output: &mut DirectiveStatements<'a>,
    ) {
        let b = self.b;
        match attribute.kind {
            AttributeKind::Bind(target) => self.visit_bind_directive(element, attribute, target, node, output),
            AttributeKind::On(handler) => {
                let call = self.visit_on_directive(attribute, handler, node);
                if has_use_directive(element) {
                    output.init.push(call_statement!(b, runtime::EFFECT, b.thunk(call)));
                } else if element.is_dom_element() {
                    output.after_update.push(b.expression_statement(call));
                } else {
                    output.init.push(b.expression_statement(call));
                }
            }
            AttributeKind::Attach(expression) => output.init.push(self.visit_attach_tag(expression, node)),
            AttributeKind::Use(action) => output.init.push(self.visit_use_directive(action, node)),
            AttributeKind::Animate(animation) => {
                output.after_update.push(self.visit_animate_directive(animation, node))
            }
            AttributeKind::Transition(transition, direction) => {
                output.after_update.push(self.visit_transition_directive(attribute, transition, direction, node));
            }
            _ => {}
        }
    }

    fn visit_attach_tag(&mut self, expression: Expression<'a>, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        let attachment = self.lower_twice_if_names_generated(|client| client.build_expression(expression));
        self.wrap_in_blockers(Some(expression), call!(b, runtime::ATTACH, node, b.thunk(attachment)))
    }

    fn visit_use_directive(&mut self, action: DirectiveCall<'a>, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        let node_parameter = b.id("$$node");
        let parameters: &[Js<'a>] =
            if action.argument.is_some() { &[node_parameter, b.id("$$action_arg")] } else { &[node_parameter] };
        let function = b.arrow(parameters, b.optional_call(self.lower_node(action.callee), parameters));
        let get_argument = action
            .argument
            .map(|argument| b.thunk(self.lower_twice_if_names_generated(|client| client.lower_node(argument.node))));
        self.wrap_in_blockers(action.argument, call!(b, runtime::ACTION, node, function, get_argument))
    }

    fn visit_animate_directive(&mut self, animation: DirectiveCall<'a>, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        let get_argument = match animation.argument {
            Some(argument) => b.thunk(self.lower_node(argument.node)),
            None => b.null(),
        };
        let get_function = b.thunk(self.lower_node(animation.callee));
        self.wrap_in_blockers(animation.argument, call!(b, runtime::ANIMATION, node, get_function, get_argument))
    }

    fn visit_transition_directive(
        &mut self,
        directive: &Attribute<'a>,
        transition: DirectiveCall<'a>,
        direction: TransitionDirection,
        node: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let flags = b.bit_flags([
            (direction != TransitionDirection::Out, TRANSITION_IN),
            (direction != TransitionDirection::In, TRANSITION_OUT),
            (directive.has_modifier("global"), TRANSITION_GLOBAL),
        ]);
        let get_function = b.thunk(self.lower_node(transition.callee));
        let get_argument = transition.argument.map(|argument| b.thunk(self.lower_node(argument.node)));
        let call = call!(b, runtime::TRANSITION, flags, node, get_function, get_argument);
        self.wrap_in_blockers(transition.argument, call)
    }

    /// Returns the first result of `lower`. Svelte lowers some expressions twice, which affects only the suffixes of
    /// later generated names, so `lower` runs again only if it generated a name.
    fn lower_twice_if_names_generated(&mut self, lower: impl Fn(&mut Self) -> Js<'a>) -> Js<'a> {
        let name_count = self.analysis.name_generator.count();
        let lowered = lower(self);
        if self.analysis.name_generator.count() > name_count {
            lower(self);
        }
        lowered
    }

    /// Builds a statement of `call`, which is deferred until the blockers of `expression` have resolved.
    pub(super) fn wrap_in_blockers(&self, expression: Option<Expression<'a>>, call: Js<'a>) -> Js<'a> {
        let b = self.b;
        let statement = b.expression_statement(call);
        match expression {
            Some(Expression { id, .. }) if self.analysis.is_blocked(id) => {
                let blockers = self.build_expression_blockers(id);
                call_statement!(b, runtime::RUN_AFTER_BLOCKERS, blockers, b.thunk(b.block(&[statement])))
            }
            _ => statement,
        }
    }

    /// Builds a declaration for each `let:` directive of `element`, and sets the transforms of its variables.
    pub(super) fn build_let_declarations(&mut self, element: &Element<'a>) -> Vec<Js<'a>> {
        let mut declarations = Vec::new();
        for attribute in element.attributes {
            if let AttributeKind::Let(directive) = attribute.kind {
                declarations.push(self.visit_let_directive(attribute.name, directive.pattern));
            }
        }
        declarations
    }

    /// Adds the `let:` declarations of `element` to those of the current fragment.
    pub(super) fn push_let_declarations(&mut self, element: &Element<'a>) {
        let declarations = self.build_let_declarations(element);
        self.declarations.let_directives.extend(declarations);
    }

    /// Lowers `let:name={pattern}`.
    fn visit_let_directive(&mut self, name: &'a str, pattern: Js<'a>) -> Js<'a> {
        let b = self.b;
        let value = b.member("$$slotProps", b.property_key(name));
        if pattern.is_identifier() {
            self.set_transform(pattern, BindingTransform::ReadonlySignal);
            return b.const_(pattern, create_derived(self.unit, value));
        }
        let signal = self.generate_id(name);
        let identifiers = pattern.extract_identifiers();
        for identifier in &identifiers {
            self.set_transform(identifier, BindingTransform::SignalProperty(signal));
        }
        let destructure = b.block(&[b.let_(pattern, value), b.return_statement(b.shorthand_object(&identifiers))]);
        b.const_(signal, call!(b, runtime::DERIVED, b.thunk(destructure)))
    }
}
