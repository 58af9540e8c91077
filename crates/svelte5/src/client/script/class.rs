//! Lowers the state fields of classes. Each becomes a private signal, with a getter and a setter if it is public.
//!
//! Upstream: `phases/3-transform/client/visitors/ClassBody.js`,
//! `phases/3-transform/client/visitors/MemberExpression.js`,
//! `phases/3-transform/client/visitors/AssignmentExpression.js`.

use sv_analysis::{ClassMetadata, FieldKey, Rune, StateField};
use sv_base::Feature;
use sv_emit::call;
use sv_syntax::js::*;

use crate::client::Client;
use crate::runtime;
use crate::shared::{self, AccessorKeys, Backend, Proxying};

impl<'a> Client<'a> {
    pub(super) fn lower_class_members(&mut self, class: &Class<'a>, metadata: &'a ClassMetadata<'a>) -> Vec<Js<'a>> {
        let b = self.b;
        let mut members = Vec::with_capacity(class.members.len());
        for member in class.members {
            if let Some(field) = self.get_state_field(member)
                && let Some(getter_name) = field.getter_name
            {
                members.push(self.build_private_getter(field, getter_name));
            }
        }
        // A public field that the constructor creates has no declaration in the class body.
        for field in metadata.state_fields.iter() {
            if field.get_assignment_target().is_some()
                && let FieldKey::Public(name) = field.key
            {
                members.push(b.private_field(field.backing_name, None));
                members.extend(self.build_field_accessors(field, AccessorKeys::from_static_key(b.property_key(name))));
            }
        }
        for &member in class.members {
            self.lower_class_member(member, &mut members);
        }
        members
    }

    /// Adds the members that replace `member` to `members`.
    fn lower_class_member(&mut self, member: Js<'a>, members: &mut Vec<Js<'a>>) {
        let b = self.b;
        let (Some(field), &JsNodeKind::PropertyDefinition { key, computed, .. }) =
            (self.get_state_field(member), &member.kind)
        else {
            members.push(self.lower_node(member));
            return;
        };
        let signal = if field.node.is_same_node(member) { Some(self.build_field_signal(field)) } else { None };
        if key.is_private_identifier() {
            let definition = JsNodeKind::PropertyDefinition { key, value: signal, computed, is_static: false };
            members.push(b.replace_node(member, definition));
        } else if signal.is_some() {
            let keys = shared::build_accessor_keys(self, key, computed);
            members.push(b.private_field(field.backing_name, signal).inherit_comments(b.arena, member));
            members.extend(self.build_field_accessors(field, keys));
        }
    }

    /// Builds `get #name()`, through which an optional chain reads the private `field`.
    fn build_private_getter(&self, field: &StateField<'a>, name: &'a str) -> Js<'a> {
        let b = self.b;
        let read = self.build_get_call(b.this_private_member(field.backing_name));
        b.node(JsNodeKind::MethodDefinition {
            kind: MethodKind::Get,
            key: b.node(JsNodeKind::PrivateIdentifier(name)),
            value: b.function(None, &[], b.block(&[b.return_statement(read)])),
            computed: false,
            is_static: false,
        })
    }

    /// Builds the getter and the setter of the public `field`, with one of `keys` each.
    fn build_field_accessors(&self, field: &StateField<'a>, keys: AccessorKeys<'a>) -> [Js<'a>; 2] {
        let b = self.b;
        let signal = b.this_private_member(field.backing_name);
        let value = b.id("value");
        let proxying = Proxying::from_rune(field.rune);
        let write = b.expression_statement(shared::build_signal_write(self, signal, value, proxying));
        shared::build_accessors(b, keys, self.build_get_call(signal), value, write)
    }

    /// Builds the signal that initializes `field`, with its label in development.
    fn build_field_signal(&mut self, field: &StateField<'a>) -> Js<'a> {
        let b = self.b;
        let signal = self.with_script_context(
            |context| {
                if field.get_assignment_target().is_some() {
                    context.in_constructor = field.rune.is_state();
                }
            },
            |client| client.lower_field_rune_call(field.call, field.rune),
        );
        if !self.options.dev {
            return signal.inherit_comments(b.arena, field.call);
        }
        let class_name = self.shared.script_context.class_name.unwrap_or("[class]");
        let label = match field.key {
            FieldKey::Public(name) => b.concat_strs([class_name, ".", name]),
            FieldKey::Private(name) => b.concat_strs([class_name, ".#", name]),
            FieldKey::Computed(_) => b.concat_strs([class_name, "[computed]"]),
        };
        self.build_tagged_signal(signal, label).inherit_comments(b.arena, field.call)
    }

    pub(super) fn lower_field_rune_call(&mut self, rune_call: Js<'a>, rune: Rune) -> Js<'a> {
        let b = self.b;
        let Some(&argument) = rune_call.get_arguments().first() else {
            return call!(b, self.build_rune_callee(rune_call, runtime::STATE));
        };
        if rune.is_derived() {
            return self.build_derived_signal(rune, argument, Feature::DERIVED_FIELD_KEEPS_THUNK);
        }
        let mut value = self.lower_node(argument);
        if rune.is_proxied() && self.analysis.should_proxy(argument) {
            value = call!(b, runtime::PROXY, value);
        }
        call!(b, self.build_rune_callee(rune_call, runtime::STATE), value)
    }

    /// Returns the state field of the current class that `node` declares or references.
    fn get_state_field(&self, node: Js<'a>) -> Option<&'a StateField<'a>> {
        self.analysis.classes.get_state_field(self.shared.script_context.class, node)
    }

    /// Returns the state field that `node` references, if `node` is `object.#name`.
    pub(super) fn get_private_state_field(&self, node: Js<'a>) -> Option<&'a StateField<'a>> {
        match node.kind {
            JsNodeKind::Member { property, .. } if property.is_private_identifier() => self.get_state_field(node),
            _ => None,
        }
    }

    /// Lowers a read of `node`, which is `object.#name`.
    pub(super) fn lower_private_member(&mut self, node: Js<'a>) -> Js<'a> {
        let b = self.b;
        let Some(field) = self.get_private_state_field(node) else { return self.lower_children(node) };
        let signal = shared::lower_private_signal(self, node);
        if self.can_read_untracked(field) {
            return b.static_member(signal, "v");
        }
        if let Some(getter_name) = field.getter_name
            && signal.is_in_optional_chain()
        {
            let getter = b.node(JsNodeKind::PrivateIdentifier(getter_name));
            return signal.map_children(b.arena, |child| if child.is_private_identifier() { getter } else { child });
        }
        self.build_get_call(signal)
    }

    /// Whether `field` is `$state` and the current node is in the constructor of the class that declares it.
    fn can_read_untracked(&self, field: &StateField<'a>) -> bool {
        let context = &self.shared.script_context;
        let declares_field = |class| self.analysis.classes.get_metadata(class).has_private_name(field.backing_name);
        context.in_constructor && field.rune.is_state() && context.class.is_some_and(declares_field)
    }

    /// Lowers `left operator right` if it creates a state field or writes to a private one.
    pub(super) fn lower_field_assignment(
        &mut self,
        operator: AssignmentOperator,
        left: Js<'a>,
        right: Js<'a>,
    ) -> Option<Js<'a>> {
        let field = self.get_state_field(left)?;
        if field.get_assignment_target().is_some_and(|target| target.is_same_node(left)) {
            let signal = self.build_field_signal(field);
            return Some(shared::assign_state_field(self, field, left, signal));
        }
        let FieldKey::Private(_) = field.key else { return None };
        let proxying = Proxying::from_rune(field.rune);
        if !self.analysis.features.contains(Feature::PRIVATE_FIELD_RECEIVER_LOWERED) {
            return Some(self.lower_private_write(operator, left, right, proxying));
        }
        Some(shared::lower_private_assignment(self, operator, left, right, proxying))
    }
}
