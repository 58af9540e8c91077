//! Lowers reads, assignments and updates of deriveds and store subscriptions.
//!
//! Upstream: `phases/3-transform/server/visitors/Identifier.js`,
//! `phases/3-transform/server/visitors/AssignmentExpression.js`,
//! `phases/3-transform/server/visitors/UpdateExpression.js`, `phases/3-transform/server/visitors/shared/utils.js`.

use sv_analysis::{Binding, BindingKind, DeclarationKind};
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::runtime;
use crate::server::Server;
use crate::shared::{self, Backend};

impl<'a> Server<'a> {
    #[inline]
    pub(super) fn lower_identifier(&self, identifier: Js<'a>) -> Js<'a> {
        match self.analysis.scopes.get_binding(identifier) {
            Some(binding) if !identifier.is_same_node(binding.node) => {
                self.build_getter(binding, identifier).inherit_comments(self.b.arena, identifier)
            }
            _ => identifier,
        }
    }

    /// Builds a read of `identifier`, which refers to `binding`.
    #[inline]
    fn build_getter(&self, binding: &Binding<'a>, identifier: Js<'a>) -> Js<'a> {
        let b = self.b;
        match binding.kind {
            BindingKind::StoreSub => self.build_store_get(binding, identifier),
            BindingKind::Derived if self.is_shadowed_by_each_block(binding) => identifier,
            // A `var` can be read before its initialization.
            BindingKind::Derived if binding.declaration_kind == DeclarationKind::Var => {
                b.optional_call(identifier, &[])
            }
            BindingKind::Derived => call!(b, identifier),
            BindingKind::RestProp if binding.name == "$$props" => b.id_at(identifier.span, "$$sanitized_props"),
            _ => identifier,
        }
    }

    fn is_shadowed_by_each_block(&self, binding: &Binding<'a>) -> bool {
        let collection_scope = self.shared.script_context.collection_scope;
        collection_scope.is_some_and(|scope| self.analysis.scopes.find_declaration(scope, binding.name).is_some())
    }

    fn build_store_get(&self, subscription: &Binding<'a>, identifier: Js<'a>) -> Js<'a> {
        let b = self.b;
        let mut store = b.id(&subscription.name[1..]);
        if let Some(store_id) = subscription.store_link {
            store = self.build_getter(&self.analysis.scopes[store_id], store);
        }
        let name = b.node_at(identifier.span, JsNodeKind::String(subscription.name));
        call!(b, runtime::STORE_GET, self.build_store_subscriptions(), name, store)
    }

    /// Builds `$$store_subs ??= {}`.
    fn build_store_subscriptions(&self) -> Js<'a> {
        let b = self.b;
        b.assignment(b.id("$$store_subs"), AssignmentOperator::LogicalNullish, b.object(&[]))
    }

    /// Lowers `left operator right` if it assigns to a derived, or assigns to or mutates a store subscription.
    pub(super) fn lower_binding_assignment(
        &mut self,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let root = left.get_root_object();
        let binding = self.analysis.scopes.get_binding(root)?;
        let store_name = self.get_store_name(binding);
        if !root.is_same_node(left) {
            let store = b.id(store_name?);
            let left = self.lower_node(left);
            let right = self.lower_node(right);
            let mutation = b.assignment(left, operator, right);
            let subscriptions = self.build_store_subscriptions();
            return Some(call!(b, runtime::STORE_MUTATE, subscriptions, b.string(binding.name), store, mutation));
        }
        if store_name.is_none() && binding.kind != BindingKind::Derived {
            return None;
        }
        let value = self.lower_node(shared::build_assignment_value(b, operator, left, right));
        Some(match store_name {
            Some(store_name) => call!(b, runtime::STORE_SET, b.id(store_name), value),
            None => self.build_signal_write(left, value),
        })
    }

    /// Returns `store` if `binding` is named `$store` and `store` is in scope. Like Svelte, this ignores the kind of
    /// `binding`, so that it also matches a parameter.
    fn get_store_name(&self, binding: &Binding<'a>) -> Option<&'a str> {
        let store_name = binding.name.strip_prefix('$')?;
        let is_store = store_name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && self.analysis.scopes.lookup_name(binding.scope, store_name).is_some();
        is_store.then_some(store_name)
    }

    pub(super) fn lower_update_expression(&mut self, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        let JsNodeKind::Update { operator, prefix, argument } = node.kind else { return node };
        let delta = shared::build_update_delta(b, operator);
        let signal = match self.analysis.scopes.get_binding(argument) {
            Some(binding) if binding.kind == BindingKind::StoreSub => {
                let helper = if prefix { runtime::UPDATE_STORE_PRE } else { runtime::UPDATE_STORE };
                let store = b.id(&binding.name[1..]);
                return call!(b, helper, self.build_store_subscriptions(), b.string(binding.name), store, delta);
            }
            Some(binding) if binding.kind == BindingKind::Derived => argument,
            _ if self.is_private_derived(argument) => shared::lower_private_signal(self, argument),
            _ => return self.lower_children(node),
        };
        let helper = if self.analysis.features.contains(Feature::UPDATE_ACCESSOR) {
            if prefix { runtime::UPDATE_ACCESSOR_PRE } else { runtime::UPDATE_ACCESSOR }
        } else if prefix {
            runtime::UPDATE_DERIVED_PRE
        } else {
            runtime::UPDATE_DERIVED
        };
        call!(b, helper, signal, delta)
    }
}
