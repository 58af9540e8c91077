//! Renders `transition:`, `in:`, `out:` and `animate:` directives.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use crate::dom::Renderer;
use crate::tree::{DirectiveCall, Directives};

/// The lowered operands of a transition or animation directive.
struct LoweredDirective<'a> {
    function: Js<'a>,
    /// An empty object if the directive has no expression.
    parameters: Js<'a>,
}

impl<'a> Renderer<'a, '_> {
    fn lower_directive(&mut self, directive: &DirectiveCall<'a>) -> LoweredDirective<'a> {
        let parameters = match directive.argument {
            Some(argument) => self.lower_expression(argument),
            None => self.b.object(&[]),
        };
        let mut function = directive.function;
        if function.is_identifier() {
            function = self.lower_member_path(function);
        }
        LoweredDirective { function, parameters }
    }

    /// Guards `body` with the `local` parameter of the `intro` or `outro` method, if `transition` is local.
    fn with_local_check(&self, transition: &DirectiveCall<'a>, body: Js<'a>) -> Js<'a> {
        if transition.is_local { statements!(self.b, "if (#local) { %*body }") } else { body }
    }

    pub(super) fn add_transitions(&mut self, element: Js<'a>, directives: &Directives<'a>) {
        let Directives { intro, outro, .. } = *directives;
        let mut arguments = intro.into_iter().chain(outro).filter_map(|transition| transition.argument);
        self.get_current_block().maintains_context |= arguments.any(|argument| !argument.dependencies.is_empty());
        if let Some(transition) = intro
            && outro.is_some_and(|outro| std::ptr::eq(transition, outro))
        {
            self.add_bidirectional_transition(element, transition);
        } else {
            self.add_unidirectional_transitions(element, intro, outro);
        }
    }

    /// Renders a `transition:` directive.
    fn add_bidirectional_transition(&mut self, element: Js<'a>, transition: &DirectiveCall<'a>) {
        let b = self.b;
        let handle = self.add_suffixed_variable(element, "_transition", None);
        let LoweredDirective { function, parameters } = self.lower_directive(transition);
        let intro = statements!(
            b,
            "@add_render_callback(() => {
                if (!#current) return;
                if (!%handle) %handle = @create_bidirectional_transition(%element, %function, %parameters, true);
                %handle.run(1);
            });"
        );
        let outro = statements!(
            b,
            "if (!%handle) %handle = @create_bidirectional_transition(%element, %function, %parameters, false);
            %handle.run(0);"
        );
        emit!(self, intro, "%*{self.with_local_check(transition, intro)}");
        emit!(self, outro, "%*{self.with_local_check(transition, outro)}");
        emit!(self, destroy, "if (detaching && %handle) %handle.end();");
    }

    /// Renders the `in:` directive `intro` and the `out:` directive `outro`. Each cancels the other.
    fn add_unidirectional_transitions(
        &mut self,
        element: Js<'a>,
        intro: Option<&DirectiveCall<'a>>,
        outro: Option<&DirectiveCall<'a>>,
    ) {
        let b = self.b;
        let intro_handle = intro.map(|_| self.add_suffixed_variable(element, "_intro", None));
        let outro_handle = outro.map(|_| self.add_suffixed_variable(element, "_outro", None));
        let cancel_outro = outro_handle.map(|handle| statements!(b, "if (%handle) %handle.end(1);"));
        if let Some((intro, handle)) = intro.zip(intro_handle) {
            let LoweredDirective { function, parameters } = self.lower_directive(intro);
            let start =
                statements!(b, "%handle = @create_in_transition(%element, %function, %parameters); %handle.start();");
            let body = if outro.is_some() {
                emit!(self, outro, "if (%handle) %handle.invalidate();");
                statements!(b, "@add_render_callback(() => { if (!#current) return; %*cancel_outro %*start });")
            } else {
                statements!(b, "if (!%handle) { @add_render_callback(() => { %*start }); }")
            };
            emit!(self, intro, "%*{self.with_local_check(intro, body)}");
        } else {
            self.get_current_block().intro.extend(cancel_outro);
        }
        if let Some((outro, handle)) = outro.zip(outro_handle) {
            let LoweredDirective { function, parameters } = self.lower_directive(outro);
            let body = statements!(b, "%handle = @create_out_transition(%element, %function, %parameters);");
            emit!(self, outro, "%*{self.with_local_check(outro, body)}");
            emit!(self, destroy, "if (detaching && %handle) %handle.end();");
        }
    }

    pub(super) fn add_animation(&mut self, element: Js<'a>, directives: &Directives<'a>) {
        let Some(animation) = directives.animation else { return };
        let b = self.b;
        let rect = self.add_variable("rect", None);
        let stop_animation = self.add_variable("stop_animation", Some(js!(b, "@noop")));
        emit!(self, measure, "%rect = %element.getBoundingClientRect();");
        // A `<svelte:element>` can be replaced between `measure` and `animate`, so its parent block stores `rect`.
        if self.is_in_dynamic_element_block() {
            emit!(self, measure, "return %rect;");
            emit!(self, restore, "%rect = #measurement;");
        }
        emit!(self, fix, "@fix_position(%element); %stop_animation();");
        if directives.outro.is_some() {
            emit!(self, fix, "@add_transform(%element, %rect);");
        }
        let LoweredDirective { function, mut parameters } = self.lower_directive(animation);
        if !self.component.get_dynamic_dependencies(animation.argument).is_empty() {
            let parameters_variable = self.add_variable("params", None);
            emit!(self, measure, "%parameters_variable = %parameters;");
            parameters = parameters_variable;
        }
        emit!(
            self,
            animate,
            "%stop_animation(); %stop_animation = @create_animation(%element, %rect, %function, %parameters);"
        );
    }
}
