//! Lowers the state fields of a class. `$state` becomes a plain field, and `$derived` a private field with accessors.
//!
//! Upstream: `phases/3-transform/server/visitors/ClassBody.js`,
//! `phases/3-transform/server/visitors/PropertyDefinition.js`,
//! `phases/3-transform/server/visitors/AssignmentExpression.js`.

use sv_analysis::{ClassMetadata, FieldKey, StateField};
use sv_base::Feature;
use sv_syntax::js::*;

use crate::server::Server;
use crate::shared::{self, AccessorKeys, Backend, Proxying};

impl<'a> Server<'a> {
    /// Returns the state field of the enclosing class that `node` defines or accesses.
    fn get_state_field(&self, node: Js<'a>) -> Option<&'a StateField<'a>> {
        self.analysis.classes.get_state_field(self.shared.script_context.class, node)
    }

    /// Whether `node` is `object.#field` for a derived field.
    pub(super) fn is_private_derived(&self, node: Js<'a>) -> bool {
        matches!(node.kind, JsNodeKind::Member { property, .. } if property.is_private_identifier())
            && self.get_state_field(node).is_some_and(|field| field.rune.is_derived())
    }

    pub(super) fn lower_class_members(&mut self, class: &Class<'a>, metadata: &'a ClassMetadata<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let mut members = Vec::with_capacity(class.members.len());
        // A public derived that the constructor declares has no member in the source.
        for field in &metadata.state_fields {
            if field.get_assignment_target().is_some()
                && field.rune.is_derived()
                && let FieldKey::Public(name) = field.key
            {
                members.push(b.private_field(field.backing_name, None));
                members
                    .extend(self.build_derived_accessors(field, AccessorKeys::from_static_key(b.property_key(name))));
            }
        }
        for &member in class.members {
            self.lower_class_member(member, &mut members);
        }
        members
    }

    /// Appends the replacements for `member` to `members`.
    fn lower_class_member(&mut self, member: Js<'a>, members: &mut Vec<Js<'a>>) {
        let b = self.b;
        let JsNodeKind::PropertyDefinition { key, computed, is_static, .. } = member.kind else {
            return members.push(self.lower_node(member));
        };
        let Some(field) = self.get_state_field(member) else { return members.push(self.lower_node(member)) };
        let is_declaration = field.node.is_same_node(member);
        let arguments = field.call.get_arguments();
        if field.rune.is_derived() && !key.is_private_identifier() {
            // Another definition of the same name would shadow the accessors, and is omitted.
            if is_declaration {
                let mut keys = shared::build_accessor_keys(self, key, computed);
                if !self.analysis.features.contains(Feature::SERVER_DERIVED_FIELD_LITERAL_KEYS)
                    && let FieldKey::Public(name) = field.key
                {
                    keys = keys.with_setter(b.property_key(name));
                }
                let signal = self.lower_node(field.call);
                members.push(b.private_field(field.backing_name, Some(signal)).inherit_comments(b.arena, member));
                members.extend(self.build_derived_accessors(field, keys));
            }
        } else if is_declaration && !field.rune.is_derived() && arguments.iter().all(|node| node.is_identifier()) {
            // Svelte does not transform the identifier in `$state(identifier)`, even if it is a derived or a store.
            let key = self.lower_node(key);
            let value = arguments.first().copied();
            members.push(b.replace_node(member, JsNodeKind::PropertyDefinition { key, value, computed, is_static }));
        } else if is_declaration
            && !self.analysis.features.contains(Feature::SERVER_LOWERS_PRIVATE_DERIVED_IDENTIFIER)
            && let &[argument] = arguments
            && argument.is_identifier()
        {
            let value = Some(self.build_derived_signal(field.rune, argument, Feature::DERIVED_FIELD_KEEPS_THUNK));
            members.push(b.replace_node(member, JsNodeKind::PropertyDefinition { key, value, computed, is_static }));
        } else {
            members.push(self.lower_node(member));
        }
    }

    fn build_derived_accessors(&self, field: &StateField<'a>, keys: AccessorKeys<'a>) -> [Js<'a>; 2] {
        let b = self.b;
        let signal = b.this_private_member(field.backing_name);
        let parameter = b.id("$$value");
        let write_statement = b.return_statement(self.build_signal_write(signal, parameter));
        shared::build_accessors(b, keys, self.build_signal_read(signal), parameter, write_statement)
    }

    /// Lowers `left operator right` if it declares a derived field or assigns to a private one.
    pub(super) fn lower_field_assignment(
        &mut self,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        let field = self.get_state_field(left).filter(|field| field.rune.is_derived())?;
        let JsNodeKind::Member { object, computed, .. } = left.kind else { return None };
        if computed && !self.analysis.features.contains(Feature::SERVER_DERIVED_FIELD_LITERAL_KEYS) {
            return None;
        }
        if field.get_assignment_target().is_some_and(|target| target.is_same_node(left)) {
            let signal = self.lower_node(right);
            return Some(shared::assign_state_field(self, field, left, signal));
        }
        if !self.is_private_derived(left) {
            return None;
        }
        if !self.analysis.features.contains(Feature::PRIVATE_FIELD_RECEIVER_LOWERED)
            && matches!(object.kind, JsNodeKind::This)
        {
            return Some(shared::lower_unconditional_private_write(self, operator, left, right, Proxying::Plain));
        }
        Some(shared::lower_private_assignment(self, operator, left, right, Proxying::Plain))
    }
}
