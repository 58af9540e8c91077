//! Renders `bind:group`. The inputs that bind the same keypath share a list in `$$binding_groups`.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/Element/Binding.js`.

use sv_quote::js;
use sv_syntax::js::{Js, JsNodeKind};

use crate::dom::Renderer;
use crate::names::{Name, NameSet};
use crate::tree::{Binding, Node, NodeKind, TemplateScope, TemplateVariableKind};

#[derive(Clone, Copy)]
pub struct BindingGroup<'a> {
    /// The `{#each}` indexes that the keypath depends on. There is one list of inputs for each combination of values.
    indexes: &'a [Name],
    /// The dynamic dependencies of the collections of the `{#each}` blocks that enclose the first input.
    list_dependencies: &'a [Name],
}

/// The inputs that one block contributes to a group.
pub struct BindingGroupInputs<'a> {
    group_index: usize,
    inputs: Vec<Js<'a>>,
}

/// Formats `expression` as the key of its group. A computed property that is no literal or identifier is omitted.
fn format_keypath(expression: Js) -> String {
    let JsNodeKind::Member { object, property, computed, .. } = expression.kind else {
        return expression.get_text().into();
    };
    let object_path = format_keypath(object);
    let key =
        property.get_identifier_name().map(Into::into).or_else(|| property.to_literal_string()).unwrap_or_default();
    if key.is_empty() {
        object_path
    } else if computed {
        format!("{object_path}.[{key}]")
    } else {
        format!("{object_path}.{key}")
    }
}

impl<'a> Renderer<'a, '_> {
    /// Registers the group of `binding`, a directive of `node`, with the current block. Returns the group's index.
    pub(super) fn join_binding_group(&mut self, node: &'a Node<'a>, binding: &Binding<'a>) -> usize {
        let expression = binding.expression;
        let mut contextual_names = NameSet::default();
        self.collect_contextual_names(expression.contextual_dependencies, expression.scope, &mut contextual_names);
        let mut keypath = format_keypath(expression.node);
        let mut indexes = Vec::new();
        for &name in contextual_names.iter() {
            let context = self.find_each_item(name).map(|item| item.context);
            let list_name = context.map_or(name, |context| context.list_name);
            keypath = [self.component.get_text(list_name), "@", &keypath].concat();
            indexes.push(context.map_or(name, |context| context.index_name));
        }
        let group_index = match self.binding_groups.get_index_of(&keypath) {
            Some(group_index) => group_index,
            None => self.create_binding_group(keypath, &indexes, node),
        };
        let block_groups = &mut self.get_current_block().binding_groups;
        if block_groups.iter().all(|group| group.group_index != group_index) {
            block_groups.push(BindingGroupInputs { group_index, inputs: Vec::new() });
        }
        group_index
    }

    /// Creates the group for `keypath` and returns its index.
    fn create_binding_group(&mut self, keypath: String, indexes: &[Name], first_input: &'a Node<'a>) -> usize {
        let arena = self.b.arena;
        let collections = first_input.iter_ancestors().filter_map(|ancestor| match ancestor.kind.get() {
            NodeKind::EachBlock(each_block) => Some(each_block.expression),
            _ => None,
        });
        let list_dependencies = arena.alloc_slice_copy(&self.component.get_dynamic_dependencies(collections));
        for &index in indexes {
            self.component.add_contextual_member(index);
        }
        let group = BindingGroup { indexes: arena.alloc_slice_copy(indexes), list_dependencies };
        let (group_index, _) = self.binding_groups.insert_full(keypath, group);
        group_index
    }

    /// Adds `names` to `result`, each `{#each}` item followed by the contextual dependencies of its collection.
    fn collect_contextual_names(&self, names: &[Name], scope: &TemplateScope<'a>, result: &mut NameSet) {
        for &name in names {
            if result.insert_name(name)
                && let Some(declaration) = self.component.find_template_variable(scope, name)
                && let TemplateVariableKind::EachBlock(each_block) = declaration.kind
            {
                each_block.has_index_binding.set(true);
                self.collect_contextual_names(each_block.expression.contextual_dependencies, scope, result);
            }
        }
    }

    /// Builds the instance's expression for the inputs of a group, and adds its indexes to `contextual_dependencies`.
    pub(super) fn build_group_inputs_access(
        &self,
        group_index: usize,
        contextual_dependencies: &mut NameSet,
    ) -> Js<'a> {
        let b = self.b;
        let indexes = self.binding_groups[group_index].indexes;
        contextual_dependencies.insert_names(indexes);
        let group = js!(b, "$$binding_groups[%group_index]");
        indexes.iter().fold(group, |object, &index| b.member(object, self.build_identifier(index)))
    }

    /// Adds `input` to a group in the current block. Returns the group's `list_dependencies`, on which it also updates.
    pub(super) fn add_group_input(&mut self, group_index: usize, input: Js<'a>) -> &'a [Name] {
        let groups_name = self.component.names.intern_name("$$binding_groups");
        self.component.add_instance_member(groups_name);
        let block_groups = &mut self.get_current_block().binding_groups;
        if let Some(group) = block_groups.iter_mut().find(|group| group.group_index == group_index) {
            group.inputs.push(input);
        }
        self.binding_groups[group_index].list_dependencies
    }

    /// Adds the statements that register and unregister the inputs of the current block.
    pub fn render_binding_groups(&mut self) {
        for BindingGroupInputs { group_index, inputs } in std::mem::take(&mut self.get_current_block().binding_groups) {
            let BindingGroup { indexes, list_dependencies } = self.binding_groups[group_index];
            let groups_name = self.component.names.intern_name("$$binding_groups");
            let handle = self.add_variable("binding_group", None);
            let groups = self.build_reference(groups_name);
            let group = js!(self.b, "%groups[%group_index]");
            if indexes.is_empty() {
                emit!(self, init, "%handle = @init_binding_group(%group);");
            } else {
                let indexes: Vec<_> = indexes.iter().map(|&index| self.build_reference(index)).collect();
                let is_dirty = self.build_dirty_check(list_dependencies);
                emit!(self, init, "%handle = @init_binding_group_dynamic(%group, [%indexes]);");
                emit!(self, update, "if (%is_dirty) %handle.u([%indexes]);");
            }
            emit!(self, hydrate, "%handle.p(%inputs);");
            emit!(self, destroy, "%handle.r();");
        }
    }
}
