//! Lowers `$:` statements.
//!
//! Upstream: `phases/3-transform/client/visitors/LabeledStatement.js`, `phases/3-transform/client/transform-client.js`.

use sv_analysis::{Binding, BindingKind, ReactiveStatement};
use sv_emit::{call, call_statement};
use sv_syntax::js::*;

use crate::client::Client;
use crate::client::binding_transform::ReadMapping;
use crate::runtime;
use crate::shared::Backend;

impl<'a> Client<'a> {
    /// Stores the lowered `body` of the `$:` statement `node` for `push_legacy_pre_effects`, and returns an empty
    /// statement.
    pub(super) fn lower_reactive_statement(&mut self, node: Js<'a>, body: Js<'a>) -> Js<'a> {
        let body = self.with_script_context(
            |context| {
                context.in_reactive_statement = true;
                context.is_top_level = false;
            },
            |client| client.lower_node(body),
        );
        let block = if matches!(body.kind, JsNodeKind::Block { .. }) { body } else { self.b.block(&[body]) };
        self.shared.reactive_statements.insert(node.span, block);
        self.b.empty_statement()
    }

    /// Adds the effects of all `$:` statements to `body`, in dependency order.
    pub(in crate::client) fn push_legacy_pre_effects(&mut self, body: &mut Vec<Js<'a>>) {
        let statements = &self.analysis.reactive_statements;
        for statement in statements.iter() {
            body.push(self.build_legacy_pre_effect(statement));
        }
        if !statements.is_empty() {
            body.push(call_statement!(self.b, runtime::LEGACY_PRE_EFFECT_RESET));
        }
    }

    fn build_legacy_pre_effect(&mut self, statement: &ReactiveStatement<'a>) -> Js<'a> {
        let b = self.b;
        let reads = self.build_legacy_dependency_reads(statement.dependencies, ReadMapping::Unmapped, |binding| {
            matches!(binding.kind, BindingKind::BindableProp | BindingKind::RestProp)
        });
        let dependencies = if reads.is_empty() { b.block(&[]) } else { b.sequence(&reads) };
        let body = self.shared.reactive_statements[&statement.node.span];
        call_statement!(b, runtime::LEGACY_PRE_EFFECT, b.thunk(dependencies), b.thunk(body))
            .inherit_comments(b.arena, statement.node)
    }

    /// Builds a read of each binding in `references` that can change. Legacy code depends on the variables that it
    /// references, not on those that it reads at run time. `needs_deep_read` selects those for `$.deep_read_state`.
    pub(in crate::client) fn build_legacy_dependency_reads(
        &mut self,
        references: &[BindingId],
        mapping: ReadMapping,
        needs_deep_read: fn(&Binding) -> bool,
    ) -> Vec<Js<'a>> {
        let mut reads = Vec::new();
        for &id in references {
            let binding = &self.analysis.scopes[id];
            if binding.kind == BindingKind::Normal && !binding.is_import() {
                continue;
            }
            let read = self.build_binding_read(id, mapping);
            reads.push(if needs_deep_read(binding) { call!(self.b, runtime::DEEP_READ_STATE, read) } else { read });
        }
        reads
    }
}
