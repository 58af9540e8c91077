//! Lowers `{@html}`, `{@const}`, `{@debug}`, declaration tags and `{$inspect(…)}`.
//!
//! Upstream: `phases/3-transform/client/visitors/HtmlTag.js`, `phases/3-transform/client/visitors/ConstTag.js`,
//! `phases/3-transform/client/visitors/DebugTag.js`, `phases/3-transform/client/visitors/DeclarationTag.js`,
//! `phases/3-transform/client/visitors/ExpressionTag.js`.

use sv_analysis::Blocker;
use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::ast::*;
use sv_syntax::js::{Js, JsNodeKind};

use super::memoizer::create_derived;
use super::{BlockAnchor, BlockExpression};
use crate::CompilationUnit;
use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{Backend, StepBuilders, build_async_thunk, build_saved_await};

impl<'a> Client<'a> {
    pub(super) fn visit_inspect_tag(&mut self, tag: &Tag<'a>) {
        let call = self.lower_node(tag.expression.node);
        let blockers = self.analysis.get_blockers(tag.expression.id);
        if blockers.is_empty() {
            self.push_init_expression(call);
        } else {
            self.push_init(self.build_blocked_effect(call, &blockers));
        }
    }

    pub(super) fn visit_debug_tag(&mut self, tag: &DebugTag<'a>) {
        let b = self.b;
        let properties = b.collect_slice(tag.identifiers.iter().map(|identifier| {
            let mut snapshot = call!(b, runtime::SNAPSHOT, self.lower_node(identifier));
            if !self.analysis.runes {
                snapshot = call!(b, runtime::UNTRACK, b.thunk(snapshot));
            }
            b.property(identifier.get_text(), snapshot)
        }));
        let body = b.block(&[call_statement!(b, "console.log", b.object(properties)), b.node(JsNodeKind::Debugger)]);
        self.push_init(self.build_blocked_effect(body, &self.get_debug_tag_blockers(tag)));
    }

    /// Builds a template effect that runs `body` after `blockers` have resolved.
    fn build_blocked_effect(&self, body: Js<'a>, blockers: &[Blocker<'a>]) -> Js<'a> {
        let b = self.b;
        if blockers.is_empty() {
            return call_statement!(b, runtime::TEMPLATE_EFFECT, b.thunk(body));
        }
        let no_values = b.array(&[]);
        let blockers = self.build_blocker_array(blockers);
        call_statement!(b, runtime::TEMPLATE_EFFECT, b.thunk(body), no_values, no_values, blockers)
    }

    pub(super) fn visit_html_tag(&mut self, tag: &Tag<'a>, anchor: BlockAnchor<'a>) {
        let b = self.b;
        let is_controlled = anchor.is_controlled();
        if !is_controlled {
            self.template.push_anchor();
        }
        let value = self.build_expression(tag.expression);
        let html = BlockExpression { id: tag.expression.id, value, resolved_name: "$$html" };
        let statement = call_statement!(
            b,
            runtime::HTML,
            anchor.get_node(),
            b.thunk(self.build_resolved_value(html)),
            b.optional_true(is_controlled),
            b.optional_true(!is_controlled && self.get_namespace() == Namespace::Svg),
            b.optional_true(!is_controlled && self.get_namespace() == Namespace::MathMl),
            b.optional_true(self.is_ignored(tag.span, "hydration_html_changed")),
            self.build_dev_location(tag.span.start)
        );
        self.push_init(self.wrap_in_async(anchor.get_node(), html, &[statement]));
    }

    pub(super) fn visit_const_tag(&mut self, tag: &Tag<'a>) {
        let Some((pattern, Some(init))) = tag.expression.node.iter_declarators().next() else { return };
        let init = Expression { node: init, ..tag.expression };
        if let Some(name) = pattern.get_identifier_name() {
            let value = self.build_expression(init);
            self.set_transform(pattern, BindingTransform::ReadonlySignal);
            self.add_const_declaration(tag.expression, pattern, value, name);
        } else {
            let signal = self.generate_id("computed_const");
            let body = self.build_const_destructuring(pattern, init, signal);
            self.add_const_declaration(tag.expression, signal, body, "[@const]");
        }
    }

    /// Builds a function body that returns an object with the variables of `pattern = init`. Later reads of those
    /// variables become reads of properties of `signal`.
    fn build_const_destructuring(&mut self, pattern: Js<'a>, init: Expression<'a>, signal: Js<'a>) -> Js<'a> {
        let b = self.b;
        let identifiers = pattern.extract_identifiers();
        for identifier in &identifiers {
            self.set_transform(identifier, BindingTransform::Plain);
        }
        let value = self.build_expression(init);
        let body = match pattern.kind {
            JsNodeKind::ObjectPattern(properties)
                if self.analysis.features.contains(Feature::CONST_TAG_SKIPS_SHORTHAND_PATTERN)
                    && properties.iter().all(|property| is_shorthand(property)) =>
            {
                b.block(&[b.return_statement(value)])
            }
            _ => b.block(&[
                b.const_(self.lower_node(pattern), value),
                b.return_statement(b.shorthand_object(&identifiers)),
            ]),
        };
        for identifier in identifiers {
            self.set_transform(identifier, BindingTransform::SignalProperty(signal));
        }
        body
    }

    /// Declares `identifier` as a derived of `value`, for the `{@const}` `tag`.
    fn add_const_declaration(&mut self, tag: Expression<'a>, identifier: Js<'a>, value: Js<'a>, label: &'a str) {
        let b = self.b;
        let id = tag.id;
        let signal = if self.analysis.get_expression_metadata(id).has_await {
            self.build_async_const_signal(value, label)
        } else {
            self.build_tagged_signal(create_derived(self.unit, value), label)
        };
        if self.declarations.async_consts.needs_const_steps(self.unit, tag) {
            return self.add_const_steps(tag, identifier, signal);
        }
        self.add_tag_declaration(id, b.const_(identifier, signal));
        // An eager read throws at the declaration if `value` reads a variable before its initialization.
        if self.options.dev && !self.analysis.async_declaration_tags.contains_key(&id) {
            self.declarations.consts.push(b.expression_statement(self.build_get_call(identifier)));
        }
    }

    fn build_async_const_signal(&self, value: Js<'a>, label: &'a str) -> Js<'a> {
        let b = self.b;
        let function = build_async_thunk(self.unit, value);
        if self.analysis.features.contains(Feature::ASYNC_SAVES_BY_EFFECTS) {
            b.await_expression(call!(b, runtime::ASYNC_DERIVED, function, self.build_dev_string(label)))
        } else {
            self.build_tagged_signal(build_saved_await(b, call!(b, runtime::ASYNC_DERIVED, function)), label)
        }
    }

    /// Declares `identifier` and assigns `signal` to it in a step, before `CONST_TAG_BLOCKERS_FROM_ANALYSIS`.
    fn add_const_steps(&mut self, tag: Expression<'a>, identifier: Js<'a>, signal: Js<'a>) {
        let b = self.b;
        self.declarations.consts.push(b.let_(identifier, None));
        let mut body = b.assign(identifier, signal);
        if self.options.dev {
            body = b.block(&[b.expression_statement(body), b.expression_statement(self.build_get_call(identifier))]);
        }
        self.declarations.async_consts.add_const_steps(self.unit, tag, body, create_step_builders());
    }

    pub(super) fn visit_declaration_tag(&mut self, tag: &Tag<'a>) {
        let declaration = self.lower_node(tag.expression.node);
        self.add_tag_declaration(tag.expression.id, declaration);
    }

    /// Adds the lowered `declaration` of the tag with the expression `id` to the fragment (`add_async_declaration`).
    fn add_tag_declaration(&mut self, id: ExpressionId, declaration: Js<'a>) {
        let consts = &mut self.declarations.consts;
        self.declarations.async_consts.add_declaration(self.unit, id, declaration, consts, create_step_builders());
    }
}

fn create_step_builders<'a>() -> StepBuilders<'a> {
    StepBuilders { build_promise: build_blockers_promise, build_async_thunk }
}

/// Builds a promise that resolves after all `blockers`.
fn build_blockers_promise<'a>(unit: &CompilationUnit<'a>, blockers: &[Blocker<'a>]) -> Js<'a> {
    match *blockers {
        [blocker] => unit.b.static_member(unit.build_blocker(blocker), "promise"),
        _ => call!(unit.b, runtime::WAIT, unit.build_blocker_array(blockers)),
    }
}

/// Whether the pattern property `property` is `name` or `name: name`.
fn is_shorthand(property: Js) -> bool {
    let JsNodeKind::Property { key, value, .. } = property.kind else { return false };
    matches!(key.kind, JsNodeKind::IdentifierName(name) if value.get_identifier_name() == Some(name))
}
