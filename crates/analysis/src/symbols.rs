//! Interns the identifier names of a file.

use oxc_allocator::{Allocator, ArenaHashMap};
use sv_base::define_id;
use sv_base::simd::{get_source_window, pad_with_zeros};

define_id!(
    /// An interned name.
    Symbol
);

/// The bytes and the length of a name shorter than `PACKED_BYTES`, which are hashed and compared without a loop.
type PackedName = (u64, u64);

const PACKED_BYTES: usize = size_of::<PackedName>();

pub(crate) struct SymbolTable<'a> {
    source: &'a str,
    short_names: ArenaHashMap<'a, PackedName, Symbol>,
    long_names: ArenaHashMap<'a, &'a str, Symbol>,
}

impl<'a> SymbolTable<'a> {
    pub fn new(arena: &'a Allocator, source: &'a str, capacity: usize) -> Self {
        let short_names = ArenaHashMap::with_capacity_in(capacity, arena);
        SymbolTable { source, short_names, long_names: ArenaHashMap::with_capacity_in(capacity / 8, arena) }
    }

    #[inline(always)]
    fn pack_name(&self, name: &str) -> Option<PackedName> {
        let length = name.len();
        if length >= PACKED_BYTES {
            return None;
        }
        let window =
            get_source_window::<PACKED_BYTES>(name, self.source).and_then(|window| window.as_bytes().first_chunk());
        let bytes = u128::from_le_bytes(window.copied().unwrap_or_else(|| pad_with_zeros(name.as_bytes())));
        let packed = bytes & ((1 << (8 * length)) - 1) | (length as u128) << (u128::BITS - 8);
        Some((packed as u64, (packed >> u64::BITS) as u64))
    }

    /// Returns the symbol of `name`. Symbols are numbered consecutively from 0.
    #[inline]
    pub fn intern_name(&mut self, name: &'a str) -> Symbol {
        let next_symbol = Symbol::new(self.short_names.len() + self.long_names.len());
        match self.pack_name(name) {
            Some(packed) => *self.short_names.entry(packed).or_insert(next_symbol),
            None => *self.long_names.entry(name).or_insert(next_symbol),
        }
    }

    pub fn find_symbol(&self, name: &str) -> Option<Symbol> {
        match self.pack_name(name) {
            Some(packed) => self.short_names.get(&packed).copied(),
            None => self.long_names.get(name).copied(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn interns_equal_names_regardless_of_address() {
        let source = "abcdefghijklmnopqrstuvwxyz".repeat(2);
        let arena = Allocator::new();
        let mut symbols = SymbolTable::new(&arena, &source, 0);
        for length in 0..=26 {
            let symbol = Symbol::new(length);
            let copy = source[..length].to_owned();
            assert_eq!(symbols.find_symbol(&copy), None);
            assert_eq!([0, 26].map(|start| symbols.intern_name(&source[start..start + length])), [symbol; 2]);
            assert_eq!(symbols.find_symbol(&copy), Some(symbol));
        }
    }
}
