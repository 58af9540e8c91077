//! Lowers `bind:this` on elements and components.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/utils.js`.

use sv_analysis::{Binding, BindingKind};
use sv_base::{Feature, Span};
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use crate::client::Client;
use crate::client::binding_transform::is_state_source;
use crate::client::script::AssignmentOrigin;
use crate::runtime;
use crate::shared::Backend;

impl<'a> Client<'a> {
    /// Builds the call that assigns `instance` to `target`. Block variables in `target` become parameters of the
    /// accessors, so that the runtime can clear the previous target after they change.
    pub(super) fn build_bind_this(&mut self, origin: AssignmentOrigin<'a>, target: Js<'a>, instance: Js<'a>) -> Js<'a> {
        let b = self.b;
        let read = if let JsNodeKind::Sequence(&[getter, _]) = target.kind { getter } else { target };
        let mut captures = Vec::new();
        self.find_captured_variables(target, read, &mut Vec::new(), &mut captures);
        let values = self.lower_nodes(&captures);

        self.bind_this_parameters.extend(captures.iter().filter_map(|identifier| identifier.get_binding_id()));
        let mut getter = make_members_optional(b, self.lower_node(read));
        let setter = if let JsNodeKind::Sequence(&[_, setter]) = target.kind {
            self.lower_node(setter)
        } else {
            getter = b.arrow(&[], getter);
            b.arrow(&[b.id("$$value")], self.build_bind_assignment(origin, Span::NONE, target))
        };
        self.bind_this_parameters.clear();

        let value_parameter = setter.as_function().and_then(|function| function.parameters.first().copied());
        let setter_parameters = [&[value_parameter.unwrap_or_else(|| b.id("_"))], &captures[..]].concat();
        call!(
            b,
            runtime::BIND_THIS,
            instance,
            replace_parameters(b, setter, &setter_parameters),
            replace_parameters(b, getter, &captures),
            (!values.is_empty()).then(|| b.thunk(b.array(&values)))
        )
    }

    /// Adds to `captures` the variables in `node` that the accessors of `target` receive as parameters.
    fn find_captured_variables(
        &self,
        target: Js<'a>,
        node: Js<'a>,
        visited_names: &mut Vec<&'a str>,
        captures: &mut Vec<Js<'a>>,
    ) {
        if !matches!(node.kind, JsNodeKind::Identifier(_) | JsNodeKind::IdentifierName(_)) {
            node.for_each_child(|child| self.find_captured_variables(target, child, visited_names, captures));
            return;
        }
        if visited_names.contains(&node.get_text()) {
            return;
        }
        visited_names.push(node.get_text());
        if self.analysis.scopes.get_binding(node).is_some_and(|binding| self.is_captured(target, binding)) {
            captures.push(node);
        }
    }

    /// Whether `binding` is a variable of an `{#each}` block, or a snippet parameter in the member expression `target`.
    fn is_captured(&self, target: Js<'a>, binding: &Binding<'a>) -> bool {
        let is_signal = binding.kind == BindingKind::Derived || is_state_source(self.unit, binding);
        if is_signal && self.analysis.features.contains(Feature::BIND_THIS_SKIPS_SIGNALS) {
            return false;
        }
        if binding.kind == BindingKind::SnippetParameter {
            return target.is_member()
                && self.analysis.features.contains(Feature::BIND_THIS_CAPTURES_SNIPPET_PARAMETERS);
        }
        self.each_blocks
            .iter()
            .any(|state| self.analysis.get_fragment_metadata(state.block.body).scope == binding.scope)
    }
}

/// Copies the function `node` with `parameters`. Returns any other expression unchanged.
fn replace_parameters<'a>(b: Builder<'a>, node: Js<'a>, parameters: &[Js<'a>]) -> Js<'a> {
    let Some(function) = node.as_function() else { return node };
    b.function_with_kind(function.kind, false, None, parameters, function.body).inherit_comments(b.arena, node)
}

/// Converts `a.b.c` to `a?.b?.c`, because the runtime may call the getter after `a` has become nullish.
fn make_members_optional<'a>(b: Builder<'a>, node: Js<'a>) -> Js<'a> {
    let JsNodeKind::Member { object, property, computed, .. } = node.kind else { return node };
    let object = make_members_optional(b, object);
    b.replace_node(node, JsNodeKind::Member { object, property, computed, optional: true })
}
