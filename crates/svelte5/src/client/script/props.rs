//! Lowers declarations of props.
//!
//! Upstream: `phases/3-transform/client/visitors/VariableDeclaration.js`, `phases/3-transform/client/utils.js`,
//! `../constants.js`.

use sv_analysis::{Binding, BindingKind};
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::client::{BindingTransform, Client};
use crate::runtime;
use crate::shared::{Backend, NodeList};

const PROPS_IS_IMMUTABLE: u8 = 1;
const PROPS_IS_RUNES: u8 = 2;
const PROPS_IS_UPDATED: u8 = 4;
const PROPS_IS_BINDABLE: u8 = 8;
const PROPS_IS_LAZY_INITIAL: u8 = 16;

impl<'a> Client<'a> {
    /// Adds the declarators that replace `pattern = $props()` to `output`.
    pub(super) fn lower_props_declarator(&mut self, pattern: Js<'a>, output: &mut NodeList<'a>) {
        let b = self.b;
        let mut excluded_keys: Vec<_> = self.iter_internal_prop_names().map(|name| b.string(name)).collect();
        let JsNodeKind::ObjectPattern(properties) = pattern.kind else {
            output.push(self.build_rest_props_declarator(pattern, &excluded_keys));
            return;
        };
        for property in properties {
            match property.kind {
                JsNodeKind::Rest(argument) => output.push(self.build_rest_props_declarator(argument, &excluded_keys)),
                JsNodeKind::Property { key, value, .. } => {
                    let key = if key.is_literal() { key } else { b.string(key.get_text()) };
                    excluded_keys.push(key);
                    if let Some(declarator) = self.build_prop_declarator(key, value) {
                        output.push(declarator.inherit_comments(b.arena, property));
                    }
                }
                _ => {}
            }
        }
    }

    /// Builds the `$.prop` declarator for the property `key: target`, unless the prop is read from `$$props`.
    fn build_prop_declarator(&mut self, key: Js<'a>, target: Js<'a>) -> Option<Js<'a>> {
        let identifier = if let JsNodeKind::AssignmentPattern { left, .. } = target.kind { left } else { target };
        let id = identifier.get_binding_id()?;
        let BindingTransform::PropSource = self.transforms[id.index()] else { return None };
        let binding = &self.analysis.scopes[id];
        let default = self.lower_prop_default(binding);
        Some(self.b.declarator(identifier, self.get_prop_source(binding, key, default)))
    }

    fn lower_prop_default(&mut self, binding: &Binding<'a>) -> Option<Js<'a>> {
        let default = self.lower_node(binding.get_initial_value()?);
        let needs_proxy = binding.kind == BindingKind::BindableProp && self.analysis.should_proxy(default);
        Some(if needs_proxy { self.build_tagged_proxy(default, binding.name) } else { default })
    }

    fn build_rest_props_declarator(&mut self, identifier: Js<'a>, excluded_keys: &[Js<'a>]) -> Js<'a> {
        let b = self.b;
        let mut excluded = b.array(excluded_keys);
        if self.analysis.features.contains(Feature::REST_PROPS_EXCLUDES_HOISTED) {
            let variable = self.generate_id("rest_excludes");
            self.shared.hoisted.push(b.var(variable, b.new_expression("Set", excluded)));
            excluded = variable;
        }
        let label = self.build_dev_string(identifier.get_text());
        b.declarator(identifier, call!(b, runtime::REST_PROPS, b.id("$$props"), excluded, label))
    }

    /// Builds the `$.prop` call for `binding`. `default` is already lowered.
    pub(super) fn get_prop_source(&self, binding: &Binding<'a>, key: Js<'a>, default: Option<Js<'a>>) -> Js<'a> {
        let b = self.b;
        let options = &self.options;
        let runes = self.analysis.runes;
        let is_updated =
            options.accessors || binding.is_reassigned || (binding.is_mutated && (runes || !options.immutable));
        let is_lazy = default.is_some_and(|default| !default.is_simple_expression());
        let flags = b.bit_flags([
            (options.immutable, PROPS_IS_IMMUTABLE),
            (runes, PROPS_IS_RUNES),
            (is_updated, PROPS_IS_UPDATED),
            (binding.kind == BindingKind::BindableProp, PROPS_IS_BINDABLE),
            (is_lazy, PROPS_IS_LAZY_INITIAL),
        ]);
        let default = default.map(|default| if is_lazy { b.thunk(default) } else { default });
        call!(b, runtime::PROP, b.id("$$props"), key, flags, default)
    }
}
