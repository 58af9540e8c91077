//! Builds the initial props of a component, their updates and their bindings.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/InlineComponent/index.js`.

use sv_base::js_value::is_identifier_byte;
use sv_quote::{js, statements};
use sv_syntax::js::{Js, JsNodeKind};

use super::{ComponentStatements, InstanceVariables, SlotTemplateWrapper};
use crate::dom::Renderer;
use crate::invalidate::ExecutionPhase;
use crate::names::{NameSet, replace_with_underscores};
use crate::runtime::{build_key, build_property};
use crate::tree::{Binding, ComponentConstructor, InlineComponent};

pub fn has_spread(inline_component: &InlineComponent) -> bool {
    inline_component.attributes.iter().any(|attribute| attribute.as_spread().is_some())
}

impl<'a> Renderer<'a, '_> {
    /// Builds the properties of the initial props object. If there is a spread, the attributes are assigned later.
    pub(super) fn build_literal_props(
        &mut self,
        inline_component: &InlineComponent<'a>,
        slot_templates: &[&SlotTemplateWrapper<'a>],
    ) -> Vec<Js<'a>> {
        let b = self.b;
        let mut props = Vec::new();
        if !has_spread(inline_component) {
            for attribute in inline_component.attributes {
                props.push(build_property(b, attribute.name, self.lower_attribute_value(attribute)));
            }
        }
        if !slot_templates.is_empty() {
            let slots = b.collect_slice(
                slot_templates.iter().map(|wrapper| build_property(b, wrapper.template.slot_name, wrapper.definition)),
            );
            props.push(b.property("$$slots", b.node(JsNodeKind::Object(slots))));
            props.push(b.property("$$scope", js!(b, "{ ctx: #ctx }")));
        }
        props
    }

    /// Adds the statements that declare `variables.changes` and fill it with the changed attributes and `$$scope`.
    pub(super) fn add_prop_updates(
        &mut self,
        inline_component: &InlineComponent<'a>,
        slot_templates: &[&SlotTemplateWrapper<'a>],
        variables: InstanceVariables<'a>,
        statements: &mut ComponentStatements<'a>,
    ) {
        let b = self.b;
        let changes = variables.changes;
        let has_slots = !slot_templates.is_empty();
        if has_spread(inline_component) {
            self.add_spread_props(inline_component, variables, statements);
        } else {
            for attribute in inline_component.attributes {
                let dependencies = self.component.get_dynamic_dependencies(attribute.iter_expressions());
                if !dependencies.is_empty() {
                    let is_dirty = self.build_dirty_check(&dependencies);
                    let prop = b.member(changes, build_key(b, attribute.name));
                    let value = self.lower_attribute_value(attribute);
                    statements.updates.push(statements!(b, "if (%is_dirty) %prop = %value;"));
                }
            }
            if has_slots || !statements.updates.is_empty() || !inline_component.directives.bindings.is_empty() {
                statements.updates.insert(0, statements!(b, "const %changes = {};"));
            }
        }
        if has_slots {
            let mut dependencies = NameSet::from_iter([self.component.names.intern_name("$$scope")]);
            for wrapper in slot_templates {
                let block_dependencies = &self.get_block(wrapper.fragment.block_id).dependencies;
                dependencies
                    .insert_names(&self.component.get_dynamic_names(block_dependencies, wrapper.template.scope));
            }
            let is_dirty = self.build_dirty_check(&dependencies);
            let update = statements!(b, "if (%is_dirty) { %changes.$$scope = { dirty: #dirty, ctx: #ctx }; }");
            statements.updates.push(update);
        }
    }

    /// Merges the attributes as spread levels: one object for each attribute, in source order.
    fn add_spread_props(
        &mut self,
        inline_component: &InlineComponent<'a>,
        variables: InstanceVariables<'a>,
        statements: &mut ComponentStatements<'a>,
    ) {
        let b = self.b;
        let InstanceVariables { instance, props, changes, .. } = variables;
        let attributes = inline_component.attributes;
        let levels = self.generate_suffixed_id(instance, "_spread_levels");
        let all_dependencies: NameSet =
            attributes.iter().flat_map(|attribute| attribute.dependencies).copied().collect();
        let mut initial_levels = Vec::new();
        let mut updated_levels = Vec::new();
        for (index, attribute) in attributes.iter().enumerate() {
            let value = self.lower_attribute_value(attribute);
            let spread = attribute.as_spread();
            let level = if spread.is_some() { value } else { b.object(&[build_property(b, attribute.name, value)]) };
            initial_levels.push(level);
            let is_object_literal = spread.is_none_or(|spread| matches!(spread.node.kind, JsNodeKind::Object(_)));
            let object = if is_object_literal { level } else { js!(b, "@get_spread_object(%value)") };
            let dependencies = attribute.dependencies;
            if dependencies.is_empty() {
                updated_levels.push(js!(b, "%levels[%index]"));
            } else if dependencies.len() == all_dependencies.len() {
                updated_levels.push(object);
            } else {
                let is_dirty = self.build_dirty_check(dependencies);
                updated_levels.push(js!(b, "%is_dirty && %object"));
            }
        }
        emit!(self, init, "const %levels = [%initial_levels];");
        statements.props_setup.push(statements!(
            b,
            "for (let ##i = 0; #i < %levels.length; #i += 1) { %props = @assign(%props, %levels[#i]); }"
        ));
        if all_dependencies.is_empty() {
            statements.updates.push(statements!(b, "const %changes = {};"));
            return;
        }
        let is_dirty = self.build_dirty_check(&all_dependencies);
        let update = js!(b, "@get_spread_update(%levels, [%updated_levels])");
        if let ComponentConstructor::Dynamic(_) = inline_component.constructor {
            let merge = statements!(b, "if (#dirty !== undefined && %is_dirty) { %props = @assign(%props, %update); }");
            statements.props_setup.push(merge);
        }
        statements.updates.push(statements!(b, "const %changes = %is_dirty ? %update : {};"));
    }

    /// Adds both directions of `binding`, a `bind:` directive other than `bind:this`.
    pub(super) fn bind_prop(
        &mut self,
        binding: &'a Binding<'a>,
        variables: InstanceVariables<'a>,
        statements: &mut ComponentStatements<'a>,
    ) {
        let b = self.b;
        let InstanceVariables { instance, props, changes, .. } = variables;
        let prop_name = binding.name;
        let expression = binding.expression;
        let base_name = replace_with_underscores(b, prop_name, |byte| is_identifier_byte(byte) || !byte.is_ascii());
        let name =
            self.component.names.generate_unique_name(b.concat_strs([instance.get_text(), "_", base_name, "_binding"]));
        let setter = self.component.get_text(name);
        let callee = self.add_function_to_context(name);
        let is_updating = self.add_variable(b.concat_strs(["updating_", base_name]), None);
        let value = self.lower_expression(expression);
        let initial_prop = b.member(props.unwrap_or(changes), build_key(b, prop_name));
        let changed_prop = b.member(changes, build_key(b, prop_name));
        let is_dirty = self.build_dirty_check(expression.dependencies);
        statements.props_setup.push(statements!(b, "if (%value !== void 0) { %initial_prop = %value; }"));
        statements.updates.push(statements!(
            b,
            "if (!%is_updating && %is_dirty) {
                %is_updating = true; %changed_prop = %value; @add_flush_callback(() => %is_updating = false);
            }"
        ));
        self.add_prop_setter(binding, setter, callee);
        let subscription = statements!(b, "@binding_callbacks.push(() => @bind(%instance, '%prop_name', %setter));");
        statements.subscriptions.push(subscription);
    }

    /// Declares two functions named `setter`: that of the instance assigns to the expression of `binding`, and that of
    /// the current block calls it, through `callee`, with the context members that it needs.
    fn add_prop_setter(&mut self, binding: &Binding<'a>, setter: &'a str, callee: Js<'a>) {
        let b = self.b;
        let expression = binding.expression;
        let mut contextual_dependencies = expression.contextual_dependencies.to_vec();
        let mut assignee = expression.node;
        if assignee.is_identifier()
            && !contextual_dependencies.is_empty()
            && let Some(item) = self.find_each_item(binding.root_name)
        {
            contextual_dependencies.extend([item.context.list_name, item.context.index_name]);
            assignee = item.access;
        }
        for &name in &contextual_dependencies {
            self.component.add_contextual_member(name);
        }
        self.get_current_block().maintains_context |= !contextual_dependencies.is_empty();
        let arguments: Vec<_> = contextual_dependencies.iter().map(|&name| self.build_reference(name)).collect();
        emit!(self, init, "function %setter(##value) { %callee(#value, %arguments); }");

        let mut invalidation = None;
        if let Some(&name) = expression.dependencies.first() {
            invalidation = self
                .component
                .invalidate_variable(name, None, ExecutionPhase::Update)
                .map(|call| b.expression_statement(call));
        }
        let mut body = statements!(b, "%assignee = #value; %*invalidation");
        if expression.node.is_member() {
            body = statements!(b, "if ($$self.$$.not_equal(%assignee, #value)) { %*body }");
        }
        let parameters = self.build_parameters(&contextual_dependencies);
        self.component.scripts.partly_hoisted.push(statements!(b, "function %setter(##value, %parameters) { %*body }"));
    }
}
