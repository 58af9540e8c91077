//! Tracks the indirect dependencies of a `<select>` value: it has to be reapplied when an `<option>` value changes.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/handle_select_value_binding.js`,
//! `compile/render_dom/wrappers/Element/Attribute.js`.

use crate::dom::Renderer;
use crate::names::{Name, NameSet};
use crate::tree::Attribute;

impl<'a> Renderer<'a, '_> {
    /// Records `dependencies` as those of the value of the `<select>` that is being wrapped.
    pub(super) fn set_select_dependencies(&mut self, dependencies: &'a [Name]) {
        self.select_dependencies = dependencies;
        for &name in dependencies {
            self.indirect_dependencies.insert(name, NameSet::default());
        }
    }

    /// Makes the enclosing `<select>` depend on the script variables in `attribute`, the `value` of an `<option>`.
    pub(super) fn add_option_dependencies(&mut self, attribute: &Attribute<'a>) {
        let Some(expression) = attribute.iter_expressions().next() else { return };
        let is_script_variable = |&name: &Name| self.component.find_template_variable(expression.scope, name).is_none();
        let dependencies: Vec<_> = attribute.dependencies.iter().copied().filter(is_script_variable).collect();
        for &name in self.select_dependencies {
            self.indirect_dependencies.entry(name).or_default().insert_names(&dependencies);
        }
    }

    /// Returns `names` followed by their indirect dependencies.
    pub(super) fn with_indirect_dependencies(&self, mut names: NameSet) -> NameSet {
        if self.indirect_dependencies.is_empty() {
            return names;
        }
        for index in 0..names.len() {
            if let Some(dependencies) = self.indirect_dependencies.get(&names[index]) {
                names.insert_names(dependencies);
            }
        }
        names
    }
}
