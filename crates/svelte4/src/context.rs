//! Lays out `ctx`, the array in which an instance passes its values to fragments, and builds the `dirty` bitmasks.
//!
//! The indices are known only after the last member is added. Until then, generated code holds placeholder nodes,
//! which `resolve_context` fills in.
//!
//! Upstream (Svelte 4): `compile/render_dom/Renderer.js`.

use std::cell::Cell;
use std::cmp::Reverse;

use sv_quote::js;
use sv_syntax::js::{BinaryOperator, Js, JsNodeKind};

use crate::names::Name;
use crate::{Component, VariableFlags};

/// The number of members that one element of `dirty` covers.
const BITS_PER_WORD: usize = 31;

struct ContextMember<'a> {
    name: Name,
    /// The placeholder identifier that prints `index`.
    index_node: Js<'a>,
    /// The index in `ctx`, which is final after `sort_context`.
    index: usize,
    /// Whether a block provides the value. One name can be both this and `is_from_instance`.
    is_contextual: bool,
    is_from_instance: bool,
}

/// The sort key of a member. The fields are in order of significance, and a higher priority gets a lower index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_referenced: bool,
    is_exported: bool,
    is_dynamic_reactive_dependency: bool,
    is_generated: bool,
    is_changed: bool,
    is_variable: bool,
    is_non_contextual: bool,
}

impl Priority {
    fn is_in_initial_context(self) -> bool {
        self.is_referenced || self.is_exported || self.is_dynamic_reactive_dependency || self.is_generated
    }
}

/// The bit of one member in `dirty`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DirtyBit {
    word_index: usize,
    mask: u32,
}

/// An expression that depends on the final indices.
#[derive(Clone, Copy)]
enum DeferredBitmask<'a> {
    /// Tests whether `dirty` has the bit of any of `names`.
    Check { names: &'a [Name], dirty: Js<'a> },
    /// The `dirty` value with every bit set.
    Initial,
    /// The `dirty` value in which each name's bit is set if its condition is truthy.
    Conditional(&'a [(Name, Js<'a>)]),
}

#[derive(Default)]
pub struct Context<'a> {
    /// In insertion order.
    members: Vec<ContextMember<'a>>,
    bitmasks: Vec<(&'a Cell<Js<'a>>, DeferredBitmask<'a>)>,
}

impl Context<'_> {
    /// Whether the members need more than one word, so that `dirty` is an array.
    pub fn has_overflow(&self) -> bool {
        self.members.len() > BITS_PER_WORD
    }
}

impl<'a> Component<'a> {
    fn get_or_add_member(&mut self, name: Name) -> &mut ContextMember<'a> {
        let members = &mut self.context.members;
        let member_index = *self.names[name].member_index.get_or_insert_with(|| {
            let index = members.len();
            let index_node = self.b.id("");
            members.push(ContextMember { name, index_node, index, is_contextual: false, is_from_instance: false });
            index as u32
        });
        &mut members[member_index as usize]
    }

    pub(crate) fn add_instance_member(&mut self, name: Name) {
        self.get_or_add_member(name).is_from_instance = true;
    }

    pub(crate) fn add_contextual_member(&mut self, name: Name) {
        self.get_or_add_member(name).is_contextual = true;
    }

    pub(crate) fn is_context_member(&self, name: Name) -> bool {
        self.names[name].member_index.is_some()
    }

    /// The node that prints the index of `name` in `ctx`. Adds `name` to the context if it is not a member.
    pub(crate) fn get_context_index(&mut self, name: Name) -> Js<'a> {
        self.get_or_add_member(name).index_node
    }

    fn defer_bitmask(&mut self, bitmask: DeferredBitmask<'a>) -> Js<'a> {
        let placeholder = self.b.arena.alloc(Cell::new(self.b.empty_statement()));
        self.context.bitmasks.push((placeholder, bitmask));
        self.b.node(JsNodeKind::Deferred(placeholder))
    }

    /// Builds the test of whether `dirty` has the bit of any of `names`.
    pub(crate) fn build_dirty_check(&mut self, names: &[Name], dirty: Js<'a>) -> Js<'a> {
        self.defer_bitmask(DeferredBitmask::Check { names: self.b.arena.alloc_slice_copy(names), dirty })
    }

    /// Builds the `dirty` value with every bit set.
    pub(crate) fn build_initial_dirty(&mut self) -> Js<'a> {
        self.defer_bitmask(DeferredBitmask::Initial)
    }

    /// Builds the `dirty` value in which the bit of each name in `conditions` is set if its expression is truthy.
    pub(crate) fn build_conditional_dirty(&mut self, conditions: &'a [(Name, Js<'a>)]) -> Js<'a> {
        self.defer_bitmask(DeferredBitmask::Conditional(conditions))
    }

    /// Assigns the indices by `Priority`. Returns the initial context: the members that `instance` returns.
    pub(crate) fn sort_context(&mut self) -> Vec<Name> {
        let members = self.context.members.iter().enumerate();
        let mut order: Vec<_> =
            members.map(|(member_index, member)| (Reverse(self.get_priority(member)), member_index)).collect();
        order.sort_unstable();
        let mut initial_context = Vec::new();
        for (index, (Reverse(priority), member_index)) in order.into_iter().enumerate() {
            let member = &mut self.context.members[member_index];
            member.index = index;
            if priority.is_in_initial_context() {
                initial_context.push(member.name);
            }
        }
        initial_context
    }

    fn get_priority(&self, member: &ContextMember) -> Priority {
        let flags = if member.is_from_instance { self.get_flags(member.name) } else { VariableFlags::empty() };
        let is_changed = flags.intersects(VariableFlags::CHANGED);
        Priority {
            is_referenced: flags.contains(VariableFlags::REFERENCED),
            is_exported: flags.contains(VariableFlags::EXPORTED),
            is_dynamic_reactive_dependency: is_changed && flags.contains(VariableFlags::REACTIVE_DEPENDENCY),
            is_generated: member.is_from_instance && flags.is_empty(),
            is_changed,
            is_variable: !flags.is_empty(),
            is_non_contextual: !member.is_contextual,
        }
    }

    /// Fills in the placeholders of all indices and bitmasks.
    pub(crate) fn resolve_context(&self) {
        let b = self.b;
        for member in &self.context.members {
            if let JsNodeKind::Identifier(identifier) = &member.index_node.kind {
                let mut digits = itoa::Buffer::new();
                identifier.name.set(b.concat_strs([
                    "/*",
                    self.get_text(member.name),
                    "*/ ",
                    digits.format(member.index),
                ]));
            }
        }
        let word_count = self.context.members.len().div_ceil(BITS_PER_WORD);
        let mut bit_buffer = Vec::new();
        for &(placeholder, bitmask) in &self.context.bitmasks {
            placeholder.set(match bitmask {
                DeferredBitmask::Initial if self.context.has_overflow() => b.array(&vec![b.number(-1); word_count]),
                DeferredBitmask::Initial => b.number(-1),
                DeferredBitmask::Check { names, dirty } => self.resolve_dirty_check(names, dirty, &mut bit_buffer),
                DeferredBitmask::Conditional(conditions) => self.resolve_conditional_dirty(conditions),
            });
        }
    }

    /// `bits` is a buffer that the calls share.
    fn resolve_dirty_check(&self, names: &[Name], dirty: Js<'a>, bits: &mut Vec<DirtyBit>) -> Js<'a> {
        let b = self.b;
        bits.clear();
        bits.extend(names.iter().filter_map(|&name| self.get_dirty_bit(name)));
        bits.sort_unstable();
        let checks = bits.chunk_by(|left, right| left.word_index == right.word_index).map(|word_bits| {
            let word_index = word_bits[0].word_index;
            let mask = word_bits.iter().fold(0, |mask, bit| mask | bit.mask);
            if self.context.has_overflow() { js!(b, "%dirty[%word_index] & %mask") } else { js!(b, "%dirty & %mask") }
        });
        self.build_bitwise_or(checks).unwrap_or_else(|| js!(b, "%dirty & 0"))
    }

    fn resolve_conditional_dirty(&self, conditions: &[(Name, Js<'a>)]) -> Js<'a> {
        let b = self.b;
        let bits = conditions.iter().filter_map(|&(name, condition)| Some((self.get_dirty_bit(name)?, condition)));
        let build_word = |word_index| {
            let word_bits = bits.clone().filter(|(bit, _)| bit.word_index == word_index);
            let operands = word_bits.map(|(bit, condition)| js!(b, "%condition ? %{bit.mask} : 0"));
            self.build_bitwise_or(operands).unwrap_or_else(|| b.number(0))
        };
        if !self.context.has_overflow() {
            return build_word(0);
        }
        let last_word_index = bits.clone().map(|(bit, _)| bit.word_index).max().unwrap_or(0);
        b.array_from_iter((0..=last_word_index).map(build_word))
    }

    fn build_bitwise_or(&self, operands: impl Iterator<Item = Js<'a>>) -> Option<Js<'a>> {
        operands.reduce(|left, right| self.b.binary(left, BinaryOperator::BitwiseOR, right))
    }

    /// Returns `None` if `name` is not a member.
    fn get_dirty_bit(&self, name: Name) -> Option<DirtyBit> {
        let index = self.context.members[self.names[name].member_index? as usize].index;
        Some(DirtyBit { word_index: index / BITS_PER_WORD, mask: 1 << (index % BITS_PER_WORD) })
    }
}
