//! The state fields of classes.
//!
//! Upstream: `phases/nodes.js`, `phases/2-analyze/visitors/ClassBody.js`.

use rustc_hash::FxHashMap;
use sv_base::{Span, define_id};
use sv_syntax::js::{Js, JsNodeKind};

use crate::Rune;

define_id!(ClassId);

/// The key that identifies a field in its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FieldKey<'a> {
    Public(&'a str),
    Private(&'a str),
    /// A computed key, identified by the span of the field's definition.
    Computed(Span),
}

#[derive(Clone, Copy)]
pub struct StateField<'a> {
    pub key: FieldKey<'a>,
    /// The declaring `PropertyDefinition`, or the declaring `Assignment` in the constructor.
    pub node: Js<'a>,
    pub rune: Rune,
    /// The call of `rune`.
    pub call: Js<'a>,
    /// The private name of the field that stores the signal.
    pub backing_name: &'a str,
    /// The name of the private getter that is generated if an optional chain reads this private field.
    pub getter_name: Option<&'a str>,
}

impl<'a> StateField<'a> {
    /// Returns the `this.name` target, if the constructor declares the field.
    pub fn get_assignment_target(&self) -> Option<Js<'a>> {
        if let JsNodeKind::Assignment { left, .. } = self.node.kind { Some(left) } else { None }
    }
}

#[derive(Default)]
pub struct ClassMetadata<'a> {
    /// The class whose body contains this class.
    pub(crate) enclosing_class: Option<ClassId>,
    /// In declaration order.
    pub state_fields: Vec<StateField<'a>>,
    /// Maps the key of each state field to its index in `state_fields`, and each other private name to `None`.
    pub(crate) field_indexes: FxHashMap<FieldKey<'a>, Option<usize>>,
    /// Whether the class has a computed field without an initializer, which could shadow a generated accessor.
    pub has_computed_declaration: bool,
}

impl<'a> ClassMetadata<'a> {
    pub fn has_private_name(&self, name: &'a str) -> bool {
        self.field_indexes.contains_key(&FieldKey::Private(name))
    }
}

#[derive(Default)]
pub struct ClassTable<'a> {
    pub(crate) metadata: Vec<ClassMetadata<'a>>,
    pub(crate) ids_by_span: FxHashMap<Span, ClassId>,
}

impl<'a> ClassTable<'a> {
    /// Returns `None` in legacy mode, which has no state fields.
    pub fn get_class_id(&self, class: Js<'a>) -> Option<ClassId> {
        self.ids_by_span.get(&class.span).copied()
    }

    pub fn get_metadata(&self, id: ClassId) -> &ClassMetadata<'a> {
        &self.metadata[id.index()]
    }

    /// Returns the state field named by `node`, a `Member` or a `PropertyDefinition` inside `class`.
    pub fn get_state_field(&self, class: Option<ClassId>, node: Js<'a>) -> Option<&StateField<'a>> {
        let (class, index) = self.locate_state_field(class?, node)?;
        Some(&self.get_metadata(class).state_fields[index])
    }

    /// Like `get_state_field`, but returns the declaring class and the index in its `state_fields`.
    pub(crate) fn locate_state_field(&self, class: ClassId, node: Js<'a>) -> Option<(ClassId, usize)> {
        let find_field = |class: ClassId, key: FieldKey<'_>| {
            let index = self.get_metadata(class).field_indexes.get(&key).copied().flatten()?;
            Some((class, index))
        };
        let (key, computed) = match node.kind {
            JsNodeKind::PropertyDefinition { key, computed, is_static: false, .. }
            | JsNodeKind::Member { property: key, computed, .. } => (key, computed),
            _ => return None,
        };
        if let JsNodeKind::PrivateIdentifier(name) = key.kind {
            let mut classes = std::iter::successors(Some(class), |&class| self.get_metadata(class).enclosing_class);
            let declaring_class = classes.find(|&class| self.get_metadata(class).has_private_name(name))?;
            return find_field(declaring_class, FieldKey::Private(name));
        }
        if computed && let Some(location) = find_field(class, FieldKey::Computed(node.span)) {
            return Some(location);
        }
        find_field(class, FieldKey::Public(&key.to_literal_string()?))
    }
}
