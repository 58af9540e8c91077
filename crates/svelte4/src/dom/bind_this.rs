//! Renders `bind:this` on an element or a component.
//!
//! Upstream (Svelte 4): `compile/render_dom/wrappers/shared/bind_this.js`.

use sv_quote::{js, statements};
use sv_syntax::js::{Js, LogicalOperator};

use super::Renderer;
use super::element::BindingWrapper;
use crate::names::Name;

/// A variable of a block that holds the previous value of a context member.
pub struct ContextAlias<'a> {
    member: Name,
    variable: &'a str,
}

impl<'a> Renderer<'a, '_> {
    /// Binds `variable`, which holds an element or a component instance. Returns the statement that first assigns it.
    pub fn bind_this(&mut self, variable: Js<'a>, binding: &BindingWrapper<'a>) -> Js<'a> {
        let b = self.b;
        let members = binding.contextual_dependencies;
        let name = self.component.names.generate_unique_name(b.concat_strs([variable.get_text(), "_binding"]));
        let function_name = self.component.get_text(name);
        let callee = self.add_function_to_context(name);
        let mutation = self.build_binding_mutations(&[binding], members);
        let parameters = self.build_parameters(members);
        self.component.scripts.partly_hoisted.push(statements!(
            b,
            "function %function_name($$value, %parameters) {
                @binding_callbacks[$$value ? 'unshift' : 'push'](() => { %*mutation });
            }"
        ));
        if members.is_empty() {
            emit!(self, destroy, "%callee(null);");
            return statements!(b, "%callee(%variable);");
        }

        // When a member changes, the previous assignee has to be set to `null`, which needs the previous values.
        let mut aliases = Vec::with_capacity(members.len());
        let mut alias_updates = Vec::with_capacity(members.len());
        let mut condition = None;
        for &member in members {
            let alias = self.get_or_create_context_alias(member);
            let value = self.build_reference(member);
            let is_changed = js!(b, "%alias !== %value");
            condition = Some(condition.map_or(is_changed, |left| b.logical(left, LogicalOperator::Or, is_changed)));
            aliases.push(alias);
            alias_updates.push(b.expression_statement(b.assign(alias, value)));
        }
        let assign = self.generate_local_name(b.concat_strs(["assign_", variable.get_text()]));
        let unassign = self.generate_local_name(b.concat_strs(["unassign_", variable.get_text()]));
        emit!(
            self,
            init,
            "const %assign = () => %callee(%variable, %aliases); const %unassign = () => %callee(null, %aliases);"
        );
        emit!(self, update, "if (%condition) { %unassign(); %*alias_updates %assign(); }");
        emit!(self, destroy, "%unassign();");
        statements!(b, "%assign();")
    }

    fn get_or_create_context_alias(&mut self, member: Name) -> Js<'a> {
        let b = self.b;
        let block = self.get_block(self.current_block_id);
        if let Some(alias) = block.context_aliases.iter().find(|alias| alias.member == member) {
            return b.id(alias.variable);
        }
        let is_declared = |name: &str| {
            block.variables.iter().any(|variable| variable.as_declarator().is_some_and(|(id, _)| id.get_text() == name))
        };
        let base_name = self.component.get_text(member);
        let mut variable = base_name;
        let mut suffix = 0;
        while is_declared(variable) {
            suffix += 1;
            variable = b.format_numbered_name(b.concat_strs([base_name, "_"]), suffix);
        }
        self.get_current_block().context_aliases.push(ContextAlias { member, variable });
        let value = self.build_reference(member);
        self.declare_variable(b.id(variable), Some(value))
    }
}
