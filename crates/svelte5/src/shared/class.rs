//! Target-independent parts of lowering classes that have state fields.
//!
//! Upstream: `phases/3-transform/shared/assignments.js`, `phases/3-transform/utils.js`.

use sv_analysis::{ClassMetadata, StateField};
use sv_base::Feature;
use sv_emit::{Builder, call};
use sv_syntax::js::*;

use super::Backend;
use crate::runtime;

/// Lowers `node`, whose kind holds `class`. Calls `lower_members` if the class may have state fields.
pub(crate) fn lower_class<'a, B: Backend<'a>>(
    backend: &mut B,
    node: Js<'a>,
    class: &Class<'a>,
    lower_members: impl FnOnce(&mut B, &'a ClassMetadata<'a>) -> Vec<Js<'a>>,
) -> Js<'a> {
    let b = backend.unit().b;
    let classes = &backend.unit().analysis.classes;
    let Some(class_id) = classes.get_class_id(node) else { return backend.lower_children(node) };
    let super_class = class.super_class.map(|super_class| backend.lower_node(super_class));
    let members = backend.with_script_context(
        |context| {
            context.class = Some(class_id);
            context.class_name = class.id.map(JsNode::get_text);
        },
        |backend| lower_members(backend, classes.get_metadata(class_id)),
    );
    let lowered = Class { super_class, members: b.alloc_list(&members), ..*class };
    b.replace_node(node, JsNodeKind::Class(b.arena.alloc(lowered)))
}

/// Lowers `member`, which is `object.#field`, to the signal in the field instead of the value of that signal.
#[doc(alias = "visit_private_field")]
pub(crate) fn lower_private_signal<'a>(backend: &mut impl Backend<'a>, member: Js<'a>) -> Js<'a> {
    if !backend.unit().analysis.features.contains(Feature::PRIVATE_FIELD_RECEIVER_LOWERED) {
        return member;
    }
    backend.lower_children(member)
}

/// The keys of the getter and the setter of a state field.
#[derive(Clone, Copy)]
pub(crate) struct AccessorKeys<'a> {
    getter: Js<'a>,
    setter: Js<'a>,
    computed: bool,
}

impl<'a> AccessorKeys<'a> {
    /// Uses `key`, which is not computed, for both accessors.
    pub fn from_static_key(key: Js<'a>) -> Self {
        AccessorKeys { getter: key, setter: key, computed: false }
    }

    pub fn with_setter(self, setter: Js<'a>) -> Self {
        AccessorKeys { setter, ..self }
    }
}

/// Builds the accessor keys for the field `key`. A `computed` key is evaluated once, by the getter.
#[doc(alias = "class_keys")]
pub(crate) fn build_accessor_keys<'a>(backend: &mut impl Backend<'a>, key: Js<'a>, computed: bool) -> AccessorKeys<'a> {
    if !computed || key.is_literal() && key.is_primitive() {
        return AccessorKeys { getter: key, setter: key, computed };
    }
    let unit = backend.unit();
    let b = unit.b;
    let shared = backend.shared_mut();
    let variable = *shared.computed_key_variable.get_or_insert_with(|| {
        let variable = unit.generate_id("key");
        shared.hoisted.push(b.var(variable, None));
        variable
    });
    let key = backend.lower_node(key);
    let property_key = if key.is_primitive() { key } else { call!(b, runtime::TO_PROPERTY_KEY, key) };
    AccessorKeys { getter: b.assign(variable, property_key), setter: variable, computed }
}

/// Builds a getter that returns `value`, and a setter that takes `parameter` and executes `write_statement`.
pub(crate) fn build_accessors<'a>(
    b: Builder<'a>,
    keys: AccessorKeys<'a>,
    value: Js<'a>,
    parameter: Js<'a>,
    write_statement: Js<'a>,
) -> [Js<'a>; 2] {
    let build_method = |kind, key, parameters: &[Js<'a>], statement| {
        let value = b.function(None, parameters, b.block(&[statement]));
        b.node(JsNodeKind::MethodDefinition { kind, key, value, computed: keys.computed, is_static: false })
    };
    [
        build_method(MethodKind::Get, keys.getter, &[], b.return_statement(value)),
        build_method(MethodKind::Set, keys.setter, &[parameter], write_statement),
    ]
}

/// Lowers `left = $state(…)` in a constructor to an assignment that stores `signal` in the backing field.
pub(crate) fn assign_state_field<'a>(
    backend: &mut impl Backend<'a>,
    field: &StateField<'a>,
    left: Js<'a>,
    signal: Js<'a>,
) -> Js<'a> {
    let b = backend.unit().b;
    let classes = &backend.unit().analysis.classes;
    let assignment = b.assign(b.this_private_member(field.backing_name), signal);
    let is_private = matches!(left.kind, JsNodeKind::Member { property, .. } if property.is_private_identifier());
    // A computed field may have defined an instance property of the same name, which would shadow the accessors.
    if !is_private
        && let Some(class_id) = backend.shared_mut().script_context.class
        && classes.get_metadata(class_id).has_computed_declaration
    {
        return b.sequence(&[assignment, b.unary(UnaryOperator::Delete, left)]);
    }
    assignment
}
