//! Builds the two directions of a `bind:` directive: the assignment to its expression, and the update of the DOM.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/Binding.js`,
//! `compile/render_dom/wrappers/shared/mark_each_block_bindings.js`.

use sv_base::html::is_content_editable_binding;
use sv_emit::Builder;
use sv_quote::{js, statements};
use sv_syntax::js::{Js, LogicalOperator};

use super::ElementWrapper;
use crate::dom::Renderer;
use crate::html;
use crate::invalidate::ExecutionPhase;
use crate::names::{Name, NameSet};
use crate::runtime::replace_root_object;
use crate::tree::{Binding, Element, Node, TemplateVariableKind};

pub struct BindingWrapper<'a> {
    pub binding: &'a Binding<'a>,
    /// The bound expression, lowered to read from `ctx`.
    pub value: Js<'a>,
    /// The statements of the instance that assign to the bound expression.
    mutation: Js<'a>,
    /// The context members that `mutation` reads.
    pub contextual_dependencies: &'a [Name],
    /// For `bind:group`, the index in `$$binding_groups`.
    group_index: Option<usize>,
}

fn has_multiple_attribute(select: &Element) -> bool {
    select.get_static_attribute("multiple").is_some_and(|multiple| multiple.is_true())
}

/// Builds the expression that writes the value of `wrapper` to the element in `variable`.
fn build_dom_updater<'a>(b: Builder<'a>, variable: Js<'a>, element: &Element, wrapper: &BindingWrapper<'a>) -> Js<'a> {
    let value = wrapper.value;
    if element.name == "select" {
        let select = if has_multiple_attribute(element) { js!(b, "@select_options") } else { js!(b, "@select_option") };
        return js!(b, "%select(%variable, %value)");
    }
    match wrapper.binding.name {
        "group" if element.get_input_type() == Some("checkbox") => {
            js!(b, "%variable.checked = ~(%value || []).indexOf(%variable.__value)")
        }
        "group" => js!(b, "%variable.checked = %variable.__value === %value"),
        "value" => js!(b, "@set_input_value(%variable, %value)"),
        name => b.assign(b.static_member(variable, name), value),
    }
}

impl<'a> Renderer<'a, '_> {
    /// Flags each `{#each}` block whose item `binding` references, so that its context has the list and the index.
    pub fn mark_each_block_bindings(&self, binding: &Binding<'a>) {
        let expression = binding.expression;
        for &name in expression.contextual_dependencies {
            if let Some(declaration) = self.component.find_template_variable(expression.scope, name)
                && let TemplateVariableKind::EachBlock(each_block) = declaration.kind
            {
                each_block.has_binding.set(true);
            }
        }
    }

    /// Wraps `binding`, a directive of `node`. `element` is `None` if `node` is a component.
    pub fn wrap_binding(
        &mut self,
        node: &'a Node<'a>,
        element: Option<&Element<'a>>,
        binding: &'a Binding<'a>,
    ) -> BindingWrapper<'a> {
        let b = self.b;
        let expression = binding.expression;
        self.add_dependencies(expression.dependencies);
        if element.is_some_and(|element| element.name == "select") {
            self.set_select_dependencies(expression.dependencies);
        }
        self.mark_each_block_bindings(binding);
        let group_index = if binding.name == "group" { Some(self.join_binding_group(node, binding)) } else { None };

        let mut contextual_dependencies: NameSet = expression.contextual_dependencies.iter().copied().collect();
        let mut assignee = expression.node;
        let mut root_variable = self.component.get_text(binding.root_name);
        if let Some(item) = self.find_each_item(binding.root_name) {
            let list_and_index = [item.context.list_name, item.context.index_name];
            let names = contextual_dependencies.iter().copied().chain(list_and_index);
            contextual_dependencies = names.filter(|&name| name != binding.root_name).collect();
            assignee = replace_root_object(b, assignee, item.access);
            root_variable =
                item.context.each_block.expression.node.get_root_object().get_identifier_name().unwrap_or_default();
        }
        let new_value = match element {
            Some(element) if binding.name != "this" => {
                self.build_value_from_dom(element, binding.name, group_index, &mut contextual_dependencies)
            }
            _ => b.id("$$value"),
        };
        let store_update = root_variable.strip_prefix('$').map(|store| statements!(b, "%store.set(%root_variable);"));
        BindingWrapper {
            binding,
            value: self.lower_expression(expression),
            mutation: statements!(b, "%assignee = %new_value; %*store_update"),
            contextual_dependencies: b.arena.alloc_slice_copy(&contextual_dependencies),
            group_index,
        }
    }

    /// Builds the expression that reads the value of the binding `name` from `this`, and adds the context members that
    /// it needs to `contextual_dependencies`.
    fn build_value_from_dom(
        &self,
        element: &Element<'a>,
        name: &'a str,
        group_index: Option<usize>,
        contextual_dependencies: &mut NameSet,
    ) -> Js<'a> {
        let b = self.b;
        let property = b.identifier_name(name);
        let input_type = element.get_input_type();
        if html::is_resize_observer_binding(name) {
            js!(b, "@ResizeObserverSingleton.entries.get(this)?.%property")
        } else if element.name == "select" && has_multiple_attribute(element) {
            js!(b, "@select_multiple_value(this)")
        } else if element.name == "select" {
            js!(b, "@select_value(this)")
        } else if let Some(group_index) = group_index {
            if input_type == Some("checkbox") {
                let inputs = self.build_group_inputs_access(group_index, contextual_dependencies);
                js!(b, "@get_binding_group_value(%inputs, this.__value, this.checked)")
            } else {
                js!(b, "this.__value")
            }
        } else if matches!(input_type, Some("number" | "range")) {
            js!(b, "@to_number(this.%property)")
        } else if matches!(name, "buffered" | "played" | "seekable") {
            js!(b, "@time_ranges_to_array(this.%property)")
        } else {
            js!(b, "this.%property")
        }
    }

    /// Builds the body of an instance function with `parameters` that assigns to the expression of each of `wrappers`
    /// and invalidates the affected variables.
    pub fn build_binding_mutations(&mut self, wrappers: &[&BindingWrapper<'a>], parameters: &[Name]) -> Js<'a> {
        let mut invalidated_names = NameSet::default();
        for BindingWrapper { binding, .. } in wrappers {
            let names = match self.component.find_template_variable(binding.expression.scope, binding.root_name) {
                Some(declaration) => declaration.dependencies,
                None => std::slice::from_ref(&binding.root_name),
            };
            invalidated_names.insert_names(&self.with_indirect_dependencies(names.iter().copied().collect()));
        }
        let mut body: Vec<_> = wrappers.iter().map(|wrapper| wrapper.mutation).collect();
        for &name in invalidated_names.iter() {
            if !parameters.contains(&name)
                && !self.component.get_text(name).starts_with('$')
                && let Some(invalidation) = self.component.invalidate_variable(name, None, ExecutionPhase::Update)
            {
                body.push(self.b.expression_statement(invalidation));
            }
        }
        self.component.has_reactive_assignments = true;
        self.b.node_list(&body)
    }

    /// Writes the value of `wrapper` to the element in `variable` on mount and on updates. `lock` is the variable that
    /// is true while the element reports its `currentTime`.
    pub(super) fn add_dom_update(
        &mut self,
        variable: Js<'a>,
        element_wrapper: &ElementWrapper<'a>,
        wrapper: &BindingWrapper<'a>,
        lock: Option<Js<'a>>,
    ) {
        let b = self.b;
        let element = element_wrapper.element;
        let name = wrapper.binding.name;
        let value = wrapper.value;
        let direct_dependencies = wrapper.binding.expression.dependencies.iter().copied().collect();
        let mut dependencies = self.with_indirect_dependencies(direct_dependencies);
        if let Some(group_index) = wrapper.group_index {
            dependencies.insert_names(self.add_group_input(group_index, variable));
        }
        if html::is_readonly_media_binding(name) {
            return;
        }

        let dom_value = b.static_member(variable, name);
        let mut conditions = Vec::new();
        if name == "currentTime"
            && let Some(lock) = lock
        {
            conditions.push(b.not(lock));
        }
        if !dependencies.is_empty() {
            conditions.push(self.build_dirty_check(&dependencies));
        }
        if element.name == "input" {
            match element.get_input_type() {
                None | Some("" | "email" | "password" | "search" | "text" | "url") => {
                    conditions.push(js!(b, "%dom_value !== %value"));
                }
                Some("number") => conditions.push(js!(b, "@to_number(%dom_value) !== %value")),
                Some(_) => {}
            }
        }
        let mut updater = build_dom_updater(b, variable, element, wrapper);
        if element.name == "select" && !has_multiple_attribute(element) {
            emit!(self, mount, "@select_option(%variable, %value, true);");
        } else if is_content_editable_binding(name) {
            conditions.push(js!(b, "%value !== %dom_value"));
            emit!(self, mount, "if (%value !== void 0) { %updater; }");
        } else if name == "currentTime" {
            conditions.push(js!(b, "!@_isNaN(%value)"));
        } else if matches!(name, "playbackRate" | "volume") {
            conditions.push(js!(b, "!@_isNaN(%value)"));
            emit!(self, mount, "if (!@_isNaN(%value)) { %updater; }");
        } else if name == "paused" {
            let is_paused = self.add_suffixed_variable(variable, "_is_paused", Some(b.boolean(true)));
            conditions.push(js!(b, "%is_paused !== (%is_paused = %value)"));
            updater = js!(b, "%variable[%is_paused ? 'pause' : 'play']()");
        } else {
            emit!(self, mount, "%updater;");
        }

        let condition = conditions.into_iter().reduce(|left, right| b.logical(left, LogicalOperator::And, right));
        let value_changed_flag = wrapper.group_index.and(element_wrapper.value_changed_flag.get());
        match (condition, value_changed_flag) {
            (Some(condition), Some(flag)) => emit!(self, update, "if (%flag || %condition) { %updater; }"),
            (Some(condition), None) => emit!(self, update, "if (%condition) { %updater; }"),
            (None, _) => emit!(self, update, "%updater;"),
        }
    }
}
