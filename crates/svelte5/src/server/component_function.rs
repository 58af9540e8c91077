//! Builds the component function from the lowered instance script and template.
//!
//! Upstream: `phases/3-transform/server/transform-server.js`.

use rustc_hash::FxHashSet;
use sv_analysis::{Binding, BindingKind, Scopes};
use sv_base::{Feature, Span};
use sv_emit::{call, call_statement};
use sv_syntax::js::*;

use super::Server;
use crate::runtime;
use crate::shared::{self, NodeList};

impl<'a> Server<'a> {
    /// The braces of the block that contains `instance` map to `script_span`, the span of the instance script.
    pub(super) fn build_component_function(
        &self,
        script_span: Span,
        instance: Vec<Js<'a>>,
        template: NodeList<'a>,
    ) -> Js<'a> {
        let b = self.b;
        let analysis = self.analysis;
        let mut statements = self.build_component_statements(instance, template);
        let bind_props = self.build_bind_props();
        statements.extend(bind_props);

        let mut prologue = self.build_function_prologue();
        let needs_context = self.options.dev || analysis.usage.needs_context || self.has_blocked_store();
        let body = if needs_context {
            let component = if self.options.dev { Some(b.id(analysis.name)) } else { None };
            prologue.push(call_statement!(
                b,
                "$$renderer.component",
                b.arrow(&[self.build_renderer_id()], b.block_at(script_span, &statements)),
                component
            ));
            b.block(&prologue)
        } else {
            b.copy_with_span(script_span, b.block_from_lists(&[&prologue, &statements]))
        };
        if needs_context || bind_props.is_some() || analysis.needs_props_parameter() {
            b.function_declaration(analysis.name, &[self.build_renderer_id(), b.id("$$props")], body)
        } else {
            b.function_declaration(analysis.name, &[self.build_renderer_id()], body)
        }
    }

    /// Builds the statements that run before the component context is created.
    fn build_function_prologue(&self) -> NodeList<'a> {
        let b = self.b;
        let usage = &self.analysis.usage;
        let mut statements = NodeList::new();
        if self.get_injected_css().is_some() {
            statements.push(call_statement!(b, "$$renderer.global.css.add", b.id("$$css")));
        }
        if usage.uses_slots {
            statements.push(b.const_("$$slots", call!(b, runtime::SANITIZE_SLOTS, b.id("$$props"))));
        }
        if usage.uses_props || usage.uses_rest_props {
            statements.push(b.const_("$$sanitized_props", call!(b, runtime::SANITIZE_PROPS, b.id("$$props"))));
        }
        if usage.uses_rest_props {
            let named_props = shared::build_named_props_array(self.unit);
            let rest_props = call!(b, runtime::REST_PROPS, b.id("$$sanitized_props"), named_props);
            statements.push(b.const_("$$restProps", rest_props));
        }
        statements
    }

    /// Joins `instance`, the `$:` statements in dependency order and `template`, with their setup and cleanup.
    fn build_component_statements(&self, instance: Vec<Js<'a>>, template: NodeList<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let analysis = self.analysis;
        let has_stores = self.iter_instance_bindings(BindingKind::StoreSub).next().is_some();
        let mut statements =
            Vec::with_capacity(instance.len() + analysis.reactive_statements.len() + template.len() + 4);
        if let Some(id) = analysis.props_id {
            statements.push(b.const_(id, call!(b, runtime::PROPS_ID, self.build_renderer_id())));
        }
        if has_stores {
            statements.push(b.var("$$store_subs", None));
        }
        statements.extend(self.build_legacy_reactive_declaration());
        statements.extend(instance);
        for statement in &analysis.reactive_statements {
            statements.push(self.shared.reactive_statements[&statement.node.span]);
        }
        if analysis.usage.uses_component_bindings {
            statements.extend(self.build_fixed_point_loop(template));
        } else {
            statements.extend(template);
        }
        if has_stores {
            statements.push(self.build_store_cleanup());
        }
        statements
    }

    fn iter_instance_bindings(&self, kind: BindingKind) -> impl Iterator<Item = &Binding<'a>> {
        let declarations = self.analysis.scopes.iter_declarations(Scopes::INSTANCE);
        declarations.map(|(_, binding)| binding).filter(move |binding| binding.kind == kind)
    }

    /// Whether a store subscription depends on an `await`, so that it may be read after the component function returns.
    fn has_blocked_store(&self) -> bool {
        self.analysis.features.contains(Feature::ASYNC_BLOCKS_STORE_SUBSCRIPTIONS)
            && self.iter_instance_bindings(BindingKind::StoreSub).any(|binding| binding.blocker.is_some())
    }

    fn build_store_cleanup(&self) -> Js<'a> {
        let b = self.b;
        let subscriptions = b.id("$$store_subs");
        let cleanup =
            b.if_statement(subscriptions, call_statement!(b, runtime::UNSUBSCRIBE_STORES, subscriptions), None);
        if self.has_blocked_store() {
            call_statement!(b, "$$renderer.on_destroy", b.arrow(&[], b.block(&[cleanup])))
        } else {
            cleanup
        }
    }

    /// Builds the call that passes bindable props and exports back to the parent, if there are any.
    fn build_bind_props(&self) -> Option<Js<'a>> {
        let b = self.b;
        let props = self
            .iter_instance_bindings(BindingKind::BindableProp)
            .map(|binding| b.property(binding.get_prop_name(), binding.name));
        let exports = self.analysis.exports.iter().map(|export| b.property(export.exported_name, export.name));
        let properties = b.collect_slice(props.chain(exports));
        if properties.is_empty() {
            return None;
        }
        Some(call_statement!(b, runtime::BIND_PROPS, b.id("$$props"), b.object(properties)))
    }

    /// Builds the `let` declaration of the variables that `$:` assignments declare implicitly, if there are any.
    fn build_legacy_reactive_declaration(&self) -> Option<Js<'a>> {
        let b = self.b;
        let mut declarators = Vec::new();
        let mut declared_names = FxHashSet::default();
        for statement in &self.analysis.reactive_statements {
            let Some(target) = get_assignment_target(statement.node) else { continue };
            for identifier in target.extract_identifiers() {
                if let Some(binding) = self.analysis.scopes.get_binding(identifier)
                    && binding.kind == BindingKind::LegacyReactive
                    && declared_names.insert(identifier.get_text())
                {
                    declarators.push(b.declarator(identifier, None));
                }
            }
        }
        if declarators.is_empty() {
            return None;
        }
        Some(b.variable_declaration(VariableDeclarationKind::Let, &declarators))
    }

    /// Wraps `template` in a loop that renders it again whenever a child component has written to a binding.
    /// Snippet declarations stay outside the loop.
    fn build_fixed_point_loop(&self, template: NodeList<'a>) -> NodeList<'a> {
        let b = self.b;
        let inner_renderer = b.id("$$inner_renderer");
        let (mut statements, render_statements): (NodeList, NodeList) =
            template.into_iter().partition(|statement| statement.as_function().is_some());
        let iteration = b.block(&[
            b.expression_statement(b.assign("$$settled", b.boolean(true))),
            b.expression_statement(b.assign(inner_renderer, call!(b, "$$renderer.copy"))),
            call_statement!(b, "$$render_inner", inner_renderer),
        ]);
        statements.extend([
            b.let_("$$settled", b.boolean(true)),
            b.let_(inner_renderer, None),
            b.function_declaration("$$render_inner", &[self.build_renderer_id()], b.block(&render_statements)),
            b.node(JsNodeKind::DoWhile { body: iteration, test: b.not("$$settled") }),
            call_statement!(b, "$$renderer.subsume", inner_renderer),
        ]);
        statements
    }
}

/// Returns `left` if `statement` is `$: left = right`.
fn get_assignment_target(statement: Js<'_>) -> Option<Js<'_>> {
    let JsNodeKind::Labeled { body, .. } = statement.kind else { return None };
    let JsNodeKind::ExpressionStatement(expression) = body.kind else { return None };
    let JsNodeKind::Assignment { left, .. } = expression.kind else { return None };
    Some(left)
}
