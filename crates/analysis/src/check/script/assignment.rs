//! Validates the targets of assignments, updates, loop heads and `bind:` directives.
//!
//! Upstream: `phases/2-analyze/visitors/AssignmentExpression.js`, `phases/2-analyze/visitors/UpdateExpression.js`,
//! `phases/2-analyze/visitors/shared/utils.js`, `phases/2-analyze/index.js`.

use sv_base::{Feature, Result, Span, errors};
use sv_syntax::js::*;

use super::class::is_constructor;
use crate::check::{Checker, ensure};
use crate::metadata::push_unique;
use crate::*;

/// The syntax that writes to a target.
#[derive(Clone, Copy)]
pub(in crate::check) enum WriteKind {
    Assignment,
    BindDirective,
}

impl<'a> Checker<'a, '_> {
    /// Visits the assignment or update `node`. An enclosing `$:` statement counts `assigned_identifiers` as its
    /// outputs.
    pub(super) fn visit_assignment(
        &mut self,
        node: Js<'a>,
        target: Js<'a>,
        assigned_identifiers: impl IntoIterator<Item = Js<'a>>,
    ) -> Result {
        self.validate_assignment(node.span, target, WriteKind::Assignment)?;
        if let Some(assignments) = &mut self.reactive_assignments {
            for id in assigned_identifiers.into_iter().filter_map(JsNode::get_binding_id) {
                push_unique(assignments, id);
            }
        }
        if let Some(metadata) = self.get_expression_metadata() {
            metadata.has_assignment = true;
        }
        Ok(())
    }

    /// Checks the targets in `left`, the head of the `for...in` or `for...of` statement `node`.
    pub(super) fn check_loop_head(&mut self, node: Js<'a>, kind: ForInOfKind, left: Js<'a>) -> Result {
        // The head of a top-level `for await` is lowered to an assignment, so it may write to reactive variables.
        let is_lowered = matches!(kind, ForInOfKind::AwaitOf)
            && self.is_at_instance_top_level()
            && self.analysis.features.contains(Feature::ASYNC_FOR_AWAIT_KEEPS_CONTEXT);
        if !is_lowered && !self.analysis.features.contains(Feature::LOOP_HEAD_IS_ASSIGNMENT) {
            return Ok(());
        }
        for target in left.unwrap_pattern() {
            self.validate_assignment(node.span, target, WriteKind::Assignment)?;
            if is_lowered {
                continue;
            }
            if let Some(id) = target.get_binding_id() {
                self.analysis.mark_reassigned(id);
                self.deferred_checks.loop_targets.push(target);
            } else if let JsNodeKind::Member { property, .. } = target.kind
                && property.is_private_identifier()
                && self.analysis.classes.get_state_field(self.state.class, target).is_some()
            {
                let target_text = target.span.get_text(self.analysis.source);
                return Err(errors::for_loop_invalid_assignment(target.span, target_text));
            }
        }
        Ok(())
    }

    /// Rejects a write to `target` if it is read-only. Errors are reported at `span`.
    pub(in crate::check) fn validate_assignment(&mut self, span: Span, target: Js<'a>, kind: WriteKind) -> Result {
        self.validate_no_const_assignment(span, target, kind)?;
        if let JsNodeKind::Member { object: JsNode { kind: JsNodeKind::This, .. }, .. } = target.kind {
            return self.validate_state_field_assignment(span, target);
        }
        let Some(binding) = self.analysis.scopes.get_binding(target) else { return Ok(()) };
        let is_props_id = self.analysis.props_id.is_some_and(|props_id| props_id.is_same_node(binding.node));
        ensure!(!is_props_id, errors::constant_assignment(span, binding.name, "`$props.id()` variable"));
        match binding.kind {
            BindingKind::EachItem if self.analysis.runes => {
                return Err(errors::each_item_invalid_assignment(span, binding.name));
            }
            BindingKind::EachItem => {
                self.deferred_checks.each_item_assignment.get_or_insert(span);
            }
            BindingKind::SnippetParameter => return Err(errors::snippet_parameter_assignment(span, binding.name)),
            _ => {}
        }
        Ok(())
    }

    /// Rejects a `pattern` that writes to an import or a constant.
    fn validate_no_const_assignment(&self, span: Span, pattern: Js<'a>, kind: WriteKind) -> Result {
        match pattern.kind {
            JsNodeKind::ArrayPattern(elements) | JsNodeKind::ObjectPattern(elements) => {
                return elements.iter().try_for_each(|element| self.validate_no_const_assignment(span, element, kind));
            }
            JsNodeKind::Property { value, .. } => return self.validate_no_const_assignment(span, value, kind),
            _ => {}
        }
        let Some(binding) = self.analysis.scopes.get_binding(pattern) else { return Ok(()) };
        let description = match binding.declaration_kind {
            DeclarationKind::Import => "import",
            DeclarationKind::Const if binding.kind != BindingKind::EachItem => "constant",
            _ => return Ok(()),
        };
        Err(match kind {
            WriteKind::Assignment => errors::constant_assignment(span, binding.name, description),
            WriteKind::BindDirective => errors::constant_binding(span, binding.name, description),
        })
    }

    /// Rejects a constructor's write to `target` that precedes the assignment which declares it as a state field.
    fn validate_state_field_assignment(&self, span: Span, target: Js<'a>) -> Result {
        let classes = &self.analysis.classes;
        if let Some(class) = self.state.class
            && let Some((declaring_class, index)) = classes.locate_state_field(class, target)
            && declaring_class == class
            && let field = &classes.get_metadata(class).state_fields[index]
            && field.get_assignment_target().is_some()
            && span.start < field.node.span.start
        {
            let function_parent = self.path.iter().rev().skip_while(|ancestor| ancestor.as_function().is_none()).nth(1);
            let in_constructor = function_parent.copied().is_some_and(is_constructor);
            ensure!(!in_constructor, errors::state_field_invalid_assignment(span));
        }
        Ok(())
    }
}
