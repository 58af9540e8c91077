//! Lowers assignments and update expressions.
//!
//! Upstream: `phases/3-transform/client/visitors/AssignmentExpression.js`,
//! `phases/3-transform/client/visitors/UpdateExpression.js`, `phases/3-transform/client/visitors/shared/utils.js`.

use sv_analysis::{Binding, BindingKind};
use sv_base::{Feature, Span};
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{self, Backend, Proxying};

/// The construct that an assignment is generated for.
#[derive(Clone, Copy)]
pub(in crate::client) enum AssignmentOrigin<'a> {
    /// With `needs_validation`, development code warns if the result of the assignment is not the stored proxy.
    Script { needs_validation: bool },
    /// `bind:` on a regular element, whose values need no proxy. For a selection, `multiple_test` is the run-time
    /// condition under which the value is an array.
    ElementBinding { multiple_test: Option<Js<'a>> },
}

impl<'a> Client<'a> {
    /// Lowers `target = $$value` for the `bind:` directive at `span`.
    pub(in crate::client) fn build_bind_assignment(
        &mut self,
        origin: AssignmentOrigin<'a>,
        span: Span,
        target: Js<'a>,
    ) -> Js<'a> {
        let value = self.b.id("$$value");
        let assignment = self.b.assign(target, value);
        let lowered = self.with_script_context(
            |context| context.parent = Some(assignment),
            |client| {
                client
                    .build_reactive_assignment(origin, AssignmentOperator::Assign, target, value)
                    .unwrap_or_else(|| client.lower_plain_assignment(assignment, target))
            },
        );
        self.validate_mutation(span, target, lowered)
    }

    /// Lowers `left operator right`. Returns `None` if it stays a plain assignment.
    pub(super) fn build_reactive_assignment(
        &mut self,
        origin: AssignmentOrigin<'a>,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        if let Some(assignment) = self.lower_field_assignment(operator, left, right) {
            return Some(assignment);
        }
        let b = self.b;
        let root = left.get_root_object();
        let id = self.resolve_assignment_target(root)?;
        let binding = self.analysis.scopes.get_binding(root)?;
        if root.is_same_node(left) && self.has_assign_transform(id) {
            let value = self.lower_node(shared::build_assignment_value(b, operator, left, right));
            let needs_proxy =
                is_non_coercive_operator(operator) && self.is_deep_state(root, id) && self.analysis.should_proxy(right);
            return Some(if needs_proxy {
                self.build_deep_state_assignment(origin, id, root, value)
            } else {
                self.build_binding_assignment(id, root, value, Proxying::Plain)
            });
        }
        if self.has_mutate_transform(id) {
            let target = self.lower_assignment_target(left);
            let value = self.lower_node(right);
            let mutation = self.build_binding_mutation(id, root, b.assignment(target, operator, value));
            return Some(self.append_indirect_invalidation(binding, root, mutation));
        }
        let needs_validation = self.options.dev
            && matches!(origin, AssignmentOrigin::Script { needs_validation: true })
            && is_non_coercive_operator(operator)
            && self.analysis.evaluate_expression(right).has_unknown;
        if needs_validation { self.build_validated_assignment(operator, left, right) } else { None }
    }

    /// Whether `identifier`, whose writes resolve to the binding `id`, stores objects as proxies.
    fn is_deep_state(&self, identifier: Js<'a>, id: BindingId) -> bool {
        let binding = &self.analysis.scopes[id];
        // Svelte checks the kind of the shadowing binding, so it proxies a write to any aliased signal.
        let is_aliased_signal =
            identifier.get_binding_id() != Some(id) && matches!(self.transforms[id.index()], BindingTransform::Signal);
        self.analysis.runes && (binding.kind == BindingKind::State || binding.is_deep_derived || is_aliased_signal)
    }

    /// Builds an assignment of the lowered `value`, which may be an object, to the deep state `identifier`.
    fn build_deep_state_assignment(
        &mut self,
        origin: AssignmentOrigin<'a>,
        id: BindingId,
        identifier: Js<'a>,
        mut value: Js<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let AssignmentOrigin::ElementBinding { multiple_test } = origin else {
            return self.build_binding_assignment(id, identifier, value, Proxying::Proxied);
        };
        if let Some(test) = multiple_test
            && self.analysis.features.contains(Feature::BOUND_SELECTION_PROXIED)
        {
            let consequent = call!(b, runtime::PROXY_SELECTION, self.build_getter(id, identifier), value);
            value = b.node(JsNodeKind::Conditional { test, consequent, alternate: value });
        }
        self.build_binding_assignment(id, identifier, value, Proxying::Plain)
    }

    /// Appends an invalidation of the `legacy_indirect_bindings` of `binding`, which `identifier` references, to
    /// `mutation`.
    fn append_indirect_invalidation(&mut self, binding: &Binding<'a>, identifier: Js<'a>, mutation: Js<'a>) -> Js<'a> {
        if binding.legacy_indirect_bindings.is_empty() {
            return mutation;
        }
        let b = self.b;
        let scope = self.analysis.scopes.find_reference_scope(identifier).unwrap_or(binding.scope);
        let build_read = |&id: &BindingId| b.expression_statement(self.build_read_in_scope(scope, id));
        let reads = b.collect_slice(binding.legacy_indirect_bindings.iter().map(build_read));
        b.sequence(&[mutation, call!(b, runtime::INVALIDATE_INNER_SIGNALS, b.arrow(&[], b.block(reads)))])
    }

    /// Builds the `$.assign` call of development code. Returns `None` unless `left` is a public member.
    fn build_validated_assignment(
        &mut self,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        let b = self.b;
        let (object, key) = split_member_expression(b, left)?;
        let is_async = !operator.is_assign() && right.has_await_expression();
        let callee = if is_async { runtime::ASSIGN_ASYNC } else { runtime::ASSIGN };
        let value = if operator.is_assign() { right } else { b.maybe_async_arrow(is_async, &[], right) };
        let location = b.string(self.format_location(left.span.start));
        let call = call!(b, callee, object, key, b.string(operator.as_str()), value, location);
        Some(self.lower_node(if is_async { b.await_expression(call) } else { call }))
    }

    pub(super) fn lower_update_expression(&mut self, node: Js<'a>) -> Js<'a> {
        let JsNodeKind::Update { operator, prefix, argument } = node.kind else { return node };
        if self.get_private_state_field(argument).is_some() {
            let callee = if prefix { runtime::UPDATE_PRE } else { runtime::UPDATE };
            let signal = shared::lower_private_signal(self, argument);
            return call!(self.b, callee, signal, shared::build_update_delta(self.b, operator));
        }
        if let Some(id) = self.resolve_assignment_target(argument)
            && let Some(update) = self.build_binding_update(id, node)
        {
            return update;
        }
        let root = argument.get_root_object();
        let mut update = self.lower_plain_assignment(node, argument);
        if let Some(id) = self.resolve_assignment_target(root) {
            update = self.build_binding_mutation(id, root, update);
        }
        self.validate_mutation(node.span, argument, update)
    }

    /// In development, wraps `mutation` in an ownership check if `target` is a member of a prop. The check warns if the
    /// parent has not bound that prop.
    pub(super) fn validate_mutation(&mut self, span: Span, target: Js<'a>, mutation: Js<'a>) -> Js<'a> {
        if !self.options.dev || !target.is_member() || self.is_ignored(span, "ownership_invalid_mutation") {
            return mutation;
        }
        let b = self.b;
        let root = target.get_root_object();
        let Some(prop) = self.analysis.scopes.get_binding(root).filter(|binding| binding.is_prop()) else {
            return mutation;
        };
        self.needs_mutation_validation = true;
        let mut reversed_keys = Vec::new();
        let mut current = target;
        while current.is_member() {
            let Some((object, key)) = split_member_expression(b, current) else { return mutation };
            if !key.is_literal() && !key.is_identifier() {
                return mutation;
            }
            reversed_keys.push(self.lower_node(key));
            current = object;
        }
        let [line, column] = self.build_line_and_column(current.span.start);
        let callee = "$$ownership_validator.mutation";
        let build_path = |name| b.array_from_iter([b.string(name)].into_iter().chain(reversed_keys.into_iter().rev()));
        if !self.analysis.features.contains(Feature::MUTATION_PATH_HAS_PROP_NAME) {
            let alias = prop.prop_alias.map_or_else(|| b.null(), |alias| b.string(alias));
            return call!(b, callee, alias, build_path(prop.name), mutation, line, column);
        }
        call!(b, callee, build_path(prop.get_prop_name()), mutation, line, column)
    }
}

/// Whether `operator` stores its right operand unchanged: `=`, `||=`, `&&=` or `??=`.
fn is_non_coercive_operator(operator: AssignmentOperator) -> bool {
    operator.is_assign() || operator.is_logical()
}

/// Returns the object of `member` and its key as an expression, or `None` unless it is a public member expression.
pub(in crate::client) fn split_member_expression<'a>(b: Builder<'a>, member: Js<'a>) -> Option<(Js<'a>, Js<'a>)> {
    let JsNodeKind::Member { object, property, computed, .. } = member.kind else { return None };
    if property.is_private_identifier() {
        return None;
    }
    let key = if computed { property } else { b.string(property.get_text()) };
    Some((object, key))
}
