//! Generates variable names (`div`, `div_1`, `div_2`) that conflict with no name in the file.
//!
//! Upstream: `phases/scope.js`.

use std::cell::{Cell, RefCell};

use oxc_allocator::{Allocator, ArenaHashMap};
use sv_base::js_value::{is_ascii_identifier, is_identifier_byte, is_reserved};
use sv_base::surrogates::to_utf16;

use crate::Scopes;

pub struct NameGenerator<'a> {
    arena: &'a Allocator,
    /// The next numeric suffix to try for each stem. All lower suffixes are in use, where 0 is the bare stem.
    next_suffixes: RefCell<ArenaHashMap<'a, &'a str, u32>>,
    /// Whether any stem ends in a numeric suffix, and so can conflict with a name generated from another stem.
    has_numbered_stem: Cell<bool>,
    count: Cell<usize>,
}

impl<'a> NameGenerator<'a> {
    pub(crate) fn new(arena: &'a Allocator) -> Self {
        NameGenerator {
            arena,
            next_suffixes: RefCell::new(ArenaHashMap::with_capacity_in(14, arena)),
            has_numbered_stem: Cell::new(false),
            count: Cell::new(0),
        }
    }

    /// The number of generated names.
    pub fn count(&self) -> usize {
        self.count.get()
    }

    pub(crate) fn generate_name(&self, preferred_name: &'a str, scopes: &Scopes) -> &'a str {
        let stem = sanitize_identifier(self.arena, preferred_name);
        let mut next_suffixes = self.next_suffixes.borrow_mut();
        self.count.set(self.count() + 1);
        let next_suffix = next_suffixes.entry(stem).or_insert(0);
        let mut suffix = *next_suffix;
        *next_suffix += 1;
        if suffix == 0 {
            let mut is_generated = false;
            if let Some((prefix, number)) = split_numeric_suffix(stem) {
                self.has_numbered_stem.set(true);
                is_generated = next_suffixes.get(prefix).is_some_and(|&next_suffix| next_suffix > number);
            }
            if !is_generated && !is_reserved(stem) && !scopes.is_name_used(stem) {
                return stem;
            }
            suffix = 1;
            next_suffixes.insert(stem, 2);
        }
        loop {
            let name = self.arena.alloc_concat_strs_array([stem, "_", itoa::Buffer::new().format(suffix)]);
            let has_conflict =
                scopes.is_name_used(name) || self.has_numbered_stem.get() && next_suffixes.contains_key(name);
            if !has_conflict {
                return name;
            }
            suffix += 1;
            next_suffixes.insert(stem, suffix + 1);
        }
    }
}

/// Splits a `name` such as `div_2` into its stem and its suffix.
fn split_numeric_suffix(name: &str) -> Option<(&str, u32)> {
    let (stem, digits) = name.rsplit_once('_').filter(|(_, digits)| !digits.starts_with('0'))?;
    Some((stem, digits.parse().ok()?))
}

/// Replaces each UTF-16 code unit of `name` that is invalid in an ASCII identifier with `_`.
pub(crate) fn sanitize_identifier<'a>(arena: &'a Allocator, name: &'a str) -> &'a str {
    if is_ascii_identifier(name) {
        return name;
    }
    let sanitize_unit = |(index, unit): (usize, u16)| match u8::try_from(unit) {
        Ok(byte) if is_identifier_byte(byte) && !(index == 0 && byte.is_ascii_digit()) => char::from(byte),
        _ => '_',
    };
    let identifier: String = to_utf16(name).enumerate().map(sanitize_unit).collect();
    arena.alloc_str(if identifier.is_empty() { "_" } else { &identifier })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generates_unique_names() {
        let arena = Allocator::new();
        let mut scopes = Scopes::new(&arena, "");
        scopes.intern_name("p_2");
        let names = NameGenerator::new(&arena);
        let generated_names = ["p", "p", "p", "p_1", "p-4", "p", "var", "1é"]
            .map(|preferred_name| names.generate_name(preferred_name, &scopes));
        assert_eq!(generated_names, ["p", "p_1", "p_3", "p_1_1", "p_4", "p_5", "var_1", "__"]);
    }
}
