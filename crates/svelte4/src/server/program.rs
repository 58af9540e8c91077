//! Builds the `create_ssr_component` call, whose function runs the instance script and returns the HTML.
//!
//! Upstream (Svelte 4): `compile/render_ssr/index.js`.

use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind};

use super::ServerRenderer;
use crate::analyze::ReactiveDeclaration;
use crate::instance::{InstanceLowering, StoreSubscription};
use crate::invalidate::ExecutionPhase;
use crate::runtime::build_key;
use crate::{Component, EmbeddedCss, VariableFlags};

impl<'a> ServerRenderer<'a, '_> {
    pub(super) fn build_program(&mut self, template: Js<'a>, css: EmbeddedCss<'a>) -> Js<'a> {
        let b = self.b;
        self.component
            .lower_instance(InstanceLowering { callback_phase: ExecutionPhase::Initialization, build_subscription });
        let component = &*self.component;

        let mut setup = component.declare_reactive_variables();
        if component.get_flags_by_text("$$restProps").contains(VariableFlags::KNOWN) {
            let prop_names = component.build_prop_names();
            setup.push(statements!(b, "let $$restProps = @compute_rest_props($$props, %prop_names);"));
        }
        if component.get_flags_by_text("$$slots").contains(VariableFlags::KNOWN) {
            setup.push(statements!(b, "let $$slots = @compute_slots(#slots);"));
        }
        let teardown = declare_store_values(component, &mut setup);
        setup.extend(&component.scripts.instance);
        for prop in component.iter_props() {
            let name = prop.name;
            let prop_key = build_key(b, prop.export_name.unwrap_or_default());
            let parent_value = b.member("$$props", prop_key);
            let setter = b.member("$$bindings", prop_key);
            setup.push(statements!(b, "if (%parent_value === void 0 && %setter && %name !== void 0) %setter(%name);"));
        }
        let mut css_declaration = None;
        if !css.code.is_empty() {
            setup.push(statements!(b, "$$result.css.add(#css);"));
            let map = css.map.map_or(b.null(), |map| b.string(map));
            css_declaration = Some(statements!(b, "const #css = { code: '%{css.code}', map: %map };"));
        }

        let declarations = component.scripts.reactive_declarations.iter();
        let reactive: Vec<_> = declarations.map(|declaration| self.build_reactive_statement(declaration)).collect();
        let body = if self.has_bindings {
            statements!(
                b,
                "%*setup let $$settled; let $$rendered; let ##previous_head = $$result.head;
                do {
                    $$settled = true; $$result.head = #previous_head; %*reactive $$rendered = %template;
                } while (!$$settled);
                %*teardown return $$rendered;"
            )
        } else {
            statements!(b, "%*setup %*reactive %*teardown return %template;")
        };
        let function = js!(b, "($$result, $$props, $$bindings, ##slots) => { %*body }");
        let module = &component.scripts.module[..];
        let hoisted = &component.scripts.fully_hoisted[..];
        statements!(
            b,
            "%*css_declaration %*module %*hoisted const %{component.name} = @create_ssr_component(%function);"
        )
    }

    fn build_reactive_statement(&self, declaration: &ReactiveDeclaration<'a>) -> Js<'a> {
        match declaration.statement.kind {
            JsNodeKind::Labeled { body, .. } if declaration.has_left_operand => body,
            JsNodeKind::Labeled { body, .. } => statements!(self.b, "$: { %*body }"),
            _ => declaration.statement,
        }
    }
}

/// Adds the declaration of each `$store` to `setup`, then the subscriptions to the stores that the instance script
/// does not declare. Returns the statements that unsubscribe.
fn declare_store_values<'a>(component: &Component<'a>, setup: &mut Vec<Js<'a>>) -> Vec<Js<'a>> {
    let b = component.b;
    let mut subscriptions = Vec::new();
    let mut teardown = Vec::new();
    for StoreSubscription { variable, store, store_flags } in component.get_store_subscriptions() {
        let value = variable.name;
        let unsubscribe = component.get_unsubscribe_name(store);
        if store_flags.contains(VariableFlags::REASSIGNED) {
            let subscribe = component.get_subscribe_name(store);
            setup.push(statements!(
                b,
                "let %value, %unsubscribe = @noop, %subscribe = () =>
                    (%unsubscribe(), %unsubscribe = @subscribe(%store, $$value => %value = $$value), %store);"
            ));
        } else {
            setup.push(statements!(b, "let %value, %unsubscribe;"));
        }
        if store_flags.is_empty() || store_flags.contains(VariableFlags::HOISTABLE) {
            subscriptions.extend(component.build_store_validation(store));
            subscriptions.push(build_subscribe_call(component, store));
        }
        teardown.push(statements!(b, "%unsubscribe();"));
    }
    setup.extend(subscriptions);
    teardown
}

fn build_subscription<'a>(component: &mut Component<'a>, store: &'a str, store_flags: VariableFlags) -> Js<'a> {
    if store_flags.contains(VariableFlags::REASSIGNED) {
        let subscribe = component.get_subscribe_name(store);
        statements!(component.b, "%subscribe();")
    } else {
        build_subscribe_call(component, store)
    }
}

fn build_subscribe_call<'a>(component: &Component<'a>, store: &'a str) -> Js<'a> {
    let value = component.b.concat_strs(["$", store]);
    let unsubscribe = component.get_unsubscribe_name(store);
    statements!(component.b, "%unsubscribe = @subscribe(%store, value => %value = value);")
}
