//! Renders `class:` and `style:` directives.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/index.js`.

use sv_quote::{js, statements};
use sv_syntax::js::Js;

use super::ElementWrapper;
use crate::dom::Renderer;
use crate::dom::expression::CachedValue;
use crate::names::{Name, NameSet};
use crate::tree::{ClassDirective, Element};

impl<'a> Renderer<'a, '_> {
    pub(super) fn add_classes_and_styles(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>) {
        let element = wrapper.element;
        if !element.directives.classes.is_empty() {
            self.add_class_directives(variable, wrapper);
        }
        if !element.directives.styles.is_empty() {
            self.add_style_directives(variable, element);
        }
        // A spread can overwrite `class`, and with it the scope class.
        if element.is_scoped.get() && element.has_spread() {
            let scope_class = self.component.compile_options.scope_class;
            let toggle = statements!(self.b, "@toggle_class(%variable, '%scope_class', true);");
            let block = self.get_current_block();
            block.hydrate.push(toggle);
            block.update.push(toggle);
        }
    }

    /// Returns the dynamic dependencies of the attribute `name`, `class` or `style`. An update of that attribute
    /// overwrites the effect of the corresponding directives, so they also update on these.
    fn get_overwriting_dependencies(&self, element: &Element<'a>, name: &str) -> NameSet {
        if element.tag_expression.is_some() {
            return NameSet::default();
        }
        let attributes = element.attributes.get().iter().filter(|attribute| attribute.name == name);
        self.component.get_dynamic_dependencies(attributes.flat_map(|attribute| attribute.iter_expressions()))
    }

    fn add_class_directives(&mut self, variable: Js<'a>, wrapper: &ElementWrapper<'a>) {
        let element = wrapper.element;
        let attribute_dependencies = self.get_overwriting_dependencies(element, "class");
        let is_always_overwritten =
            wrapper.has_dynamic_attribute && (element.tag_expression.is_some() || element.has_spread());
        for &ClassDirective { name, expression } in element.directives.classes {
            let value = self.lower_expression(expression);
            let toggle = statements!(self.b, "@toggle_class(%variable, '%name', %value);");
            self.get_current_block().hydrate.push(toggle);
            if is_always_overwritten {
                self.get_current_block().update.push(toggle);
                continue;
            }
            let dependencies: NameSet = attribute_dependencies.iter().chain(expression.dependencies).copied().collect();
            let can_change =
                |&name: &Name| self.component.get_flags(name).is_empty() || self.component.is_dynamic(name);
            if dependencies.iter().any(can_change) {
                let is_dirty = self.build_dirty_check(&dependencies);
                let condition = self.with_current_check(is_dirty);
                emit!(self, update, "if (%condition) { %*toggle }");
            }
        }
    }

    fn add_style_directives(&mut self, variable: Js<'a>, element: &Element<'a>) {
        let b = self.b;
        let attribute_dependencies = self.get_overwriting_dependencies(element, "style");
        let mut style_changed_flag = None;
        for style in element.directives.styles {
            let name = style.name;
            let expression = self.lower_expression(style.value);
            let mut cache = None;
            if style.is_interpolated {
                let base_name = b.alloc_str(format!("style_{}", name.replace('-', "_")));
                cache = Some(self.add_variable(base_name, Some(expression)));
            }
            let value = CachedValue { expression, cache };
            let important_flag = style.is_important.then_some(1);
            let set_style =
                statements!(b, "@set_style(%variable, '%name', %{value.get_updated_value()}, %important_flag);");
            self.get_current_block().hydrate.push(set_style);

            let mut dependencies = self.component.get_dynamic_dependencies([style.value]);
            dependencies.insert_names(&attribute_dependencies);
            if element.has_spread() {
                if let Some(cache) = cache
                    && !dependencies.is_empty()
                {
                    let is_dirty = self.build_dirty_check(&dependencies);
                    emit!(self, update, "if (%is_dirty) { %cache = %expression; }");
                }
                self.get_current_block().update.push(set_style);
            } else if !dependencies.is_empty() {
                if style_changed_flag.is_none() && !attribute_dependencies.is_empty() {
                    style_changed_flag = Some(self.generate_local_name("style_changed"));
                    let is_dirty = self.build_dirty_check(&attribute_dependencies);
                    emit!(self, update, "const %style_changed_flag = %is_dirty;");
                }
                let mut condition = value.with_change_check(b, self.build_dirty_check(&dependencies));
                if let Some(flag) = style_changed_flag {
                    condition = js!(b, "%condition || %flag");
                }
                emit!(self, update, "if (%condition) { %*set_style }");
            }
        }
    }
}
