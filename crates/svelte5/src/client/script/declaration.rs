//! Lowers declarations of `$state`, of `$derived` and of legacy state.
//!
//! Upstream: `phases/3-transform/client/visitors/VariableDeclaration.js`,
//! `phases/3-transform/client/visitors/shared/declarations.js`.

use sv_analysis::{BindingKind, Rune};
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::client::Client;
use crate::client::binding_transform::{build_get_call, is_state_source};
use crate::runtime;
use crate::shared::{self, Backend, DestructuredAssignment, NodeList};

impl<'a> Client<'a> {
    pub(super) fn lower_variable_declaration(
        &mut self,
        node: Js<'a>,
        kind: VariableDeclarationKind,
        declarators: &[Js<'a>],
    ) -> Js<'a> {
        shared::lower_declarators(self, node, kind, declarators, Self::lower_reactive_declarator)
    }

    /// Adds the declarators that replace `pattern = init` to `output`.
    fn lower_reactive_declarator(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, output: &mut NodeList<'a>) {
        if !self.analysis.runes {
            self.lower_legacy_declarator(pattern, init, output);
        } else if let Some(call) = init
            && let Some(rune) = Rune::get_rune(call)
        {
            match rune {
                Rune::Props => self.lower_props_declarator(pattern, output),
                _ if rune.is_state() => self.lower_state_declarator(pattern, call, rune, output),
                _ => self.lower_derived_declarator(pattern, call, rune, output),
            }
        }
    }

    fn lower_state_declarator(&mut self, pattern: Js<'a>, call: Js<'a>, rune: Rune, output: &mut NodeList<'a>) {
        let b = self.b;
        let argument = call.get_arguments().first().copied().unwrap_or_else(|| b.void_zero());
        if pattern.is_identifier() {
            let value = self.lower_node(argument);
            output.push(b.declarator(pattern, self.build_state_init(pattern, value, call, rune)));
            return;
        }
        let source = self.generate_id("tmp");
        if !self.analysis.features.contains(Feature::DESTRUCTURING_IN_EVALUATION_ORDER) {
            output.push(b.declarator(source, self.lower_node(argument)));
            self.lower_state_paths_with_deriveds(pattern, source, call, rune, output);
            return;
        }
        let paths = shared::extract_paths_in_order(self.unit, pattern, source, |_, identifier| identifier);
        output.push(b.declarator(source, self.lower_node(argument)));
        for path in paths {
            let value = self.lower_node(path.expression);
            output.push(b.declarator(path.target, self.build_state_init(path.target, value, call, rune)));
        }
    }

    /// Wraps the lowered `value` of `identifier` in a proxy and in a signal, each if needed. `call` is the rune call.
    pub(super) fn build_state_init(&self, identifier: Js<'a>, value: Js<'a>, call: Js<'a>, rune: Rune) -> Js<'a> {
        let b = self.b;
        let Some(binding) = self.analysis.scopes.get_binding(identifier) else { return value };
        let needs_proxy = rune.is_proxied() && self.analysis.should_proxy(value);
        if !is_state_source(self.unit, binding) {
            return if needs_proxy { self.build_tagged_proxy(value, binding.name) } else { value };
        }
        let value = if needs_proxy { call!(b, runtime::PROXY, value) } else { value };
        self.build_tagged_signal(call!(b, self.build_rune_callee(call, runtime::STATE), value), binding.name)
    }

    /// Builds `$.proxy(value)`, with `label` in development.
    pub(super) fn build_tagged_proxy(&self, value: Js<'a>, label: &'a str) -> Js<'a> {
        let b = self.b;
        let proxy = call!(b, runtime::PROXY, value);
        if self.options.dev { call!(b, runtime::TAG_PROXY, proxy, b.string(label)) } else { proxy }
    }

    /// Lowers the `argument` of a derived `rune`. For a deep rune, the result is proxied (`build_deep_derived`).
    fn lower_derived_argument(&mut self, rune: Rune, argument: Js<'a>) -> Js<'a> {
        let b = self.b;
        let value = self.with_script_context(
            |context| context.in_async_function &= rune.is_derived_by(),
            |client| client.lower_node(argument),
        );
        match rune {
            Rune::DerivedDeepBy => {
                let proxy_result = b.arrow(&[], call!(b, runtime::PROXY, call!(b, "$$fn")));
                call!(b, b.arrow(&[b.id("$$fn")], proxy_result), value)
            }
            Rune::DerivedDeep if self.analysis.should_proxy(argument) => call!(b, runtime::PROXY, value),
            _ => value,
        }
    }

    /// Builds `$.derived(…)` for the `argument` of `rune`. `thunk_feature` is passed to `build_derived_thunk`.
    pub(super) fn build_derived_signal(&mut self, rune: Rune, argument: Js<'a>, thunk_feature: Feature) -> Js<'a> {
        let b = self.b;
        let value = self.lower_derived_argument(rune, argument);
        let function =
            if rune.is_derived_by() { value } else { shared::build_derived_thunk(self.unit, value, thunk_feature) };
        call!(b, runtime::DERIVED, function)
    }

    /// Builds `await $.async_derived(…)` for the rune call `call` (`create_async_derived`).
    fn build_async_derived_signal(&mut self, call: Js<'a>, rune: Rune, argument: Js<'a>, label: &'a str) -> Js<'a> {
        let b = self.b;
        let value = self.lower_derived_argument(rune, argument);
        let function = shared::build_async_thunk(self.unit, value);
        let reports_waterfall = self.options.dev && !self.is_ignored(call.span, "await_waterfall");
        let location = reports_waterfall.then(|| b.string(self.format_location(call.span.start)));
        let promise = call!(b, runtime::ASYNC_DERIVED, function, self.build_dev_string(label), location);
        shared::build_await(b, promise, self.analysis.saved_awaits.contains(&call.span))
    }

    fn lower_derived_declarator(&mut self, pattern: Js<'a>, call: Js<'a>, rune: Rune, output: &mut NodeList<'a>) {
        let Some(&argument) = call.get_arguments().first() else { return };
        let Some(name) = pattern.get_identifier_name() else {
            self.lower_destructured_derived(pattern, call, rune, argument, output);
            return;
        };
        let signal = if self.analysis.async_deriveds.contains(&call.span) {
            self.build_async_derived_signal(call, rune, argument, name)
        } else {
            let signal = self.build_derived_signal(rune, argument, Feature::DERIVED_VARIABLE_KEEPS_THUNK);
            self.build_tagged_signal(signal, name)
        };
        output.push(self.b.declarator(pattern, signal));
    }

    /// Adds one derived to `output` for each variable of `pattern`.
    fn lower_destructured_derived(
        &mut self,
        pattern: Js<'a>,
        call: Js<'a>,
        rune: Rune,
        argument: Js<'a>,
        output: &mut NodeList<'a>,
    ) {
        let b = self.b;
        let is_array = matches!(pattern.kind, JsNodeKind::ArrayPattern(_));
        let source_label = if is_array { "[$derived iterable]" } else { "[$derived object]" };
        let mut source = argument;
        if rune.is_derived_by() || !argument.is_identifier() {
            // A deep rune proxies the destructured values, not their source.
            let shallow_rune = if rune.is_derived_by() { Rune::DerivedBy } else { Rune::Derived };
            let signal = if self.analysis.async_deriveds.contains(&call.span) {
                self.build_async_derived_signal(call, shallow_rune, argument, source_label)
            } else {
                self.build_derived_signal(shallow_rune, argument, Feature::DERIVED_VARIABLE_KEEPS_THUNK)
            };
            let identifier = self.generate_id("$$d");
            output.push(b.declarator(identifier, signal));
            source = build_get_call(b, identifier);
        }
        for path in self.extract_lowered_paths(pattern, source) {
            let needs_proxy = rune.is_deep_derived() && !path.is_intermediate;
            let value = if needs_proxy { call!(b, runtime::PROXY, path.expression) } else { path.expression };
            let label = if path.is_intermediate { source_label } else { path.target.get_text() };
            let signal = self.build_tagged_signal(call!(b, runtime::DERIVED, b.thunk(value)), label);
            output.push(b.declarator(path.target, signal));
        }
    }

    /// Destructures `source` by `pattern` into lowered expressions. Intermediate arrays are read as signals.
    pub(super) fn extract_lowered_paths(&mut self, pattern: Js<'a>, source: Js<'a>) -> Vec<DestructuredAssignment<'a>> {
        shared::extract_paths(self.unit, pattern, source, "$$array", build_get_call, |value| self.lower_node(value))
    }

    /// Lowers a legacy declarator of state or props (`create_state_declarators`).
    fn lower_legacy_declarator(&mut self, pattern: Js<'a>, init: Option<Js<'a>>, output: &mut NodeList<'a>) {
        let b = self.b;
        let scopes = &self.analysis.scopes;
        let value = init.map(|init| self.lower_node(init));
        if pattern.is_identifier() {
            output.push(b.declarator(pattern, self.build_legacy_init(pattern, value, BindingKind::State)));
            return;
        }
        let is_prop = |identifier: &Js<'a>| scopes.get_binding(identifier).is_some_and(|binding| binding.is_prop());
        let has_props = pattern.extract_identifiers().iter().any(is_prop);
        let reactive_kind = if has_props { BindingKind::BindableProp } else { BindingKind::State };
        let source = self.generate_id("tmp");
        output.push(b.declarator(source, value));
        for path in self.extract_lowered_paths(pattern, source) {
            let init = if path.is_intermediate {
                Some(call!(b, runtime::DERIVED, b.thunk(path.expression)))
            } else {
                self.build_legacy_init(path.target, Some(path.expression), reactive_kind)
            };
            output.push(b.declarator(path.target, init));
        }
    }

    /// Wraps `value` in `$.prop` if `identifier` is a prop, or in `$.mutable_source` if its kind is `reactive_kind`.
    fn build_legacy_init(
        &self,
        identifier: Js<'a>,
        value: Option<Js<'a>>,
        reactive_kind: BindingKind,
    ) -> Option<Js<'a>> {
        match self.analysis.scopes.get_binding(identifier) {
            Some(binding) if binding.is_prop() => {
                Some(self.get_prop_source(binding, self.b.string(binding.get_prop_name()), value))
            }
            Some(binding) if binding.kind == reactive_kind => {
                let signal = self.build_mutable_source(value);
                let is_tagged = self.analysis.features.contains(Feature::LEGACY_STATE_TAGGED);
                Some(if is_tagged { self.build_tagged_signal(signal, binding.name) } else { signal })
            }
            _ => value,
        }
    }

    pub(in crate::client) fn build_mutable_source(&self, value: Option<Js<'a>>) -> Js<'a> {
        call!(self.b, runtime::MUTABLE_SOURCE, value, self.b.optional_true(self.options.immutable))
    }
}
