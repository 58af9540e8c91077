//! Lowers rune calls.
//!
//! Upstream: `phases/3-transform/server/visitors/CallExpression.js`,
//! `phases/3-transform/server/visitors/ExpressionStatement.js`.

use sv_analysis::Rune;
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::runtime;
use crate::server::Server;
use crate::shared::{self, Backend};

impl<'a> Server<'a> {
    /// Whether a statement that consists of `expression` is removed, because its rune has no effect on the server.
    pub(super) fn is_removed_rune_call(&self, expression: Js<'a>) -> bool {
        match Rune::get_rune(expression) {
            Some(Rune::Effect | Rune::EffectPre | Rune::EffectRoot | Rune::InspectTrace) => true,
            Some(rune) => rune.is_inspect() && !self.options.dev,
            None => false,
        }
    }

    /// Lowers `node`, a call of `rune` and a child of `parent`.
    pub(super) fn lower_rune_call(&mut self, node: Js<'a>, parent: Option<Js<'a>>, rune: Rune) -> Js<'a> {
        let b = self.b;
        match (rune, node.get_arguments().first()) {
            (Rune::EffectTracking, _) => b.boolean(false),
            (Rune::EffectRoot, _) => b.arrow(&[], b.block(&[])),
            (Rune::EffectPending, _) => b.number(0),
            (Rune::StateEager, Some(argument))
                if !self.analysis.features.contains(Feature::SERVER_LOWERS_EAGER_ARGUMENT) =>
            {
                argument
            }
            (Rune::StateEager | Rune::Bindable, Some(argument)) => self.lower_node(argument),
            (Rune::StateSnapshot, Some(argument)) => {
                let value = self.lower_node(argument);
                let skips_warning = self.is_ignored(node.span, "state_snapshot_uncloneable");
                call!(b, runtime::SNAPSHOT, value, b.optional_true(skips_warning))
            }
            (_, Some(argument)) if rune.is_state() => {
                shared::build_value_without_receiver(b, node, parent, self.lower_node(argument))
            }
            // A variable's initializer is lowered by `lower_derived`, so this call initializes a field.
            (_, Some(argument)) if rune.is_derived() => {
                let value = self.lower_node(argument);
                self.build_derived_signal(rune, value, Feature::DERIVED_FIELD_KEEPS_THUNK)
            }
            _ if rune.is_inspect() => self.lower_inspect_call(node, rune),
            _ => b.void_zero(),
        }
    }

    /// Builds `$.derived(…)` for the lowered argument `value` of `rune`. `thunk_feature` is passed to
    /// `build_derived_thunk`.
    pub(super) fn build_derived_signal(&self, rune: Rune, value: Js<'a>, thunk_feature: Feature) -> Js<'a> {
        let function =
            if rune.is_derived_by() { value } else { shared::build_derived_thunk(self.unit, value, thunk_feature) };
        call!(self.b, runtime::DERIVED, function)
    }

    /// Lowers `$inspect(…)` or `$inspect(…).with(…)` to a single call of the inspector.
    fn lower_inspect_call(&mut self, node: Js<'a>, rune: Rune) -> Js<'a> {
        let b = self.b;
        if !self.options.dev {
            // The caller removes a statement. Without `INSPECT_PLACEMENT_VALIDATED`, the call can also be an operand.
            return b.void_zero();
        }
        let (mut arguments, inspector) = shared::get_inspect_args(self, node, rune);
        if rune == Rune::Inspect {
            arguments.insert(0, b.string("$inspect("));
            arguments.push(b.string(")"));
        } else {
            arguments.insert(0, b.string("init"));
        }
        b.call(inspector, &arguments)
    }
}
