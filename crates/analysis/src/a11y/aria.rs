//! The types of the ARIA attribute and role tables in `aria_generated`.
//!
//! Upstream: `phases/2-analyze/visitors/shared/a11y/data.js`.

/// Whether users operate an element or a role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interactivity {
    /// A widget or a window, such as `button` or `dialog`.
    Interactive,
    /// Document structure, such as `article` or `heading`.
    NonInteractive,
    /// No semantics, as for `<div>`.
    Static,
    /// A role that is only the superclass of other roles. No element has this value.
    Abstract,
}

/// The type of the value of an ARIA attribute.
pub enum ValueType {
    Boolean,
    Tristate,
    Integer,
    Number,
    Text,
    IdList,
    Token(&'static [&'static str]),
    TokenList(&'static [&'static str]),
}

pub struct AriaAttribute {
    /// The bit of this attribute in the masks of a `Role`.
    mask: u64,
    pub value_type: ValueType,
}

impl AriaAttribute {
    pub const fn new(bit_index: u32, value_type: ValueType) -> Self {
        AriaAttribute { mask: 1 << bit_index, value_type }
    }
}

pub struct Role {
    pub name: &'static str,
    pub interactivity: Interactivity,
    /// The attributes that the role defines or inherits. It includes those of `prohibited_mask`.
    supported_mask: u64,
    prohibited_mask: u64,
    pub required_attributes: &'static [&'static str],
}

impl Role {
    pub const fn new(
        name: &'static str,
        interactivity: Interactivity,
        supported_mask: u64,
        prohibited_mask: u64,
        required_attributes: &'static [&'static str],
    ) -> Self {
        Role { name, interactivity, supported_mask, prohibited_mask, required_attributes }
    }

    pub fn has_supported_attribute(&self, attribute: &AriaAttribute) -> bool {
        self.supported_mask & attribute.mask != 0
    }

    pub fn has_prohibited_attribute(&self, attribute: &AriaAttribute) -> bool {
        self.prohibited_mask & attribute.mask != 0
    }

    /// Whether the role removes the implicit semantics of its element.
    pub fn is_presentational(&self) -> bool {
        matches!(self.name, "none" | "presentation")
    }
}
