//! The top-level variables of the scripts, which a compile result lists as `vars`.
//!
//! Upstream (Svelte 4): `compile/Component.js`, `compile/render_dom/wrappers/shared/is_dynamic.js`.

use crate::Component;
use crate::names::{Name, is_reserved_keyword};

bitflags::bitflags! {
    /// The first seven flags are `PUBLIC`, and `lib/v4/result.js` reads them by name.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub struct VariableFlags: u32 {
        /// Declared by the compiler.
        const INJECTED = 1;
        const MODULE = 1 << 1;
        const MUTATED = 1 << 2;
        const REASSIGNED = 1 << 3;
        /// Read by the template.
        const REFERENCED = 1 << 4;
        const WRITABLE = 1 << 5;
        const REFERENCED_FROM_SCRIPT = 1 << 6;

        /// Set for every variable. A name without a variable has no flags.
        const KNOWN = 1 << 7;
        /// Has a declaration in a script.
        const DECLARED = 1 << 8;
        const GLOBAL = 1 << 9;
        /// A function that was moved out of the template.
        const INTERNAL = 1 << 10;
        /// Identical for all instances, and therefore not in the context.
        const HOISTABLE = 1 << 11;
        const INITIALISED = 1 << 12;
        const IMPORTED = 1 << 13;
        const EXPORTED = 1 << 14;
        /// A store: the component references `$name`.
        const SUBSCRIBABLE = 1 << 15;
        /// Read by a `$:` statement.
        const REACTIVE_DEPENDENCY = 1 << 16;
        /// A prop whose default value is `true` or `false`.
        const BOOLEAN = 1 << 17;

        const PUBLIC = (1 << 7) - 1;
        const CHANGED = Self::MUTATED.bits() | Self::REASSIGNED.bits();
    }
}

impl VariableFlags {
    /// Whether the variable can receive a new value. A store variable then needs a new subscription.
    pub fn is_replaceable(self) -> bool {
        self.intersects(VariableFlags::REASSIGNED | VariableFlags::EXPORTED)
    }
}

#[derive(Clone, Copy)]
pub struct Variable<'a> {
    pub(crate) id: Name,
    pub name: &'a str,
    pub export_name: Option<&'a str>,
    pub flags: VariableFlags,
}

impl Variable<'_> {
    pub(crate) fn is_prop(&self) -> bool {
        self.flags.contains(VariableFlags::EXPORTED) && !self.flags.contains(VariableFlags::MODULE)
    }
}

impl<'a> Component<'a> {
    pub(crate) fn get_variable_mut(&mut self, name: Name) -> Option<&mut Variable<'a>> {
        self.names[name].variable_index.map(|index| &mut self.variables[index as usize])
    }

    /// Empty if `name` has no variable.
    #[inline]
    pub(crate) fn get_flags(&self, name: Name) -> VariableFlags {
        self.names[name].variable_index.map_or(VariableFlags::empty(), |index| self.variables[index as usize].flags)
    }

    pub(crate) fn get_flags_by_text(&self, text: &str) -> VariableFlags {
        self.names.find_name(text).map_or(VariableFlags::empty(), |name| self.get_flags(name))
    }

    /// Does nothing if `name` has no variable.
    pub(crate) fn add_flags(&mut self, name: Name, flags: VariableFlags) {
        if let Some(variable) = self.get_variable_mut(name) {
            variable.flags |= flags;
        }
    }

    pub(crate) fn add_variable(&mut self, id: Name, flags: VariableFlags) {
        self.names[id].variable_index = Some(self.variables.len() as u32);
        self.variables.push(Variable {
            id,
            name: self.get_text(id),
            export_name: None,
            flags: flags | VariableFlags::KNOWN,
        });
    }

    /// Records that the template references `id`. The first reference to `$store` or `$$props` declares it.
    pub(crate) fn add_reference(&mut self, id: Name) {
        let name = self.get_text(id);
        if self.get_flags(id).contains(VariableFlags::KNOWN) {
            self.add_flags(id, VariableFlags::REFERENCED);
        } else if is_reserved_keyword(name) {
            self.add_variable(id, VariableFlags::INJECTED | VariableFlags::REFERENCED);
        } else if let Some(store) = name.strip_prefix('$') {
            self.add_variable(
                id,
                VariableFlags::INJECTED | VariableFlags::REFERENCED | VariableFlags::MUTATED | VariableFlags::WRITABLE,
            );
            let store = self.names.intern_name(store);
            self.add_flags(store, VariableFlags::REFERENCED | VariableFlags::SUBSCRIBABLE);
        } else {
            if self.compile_options.reports_all_variables {
                self.variables.push(Variable { id, name, export_name: None, flags: VariableFlags::REFERENCED });
            }
            self.names[id].is_used = true;
        }
    }

    /// Whether the variable `name` can change after initialization.
    pub(crate) fn is_dynamic(&self, name: Name) -> bool {
        let flags = self.get_flags(name);
        let can_change = flags.intersects(VariableFlags::CHANGED)
            || flags.contains(VariableFlags::WRITABLE | VariableFlags::EXPORTED);
        can_change && !flags.intersects(VariableFlags::MODULE | VariableFlags::GLOBAL)
            || flags.contains(VariableFlags::INJECTED) && is_reserved_keyword(self.get_text(name))
    }

    pub(crate) fn iter_props(&self) -> impl Iterator<Item = Variable<'a>> + Clone {
        self.variables.iter().copied().filter(Variable::is_prop)
    }

    /// The variables that a compile result lists in `vars`.
    pub fn iter_reported_variables(&self) -> impl Iterator<Item = &Variable<'a>> {
        let is_full_report = self.compile_options.reports_all_variables;
        self.variables.iter().filter(move |variable| {
            is_full_report || !variable.flags.intersects(VariableFlags::GLOBAL | VariableFlags::INTERNAL)
        })
    }
}
