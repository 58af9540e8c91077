//! Moves the declarations that are identical for every instance to the module scope.
//!
//! Upstream (Svelte 4): `compile/Component.js`.

use rustc_hash::FxHashMap;
use sv_analysis::Scopes;
use sv_syntax::js::{Js, JsNodeKind, VariableDeclarationKind};

use crate::names::Name;
use crate::{Component, VariableFlags};

#[derive(Clone, Copy)]
enum HoistState<'a> {
    Unvisited(Js<'a>),
    /// Also the state during the visit, so that no function in a cycle is hoisted.
    NotHoistable,
    Hoistable,
}

/// The state of each top-level function declaration.
type HoistStates<'a> = FxHashMap<Name, HoistState<'a>>;

impl<'a> Component<'a> {
    pub(super) fn hoist_instance_declarations(&mut self) {
        let mut statements = std::mem::take(&mut self.scripts.instance);
        statements.retain(|statement| !self.hoist_literal_declaration(statement));
        self.hoist_functions(&mut statements);
        self.scripts.instance = statements;
        self.mark_hoistable_imports();
    }

    /// Hoists `statement` if it initializes only constant variables with literals. Returns whether it did.
    fn hoist_literal_declaration(&mut self, statement: Js<'a>) -> bool {
        let JsNodeKind::VariableDeclaration { kind, .. } = statement.kind else { return false };
        // `$inject_state` can assign to a `let` or `var` of a running instance.
        if self.compile_options.dev && kind != VariableDeclarationKind::Const {
            return false;
        }
        if !statement.iter_declarators().all(|(_, init)| init.is_some_and(|init| init.is_literal())) {
            return false;
        }
        let identifiers = statement.extract_declared_identifiers();
        let is_hoistable = |id: &Js<'a>| {
            !self.get_flags_by_text(id.get_text()).intersects(VariableFlags::REASSIGNED | VariableFlags::EXPORTED)
                && self.code_scopes.scopes().find_declaration(Scopes::MODULE, id.get_text()).is_none()
        };
        if !identifiers.iter().all(is_hoistable) {
            return false;
        }
        for id in identifiers {
            let name = self.names.intern_name(id.get_text());
            self.add_flags(name, VariableFlags::HOISTABLE);
        }
        self.scripts.fully_hoisted.push(statement);
        true
    }

    fn hoist_functions(&mut self, statements: &mut Vec<Js<'a>>) {
        let mut states = HoistStates::default();
        for &statement in statements.iter() {
            if let Some(name) = self.get_function_name(statement) {
                states.insert(name, HoistState::Unvisited(statement));
            }
        }
        statements.retain(|statement| match self.get_function_name(statement) {
            Some(name) if self.can_hoist_function(name, &mut states) => {
                self.add_flags(name, VariableFlags::HOISTABLE);
                self.scripts.fully_hoisted.push(statement);
                false
            }
            _ => true,
        });
    }

    fn get_function_name(&mut self, statement: Js<'a>) -> Option<Name> {
        Some(self.names.intern_name(statement.as_function()?.id?.get_text()))
    }

    fn mark_hoistable_imports(&mut self) {
        for index in 0..self.scripts.imports.len() {
            let JsNodeKind::ImportDeclaration(import) = self.scripts.imports[index].kind else { continue };
            for specifier in import.specifiers {
                let name = self.names.intern_name(specifier.local.get_text());
                let flags = self.get_flags(name);
                if !flags.contains(VariableFlags::MUTATED) || flags.contains(VariableFlags::SUBSCRIBABLE) {
                    self.add_flags(name, VariableFlags::HOISTABLE);
                }
            }
        }
    }

    fn can_hoist_function(&self, name: Name, states: &mut HoistStates<'a>) -> bool {
        match states.get(&name) {
            Some(&HoistState::Unvisited(function)) => {
                states.insert(name, HoistState::NotHoistable);
                let is_hoistable = !self.has_instance_reference(function, name, states);
                if is_hoistable {
                    states.insert(name, HoistState::Hoistable);
                }
                is_hoistable
            }
            Some(HoistState::Hoistable) => true,
            Some(HoistState::NotHoistable) | None => false,
        }
    }

    /// Whether `node`, which is part of the function `function_name`, references state of the instance.
    fn has_instance_reference(&self, node: Js<'a>, function_name: Name, states: &mut HoistStates<'a>) -> bool {
        let Some(text) = node.get_identifier_name() else {
            return node.has_child_matching(|child| self.has_instance_reference(child, function_name, states));
        };
        let Some(name) = self.names.find_name(text) else { return false };
        if self.scripts.injected_reactive_names.contains_name(name) {
            return true;
        }
        match self.code_scopes.scopes().get_binding(node).map(|binding| binding.scope) {
            Some(Scopes::INSTANCE) => {
                let flags = self.get_flags(name);
                flags.intersects(VariableFlags::CHANGED)
                    || name != function_name
                        && !flags.contains(VariableFlags::HOISTABLE)
                        && !self.can_hoist_function(name, states)
            }
            Some(_) => false,
            None => text.starts_with('$'),
        }
    }
}
