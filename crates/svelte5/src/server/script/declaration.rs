//! Lowers the declarators of state, deriveds and props.
//!
//! Upstream: `phases/3-transform/server/visitors/VariableDeclaration.js`.

use sv_analysis::Rune;
use sv_base::Feature;
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use crate::runtime;
use crate::server::Server;
use crate::shared::{self, Backend, NodeList};

impl<'a> Server<'a> {
    /// Appends the replacements for the declarator `pattern = init` to `declarators`.
    pub(super) fn lower_declarator(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, declarators: &mut NodeList<'a>) {
        match (init, init.and_then(Rune::get_rune)) {
            (_, Some(Rune::Props)) => declarators.push(self.lower_props(pattern)),
            (Some(call), Some(rune)) if rune.is_derived() => self.lower_derived(pattern, call, rune, declarators),
            _ if self.has_prop_binding(pattern) => self.lower_legacy_props(pattern, init, declarators),
            _ if pattern.is_identifier() => {
                let value = init.map(|init| self.lower_node(init));
                declarators.push(self.b.declarator(pattern, value));
            }
            _ if self.analysis.runes && self.analysis.features.contains(Feature::DESTRUCTURING_IN_EVALUATION_ORDER) => {
                self.lower_state_pattern(pattern, init, declarators)
            }
            _ => self.lower_legacy_state_pattern(pattern, init, declarators),
        }
    }

    fn has_prop_binding(&self, pattern: Js<'a>) -> bool {
        let identifiers = pattern.extract_identifiers().into_iter();
        identifiers
            .filter_map(|identifier| self.analysis.scopes.get_binding(identifier))
            .any(|binding| binding.is_prop())
    }

    /// Lowers `pattern = $state(…)`. As in Svelte, all names are generated before any expression is lowered.
    fn lower_state_pattern(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, declarators: &mut NodeList<'a>) {
        let b = self.b;
        let temporary = self.generate_id("tmp");
        let paths = shared::extract_paths_in_order(self.unit, pattern, temporary, |_, variable| variable);
        let value = init.map(|init| self.lower_node(init));
        declarators.push(b.declarator(temporary, value));
        for path in paths {
            declarators.push(b.declarator(path.target, self.lower_node(path.expression)));
        }
    }

    /// Lowers `pattern = init` in legacy mode or without `DESTRUCTURING_IN_EVALUATION_ORDER`. As in Svelte, `init` is
    /// lowered first, and default values are not.
    fn lower_legacy_state_pattern(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, declarators: &mut NodeList<'a>) {
        let b = self.b;
        let value = init.map(|init| self.lower_node(init));
        let temporary = self.generate_id("tmp");
        declarators.push(b.declarator(temporary, value));
        for path in shared::extract_paths_in_order(self.unit, pattern, temporary, |_, variable| variable) {
            declarators.push(b.declarator(path.target, path.expression));
        }
    }

    /// Lowers `pattern = call`, where `call` is `$derived(…)` or one of its variants. Each target becomes a derived.
    fn lower_derived(&mut self, pattern: Js<'a>, call: Js<'a>, rune: Rune, declarators: &mut NodeList<'a>) {
        let b = self.b;
        let Some(&argument) = call.get_arguments().first() else { return };
        let signal = if self.analysis.async_deriveds.contains(&call.span) {
            let mut function = shared::build_async_arrow(self.unit, &[], self.lower_node(argument));
            if !self.analysis.features.contains(Feature::ASYNC_SAVES_BY_EFFECTS) {
                function = b.unthunk(function);
            }
            b.await_expression(call!(b, runtime::ASYNC_DERIVED, function))
        } else {
            let value = self.lower_node(argument);
            self.build_derived_signal(rune, value, Feature::DERIVED_VARIABLE_KEEPS_THUNK)
        };
        if pattern.is_identifier() {
            return declarators.push(b.declarator(pattern, signal));
        }
        let source = if argument.is_identifier() && !rune.is_derived_by() {
            argument
        } else {
            let variable = self.generate_id("$$d");
            declarators.push(b.declarator(variable, signal));
            self.build_signal_read(variable)
        };
        let read_signal = |b: Builder<'a>, signal| call!(b, signal);
        let paths = shared::extract_paths(self.unit, pattern, source, "$$derived_array", read_signal, |expression| {
            self.lower_node(expression)
        });
        for path in paths {
            declarators.push(b.declarator(path.target, call!(b, runtime::DERIVED, b.thunk(path.expression))));
        }
    }

    /// Lowers `pattern = $props()`.
    fn lower_props(&mut self, pattern: Js<'a>) -> Js<'a> {
        let b = self.b;
        let mut properties = match self.lower_node(pattern).kind {
            JsNodeKind::ObjectPattern(properties) => properties,
            _ => b.alloc_list(&[b.rest(pattern)]),
        };
        // A rest element must not collect the internal props `$$slots` and `$$events`.
        if let Some((&rest, named_properties)) = properties.split_last()
            && matches!(rest.kind, JsNodeKind::Rest(_))
        {
            let slots_name = if self.analysis.usage.uses_slots { "$$slots_" } else { "$$slots" };
            let last_properties = [b.property("$$slots", slots_name), b.property("$$events", "$$events"), rest];
            properties = b.collect_slice(named_properties.iter().copied().chain(last_properties));
        }
        b.declarator(b.replace_node(pattern, JsNodeKind::ObjectPattern(properties)), b.id("$$props"))
    }

    /// Lowers `export let pattern = init`.
    fn lower_legacy_props(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, declarators: &mut NodeList<'a>) {
        let value = init.map(|init| self.lower_node(init));
        if pattern.is_identifier() {
            return declarators.push(self.build_legacy_prop_declarator(pattern, value));
        }
        let temporary = self.generate_id("tmp");
        declarators.push(self.b.declarator(temporary, value));
        let paths = shared::extract_paths(
            self.unit,
            pattern,
            temporary,
            "$$array",
            |_, variable| variable,
            std::convert::identity,
        );
        for path in paths {
            declarators.push(self.build_legacy_prop_declarator(path.target, Some(path.expression)));
        }
    }

    /// Builds the declarator that reads `identifier` from `$$props`. A generated variable gets `default`.
    fn build_legacy_prop_declarator(&self, identifier: Js<'a>, default: Option<Js<'a>>) -> Js<'a> {
        let b = self.b;
        let Some(binding) = self.analysis.scopes.get_binding(identifier) else {
            return b.declarator(identifier, default);
        };
        let prop = b.member("$$props", b.string(binding.get_prop_name()));
        match default {
            Some(default) => b.declarator(identifier, shared::build_fallback(b, prop, default)),
            None => b.declarator(identifier, prop),
        }
    }
}
