//! The lowering of templates in older releases, where it needs more than a short branch.
//!
//! Upstream: `phases/3-transform/client/visitors/EachBlock.js`, `phases/3-transform/client/visitors/SnippetBlock.js`,
//! `phases/3-transform/client/visitors/RegularElement.js`.

use sv_base::Feature;
use sv_emit::Builder;
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNode};

use super::attribute::ElementContext;
use super::memoizer::needs_memo;
use crate::CompilationUnit;
use crate::client::binding_transform::build_get_call;
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{self, DestructuredAssignment};

#[derive(Clone, Copy)]
pub(super) enum DirectiveKind {
    Class,
    Style,
}

impl<'a> Client<'a> {
    /// Without `EACH_FALLBACK_OUTSIDE_BLOCK_SCOPE`, the `{:else}` branch of `block` references the block's variables.
    /// Gives them the transforms of the variables that they shadow, which are the ones in scope at run time.
    pub(super) fn alias_each_variables(&mut self, block: &EachBlock<'a>) {
        let scope = self.analysis.get_fragment_metadata(block.body).scope;
        for (id, binding) in self.analysis.scopes.iter_declarations(scope) {
            self.transforms[id.index()] = BindingTransform::from_shadowed_binding(self.unit, binding);
        }
    }

    /// Without `DIRECTIVES_MEMOIZED_SEPARATELY`, memoizes `object`, which holds the element's directives of `kind`, if
    /// any of them needs a memo.
    pub(super) fn memoize_directives_object(
        &mut self,
        context: &ElementContext<'a>,
        kind: DirectiveKind,
        object: Js<'a>,
    ) -> Js<'a> {
        if context.features.contains(Feature::DIRECTIVES_MEMOIZED_SEPARATELY) {
            return object;
        }
        // The expression that decides whether the memo is asynchronous.
        let mut memoized_id = None;
        for attribute in context.attributes {
            let id = match (kind, attribute.kind) {
                (DirectiveKind::Class, AttributeKind::Class(expression))
                | (DirectiveKind::Style, AttributeKind::Style(_, expression)) => expression.id,
                _ => continue,
            };
            self.statements.memoizer.add_blockers(self.unit, id);
            if self.analysis.get_expression_metadata(id).has_await || memoized_id.is_none() && needs_memo(self.unit, id)
            {
                memoized_id = Some(id);
            }
        }
        match memoized_id {
            Some(id) => self.memoize_expression(object, id),
            None => object,
        }
    }
}

/// Returns the unlowered assignments of `pattern = value` without `BLOCK_PATTERNS_DESTRUCTURED_IN_ORDER`. The
/// intermediate arrays come first, and an update writes to the signal of such an array instead of its value.
pub(super) fn extract_block_paths<'a>(
    unit: &'a CompilationUnit<'a>,
    pattern: Js<'a>,
    value: Js<'a>,
) -> Vec<DestructuredAssignment<'a>> {
    let mut paths = shared::extract_paths(unit, pattern, value, "$$array", build_get_call, std::convert::identity);
    let arrays: Vec<_> = paths.iter().filter(|path| path.is_intermediate).map(|path| path.target).collect();
    for path in &mut paths {
        path.update_expression = unwrap_signal_reads(unit.b, path.update_expression, &arrays);
    }
    paths
}

/// Replaces `$.get(signal)` in `node` with `signal`, for each of `signals`.
fn unwrap_signal_reads<'a>(b: Builder<'a>, node: Js<'a>, signals: &[Js<'a>]) -> Js<'a> {
    if node.get_callee().and_then(JsNode::get_identifier_name) == Some(runtime::GET)
        && let &[argument] = node.get_arguments()
        && signals.iter().any(|signal| signal.is_same_node(argument))
    {
        return argument;
    }
    node.map_children(b.arena, |child| unwrap_signal_reads(b, child, signals))
}
