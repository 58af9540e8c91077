//! Validates member, call, `new`, `await` and literal expressions, and records their `ExpressionMetadata`.
//!
//! Upstream: `phases/2-analyze/visitors/AwaitExpression.js`, `phases/2-analyze/visitors/CallExpression.js`,
//! `phases/2-analyze/visitors/Literal.js`, `phases/2-analyze/visitors/MemberExpression.js`,
//! `phases/2-analyze/visitors/NewExpression.js`, `phases/2-analyze/visitors/SpreadElement.js`,
//! `phases/2-analyze/visitors/TaggedTemplateExpression.js`, `phases/2-analyze/visitors/TemplateElement.js`,
//! `phases/2-analyze/visitors/shared/utils.js`.

use sv_base::{Feature, Result, Span, errors, warnings};
use sv_syntax::js::*;

use crate::check::{Checker, ensure};
use crate::*;

impl<'a> Checker<'a, '_> {
    pub(super) fn visit_template_literal(&mut self, node: Js<'a>, template: &TemplateLiteral<'a>) -> Result {
        self.visit_children(node)?;
        for quasi in template.quasis {
            self.check_bidirectional_controls(quasi.span, quasi.cooked);
        }
        Ok(())
    }

    pub(super) fn check_bidirectional_controls(&mut self, span: Span, text: &str) {
        if !text.is_ascii() && text.contains(is_bidirectional_control) {
            self.report_warning(warnings::bidirectional_control_characters(span));
        }
    }

    pub(super) fn visit_member_expression(&mut self, node: Js<'a>, object: Js<'a>, property: Js<'a>) -> Result {
        if property.get_text().starts_with("$$")
            && matches!(property.kind, JsNodeKind::IdentifierName(_) | JsNodeKind::Identifier(_))
            && let Some(binding) = self.analysis.scopes.get_binding(object)
        {
            ensure!(
                binding.kind != BindingKind::RestProp,
                errors::props_illegal_name(property.span, property.get_text())
            );
        }
        if property.is_private_identifier() && node.is_in_optional_chain() {
            self.request_private_getter(node);
        }
        if let Some(metadata) = self.get_expression_metadata() {
            metadata.has_member_expression = true;
            metadata.has_state = metadata.has_state || !is_pure(node);
        }
        self.update_needs_context(node);
        Ok(())
    }

    pub(super) fn visit_call_expression(&mut self, node: Js<'a>, callee: Js<'a>) -> Result {
        if let Some(rune) = Rune::from_callee(callee)
            && rune.is_available(self.analysis.features)
        {
            self.visit_rune_call(node, rune)?;
        } else {
            self.update_needs_context(callee);
            self.visit_children(node)?;
        }
        if let Some(metadata) = self.get_expression_metadata()
            && (!metadata.dependencies.is_empty() || !is_pure(callee))
        {
            self.record_call();
        }
        Ok(())
    }

    pub(super) fn record_call(&mut self) {
        if let Some(metadata) = self.get_expression_metadata() {
            metadata.has_call = true;
            metadata.has_state = true;
        }
    }

    /// Sets `needs_context` if reading or calling `node` can run external code, which may access the component context.
    fn update_needs_context(&mut self, node: Js<'a>) {
        if !self.analysis.usage.needs_context {
            self.analysis.usage.needs_context = !self.is_safe_identifier(node);
        }
    }

    /// Whether the root object of `node` is an identifier that is not an import, a prop or a subscription to either.
    fn is_safe_identifier(&self, node: Js<'a>) -> bool {
        let scopes = &self.analysis.scopes;
        let Some(root) = node.get_root_identifier() else { return false };
        let Some(mut binding) = scopes.get_binding(root) else { return true };
        if binding.kind == BindingKind::StoreSub {
            let Some(store) = binding.store_link else { return true };
            binding = &scopes[store];
        }
        !binding.is_import() && !binding.is_prop_or_rest_prop()
    }

    pub(super) fn visit_new_expression(&mut self, node: Js<'a>, callee: Js<'a>, arguments: &[Js<'a>]) {
        self.analysis.usage.needs_context = true;
        if matches!(callee.kind, JsNodeKind::Class(_)) && self.get_scope_function_depth() > 0 {
            self.report_warning(warnings::perf_avoid_inline_class(node.span));
        }
        if let [JsNode { kind: JsNodeKind::Object(properties), .. }] = arguments
            && let Some(binding) = self.analysis.scopes.get_binding(callee)
            && let Initializer::Import { source, is_default: true } = binding.initial
            && source.ends_with(".svelte")
            && properties.iter().copied().any(is_target_property)
            && (self.analysis.features.contains(Feature::COMPONENT_CREATION_WARNS_IN_EXPRESSIONS)
                || matches!(self.path.last(), Some(JsNode { kind: JsNodeKind::ExpressionStatement(_), .. })))
        {
            self.report_warning(warnings::legacy_component_creation(node.span));
        }
    }

    /// Visits `node`, an `await` expression or a `for await` statement.
    pub(super) fn visit_await(&mut self, node: Js<'a>) -> Result {
        if let Some(metadata) = self.get_expression_metadata() {
            metadata.has_await = true;
        }
        if self.state.expression.is_some() || self.is_at_instance_top_level() {
            ensure!(self.options.experimental_async, errors::experimental_async(node.span));
            ensure!(self.analysis.runes, errors::legacy_await_invalid(node.span));
        }
        if let JsNodeKind::Await(argument) = node.kind
            && !self.analysis.features.contains(Feature::ASYNC_SAVES_BY_EFFECTS)
        {
            self.record_saved_await(node, argument);
        }
        Ok(())
    }
}

fn is_target_property(property: Js) -> bool {
    matches!(property.kind, JsNodeKind::Property { key, .. } if key.get_text() == "target" && !key.is_literal())
}

/// Whether `character` is a Unicode control character that changes the display order of text.
pub(in crate::check) fn is_bidirectional_control(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `node` consists only of literals and globals, which are assumed to be constant.
pub(super) fn is_pure(node: Js) -> bool {
    match node.kind {
        JsNodeKind::Identifier(_) => node.get_binding_id().is_none(),
        JsNodeKind::Member { .. } => {
            is_pure(node.get_root_object())
                && !matches!(Rune::from_callee(node), Some(Rune::EffectTracking | Rune::StateDeep))
        }
        JsNodeKind::Call { callee, arguments, .. } => {
            is_pure(callee) && arguments.iter().copied().all(is_pure_argument)
        }
        _ => node.is_literal(),
    }
}

fn is_pure_argument(argument: Js) -> bool {
    match argument.kind {
        JsNodeKind::Spread(iterable) => is_pure(iterable),
        _ => is_pure(argument),
    }
}
