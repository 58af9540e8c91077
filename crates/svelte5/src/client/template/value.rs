//! Lowers template expressions, alone and interpolated with text.
//!
//! Upstream: `phases/3-transform/client/visitors/shared/utils.js`,
//! `phases/3-transform/client/visitors/shared/element.js`.

use sv_analysis::BindingKind;
use sv_emit::{Builder, call};
use sv_syntax::ast::*;
use sv_syntax::js::*;

use crate::client::Client;
use crate::client::binding_transform::ReadMapping;
use crate::runtime;
use crate::shared::{Backend, TemplateLiteralBuilder};

#[derive(Clone, Copy)]
pub(super) struct LoweredValue<'a> {
    pub value: Js<'a>,
    /// Whether `value` is reactive or asynchronous, and so must be evaluated in an effect.
    pub has_state: bool,
}

impl<'a> Client<'a> {
    /// Lowers `expression` for an effect. In legacy mode, the result depends only on the variables that it references.
    pub(super) fn build_expression(&mut self, expression: Expression<'a>) -> Js<'a> {
        let b = self.b;
        let metadata = self.analysis.get_expression_metadata(expression.id);
        let value = self.lower_node(expression.node);
        let may_read_other_state = metadata.has_call || metadata.has_member_expression || metadata.has_assignment;
        if self.analysis.runes || self.analysis.maybe_runes || !may_read_other_state {
            return value;
        }
        let mut sequence =
            self.build_legacy_dependency_reads(&metadata.references, ReadMapping::Declaration, |binding| {
                binding.is_import() || binding.is_prop_or_rest_prop() || binding.kind == BindingKind::Template
            });
        sequence.push(call!(b, runtime::UNTRACK, b.thunk(value)));
        b.sequence(&sequence)
    }

    /// Memoizes `value`, the lowered expression `id`, for the template effect of the current fragment.
    pub(super) fn memoize_expression(&mut self, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        self.statements.memoizer.add_expression(self.unit, value, id)
    }

    /// Like `memoize_expression`, except for editable text, which is set once and outside the template effect.
    pub(super) fn memoize_text_expression(&mut self, value: Js<'a>, id: ExpressionId) -> Js<'a> {
        if self.template_context.is_bound_contenteditable { value } else { self.memoize_expression(value, id) }
    }

    pub(super) fn is_reactive_expression(&self, id: ExpressionId) -> bool {
        self.analysis.get_expression_metadata(id).has_state || self.analysis.is_async(id)
    }

    /// Lowers the attribute `value`. `memoize` receives each lowered expression and returns its replacement.
    pub(super) fn build_attribute_value(
        &mut self,
        value: AttributeValue<'a>,
        mut memoize: impl FnMut(&mut Self, Js<'a>, ExpressionId) -> Js<'a>,
    ) -> LoweredValue<'a> {
        match value.get_chunks() {
            [] => LoweredValue { value: self.b.boolean(true), has_state: false },
            [Node::Text(text)] => LoweredValue { value: self.b.string(text.data), has_state: false },
            &[Node::ExpressionTag(&Tag { expression, .. })] => {
                let value = self.build_expression(expression);
                let value = memoize(self, value, expression.id);
                LoweredValue { value, has_state: self.is_reactive_expression(expression.id) }
            }
            chunks => self.build_template_chunk(chunks, memoize),
        }
    }

    pub(super) fn build_unmemoized_value(&mut self, value: AttributeValue<'a>) -> Js<'a> {
        self.build_attribute_value(value, |_, value, _| value).value
    }

    /// Joins the text and expressions of `chunks` into a string, in which `null` and `undefined` are empty. A single
    /// non-constant expression is returned unconverted.
    pub(super) fn build_template_chunk(
        &mut self,
        chunks: &[Node<'a>],
        mut memoize: impl FnMut(&mut Self, Js<'a>, ExpressionId) -> Js<'a>,
    ) -> LoweredValue<'a> {
        let b = self.b;
        let mut literal = TemplateLiteralBuilder::default();
        let mut has_state = false;
        for chunk in chunks {
            if let Node::Text(text) = chunk {
                literal.push_text(text.data);
            }
            let &Node::ExpressionTag(&Tag { expression, .. }) = chunk else { continue };
            let value = self.build_expression(expression);
            let value = memoize(self, value, expression.id);
            let evaluation = self.analysis.evaluate_expression(value);
            has_state |= self.analysis.is_async(expression.id);
            if let Some(constant) = evaluation.constant {
                literal.push_text(b.alloc_str(constant.to_rendered_text()));
                continue;
            }
            has_state |= self.analysis.get_expression_metadata(expression.id).has_state;
            if chunks.len() == 1 {
                return LoweredValue { value, has_state };
            }
            let value = replace_null_fallback(b, value);
            literal.push_expression(b, if evaluation.is_defined { value } else { b.coalesce(value, b.string("")) });
        }
        LoweredValue { value: literal.into_literal(b), has_state }
    }

    /// If `node` is an assignment, records that its result is unused, so that it needs no `$.assign`.
    pub(super) fn skip_assignment_validation(&mut self, node: Js<'a>) {
        if self.options.dev && matches!(node.kind, JsNodeKind::Assignment { .. }) {
            self.unvalidated_assignments.insert(node.span);
        }
    }

    /// If `node` is an arrow function, records that its return value is unused.
    pub(super) fn skip_arrow_body_validation(&mut self, node: Js<'a>) {
        if let Some(arrow) = node.as_arrow_function() {
            self.skip_assignment_validation(arrow.body);
        }
    }

    /// If `node` is the `getter, setter` pair of a binding, records that their return values need no `$.assign`.
    pub(super) fn skip_accessor_validation(&mut self, node: Js<'a>) {
        if let JsNodeKind::Sequence(accessors) = node.kind {
            for accessor in accessors {
                self.skip_arrow_body_validation(accessor);
            }
        }
    }
}

/// Replaces `null` with `''` if `value` is `left ?? null` or `left || null`.
fn replace_null_fallback<'a>(b: Builder<'a>, value: Js<'a>) -> Js<'a> {
    match value.kind {
        JsNodeKind::Logical { operator, left, right: JsNode { kind: JsNodeKind::Null, .. } } if !operator.is_and() => {
            b.logical(left, operator, b.string(""))
        }
        _ => value,
    }
}
