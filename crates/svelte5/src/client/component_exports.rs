//! Builds `$$exports`, the object that a component returns (`component_returned_object` in Svelte).
//!
//! Upstream: `phases/3-transform/client/transform-client.js`.

use sv_analysis::{Binding, BindingKind, DeclarationKind, Export};
use sv_base::Feature;
use sv_emit::{call, call_statement};
use sv_syntax::js::*;

use super::Client;
use super::binding_transform::ReadMapping;
use crate::runtime;

impl<'a> Client<'a> {
    pub(super) fn build_exported_properties(&mut self) -> Vec<Js<'a>> {
        let b = self.b;
        let analysis = self.analysis;
        let mut properties = Vec::new();
        for export in &analysis.exports {
            self.push_export_properties(export, &mut properties);
        }
        if self.options.accessors {
            for prop in analysis.iter_props() {
                self.push_prop_accessors(prop, &mut properties);
            }
        }
        if self.options.legacy_component_api {
            let name = b.id("$$event_name");
            let callback = b.id("$$event_cb");
            let add_listener = call!(b, runtime::ADD_LEGACY_EVENT_LISTENER, b.id("$$props"), name, callback);
            properties.push(b.property("$set", runtime::UPDATE_LEGACY_PROPS));
            properties.push(b.property("$on", b.arrow(&[name, callback], add_listener)));
        } else if self.options.dev {
            let index =
                if analysis.features.contains(Feature::LEGACY_API_PRECEDES_EXPORTS) { 0 } else { properties.len() };
            properties.insert(index, b.spread(call!(b, runtime::LEGACY_API)));
        }
        properties
    }

    /// Adds a `$.bind_prop` call to `body` for each export, so that a legacy parent can bind to it.
    pub(super) fn push_export_bindings(&mut self, body: &mut Vec<Js<'a>>) {
        let b = self.b;
        for export in &self.analysis.exports {
            let value = self.build_export_read(export);
            body.push(call_statement!(b, runtime::BIND_PROP, b.id("$$props"), b.string(export.exported_name), value));
        }
    }

    fn build_export_read(&mut self, export: &Export<'a>) -> Js<'a> {
        match export.binding {
            Some(id) => self.build_binding_read(id, ReadMapping::Unmapped),
            None => self.b.id(export.name),
        }
    }

    /// Adds a data property for `export`, or a getter with a setter if it is writable.
    fn push_export_properties(&mut self, export: &Export<'a>, properties: &mut Vec<Js<'a>>) {
        let b = self.b;
        let key = export.exported_name;
        let read = self.build_export_read(export);
        let value = b.id("$$value");
        let write = match export.binding.map(|id| &self.analysis.scopes[id]) {
            Some(Binding { declaration_kind: DeclarationKind::Let | DeclarationKind::Var, .. })
                if read.is_identifier() =>
            {
                Some(b.assign(read, value))
            }
            _ if read.is_identifier() && !self.options.dev => {
                properties.push(b.property(key, read));
                return;
            }
            Some(binding) if binding.is_prop() => Some(call!(b, export.name, value)),
            Some(binding) if binding.is_state() => {
                let value = if binding.kind == BindingKind::State { call!(b, runtime::PROXY, value) } else { value };
                Some(call!(b, runtime::SET, b.id(export.name), value))
            }
            _ => None,
        };
        properties.push(b.getter(key, &[b.return_statement(read)]));
        if let Some(write) = write {
            properties.push(b.setter(key, &[b.expression_statement(write)]));
        }
    }

    /// Adds the getter and setter of `prop` for the option `accessors`.
    fn push_prop_accessors(&self, prop: &Binding<'a>, properties: &mut Vec<Js<'a>>) {
        let b = self.b;
        let key = prop.get_prop_name();
        let value = b.id("$$value");
        let parameter = match prop.get_initial_value() {
            Some(default) if self.analysis.runes => {
                b.node(JsNodeKind::AssignmentPattern { left: value, right: default })
            }
            _ => value,
        };
        let setter_body = [call_statement!(b, prop.name, value), call_statement!(b, runtime::FLUSH)];
        properties.push(b.getter(key, &[b.return_statement(call!(b, prop.name))]));
        properties.push(b.setter_with_parameter(key, parameter, &setter_body));
    }
}
